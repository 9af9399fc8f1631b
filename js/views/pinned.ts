/** The pinned gauge beside the current one, their difference, and what changed most. */

import { largest } from "../engine/parameters.ts";
import type { Change, Comparison, Parameters } from "../engine/view.ts";
import { gaugeLabel } from "../math/gauge.ts";
import { sum } from "../math/moments.ts";
import { featureName } from "../math/space.ts";
import { drawAdditiveMap } from "./additive.ts";
import { drawBlocks } from "./blocks.ts";
import { h, panel, setText } from "./dom.ts";
import { brief, signed } from "./format.ts";
import type { Panel, Scene } from "./scene.ts";
import { Surface } from "./surface.ts";
import { headings, termTable } from "./term_table.ts";

function difference(now: Parameters, pinned: Parameters): Parameters {
  return {
    ...now,
    constant: now.constant - pinned.constant,
    additive: now.additive.map((value, k) => value - pinned.additive[k]),
    blocks: now.blocks.map((value, k) => value - pinned.blocks[k]),
    marks: new Uint8Array(now.marks.length),
  };
}

function rankings(scene: Scene) {
  const [changes, flips] = ["Largest changes", "Sign flips"].map((name) =>
    termTable(scene, name, headings(name, "pinned", "now", "change"))
  );
  const [title] = headings(""),
    causes = termTable(scene, "Terms behind the change", [title, ...headings("adds")]);
  const note = h("div", { class: "gv-note" });
  const rows = (list: Change[]) => () =>
    list.map((change) => ({
      feature: change,
      cells: [brief(change.before), brief(change.value), signed(change.value - change.before)],
    }));
  return {
    element: h(
      "div",
      { class: "gv-columns" },
      ...[changes, flips].map((t) => h("div", {}, t.element)),
      h("div", {}, causes.element, note),
    ),
    show(comparison: Comparison) {
      const { selected } = comparison;
      changes.show(comparison.changes, rows(comparison.changes));
      flips.show(comparison.flips, rows(comparison.flips));
      causes.show(
        comparison.causes,
        () => comparison.causes.map((term) => ({ feature: term, cells: [signed(term.value)] })),
      );
      setText(title, `Behind ${selected ? featureName(scene.spec, selected) : "a change"}`);
      if (!selected) {
        return setText(note, "Select a term to see which pinned terms make its change.");
      }
      const change = selected.value - selected.before,
        rest = change - sum(comparison.causes.map(({ value }) => value));
      setText(note, `Other terms add ${signed(rest)}, for a change of ${signed(change)}.`);
    },
  };
}

export function pinnedPanel(scene: Scene): Panel {
  const { stage } = scene, lists = rankings(scene);
  const kind = h(
    "select",
    { "aria-label": "Terms to compare", onchange: () => stage.invalidate() },
    h("option", {}, "additive"),
    h("option", {}, "pairwise"),
  );
  const sides = ["Pinned gauge", "Current gauge", "Difference"].map((name) => {
    const surface = new Surface(stage, name), caption = h("div", { class: "gv-caption" });
    return { surface, caption, element: h("div", { class: "gv-side" }, caption, surface.element) };
  });
  const maps = h("div", { class: "gv-sides" }, ...sides.map((side) => side.element));
  const empty = h(
    "div",
    { class: "gv-empty" },
    "Pin a gauge, then pick another or change the region.",
  );
  return {
    element: panel("pinned", "Against the pinned gauge", [kind], maps, lists.element, empty),
    update(state, { parameters, comparison }) {
      maps.hidden = lists.element.hidden = !comparison;
      empty.hidden = !!comparison;
      kind.hidden = !comparison?.pinned.pairs.length || !parameters.pairs.length;
      if (!comparison) return;
      const { pinned, gauge } = scene.shown!.request,
        pairs = !kind.hidden && kind.value === "pairwise";
      const all = [comparison.pinned, parameters, difference(parameters, comparison.pinned)];
      const names = [
        `Pinned: ${gaugeLabel(pinned!)}`,
        `Now: ${gaugeLabel(gauge)}`,
        "Now minus pinned",
      ];
      const limit = state.limits?.[pairs ? "pairwise" : "additive"] ??
        largest(all.map((each) => largest(pairs ? each.blocks : each.additive)));
      maps.classList.toggle("gv-square", pairs);
      sides.forEach(({ surface, caption }, k) => {
        setText(caption, `${names[k]} · constant ${brief(all[k].constant)}`);
        surface.draw((pen) => (pairs ? drawBlocks : drawAdditiveMap)(pen, scene, all[k], limit));
      });
      lists.show(comparison);
    },
  };
}
