/** What the explorer's panels and controls share. */

import type { View } from "../engine/view.ts";
import { augmented, type Feature, featureName } from "../math/space.ts";
import type { Spec, State } from "../state.ts";
import type { Store } from "../store.ts";
import { h } from "./dom.ts";
import { precise } from "./format.ts";
import type { Stage } from "./stage.ts";
import type { Hit } from "./surface.ts";

export interface Scene {
  spec: Spec;
  store: Store<State>;
  stage: Stage;
}

export interface Part {
  element: HTMLElement;
  update(state: State, view: View): void;
}

export function panel(name: string, title: string, notes: Node[], ...body: Node[]): HTMLElement {
  return h(
    "section",
    { class: `gv-panel gv-${name}`, "aria-label": title },
    h("div", { class: "gv-heading" }, h("span", { class: "gv-title" }, title), ...notes),
    h("div", { class: "gv-body" }, ...body),
  );
}

/** Values by (index, character), as one array per index. */
export function byIndex(spec: Spec, values: Float64Array): Float64Array[] {
  const width = spec.characters.length;
  return spec.positions.map((_, index) => values.subarray(index * width, (index + 1) * width));
}

export function featureHit({ spec }: Scene, feature: Feature, value: number): Hit {
  const label = augmented(spec, feature);
  const folded = label.length > 60 ? label.replace(/\*{6,}/g, (run) => `*{${run.length}}`) : label;
  const reading = isNaN(value) ? "not in the alphabet" : precise(value);
  return { feature, tooltip: [folded, `${featureName(spec, feature)}: ${reading}`] };
}
