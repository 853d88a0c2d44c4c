// Draws balls, sticks and triangles into a depth buffer, pixel by pixel. That needs no graphics card, which a login node or a
// remote desktop may lack. Places are in pixels, with x to the right, y down and z towards the eye.

const LIGHT = [-0.38, -0.52, 0.765],
  HIGHLIGHT = [-0.2, -0.277, 0.94];

class Raster {
  constructor(width, height) {
    Object.assign(this, { width, height, image: new ImageData(width, height) });
    this.depth = new Float32Array(width * height);
    this.owner = new Int32Array(width * height); // the point that a pixel shows
    this.normalX = new Float32Array(width * height);
    this.normalY = new Float32Array(width * height);
  }

  clear() {
    this.depth.fill(-Infinity);
  }

  /** A stick with round ends from point a to point b, each of which owns its half. If they are one, it is a ball. */
  stick(places, a, b, radius, ownerOfA = a, ownerOfB = b) {
    const { width, height, depth, owner, normalX, normalY } = this;
    const ax = places[3 * a],
      ay = places[3 * a + 1],
      az = places[3 * a + 2];
    const dx = places[3 * b] - ax,
      dy = places[3 * b + 1] - ay,
      dz = places[3 * b + 2] - az;
    const flat = dx * dx + dy * dy,
      perFlat = flat > 1e-6 ? 1 / flat : 0,
      squared = radius * radius;
    const lean = flat > 1e-6 ? dz / Math.sqrt(flat * (flat + dz * dz)) : 0;
    const top = Math.max(0, Math.ceil(Math.min(ay, ay + dy) - radius)),
      bottom = Math.min(height - 1, Math.max(ay, ay + dy) + radius);
    for (let y = top; y <= bottom; y++) {
      // Only the part of the stick within a radius of this row can reach it.
      const from = dy ? Math.min(1, Math.max(0, (y - ay - radius) / dy)) : 0,
        to = dy ? Math.min(1, Math.max(0, (y - ay + radius) / dy)) : 1;
      const right = Math.min(width - 1, ax + Math.max(from * dx, to * dx) + radius);
      for (let x = Math.max(0, Math.ceil(ax + Math.min(from * dx, to * dx) - radius)); x <= right; x++) {
        // The stick is a row of balls, of which the one at `along` stands highest over this pixel.
        const px = x - ax,
          py = y - ay,
          foot = (px * dx + py * dy) * perFlat;
        const room = squared - (px - foot * dx) ** 2 - (py - foot * dy) ** 2;
        if (room <= 0) continue;
        const along = perFlat ? Math.min(1, Math.max(0, foot + lean * Math.sqrt(room))) : dz > 0 ? 1 : 0;
        const offX = px - along * dx,
          offY = py - along * dy,
          rise = squared - offX * offX - offY * offY;
        if (rise <= 0) continue;
        const z = az + along * dz + Math.sqrt(rise),
          pixel = y * width + x;
        if (z <= depth[pixel] + 0.1) continue; // of two surfaces that coincide, the first stays
        depth[pixel] = z;
        owner[pixel] = foot < 0.5 ? ownerOfA : ownerOfB;
        normalX[pixel] = offX / radius;
        normalY[pixel] = offY / radius;
      }
    }
  }

