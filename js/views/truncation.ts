/** The truncated model against the full one, for sequences from the region. */

import { decode } from "../math/space.ts";
import { withPanel } from "../state.ts";
import { extent, xAxis, yAxis } from "./axes.ts";
import { h, panel, setText, whenChanged } from "./dom.ts";
import { brief, fixed, orderName, precise } from "./format.ts";
import { drawPoints } from "./scatter.ts";
import { focusOf, type Panel, type Scene } from "./scene.ts";
import { dot, inset, Surface } from "./surface.ts";

const POINTS = 500;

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
    { class: "gv-scores", title: "Exact, over the whole region. R² is 1 − MSE/variance." },
    h("div", { class: "gv-figure" }, "R² ", r2),
    h("div", { class: "gv-figure" }, "RMSE ", rmse),
  );
  const chooser = h("label", { class: "gv-figure" }, "order", select);
  return {
    element: panel("truncation", "Truncated against full", [chooser], surface.element, scores),
    update({ order }, { agreement, sample, order: fullOrder }) {
      const highest = Math.max(order, fullOrder), length = spec.positions.length;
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
        const box = inset(pen, 44, 6, 8, 34);
        const full = sample.full.subarray(0, POINTS),
          truncated = sample.truncated.subarray(0, POINTS);
        const range = extent(full, truncated);
        const toX = xAxis(pen, box, range, "full model");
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
            tooltip: [probe, `full ${precise(full[k])}`, `truncated ${precise(truncated[k])}`],
            click: () => store.commit({ probe, panels: withPanel(store.state, "probe") }),
          };
        };
      });
    },
  };
}
