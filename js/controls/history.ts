/** Undo and redo, by button or by the usual keys. */

import type { Store } from "../store.ts";
import { button, h } from "../views/dom.ts";
import type { Stage } from "../views/stage.ts";

export function history<State extends object>(
  { store, stage }: { store: Store<State>; stage: Stage },
) {
  const [undo, redo] = [button("Undo", store.undo), button("Redo", store.redo)];
  stage.root.addEventListener("keydown", (event) => {
    const typing = (event.target as Element).matches("input[type=text]");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? store.redo : store.undo)();
  });
  return {
    element: h("span", { class: "gv-regions" }, undo, redo),
    update() {
      undo.disabled = !store.canUndo;
      redo.disabled = !store.canRedo;
    },
  };
}
