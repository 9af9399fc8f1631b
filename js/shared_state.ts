/** The explorer's state from a link. Anyone can write a link, so each entry is checked. */

import { type Gauge, gaugeProbabilities } from "./math/gauge.ts";
import { type Region, resolve } from "./math/region.ts";
import { encode } from "./math/space.ts";
import type { Spec, State } from "./state.ts";

const isAmount = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value < Infinity;
const isLabel = (value: unknown) => value === null || typeof value === "string";

/** Throws unless the state is one that the controls could have made. */
export function checkState(spec: Spec, state: State): void {
  const ascending = (indices: number[]) =>
    indices.every((i, k) =>
      Number.isInteger(i) && i > (indices[k - 1] ?? -1) && i < spec.positions.length
    );
  const region = (value: Region) =>
    isLabel(value.name) && isLabel(value.description) && resolve(spec, value) &&
    value.choices.every(({ weights, rest }) => [rest, ...Object.values(weights)].every(isAmount));
  const gauge = (value: Gauge) => {
    const option = spec.gauges.find(({ name, refusal }) => name === value.name && !refusal);
    const free = value.name === "parametric" && (value.lam === "inf" || isAmount(value.lam));
    return option && (free || value.lam === option.gauge.lam) && isLabel(value.sequence) &&
      (!value.region || region(value.region)) && gaugeProbabilities(spec, value);
  };
  const { order, pair, window, pinned, probe, selection, limits, panels } = state;
  const valid = gauge(state.gauge) && region(state.region) && state.regions.every(region) &&
    Number.isInteger(order) && order >= 0 && order <= spec.positions.length &&
    (!pair || (pair.length === 2 && ascending(pair))) &&
    (!window || (window.length === 2 && ascending(window))) &&
    (!pinned || gauge(pinned)) &&
    (probe === null || encode(spec, probe)) &&
    (!selection || (ascending(selection.indices) &&
      selection.indices.every((index, k) =>
        spec.alphabets[index].includes(selection.characters[k])
      ))) &&
    (!limits || [limits.additive, limits.pairwise, limits.strength].every(isAmount)) &&
    ["model", "measurements"].includes(state.against) && Array.isArray(panels);
  if (!valid) throw new Error("The state does not fit this model.");
}
