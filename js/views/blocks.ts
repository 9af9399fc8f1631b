/** Blocks of pairwise terms: all of them in a triangle, or one alone. */

import type { Parameters } from "../engine/view.ts";
import { characterAxis, thinned } from "./axes.ts";
import {
  COLOUR_BAR_WIDTH,
  colourBar,
  type ColourScale,
  crossCells,
  Grid,
  hatch,
  INK,
  paintCells,
  signedScale,
} from "./heatmap.ts";
import { featureHit, focusOf, type Scene } from "./scene.ts";
import { type Box, highlight, type Locate, outline, type Pen, text } from "./surface.ts";

/** The largest square inside the margins, centred across. */
export function square(pen: Pen, left: number, right: number, bottom: number): Box {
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
  const { characters, wildType } = scene.spec,
    width = characters.length,
    grid = new Grid(box, width, width);
  const block = parameters.blocks.subarray(k * width ** 2, (k + 1) * width ** 2);
  const indices = [...parameters.pairs.subarray(2 * k, 2 * k + 2)], focus = focusOf(scene);
  if (block.includes(NaN)) hatch(pen, box);
  paintCells(pen, grid, colours, (first, second) => block[first * width + second]);
  const unmeasured = (first: number, second: number) =>
    parameters.unmeasured.blocks[(k * width + first) * width + second];
  crossCells(pen, grid, unmeasured);
  outline(pen, box, pen.theme.line, 0.75);
  if (wildType && box.width / width > 4) {
    const [column, row] = indices.map((index) => characters.indexOf(wildType[index]));
    outline(pen, grid.cell(column, row), INK, 0.75);
  }
  if (focus) {
    const [column, row] = indices.map((index) =>
      characters.indexOf(focus.characters[focus.indices.indexOf(index)])
    );
    if (column >= 0 && row >= 0) highlight(pen, grid.cell(column, row));
    else if (focus.indices.length === 1 && column >= 0) {
      highlight(pen, grid.cell(column, 0, 1, width), 1);
    } else if (focus.indices.length === 1 && row >= 0) {
      highlight(pen, grid.cell(0, row, width, 1), 1);
    }
  }
  return (x, y) => {
    const cell = grid.at(x, y);
    if (!cell) return;
    const feature = { indices, characters: characters[cell[0]] + characters[cell[1]] };
    return featureHit(scene, feature, block[cell[0] * width + cell[1]], unmeasured(...cell));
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

export const drawBlocks = (pen: Pen, scene: Scene, parameters: Parameters, limit: number): Locate =>
  (scene.spec.triangle ? drawTriangle : drawOneBlock)(pen, scene, parameters, limit);