  /** A mesh's triangles, with its vertices' places and normals as the eye sees them. Both sides are alike. */
  triangles(triangles, places, normals) {
    const { width, height, depth, owner, normalX, normalY } = this;
    for (let k = 0; k < triangles.length; k += 4) {
      const a = 3 * triangles[k],
        b = 3 * triangles[k + 1],
        c = 3 * triangles[k + 2];
      const ax = places[a],
        ay = places[a + 1],
        bx = places[b] - ax,
        by = places[b + 1] - ay,
        cx = places[c] - ax,
        cy = places[c + 1] - ay;
      const perArea = 1 / (bx * cy - by * cx);
      const left = Math.max(0, Math.ceil(ax + Math.min(0, bx, cx))),
        right = Math.min(width - 1, ax + Math.max(0, bx, cx)),
        bottom = Math.min(height - 1, ay + Math.max(0, by, cy));
      for (let y = Math.max(0, Math.ceil(ay + Math.min(0, by, cy))); y <= bottom; y++)
        for (let x = left; x <= right; x++) {
          const v = ((x - ax) * cy - (y - ay) * cx) * perArea,
            w = (bx * (y - ay) - by * (x - ax)) * perArea,
            u = 1 - v - w;
          if (!(u >= -1e-6 && v >= -1e-6 && w >= -1e-6)) continue;
          const z = u * places[a + 2] + v * places[b + 2] + w * places[c + 2],
            pixel = y * width + x;
          if (z <= depth[pixel]) continue;
          const nx = u * normals[a] + v * normals[b] + w * normals[c],
            ny = u * normals[a + 1] + v * normals[b + 1] + w * normals[c + 1],
            nz = u * normals[a + 2] + v * normals[b + 2] + w * normals[c + 2];
          const scale = (nz < -0.3 ? -1 : 1) / Math.sqrt(nx * nx + ny * ny + nz * nz);
          depth[pixel] = z;
          owner[pixel] = triangles[k + 3];
          normalX[pixel] = scale * nx;
          normalY[pixel] = scale * ny;
        }
    }
  }

  /** Lights the pixels, fades them with distance, and darkens those beside something nearer by more than `gap`.
   * `colours` has red, green and blue for each point. */
  paint(colours, far, near, gap, reach) {
    const { width, height, depth, owner, normalX, normalY } = this,
      out = this.image.data,
      down = reach * width;
    for (let y = 0, pixel = 0; y < height; y++)
      for (let x = 0; x < width; x++, pixel++) {
        const z = depth[pixel];
        out[4 * pixel + 3] = z === -Infinity ? 0 : 255;
        if (z === -Infinity) continue;
        const nx = normalX[pixel],
          ny = normalY[pixel],
          nz = Math.sqrt(Math.max(0, 1 - nx * nx - ny * ny));
        const inside = x >= reach && y >= reach && x < width - reach && y < height - reach;
        const beside = inside
          ? Math.max(depth[pixel - reach], depth[pixel + reach], depth[pixel - down], depth[pixel + down])
          : z;
        const diffuse = 0.4 + 0.2 * nz + 0.5 * Math.max(0, nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]);
        const glint = nx * HIGHLIGHT[0] + ny * HIGHLIGHT[1] + nz * HIGHLIGHT[2];
        const fog = 0.5 * Math.min(1, Math.max(0, (near - z) / (near - far))) ** 2;
        const lit = (1 - fog) * diffuse * (beside - z > gap ? 0.55 : 1),
          white = 255 * fog + (glint > 0.9 ? 60 * glint ** 40 : 0);
        for (let c = 0; c < 3; c++) out[4 * pixel + c] = colours[3 * owner[pixel] + c] * lit + white;
      }
  }

  /** After `paint`: lays another raster's surface over this one, like glass, which shows most where it is seen edge on. */
  glaze(glass, colour) {
    const out = this.image.data;
    for (let pixel = 0; pixel < this.depth.length; pixel++) {
      if (glass.depth[pixel] <= this.depth[pixel]) continue;
      const nx = glass.normalX[pixel],
        ny = glass.normalY[pixel],
        nz = Math.sqrt(Math.max(0, 1 - nx * nx - ny * ny));
      const lit = 0.6 + 0.55 * Math.max(0, nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]),
        opacity = 0.2 + 0.55 * (1 - nz) ** 2,
        share = out[4 * pixel + 3] ? opacity : 1;
      for (let c = 0; c < 3; c++)
        out[4 * pixel + c] = share * lit * colour[c] + (1 - share) * (share < 1 ? out[4 * pixel + c] : 0);
      out[4 * pixel + 3] ||= 255 * opacity;
    }
  }

  /** The point that is seen at a pixel, or -1. */
  pointAt(x, y) {
    if (x < 0 || x >= this.width) return -1;
    const pixel = Math.floor(y) * this.width + Math.floor(x);
    return this.depth[pixel] > -Infinity ? this.owner[pixel] : -1;
  }
}
