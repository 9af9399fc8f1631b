/** The explorer: controls and panels over one state and one engine. */

import { etaControl } from "./controls/eta.ts";
import { copyCode, exportMenu } from "./controls/export.ts";
import { gaugeMeaning, gaugePicker } from "./controls/gauge_picker.ts";
import { patternField, savedRegions } from "./controls/region_bar.ts";
import { LocalEngine, type ModelData } from "./engine/local.ts";
import { type Host, type Packed, unpack } from "./host.ts";
import type { Spec, State } from "./state.ts";
import { Store } from "./store.ts";
import { additivePanel } from "./views/additive.ts";
import { distributionPanel } from "./views/distribution.ts";
import { h } from "./views/dom.ts";
import { pairwisePanel } from "./views/pairwise.ts";
import { regionPanel } from "./views/region.ts";
import type { Stage } from "./views/stage.ts";
import { truncationPanel } from "./views/truncation.ts";
import { variancePanel } from "./views/variance.ts";

export function explorer(host: Host, stage: Stage): void {
  const { content, buffers } = host.get("_data") as Packed;
  const { spec, model } = unpack<{ spec: Spec; model: ModelData }>(content, buffers);
  const engine = new LocalEngine(spec, model);
  const store = new Store<State>(host, () => stage.invalidate(), stage.signal);
  const scene = { spec, store, stage };
  const tools = [exportMenu, copyCode].map((make) => make(scene));
  const controls = [gaugePicker, etaControl, patternField, savedRegions, gaugeMeaning].map((make) =>
    make(scene)
  );
  const panels = [
    regionPanel,
    additivePanel,
    pairwisePanel,
    distributionPanel,
    variancePanel,
    truncationPanel,
  ]
    .map((make) => make(scene));
  stage.root.classList.add(spec.positions.length > 6 ? "gv-long" : "gv-short");
  stage.root.style.setProperty("--gv-rows", String(spec.characters.length));
  stage.root.append(
    h(
      "div",
      { class: "gv-header" },
      h("span", { class: "gv-name" }, spec.title),
      ...tools.map((part) => part.element),
    ),
    h("div", { class: "gv-controls" }, ...controls.map((part) => part.element)),
    h("div", { class: "gv-panels" }, ...panels.map((part) => part.element)),
  );
  stage.paint = () => {
    const view = engine.view(store.state);
    for (const part of [...tools, ...controls, ...panels]) part.update(store.state, view);
  };
}
