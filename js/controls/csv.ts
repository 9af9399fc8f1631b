/** The parameters on show, as CSV. */

import type { Parameters } from "../engine/view.ts";
import { augmented, type Feature } from "../math/space.ts";
import type { Spec } from "../state.ts";

type Cell = string | number;

/** A spreadsheet would run text that starts like a formula, so such text gets an apostrophe. */
function cell(value: Cell): string {
  if (typeof value === "number" || /^-?\d+$/.test(value)) return String(value);
  return `"${(/^[=+\-@\t\r]/.test(value) ? "'" + value : value).replaceAll('"', '""')}"`;
}

// The byte-order mark tells Excel that the text is UTF-8.
const table = (rows: Cell[][]) =>
  "\ufeff" + rows.map((row) => row.map(cell).join(",") + "\r\n").join("");

function termTable(spec: Spec, order: number, terms: [Feature, number][], gauge: string): string {
  const axes = Array.from({ length: order }, (_, axis) => axis);
  const names = axes.flatMap((axis) =>
    ["position", "character"].map((name) => order > 1 ? `${name}_${axis + 1}` : name)
  );
  const rows = terms.filter(([, value]) => !isNaN(value)).map(([feature, value]) => [
    augmented(spec, feature),
    ...axes.flatMap((
      axis,
    ) => [spec.positions[feature.indices[axis]] ?? "", feature.characters[axis] ?? ""]),
    value,
    gauge,
  ]);
  return table([["feature", ...names, "value", "gauge"], ...rows]);
}

export function additiveCsv(spec: Spec, { constant, additive }: Parameters, gauge: string): string {
  const width = spec.characters.length;
  const terms = Array.from(additive, (value, k): [Feature, number] => [
    { indices: [Math.floor(k / width)], characters: spec.characters[k % width] },
    value,
  ]);
  return termTable(spec, 1, [[{ indices: [], characters: "" }, constant], ...terms], gauge);
}

export function pairwiseCsv(spec: Spec, { pairs, blocks }: Parameters, gauge: string): string {
  const { characters } = spec, width = characters.length;
  const terms = Array.from(blocks, (value, k): [Feature, number] => {
    const first = 2 * Math.floor(k / width ** 2);
    const named = characters[Math.floor(k / width) % width] + characters[k % width];
    return [{ indices: [pairs[first], pairs[first + 1]], characters: named }, value];
  });
  return termTable(spec, 2, terms, gauge);
}

export function strengthsCsv(
  { positions }: Spec,
  { strengths }: Parameters,
  gauge: string,
): string {
  const rows = [...strengths].flatMap((value, k) =>
    isNaN(value) ? [] : [[
      positions[Math.floor(k / positions.length)],
      positions[k % positions.length],
      value,
      gauge,
    ]]
  );
  return table([["position_1", "position_2", "strength", "gauge"], ...rows]);
}
