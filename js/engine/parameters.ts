/** The additive and pairwise terms of a gauge-fixed vector, laid out for drawing. */

import type { Layout } from "../math/layout.ts";
import type { Probabilities } from "../math/region.ts";
import type { Spec } from "../state.ts";
import type { Parameters } from "./view.ts";

export function largest(values: Iterable<number>): number {
  let top = 0;
  for (const value of values) if (Math.abs(value) > top) top = Math.abs(value);
  return top;
}

function pairStrengths(layout: Layout, theta: Float64Array) {
  const length = layout.sizes.length;
  const strengths = new Float64Array(layout.order < 2 ? 0 : length * length).fill(NaN);
  let limit = 0;
  for (const { indices, offset, size } of layout.orbits) {
    if (indices.length !== 2) continue;
    let squares = 0;
    for (let feature = offset; feature < offset + size; feature++) {
      squares += theta[feature] ** 2;
      if (Math.abs(theta[feature]) > limit) limit = Math.abs(theta[feature]);
    }
    strengths[indices[0] * length + indices[1]] = Math.sqrt(squares / size);
  }
  return { strengths, limit };
}

function pairsOnShow(spec: Spec, strengths: Float64Array, pair: Iterable<number> | null): number[] {
  const length = spec.positions.length;
  if (!strengths.length) return [];
  const indicesOf = (cell: number) => [Math.floor(cell / length), cell % length];
  if (spec.triangle) {
    return [...strengths.keys()].filter((cell) => strengths[cell] >= 0).flatMap(indicesOf);
  }
  const top = largest(strengths) * (1 - 1e-9);
  return pair ? [...pair] : indicesOf(strengths.findIndex((strength) => strength >= top));
}

/** The additive terms and some blocks of any per-feature values, in display order. */
export function laidOut(spec: Spec, layout: Layout, values: ArrayLike<number>, pairs: Int32Array) {
  const codes = spec.alphabets.map((alphabet) =>
    [...spec.characters].map((c) => alphabet.indexOf(c))
  );
  const additive = Float64Array.from(codes.flatMap((row, index) => {
    const orbit = layout.find([index]);
    return row.map((code) => code < 0 ? NaN : orbit ? values[orbit.offset + code] : 0);
  }));
  const blocks = new Float64Array(pairs.length / 2 * spec.characters.length ** 2);
  for (let k = 0, cell = 0; k < pairs.length; k += 2) {
    const i = pairs[k], j = pairs[k + 1], orbit = layout.find([i, j]);
    for (const row of codes[i]) {
      for (const column of codes[j]) {
        const value = orbit ? values[orbit.offset + row * layout.sizes[j] + column] : 0;
        blocks[cell++] = row < 0 || column < 0 ? NaN : value;
      }
    }
  }
  return { additive, blocks };
}

export function parametersOf(
  spec: Spec,
  layout: Layout,
  theta: Float64Array,
  p: Probabilities,
  pair: Iterable<number> | null,
): Omit<Parameters, "unmeasured"> {
  const marks = Uint8Array.from(
    spec.alphabets.flatMap((alphabet, index) =>
      Array.from(
        spec.characters,
        (c) => +(p[index][alphabet.indexOf(c)] > Math.max(0.15, 1.55 / alphabet.length)),
      )
    ),
  );
  const { strengths, limit } = pairStrengths(layout, theta);
  const pairs = Int32Array.from(pairsOnShow(spec, strengths, pair));
  const { additive, blocks } = laidOut(spec, layout, theta, pairs);
  const limits = { additive: largest(additive), pairwise: limit, strength: largest(strengths) };
  return { constant: theta[0], additive, marks, strengths, pairs, blocks, limits };
}
