/** Checks against the cases that tests/widgets/test_parity.py writes. Run it through pytest. */

import { LocalEngine, type ModelData } from "../engine/local.ts";
import { requestOf, type Term, type View } from "../engine/view.ts";
import { fromText, unpack } from "../host.ts";
import { parsePattern, resolve } from "../math/region.ts";
import { checkState } from "../shared_state.ts";
import type { Spec } from "../state.ts";
import { assertClose, assertThrows } from "./assert.ts";

const cases = JSON.parse(Deno.readTextFileSync(Deno.args[0]));

function read<T>(text: Parameters<typeof fromText>[0]): T {
  const { content, buffers } = fromText(text);
  return unpack<T>(content, buffers);
}

/** A ranking without the names of tied terms, since rounding error decides their order. */
function untied<T extends Term>(terms: T[], score: (term: T) => number = ({ value }) => value) {
  const scores = terms.map((term) => Math.abs(score(term)));
  const tied = (k: number) =>
    !(scores[k] - scores[k + 1] > 1e-7) || scores[k - 1] - scores[k] <= 1e-7;
  return terms.map((term, k) => tied(k) ? scores[k] : term);
}

const comparable = ({ terms, probe, comparison, ...rest }: View) => ({
  ...rest,
  terms: terms!.map((ranking) => untied(ranking)),
  probe: { ...probe, terms: untied(probe!.terms) },
  comparison: {
    ...comparison,
    changes: untied(comparison!.changes, ({ value, before }) => value - before),
    flips: untied(
      comparison!.flips,
      ({ value, before }) => Math.min(Math.abs(value), Math.abs(before)),
    ),
    causes: untied(comparison!.causes),
  },
});

Deno.test("views match Python's", () => {
  for (const [k, { data, state, view }] of cases.views.entries()) {
    const { spec, model } = read<{ spec: Spec; model: ModelData }>(data);
    const own = new LocalEngine(spec, model).answer(requestOf(spec, state)).view;
    checkState(spec, state);
    assertClose(comparable(own), comparable(read(view)), `case ${k}`);
  }
});

Deno.test("patterns mean what they mean in Python", () => {
  const characters = "ACDEFGHIKLMNPQRSTVWY", positions = ["39", "40", "41", "54"];
  const space = { positions, alphabets: positions.map(() => characters), characters };
  for (const { pattern, p } of cases.patterns) {
    if (p) assertClose(resolve(space, parsePattern(space, pattern)), p, pattern);
    else assertThrows(() => parsePattern(space, pattern), pattern);
  }
});
