/** The region's probability logo, whose letters can be clicked and dragged. */

import { letterGrid } from "../controls/letter_grid.ts";
import { editRegion, editWeight } from "../controls/region_edits.ts";
import { resolve, toggled } from "../math/region.ts";
import { featureName } from "../math/space.ts";
import { positionAxis, yAxis } from "./axes.ts";
import { h } from "./dom.ts";
import { fixed } from "./format.ts";
import { drawLogo } from "./logo.ts";
import { panel, type Part, type Scene } from "./scene.ts";
import { inset, Surface } from "./surface.ts";

export function regionPanel(scene: Scene): Part {
  const { spec, stage, store } = scene;
  const logo = new Surface(stage, "Probability logo of the region", "gv-logo gv-draggable");
  const letters = letterGrid(scene);
  let pixelsPerUnit = 1;
  logo.canvas.addEventListener("pointerdown", (event) => {
    const feature = logo.hit(event)?.feature;
    if (!feature) return;
    const [index] = feature.indices, code = spec.alphabets[index].indexOf(feature.characters);
    editWeight(scene, event, index, code, pixelsPerUnit, () => {
      editRegion(scene, toggled(spec, store.state.region, index, code));
    });
  });
  const hint = h("span", { class: "gv-note" }, "click a letter, or drag it up and down");
  return {
    element: panel("region", "Region", [hint], logo.element, letters.element),
    update(state, view) {
      const columns = resolve(spec, state.region).map((row, index) =>
        Array.from(spec.characters, (c) => row[spec.alphabets[index].indexOf(c)] ?? NaN)
      );
      letters.update(state, view);
      logo.draw((pen) => {
        const box = inset(pen, 30, 6, spec.positions.length > 6 ? 44 : 2, 18);
        pixelsPerUnit = box.height;
        yAxis(pen, box, [0, 1]);
        positionAxis(pen, box, spec.positions);
        // Unsorted, so that a letter keeps its place while it is dragged.
        const letterAt = drawLogo(pen, spec, box, [0, 1], columns, false);
        return (x, y) => {
          const [index, row] = letterAt(x, y) ?? [];
          if (index === undefined || row === undefined) return;
          const feature = { indices: [index], characters: spec.characters[row] };
          const probability = `probability ${fixed(columns[index][row], 3)}`;
          return { feature, tooltip: [featureName(spec, feature), probability] };
        };
      });
    },
  };
}
