/** One sequence's prediction as a waterfall of its terms. */

import { probed } from "../engine/view.ts";
import { sum } from "../math/moments.ts";
import { decode, encode, type Feature, featureName } from "../math/space.ts";
import { extent, xAxis } from "./axes.ts";
import { h, panel, setText, textField, whenChanged } from "./dom.ts";
import { brief, signed } from "./format.ts";
import { signColour } from "./heatmap.ts";
import { featureHit, focusOf, type Panel, sameFeature, type Scene } from "./scene.ts";
import { fill, inset, line, Surface, text } from "./surface.ts";

interface Step {
  label: string;
  value: number;
  feature?: Feature;
}

export function probePanel(scene: Scene): Panel {
  const { spec, stage, store } = scene, changed = whenChanged();
  const surface = new Surface(stage, "Waterfall of the sequence's terms"), total = h("b");
  const field = textField("Sequence", "Probe sequence", (typed) => {
    store.commit({ probe: decode(spec, encode(spec, typed.trim())) });
  });
  field.input.disabled = scene.locked.includes("probe");
  const note = h("span", { class: "gv-figure" }, "prediction ", total);
  const hint = h("span", { class: "gv-note" }, "terms change with the gauge; the total does not");
  return {
    element: panel("probe", "Sequence probe", [hint, note], field.element, surface.element),
    update(state, { probe, parameters: { constant } }) {
      changed(probed(spec, state), () => field.show(probed(spec, state)));
      if (!probe) return;
      setText(total, brief(probe.total));
      // By order and position, so that bars keep their places as the gauge changes.
      const terms = probe.terms.toSorted((a, b) =>
        a.indices.length - b.indices.length ||
        (a.indices.map((index, k) => index - b.indices[k]).find(Boolean) ?? 0)
      );
      const steps: Step[] = [{ indices: [], characters: "", value: constant }, ...terms]
        .map((term) => ({ label: featureName(spec, term), value: term.value, feature: term }));
      const rest = probe.total - sum(steps.map(({ value }) => value));
      if (Math.abs(rest) > 1e-7) steps.push({ label: "all other terms", value: rest });
      const ends = steps.reduce((sums, { value }) => [...sums, sums.at(-1)! + value], [0]);
      surface.draw((pen) => {
        const { theme } = pen,
          widest = Math.max(60, ...steps.map(({ label }) => pen.context.measureText(label).width));
        const box = inset(pen, Math.min(170, widest + 12), 6, 48, 34),
          room = Math.min(26, box.height / (steps.length + 1));
        const toX = xAxis(pen, box, extent(ends), spec.units), floor = box.y + box.height;
        line(pen, [[toX(0), box.y], [toX(0), floor]], theme.line);
        [...steps, { label: "prediction", value: probe.total }].forEach((step: Step, k) => {
          const last = k === steps.length,
            y = box.y + k * room,
            from = last ? 0 : ends[k],
            to = from + step.value;
          const colour = last ? theme.muted : signColour(spec.signedColours, step.value);
          if (step.feature && sameFeature(focusOf(scene), step.feature)) {
            fill(pen, { x: 0, y, width: pen.width, height: room }, theme.highlight, 0.18);
          }
          const width = Math.max(1, Math.abs(toX(to) - toX(from)));
          fill(pen, { x: toX(Math.min(from, to)), y: y + 2, width, height: room - 4 }, colour);
          if (!last) line(pen, [[toX(to), y + 2], [toX(to), y + 2 * room - 2]], theme.muted, 0.75);
          const style = { align: "right", colour: theme.text, bold: last } as const;
          text(pen, step.label, box.x - 6, y + room / 2, { ...style, maxWidth: box.x - 6 });
          text(pen, (last ? brief : signed)(step.value), pen.width - 2, y + room / 2, style);
        });
        return (_, y) => {
          const step = steps[Math.floor((y - box.y) / room)];
          return step?.feature && featureHit(scene, step.feature, step.value);
        };
      });
    },
  };
}
