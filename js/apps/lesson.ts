/** The frame that the small teaching widgets share. */

import { history } from "../controls/history.ts";
import type { Store } from "../store.ts";
import { h } from "../views/dom.ts";
import type { Stage } from "../views/stage.ts";

interface Lesson<State> {
  title: string;
  controls: Node[];
  panels: Node[];
  /** Draws a state, and returns the sentence that explains it. */
  draw(state: State): string;
  /** Whether a state from a link is one that the controls could have made. */
  accepts(state: State): boolean;
}

export function teach<State extends object>(
  stage: Stage,
  store: Store<State>,
  lesson: Lesson<State>,
) {
  const undo = history({ store, stage }), sentence = h("div", { class: "gv-meaning" });
  stage.root.classList.add("gv-lesson");
  stage.root.append(
    h("div", { class: "gv-header" }, h("span", { class: "gv-name" }, lesson.title), undo.element),
    h("div", { class: "gv-controls" }, ...lesson.controls, sentence),
    h("div", { class: "gv-panels" }, ...lesson.panels),
  );
  stage.paint = () => {
    undo.update();
    sentence.textContent = lesson.draw(store.state);
  };
  return (shared: State) => {
    if (!lesson.accepts(shared)) throw new Error("The state does not fit this widget.");
    store.commit(shared);
  };
}
