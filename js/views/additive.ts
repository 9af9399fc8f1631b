/** The constant, and the additive terms as a logo and a heat map. */

import type { Parameters } from "../engine/view.ts";
import { characterAxis, positionAxis, yAxis } from "./axes.ts";
import { h, setText } from "./dom.ts";
import { fixed } from "./format.ts";
import { COLOUR_BAR_WIDTH, colourBar, Grid, hatch, paintCells, signedScale } from "./heatmap.ts";
import { drawLogo, stackRange } from "./logo.ts";
import { byIndex, featureHit, panel, type Part, type Scene } from "./scene.ts";
import { dot, inset, line, type Locate, outline, type Pen, Surface } from "./surface.ts";

function additiveHit(scene: Scene, columns: Float64Array[], place?: [number, number]) {
  if (!place) return;
  const [index, row] = place;
  const feature = { indices: [index], characters: scene.spec.characters[row] };
  return featureHit(scene, feature, columns[index][row]);
}

export function drawAdditiveMap(
  pen: Pen,
  scene: Scene,
  parameters: Parameters,
  limit: number,
): Locate {
  const { spec } = scene,
    rows = spec.characters.length,
    columns = byIndex(spec, parameters.additive);
  const box = inset(pen, columns.length > 6 ? 30 : 16, 6, COLOUR_BAR_WIDTH, 18);
  const grid = new Grid(box, columns.length, rows),
    colours = signedScale(spec.signedColours, limit);
  if (parameters.additive.includes(NaN)) hatch(pen, box);
  paintCells(pen, grid, colours, (index, row) => columns[index][row]);
  for (const row of spec.groupStarts) {
    const { y } = grid.cell(0, row);
    line(pen, [[box.x, y], [box.x + box.width, y]], "#ffffff");
  }
  outline(pen, box, pen.theme.line);
  const roomy = box.width / columns.length >= 5;
  columns.forEach((_, index) => {
    const row = spec.wildType ? spec.characters.indexOf(spec.wildType[index]) : -1;
    if (row >= 0 && roomy) outline(pen, grid.cell(index, row), "#1a1a1a");
  });
  parameters.marks.forEach((marked, cell) => {
    if (!marked) return;
    const { x, y, width, height } = grid.cell(Math.floor(cell / rows), cell % rows);
    dot(
      pen,
      x + width / 2,
      y + height / 2,
      roomy ? 2.2 : 1,
      "#1a1a1a",
      roomy ? "#ffffff" : undefined,
    );
  });
  characterAxis(pen, box, spec.characters, "left");
  positionAxis(pen, box, spec.positions);
  colourBar(pen, box.x + box.width + 7, box.y, Math.min(box.height, 130), colours);
  return (x, y) => additiveHit(scene, columns, grid.at(x, y));
}

export function additivePanel(scene: Scene): Part {
  const { spec, stage } = scene;
  const logo = new Surface(stage, "Logo of the additive parameters", "gv-logo");
  const map = new Surface(stage, "Heat map of the additive parameters", "gv-map");
  const constant = h("b");
  const note = h("span", { class: "gv-figure" }, "constant ", constant);
  const key = h("span", { class: "gv-note" });
  return {
    element: panel("additive", "Additive", [key, note], logo.element, map.element),
    update(_, { parameters }) {
      const marks = [spec.wildType && "▭ wild type", parameters.marks.includes(1) && "• gauge"];
      setText(key, marks.filter(Boolean).join("\u2002"));
      setText(constant, fixed(parameters.constant));
      map.draw((pen) => drawAdditiveMap(pen, scene, parameters, parameters.limits.additive));
      logo.draw((pen) => {
        const columns = byIndex(spec, parameters.additive), range = stackRange(columns);
        const box = inset(pen, 30, 6, columns.length > 6 ? COLOUR_BAR_WIDTH : 2, 18);
        const zero = yAxis(pen, box, range)(0);
        positionAxis(pen, box, spec.positions);
        const letterAt = drawLogo(pen, spec, box, range, columns);
        line(pen, [[box.x, zero], [box.x + box.width, zero]], pen.theme.muted);
        return (x, y) => additiveHit(scene, columns, letterAt(x, y));
      });
    },
  };
}
