/** The frame that every widget draws in: its root element, theme, tooltip and redraw loop. */

import type { Feature } from "../math/space.ts";
import { h } from "./dom.ts";
import { followTheme, LIGHT, type Theme } from "./theme.ts";

export class Stage {
  // The attribute keeps keys from the notebook; the last classes keep MathJax off users' text.
  readonly root = h("div", {
    class: "gaugeviz tex2jax_ignore mathjax_ignore",
    "data-lm-suppress-shortcuts": "true",
  });
  theme: Theme = LIGHT;
  /** Draws everything. Set by the widget. */
  paint: () => void = () => {};
  /** The feature under the pointer, which every panel highlights. */
  hovered?: Feature;
  #tooltip = h("div", { class: "gv-tooltip", role: "tooltip", hidden: true });
  #frame = 0;

  constructor(host: HTMLElement, readonly signal: AbortSignal) {
    this.root.append(this.#tooltip);
    host.append(this.root);
    // JupyterLab would cancel arrow keys on sliders and menus. Its own shortcuts still pass.
    this.root.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
    });
    followTheme(host, this.root, (theme) => {
      this.theme = theme;
      this.invalidate();
    }, signal);
    // Zooming, or moving to another screen, changes the density of pixels.
    addEventListener("resize", () => this.invalidate(), { signal });
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#frame);
      this.root.remove();
    });
  }

  invalidate(): void {
    if (this.signal.aborted) return;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.paint();
    });
  }

  hover(feature?: Feature): void {
    if (JSON.stringify(feature) !== JSON.stringify(this.hovered)) this.invalidate();
    this.hovered = feature;
  }

  /** Shows a line of code and further lines of text by the pointer, or hides the tooltip. */
  showTooltip(event: MouseEvent, lines?: string[]): void {
    const tooltip = this.#tooltip;
    tooltip.hidden = !lines;
    if (!lines) return;
    tooltip.replaceChildren(
      h("code", {}, lines[0]),
      ...lines.slice(1).map((line) => h("div", {}, line)),
    );
    const box = this.root.getBoundingClientRect();
    const x = event.clientX - box.left, y = event.clientY - box.top;
    const left = x + 14 + tooltip.offsetWidth > box.width ? x - 10 - tooltip.offsetWidth : x + 14;
    const top = y + 14 + tooltip.offsetHeight > box.height ? y - 10 - tooltip.offsetHeight : y + 14;
    tooltip.style.translate = `${Math.max(0, left)}px ${top}px`;
  }
}
