/** The distribution of predictions in the region, over that of the whole space. */

import { extent, type Range, xAxis } from "./axes.ts";
import { h, panel, setText } from "./dom.ts";
import { brief, fixed } from "./format.ts";
import { type Panel, type Scene } from "./scene.ts";
import { contains, fill, inset, line, Surface, text } from "./surface.ts";

const BINS = 36;

function shares(values: Float64Array, [low, high]: Range): number[] {
  const bins = new Array<number>(BINS).fill(0);
  for (const value of values) {
    bins[Math.floor((value - low) / (high - low) * BINS)] += 1 / values.length;
  }
  return bins;
}

export function distributionPanel({ spec, stage }: Scene): Panel {
  const surface = new Surface(stage, "Distribution of predictions"), mean = h("b");
  const note = h("span", { class: "gv-figure" }, "mean ", mean);
  return {
    element: panel("distribution", "Distribution", [note], surface.element),
    update(_, view) {
      setText(mean, brief(view.mean));
      surface.draw((pen) => {
        const { theme } = pen, box = inset(pen, 8, 20, 8, 34);
        const range = extent(view.sample.full, view.background), width = box.width / BINS;
        const own = shares(view.sample.full, range), all = shares(view.background, range);
        const top = Math.max(...own, ...all), floor = box.y + box.height;
        const layers = [[all, theme.muted, 0.3, "all sequences"], [
          own,
          theme.accent,
          0.75,
          "region",
        ]] as const;
        layers.forEach(([bins, colour, alpha, label], k) => {
          bins.forEach((share, bin) => {
            const height = share / top * box.height;
            fill(
              pen,
              { x: box.x + bin * width, y: floor - height, width: width - 0.5, height },
              colour,
              alpha,
            );
          });
          const x = box.x + (k ? 0 : 62);
          fill(pen, { x, y: 4, width: 9, height: 9 }, colour, alpha);
          text(pen, label, x + 13, 9, { align: "left" });
        });
        const x = xAxis(pen, box, range, `predicted ${spec.units}`)(view.mean);
        line(pen, [[x, box.y], [x, floor]], theme.text, 1, [3, 3]);
        return (x, y) => {
          if (!contains(box, x, y)) return;
          const bin = Math.floor((x - box.x) / width);
          const edge = (k: number) => fixed(range[0] + k / BINS * (range[1] - range[0]));
          return {
            tooltip: [
              `${edge(bin)} to ${edge(bin + 1)}`,
              `${fixed(100 * own[bin], 1)}% of the region's sample`,
            ],
          };
        };
      });
    },
  };
}
