/** What Python says of the model, and the small state that both sides may change. */

import type { Gauge } from "./math/gauge.ts";
import type { Region } from "./math/region.ts";
import type { Space } from "./math/space.ts";

export interface GaugeOption {
  name: string;
  meaning: string;
  /** The gauge that picking it gives, before it takes the current region. */
  gauge: Gauge;
  /** Why it can't be picked for this model. */
  refusal: string | null;
}

export interface Spec extends Space {
  title: string;
  units: string;
  order: number;
  wildType: string | null;
  /** The sequence with the highest prediction, if it is known. */
  best: string | null;
  gauges: GaugeOption[];
  /** The rows of `characters` at which a new chemical group begins. */
  groupStarts: number[];
  letterColours: Record<string, string>;
  signedColours: string[];
  strengthColours: string[];
  /** Whether all pairwise blocks fit in one picture. */
  triangle: boolean;
  nSamples: number;
}

export interface State {
  gauge: Gauge;
  region: Region;
  regions: Region[];
  order: number;
  /** The indices of the block shown beside the pair strengths; null for the strongest. */
  pair: [number, number] | null;
}

/** The change that moves to a region, taking along a gauge that has one. */
export function inRegion(state: State, region: Region): Partial<State> {
  return { region, gauge: state.gauge.region ? { ...state.gauge, region } : state.gauge };
}

/** The change that picks a gauge by name, for the current region if it takes one. */
export function pickGauge(spec: Spec, state: State, name: string): Partial<State> {
  const { gauge } = spec.gauges.find((option) => option.name === name)!;
  return { gauge: gauge.region ? { ...gauge, region: state.region } : gauge };
}
