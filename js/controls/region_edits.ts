/** The edits that several controls make to the region. */

import { type Region, resolve, reweighted, sameDistribution } from "../math/region.ts";
import { inRegion } from "../state.ts";
import { drag } from "../views/dom.ts";
import type { Scene } from "../views/scene.ts";

/** Moves to a region. One that is already saved keeps its name. */
export function editRegion({ spec, store }: Scene, region: Region): void {
  const saved = store.state.regions.find((other) => sameDistribution(spec, region, other));
  store.commit(inRegion(store.state, saved ?? region));
}

/** Follows a pointer that went down on a letter: up adds weight, down removes it. */
export function editWeight(
  scene: Scene,
  down: PointerEvent,
  index: number,
  code: number,
  pixelsPerUnit: number,
  onClick: () => void,
): void {
  const { spec, store } = scene, start = store.state.region;
  const probability = resolve(spec, start)[index][code];
  drag(down, (_, dy) => {
    const region = reweighted(spec, start, index, code, probability - dy / pixelsPerUnit);
    store.preview(inRegion(store.state, region));
  }, (moved) => moved ? editRegion(scene, store.state.region) : onClick());
}
