/** How a region relates to the data behind a model, as core/evidence.py has it. */

import { sum } from "../math/moments.ts";
import type { Probabilities } from "../math/region.ts";

export interface Coverage {
  /** By (index, code), padded to the longest alphabet. */
  frequencies: Float64Array;
  /** The fewest and the most differences from the consensus among the measured sequences. */
  distances: [number, number];
  /** 1 for each feature that no measurement has. */
  unmeasured: Uint8Array;
}

export interface Measured {
  codes: Uint8Array;
  values: Float64Array;
}

export function shareOutside(
  { frequencies, distances: [fewest, most] }: Coverage,
  p: Probabilities,
): number {
  const width = frequencies.length / p.length;
  let byDistance = [1];
  p.forEach((row, index) => {
    const seen = frequencies.subarray(index * width, (index + 1) * width);
    const stay = row[seen.indexOf(Math.max(...seen))];
    const move = sum(row.filter((_, code) => seen[code] > 0)) - stay;
    byDistance = [...byDistance, 0].slice(0, most + 1).map((share, d, old) =>
      share * stay + (old[d - 1] ?? 0) * move
    );
  });
  const tooClose = sum(byDistance.slice(0, fewest));
  return tooClose > 0.9 ? tooClose : Math.max(0, 1 - sum(byDistance));
}

/** The first `count` measurements whose sequences a region allows. */
export function allowedBy(p: Probabilities, { codes, values }: Measured, count: number): Measured {
  const length = p.length, rows: number[] = [];
  const limited = [...p.keys()].filter((index) => p[index].includes(0));
  for (let row = 0; row < values.length && rows.length < count; row++) {
    if (limited.every((index) => p[index][codes[row * length + index]] > 0)) rows.push(row);
  }
  const kept = new Uint8Array(rows.length * length);
  rows.forEach((row, k) => kept.set(codes.subarray(row * length, (row + 1) * length), k * length));
  return { codes: kept, values: Float64Array.from(rows, (row) => values[row]) };
}
