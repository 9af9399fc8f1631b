/** A slider with a readout, and named marks that can be clicked. */

import { button, h, setText } from "../views/dom.ts";

export interface Mark {
  label: string;
  at: number;
  pick(): void;
  /** Which point of the label sits at the mark: 0 its start, 1 its end. */
  anchor?: number;
}

export interface SliderOptions {
  label: string;
  name: string;
  range: [low: number, high: number, step: number];
  marks?: Mark[];
  /** The track's width in pixels. */
  width?: number;
  format(value: number): string;
  /** Called while the thumb moves, and once more with `done` when it is let go. */
  onMove(value: number, done: boolean): void;
}

export function slider(
  { label, name, range: [min, max, step], marks = [], width = 250, format, onMove }: SliderOptions,
) {
  const input = h("input", {
    type: "range",
    min,
    max,
    step,
    "aria-label": name,
    oninput: () => onMove(input.valueAsNumber, false),
    onchange: () => onMove(input.valueAsNumber, true),
  });
  const buttons = marks.map((mark) => {
    const element = button(mark.label, mark.pick), at = (mark.at - min) / (max - min);
    element.style.setProperty("--gv-at", String(at));
    element.style.setProperty("--gv-anchor", String(mark.anchor ?? 0.1 + 0.8 * at));
    return element;
  });
  const readout = h("output"), track = h("span", { class: "gv-track" }, input, ...buttons);
  track.style.width = `${width}px`;
  return {
    element: h("span", { class: "gv-slider" }, label, track, readout),
    /** Shows a value; undefined when the slider does not describe the current state. */
    show(value: number | undefined) {
      if (value !== undefined) input.valueAsNumber = value;
      setText(readout, value === undefined ? "–" : format(value));
      input.setAttribute("aria-valuetext", readout.textContent);
      input.classList.toggle("gv-idle", value === undefined);
    },
  };
}
