/** Projection into a gauge of the parametric family (Posfai et al., Eq. 19). */

import type { Layout } from "./layout.ts";
import type { Probabilities } from "./region.ts";

/** An orbit's block seen as (before, character, after), and the orbit without that position. */
interface Step {
  block: number;
  parent: number;
  before: number;
  after: number;
}

const stepsByLayout = new WeakMap<Layout, Step[][]>();

function stepsByIndex(layout: Layout): Step[][] {
  let steps = stepsByLayout.get(layout);
  if (steps) return steps;
  steps = layout.sizes.map(() => []);
  for (const { indices, offset, size } of layout.orbits) {
    let before = 1;
    for (const index of indices) {
      const parent = layout.find(indices.filter((other) => other !== index))!;
      const after = size / before / layout.sizes[index];
      steps[index].push({ block: offset, parent: parent.offset, before, after });
      before *= layout.sizes[index];
    }
  }
  stepsByLayout.set(layout, steps);
  return steps;
}

/** θ in the gauge (η, p), with one η for each position. An η below 1 needs an all-order layout. */
export function project(
  layout: Layout,
  theta: Float64Array,
  p: Probabilities,
  etas?: number[],
): Float64Array {
  const fixed = theta.slice(0, layout.size);
  stepsByIndex(layout).forEach((steps, index) => {
    for (const step of steps) mapPosition(fixed, step, p[index], etas?.[index] ?? 1);
  });
  return fixed;
}

/** Eq. 19 at one position of one block, in place. */
function mapPosition(theta: Float64Array, step: Step, weights: Float64Array, eta: number): void {
  // "| 0" keeps the offsets whole numbers for the compiler, since `after` came from a division.
  const size = weights.length, after = step.after | 0, stride = size * after;
  let star = step.parent | 0;
  for (let b = 0, row = step.block | 0; b < step.before; b++, row += stride) {
    for (let first = row; first < row + after; first++, star++) {
      let mean = 0;
      for (let c = 0, at = first; c < size; c++, at += after) mean += weights[c] * theta[at];
      const shift = (1 - eta) * theta[star] - eta * mean;
      for (let at = first; at < first + stride; at += after) theta[at] += shift;
      theta[star] -= shift;
    }
  }
}
