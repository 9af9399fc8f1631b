/** Numbers and names as text. */

const withMinus = (text: string) =>
  (Number(text) === 0 ? text.replace("-", "") : text).replace("-", "−");

export const fixed = (value: number, digits = 2): string =>
  Number.isFinite(value) ? withMinus(value.toFixed(digits)) : "–";

/** Two decimals, or two significant digits where those would show nothing. */
export const brief = (value: number): string =>
  Math.abs(value) < 0.005 && Math.abs(value) > 1e-12
    ? withMinus(value.toPrecision(2))
    : fixed(value);

/** Three decimals, or three significant digits where those would show nothing. */
export const precise = (value: number): string =>
  Math.abs(value) < 0.01 && Math.abs(value) > 1e-12
    ? withMinus(value.toPrecision(3))
    : fixed(value, 3);

export const short = (value: number): string => withMinus(String(Number(value.toPrecision(6))));

export const orderName = (order: number): string =>
  ["constant", "additive", "pairwise"][order] ?? `order ${order}`;

export const signed = (value: number): string => (value > 1e-12 ? "+" : "") + brief(value);
