/** Predictions for sequences, whose codes lie one sequence after another in one array. */

import type { Layout, Orbit } from "./layout.ts";

/** The offset in θ of the feature that a sequence has in an orbit. */
export function featureOf(layout: Layout, orbit: Orbit, codes: Uint8Array): number {
  let within = 0;
  for (let axis = 0; axis < orbit.indices.length; axis++) {
    const index = orbit.indices[axis];
    within = within * layout.sizes[index] + codes[index];
  }
  return orbit.offset + within;
}

export function predict(layout: Layout, theta: Float64Array, codes: Uint8Array): Float64Array {
  const length = layout.sizes.length, count = codes.length / length;
  const predictions = new Float64Array(count).fill(theta[0]), leading = new Int32Array(count);
  const columns = layout.sizes.map((_, index) =>
    new Uint8Array(count).map((_, row) => codes[row * length + index])
  );
  for (const { indices, offset } of layout.orbits) {
    if (!indices.length) continue;
    leading.fill(0);
    // Whole columns at a time keep the inner loops simple, which is several times faster.
    for (let axis = 0; axis < indices.length - 1; axis++) {
      const column = columns[indices[axis]], size = layout.sizes[indices[axis + 1]];
      for (let row = 0; row < count; row++) leading[row] = (leading[row] + column[row]) * size;
    }
    const last = columns[indices[indices.length - 1]];
    for (let row = 0; row < count; row++) {
      predictions[row] += theta[offset + leading[row] + last[row]];
    }
  }
  return predictions;
}
