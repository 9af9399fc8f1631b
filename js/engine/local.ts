/** The engine that projects in the browser, so that a drag never waits for a kernel. */

import { etasOf, fillsAllOrders, type Gauge, gaugeProbabilities } from "../math/gauge.ts";
import { Layout } from "../math/layout.ts";
import { Decomposition } from "../math/moments.ts";
import { predict } from "../math/prediction.ts";
import { project } from "../math/projection.ts";
import { type Region, resolve, uniformRegion } from "../math/region.ts";
import { sample } from "../math/sampling.ts";
import type { Spec } from "../state.ts";
import { allowedBy, type Coverage, type Measured, shareOutside } from "./evidence.ts";
import { memo } from "./memo.ts";
import { laidOut, largest, parametersOf } from "./parameters.ts";
import { causes, changes, probe, strongest } from "./terms.ts";
import type { Answer, Comparison, Engine, RegionGrid, Request } from "./view.ts";

const GRID_POINTS = 150;

export interface ModelData {
  theta: Float64Array;
  /** Each orbit's order, then its indices, in the order of θ. */
  orbits: Int32Array;
  coverage: Coverage | null;
  measured: Measured | null;
}

function layoutOf(spec: Spec, flat: Int32Array): Layout {
  const orbits = [];
  for (let at = 0; at < flat.length; at += flat[at] + 1) {
    orbits.push([...flat.subarray(at + 1, at + 1 + flat[at])]);
  }
  return new Layout(spec.alphabets.map((alphabet) => alphabet.length), orbits);
}

/** A model on one layout, which remembers its last few projections. */
class Projector {
  #size: number;

  constructor(private spec: Spec, readonly layout: Layout, readonly theta: Float64Array) {
    this.#size = largest(theta);
  }

  truncated = memo(4, (order: number) => this.layout.truncated(order));

  inRegion = memo(2, (choices: Region["choices"]) => {
    const p = resolve(this.spec, { choices });
    return new Decomposition(this.layout, project(this.layout, this.theta, p), p, this.#size);
  });

  inGauge = memo(3, (gauge: Gauge) => {
    // Python sends θ in the gauge of a penalty, so the matrix can stay there.
    if (gauge.name === "penalty") return this.theta;
    if (gauge.region && gauge.lam === "inf") return this.inRegion(gauge.region.choices).fixed;
    const p = gaugeProbabilities(this.spec, gauge);
    return project(this.layout, this.theta, p, etasOf(gauge, this.layout.sizes));
  });
}

export class LocalEngine implements Engine {
  #own: Projector;
  #allOrder?: Projector;
  #background: Float64Array;

  constructor(private spec: Spec, private data: ModelData) {
    this.#own = new Projector(spec, layoutOf(spec, data.orbits), data.theta);
    this.#background = this.#sample(uniformRegion(spec).choices).full;
  }

  #sample = memo(2, (choices: Region["choices"]) => {
    const codes = sample(resolve(this.spec, { choices }), this.spec.nSamples);
    return { codes, full: predict(this.#own.layout, this.#own.theta, codes) };
  });

  #projectorFor(...gauges: Gauge[]): Projector {
    if (!gauges.some(fillsAllOrders)) return this.#own;
    if (!this.#allOrder) {
      const { layout, theta } = this.#own, complete = layout.completed();
      this.#allOrder = new Projector(this.spec, complete, complete.embed(theta, layout));
    }
    return this.#allOrder;
  }

  #parameters(layout: Layout, fixed: Float64Array, gauge: Gauge, pair: Iterable<number> | null) {
    const { spec, data: { coverage } } = this;
    const shown = parametersOf(
      spec,
      layout,
      fixed,
      gaugeProbabilities(spec, gauge),
      pair,
    );
    const flags = coverage && laidOut(spec, this.#own.layout, coverage.unmeasured, shown.pairs);
    const [additive, blocks] = (["additive", "blocks"] as const).map((key) =>
      flags ? Uint8Array.from(flags[key]) : new Uint8Array(shown[key].length)
    );
    return { ...shown, unmeasured: { additive, blocks } };
  }

  #measured({ region }: Request, kept: Layout, fixed: Float64Array) {
    if (!this.data.measured) return null;
    const { codes, values } = allowedBy(
      resolve(this.spec, region),
      this.data.measured,
      this.spec.nSamples,
    );
    return { codes, full: values, truncated: predict(kept, fixed, codes) };
  }

  #comparison({ gauge, selection }: Request, pinned: Gauge, pairs: Int32Array): Comparison {
    const { spec } = this, { layout, inGauge } = this.#projectorFor(gauge, pinned);
    const before = inGauge(pinned), p = gaugeProbabilities(spec, gauge);
    const ranked = changes(spec, layout, before, inGauge(gauge), selection);
    const etas = etasOf(gauge, layout.sizes);
    const traceable = ranked.selected && gauge.name !== "penalty";
    return {
      ...ranked,
      pinned: this.#parameters(layout, before, pinned, pairs),
      causes: traceable ? causes(spec, layout, before, selection!, p, etas) : [],
    };
  }

  #grid = memo(1, ([regions, order]: [Region["choices"][], number]): RegionGrid => {
    const { layout, theta, inRegion, truncated } = this.#own, kept = truncated(order);
    const wholes = regions.map(inRegion), samples = wholes.map(({ p }) => sample(p, GRID_POINTS));
    return {
      full: samples.map((codes) => predict(layout, theta, codes)),
      cells: wholes.map(({ fixed }) =>
        wholes.map((whole, k) => ({
          agreement: whole.agreement(kept, fixed),
          truncated: predict(kept, fixed, samples[k]),
        }))
      ),
    };
  });

  answer = memo(1, (request: Request): Answer => {
    const { gauge, region, order, pair, pinned, regions } = request;
    const { spec } = this, { layout, inGauge, inRegion, truncated } = this.#projectorFor(gauge);
    const fixed = inGauge(gauge), kept = truncated(order), decomposition = inRegion(region.choices);
    const { codes, full } = this.#sample(region.choices);
    const parameters = this.#parameters(layout, fixed, gauge, pair), { coverage } = this.data;
    const view = {
      parameters,
      order: layout.order,
      mean: decomposition.fixed[0],
      variances: decomposition.variances.slice(0, spec.order),
      agreement: decomposition.agreement(kept, fixed),
      sample: { codes, full, truncated: predict(kept, fixed, codes) },
      background: this.#background,
      outside: coverage ? shareOutside(coverage, gaugeProbabilities(spec, gauge)) : 0,
      measured: request.measured ? this.#measured(request, kept, fixed) : null,
      comparison: pinned && this.#comparison(request, pinned, parameters.pairs),
      grid: regions && this.#grid([regions.map(({ choices }) => choices), order]),
      probe: request.probe ? probe(spec, layout, fixed, request.probe) : null,
      terms: request.terms ? strongest(spec, layout, fixed) : null,
    };
    return { request, view };
  });
}
