/** Exact moments under a region, with no sampling (Posfai et al., Eq. 25–29). */

import type { Layout } from "./layout.ts";
import { project } from "./projection.ts";
import type { Probabilities } from "./region.ts";

export interface Agreement {
  r2: number;
  pearsonR2: number;
  rmse: number;
}

export const sum = (values: Iterable<number>): number => {
  let total = 0;
  for (const value of values) total += value;
  return total;
};

export const mean = (values: Float64Array): number => sum(values) / values.length;

/** Σ p(s′) θ θ′ for each order from 1 (Eq. 28), for two vectors in the hierarchical gauge of p. */
function covarianceByOrder(
  layout: Layout,
  first: Float64Array,
  second: Float64Array,
  p: Probabilities,
): number[] {
  const contract = (indices: number[], axis: number, offset: number, size: number): number => {
    const weights = p[indices[axis]], stride = size / weights.length;
    let total = 0;
    if (axis === indices.length - 1) {
      for (let c = 0; c < size; c++) total += weights[c] * first[offset + c] * second[offset + c];
    } else {
      for (let c = 0; c < weights.length; c++) {
        if (weights[c]) {
          total += weights[c] * contract(indices, axis + 1, offset + c * stride, stride);
        }
      }
    }
    return total;
  };
  const totals = new Array<number>(layout.order).fill(0);
  for (const { indices, offset, size } of layout.orbits) {
    if (indices.length) totals[indices.length - 1] += contract(indices, 0, offset, size);
  }
  return totals;
}

/** Below rounding error there is no variance to explain, so there is no R². */
const unlessFlat = (variance: number, constant: number, size: number) =>
  variance > 1e-26 * (constant ** 2 + size ** 2) ? variance : NaN;

/** A model split into its orthogonal orders under one region, to judge truncations there. */
export class Decomposition {
  readonly variances: number[];

  /** `fixed` is θ in the hierarchical gauge of `p`, projected from a θ of magnitude `size`. */
  constructor(
    layout: Layout,
    readonly fixed: Float64Array,
    readonly p: Probabilities,
    private size: number,
  ) {
    this.variances = covarianceByOrder(layout, fixed, fixed, p);
  }

  /** How well another model, whose layout is a prefix of this one's, predicts this one. */
  agreement(layout: Layout, theta: Float64Array): Agreement {
    const other = project(layout, theta, this.p);
    const gap = other.map((value, feature) => this.fixed[feature] - value);
    const covariance = (a: Float64Array, b: Float64Array) =>
      sum(covarianceByOrder(layout, a, b, this.p));
    const mse = gap[0] ** 2 + covariance(gap, gap) + sum(this.variances.slice(layout.order));
    const variance = unlessFlat(sum(this.variances), this.fixed[0], this.size);
    const otherVariance = unlessFlat(covariance(other, other), other[0], this.size);
    return {
      r2: 1 - mse / variance,
      pearsonR2: covariance(this.fixed, other) ** 2 / variance / otherVariance,
      rmse: Math.sqrt(mse),
    };
  }
}
