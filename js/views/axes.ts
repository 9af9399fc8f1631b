/** Scales, ticks and axes. */

import { short } from "./format.ts";
import { type Box, line, type Pen, text } from "./surface.ts";

export type Range = [number, number];

export const scale = ([low, high]: Range, from: number, to: number) => (value: number): number =>
  from + (value - low) / (high - low) * (to - from);

/** The range of some arrays, with a margin, and never empty. */
export function extent(...arrays: Iterable<number>[]): Range {
  let low = Infinity, high = -Infinity;
  for (const values of arrays) {
    for (const value of values) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (low > high) return [0, 1];
  const margin = high - low > 1e-9 * Math.abs(high) ? 0.05 * (high - low) : 0.5;
  return [low - margin, high + margin];
}

/** The smallest of 1, 2, 5, 10, 20… that is at least `size`. */
function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= size * (1 - 1e-9))!;
}

export function ticks([low, high]: Range, most: number): number[] {
  const step = roundStep((high - low) / Math.max(2.5, most)), first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, k) => (first + k) * step);
}

/** Draws the axis under a box, and returns its scale. */
export function xAxis(pen: Pen, box: Box, range: Range, title?: string) {
  const toX = scale(range, box.x, box.x + box.width), y = Math.round(box.y + box.height) + 0.5;
  line(pen, [[box.x, y], [box.x + box.width, y]], pen.theme.muted);
  for (const tick of ticks(range, box.width / 38)) {
    line(pen, [[toX(tick), y], [toX(tick), y + 3]], pen.theme.muted);
    text(pen, short(tick), toX(tick), y + 11);
  }
  if (title) text(pen, title, box.x + box.width / 2, y + 25, { maxWidth: box.width + 20 });
  return toX;
}

/** Draws the axis left of a box, and returns its scale. */
export function yAxis(pen: Pen, box: Box, range: Range, title?: string) {
  const toY = scale(range, box.y + box.height, box.y), x = Math.round(box.x) - 0.5;
  line(pen, [[x, box.y], [x, box.y + box.height]], pen.theme.muted);
  for (const tick of ticks(range, Math.min(6, box.height / 30))) {
    line(pen, [[x - 3, toY(tick)], [x, toY(tick)]], pen.theme.muted);
    text(pen, short(tick), x - 5, toY(tick), { align: "right", maxWidth: 26 });
  }
  if (title) {
    text(pen, title, x - 35, box.y + box.height / 2, { upright: true, maxWidth: box.height + 20 });
  }
  return toY;
}

/** Which labels to show when each has `room` pixels and needs `need`; round numbers if possible. */
export function thinned(labels: string[], room: number, need: number): number[] {
  const step = roundStep(Math.max(1, need / room)), all = [...labels.keys()];
  const consecutive = labels.every((label, k) => Number(label) === Number(labels[0]) + k);
  return all.filter((k) => (consecutive ? Number(labels[k]) : k) % step === 0);
}

/** Labels the columns under a box with as many positions as fit. */
export function positionAxis(pen: Pen, box: Box, labels: string[]): void {
  const room = box.width / labels.length, y = box.y + box.height;
  const need = Math.max(...labels.map((label) => label.length)) * 6.5 + 3;
  for (const k of thinned(labels, room, need)) {
    const x = box.x + (k + 0.5) * room;
    if (room < need) line(pen, [[x, y], [x, y + 3]], pen.theme.muted);
    text(pen, labels[k].replace("-", "−"), x, y + 10);
  }
}

/** Labels a box's rows on the left, or its columns underneath, if the characters fit. */
export function characterAxis(
  pen: Pen,
  box: Box,
  characters: string,
  side: "left" | "bottom",
): void {
  const room = (side === "left" ? box.height : box.width) / characters.length;
  if (room < 4.4) return;
  // Tight labels alternate between two lanes.
  const lanes = room < 8.5 ? 2 : 1, size = Math.min(11, room * lanes);
  pen.context.save();
  pen.context.font = pen.context.font.replace(/[\d.]+px/, `${size}px`);
  [...characters].forEach((character, k) => {
    const along = (k + 0.5) * room, away = 7 + (k % lanes) * 8;
    if (side === "left") text(pen, character, box.x - away, box.y + along + 0.5);
    else text(pen, character, box.x + along, box.y + box.height + away + 1);
  });
  pen.context.restore();
}
