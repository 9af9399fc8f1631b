/** The choice of gauge, and what a parameter means in it. */

import { gaugeLabel } from "../math/gauge.ts";
import { encode } from "../math/space.ts";
import { h, setText, textField, whenChanged } from "../views/dom.ts";
import type { Part, Scene } from "../views/scene.ts";

export function gaugePicker({ spec, store }: Scene): Part {
  const select = h("select", {
    "aria-label": "Gauge",
    onchange: () => {
      const { gauge } = spec.gauges[select.selectedIndex];
      store.commit({ gauge: gauge.region ? { ...gauge, region: store.state.region } : gauge });
    },
  }, ...spec.gauges.map(({ name }) => h("option", { value: name }, name)));
  const wildType = textField("Wild type", "Wild-type sequence", (typed) => {
    const sequence = typed.trim().toUpperCase();
    encode(spec, sequence);
    store.commit({ gauge: { ...store.state.gauge, sequence } });
  });
  const changed = whenChanged();
  return {
    element: h("span", { class: "gv-group" }, h("label", {}, "Gauge", select), wildType.element),
    update({ gauge }) {
      changed([gauge.name, gauge.sequence], () => {
        select.value = gauge.name;
        wildType.element.hidden = !gauge.sequence;
        wildType.show(gauge.sequence ?? "");
      });
    },
  };
}

export function gaugeMeaning({ spec }: Scene): Part {
  const [label, meaning] = [h("b"), h("span")];
  return {
    element: h("div", { class: "gv-meaning" }, label, " ", meaning),
    update({ gauge }) {
      setText(label, `In the ${gaugeLabel(gauge)},`);
      setText(meaning, spec.gauges.find(({ name }) => name === gauge.name)!.meaning);
    },
  };
}
