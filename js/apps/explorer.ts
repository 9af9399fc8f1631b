/** The explorer: controls and panels over one state and one engine. */

import { etaControl } from "../controls/eta.ts";
import { copyCode, exportMenu } from "../controls/export.ts";
import { gaugeMeaning, gaugePicker } from "../controls/gauge_picker.ts";
import { history } from "../controls/history.ts";
import { navigator } from "../controls/navigator.ts";
import { rateControl } from "../controls/rate.ts";
import { patternField, savedRegions } from "../controls/region_bar.ts";
import { colourLock, panelToggles, pinButton } from "../controls/toggles.ts";
import { KernelEngine } from "../engine/kernel.ts";
import { LocalEngine, type ModelData } from "../engine/local.ts";
import { type Request, requestOf, type View } from "../engine/view.ts";
import type { Host } from "../host.ts";
import { fillsAllOrders, gaugeLabel } from "../math/gauge.ts";
import { checkState } from "../shared_state.ts";
import { type Spec, type State, unlocked } from "../state.ts";
import { Store } from "../store.ts";
import { additivePanel, isLong } from "../views/additive.ts";
import { distributionPanel } from "../views/distribution.ts";
import { h, setText } from "../views/dom.ts";
import { fixed } from "../views/format.ts";
import { gridPanel } from "../views/grid.ts";
import { pairwisePanel } from "../views/pairwise.ts";
import { pinnedPanel } from "../views/pinned.ts";
import { probePanel } from "../views/probe.ts";
import { regionPanel } from "../views/region.ts";
import type { Control, Panel, Scene } from "../views/scene.ts";
import type { Stage } from "../views/stage.ts";
import { termsPanel } from "../views/terms.ts";
import { truncationPanel } from "../views/truncation.ts";
import { variancePanel } from "../views/variance.ts";

export interface ExplorerData {
  spec: Spec;
  /** Absent when the model is too large for the browser. */
  model: ModelData | null;
  /** For such a model, the opening state and its view, so that the first picture needs no kernel. */
  opening: { state: State; view: View } | null;
  locked: string[];
}

const PANELS: Record<string, (scene: Scene) => Panel> = {
  additive: additivePanel,
  pairwise: pairwisePanel,
  distribution: distributionPanel,
  variance: variancePanel,
  truncation: truncationPanel,
  pinned: pinnedPanel,
  probe: probePanel,
  terms: termsPanel,
  grid: gridPanel,
};

/** The controls, each with the panels that it goes with. */
function controlsOf(scene: Scene) {
  const controls: [Control, string[]][] = [], results = Object.keys(PANELS);
  const add = (panels: string[], ...makers: ((scene: Scene) => Control)[]) =>
    makers.map((make) => {
      const control = make(scene);
      controls.push([control, panels]);
      return control.element;
    });
  const free = (name: string) => !scene.locked.includes(name);
  const row = (name: string, ...children: HTMLElement[]) =>
    h(
      "fieldset",
      { class: "gv-group", "aria-label": `Choice of ${name}`, disabled: !free(name) },
      ...children,
    );
  const tools = [
    ...add(["additive", "pairwise", "pinned"], ...free("limits") ? [colourLock] : []),
    ...add(["gauge", "region"], history),
    ...add(results, exportMenu, copyCode),
  ];
  const pin = add(
    ["gauge"],
    ...free("pinned") && (free("panels") || scene.store.state.panels.includes("pinned"))
      ? [pinButton]
      : [],
  );
  const bar = [
    row("gauge", ...add(["gauge"], gaugePicker, etaControl), ...pin),
    row("region", ...add(["region"], patternField, savedRegions, rateControl)),
    ...add(["gauge"], gaugeMeaning),
    ...add(
      ["region", "additive", "pairwise", "pinned"],
      ...scene.spec.positions.length > 30 ? [navigator] : [],
    ),
  ];
  const footer = add([...results, "gauge", "region"], ...free("panels") ? [panelToggles] : []);
  return { controls, tools, bar, region: add(["region"], regionPanel), footer };
}

export function explorer(host: Host, stage: Stage, { spec, model, opening, locked }: ExplorerData) {
  const store = new Store<State>(host, stage, (state, change) => unlocked(locked, state, change));
  const scene: Scene = { spec, store, stage, locked };
  const local = model && new LocalEngine(spec, model);
  const kernel = new KernelEngine(
    host,
    stage,
    opening ? { request: requestOf(spec, opening.state), view: opening.view } : undefined,
  );
  const engineFor = ({ gauge, pinned }: Request) =>
    local && (spec.allOrderFits || ![gauge, pinned ?? gauge].some(fillsAllOrders)) ? local : kernel;

  const { controls, tools, bar, region, footer } = controlsOf(scene);
  const panels = Object.entries(PANELS).map(([name, make]) => ({ name, ...make(scene) }));
  const [title, status] = [
    h("span", { class: "gv-name" }),
    h("span", { class: "gv-status", role: "status" }),
  ];
  const fidelity = spec.heldOutR2 !== null &&
    h(
      "span",
      { class: "gv-note" },
      `explains ${fixed(100 * spec.heldOutR2, 0)}% of held-out variance`,
    );
  const problem = h("div", { class: "gv-problem", role: "alert" });
  stage.root.classList.add(isLong(scene) ? "gv-long" : "gv-short");
  stage.root.style.setProperty("--gv-rows", String(spec.characters.length));
  stage.root.append(
    h(
      "div",
      { class: "gv-header" },
      title,
      fidelity,
      status,
      h("span", { class: "gv-regions" }, ...tools),
    ),
    h("div", { class: "gv-controls" }, ...bar),
    problem,
    h("div", { class: "gv-panels" }, ...region, ...panels.map(({ element }) => element)),
    ...footer,
  );

  stage.paint = () => {
    const { state } = store, open = panels.filter(({ name }) => state.panels.includes(name));
    const request = requestOf(spec, state), engine = engineFor(request);
    if (open.length) scene.shown = engine.answer(request) ?? scene.shown;
    const stale = open.length > 0 &&
      JSON.stringify(scene.shown?.request) !== JSON.stringify(request);
    const trouble = engine === kernel ? kernel.problem : "";
    stage.root.setAttribute("aria-busy", String(stale));
    setText(status, stale && !trouble ? "Computing…" : "");
    const outside = scene.shown?.view.outside ?? 0;
    const caution = outside > 0.5 &&
      `Extrapolation: ${
        Math.round(100 * outside)
      }% of this gauge's region lies outside the data, so these parameters describe sequences unlike any that were measured.`;
    setText(
      problem,
      trouble || caution || (spec.dataNote && open.length ? `Note: ${spec.dataNote}.` : ""),
    );
    // With no picker on show, the title names the gauge.
    setText(
      title,
      spec.title +
        (open.length && !state.panels.includes("gauge") ? ` · ${gaugeLabel(state.gauge)}` : ""),
    );
    for (const [control, names] of controls) {
      const shown = names.some((name) => state.panels.includes(name));
      control.element.classList.toggle("gv-off", !shown);
      if (shown) control.update(state);
    }
    for (const panel of panels) panel.element.hidden = !open.includes(panel);
    if (scene.shown) { for (const panel of open) panel.update(state, scene.shown.view); }
  };
  return (shared: State) => {
    checkState(spec, shared);
    store.commit(shared);
  };
}
