/** Buttons that switch something on and off. */

import { type State, withoutPanel, withPanel } from "../state.ts";
import { button, h } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";

function toggle(
  { store }: Scene,
  label: string,
  title: string,
  isOn: (state: State) => boolean,
  change: (on: boolean) => Partial<State>,
): Control {
  const element = button(label, () => store.commit(change(!isOn(store.state))), { title });
  return { element, update: (state) => element.setAttribute("aria-pressed", String(isOn(state))) };
}

export const colourLock = (scene: Scene): Control =>
  toggle(
    scene,
    "Lock colours",
    "Keep the colour limits as they are",
    ({ limits }) => !!limits,
    (on) => ({
      limits: on ? scene.shown?.view.parameters.limits ?? null : null,
    }),
  );

export function pinButton(scene: Scene): Control {
  const { store } = scene;
  return toggle(
    scene,
    "Pin gauge",
    "Keep this gauge to compare others with",
    ({ pinned }) => !!pinned,
    (on) =>
      on
        ? { pinned: store.state.gauge, panels: withPanel(store.state, "pinned") }
        : { pinned: null, panels: withoutPanel(store.state, "pinned") },
  );
}

const MORE = { grid: "All regions", probe: "Sequence probe", terms: "Strongest terms" };

export function panelToggles(scene: Scene): Control {
  const { store } = scene;
  const toggles = Object.entries(MORE).map(([name, label]) =>
    toggle(
      scene,
      label,
      "Show or hide this panel",
      ({ panels }) => panels.includes(name),
      (on) => ({ panels: (on ? withPanel : withoutPanel)(store.state, name) }),
    )
  );
  return {
    element: h(
      "div",
      { class: "gv-footer" },
      h("span", { class: "gv-figure" }, "More panels"),
      ...toggles.map((t) => t.element),
    ),
    update: (state) => toggles.forEach((control) => control.update(state)),
  };
}
