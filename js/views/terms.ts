/** The strongest terms of any order, in a sortable table. */

import type { Term } from "../engine/view.ts";
import { augmented } from "../math/space.ts";
import { button, h, panel, whenChanged } from "./dom.ts";
import { orderName, precise } from "./format.ts";
import { signColour } from "./heatmap.ts";
import type { Panel, Scene } from "./scene.ts";
import { termTable } from "./term_table.ts";

const SORT_KEYS: Record<string, (term: Term) => number> = {
  term: ({ indices }) => indices.reduceRight((place, index) => index + 1 + place / 1e4, 0),
  order: ({ indices }) => indices.length,
  value: ({ value }) => value,
  size: ({ value }) => Math.abs(value),
};

export function termsPanel(scene: Scene): Panel {
  const { spec, stage } = scene, changed = whenChanged();
  let sortBy = "size", descending = true;
  const headings = Object.keys(SORT_KEYS).map((key) =>
    h(
      "th",
      { scope: "col" },
      button(key, () => {
        [sortBy, descending] = [key, key === sortBy ? !descending : key !== "term"];
        stage.invalidate();
      }, { "aria-label": `Sort by ${key}` }),
    )
  );
  const table = termTable(scene, "Strongest terms", headings);
  const filter = h("select", {
    "aria-label": "Order of the terms",
    onchange: () => stage.invalidate(),
  });
  const note = h("span", { class: "gv-note" }, "up to 30 of each order");
  return {
    element: panel(
      "terms",
      "Strongest terms",
      [note, filter],
      h("div", { class: "gv-scroll" }, table.element),
    ),
    update(_, { terms }) {
      if (!terms) return;
      const names = ["all orders", ...terms.map((_, k) => orderName(k + 1))];
      changed(names, () => filter.replaceChildren(...names.map((name) => h("option", {}, name))));
      const chosen = terms[filter.selectedIndex - 1] ?? terms.flat(), key = SORT_KEYS[sortBy];
      const top = Math.max(...chosen.map(SORT_KEYS.size)),
        direction = descending ? "descending" : "ascending";
      Object.keys(SORT_KEYS).forEach((name, k) =>
        headings[k].setAttribute("aria-sort", name === sortBy ? direction : "none")
      );
      table.show(
        [chosen, sortBy, descending],
        () =>
          chosen.toSorted((a, b) => (key(a) - key(b)) * (descending ? -1 : 1)).map((term) => {
            const bar = h("div", { class: "gv-bar", title: augmented(spec, term) });
            bar.style.width = `${100 * Math.abs(term.value) / top}%`;
            bar.style.background = signColour(spec.signedColours, term.value);
            return {
              feature: term,
              cells: [String(term.indices.length), precise(term.value), bar],
            };
          }),
      );
    },
  };
}
