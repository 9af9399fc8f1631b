/** The Export menu and the Copy code button. */

import { gaugeLabel } from "../math/gauge.ts";
import { button, h } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";
import { snapshot } from "../views/snapshot.ts";
import { viewCode } from "./code.ts";
import { additiveCsv, pairwiseCsv, strengthsCsv } from "./csv.ts";

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name.toLowerCase().replaceAll(" ", "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A button with a box under it, which Escape or a click elsewhere closes. */
function dropdown({ stage }: Scene, label: string, fill: () => Node[] | Promise<Node[]>) {
  const box = h("div", { class: "gv-menu", hidden: true });
  const show = (shown: boolean) => {
    box.hidden = !shown;
    opener.setAttribute("aria-expanded", String(shown));
  };
  const opener = button(label, async () => {
    if (box.hidden) box.replaceChildren(...await fill());
    show(!!box.hidden);
  }, { "aria-expanded": "false" });
  const element = h(
    "span",
    {
      class: "gv-dropdown",
      onkeydown: ({ key }: KeyboardEvent) => {
        if (key !== "Escape") return;
        show(false);
        opener.focus();
      },
    },
    opener,
    box,
  );
  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(element)) show(false);
  }, { signal: stage.signal });
  return { element, close: () => show(false) };
}

export function exportMenu(scene: Scene): Control {
  const { spec, stage } = scene;
  const menu = dropdown(scene, "Export ▾", () => {
    const { shown } = scene;
    if (!shown) return [];
    const { parameters } = shown.view, gauge = gaugeLabel(shown.request.gauge);
    const item = (name: string, type: string, make: () => Blob | Promise<Blob>) =>
      button(`${name} (${type.toUpperCase()})`, async () => {
        menu.close();
        download(`${name}.${type}`, await make());
      });
    const csv = (name: string, write: typeof additiveCsv) =>
      item(name, "csv", () => new Blob([write(spec, parameters, gauge)], { type: "text/csv" }));
    const panels = [...stage.root.querySelectorAll<HTMLElement>(".gv-panel")]
      .filter((panel) =>
        [...panel.querySelectorAll("canvas")].some((canvas) => canvas.offsetParent)
      );
    const tables = [csv("Additive parameters", additiveCsv)];
    if (parameters.pairs.length) {
      tables.push(csv(spec.triangle ? "Pairwise parameters" : "Selected block", pairwiseCsv));
      if (!spec.triangle) tables.push(csv("Pair strengths", strengthsCsv));
    }
    const caption = `${spec.title.split(" · ")[0]} · ${gauge}` +
      (shown.view.outside > 0.5 ? " · extrapolation" : "");
    const images = panels.map((panel) =>
      item(panel.getAttribute("aria-label")!, "png", () => snapshot(panel, caption))
    );
    return [...images, h("hr"), ...tables];
  });
  return { element: menu.element, update() {} };
}

export function copyCode(scene: Scene): Control {
  // The code is shown too, because sandboxed pages and plain HTTP have no clipboard.
  const { element } = dropdown(scene, "Copy code", async () => {
    const code = viewCode(scene.spec, scene.store.state);
    const copied = await navigator.clipboard?.writeText(code).then(() => true, () => false);
    const note = copied ? "Copied to the clipboard." : "Select this code to copy it.";
    return [
      h("span", { class: "gv-note", role: "status" }, note),
      h("code", { tabindex: 0 }, code),
    ];
  });
  return { element, update() {} };
}
