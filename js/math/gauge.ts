/** Gauges, in the form that Python's `Gauge.to_dict` gives. */

import {
  around,
  type Probabilities,
  type Region,
  regionLabel,
  resolve,
  uniformRegion,
} from "./region.ts";
import { shortened, type Space } from "./space.ts";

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

export function parametric(eta: number, region: Region): Gauge {
  return { name: "parametric", lam: eta < 1 ? eta / (1 - eta) : "inf", region, sequence: null };
}

/** Whether λ is finite, which makes any model an all-order one. */
export const fillsAllOrders = ({ name, lam }: Gauge): boolean =>
  name === "euclidean" || typeof lam === "number";

/** η = λ/(1 + λ) at a position with `size` characters. */
export function etaOf({ name, lam }: Gauge, size: number): number {
  const finite = name === "euclidean" ? size : lam;
  return typeof finite === "number" ? finite / (1 + finite) : 1;
}

export const etasOf = (gauge: Gauge, sizes: number[]): number[] =>
  sizes.map((size) => etaOf(gauge, size));

export function gaugeProbabilities(
  space: Space & { best: string | null },
  gauge: Gauge,
): Probabilities {
  const sequence = gauge.name === "maximum" ? space.best : gauge.sequence;
  return resolve(space, sequence ? around(sequence, 0) : gauge.region ?? uniformRegion(space));
}

export const gaugeName = (name: string): string => name === "euclidean" ? "Euclidean" : name;

export function gaugeLabel(gauge: Gauge): string {
  const { name, region, sequence } = gauge;
  const details = [
    sequence && shortened(sequence),
    name === "parametric" && `η = ${etaOf(gauge, 0).toFixed(2)}`,
    region && regionLabel(region),
  ].filter(Boolean).join(", ");
  return `${gaugeName(name)} gauge` + (details && ` (${details})`);
}
