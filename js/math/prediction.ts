/** Predictions for sequences, whose codes lie one sequence after another in one array. */

import type { Layout, Orbit } from "./layout.ts";

/** The offset in θ of the feature that the sequence starting at `first` has in an orbit. */
export function featureOf(layout: Layout, orbit: Orbit, codes: Uint8Array, first = 0): number {
  let within = 0;
  for (let axis = 0; axis < orbit.indices.length; axis++) {
    const index = orbit.indices[axis];
    within = within * layout.sizes[index] + codes[first + index];
  }
  return orbit.offset + within;
}

export function predict(layout: Layout, theta: Float64Array, codes: Uint8Array): Float64Array {
  const length = layout.sizes.length;
  const predictions = new Float64Array(codes.length / length);
  for (const orbit of layout.orbits) {
    for (let row = 0; row < predictions.length; row++) {
      predictions[row] += theta[featureOf(layout, orbit, codes, row * length)];
    }
  }
  return predictions;
}
