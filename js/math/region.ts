/** Regions: product distributions, in the form that Python's `Region.to_dict` gives. */

import { checkLength, shortened, type Space, unknownCharacter } from "./space.ts";

/** One position: the weights of named characters, and the total that the others share. */
export interface Choice {
  weights: Record<string, number>;
  rest: number;
}

export interface Region {
  name: string | null;
  description: string | null;
  choices: Choice[];
}

/** The probability of each code at each index. */
export type Probabilities = Float64Array[];

const ANY: Choice = { weights: {}, rest: 1 };

const unnamed = (choices: Choice[]): Region => ({ name: null, description: null, choices });

const listing = (characters: Iterable<string>, weight: number) =>
  Object.fromEntries(Array.from(characters, (character) => [character, weight]));

export const uniformRegion = (space: Space): Region => unnamed(space.positions.map(() => ANY));

export function around(sequence: string, rate: number): Region {
  return {
    name: null,
    description: `${Number((rate * 100).toPrecision(3))}% around ${shortened(sequence)}`,
    choices: Array.from(sequence, (c) => ({ weights: { [c]: 1 - rate }, rest: rate })),
  };
}

// Several panels resolve the same region in each frame. Regions and spaces never change.
const resolved = new WeakMap<Choice[], { space: Space; p: Probabilities }>();

export function resolve(space: Space, { choices }: Pick<Region, "choices">): Probabilities {
  if (resolved.get(choices)?.space !== space) {
    resolved.set(choices, { space, p: weigh(space, choices) });
  }
  return resolved.get(choices)!.p;
}

function weigh(space: Space, choices: Choice[]): Probabilities {
  checkLength(space, "pattern", choices.length);
  return choices.map(({ weights, rest }, index) => {
    const alphabet = space.alphabets[index];
    for (const [character, weight] of Object.entries(weights)) {
      const known = weight > 0 ? alphabet : space.characters;
      if (!known.includes(character)) throw unknownCharacter(space, index, character);
    }
    const others = [...alphabet].filter((character) => !(character in weights)).length;
    const row = Float64Array.from(alphabet, (character) => weights[character] ?? rest / others);
    const total = row.reduce((a, b) => a + b);
    if (!(total > 0)) {
      throw new Error(
        `The region is empty: it allows nothing at position ${space.positions[index]}.`,
      );
    }
    return row.map((weight) => weight / total);
  });
}

export function parsePattern(space: Space, pattern: string): Region {
  const tokens = pattern.trim().toUpperCase().match(/\[[^[\]]*\]|./gsu) ?? [];
  const region = unnamed(tokens.map((token) => {
    if (token === "." || token === "*") return ANY;
    if (token === "[" || token === "]") {
      throw new Error(
        `The pattern has an unmatched '${token}'. Write a set of characters as [LF].`,
      );
    }
    if (token === "[]" || token === "[^]") {
      throw new Error(`The region is empty: ${token} lists no character. Use '.' for any.`);
    }
    if (token.startsWith("[^")) return { weights: listing(token.slice(2, -1), 0), rest: 1 };
    return { weights: listing(token.startsWith("[") ? token.slice(1, -1) : token, 1), rest: 0 };
  }));
  resolve(space, region);
  return region;
}

export const isWeighted = (region: Region): boolean =>
  region.choices.some(({ weights, rest }) => {
    const values = Object.values(weights);
    return new Set(values).size > 1 || (rest > 0 && values.some(Boolean));
  });

/** The token of the characters that a choice allows, whatever their weights. */
export function tokenOf({ weights, rest }: Choice, alphabet?: string): string {
  const listed = Object.keys(weights).filter((c) => (weights[c] > 0) !== (rest > 0)).join("");
  if (rest) return listed ? `[^${listed}]` : ".";
  if (listed.length > 1 && listed.length === alphabet?.length) return ".";
  return listed.length === 1 ? listed : `[${listed}]`;
}

export const patternOf = (region: Region, space?: Space): string =>
  region.choices.map((choice, index) => tokenOf(choice, space?.alphabets[index])).join("");

export function regionLabel(region: Region): string {
  if (region.name) return region.name;
  if (isWeighted(region)) return region.description ?? "weighted region";
  const pattern = patternOf(region);
  return pattern.length <= 30 ? pattern : pattern.slice(0, 29) + "…";
}

export function sameDistribution(space: Space, first: Region, second: Region): boolean {
  const other = resolve(space, second);
  return resolve(space, first).every((row, index) =>
    row.every((weight, code) => Math.abs(weight - other[index][code]) < 1e-12)
  );
}

/** The region with new weights at one index, written as briefly as they allow. */
function withRow(space: Space, region: Region, index: number, row: number[]): Region {
  const alphabet = [...space.alphabets[index]];
  const allowed = alphabet.filter((_, code) => row[code] > 0);
  const excluded = alphabet.filter((_, code) => !(row[code] > 0));
  const top = Math.max(...row), floor = Math.min(...row);
  let choice: Choice;
  if (!allowed.length) choice = ANY;
  else if (row.every((weight) => !weight || top - weight < 1e-12)) {
    choice = excluded.length < allowed.length / 2
      ? { weights: listing(excluded, 0), rest: 1 }
      : { weights: listing(allowed, 1), rest: 0 };
  } else {
    const named = alphabet.map((c, code) => [c, row[code]] as const).filter(([, w]) => w > floor);
    choice = { weights: Object.fromEntries(named), rest: floor * (row.length - named.length) };
  }
  return unnamed(region.choices.with(index, choice));
}

/** A click: at a position that allows everything, keep only this character; else toggle it. */
export function toggled(space: Space, region: Region, index: number, code: number): Region {
  const row = [...resolve(space, region)[index]];
  if (row.every(Boolean)) return withRow(space, region, index, row.map((_, c) => +(c === code)));
  const weight = row[code] ? 0 : 1 / row.filter(Boolean).length;
  return withRow(space, region, index, row.with(code, weight));
}

/** A drag: give one character a probability, and scale the others to make room. */
export function reweighted(
  space: Space,
  region: Region,
  index: number,
  code: number,
  probability: number,
): Region {
  const row = [...resolve(space, region)[index]], weight = Math.min(1, Math.max(0, probability));
  const others = 1 - row[code];
  const scaled = row.map((old) =>
    (1 - weight) * (others > 1e-12 ? old / others : 1 / (row.length - 1))
  );
  return withRow(space, region, index, scaled.with(code, weight));
}

/** The sequence and rate of a region that `around` could have made. */
export function centreOf({ choices }: Region): { sequence: string; rate: number } | undefined {
  const rate = choices[0].rest, named = choices.map(({ weights }) => Object.entries(weights));
  const alike = named.every((entries, index) =>
    entries.length === 1 && entries[0][1] === 1 - rate && choices[index].rest === rate
  );
  return alike ? { sequence: named.map(([[character]]) => character).join(""), rate } : undefined;
}
