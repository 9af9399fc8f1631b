/** A canvas that is sharp on any screen, and knows what lies under the pointer. */

import type { Feature } from "../math/space.ts";
import { ARROWS, h } from "./dom.ts";
import type { Stage } from "./stage.ts";
import type { Theme } from "./theme.ts";

export const FONT = '-apple-system, BlinkMacSystemFont, "Segoe UI", Helvetica, Arial, sans-serif';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Pen {
  context: CanvasRenderingContext2D;
  theme: Theme;
  width: number;
  height: number;
}

export interface Hit {
  tooltip: string[];
  feature?: Feature;
  click?: () => void;
}

export type Locate = (x: number, y: number) => Hit | undefined;

export const contains = (box: Box, x: number, y: number): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

export function inset(pen: Pen, left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: pen.width - left - right, height: pen.height - top - bottom };
}

export class Surface {
  static #byCanvas = new WeakMap<Element, Surface>();
  static of = (canvas: Element): Surface => Surface.#byCanvas.get(canvas)!;

  /** The last drawing, kept so that it can be exported. */
  paint?: (pen: Pen) => Locate | void;
  readonly canvas: HTMLCanvasElement;
  readonly element: HTMLElement;
  #locate: Locate | void = undefined;
  size = { width: 0, height: 0 };
  /** Stops watching the element. */
  readonly dispose: () => void;

  constructor(private stage: Stage, label: string, className = "") {
    this.canvas = h("canvas", {
      role: "img",
      "aria-label": label,
      onpointermove: (event: PointerEvent) => {
        const hit = event.buttons ? undefined : this.hit(event);
        stage.showTooltip(event, hit?.tooltip);
        stage.hover(hit?.feature);
        this.canvas.style.cursor = hit?.click ? "pointer" : "";
      },
      onpointerleave: (event: PointerEvent) => {
        stage.showTooltip(event);
        stage.hover();
      },
      onclick: (event: MouseEvent) => this.hit(event)?.click?.(),
    });
    Surface.#byCanvas.set(this.canvas, this);
    this.element = h("div", { class: `gv-surface ${className}` }, this.canvas);
    // Sizes come from an observer, since asking for them while drawing would force a layout.
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      stage.invalidate();
    });
    sizes.observe(this.element);
    this.dispose = () => sizes.disconnect();
    stage.signal.addEventListener("abort", this.dispose);
  }

  /** Makes the canvas reachable by keyboard, and reports each arrow key as a step. */
  onArrows(step: (dx: number, dy: number) => void): void {
    Object.assign(this.canvas, { tabIndex: 0, role: "application" });
    this.canvas.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      step(...ARROWS[event.key]);
    });
  }

  hit(event: MouseEvent): Hit | undefined {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.#locate?.(event.clientX - left, event.clientY - top);
  }

  draw(paint: (pen: Pen) => Locate | void): void {
    const { canvas } = this, { width, height } = this.size, ratio = devicePixelRatio;
    this.paint = paint;
    if (width < 40 || height < 20) return;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const context = canvas.getContext("2d")!;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = `11px ${FONT}`;
    this.#locate = paint({ context, theme: this.stage.theme, width, height });
  }
}

export interface TextStyle {
  align?: CanvasTextAlign;
  colour?: string;
  size?: number;
  bold?: boolean;
  upright?: boolean;
  maxWidth?: number;
}

export function text(
  { context, theme }: Pen,
  label: string,
  x: number,
  y: number,
  style: TextStyle = {},
) {
  const custom = style.size || style.bold || style.upright;
  if (custom) {
    context.save();
    context.font = `${style.bold ? 600 : 400} ${style.size ?? 11}px ${FONT}`;
  }
  context.textAlign = style.align ?? "center";
  context.textBaseline = "middle";
  context.fillStyle = style.colour ?? theme.muted;
  if (style.upright) context.transform(0, -1, 1, 0, x - y, y + x);
  context.fillText(label, x, y, style.maxWidth);
  if (custom) context.restore();
}

export function line(
  { context }: Pen,
  points: number[][],
  colour: string,
  width = 1,
  dash: number[] = [],
) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

export function fill({ context }: Pen, { x, y, width, height }: Box, colour: string, alpha = 1) {
  context.fillStyle = colour;
  context.globalAlpha = alpha;
  context.fillRect(x, y, width, height);
  context.globalAlpha = 1;
}

export function outline(
  { context }: Pen,
  { x, y, width, height }: Box,
  colour: string,
  thickness = 1,
) {
  context.strokeStyle = colour;
  context.lineWidth = thickness;
  context.strokeRect(x, y, width, height);
}

/** An outline with a pale rim, so that it shows on any colour. */
export function highlight(pen: Pen, box: Box, thickness = 2) {
  outline(pen, box, pen.theme.background, thickness + 1.5);
  outline(pen, box, pen.theme.highlight, thickness);
}

export function dot(
  { context }: Pen,
  x: number,
  y: number,
  radius: number,
  colour: string,
  rim?: string,
) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  if (!rim) return;
  context.strokeStyle = rim;
  context.lineWidth = 0.75;
  context.stroke();
}
