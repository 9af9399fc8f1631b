/** The truncated model against the full one, for sequences from the region. */

import { decode } from "../math/space.ts";
import { extent, xAxis, yAxis } from "./axes.ts";
import { h, setText, whenChanged } from "./dom.ts";
import { fixed, orderName, precise } from "./format.ts";
import { drawPoints } from "./scatter.ts";
import { panel, type Part, type Scene } from "./scene.ts";
import { inset, Surface } from "./surface.ts";

const POINTS = 500;

export function truncationPanel({ spec, stage, store }: Scene): Part {
  const surface = new Surface(stage, "Truncated against full predictions");
  const select = h("select", {
    "aria-label": "Truncation order",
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
      setText(rmse, fixed(agreement.rmse));
      surface.draw((pen) => {
        const box = inset(pen, 44, 6, 8, 34);
        const full = sample.full.subarray(0, POINTS),
          truncated = sample.truncated.subarray(0, POINTS);
        const range = extent(full, truncated);
        xAxis(pen, box, range, "full model");
        yAxis(pen, box, range, `${orderName(order)} model`);
        const nearest = drawPoints(pen, box, range, full, truncated, pen.theme.accent, 2.2);
        return (x, y) => {
          const k = nearest(x, y);
          if (k === undefined) return;
          const sequence = decode(spec, sample.codes.subarray(k * length, (k + 1) * length));
          return {
            tooltip: [sequence, `full ${precise(full[k])}`, `truncated ${precise(truncated[k])}`],
          };
        };
      });
    },
  };
}
