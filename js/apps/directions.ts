/** A model moves three ways. Which of its predictions, likelihood and information follow? */

import { slider } from "../controls/slider.ts";
import type { Host } from "../host.ts";
import { mutualInformation } from "../math/information.ts";
import { Layout } from "../math/layout.ts";
import { mean } from "../math/moments.ts";
import { predict } from "../math/prediction.ts";
import { Store } from "../store.ts";
import { characterAxis, positionAxis, xAxis, yAxis } from "../views/axes.ts";
import { button, h, panel, setText } from "../views/dom.ts";
import { fixed } from "../views/format.ts";
import { COLOUR_BAR_WIDTH, colourBar, Grid, paintCells, signedScale } from "../views/heatmap.ts";
import type { Stage } from "../views/stage.ts";
import { dot, inset, line, outline, Surface } from "../views/surface.ts";
import { teach } from "./lesson.ts";

interface Data {
  title: string;
  theta: Float64Array;
  freedom: Float64Array;
  ordinary: Float64Array;
  codes: Uint8Array;
  measurements: Float64Array;
  noise: number;
  bins: number;
  characters: string;
  colours: string[];
}

const LABELS = {
  freedom: "Gauge freedom",
  mode: "Diffeomorphic mode",
  ordinary: "Ordinary direction",
};
type State = Record<keyof typeof LABELS, number>;
const KEYS = Object.keys(LABELS) as (keyof State)[],
  START: State = { freedom: 0, mode: 0, ordinary: 0 };
const logistic = (x: number) => 1 / (1 + Math.exp(-x));

export function directions(host: Host, stage: Stage, data: Data) {
  const store = new Store<State>(host, stage), { measurements, characters, noise } = data;
  const indices = [...Array(data.codes.length / measurements.length).keys()];
  const layout = new Layout(indices.map(() => characters.length), [
    [],
    ...indices.map((index) => [index]),
  ]);
  const rms = (a: Float64Array, b: Float64Array) =>
    Math.sqrt(mean(a.map((value, k) => (value - b[k]) ** 2)));

  function evaluate({ freedom, mode, ordinary }: State) {
    const theta = data.theta.map((own, k) =>
      3 ** mode * (own + ordinary * data.ordinary[k]) + freedom * data.freedom[k]
    );
    const predictions = predict(layout, theta, data.codes),
      misses = rms(predictions.map(logistic), measurements) / noise;
    const likelihood = -(misses ** 2 / 2 + Math.log(noise * Math.sqrt(2 * Math.PI))) / Math.LN2;
    return {
      theta,
      predictions,
      likelihood,
      information: mutualInformation(predictions, measurements, data.bins),
    };
  }

  const start = evaluate(START);
  const sliders = KEYS.map((key) =>
    slider({
      label: LABELS[key],
      name: LABELS[key],
      range: [-1, 1, 0.01],
      width: 110,
      format: fixed,
      onMove: (value, done) => store.move({ [key]: value }, done),
    })
  );
  const map = new Surface(stage, "The additive parameters"),
    points = new Surface(stage, "Measurements against predictions");
  const constant = h("b");
  const cards = ["Parameters", "Predictions", "Likelihood", "Information"].map((name) => {
    const [verdict, reading] = [h("b"), h("div", { class: "gv-note" })];
    return {
      verdict,
      reading,
      element: h("div", { class: "gv-card" }, h("div", {}, `${name} `, verdict), reading),
    };
  });

  return teach(stage, store, {
    title: data.title,
    controls: [
      ...sliders.map(({ element }) => element),
      button("Reset", () => store.commit(START)),
    ],
    panels: [
      panel(
        "chart",
        "Parameters",
        [h("span", { class: "gv-figure" }, "constant ", constant)],
        map.element,
      ),
      panel("chart", "Data", [
        h("span", { class: "gv-note" }, "curve: what the likelihood assumes"),
      ], points.element),
      panel("chart gv-cards", "What changed", [], ...cards.map(({ element }) => element)),
    ],
    accepts: (state) =>
      KEYS.every((key) => typeof state[key] === "number" && Math.abs(state[key]) <= 1),
    draw(state) {
      const now = evaluate(state),
        moved = rms(now.theta, start.theta),
        shifted = rms(now.predictions, start.predictions);
      KEYS.forEach((key, k) => sliders[k].show(state[key]));
      setText(constant, fixed(now.theta[0]));
      const readings: [number, string][] = [
        [moved, `moved by ${fixed(moved)} (RMS)`],
        [shifted, `moved by ${fixed(shifted)} (RMS)`],
        [
          now.likelihood - start.likelihood,
          `${fixed(now.likelihood)} bits per sequence, from ${fixed(start.likelihood)}`,
        ],
        [
          now.information - start.information,
          `${fixed(now.information, 3)} bits, from ${fixed(start.information, 3)}`,
        ],
      ];
      readings.forEach(([change, text], k) => {
        const changed = Math.abs(change) > 1e-9;
        setText(cards[k].verdict, changed ? "changed" : "unchanged");
        setText(cards[k].reading, text);
        cards[k].element.classList.toggle("gv-changed", changed);
      });
      map.draw((pen) => {
        const box = inset(pen, 18, 30, COLOUR_BAR_WIDTH, 60),
          colours = signedScale(data.colours, 3);
        paintCells(
          pen,
          new Grid(box, indices.length, characters.length),
          colours,
          (index, row) => now.theta[1 + index * characters.length + row],
        );
        outline(pen, box, pen.theme.line);
        characterAxis(pen, box, characters, "left");
        positionAxis(pen, box, indices.map((index) => String(index + 1)));
        colourBar(pen, box.x + box.width + 7, box.y, box.height, colours);
      });
      points.draw((pen) => {
        const box = inset(pen, 44, 8, 8, 34), reach = Math.max(8, ...now.predictions.map(Math.abs));
        const toX = xAxis(pen, box, [-reach, reach], "prediction"),
          toY = yAxis(pen, box, [-0.3, 1.3], "measurement");
        pen.context.globalAlpha = 0.45;
        now.predictions.forEach((x, k) =>
          dot(pen, toX(x), toY(measurements[k]), 2, pen.theme.accent)
        );
        pen.context.globalAlpha = 1;
        const grid = Array.from({ length: 81 }, (_, k) => reach * (k / 40 - 1));
        line(pen, grid.map((x) => [toX(x), toY(logistic(x))]), pen.theme.highlight, 2);
      });
      if (state.ordinary) {
        return "An ordinary direction puts the sequences in a new order, so the predictions tell less of the measurements.";
      }
      if (state.mode) {
        return "A mode stretches the predictions but keeps their order. Only an assumed curve can object; the information can't.";
      }
      return state.freedom
        ? "A gauge freedom changes the parameters, and nothing that depends on the predictions."
        : "This is the true model. Move one slider at a time.";
    },
  });
}
