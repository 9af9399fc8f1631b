/** Gauges, in the form that Python's `Gauge.to_dict` gives. */

import {
  around,
  type Probabilities,
  type Region,
  regionLabel,
  resolve,
  uniformRegion,
} from "./region.ts";
import type { Space } from "./space.ts";

export interface Gauge {
  name: string;
  lam: number | "inf" | null;
  region: Region | null;
  sequence: string | null;
}

export const hierarchical = (region: Region): Gauge => ({
  name: "hierarchical",
  lam: "inf",
  region,
  sequence: null,
});

export function gaugeProbabilities(space: Space, { region, sequence }: Gauge): Probabilities {
  return resolve(space, sequence ? around(sequence, 0) : region ?? uniformRegion(space));
}

export function gaugeLabel({ name, region, sequence }: Gauge): string {
  if (sequence) {
    return `wild-type gauge (${sequence.length <= 16 ? sequence : sequence.slice(0, 12) + "…"})`;
  }
  return `${name} gauge` + (region ? ` (${regionLabel(region)})` : "");
}
