/** Colour scales, heat maps and colour bars. */

import { type Range, scale, ticks } from "./axes.ts";
import { short } from "./format.ts";
import { type Box, contains, outline, type Pen, text } from "./surface.ts";

export interface ColourScale {
  /** Evenly spaced "#rrggbb" colours, from the low end of `range` to the high end. */
  stops: string[];
  range: Range;
}

// Limits at the size of rounding error would paint noise in full colour.
const visible = (limit: number) => limit > 1e-12 ? limit : 1;

export const signedScale = (stops: string[], limit: number): ColourScale => ({
  stops,
  range: [-visible(limit), visible(limit)],
});

/** One colour of the signed scale for all positive values, and one for all others. */
export const signColour = (stops: string[], value: number): string => stops[value > 0 ? 8 : 2];

export const positiveScale = (stops: string[], limit: number): ColourScale => ({
  stops,
  range: [0, visible(limit)],
});

/** The colour of marks on cells, which are the same in both themes. */
export const INK = "#1a1a1a";

const LEVELS = 255;
const tables = new WeakMap<string[], Uint32Array>();

function pixelTable(stops: string[]): Uint32Array {
  if (!tables.has(stops)) {
    const channel = (stop: number, k: number) =>
      parseInt(stops[stop].slice(1 + 2 * k, 3 + 2 * k), 16);
    const bytes = new Uint8ClampedArray(LEVELS * 4).map((_, at) => {
      const place = (at >> 2) / (LEVELS - 1) * (stops.length - 1), k = at % 4;
      const below = Math.floor(place), part = place - below;
      return k === 3 ? 255 : channel(below, k) * (1 - part) + channel(Math.ceil(place), k) * part;
    });
    tables.set(stops, new Uint32Array(bytes.buffer));
  }
  return tables.get(stops)!;
}

/** A box divided into equal cells. */
export class Grid {
  constructor(readonly box: Box, readonly columns: number, readonly rows: number) {}

  cell(column: number, row: number, columns = 1, rows = 1): Box {
    const width = this.box.width / this.columns, height = this.box.height / this.rows;
    const x = this.box.x + column * width, y = this.box.y + row * height;
    return { x, y, width: width * columns, height: height * rows };
  }

  at(x: number, y: number): [column: number, row: number] | undefined {
    if (!contains(this.box, x, y)) return;
    return [
      Math.floor((x - this.box.x) / this.box.width * this.columns),
      Math.floor((y - this.box.y) / this.box.height * this.rows),
    ];
  }
}

/** Paints each cell by its value, and leaves NaN clear. One image is faster than many rectangles. */
export function paintCells(
  { context }: Pen,
  { box, columns, rows }: Grid,
  colours: ColourScale,
  valueAt: (column: number, row: number) => number,
): void {
  const image = new ImageData(columns, rows), pixels = new Uint32Array(image.data.buffer);
  const table = pixelTable(colours.stops), toLevel = scale(colours.range, 0, LEVELS - 1);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const level = Math.round(toLevel(valueAt(column, row)));
      if (!isNaN(level)) {
        pixels[row * columns + column] = table[Math.max(0, Math.min(LEVELS - 1, level))];
      }
    }
  }
  const scratch = new OffscreenCanvas(columns, rows);
  scratch.getContext("2d", { willReadFrequently: true })!.putImageData(image, 0, 0);
  // Smoothing only when shrinking, where dropping pixels would drop whole positions.
  context.imageSmoothingEnabled = columns > box.width * devicePixelRatio;
  context.drawImage(scratch, box.x, box.y, box.width, box.height);
  context.imageSmoothingEnabled = true;
}

/** Stripes a box, so that the cells which stay clear can't be taken for zero. */
export function hatch({ context, theme }: Pen, box: Box): void {
  const tile = new OffscreenCanvas(5, 5),
    brush = tile.getContext("2d", { willReadFrequently: true })!;
  brush.fillStyle = theme.line;
  brush.fillRect(0, 0, 5, 5);
  brush.fillStyle = theme.muted;
  for (let k = 0; k < 5; k++) brush.fillRect(k, 4 - k, 1, 1);
  context.fillStyle = context.createPattern(tile, "repeat")!;
  context.fillRect(box.x, box.y, box.width, box.height);
}

export const COLOUR_BAR_WIDTH = 44;

/** An upright colour bar whose top left corner is at (x, y). */
export function colourBar(pen: Pen, x: number, y: number, height: number, colours: ColourScale) {
  const box = { x, y, width: 8, height }, toY = scale(colours.range, y + height, y);
  const gradient = pen.context.createLinearGradient(0, y + height, 0, y);
  colours.stops.forEach((stop, k) => gradient.addColorStop(k / (colours.stops.length - 1), stop));
  pen.context.fillStyle = gradient;
  pen.context.fillRect(x, y, box.width, height);
  outline(pen, box, pen.theme.line);
  for (const tick of ticks(colours.range, height / 22)) {
    text(pen, short(tick), x + 11, toY(tick), { align: "left", size: 10, maxWidth: 26 });
  }
}

/** Crosses out the cells that were never measured. */
export function crossCells(
  { context }: Pen,
  grid: Grid,
  crossed: (column: number, row: number) => unknown,
): void {
  const { width, height } = grid.cell(0, 0), reach = Math.min(3, 0.22 * width, 0.22 * height);
  context.beginPath();
  for (let column = 0; column < grid.columns; column++) {
    for (let row = 0; row < grid.rows; row++) {
      if (!crossed(column, row)) continue;
      const x = grid.box.x + (column + 0.5) * width, y = grid.box.y + (row + 0.5) * height;
      for (const side of [-reach, reach]) {
        context.moveTo(x - side, y - reach);
        context.lineTo(x + side, y + reach);
      }
    }
  }
  Object.assign(context, { strokeStyle: "#6f7885", lineWidth: 0.7 }).stroke();
}
