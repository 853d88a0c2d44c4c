// A density map's contour, by surface nets: each cell that the contour cuts gets a vertex, and each cut edge a quad.

class DensityMap {
  constructor(map) {
    const [, a, b, c] = map.axes,
      volume = dot(a, cross(b, c));
    Object.assign(this, map, { values: bytesOf(map.values) });
    this.strides = [1, map.size[0], map.size[0] * map.size[1]];
    this.reciprocal = [cross(b, c), cross(c, a), cross(a, b)].map((row) => mix(1 / volume, row, 0, row));
  }

  /** In the map's own units. A level is from 0 to 255, like the values. */
  valueOf(level) {
    return this.least + (level / 255) * (this.greatest - this.least);
  }

  /** Somewhat over halfway from the solvent to what is typical at the atoms, but clear of the noise. */
  firstLevel(coordinates, count) {
    const median = (list) => list.sort()[list.length >> 1] ?? 0,
      atAtoms = [];
    for (let point = 0; point < count; point++) {
      const indices = this.reciprocal.map((row) =>
        Math.round(dot(row, minus(vectorAt(coordinates, point), this.axes[0]))),
      );
      if (indices.every((index, d) => index >= 0 && index < this.size[d]))
        atAtoms.push(this.values[dot(indices, this.strides)]);
    }
    const solvent = median(this.values.slice()),
      deviation = Math.sqrt(this.values.reduce((sum, value) => sum + (value - solvent) ** 2, 0) / this.values.length);
    return Math.min(
      250,
      Math.round(solvent + Math.max(deviation, 0.55 * (median(Uint8Array.from(atAtoms)) - solvent))),
    );
  }

  /** At the mean of the places where the contour cuts a cell's edges. */
  addVertex(mesh, indices, corners) {
    const sum = [0, 0, 0],
      slope = [0, 0, 0];
    let cuts = 0;
    for (let corner = 0; corner < 8; corner++)
      for (let d = 0; d < 3; d++) {
        if (corner & (1 << d)) continue;
        const from = corners[corner],
          to = corners[corner | (1 << d)];
        slope[d] += to - from;
        if (from > 0 === to > 0) continue;
        for (let e = 0; e < 3; e++) sum[e] += e === d ? from / (from - to) : (corner >> e) & 1;
        cuts++;
      }
    const place = indices.reduce(
      (total, index, d) => mix(1, total, index + sum[d] / cuts, this.axes[d + 1]),
      this.axes[0],
    );
    return mesh.vertex(
      place,
      unit(slope.reduce((total, part, d) => mix(1, total, part, this.reciprocal[d]), [0, 0, 1e-9])),
    );
  }

  contour(level) {
    const { values, size, strides } = this,
      mesh = new Mesh(),
      vertexOf = new Int32Array(values.length),
      corners = new Float32Array(8);
    const offsets = Array.from(corners, (_, corner) => dot([corner & 1, (corner >> 1) & 1, corner >> 2], strides));
    for (let k = 0; k + 1 < size[2]; k++)
      for (let j = 0; j + 1 < size[1]; j++)
        for (let i = 0, cell = j * strides[1] + k * strides[2]; i + 1 < size[0]; i++, cell++) {
          let inside = 0;
          for (let corner = 0; corner < 8; corner++)
            inside += (corners[corner] = values[cell + offsets[corner]] - level + 0.5) > 0;
          if (inside % 8 === 0) continue;
          const indices = [i, j, k];
          vertexOf[cell] = this.addVertex(mesh, indices, corners);
          for (let d = 0; d < 3; d++) {
            const e = (d + 1) % 3,
              f = (d + 2) % 3;
            if (corners[0] > 0 === corners[1 << d] > 0 || !indices[e] || !indices[f]) continue;
            mesh.quad(...[0, strides[e], strides[e] + strides[f], strides[f]].map((back) => vertexOf[cell - back]), 0);
          }
        }
    return mesh;
  }
}
