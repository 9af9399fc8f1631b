/** Sequence logos: letters stretched to their values, and stacked away from zero. */

import type { Spec } from "../state.ts";
import { type Range, scale } from "./axes.ts";
import { INK } from "./heatmap.ts";
import { type Box, contains, highlight, type Pen } from "./surface.ts";

const SIZE = 40;
const GLYPH_FONT = `bold ${SIZE}px Arial, Helvetica, "Liberation Sans", sans-serif`;

interface Glyph {
  sprite: ImageBitmap;
  left: number;
  ascent: number;
  width: number;
  height: number;
}

const glyphs = new Map<string, Glyph>();

/** `stretch` widens the sprite, so that a wide letter stays sharp. */
function glyphOf(character: string, colour: string, stretch: number): Glyph {
  const key = character + colour + stretch;
  if (glyphs.has(key)) return glyphs.get(key)!;
  const canvas = new OffscreenCanvas(1, 1);
  const brush = canvas.getContext("2d", { willReadFrequently: true })!;
  brush.font = GLYPH_FONT;
  const ink = brush.measureText(character);
  const left = ink.actualBoundingBoxLeft, ascent = ink.actualBoundingBoxAscent;
  const width = left + ink.actualBoundingBoxRight, height = ascent + ink.actualBoundingBoxDescent;
  Object.assign(canvas, { width: Math.ceil(width * stretch), height: Math.ceil(height) });
  Object.assign(brush, { font: GLYPH_FONT, fillStyle: colour }).scale(stretch, 1);
  brush.fillText(character, left, ascent);
  glyphs.set(key, { sprite: canvas.transferToImageBitmap(), left, ascent, width, height });
  return glyphs.get(key)!;
}

function drawLetter({ context }: Pen, character: string, colour: string, box: Box): void {
  const glyph = glyphOf(
    character,
    colour,
    Math.min(6, Math.ceil(box.width * devicePixelRatio / 26)),
  );
  // A narrow letter such as I is not stretched into a block.
  const width = box.width * Math.min(1, glyph.width / (0.55 * SIZE));
  const x = box.x + (box.width - width) / 2;
  // Low letters are many, and copying a sprite is far cheaper than setting type.
  if (box.height < 24 || width < 16) {
    return context.drawImage(glyph.sprite, x, box.y, width, box.height);
  }
  context.save();
  context.transform(width / glyph.width, 0, 0, box.height / glyph.height, x, box.y);
  Object.assign(context, {
    font: GLYPH_FONT,
    fillStyle: colour,
    textAlign: "left",
    textBaseline: "alphabetic",
  });
  context.fillText(character, glyph.left, glyph.ascent);
  context.restore();
}

/** A letter too low to read, of which only the colour is shown. Whole pixels are cheap to fill. */
function drawSliver({ context }: Pen, colour: string, { x, y, width, height }: Box): void {
  context.globalAlpha *= Math.min(1, height / 3);
  context.fillStyle = colour;
  context.fillRect(Math.round(x + 0.15 * width), Math.round(y), Math.ceil(0.7 * width), 1);
}

/** Black letters take the text colour, so that they show in a dark theme. */
export const letterColour = (spec: Spec, character: string, black: string): string =>
  spec.letterColours[character] === INK ? black : spec.letterColours[character];

/** The lowest and highest stack, for columns of values by display character. */
export function stackRange(columns: ArrayLike<number>[]): Range {
  const total = (column: ArrayLike<number>, sign: number) =>
    Array.from(column).reduce((sum, value) => value * sign > 0 ? sum + value : sum, 0);
  const low = Math.min(...columns.map((column) => total(column, -1)));
  const high = Math.max(...columns.map((column) => total(column, 1)));
  return high - low > 1e-12 ? [low, high] : [-1, 1];
}

/** Draws a logo, and returns a function that finds the letter at a point. */
export function drawLogo(
  pen: Pen,
  spec: Spec,
  box: Box,
  range: Range,
  columns: ArrayLike<number>[],
  { sorted, focused }: { sorted: boolean; focused: number[][] },
): (x: number, y: number) => [column: number, row: number] | undefined {
  const toY = scale(range, box.y + box.height, box.y), room = box.width / columns.length;
  const gap = Math.min(3, room * 0.08);
  const letters = columns.map((values, column) => {
    const rows = [...Array(values.length).keys()].filter((row) => values[row]).reverse();
    if (sorted) rows.sort((a, b) => Math.abs(values[a]) - Math.abs(values[b]));
    let above = 0, below = 0;
    return rows.map((row) => {
      const value = values[row], top = value > 0 ? above += value : (below += value) - value;
      const height = toY(0) - toY(Math.abs(value));
      const place = { x: box.x + column * room, y: toY(top), width: room, height };
      if (height > 0.6) {
        const character = spec.characters[row], space = Math.min(1, height * 0.08);
        pen.context.globalAlpha = value < 0 ? 0.6 : 1;
        const colour = letterColour(spec, character, pen.theme.text);
        const inner = {
          x: place.x + gap,
          y: place.y + space / 2,
          width: room - 2 * gap,
          height: height - space,
        };
        if (height < 3) drawSliver(pen, colour, inner);
        else drawLetter(pen, character, colour, inner);
      }
      return { row, place };
    });
  });
  pen.context.globalAlpha = 1;
  for (const [column, row] of focused) {
    const letter = letters[column].find((letter) => letter.row === row);
    if (letter) highlight(pen, letter.place, 1.5);
  }
  return (x, y) => {
    const column = Math.floor((x - box.x) / room);
    const letter = letters[column]?.find(({ place }) => contains(place, x, y));
    return letter && [column, letter.row];
  };
}
