/** Remembers the last few results, by the JSON of their argument. */
export function memo<Key, Value>(
  capacity: number,
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    const text = JSON.stringify(key);
    const value = values.get(text) ?? compute(key);
    values.delete(text);
    values.set(text, value);
    if (values.size > capacity) values.delete(values.keys().next().value!);
    return value;
  };
}
