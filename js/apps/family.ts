/** Fig. 3, live: a landscape to drag, and its parameters through the family of gauges. */

import { ETA_SLIDER, etaMarks } from "../controls/eta.ts";
import { slider } from "../controls/slider.ts";
import { memo } from "../engine/memo.ts";
import { termAt } from "../engine/terms.ts";
import type { Host } from "../host.ts";
import { Layout } from "../math/layout.ts";
import { project } from "../math/projection.ts";
import { resolve, uniformRegion } from "../math/region.ts";
import { augmented, type Space } from "../math/space.ts";
import { Store } from "../store.ts";
import { extent, type Range, xAxis, yAxis } from "../views/axes.ts";
import { drawBars } from "../views/bars.ts";
import { drag, h, panel } from "../views/dom.ts";
import { fixed, orderName, precise } from "../views/format.ts";
import type { Grid } from "../views/heatmap.ts";
import type { Stage } from "../views/stage.ts";
import { contains, dot, inset, line, Surface } from "../views/surface.ts";
import { teach } from "./lesson.ts";

interface Data {
  title: string;
  units: string;
  space: Space;
  sequences: string[];
  /** The colour of each order from 1; the constant takes the text colour. */
  colours: string[];
  meanings: Record<string, string>;
}

interface State {
  values: number[];
  eta: number;
}

const ETAS = Array.from({ length: 41 }, (_, k) => k / 40);

export function family(
  host: Host,
  stage: Stage,
  { title, units, space, sequences, colours, meanings }: Data,
) {
  const store = new Store<State>(host, stage), sizes = space.alphabets.map(({ length }) => length);
  const layout = new Layout(sizes, [[]]).completed(), p = resolve(space, uniformRegion(space));
  const thetaAt = (values: number[], eta: number) => {
    const catalogue = new Float64Array(layout.size);
    catalogue.set(values, layout.size - values.length);
    return project(layout, catalogue, p, sizes.map(() => eta));
  };
  const pathOf = memo(1, (values: number[]) => ETAS.map((eta) => thetaAt(values, eta)));
  const range: Range = extent(
    [0],
    store.state.values.map((value) => 1.2 * value),
    store.state.values.map((value) => -0.6 * value),
  );

  const marks = etaMarks(sizes, (_, eta) => store.commit({ eta }));
  const control = slider({
    ...ETA_SLIDER,
    marks,
    onMove: (eta, done) => store.move({ eta }, done),
    width: 340,
  });
  const landscape = new Surface(
    stage,
    "The landscape. Drag a bar, or use the arrows, to change it.",
    "gv-draggable",
  );
  const curves = new Surface(stage, "Every parameter against η");
  let bars: Grid | undefined, chosen = -1;
  const raise = (values: number[], by: number, done: boolean) => {
    const value = Math.max(
      range[0],
      Math.min(range[1], values[chosen] + by * (range[1] - range[0])),
    );
    store.move({ values: values.with(chosen, Number(value.toPrecision(3))) }, done);
  };
  landscape.canvas.addEventListener("pointerdown", (down) => {
    const { values } = store.state;
    chosen = bars?.at(down.offsetX, down.offsetY)?.[0] ?? -1;
    if (chosen >= 0) {
      drag(down, (_, dy) => raise(values, -dy / bars!.box.height, false), () => store.commit());
    }
  });
  landscape.onArrows((dx, dy) => {
    chosen = Math.max(0, Math.min(sequences.length - 1, chosen + dx));
    if (dy) raise(store.state.values, -dy / 40, true);
    stage.invalidate();
  });
  const key = Array.from({ length: layout.order + 1 }, (_, order) => {
    const entry = h("b", { class: "gv-note" }, orderName(order));
    entry.style.color = colours[order - 1] ?? "var(--gv-text)";
    return entry;
  });

  return teach(stage, store, {
    title,
    controls: [control.element],
    panels: [
      panel(
        "chart",
        "Landscape",
        [h("span", { class: "gv-note" }, "drag a bar")],
        landscape.element,
      ),
      panel("chart gv-wide", "Parameters", key, curves.element),
    ],
    accepts: ({ values, eta }) =>
      values.length === sequences.length && [eta, ...values].every(Number.isFinite) && eta >= 0 &&
      eta <= 1,
    draw({ values, eta }) {
      const path = pathOf(values), theta = thetaAt(values, eta), span = extent(range, values);
      control.show(eta);
      landscape.draw((pen) => {
        const colour = (k: number) => k === chosen ? pen.theme.accent : pen.theme.muted;
        bars = drawBars(
          pen,
          span,
          units,
          values.map((value, k) => ({ label: sequences[k], value, colour: colour(k) })),
        );
      });
      curves.draw((pen) => {
        const box = inset(pen, 44, 10, 10, 34),
          toX = xAxis(pen, box, [0, 1], "η"),
          toY = yAxis(pen, box, span, "parameter");
        const upright = (at: number) => [[toX(at), box.y], [toX(at), box.y + box.height]];
        for (const { at } of marks) line(pen, upright(at), pen.theme.line, 1, [2, 3]);
        line(pen, upright(eta), pen.theme.muted);
        for (let feature = layout.size - 1; feature >= 0; feature--) {
          const colour = colours[layout.orbitAt(feature).indices.length - 1] ?? pen.theme.text;
          line(pen, path.map((fixed, k) => [toX(ETAS[k]), toY(fixed[feature])]), colour, 1.3);
          dot(pen, toX(eta), toY(theta[feature]), 3.2, colour, pen.theme.background);
        }
        return (x, y) => {
          if (!contains(box, x, y)) return;
          const there = (x - box.x) / box.width, at = thetaAt(values, there);
          const gaps = at.map((value) => Math.abs(toY(value) - y)),
            nearest = gaps.indexOf(Math.min(...gaps));
          if (gaps[nearest] > 6) return;
          return {
            tooltip: [
              augmented(space, termAt(space, layout, at, nearest)),
              `${precise(at[nearest])} at η = ${fixed(there)}`,
            ],
          };
        };
      });
      const name = marks.find(({ at }) => Math.abs(at - eta) < 0.003)?.label ?? "parametric";
      return `In the ${name} gauge, ${meanings[name.toLowerCase()]} The constant is ${
        fixed(theta[0])
      }.`;
    },
  });
}
