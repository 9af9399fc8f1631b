/** The truncated model against the full one, for sequences from the region. */

import type { Sample } from "../engine/view.ts";
import { mean } from "../math/moments.ts";
import { decode } from "../math/space.ts";
import { type State, withPanel } from "../state.ts";
import { extent, xAxis, yAxis } from "./axes.ts";
import { h, panel, setText, whenChanged } from "./dom.ts";
import { brief, fixed, orderName, precise } from "./format.ts";
import { drawPoints } from "./scatter.ts";
import { focusOf, type Panel, type Scene } from "./scene.ts";
import { dot, inset, Surface, text } from "./surface.ts";

const POINTS = 500;

function scored({ full, truncated }: Sample) {
  const centre = mean(full);
  const mse = mean(full.map((value, k) => (value - truncated[k]) ** 2));
  return { r2: 1 - mse / mean(full.map((value) => (value - centre) ** 2)), rmse: Math.sqrt(mse) };
}

export function truncationPanel(scene: Scene): Panel {
  const { spec, stage, store } = scene;
  const surface = new Surface(stage, "Truncated against full predictions");
  const select = h("select", {
    "aria-label": "Truncation order",
    disabled: scene.locked.includes("order"),
    onchange: () => store.commit({ order: Number(select.value) }),
  });
  const [r2, rmse] = [h("b"), h("b")], changed = whenChanged();
  const scores = h(
    "div",
    { class: "gv-scores" },
    h("div", { class: "gv-figure" }, "R² ", r2),
    h("div", { class: "gv-figure" }, "RMSE ", rmse),
  );
  const truth = h(
    "select",
    {
      "aria-label": "Compare the truncated model with",
      hidden: !spec.hasMeasurements,
      disabled: scene.locked.includes("against"),
      onchange: () => store.commit({ against: truth.value as State["against"] }),
    },
    h("option", { value: "model" }, "full"),
    h("option", { value: "measurements" }, "measured"),
  );
  const chooser = h("label", { class: "gv-figure" }, "order", select);
  const title = spec.hasMeasurements ? "Truncated against" : "Truncated against full";
  return {
    element: panel("truncation", title, [truth, chooser], surface.element, scores),
    update({ order, against }, view) {
      const sample = view.measured ?? view.sample,
        agreement = view.measured ? scored(view.measured) : view.agreement;
      const highest = Math.max(order, view.order), length = spec.positions.length;
      truth.value = against;
      scores.title = view.measured
        ? `Over ${sample.full.length} measured sequences.`
        : "Exact, over the whole region.";
      changed(
        highest,
        () =>
          select.replaceChildren(
            ...Array.from({ length: highest + 1 }, (_, k) => h("option", {}, String(k))),
          ),
      );
      select.value = String(order);
      setText(r2, fixed(agreement.r2));
      setText(rmse, brief(agreement.rmse));
      surface.draw((pen) => {
        if (!sample.full.length) {
          return text(
            pen,
            "No measured sequence is in this region.",
            pen.width / 2,
            pen.height / 2,
          );
        }
        const box = inset(pen, 44, 6, 8, 34);
        const full = sample.full.subarray(0, POINTS),
          truncated = sample.truncated.subarray(0, POINTS);
        const range = extent(full, truncated);
        const toX = xAxis(pen, box, range, view.measured ? `measured ${spec.units}` : "full model");
        const toY = yAxis(pen, box, range, `${orderName(order)} model`);
        const focus = focusOf(scene), { accent, highlight } = pen.theme;
        const hasFocus = (k: number) =>
          focus?.indices.length &&
          focus.indices.every((i, axis) =>
            spec.alphabets[i][sample.codes[k * length + i]] === focus.characters[axis]
          );
        const nearest = drawPoints(pen, box, range, full, truncated, accent, 2.2);
        full.forEach((x, k) =>
          hasFocus(k) && dot(pen, toX(x), toY(truncated[k]), 2.8, highlight, pen.theme.background)
        );
        return (x, y) => {
          const k = nearest(x, y);
          if (k === undefined) return;
          const probe = decode(spec, sample.codes.subarray(k * length, (k + 1) * length));
          return {
            feature: { indices: [...spec.positions.keys()], characters: probe },
            tooltip: [
              probe,
              `${view.measured ? "measured" : "full"} ${precise(full[k])}`,
              `truncated ${precise(truncated[k])}`,
            ],
            click: () => store.commit({ probe, panels: withPanel(store.state, "probe") }),
          };
        };
      });
    },
  };
}
