/** Where each orbit's block of parameters sits in the flat vector θ. Lower orders come first. */

export interface Orbit {
  indices: number[];
  offset: number;
  size: number;
}

export class Layout {
  readonly orbits: Orbit[] = [];
  readonly size: number = 0;
  readonly order: number;
  #byIndices = new Map<string, Orbit>();

  constructor(readonly sizes: number[], orbits: number[][]) {
    for (const indices of orbits) {
      const size = indices.reduce((product, index) => product * sizes[index], 1);
      const orbit = { indices, offset: this.size, size };
      this.orbits.push(orbit);
      this.#byIndices.set(indices.join(), orbit);
      this.size += size;
    }
    this.order = orbits[orbits.length - 1].length;
  }

  find(indices: number[]): Orbit | undefined {
    return this.#byIndices.get(indices.join());
  }

  /** The orbit whose block holds an offset. */
  orbitAt(offset: number): Orbit {
    let low = 0, high = this.orbits.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.orbits[middle].offset <= offset) low = middle;
      else high = middle - 1;
    }
    return this.orbits[low];
  }

  /** The all-order layout of the same positions. */
  completed(): Layout {
    if (this.order === this.sizes.length) return this;
    const subsets = this.sizes.reduce<number[][]>(
      (orbits, _, index) => orbits.concat(orbits.map((orbit) => [...orbit, index])),
      [[]],
    );
    return new Layout(this.sizes, subsets.sort((a, b) => a.length - b.length));
  }

  /** θ of a layout whose orbits are among these, with zeros for the rest. */
  embed(theta: Float64Array, source: Layout): Float64Array {
    const moved = new Float64Array(this.size);
    for (const { indices, offset, size } of source.orbits) {
      moved.set(theta.subarray(offset, offset + size), this.find(indices)!.offset);
    }
    return moved;
  }

  /** The layout of the orbits of up to `order` positions, whose θ is a prefix of this one's. */
  truncated(order: number): Layout {
    if (order >= this.order) return this;
    const kept = this.orbits.filter((orbit) => orbit.indices.length <= order);
    return new Layout(this.sizes, kept.map((orbit) => orbit.indices));
  }
}
