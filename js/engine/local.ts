/** The engine that projects in the browser, so that a drag never waits for a kernel. */

import { etaOf, fillsAllOrders, type Gauge, gaugeProbabilities } from "../math/gauge.ts";
import { Layout } from "../math/layout.ts";
import { Decomposition } from "../math/moments.ts";
import { predict } from "../math/prediction.ts";
import { project } from "../math/projection.ts";
import { type Region, resolve, uniformRegion } from "../math/region.ts";
import { sample } from "../math/sampling.ts";
import type { Spec, State } from "../state.ts";
import { memo } from "./memo.ts";
import { parametersOf } from "./parameters.ts";
import type { Engine, View } from "./view.ts";

export interface ModelData {
  theta: Float64Array;
  /** Each orbit's order, then its indices, in the order of θ. */
  orbits: Int32Array;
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
  constructor(private spec: Spec, readonly layout: Layout, readonly theta: Float64Array) {}

  truncated = memo(4, (order: number) => this.layout.truncated(order));

  inRegion = memo(2, (choices: Region["choices"]) => {
    const p = resolve(this.spec, { choices });
    return new Decomposition(this.layout, project(this.layout, this.theta, p), p);
  });

  inGauge = memo(2, (gauge: Gauge) => {
    // Python sends θ in the gauge of a penalty, so the matrix can stay there.
    if (gauge.name === "penalty") return this.theta;
    if (gauge.region && gauge.lam === "inf") return this.inRegion(gauge.region.choices).fixed;
    const p = gaugeProbabilities(this.spec, this.spec.best, gauge);
    return project(this.layout, this.theta, p, this.layout.sizes.map((size) => etaOf(gauge, size)));
  });
}

export class LocalEngine implements Engine {
  #own: Projector;
  #allOrder?: Projector;
  #background: Float64Array;

  constructor(private spec: Spec, data: ModelData) {
    this.#own = new Projector(spec, layoutOf(spec, data.orbits), data.theta);
    this.#background = this.#sample(uniformRegion(spec).choices).full;
  }

  #sample = memo(2, (choices: Region["choices"]) => {
    const codes = sample(resolve(this.spec, { choices }), this.spec.nSamples);
    return { codes, full: predict(this.#own.layout, this.#own.theta, codes) };
  });

  #projectorFor(gauge: Gauge): Projector {
    if (!fillsAllOrders(gauge)) return this.#own;
    if (!this.#allOrder) {
      const { layout, theta } = this.#own, complete = layout.completed();
      this.#allOrder = new Projector(this.spec, complete, complete.embed(theta, layout));
    }
    return this.#allOrder;
  }

  view({ gauge, region, order, pair }: State): View {
    const { spec } = this, { layout, inGauge, inRegion, truncated } = this.#projectorFor(gauge);
    const fixed = inGauge(gauge), kept = truncated(order), decomposition = inRegion(region.choices);
    const { codes, full } = this.#sample(region.choices);
    const p = gaugeProbabilities(spec, spec.best, gauge);
    return {
      parameters: parametersOf(spec, layout, fixed, p, pair),
      order: layout.order,
      mean: decomposition.fixed[0],
      variances: decomposition.variances.slice(0, spec.order),
      agreement: decomposition.agreement(kept, fixed),
      sample: { codes, full, truncated: predict(kept, fixed, codes) },
      background: this.#background,
    };
  }
}
