/** The numbers behind the panels. panels/view.py computes the same ones in Python. */

import type { Gauge } from "../math/gauge.ts";
import type { Agreement } from "../math/moments.ts";
import type { Region } from "../math/region.ts";
import type { Feature } from "../math/space.ts";
import type { Limits, Spec, State } from "../state.ts";

/** What the open panels need. An entry is null when no open panel needs it. */
export interface Request {
  gauge: Gauge;
  region: Region;
  order: number;
  pair: [number, number] | null;
  pinned: Gauge | null;
  selection: Feature | null;
  regions: Region[] | null;
  probe: string | null;
  terms: boolean;
  measured: boolean;
}

export const probed = (spec: Spec, state: State): string =>
  state.probe ?? spec.wildType ?? spec.best ??
    spec.alphabets.map((alphabet) => alphabet[0]).join("");

export function requestOf(spec: Spec, state: State): Request {
  const { gauge, region, order, pair, panels } = state;
  const pinned = panels.includes("pinned") ? state.pinned : null;
  return {
    gauge,
    region,
    order,
    pair,
    pinned,
    selection: pinned && state.selection,
    regions: panels.includes("grid") ? state.regions : null,
    probe: panels.includes("probe") ? probed(spec, state) : null,
    terms: panels.includes("terms"),
    measured: state.against === "measurements",
  };
}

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
  limits: Limits;
  /** 1 for the terms that no measurement has. */
  unmeasured: { additive: Uint8Array; blocks: Uint8Array };
}

export interface Term extends Feature {
  value: number;
}

/** A term's value in the current gauge, and in the pinned one. */
export interface Change extends Term {
  before: number;
}

export interface Comparison {
  pinned: Parameters;
  changes: Change[];
  flips: Change[];
  /** The selected term, and what the pinned gauge's terms each add to its change. */
  selected: Change | null;
  causes: Term[];
}

/** Fig. 5: the full model's predictions in each region, and cells by (gauge, region). */
export interface RegionGrid {
  full: Float64Array[];
  cells: { agreement: Agreement; truncated: Float64Array }[][];
}

export interface Sample {
  codes: Uint8Array;
  full: Float64Array;
  truncated: Float64Array;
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
  sample: Sample;
  /** Measured sequences that the region allows, with their measurements as `full`. */
  measured: Sample | null;
  /** The share of the gauge's region that lies outside the data. */
  outside: number;
  /** Predictions for sequences from the whole space. */
  background: Float64Array;
  comparison: Comparison | null;
  grid: RegionGrid | null;
  /** A sequence's prediction, and its largest terms other than the constant. */
  probe: { total: number; terms: Term[] } | null;
  /** The strongest terms of each order from 1. */
  terms: Term[][] | null;
}

export interface Answer {
  request: Request;
  view: View;
}

export interface Engine {
  /** The answer to this request, or while that is on its way, the latest one to another. */
  answer(request: Request): Answer | undefined;
}
