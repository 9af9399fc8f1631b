/** Checks against the cases that tests/widgets/test_parity.py writes. Run it through pytest. */

import { LocalEngine, type ModelData } from "../engine/local.ts";
import { unpack } from "../host.ts";
import { parsePattern, resolve } from "../math/region.ts";
import type { Spec } from "../state.ts";
import { assertClose, assertThrows } from "./assert.ts";

const cases = JSON.parse(Deno.readTextFileSync(Deno.args[0]));

function read<T>({ content, buffers }: { content: unknown; buffers: string[] }): T {
  const bytes = buffers.map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
  return unpack<T>(content, bytes.map(({ buffer }) => new DataView(buffer)));
}

Deno.test("views match Python's", () => {
  for (const [k, { data, state, view }] of cases.views.entries()) {
    const { spec, model } = read<{ spec: Spec; model: ModelData }>(data);
    assertClose(new LocalEngine(spec, model).view(state), read(view), `case ${k}`);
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
