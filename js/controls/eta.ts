/** The slider through the parametric family, marked at its named gauges. */

import { etasOf, gaugeName, parametric } from "../math/gauge.ts";
import { pickGauge } from "../state.ts";
import { fixed } from "../views/format.ts";
import { h } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";
import { type Mark, slider, type SliderOptions } from "./slider.ts";

export const ETA_SLIDER: Omit<SliderOptions, "onMove"> = {
  label: "η",
  name: "η, from the trivial to the hierarchical gauge",
  range: [0, 1, 0.005],
  format: fixed,
};

/** The named gauges of the family. With unequal alphabets the Euclidean one has no single η. */
export function etaMarks(sizes: number[], pick: (name: string, eta: number) => void): Mark[] {
  const [size] = sizes, crowded = size > 2;
  const mark = (name: string, at: number, anchor?: number) => ({
    label: gaugeName(name),
    at,
    anchor,
    pick: () => pick(name, at),
  });
  const marks = [mark("trivial", 0), mark("equitable", 0.5, 0.7)];
  if (new Set(sizes).size === 1 && size > 1) {
    marks.push(mark("euclidean", size / (size + 1), crowded ? 0.9 : 0.4));
  }
  return [...marks, mark("hierarchical", 1, crowded ? 0.05 : 0.6)];
}

export function etaControl({ spec, store }: Scene): Control {
  const sizes = spec.alphabets.map((alphabet) => alphabet.length);
  const control = slider({
    ...ETA_SLIDER,
    marks: etaMarks(sizes, (name) => store.commit(pickGauge(spec, store.state, name))),
    onMove: (eta, done) =>
      store.move({ gauge: parametric(eta, store.state.gauge.region ?? store.state.region) }, done),
  });
  const { refusal } = spec.gauges.find(({ name }) => name === "parametric")!;
  if (refusal) {
    const note = "η = 1 only: a finite λ would need too many parameters";
    return { element: h("span", { class: "gv-note", title: refusal }, note), update() {} };
  }
  return {
    element: control.element,
    update({ gauge }) {
      const etas = new Set(etasOf(gauge, sizes));
      control.show(gauge.name === "penalty" || etas.size > 1 ? undefined : [...etas][0]);
    },
  };
}
