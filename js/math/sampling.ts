/** Samples from a region. The numbers behind them are fixed, so points hold still during a drag. */

import type { Probabilities } from "./region.ts";

/** A number in [0, 1) hashed from a counter. panels/sampling.py gives the same ones. */
export function uniform(counter: number): number {
  let bits = Math.imul(counter + 1, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

export function sample(p: Probabilities, count: number): Uint8Array {
  const codes = new Uint8Array(count * p.length);
  for (let cell = 0; cell < codes.length; cell++) {
    const weights = p[cell % p.length];
    let code = 0, left = uniform(cell);
    while (code < weights.length - 1 && (left -= weights[code]) >= 0) code++;
    codes[cell] = code;
  }
  return codes;
}
