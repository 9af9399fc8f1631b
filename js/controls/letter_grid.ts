/** A button for every letter, which reaches the letters that the logo doesn't show. */

import { resolve, reweighted, toggled } from "../math/region.ts";
import { shownRange } from "../state.ts";
import { ARROWS, h, whenChanged } from "../views/dom.ts";
import { letterColour } from "../views/logo.ts";
import { type Control, focusOf, type Scene } from "../views/scene.ts";
import { editRegion, editWeight } from "./region_edits.ts";

export const MOST_LETTER_COLUMNS = 80;
const WEIGHT_STEPS: Record<string, number> = { "+": 0.05, "=": 0.05, "-": -0.05 };

export function letterGrid(scene: Scene): Control {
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
      onpointerenter: () => scene.stage.hover({ indices: [index], characters: character }),
      onpointerleave: () => scene.stage.hover(),
      onfocus: () => {
        tabStop!.tabIndex = -1;
        (tabStop = button).tabIndex = 0;
      },
      onkeydown: (event: KeyboardEvent) => {
        const { region } = store.state, { key } = event;
        if (key in ARROWS) moveFocus(index, row, ARROWS[key]);
        else if (key in WEIGHT_STEPS && !event.ctrlKey && !event.metaKey) {
          const weight = resolve(spec, region)[index][code] + WEIGHT_STEPS[key];
          editRegion(scene, reweighted(spec, region, index, code, weight));
        } else return;
        event.preventDefault();
      },
    }, character);
    tabStop ??= button;
    button.style.setProperty("--gv-letter", letterColour(spec, character, "var(--gv-text)"));
    return { button, code, character, shown: NaN };
  }

  /** By index; only the positions on show have any. */
  let cells: ReturnType<typeof cellOf>[][] = [];
  const changed = whenChanged();

  function build(start: number, stop: number): void {
    [cells, tabStop] = [[], undefined];
    element.replaceChildren();
    element.hidden = stop - start > MOST_LETTER_COLUMNS;
    for (let index = start; index < stop && !element.hidden; index++) {
      cells[index] = Array.from(spec.characters, (_, row) => cellOf(index, row));
      const label = h("span", { class: "gv-note" }, spec.positions[index]);
      element.append(...cells[index].map((cell) => cell?.button ?? h("span")), label);
    }
  }

  return {
    element,
    update(state) {
      const range = shownRange(spec, state),
        p = resolve(spec, state.region),
        focus = focusOf(scene);
      changed(range, () => build(...range));
      cells.forEach((column, index) => {
        for (const cell of column) {
          cell?.button.classList.toggle(
            "gv-focus",
            focus?.characters[focus.indices.indexOf(index)] === cell.character,
          );
          if (!cell || cell.shown === p[index][cell.code]) continue;
          cell.shown = p[index][cell.code];
          cell.button.setAttribute("aria-pressed", String(cell.shown > 0));
          cell.button.style.setProperty(
            "--gv-weight",
            `${Math.round(8 + 42 * Math.sqrt(cell.shown))}%`,
          );
        }
      });
    },
  };
}
