/** The slider from the wild type to the whole space, by mutation rate. */

import { sum } from "../math/moments.ts";
import { around, centreOf, sameDistribution, uniformRegion } from "../math/region.ts";
import { inRegion, type State } from "../state.ts";
import type { Control, Scene } from "../views/scene.ts";
import { editRegion } from "./region_edits.ts";
import { slider } from "./slider.ts";

export function rateControl(scene: Scene): Control {
  const { spec, store } = scene, uniform = uniformRegion(spec);
  const highest = sum(spec.alphabets.map(({ length }) => 1 - 1 / length)) / spec.alphabets.length;
  // The square gives room to the low rates, which matter most for long sequences.
  const rateAt = (place: number) => Number((highest * place ** 2).toPrecision(3));
  const centre = ({ region, gauge }: State) =>
    gauge.sequence ?? centreOf(region)?.sequence ?? spec.wildType;

  function move(place: number, done: boolean): void {
    const region = place < 1 ? around(centre(store.state)!, rateAt(place)) : uniform;
    if (done) editRegion(scene, region);
    else store.preview(inRegion(store.state, region));
  }

  const control = slider({
    label: "Mutation rate",
    name: "Mutation rate, from the wild type to uniform",
    range: [0, 1, 0.005],
    marks: ["wild type", "random"].map((label, at) => ({ label, at, pick: () => move(at, true) })),
    format: (place) => `${Number((100 * rateAt(place)).toPrecision(3))}%`,
    onMove: move,
    width: 130,
  });
  return {
    element: control.element,
    update(state) {
      const { region } = state, rate = centreOf(region)?.rate;
      control.element.hidden = !centre(state);
      if (rate !== undefined) control.show(Math.sqrt(rate / highest));
      else control.show(sameDistribution(spec, region, uniform) ? 1 : undefined);
    },
  };
}
