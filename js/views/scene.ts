/** What the explorer's panels and controls share. */

import type { Answer, View } from "../engine/view.ts";
import { augmented, type Feature, featureName } from "../math/space.ts";
import type { Spec, State } from "../state.ts";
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

export function select({ store }: Scene, { indices, characters }: Feature): void {
  const selection = { indices, characters };
  store.commit({ selection: sameFeature(store.state.selection, selection) ? null : selection });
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
