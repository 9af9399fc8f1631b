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
    const weights = p[index], size = weights.length, eta = etas?.[index] ?? 1;
    for (const { block, parent, before, after } of steps) {
      for (let b = 0; b < before; b++) {
        for (let a = 0; a < after; a++) {
          const first = block + b * size * after + a, star = parent + b * after + a;
          let mean = 0;
          for (let c = 0; c < size; c++) mean += weights[c] * fixed[first + c * after];
          const shift = (1 - eta) * fixed[star] - eta * mean;
          for (let c = 0; c < size; c++) fixed[first + c * after] += shift;
          fixed[star] -= shift;
        }
      }
    }
  });
  return fixed;
}
