/** What the explorer's panels and controls share. */

import type { Answer, View } from "../engine/view.ts";
import { augmented, type Feature, featureName } from "../math/space.ts";
import { shownRange, type Spec, type State, windowAt } from "../state.ts";
import type { Store } from "../store.ts";
import { precise } from "./format.ts";
import type { Stage } from "./stage.ts";
import type { Hit } from "./surface.ts";

export interface Scene {
  spec: Spec;
  store: Store<State>;
  stage: Stage;
  /** The entries of the state that an instructor has locked. */
  locked: string[];
  /** The numbers on show. */
  shown?: Answer;
}

export interface Control {
  element: HTMLElement;
  update(state: State): void;
}

export interface Panel {
  element: HTMLElement;
  update(state: State, view: View): void;
}

/** The feature that every panel highlights: the one under the pointer, or else the selected one. */
export const focusOf = ({ stage, store }: Scene): Feature | null =>
  stage.hovered ?? store.state.selection;

export const sameFeature = (a: Feature | null, b: Feature): boolean =>
  a?.characters === b.characters && a.indices.join() === b.indices.join();

export function select({ spec, store }: Scene, { indices, characters }: Feature): void {
  const selection = { indices, characters };
  if (sameFeature(store.state.selection, selection)) return store.commit({ selection: null });
  const [start, stop] = shownRange(spec, store.state), [i, j] = indices, count = stop - start;
  const hidden = indices.length > 0 && indices.every((index) => index < start || index >= stop);
  store.commit({
    selection,
    ...!spec.triangle && indices.length === 2 && { pair: [i, j] },
    ...hidden && windowAt(spec, i - count / 2, count),
  });
}

/** Values by (index, character), as one array per index. */
export function byIndex(spec: Spec, values: Float64Array): Float64Array[] {
  const width = spec.characters.length;
  return spec.positions.map((_, index) => values.subarray(index * width, (index + 1) * width));
}

export function featureHit(scene: Scene, feature: Feature, value: number, unmeasured = 0): Hit {
  const label = augmented(scene.spec, feature), name = featureName(scene.spec, feature);
  const folded = label.length > 60 ? label.replace(/\*{6,}/g, (run) => `*{${run.length}}`) : label;
  if (isNaN(value)) return { tooltip: [folded, `${name}: not in the alphabet`] };
  return {
    feature,
    tooltip: [folded, `${name}: ${precise(value)}`, ...unmeasured ? ["never measured"] : []],
    click: () => select(scene, feature),
  };
}
