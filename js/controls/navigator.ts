/** Zooming and panning along a long sequence. */

import { FEWEST, shownRange, windowAt } from "../state.ts";
import { button, drag, h, setText } from "../views/dom.ts";
import type { Control, Scene } from "../views/scene.ts";

/** Zooms by `factor`, holding still the point at `anchor`, from 0 (left) to 1 (right). */
export function zoom({ spec, store }: Scene, factor: number, anchor = 0.5): void {
  const [start, stop] = shownRange(spec, store.state), count = (stop - start) / factor;
  store.commit(windowAt(spec, start + anchor * (stop - start - count), count));
}

export function navigator(scene: Scene): Control {
  const { spec, store } = scene, length = spec.positions.length;
  const thumb = h("div", {
    class: "gv-thumb gv-draggable",
    role: "slider",
    tabindex: 0,
    "aria-label": "Positions on show. Arrows pan, + and - zoom.",
    "aria-valuemin": 0,
    "aria-valuemax": length - 1,
    onpointerdown: (down: PointerEvent) => {
      const [start, stop] = shownRange(spec, store.state), perPixel = length / track.clientWidth;
      drag(
        down,
        (dx) => store.preview(windowAt(spec, start + dx * perPixel, stop - start)),
        () => store.commit(),
      );
    },
    onkeydown: (event: KeyboardEvent) => {
      const [start, stop] = shownRange(spec, store.state), count = stop - start;
      const step = { ArrowLeft: -count / 4, ArrowRight: count / 4 }[event.key];
      const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
      if (step) store.commit(windowAt(spec, start + step, count));
      if (factor) zoom(scene, factor);
      if (step || factor) event.preventDefault();
    },
  });
  const track = h("div", {
    class: "gv-rail",
    onclick: (event: MouseEvent) => {
      if (event.target !== track) return;
      const [start, stop] = shownRange(spec, store.state), count = stop - start;
      store.commit(windowAt(spec, event.offsetX / track.clientWidth * length - count / 2, count));
    },
  }, thumb);
  const label = h("span", { class: "gv-figure" });
  const element = h(
    "div",
    { class: "gv-navigator" },
    label,
    track,
    button("+", () => zoom(scene, 2), { "aria-label": "Zoom in" }),
    button("−", () => zoom(scene, 0.5), { "aria-label": "Zoom out" }),
    button("All", () => store.commit({ window: null }), { "aria-label": "Show all positions" }),
  );
  return {
    element,
    update(state) {
      const [start, stop] = shownRange(spec, state);
      const text = `Positions ${spec.positions[start]} to ${spec.positions[stop - 1]}`;
      setText(label, text);
      thumb.setAttribute("aria-valuenow", String(start));
      thumb.setAttribute("aria-valuetext", text);
      Object.assign(thumb.style, {
        left: `${100 * start / length}%`,
        width: `${100 * (stop - start) / length}%`,
      });
    },
  };
}

/** Lets Ctrl with the wheel, or a pinch, zoom a picture whose x axis is the positions. */
export function zoomOnWheel(scene: Scene, canvas: HTMLElement): void {
  if (scene.spec.positions.length <= FEWEST) return;
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scene, event.deltaY < 0 ? 1.2 : 1 / 1.2, event.offsetX / canvas.clientWidth);
  }, { passive: false });
}
