/** Parameters move along a gauge freedom while the predictions stand still (Fig. 2). */

import { slider } from "../controls/slider.ts";
import type { Host } from "../host.ts";
import { Store } from "../store.ts";
import { drawBars } from "../views/bars.ts";
import { button, drag, h, panel } from "../views/dom.ts";
import { fixed } from "../views/format.ts";
import type { Stage } from "../views/stage.ts";
import { dot, line, type Pen, Surface, text } from "../views/surface.ts";
import { teach } from "./lesson.ts";

interface GaugeSpace {
  rule: string;
  faces: number[][][];
  /** The shift at which the parameters lie in it. */
  shift: number;
}

interface Data {
  title: string;
  constant: number;
  effects: number[];
  characters: string;
  colours: string[];
  reach: number;
  spaces: Record<string, GaugeSpace>;
}

interface State {
  shift: number;
  space: string;
}

function drawGeometry(pen: Pen, data: Data, { shift, space }: State, [turn, tilt]: number[]): void {
  const farthest = 0.9 * Math.hypot(...data.effects.map((effect) => effect + shift));
  const { context, theme } = pen,
    unit = Math.min(pen.width, pen.height) / 2 / Math.max(1.95, farthest);
  const right = [-Math.sin(turn), Math.cos(turn), 0];
  const up = [-Math.cos(turn) * Math.sin(tilt), -Math.sin(turn) * Math.sin(tilt), Math.cos(tilt)];
  const along = (axis: number[], point: number[]) =>
    unit * axis.reduce((sum, x, k) => sum + x * point[k], 0);
  const place = (
    point: number[],
  ) => [pen.width / 2 + along(right, point), pen.height / 2 - along(up, point)];
  const at = (moved: number) => place(data.effects.map((effect) => effect + moved));
  for (const face of data.spaces[space].faces) {
    line(pen, [...face, face[0]].map(place), theme.accent);
    Object.assign(context, { fillStyle: theme.accent, globalAlpha: 0.18 }).fill();
    context.globalAlpha = 1;
  }
  [...data.characters].forEach((character, k) => {
    const axis = (length: number) => place([0, 1, 2].map((other) => other === k ? length : 0));
    line(pen, [axis(-1.5), axis(0)], theme.line, 1.5);
    line(pen, [axis(0), axis(1.5)], theme.text, 1.25);
    const [x, y] = axis(1.72);
    text(pen, `θ(${character})`, x, y, { colour: theme.text, size: 12 });
  });
  line(pen, [at(-data.reach), at(data.reach)], theme.highlight, 1.5, [5, 4]);
  const [meetX, meetY] = at(data.spaces[space].shift), [x, y] = at(shift);
  dot(pen, meetX, meetY, 4, theme.accent);
  dot(pen, x, y, 6, theme.highlight, theme.background);
  text(pen, "θ", x + 11, y + 9, { colour: theme.highlight, size: 13, bold: true });
  text(pen, `${space} gauge space`, 2, 8, { colour: theme.accent, align: "left" });
  text(pen, "gauge freedom", 2, 23, { colour: theme.highlight, align: "left" });
}

export function freedom(host: Host, stage: Stage, data: Data) {
  const store = new Store<State>(host, stage), { constant, effects, reach, spaces } = data;
  const control = slider({
    label: "Shift",
    name: "Shift along the gauge freedom",
    range: [-reach, reach, 0.01],
    format: fixed,
    onMove: (shift, done) => store.move({ shift }, done),
  });
  const choices = Object.entries(spaces).map(([space, { shift }]) =>
    button(space, () => store.commit({ space, shift }), { class: "gv-chip" })
  );
  const parameters = new Surface(stage, "The parameters"),
    predictions = new Surface(stage, "The predictions");
  const geometry = new Surface(
    stage,
    "The gauge space. Drag it, or use the arrows, to rotate it.",
    "gv-draggable",
  );
  let angles = [-0.42, 0.45];
  const rotate = ([turn, tilt]: number[], dx: number, dy: number) => {
    angles = [turn - dx / 100, Math.max(-1.5, Math.min(1.5, tilt + dy / 100))];
    stage.invalidate();
  };
  geometry.canvas.addEventListener("pointerdown", (down) => {
    const start = angles;
    drag(down, (dx, dy) => rotate(start, dx, dy), () => {});
  });
  geometry.onArrows((dx, dy) => rotate(angles, 12 * dx, 12 * dy));
  const top = Math.max(...[constant, ...effects].map(Math.abs)) + reach + 0.4;
  const bars = (offset: number) =>
    effects.map((effect, k) => ({
      label: data.characters[k],
      value: effect + offset,
      colour: data.colours[k],
    }));
  return teach(stage, store, {
    title: data.title,
    controls: [control.element, h("span", { class: "gv-regions" }, "Fix the gauge ", ...choices)],
    panels: [
      panel("chart", "Parameters", [], parameters.element),
      panel(
        "chart",
        "Predictions",
        [h("span", { class: "gv-note" }, "constant + θ")],
        predictions.element,
      ),
      panel(
        "chart",
        "Geometry",
        [h("span", { class: "gv-note" }, "drag to rotate")],
        geometry.element,
      ),
    ],
    accepts: ({ shift, space }) =>
      typeof shift === "number" && Math.abs(shift) <= reach && Object.hasOwn(spaces, space),
    draw(state) {
      const { shift, space } = state, fixedHere = Math.abs(shift - spaces[space].shift) < 0.005;
      control.show(shift);
      choices.forEach((choice) =>
        choice.setAttribute("aria-pressed", String(fixedHere && choice.textContent === space))
      );
      parameters.draw((pen) => {
        drawBars(pen, [-top, top], "parameter", [{
          label: "constant",
          value: constant - shift,
          colour: pen.theme.muted,
        }, ...bars(shift)]);
      });
      // Summed from the parameters on show, so that their standing still is a result.
      const summed = bars(shift).map((bar) => ({ ...bar, value: constant - shift + bar.value }));
      predictions.draw((pen) => void drawBars(pen, [-top, top], "prediction", summed));
      geometry.draw((pen) => drawGeometry(pen, data, state, angles));
      return fixedHere
        ? `In the ${space} gauge, ${spaces[space].rule}: the point lies in the blue gauge space.`
        : "The gauge is not fixed. What each letter gains, the constant loses, so every point on the dashed line predicts the same.";
    },
  });
}
