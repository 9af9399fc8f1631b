/** Pairwise terms: a triangle of blocks, or for a long model pair strengths and one block. */

import type { Parameters } from "../engine/view.ts";
import { characterAxis, positionAxis, thinned } from "./axes.ts";
import { h } from "./dom.ts";
import { precise } from "./format.ts";
import {
  COLOUR_BAR_WIDTH,
  colourBar,
  type ColourScale,
  Grid,
  hatch,
  paintCells,
  positiveScale,
  signedScale,
} from "./heatmap.ts";
import { featureHit, panel, type Part, type Scene } from "./scene.ts";
import { type Box, type Locate, outline, type Pen, Surface, text } from "./surface.ts";

/** The largest square inside the margins, centred across. */
function square(pen: Pen, left: number, right: number, bottom: number): Box {
  const size = Math.min(pen.width - left - right, pen.height - 6 - bottom);
  return {
    x: Math.round(left + (pen.width - left - right - size) / 2),
    y: 6,
    width: size,
    height: size,
  };
}

/** The k-th block on show. The first position's characters run across, the second's down. */
function drawBlock(
  pen: Pen,
  scene: Scene,
  parameters: Parameters,
  k: number,
  box: Box,
  colours: ColourScale,
): Locate {
  const { characters } = scene.spec, width = characters.length, grid = new Grid(box, width, width);
  const block = parameters.blocks.subarray(k * width ** 2, (k + 1) * width ** 2);
  if (block.includes(NaN)) hatch(pen, box);
  paintCells(pen, grid, colours, (first, second) => block[first * width + second]);
  outline(pen, box, pen.theme.line, 0.75);
  return (x, y) => {
    const cell = grid.at(x, y);
    if (!cell) return;
    const indices = [...parameters.pairs.subarray(2 * k, 2 * k + 2)];
    const feature = { indices, characters: characters[cell[0]] + characters[cell[1]] };
    return featureHit(scene, feature, block[cell[0] * width + cell[1]]);
  };
}

function drawTriangle(pen: Pen, scene: Scene, parameters: Parameters, limit: number): Locate {
  const { positions, characters, signedColours } = scene.spec, count = positions.length - 1;
  const box = square(pen, 42, count > 2 ? 4 : COLOUR_BAR_WIDTH, 34),
    grid = new Grid(box, count, count);
  const colours = signedScale(signedColours, limit), gap = Math.min(3, box.width / count / 14);
  const blockBox = (i: number, j: number) => {
    const { x, y, width, height } = grid.cell(i, j - 1);
    return { x, y: y + gap, width: width - gap, height: height - gap };
  };
  const locators = Array.from(
    { length: parameters.pairs.length / 2 },
    (_, k) =>
      drawBlock(
        pen,
        scene,
        parameters,
        k,
        blockBox(parameters.pairs[2 * k], parameters.pairs[2 * k + 1]),
        colours,
      ),
  );
  const need = Math.max(...positions.map((label) => label.length)) * 7 + 2;
  const style = { colour: pen.theme.text }, room = box.width / count;
  const away = (room - gap) / characters.length < 4.4 ? 9 : 26;
  for (let k = 0; k < count; k++) {
    characterAxis(pen, blockBox(k, count), characters, "bottom");
    characterAxis(pen, blockBox(0, k + 1), characters, "left");
  }
  for (const k of thinned(positions.slice(0, -1), room, need)) {
    text(pen, positions[k], box.x + (k + 0.5) * room, box.y + box.height + away + 2, style);
  }
  for (const k of thinned(positions.slice(1), room, 12)) {
    text(pen, positions[k + 1], box.x - away + 4, box.y + (k + 0.5) * room, {
      ...style,
      align: "right",
    });
  }
  const barX = box.x + box.width + (count > 2 ? 8 - COLOUR_BAR_WIDTH : 6);
  colourBar(pen, barX, box.y + gap, Math.min(130, box.height / 2), colours);
  return (x, y) => locators.map((locate) => locate(x, y)).find(Boolean);
}

function drawStrengths(
  pen: Pen,
  { spec, store }: Scene,
  parameters: Parameters,
  limit: number,
): Locate {
  const { positions } = spec, length = positions.length;
  const box = square(pen, 34, COLOUR_BAR_WIDTH, 34), grid = new Grid(box, length, length);
  const colours = positiveScale(spec.strengthColours, limit);
  const strength = (i: number, j: number) =>
    parameters.strengths[Math.min(i, j) * length + Math.max(i, j)];
  paintCells(pen, grid, colours, strength);
  outline(pen, box, pen.theme.line);
  positionAxis(pen, box, positions);
  for (const k of thinned(positions, box.height / length, 18)) {
    text(pen, positions[k], box.x - 4, box.y + (k + 0.5) * box.height / length, { align: "right" });
  }
  text(pen, "pair strength (RMS of the block)", box.x + box.width / 2, box.y + box.height + 26);
  const { x, y, width, height } = grid.cell(parameters.pairs[0], parameters.pairs[1]);
  outline(
    pen,
    { x: x - 2, y: y - 2, width: width + 4, height: height + 4 },
    pen.theme.highlight,
    1.5,
  );
  colourBar(pen, box.x + box.width + 7, box.y, Math.min(130, box.height), colours);
  return (x, y) => {
    const [i, j] = grid.at(x, y)?.sort((a, b) => a - b) ?? [0, 0];
    if (isNaN(strength(i, j))) return;
    return {
      tooltip: [`${positions[i]} × ${positions[j]}`, `strength ${precise(strength(i, j))}`],
      click: () => store.commit({ pair: [i, j] }),
    };
  };
}

function drawOneBlock(pen: Pen, scene: Scene, parameters: Parameters, limit: number): Locate {
  const { positions, characters, signedColours } = scene.spec, [i, j] = parameters.pairs;
  const box = square(pen, 36, COLOUR_BAR_WIDTH, 34), colours = signedScale(signedColours, limit);
  const style = { colour: pen.theme.text };
  characterAxis(pen, box, characters, "left");
  characterAxis(pen, box, characters, "bottom");
  text(pen, `position ${positions[i]}`, box.x + box.width / 2, box.y + box.height + 26, style);
  text(pen, `position ${positions[j]}`, box.x - 27, box.y + box.height / 2, {
    ...style,
    upright: true,
  });
  colourBar(pen, box.x + box.width + 7, box.y, Math.min(130, box.height), colours);
  return drawBlock(pen, scene, parameters, 0, box, colours);
}

export function pairwisePanel(scene: Scene): Part {
  const { spec, stage } = scene;
  const overview = new Surface(stage, spec.triangle ? "Pairwise parameters" : "Pair strengths");
  const block = new Surface(stage, "Pairwise parameters of one pair");
  const empty = h("div", { class: "gv-empty" }, "This model has no pairwise terms.");
  const hint = h(
    "span",
    { class: "gv-note" },
    spec.triangle ? "" : "click a pair to see its block",
  );
  return {
    element: panel("pairwise", "Pairwise", [hint], overview.element, block.element, empty),
    update(_, { parameters }) {
      const { limits, pairs } = parameters;
      overview.element.hidden = hint.hidden = !pairs.length;
      block.element.hidden = !pairs.length || spec.triangle;
      empty.hidden = pairs.length > 0;
      if (!pairs.length) return;
      if (spec.triangle) {
        return overview.draw((pen) => drawTriangle(pen, scene, parameters, limits.pairwise));
      }
      overview.draw((pen) => drawStrengths(pen, scene, parameters, limits.strength));
      block.draw((pen) => drawOneBlock(pen, scene, parameters, limits.pairwise));
    },
  };
}
