/** A few lines of Python that reproduce a view. widgets/code.py writes the same in the kernel. */

import { etaOf, type Gauge } from "../math/gauge.ts";
import {
  centreOf,
  isWeighted,
  patternOf,
  type Region,
  resolve,
  sameDistribution,
} from "../math/region.ts";
import type { Spec, State } from "../state.ts";

// A JSON string is also a Python string.
const quoted = JSON.stringify;
const positionCode = (label: string) => /^(0|-?[1-9]\d*)$/.test(label) ? label : quoted(label);

function regionCode(spec: Spec, region: Region): string {
  const name = region.name ? `, name=${quoted(region.name)}` : "", centre = centreOf(region);
  if (spec.dataRegion && sameDistribution(spec, region, spec.dataRegion)) {
    return "model.data_region";
  }
  if (/^\.{31,}$/.test(patternOf(region)) && !isWeighted(region)) return `gv.Region({}${name})`;
  if (!isWeighted(region)) return `gv.Region(${quoted(patternOf(region))}${name})`;
  if (centre) return `gv.Region.around(${quoted(centre.sequence)}, ${centre.rate}${name})`;
  const entries = resolve(spec, region).flatMap((row, index) => {
    const weights = [...row].flatMap((weight, code) =>
      weight ? [`${quoted(spec.alphabets[index][code])}: ${Number(weight.toPrecision(12))}`] : []
    );
    return new Set(row).size > 1
      ? [`${positionCode(spec.positions[index])}: {${weights.join(", ")}}`]
      : [];
  });
  return `gv.Region({${entries.join(", ")}}${name})`;
}

function gaugeCode(spec: Spec, gauge: Gauge, region: Region): string {
  if (gauge.name === "penalty") return "explorer.gauge"; // A matrix is too long to write out.
  const inputs = gauge.sequence ? [quoted(gauge.sequence)] : [];
  if (gauge.name === "parametric") inputs.push(`eta=${etaOf(gauge, 0)}`);
  if (gauge.region) {
    const own = sameDistribution(spec, gauge.region, region)
      ? "region"
      : regionCode(spec, gauge.region);
    inputs.push(inputs.length ? `region=${own}` : own);
  }
  return `gv.gauges.${gauge.name.replace("-", "_")}(${inputs.join(", ")})`;
}

export function viewCode(
  spec: Spec,
  { gauge, region, order, pair, window, limits, against }: State,
): string {
  const options = [`order=${order}`];
  for (const [name, indices] of Object.entries({ pair, window })) {
    if (indices) {
      options.push(
        `${name}=(${indices.map((index) => positionCode(spec.positions[index])).join(", ")})`,
      );
    }
  }
  if (limits) options.push(`limits=${quoted(limits, ["additive", "pairwise", "strength"])}`);
  if (against === "measurements") options.push(`against="measurements"`);
  return `import gaugeviz as gv

# model is the Model that you explored${
    gauge.name === "penalty" ? ", and explorer is the widget" : ""
  }.
region = ${regionCode(spec, region)}
fixed = model.fix_gauge(${gaugeCode(spec, gauge, region)})
figure = gv.plot.overview(fixed, region, ${options.join(", ")})
`;
}
