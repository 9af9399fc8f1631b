/** The constant, and the additive terms as a logo and a heat map. */

import { zoomOnWheel } from "../controls/navigator.ts";
import type { Parameters } from "../engine/view.ts";
import { shownRange } from "../state.ts";
import { characterAxis, positionAxis, yAxis } from "./axes.ts";
import { h, panel, setText } from "./dom.ts";
import { brief } from "./format.ts";
import {
  COLOUR_BAR_WIDTH,
  colourBar,
  crossCells,
  Grid,
  hatch,
  INK,
  paintCells,
  signedScale,
} from "./heatmap.ts";
import { drawLogo, stackRange } from "./logo.ts";
import { byIndex, featureHit, focusOf, type Panel, type Scene } from "./scene.ts";
import { dot, highlight, inset, line, type Locate, outline, type Pen, Surface } from "./surface.ts";

/** The positions on show, and how their (column, row) cells match features. */
export function shownColumns<Column extends ArrayLike<number>>(scene: Scene, all: Column[]) {
  const { spec, store } = scene,
    [start, stop] = shownRange(spec, store.state),
    focus = focusOf(scene);
  const columns = all.slice(start, stop);
  const focused = (focus?.indices ?? [])
    .map((index, k) => [index - start, spec.characters.indexOf(focus!.characters[k])])
    .filter(([column]) => column in columns);
  const featureAt = (column: number, row: number) => ({
    indices: [start + column],
    characters: spec.characters[row],
  });
  const unmeasured = ([column, row]: number[]) =>
    scene.shown?.view.parameters.unmeasured
      .additive[(start + column) * spec.characters.length + row];
  const hitAt = (cell?: [number, number]) =>
    cell && featureHit(scene, featureAt(...cell), columns[cell[0]][cell[1]], unmeasured(cell));
  return { start, columns, labels: spec.positions.slice(start, stop), focused, featureAt, hitAt };
}

export const isLong = ({ spec }: Scene): boolean => spec.positions.length > 6;

export function drawAdditiveMap(
  pen: Pen,
  scene: Scene,
  parameters: Parameters,
  limit: number,
): Locate {
  const { spec } = scene, rows = spec.characters.length;
  const { start, columns, labels, focused, hitAt } = shownColumns(
    scene,
    byIndex(spec, parameters.additive),
  );
  const box = inset(pen, isLong(scene) ? 30 : 16, 6, COLOUR_BAR_WIDTH, 18);
  const grid = new Grid(box, columns.length, rows),
    colours = signedScale(spec.signedColours, limit);
  if (parameters.additive.includes(NaN)) hatch(pen, box);
  paintCells(pen, grid, colours, (column, row) => columns[column][row]);
  for (const row of spec.groupStarts) {
    const { y } = grid.cell(0, row);
    line(pen, [[box.x, y], [box.x + box.width, y]], "#ffffff");
  }
  crossCells(
    pen,
    grid,
    (column, row) => parameters.unmeasured.additive[(start + column) * rows + row],
  );
  outline(pen, box, pen.theme.line);
  const roomy = box.width / columns.length >= 5;
  columns.forEach((_, column) => {
    for (let row = 0; row < rows; row++) {
      const wild = roomy && spec.wildType?.[start + column] === spec.characters[row];
      const marked = parameters.marks[(start + column) * rows + row];
      if (!wild && !marked) continue;
      const cell = grid.cell(column, row),
        x = cell.x + cell.width / 2,
        y = cell.y + cell.height / 2;
      if (wild) outline(pen, cell, INK);
      if (marked) dot(pen, x, y, roomy ? 2.2 : 1, INK, roomy ? "#ffffff" : undefined);
    }
  });
  for (const [column, row] of focused) highlight(pen, grid.cell(column, row));
  characterAxis(pen, box, spec.characters, "left");
  positionAxis(pen, box, labels);
  colourBar(pen, box.x + box.width + 7, box.y, Math.min(box.height, 130), colours);
  return (x, y) => hitAt(grid.at(x, y));
}

export function additivePanel(scene: Scene): Panel {
  const { spec, stage } = scene;
  const logo = new Surface(stage, "Logo of the additive parameters", "gv-logo");
  const map = new Surface(stage, "Heat map of the additive parameters", "gv-map");
  for (const { canvas } of [logo, map]) zoomOnWheel(scene, canvas);
  const constant = h("b"), key = h("span", { class: "gv-note" });
  const note = h("span", { class: "gv-figure" }, "constant ", constant);
  return {
    element: panel("additive", "Additive", [key, note], logo.element, map.element),
    update({ limits }, { parameters }) {
      const marks = [
        spec.wildType && "▭ wild type",
        parameters.marks.includes(1) && "• gauge",
        parameters.unmeasured.additive.includes(1) && "× never measured",
      ];
      setText(key, marks.filter(Boolean).join("\u2002"));
      setText(constant, brief(parameters.constant));
      map.draw((pen) =>
        drawAdditiveMap(pen, scene, parameters, (limits ?? parameters.limits).additive)
      );
      logo.draw((pen) => {
        const { columns, labels, focused, hitAt } = shownColumns(
          scene,
          byIndex(spec, parameters.additive),
        );
        const box = inset(pen, 30, 6, isLong(scene) ? COLOUR_BAR_WIDTH : 2, 18),
          range = stackRange(columns);
        const zero = yAxis(pen, box, range)(0);
        positionAxis(pen, box, labels);
        const letterAt = drawLogo(pen, spec, box, range, columns, { sorted: true, focused });
        line(pen, [[box.x, zero], [box.x + box.width, zero]], pen.theme.muted);
        return (x, y) => hitAt(letterAt(x, y));
      });
    },
  };
}
