/** A table of terms, whose rows take part in hover and selection. */

import { type Feature, featureName } from "../math/space.ts";
import { button, h, whenChanged } from "./dom.ts";
import { focusOf, sameFeature, type Scene, select } from "./scene.ts";

export interface Row {
  feature: Feature;
  cells: (Node | string)[];
}

export function termTable(scene: Scene, name: string, headings: HTMLElement[]) {
  const body = h("tbody"), changed = whenChanged();
  const table = h("table", { "aria-label": name }, h("thead", {}, h("tr", {}, ...headings)), body);
  let rows: Row[] = [];
  const rowOf = ({ feature, cells }: Row) =>
    h(
      "tr",
      {
        onpointerenter: () => scene.stage.hover(feature),
        onpointerleave: () => scene.stage.hover(),
        onclick: () => select(scene, feature),
      },
      h("td", {}, button(featureName(scene.spec, feature), () => {})),
      ...cells.map((cell) => h("td", {}, cell)),
    );
  return {
    element: table,
    /** Makes the rows again only when `key` has changed. */
    show(key: unknown, make: () => Row[]) {
      changed(key, () => body.replaceChildren(...(rows = make()).map(rowOf)));
      rows.forEach(({ feature }, k) =>
        body.children[k].classList.toggle("gv-focus", sameFeature(focusOf(scene), feature))
      );
    },
  };
}

export const headings = (...labels: string[]): HTMLElement[] =>
  labels.map((label) => h("th", { scope: "col" }, label));
