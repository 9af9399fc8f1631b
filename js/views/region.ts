/** The region's probability logo, whose letters can be clicked and dragged. */

import { letterGrid, MOST_LETTER_COLUMNS } from "../controls/letter_grid.ts";
import { zoomOnWheel } from "../controls/navigator.ts";
import { editRegion, editWeight } from "../controls/region_edits.ts";
import { resolve, toggled } from "../math/region.ts";
import { featureName } from "../math/space.ts";
import { shownRange } from "../state.ts";
import { isLong, shownColumns } from "./additive.ts";
import { positionAxis, yAxis } from "./axes.ts";
import { h, panel, setText } from "./dom.ts";
import { fixed } from "./format.ts";
import { COLOUR_BAR_WIDTH } from "./heatmap.ts";
import { drawLogo } from "./logo.ts";
import type { Control, Scene } from "./scene.ts";
import { inset, Surface } from "./surface.ts";

export function regionPanel(scene: Scene): Control {
  const { spec, stage, store } = scene, locked = scene.locked.includes("region");
  const logo = new Surface(
    stage,
    "Probability logo of the region",
    locked ? "gv-logo" : "gv-logo gv-draggable",
  );
  const letters = locked ? undefined : letterGrid(scene),
    hint = h("span", { class: "gv-note", hidden: locked });
  let pixelsPerUnit = 1;
  zoomOnWheel(scene, logo.canvas);
  logo.canvas.addEventListener("pointerdown", (event) => {
    const feature = logo.hit(event)?.feature;
    if (!feature) return;
    const [index] = feature.indices, code = spec.alphabets[index].indexOf(feature.characters);
    editWeight(scene, event, index, code, pixelsPerUnit, () => {
      editRegion(scene, toggled(spec, store.state.region, index, code));
    });
  });
  return {
    element: panel("region", "Region", [hint], logo.element, letters?.element),
    update(state) {
      const all = resolve(spec, state.region).map((row, index) =>
        Array.from(spec.characters, (c) => row[spec.alphabets[index].indexOf(c)] ?? NaN)
      );
      const [start, stop] = shownRange(spec, state), crowded = stop - start > MOST_LETTER_COLUMNS;
      setText(
        hint,
        crowded ? "zoom in to reach every letter" : "click a letter, or drag it up and down",
      );
      letters?.update(state);
      logo.draw((pen) => {
        const { columns, labels, focused, featureAt } = shownColumns(scene, all);
        const box = inset(pen, 30, 6, isLong(scene) ? COLOUR_BAR_WIDTH : 2, 18);
        pixelsPerUnit = box.height;
        yAxis(pen, box, [0, 1]);
        positionAxis(pen, box, labels);
        // Unsorted, so that a letter keeps its place while it is dragged.
        const letterAt = drawLogo(pen, spec, box, [0, 1], columns, { sorted: false, focused });
        return (x, y) => {
          const cell = letterAt(x, y);
          if (!cell) return;
          const feature = featureAt(...cell), probability = fixed(columns[cell[0]][cell[1]], 3);
          return { feature, tooltip: [featureName(spec, feature), `probability ${probability}`] };
        };
      });
    },
  };
}
