/** The share of the region's variance that each order explains. */

import { sum } from "../math/moments.ts";
import { yAxis } from "./axes.ts";
import { h, panel, setText } from "./dom.ts";
import { brief, fixed, orderName, precise } from "./format.ts";
import { type Panel, type Scene } from "./scene.ts";
import { contains, fill, inset, Surface, text } from "./surface.ts";

export function variancePanel({ stage }: Scene): Panel {
  const surface = new Surface(stage, "Variance by order"), total = h("b");
  const note = h("span", { class: "gv-figure" }, "total ", total);
  return {
    element: panel("variance", "Variance by order", [note], surface.element),
    update({ order }, { variances }) {
      const whole = sum(variances);
      setText(total, brief(whole));
      surface.draw((pen) => {
        const { theme } = pen, box = inset(pen, 44, 20, 8, 34), floor = box.y + box.height;
        if (!(whole > 1e-24)) {
          return text(pen, "Predictions don't vary here.", pen.width / 2, pen.height / 2);
        }
        const toY = yAxis(pen, box, [0, 100], "% of the region's variance");
        const room = box.width / variances.length,
          width = Math.min(64, room * 0.7),
          named = room > 48;
        variances.forEach((variance, k) => {
          const share = 100 * variance / whole, x = box.x + (k + 0.5) * room, y = toY(share);
          const bar = { x: x - width / 2, y, width, height: floor - y };
          fill(pen, bar, k < order ? theme.accent : theme.muted, k < order ? 0.85 : 0.4);
          if (room > 26) {
            text(pen, `${fixed(share, named ? 1 : 0)}%`, x, y - 8, { colour: theme.text });
          }
          text(pen, named ? orderName(k + 1) : String(k + 1), x, floor + 11);
        });
        const note = `${named ? "" : "order, "}in the region's own gauge`;
        text(pen, note, box.x + box.width / 2, floor + 25, { maxWidth: box.width + 16 });
        return (x, y) => {
          if (!contains(box, x, y)) return;
          const k = Math.floor((x - box.x) / room);
          return { tooltip: [orderName(k + 1), `variance ${precise(variances[k])}`] };
        };
      });
    },
  };
}
