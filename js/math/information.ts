/** The plug-in mutual information of information/estimates.py, for values without ties. */

function equalFrequencyBins(values: Float64Array, count: number): number[] {
  const bins = new Array<number>(values.length);
  [...values.keys()].sort((a, b) => values[a] - values[b])
    .forEach((row, rank) => bins[row] = Math.floor((rank + 0.5) / values.length * count));
  return bins;
}

export function mutualInformation(xs: Float64Array, ys: Float64Array, count: number): number {
  const entropy = (cells: number[]) =>
    [...Map.groupBy(cells, (cell) => cell).values()]
      .reduce(
        (bits, { length }) => bits - length / cells.length * Math.log2(length / cells.length),
        0,
      );
  const [a, b] = [xs, ys].map((values) => equalFrequencyBins(values, count));
  return entropy(a) + entropy(b) - entropy(a.map((bin, row) => bin * count + b[row]));
}
