/** A panel as a PNG, drawn again at print resolution under its title, figures and gauge. */

import { fill, FONT, Surface, text } from "./surface.ts";
import { LIGHT } from "./theme.ts";

const SCALE = 3, MARGIN = 12, HEADING = 40;

export function snapshot(panel: HTMLElement, caption: string): Promise<Blob> {
  const surfaces = [...panel.querySelectorAll("canvas")].filter((canvas) => canvas.offsetParent);
  const labels = [
    ...panel.querySelectorAll<HTMLElement>(".gv-caption, .gv-row-name, .gv-cells + .gv-note"),
  ];
  const boxes = [...surfaces, ...labels].map((element) => element.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)),
    top = Math.min(...boxes.map((box) => box.top));
  const width = Math.max(300, ...boxes.map((box) => box.right - left)) + 2 * MARGIN;
  const height = Math.max(0, ...boxes.map((box) => box.bottom - top)) + HEADING + 2 * MARGIN;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * SCALE,
    height: height * SCALE,
  });
  const context = canvas.getContext("2d")!, pen = { context, theme: LIGHT, width, height };
  context.scale(SCALE, SCALE);
  context.font = `11px ${FONT}`;
  fill(pen, { x: 0, y: 0, width, height }, LIGHT.background);
  const figures = [...panel.querySelectorAll("span.gv-figure, div.gv-figure")].map((figure) =>
    figure.textContent
  );
  const style = { align: "left", maxWidth: width - 2 * MARGIN } as const;
  const title = [
    panel.getAttribute("aria-label"),
    ...panel.querySelectorAll("input").values().map(({ value }) => value),
    ...figures,
  ].join(" · ");
  text(pen, title, MARGIN, MARGIN + 7, { ...style, size: 13, bold: true, colour: LIGHT.text });
  // Panels with captions of their own show several gauges, and name each.
  text(pen, labels.length ? "" : caption, MARGIN, MARGIN + 24, style);
  surfaces.forEach((surface, k) => {
    context.save();
    context.translate(MARGIN + boxes[k].left - left, MARGIN + HEADING + boxes[k].top - top);
    Surface.of(surface).paint?.({ ...pen, width: boxes[k].width, height: boxes[k].height });
    context.restore();
  });
  labels.forEach((label, k) => {
    const box = boxes[surfaces.length + k];
    const x = MARGIN + box.left - left + box.width / 2,
      y = MARGIN + HEADING + box.top - top + box.height / 2;
    text(pen, label.textContent!, x, y, { colour: LIGHT.text, maxWidth: box.width });
  });
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
