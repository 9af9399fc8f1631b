/** The engine that projects in the browser, so that a drag never waits for a kernel. */

import { type Gauge, gaugeProbabilities } from "../math/gauge.ts";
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

export class LocalEngine implements Engine {
  #layout: Layout;
  #background: Float64Array;

  constructor(private spec: Spec, private data: ModelData) {
    this.#layout = layoutOf(spec, data.orbits);
    const codes = sample(resolve(spec, uniformRegion(spec)), spec.nSamples);
    this.#background = predict(this.#layout, data.theta, codes);
  }

  #truncated = memo(4, (order: number) => this.#layout.truncated(order));

  #inRegion = memo(2, (choices: Region["choices"]) => {
    const p = resolve(this.spec, { name: null, description: null, choices });
    const fixed = project(this.#layout, this.data.theta, p);
    const codes = sample(p, this.spec.nSamples);
    const full = predict(this.#layout, this.data.theta, codes);
    return { decomposition: new Decomposition(this.#layout, fixed, p), codes, full };
  });

  #inGauge = memo(2, (gauge: Gauge) => {
    if (gauge.region) return this.#inRegion(gauge.region.choices).decomposition.fixed;
    return project(this.#layout, this.data.theta, gaugeProbabilities(this.spec, gauge));
  });

  view({ gauge, region, order, pair }: State): View {
    const fixed = this.#inGauge(gauge), kept = this.#truncated(order);
    const { decomposition, codes, full } = this.#inRegion(region.choices);
    const p = gaugeProbabilities(this.spec, gauge);
    return {
      parameters: parametersOf(this.spec, this.#layout, fixed, p, pair),
      mean: decomposition.fixed[0],
      variances: decomposition.variances,
      agreement: decomposition.agreement(kept, fixed),
      sample: { codes, full, truncated: predict(kept, fixed, codes) },
      background: this.#background,
    };
  }
}
