import { parsePattern, patternOf, resolve, reweighted, toggled } from "../math/region.ts";
import { assertClose } from "./assert.ts";

const space = { positions: ["1"], alphabets: ["ACGT"], characters: "ACGT" };

Deno.test("a click keeps one letter, then toggles, and never empties a position", () => {
  let region = parsePattern(space, ".");
  const patterns = [2, 0, 1, 0, 1, 2].map((code) =>
    patternOf(region = toggled(space, region, 0, code))
  );
  assertClose(patterns, ["G", "[AG]", "[^T]", "[CG]", "G", "."], "clicks");
});

Deno.test("a drag scales the other letters in proportion", () => {
  const dragged = (pattern: string, weight: number) =>
    resolve(space, reweighted(space, parsePattern(space, pattern), 0, 0, weight))[0];
  assertClose(dragged("[ACG]", 0.6), [0.6, 0.2, 0.2, 0], "up");
  assertClose(dragged("A", 0.7), [0.7, 0.1, 0.1, 0.1], "down from one letter");
  assertClose(dragged(".", 7), [1, 0, 0, 0], "past the top");
});
