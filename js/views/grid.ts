/** Fig. 5, live: each saved region's truncated model against the full one in each saved region. */

import { hierarchical } from "../math/gauge.ts";
import { regionLabel } from "../math/region.ts";
import { extent } from "./axes.ts";
import { button, h, panel, setText, whenChanged } from "./dom.ts";
import { fixed, orderName, short } from "./format.ts";
import { drawPoints } from "./scatter.ts";
import type { Panel, Scene } from "./scene.ts";
import { inset, Surface, text } from "./surface.ts";

export function gridPanel(scene: Scene): Panel {
  const { stage, store } = scene, changed = whenChanged();
  const cells = h("div", { class: "gv-cells" }), note = h("div", { class: "gv-note" });
  let made: { surface: Surface; choice: HTMLElement }[][] = [], drawn: unknown[] = [];
  return {
    element: panel(
      "grid",
      "All regions",
      [h("span", { class: "gv-note" }, "click to select a gauge and a region")],
      cells,
      note,
    ),
    update(state, { grid }) {
      const { regions, order } = scene.shown!.request;
      if (!grid || !regions) return;
      const labels = regions.map(regionLabel), { theme } = stage;
      changed(regions, () => {
        made.flat().forEach(({ surface }) => surface.dispose());
        made = regions.map((gauge, row) =>
          regions.map((region, column) => {
            const surface = new Surface(stage, "Truncated against full predictions");
            const choice = button("", () => store.commit({ gauge: hierarchical(gauge), region }), {
              "aria-label": `Gauge of ${labels[row]}, judged in ${labels[column]}`,
              disabled: scene.locked.includes("region") ||
                (row !== column && scene.locked.includes("gauge")),
            });
            choice.append(surface.element);
            return { surface, choice };
          })
        );
        cells.style.setProperty("--gv-count", String(regions.length));
        cells.replaceChildren(
          h("span"),
          ...labels.map((label) => h("span", { class: "gv-caption" }, `in ${label}`)),
          ...made.flatMap((
            row,
            k,
          ) => [
            h("span", { class: "gv-row-name" }, `gauge of ${labels[k]}`),
            ...row.map(({ choice }) => choice),
          ]),
        );
      });
      const own = state.gauge.name === "hierarchical" && state.gauge.region?.name;
      made.forEach((row, i) =>
        row.forEach(({ choice }, j) =>
          choice.setAttribute(
            "aria-current",
            String(own === regions[i].name && state.region.name === regions[j].name),
          )
        )
      );
      // Many points, which don't move during a drag.
      const inputs = [grid, theme, devicePixelRatio, made, made[0]?.[0].surface.size];
      if (inputs.every((input, k) => input === drawn[k])) return;
      drawn = inputs;
      const range = extent(...grid.full, ...grid.cells.flat().map((cell) => cell.truncated));
      const [low, high] = range.map((end) => short(Number(end.toPrecision(2))));
      setText(
        note,
        `Across: the full model. Up: the ${
          orderName(order)
        } model. Both run from ${low} to ${high}.`,
      );
      made.forEach((row, i) =>
        row.forEach(({ surface }, j) =>
          surface.draw((pen) => {
            const { agreement, truncated } = grid.cells[i][j];
            drawPoints(
              pen,
              inset(pen, 2, 2, 2, 2),
              range,
              grid.full[j],
              truncated,
              i === j ? pen.theme.accent : pen.theme.muted,
              1.5,
            );
            text(pen, `R² ${fixed(agreement.r2)}`, 4, 10, {
              align: "left",
              colour: pen.theme.text,
            });
          })
        )
      );
    },
  };
}
