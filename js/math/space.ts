/** Sequence space. An index is a zero-based place; a code is an offset in that place's alphabet. */

export interface Space {
  /** The user's label of each index. */
  positions: string[];
  alphabets: string[];
  /** Every character, in the order in which pictures show them. */
  characters: string;
}

/** A feature: the characters that some positions must have, one for each of `indices`. */
export interface Feature {
  indices: number[];
  characters: string;
}

export function unknownCharacter(space: Space, index: number, character: string): Error {
  return new Error(
    `Position ${space.positions[index]} has no character '${character}'; ` +
      `choose from ${space.alphabets[index]}.`,
  );
}

export function checkLength(space: Space, what: string, length: number): void {
  if (length !== space.positions.length) {
    throw new Error(
      `The ${what} has length ${length}; the model has length ${space.positions.length}.`,
    );
  }
}

export function encode(space: Space, sequence: string): Uint8Array {
  checkLength(space, "sequence", sequence.length);
  return Uint8Array.from(sequence.toUpperCase(), (character, index) => {
    const code = space.alphabets[index].indexOf(character);
    if (code < 0) throw unknownCharacter(space, index, character);
    return code;
  });
}

export function decode(space: Space, codes: ArrayLike<number>): string {
  return Array.from(codes, (code, index) => space.alphabets[index][code]).join("");
}

/** A sequence, or its start, to stand in a label. */
export const shortened = (sequence: string): string =>
  sequence.length <= 16 ? sequence : sequence.slice(0, 12) + "…";

export function augmented(space: Space, feature: Feature): string {
  const characters = space.positions.map(() => "*");
  feature.indices.forEach((index, k) => characters[index] = feature.characters[k]);
  return characters.join("");
}

/** The feature by position, as in "41L 54G". */
export function featureName(space: Space, { indices, characters }: Feature): string {
  const joint = /\d/.test(space.characters) || space.positions.some((label) => /\D$/.test(label))
    ? ":"
    : "";
  return indices.map((index, k) => space.positions[index].replace("-", "−") + joint + characters[k])
    .join(" ") ||
    "constant";
}
