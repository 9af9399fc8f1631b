/** Compares nested data, with numbers to 1e-9. */
export function assertClose(actual: unknown, expected: unknown, path: string): void {
  if (actual && expected && typeof actual === "object" && typeof expected === "object") {
    for (const key of new Set([...Object.keys(actual), ...Object.keys(expected)])) {
      assertClose(Reflect.get(actual, key), Reflect.get(expected, key), `${path}.${key}`);
    }
    return;
  }
  const close = typeof actual === "number" && typeof expected === "number" &&
    Math.abs(actual - expected) <= 1e-9 * Math.max(1, Math.abs(expected));
  if (!close && !Object.is(actual, expected)) {
    throw new Error(`${path}: ${actual}, not ${expected}`);
  }
}

export function assertThrows(action: () => unknown, what: string): void {
  try {
    action();
  } catch {
    return;
  }
  throw new Error(`${what} was accepted`);
}
