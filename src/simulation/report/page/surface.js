// A density map's contour, by surface nets: each cell that the contour cuts gets a vertex, and each cut edge a quad.

const ZONE = 0.5; // nm around the atoms

class DensityMap {
  /** The model is so many points at these coordinates. */
  constructor(map, coordinates, count) {
    const [, a, b, c] = map.axes,
      volume = dot(a, cross(b, c));
    Object.assign(this, map, { values: bytesOf(map.values) });
    this.strides = [1, map.size[0], map.size[0] * map.size[1]];
    this.reciprocal = [cross(b, c), cross(c, a), cross(a, b)].map((row) => mix(1 / volume, row, 0, row));
    this.cells = Array.from({ length: count }, (_, point) =>
      this.reciprocal.map((row) => Math.round(dot(row, minus(vectorAt(coordinates, point), this.axes[0])))),
    ).filter((indices) => indices.every((index, d) => index >= 0 && index < this.size[d]));
    this.isNear = this.findZone();
  }

  /** For each of the map's points, whether it is within ZONE of one that holds an atom. */
  findZone() {
    const isNear = new Uint8Array(this.values.length),
      ball = [];
    const [I, J, K] = this.reciprocal.map((row) => Math.min(8, Math.ceil(ZONE * Math.hypot(...row))));
    const reach = Math.max(ZONE, ...this.axes.slice(1).map((step) => 1.8 * Math.hypot(...step)));
    for (let i = -I; i <= I; i++)
      for (let j = -J; j <= J; j++)
        for (let k = -K; k <= K; k++)
          if (Math.hypot(...mix(1, mix(i, this.axes[1], j, this.axes[2]), k, this.axes[3])) <= reach)
            ball.push([i, j, k]);
    const [sizeI, sizeJ, sizeK] = this.size;
    for (const [i0, j0, k0] of new Map(this.cells.map((cell) => [dot(cell, this.strides), cell])).values())
      for (const step of ball) {
        const i = i0 + step[0],
          j = j0 + step[1],
          k = k0 + step[2];
        if (i >= 0 && j >= 0 && k >= 0 && i < sizeI && j < sizeJ && k < sizeK) isNear[i + sizeI * (j + sizeJ * k)] = 1;
      }
    return isNear;
  }

  /** In the map's own units. A level is from 0 to 255, like the values. */
  valueOf(level) {
    return this.least + (level / 255) * (this.greatest - this.least);
  }

  /** Somewhat over halfway from the solvent to what is typical at the atoms, but clear of the noise. */
  firstLevel() {
    const median = (list) => list.sort()[list.length >> 1] ?? 0;
    const solvent = median(this.values.slice()),
      typical = median(Uint8Array.from(this.cells, (indices) => this.values[dot(indices, this.strides)]));
    const deviation = Math.sqrt(
      this.values.reduce((sum, value) => sum + (value - solvent) ** 2, 0) / this.values.length,
    );
    return Math.min(250, Math.round(solvent + Math.max(deviation, 0.55 * (typical - solvent))));
  }

  /** As for one subunit in the map of many. A model that has missed its density must be seen to have. */
  liesMostlyElsewhere(level) {
    const inside = this.cells.filter((indices) => this.values[dot(indices, this.strides)] >= level).length;
    const far = this.values.reduce((sum, value, k) => sum + (value < level ? 0 : this.isNear[k] ? -1 : 1), 0);
    return far > 0 && inside > this.cells.length / 3;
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

  contour(level, isZoned) {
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
          for (let d = 0; d < 3 && (!isZoned || this.isNear[cell]); d++) {
            const e = (d + 1) % 3,
              f = (d + 2) % 3;
            if (corners[0] > 0 === corners[1 << d] > 0 || !indices[e] || !indices[f]) continue;
            mesh.quad(...[0, strides[e], strides[e] + strides[f], strides[f]].map((back) => vertexOf[cell - back]), 0);
          }
        }
    return mesh;
  }
}
