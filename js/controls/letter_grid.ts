/** A button for every letter, which reaches the letters that the logo doesn't show. */

import { resolve, reweighted, toggled } from "../math/region.ts";
import { h } from "../views/dom.ts";
import { letterColour } from "../views/logo.ts";
import type { Part, Scene } from "../views/scene.ts";
import { editRegion, editWeight } from "./region_edits.ts";

const MOVES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const WEIGHT_STEPS: Record<string, number> = { "+": 0.05, "=": 0.05, "-": -0.05 };

export function letterGrid(scene: Scene): Part {
  const { spec, store } = scene;
  const element = h("div", {
    class: "gv-letters",
    role: "group",
    "aria-label": "Letters of the region. Arrows move, Enter toggles, + and - change the weight.",
  });
  let tabStop: HTMLElement | undefined;

  function moveFocus(index: number, row: number, [across, down]: [number, number]): void {
    do [index, row] = [index + across, row + down]; while (cells[index]?.[row] === null);
    cells[index]?.[row]?.button.focus();
  }

  function cellOf(index: number, row: number) {
    const character = spec.characters[row], code = spec.alphabets[index].indexOf(character);
    if (code < 0) return null;
    const toggle = () => editRegion(scene, toggled(spec, store.state.region, index, code));
    const button = h("button", {
      type: "button",
      class: "gv-draggable",
      tabindex: tabStop ? -1 : 0,
      "aria-label": `${character} at position ${spec.positions[index]}`,
      onpointerdown: (event: PointerEvent) => editWeight(scene, event, index, code, 150, toggle),
      // A pointer's click was handled above; one without a count comes from the keyboard.
      onclick: (event: MouseEvent) => void (event.detail || toggle()),
      onfocus: () => {
        tabStop!.tabIndex = -1;
        (tabStop = button).tabIndex = 0;
      },
      onkeydown: (event: KeyboardEvent) => {
        const { region } = store.state, { key } = event;
        if (key in MOVES) moveFocus(index, row, MOVES[key]);
        else if (key in WEIGHT_STEPS && !event.ctrlKey && !event.metaKey) {
          const weight = resolve(spec, region)[index][code] + WEIGHT_STEPS[key];
          editRegion(scene, reweighted(spec, region, index, code, weight));
        } else return;
        event.preventDefault();
      },
    }, character);
    tabStop ??= button;
    button.style.setProperty("--gv-letter", letterColour(spec, character, "var(--gv-text)"));
    return { button, code, shown: NaN };
  }

  const cells = spec.positions.map((_, index) =>
    Array.from(spec.characters, (_, row) => cellOf(index, row))
  );
  cells.forEach((column, index) => {
    const label = h("span", { class: "gv-note" }, spec.positions[index]);
    element.append(...column.map((cell) => cell?.button ?? h("span")), label);
  });

  return {
    element,
    update({ region }) {
      resolve(spec, region).forEach((row, index) => {
        for (const cell of cells[index]) {
          if (!cell || cell.shown === row[cell.code]) continue;
          cell.shown = row[cell.code];
          cell.button.setAttribute("aria-pressed", String(cell.shown > 0));
          cell.button.style.setProperty("--gv-weight", `${8 + 42 * Math.sqrt(cell.shown)}%`);
        }
      });
    },
  };
}
