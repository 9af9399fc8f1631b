/** Labelled bars that rise and fall from zero. */

import { type Range, yAxis } from "./axes.ts";
import { fixed } from "./format.ts";
import { Grid } from "./heatmap.ts";
import { fill, inset, line, type Pen, text } from "./surface.ts";

export interface Bar {
  label: string;
  value: number;
  colour: string;
}

export function drawBars(pen: Pen, range: Range, title: string, bars: Bar[]) {
  const box = inset(pen, 44, 10, 6, 22), grid = new Grid(box, bars.length, 1);
  const toY = yAxis(pen, box, range, title),
    room = box.width / bars.length,
    width = Math.min(48, 0.7 * room);
  bars.forEach(({ label, value, colour }, k) => {
    const x = box.x + (k + 0.5) * room;
    fill(pen, {
      x: x - width / 2,
      y: toY(Math.max(value, 0)),
      width,
      height: Math.abs(toY(value) - toY(0)),
    }, colour);
    if (room > 28) {
      text(pen, fixed(value), x, toY(value) + (value < 0 ? 9 : -8), { colour: pen.theme.text });
    }
    text(pen, label, x, box.y + box.height + 12, { colour: pen.theme.text, maxWidth: room });
  });
  line(pen, [[box.x, toY(0)], [box.x + box.width, toY(0)]], pen.theme.muted);
  return grid;
}
