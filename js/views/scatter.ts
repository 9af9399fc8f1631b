/** A square scatter plot with its diagonal. */

import { type Range, scale } from "./axes.ts";
import { type Box, line, type Pen } from "./surface.ts";

/** Draws the points, and returns a function that finds the one nearest to a place. */
export function drawPoints(
  pen: Pen,
  box: Box,
  range: Range,
  xs: Float64Array,
  ys: Float64Array,
  colour: string,
  radius: number,
): (x: number, y: number) => number | undefined {
  const { context } = pen;
  const toX = scale(range, box.x, box.x + box.width), toY = scale(range, box.y + box.height, box.y);
  line(pen, range.map((value) => [toX(value), toY(value)]), pen.theme.muted, 1, [3, 3]);
  context.globalAlpha = 0.45;
  context.fillStyle = colour;
  xs.forEach((x, k) => {
    context.beginPath();
    context.arc(toX(x), toY(ys[k]), radius, 0, 2 * Math.PI);
    context.fill();
  });
  context.globalAlpha = 1;
  return (x, y) => {
    let nearest, best = 8;
    for (let k = 0; k < xs.length; k++) {
      const distance = Math.hypot(toX(xs[k]) - x, toY(ys[k]) - y);
      if (distance < best) [nearest, best] = [k, distance];
    }
    return nearest;
  };
}
