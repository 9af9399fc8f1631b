/** The choice of gauge, and what a parameter means in it. */

import { gaugeLabel, gaugeName } from "../math/gauge.ts";
import { encode } from "../math/space.ts";
import { pickGauge } from "../state.ts";
import { h, setText, textField, whenChanged } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";

export function gaugePicker({ spec, store }: Scene): Control {
  const select = h("select", {
    "aria-label": "Gauge",
    onchange: () => store.commit(pickGauge(spec, store.state, select.value)),
  });
  for (const { name, refusal } of spec.gauges) {
    // An option can't wrap, so it shows the reason in brief, and in full when pointed at.
    const brief = name === "maximum" ? "best sequence unknown" : "too many parameters";
    const label = gaugeName(name) + (refusal ? ` (${brief})` : "");
    select.append(
      h("option", { value: name, disabled: !!refusal, title: refusal ?? false }, label),
    );
  }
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

export function gaugeMeaning({ spec }: Scene): Control {
  const [label, meaning] = [h("b"), h("span")];
  return {
    element: h("div", { class: "gv-meaning" }, label, " ", meaning),
    update({ gauge }) {
      setText(label, `In the ${gaugeLabel(gauge)},`);
      setText(meaning, spec.gauges.find(({ name }) => name === gauge.name)!.meaning);
    },
  };
}
