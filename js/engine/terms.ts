/** Ranked terms, as panels/terms.py ranks them. */

import type { Layout } from "../math/layout.ts";
import { featureOf, predict } from "../math/prediction.ts";
import type { Probabilities } from "../math/region.ts";
import { encode, type Feature, type Space } from "../math/space.ts";
import type { Change, Term } from "./view.ts";

const PER_ORDER = 30, LISTED = 8, PROBE_TERMS = 12;
/** Smaller scores are rounding error. */
const FLOOR = 1e-9;

/** The offsets in [start, stop) with the highest scores, highest first. */
function top(
  count: number,
  start: number,
  stop: number,
  score: (offset: number) => number,
): number[] {
  const best: [score: number, offset: number][] = [];
  for (let offset = start, bar = FLOOR; offset < stop; offset++) {
    const value = score(offset);
    if (value <= bar) continue;
    best.splice(best.findLastIndex(([other]) => other >= value) + 1, 0, [value, offset]);
    if (best.length > count) best.pop();
    if (best.length === count) bar = best[count - 1][0];
  }
  return best.map(([, offset]) => offset);
}

export function termAt(space: Space, layout: Layout, values: Float64Array, offset: number): Term {
  const orbit = layout.orbitAt(offset);
  let stride = orbit.size;
  const characters = orbit.indices.map((index) => {
    stride /= layout.sizes[index];
    return space
      .alphabets[index][Math.floor((offset - orbit.offset) / stride) % layout.sizes[index]];
  });
  return { indices: orbit.indices, characters: characters.join(""), value: values[offset] };
}

/** A feature's codes, with -1 for the wild card. */
function codesOf(space: Space, { indices, characters }: Feature): number[] {
  return space.alphabets.map((alphabet, index) =>
    indices.includes(index) ? alphabet.indexOf(characters[indices.indexOf(index)]) : -1
  );
}

export function strongest(space: Space, layout: Layout, theta: Float64Array): Term[][] {
  const start = (order: number) =>
    layout.orbits.find(({ indices }) => indices.length === order)?.offset;
  return Array.from(
    { length: layout.order },
    (_, k) =>
      top(
        PER_ORDER,
        start(k + 1)!,
        start(k + 2) ?? layout.size,
        (offset) => Math.abs(theta[offset]),
      )
        .map((offset) => termAt(space, layout, theta, offset)),
  );
}

export function probe(space: Space, layout: Layout, theta: Float64Array, sequence: string) {
  const codes = encode(space, sequence),
    offsets = layout.orbits.map((orbit) => featureOf(layout, orbit, codes));
  const terms = top(PROBE_TERMS, 1, offsets.length, (k) => Math.abs(theta[offsets[k]]))
    .map((k) => termAt(space, layout, theta, offsets[k]));
  return { total: predict(layout, theta, codes)[0], terms };
}

export function changes(
  space: Space,
  layout: Layout,
  before: Float64Array,
  after: Float64Array,
  selection: Feature | null,
) {
  const changeAt = (offset: number): Change => ({
    ...termAt(space, layout, after, offset),
    before: before[offset],
  });
  const flip = (k: number) =>
    before[k] * after[k] < 0 ? Math.min(Math.abs(before[k]), Math.abs(after[k])) : 0;
  const orbit = selection && layout.find(selection.indices);
  return {
    changes: top(LISTED, 0, layout.size, (k) => Math.abs(after[k] - before[k])).map(changeAt),
    flips: top(LISTED, 0, layout.size, flip).map(changeAt),
    selected: orbit
      ? changeAt(featureOf(layout, orbit, Uint8Array.from(codesOf(space, selection))))
      : null,
  };
}

/** The largest parts of a feature's change when θ moves to the gauge (η, p): its row of (P − I)θ. */
export function causes(
  space: Space,
  layout: Layout,
  theta: Float64Array,
  feature: Feature,
  p: Probabilities,
  etas: number[],
): Term[] {
  const codes = codesOf(space, feature), parts = new Float64Array(layout.size);
  const star = codes.map((code, index) => code < 0 ? etas[index] : 1 - etas[index]);
  const rows = codes.map((code, index) =>
    p[index].map((weight, c) =>
      code < 0 ? etas[index] * weight : +(c === code) - etas[index] * weight
    )
  );
  for (const { indices, offset, size } of layout.orbits) {
    const outside = star.reduce(
      (product, factor, index) => indices.includes(index) ? product : product * factor,
      1,
    );
    for (let within = 0; outside && within < size; within++) {
      let weight = outside;
      for (let axis = indices.length - 1, rest = within; axis >= 0; axis--) {
        const row = rows[indices[axis]];
        weight *= row[rest % row.length];
        rest = Math.floor(rest / row.length);
      }
      parts[offset + within] = weight * theta[offset + within];
    }
  }
  const own = featureOf(layout, layout.find(feature.indices)!, Uint8Array.from(codes));
  parts[own] -= theta[own];
  return top(LISTED, 0, layout.size, (k) => Math.abs(parts[k])).map((k) =>
    termAt(space, layout, parts, k)
  );
}
