/** What Python says of the model, and the small state that both sides may change. */

import type { Gauge } from "./math/gauge.ts";
import type { Region } from "./math/region.ts";
import type { Feature, Space } from "./math/space.ts";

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
  /** Whether the model's all-order form is small enough for the browser. */
  allOrderFits: boolean;
  heldOutR2: number | null;
  /** A weakness of the data that holds in every gauge. */
  dataNote: string | null;
  dataRegion: Region | null;
  hasMeasurements: boolean;
  /** 1 for each (index, later index) at which no double mutant was measured. */
  untestedPairs: Uint8Array | null;
  /** The rows of `characters` at which a new chemical group begins. */
  groupStarts: number[];
  letterColours: Record<string, string>;
  signedColours: string[];
  strengthColours: string[];
  unmeasuredColour: string;
  /** Whether all pairwise blocks fit in one picture. */
  triangle: boolean;
  nSamples: number;
}

export interface Limits {
  additive: number;
  pairwise: number;
  strength: number;
}

export interface State {
  gauge: Gauge;
  region: Region;
  regions: Region[];
  order: number;
  /** What the truncated model is plotted against. */
  against: "model" | "measurements";
  /** The indices of the block shown beside the pair strengths; null for the strongest. */
  pair: [number, number] | null;
  /** The first and last index on show; null for all. */
  window: [number, number] | null;
  pinned: Gauge | null;
  probe: string | null;
  selection: Feature | null;
  /** Locked colour limits. */
  limits: Limits | null;
  panels: string[];
}

/** The change that moves to a region, taking along a gauge that has one. */
export function inRegion(state: State, region: Region): Partial<State> {
  const follows = ["hierarchical", "equitable", "parametric"].includes(state.gauge.name);
  return { region, gauge: follows ? { ...state.gauge, region } : state.gauge };
}

/** The change that picks a gauge by name, for the current region if it takes one. */
export function pickGauge(spec: Spec, state: State, name: string): Partial<State> {
  const { gauge } = spec.gauges.find((option) => option.name === name)!;
  return { gauge: gauge.region ? { ...gauge, region: state.region } : gauge };
}

export function withPanel({ panels }: State, name: string): string[] {
  return [...new Set([...panels, name])];
}

export function withoutPanel({ panels }: State, name: string): string[] {
  return panels.filter((other) => other !== name);
}

/** The indices on show, as the arguments of `slice`. */
export function shownRange(spec: Spec, { window }: State): [start: number, stop: number] {
  return window ? [window[0], window[1] + 1] : [0, spec.positions.length];
}

/** A change without its locked entries. A locked gauge keeps its kind, and follows the region. */
export function unlocked(locked: string[], state: State, change: Partial<State>): Partial<State> {
  const keys = locked.includes("region") ? [...locked, "regions"] : locked;
  const free: Partial<State> = Object.fromEntries(
    Object.entries(change).filter(([key]) => !keys.includes(key)),
  );
  if (locked.includes("gauge") && free.region) return { ...free, ...inRegion(state, free.region) };
  if (locked.includes("region") && free.gauge?.region) {
    free.gauge = { ...free.gauge, region: state.region };
  }
  return free;
}

/** The fewest positions that zooming shows. */
export const FEWEST = 8;

/** The change that shows about `count` positions from `start`, kept inside the sequence. */
export function windowAt(spec: Spec, start: number, count: number): Partial<State> {
  const length = spec.positions.length,
    size = Math.round(Math.min(length, Math.max(FEWEST, count)));
  const first = Math.round(Math.min(length - size, Math.max(0, start)));
  return { window: size === length ? null : [first, first + size - 1] };
}
