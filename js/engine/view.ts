/** The numbers behind the panels. panels/view.py computes the same ones in Python. */

import type { Agreement } from "../math/moments.ts";
import type { State } from "../state.ts";

/** A model's low orders in one gauge. Characters are in display order; NaN is outside an alphabet. */
export interface Parameters {
  constant: number;
  /** By (index, character). */
  additive: Float64Array;
  /** 1 for the characters that the gauge is centred on, by (index, character). */
  marks: Uint8Array;
  /** The root mean square of each block, by (index, later index); NaN where there is none. */
  strengths: Float64Array;
  /** The pairs on show, two indices each, and their blocks by (pair, character, character). */
  pairs: Int32Array;
  blocks: Float64Array;
  /** The largest absolute values, which are the colour limits. */
  limits: { additive: number; pairwise: number; strength: number };
}

export interface View {
  parameters: Parameters;
  /** The order of the model in this gauge. */
  order: number;
  /** The exact mean in the region, and the variance that each order adds. */
  mean: number;
  variances: number[];
  agreement: Agreement;
  /** Sequences from the region, with the full and the truncated model's predictions. */
  sample: { codes: Uint8Array; full: Float64Array; truncated: Float64Array };
  /** Predictions for sequences from the whole space. */
  background: Float64Array;
}

export interface Engine {
  view(state: State): View | Promise<View>;
}
