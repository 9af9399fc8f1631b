/** Pairwise terms: a triangle of blocks, or for a long model pair strengths and one block. */

import { zoomOnWheel } from "../controls/navigator.ts";
import type { Parameters } from "../engine/view.ts";
import { shownRange, windowAt } from "../state.ts";
import { positionAxis, thinned } from "./axes.ts";
import { drawBlocks, square } from "./blocks.ts";
import { drag, h, panel, setText } from "./dom.ts";
import { precise } from "./format.ts";
import { COLOUR_BAR_WIDTH, colourBar, Grid, paintCells, positiveScale } from "./heatmap.ts";
import type { Panel, Scene } from "./scene.ts";
import { highlight, outline, Surface, text } from "./surface.ts";

/** The map of pair strengths. Its columns are the positions on show; its rows pan on their own. */
function strengthMap(scene: Scene) {
  const { spec, stage, store } = scene, { positions } = spec, length = positions.length;
  const surface = new Surface(stage, "Pair strengths", "gv-draggable");
  const grey = positiveScale([spec.unmeasuredColour], 1);
  let rowShift = 0, perPixel = 1, dragged = false;
  zoomOnWheel(scene, surface.canvas);
  surface.canvas.addEventListener("pointerdown", (down) => {
    const [start, stop] = shownRange(spec, store.state), top = start + rowShift;
    dragged = false;
    drag(down, (dx, dy) => {
      dragged = true;
      store.preview(windowAt(spec, start - dx * perPixel, stop - start));
      rowShift = Math.round(top - dy * perPixel) - shownRange(spec, store.state)[0];
    }, () => store.commit());
  });
  const draw = ({ strengths, pairs }: Parameters, limit: number) =>
    surface.draw((pen) => {
      const [left, right] = shownRange(spec, store.state), count = right - left;
      const top = Math.max(0, Math.min(length - count, left + rowShift));
      const box = square(pen, 34, COLOUR_BAR_WIDTH, 34), grid = new Grid(box, count, count);
      const colours = positiveScale(spec.strengthColours, limit),
        rows = positions.slice(top, top + count);
      const cellOf = (i: number, j: number) => Math.min(i, j) * length + Math.max(i, j);
      const strength = (i: number, j: number) => strengths[cellOf(i, j)];
      const untested = (i: number, j: number) => spec.untestedPairs?.[cellOf(i, j)];
      [rowShift, perPixel] = [top - left, count / box.width];
      paintCells(pen, grid, colours, (column, row) => strength(left + column, top + row));
      if (spec.untestedPairs) {
        paintCells(pen, grid, grey, (column, row) => untested(left + column, top + row) ? 0 : NaN);
      }
      outline(pen, box, pen.theme.line);
      positionAxis(pen, box, positions.slice(left, right));
      for (const k of thinned(rows, 1 / perPixel, 18)) {
        text(pen, rows[k], box.x - 4, box.y + (k + 0.5) / perPixel, { align: "right" });
      }
      text(pen, "pair strength (RMS of the block)", box.x + box.width / 2, box.y + box.height + 26);
      for (const [i, j] of [pairs, pairs.toReversed()]) {
        if (i < left || i >= right || j < top || j >= top + count) continue;
        const { x, y, width } = grid.cell(i - left, j - top);
        highlight(pen, { x: x - 2, y: y - 2, width: width + 4, height: width + 4 }, 1.5);
      }
      colourBar(pen, box.x + box.width + 7, box.y, Math.min(130, box.height), colours);
      return (x, y) => {
        // Where cells are too small to aim at, the strongest one nearby is meant.
        const reach = perPixel > 0.3 ? [-2, -1, 0, 1, 2] : [0];
        const [pair] = reach.flatMap((dx) => reach.map((dy) => grid.at(x + dx, y + dy)))
          .flatMap((cell) => cell ? [[left + cell[0], top + cell[1]].sort((a, b) => a - b)] : [])
          .filter(([i, j]) => strength(i, j) >= 0)
          .sort((a, b) => strength(b[0], b[1]) - strength(a[0], a[1]));
        if (!pair) return;
        const [i, j] = pair;
        return {
          tooltip: [
            `${positions[i]} × ${positions[j]}`,
            untested(i, j)
              ? "no double mutant was measured"
              : `strength ${precise(strength(i, j))}`,
          ],
          click: () => dragged || store.commit({ pair: [i, j] }),
        };
      };
    });
  return { element: surface.element, draw };
}

function pairChooser({ spec, store }: Scene) {
  const onchange = () => {
    const [i, j] = selects.map((select) => select.selectedIndex).sort((a, b) => a - b);
    store.commit(i === j ? {} : { pair: [i, j] });
  };
  const selects = ["First", "Second"].map((which) =>
    h(
      "select",
      { "aria-label": `${which} position of the block`, onchange },
      ...spec.positions.map((label) => h("option", {}, label)),
    )
  );
  return {
    element: h("label", { class: "gv-figure" }, "block", ...selects),
    show: (pair: ArrayLike<number>) =>
      selects.forEach((select, k) => select.selectedIndex = pair[k]),
  };
}

export function pairwisePanel(scene: Scene): Panel {
  const { spec, stage } = scene;
  const blocks = new Surface(stage, "Pairwise parameters");
  const [map, chooser] = spec.triangle ? [] : [strengthMap(scene), pairChooser(scene)];
  const empty = h("div", { class: "gv-empty" }, "This model has no pairwise terms.");
  const hint = h("span", { class: "gv-note" });
  const element = panel(
    "pairwise",
    "Pairwise",
    [hint, chooser?.element],
    map?.element,
    blocks.element,
    empty,
  );
  return {
    element,
    update(state, { parameters }) {
      const limits = state.limits ?? parameters.limits, none = !parameters.pairs.length;
      for (const part of [blocks.element, map?.element, chooser?.element, hint]) {
        part?.toggleAttribute("hidden", none);
      }
      element.classList.toggle("gv-vacant", none);
      empty.hidden = !none;
      if (none) return;
      const notes = [
        map && "click a pair; drag to pan",
        map && spec.untestedPairs?.includes(1) && "grey: no double mutant",
        parameters.unmeasured.blocks.includes(1) && "× never measured",
      ];
      setText(hint, notes.filter(Boolean).join("\u2002·\u2002"));
      chooser?.show(state.pair ?? parameters.pairs);
      map?.draw(parameters, limits.strength);
      blocks.draw((pen) => drawBlocks(pen, scene, parameters, limits.pairwise));
    },
  };
}
