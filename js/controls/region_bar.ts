/** The pattern field, and the saved regions. */

import {
  isWeighted,
  parsePattern,
  patternOf,
  type Region,
  regionLabel,
  sameDistribution,
  tokenOf,
} from "../math/region.ts";
import type { Gauge } from "../math/gauge.ts";
import { inRegion } from "../state.ts";
import { button, h, setText, textField, whenChanged } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";
import { editRegion } from "./region_edits.ts";

export function patternField(scene: Scene): Control {
  const field = textField("Region pattern", "Region pattern", (pattern) => {
    const { spec, store: { state: { region } } } = scene, typed = parsePattern(spec, pattern);
    // A pattern can't show weights, so a position whose token is unchanged keeps them.
    const token = (of: Region, index: number) => tokenOf(of.choices[index], spec.alphabets[index]);
    const same = typed.choices.map((_, index) => token(typed, index) === token(region, index));
    if (same.every(Boolean)) return;
    editRegion(scene, {
      ...typed,
      choices: typed.choices.map((choice, k) => same[k] ? region.choices[k] : choice),
    });
  });
  field.input.title = "One token per position: . for any, G, [LF] or [^P]. Enter applies it.";
  const note = h("span", { class: "gv-note" }), changed = whenChanged();
  field.input.after(note);
  return {
    element: field.element,
    update({ region }) {
      changed(region, () => field.show(patternOf(region, scene.spec)));
      setText(note, isWeighted(region) ? "weighted" : "");
    },
  };
}

export function savedRegions({ spec, store, locked }: Scene): Control {
  const element = h("span", { class: "gv-regions", role: "group", "aria-label": "Saved regions" });
  const changed = whenChanged();
  const activeIndex = () => {
    const { region, regions } = store.state;
    return region.name
      ? regions.findIndex((saved) =>
        saved.name === region.name && sameDistribution(spec, saved, region)
      )
      : -1;
  };
  const renamed = (gauge: Gauge, region: Region) =>
    gauge.region && sameDistribution(spec, gauge.region, region) ? { ...gauge, region } : gauge;
  const save = (regions: Region[], region: Region) =>
    store.commit({
      regions,
      region,
      gauge: renamed(store.state.gauge, region),
      pinned: store.state.pinned && renamed(store.state.pinned, region),
    });

  function add(): void {
    const { region, regions } = store.state;
    let number = 1;
    while (regions.some((saved) => saved.name === `region ${number}`)) number++;
    const taken = regions.some((saved) => saved.name === region.name);
    const name = region.name && !taken ? region.name : `region ${number}`;
    save([...regions, { ...region, name }], { ...region, name });
  }

  function rename(): void {
    const { regions } = store.state, index = activeIndex();
    const field = textField("", "Region name", (typed) => {
      const name = typed.trim(), region = { ...regions[index], name };
      if (!name) throw new Error("A saved region needs a name.");
      if (regions.some((saved, k) => saved.name === name && k !== index)) {
        throw new Error(`Another region is called '${name}'.`);
      }
      save(regions.with(index, region), region);
      render();
    });
    field.show(regionLabel(regions[index]));
    field.input.addEventListener("keydown", ({ key }) => key === "Escape" && render());
    element.children[index].replaceWith(field.element);
    field.input.focus();
    field.input.select();
  }

  function remove(): void {
    const { region, regions } = store.state;
    save(regions.toSpliced(activeIndex(), 1), { ...region, name: null });
  }

  function render(): void {
    const active = activeIndex(), hadFocus = element.matches(":focus-within");
    const chips = store.state.regions.map((region, index) =>
      button(
        regionLabel(region),
        () => store.commit(inRegion(store.state, store.state.regions[index])),
        {
          class: "gv-chip",
          "aria-pressed": String(index === active),
          title: patternOf(region),
        },
      )
    );
    const tool = (label: string, name: string, action: () => void, disabled = false) =>
      button(label, action, {
        class: "gv-tool",
        "aria-label": name,
        title: name,
        disabled: disabled || locked.includes("regions"),
      });
    const adder = tool("+", "Save this region", add);
    element.replaceChildren(
      ...chips,
      adder,
      tool("Rename", "Rename region", rename, active < 0),
      tool("×", "Remove region", remove, active < 0),
    );
    if (hadFocus) (chips[active] ?? adder).focus();
  }

  return {
    element,
    update: ({ regions }) => changed([regions.map(regionLabel), activeIndex()], render),
  };
}
