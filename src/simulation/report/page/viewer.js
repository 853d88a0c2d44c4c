// The model in three dimensions: its frames, the view of them, and the controls.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const mix = (p, a, q, b) => a.map((value, k) => p * value + q * b[k]);
const unit = (a) => a.map((value) => value / Math.hypot(...a));

/** Three coordinates for each point, which are NaN if it is absent. */
function unpack(frame) {
  const bytes = new DataView(Uint8Array.from(atob(frame.points), (character) => character.charCodeAt(0)).buffer);
  const words = Array.from({ length: bytes.byteLength / 2 }, (_, k) => bytes.getInt16(2 * k, true));
  return Float64Array.from(words, (word) => (word === -32768 ? NaN : frame.scale * word));
}

/** The directions of greatest and of next greatest spread, by power iteration. */
function principalAxes(points) {
  const centre = [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const arms = points.map((point) => mix(1, point, -1, centre));
  const leading = (start, across) => {
    const flattened = (vector) => mix(1, vector, -dot(vector, across), across);
    let direction = unit(flattened(start));
    for (let round = 0; round < 30; round++) {
      const pulled = unit(flattened(arms.reduce((sum, arm) => mix(1, sum, dot(arm, direction), arm), [0, 0, 0])));
      if (Math.abs(dot(pulled, across)) < 1e-6) direction = pulled;
    }
    return direction;
  };
  const first = leading([0.8, 0.5, 0.3], [0, 0, 0]);
  return [first, leading([-0.4, 0.9, 0.2], first)];
}

/** Turns two of a view's axes about the third. */
function turn(axes, first, second, angle) {
  const [a, b] = [axes[first], axes[second]];
  axes[first] = mix(Math.cos(angle), a, Math.sin(angle), b);
  axes[second] = mix(Math.cos(angle), b, -Math.sin(angle), a);
}

/** Each has the radii of balls and sticks, and the pairs of points that the sticks join. */
function stylesOf(scene, size) {
  if (scene.kind === "mechanism")
    return new Map([["links", { ball: size / 36, stick: size / 70, lone: size / 30, links: scene.bonds }]]);
  if (scene.kind === "beads") {
    const links = scene.bonds.length ? scene.bonds : scene.trace;
    return new Map([
      ["beads", { ball: 0.24, stick: 0.13, links }],
      ["tube", { ball: 0.12, stick: 0.12, links }],
    ]);
  }
  const styles = [
    ["sticks", { ball: 0.042, stick: 0.042, lone: 0.12, links: scene.bonds }],
    ["spheres", { ball: 0.165, links: [] }],
  ];
  if (scene.trace.length) styles.push(["backbone", { ball: 0, stick: 0.1, links: scene.trace }]);
  return new Map(scene.owners.length > 4000 ? [styles[1], styles[0], ...styles.slice(2)] : styles);
}

class Viewer {
  constructor(data) {
    Object.assign(this, {
      scene: data.scene,
      unit: data.run.length_unit,
      canvas: byId("canvas"),
      index: 0,
      rasters: new Map(),
    });
    this.count = this.scene.owners.length;
    this.isBonded = new Set(this.scene.bonds);
    this.places = new Float32Array(3 * this.count);
    this.resetView();
    this.colourings = colouringsOf(data);
    this.styles = stylesOf(this.scene, Math.max(...this.span));
    for (const [id, choices] of [
      ["colouring", this.colourings],
      ["style", this.styles],
    ]) {
      filled(
        byId(id),
        {},
        [...choices.keys()].map((name) => element("option", {}, [name])),
      );
      byId(id).addEventListener("change", () => this.show(this.index));
    }
    this.listen();
  }

  /** Fits all the frames into view, with their longest direction along the longer side. */
  resetView() {
    const { frames, kind } = this.scene,
      sample = [];
    const framesApart = Math.ceil(frames.length / 60),
      pointsApart = Math.ceil(this.count / 1500);
    for (let f = frames.length - 1; f >= 0; f -= framesApart) {
      const coordinates = unpack(frames[f]);
      for (let p = 0; p < this.count; p += pointsApart)
        if (!Number.isNaN(coordinates[3 * p])) sample.push([...coordinates.subarray(3 * p, 3 * p + 3)]);
    }
    const corners = boxEdges(frames[0].box).flat();
    const isFlat = kind === "mechanism" && sample.every((point) => point[2] === sample[0][2]);
    let [right, up] = [
      [1, 0, 0],
      [0, 1, 0],
    ];
    if (kind !== "mechanism")
      [right, up] = corners.length ? boxAxes(frames[0].box) : principalAxes(sample.filter((_, k) => k % 7 === 0));
    if (kind !== "mechanism" && this.canvas.clientHeight > this.canvas.clientWidth) [right, up] = [up, right];
    this.axes = [right, up, cross(right, up)];
    if ((corners.length || kind === "mechanism") && !isFlat)
      [
        [0, 2, 0.25],
        [1, 2, -0.2],
      ].forEach((step) => turn(this.axes, ...step));
    // A slab would be lost in the whole of its long box.
    const reach = extent([sample.map((point) => Math.hypot(...point))])[1];
    const shown = corners.map((corner) => corner.map((value) => Math.sign(value) * Math.min(Math.abs(value), reach)));
    const ranges = this.axes.map((axis) => extent([[...sample, ...shown].map((point) => dot(axis, point))]));
    const longest = Math.max(...ranges.map(([low, high]) => high - low)) || 1;
    this.span = ranges.map(
      ([low, high]) => high - low + (kind === "mechanism" ? 0.15 * longest : 0.4 + 0.04 * longest),
    );
    this.centre = ranges.reduce((sum, [low, high], k) => mix(1, sum, (low + high) / 2, this.axes[k]), [0, 0, 0]);
    this.zoom = 1;
  }

  /** In pixels of the page for each unit of length. */
  get scale() {
    return this.zoom * Math.min(this.canvas.clientWidth / this.span[0], (this.canvas.clientHeight - 24) / this.span[1]);
  }

  show(index) {
    const frame = this.scene.frames[index],
      mobility = this.scene.mobility_of_step?.[frame.step];
    const key = `${byId("colouring").value} ${mobility}`;
    if (key !== this.colourKey) {
      const { colourOf, legend } = this.colourings.get(byId("colouring").value)(mobility);
      this.colours = Uint8Array.from(this.scene.owners.flatMap((_, point) => channels(colourOf(point))));
      byId("legend").replaceChildren(...legendItems(legend));
    }
    Object.assign(this, { index, colourKey: key, coordinates: unpack(frame) });
    this.redraw();
  }

  /** Draws coarsely while things move, and finely once they rest. */
  redraw() {
    clearTimeout(this.refinement);
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      this.draw(1);
    });
    this.refinement = setTimeout(() => this.drawFinely(), 160);
  }

  drawFinely() {
    cancelAnimationFrame(this.pending);
    this.pending = null;
    this.draw(2);
  }

  /** A place on a raster with so many pixels to each of the page's. */
  projector(fineness) {
    const scale = fineness * this.scale,
      [right, up, out] = this.axes,
      middle = [this.raster.width / 2, this.raster.height / 2 - 8 * fineness];
    return (x, y, z) => {
      const arm = [x - this.centre[0], y - this.centre[1], z - this.centre[2]];
      return [middle[0] + scale * dot(right, arm), middle[1] - scale * dot(up, arm), scale * dot(out, arm)];
    };
  }

  draw(fineness) {
    const { canvas, places, coordinates } = this,
      style = this.styles.get(byId("style").value);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(1, fineness * size));
    const kept = this.rasters.get(fineness);
    const raster = (this.raster = kept?.width === width && kept.height === height ? kept : new Raster(width, height));
    this.rasters.set(fineness, raster);
    const project = this.projector(fineness),
      pixels = (radius) => Math.max(0.8, radius * fineness * this.scale);
    for (let k = 0; k < places.length; k += 3)
      places.set(project(coordinates[k], coordinates[k + 1], coordinates[k + 2]), k);

    raster.clear();
    for (let k = 0; k < style.links.length; k += 2)
      raster.stick(places, style.links[k], style.links[k + 1], pixels(style.stick));
    const standsOut = (p) => style.lone && (this.scene.owners[p] < 0 || !this.isBonded.has(p)); // ground, or an ion
    for (let p = 0; p < this.count && style.ball > 0; p++)
      raster.stick(places, p, p, pixels(standsOut(p) ? style.lone : style.ball));
    const [far, near] = extent([places.filter((_, k) => k % 3 === 2)]),
      thickness = pixels(style.ball || style.stick);
    raster.paint(this.colours, far - 6 * thickness, near, Math.max(1.5 * thickness, 4 * fineness), fineness);
    Object.assign(canvas, { width, height }).getContext("2d").putImageData(raster.image, 0, 0);
    this.drawBox(project, fineness);
    const length = roundStep(50 / this.scale);
    byId("ruler").textContent = `${number(length)} ${this.unit}`;
    byId("ruler").style.width = `${length * this.scale}px`;
  }

  drawBox(project, fineness) {
    const pen = Object.assign(this.canvas.getContext("2d"), {
      strokeStyle: GREY,
      lineWidth: fineness,
      globalCompositeOperation: "destination-over",
    });
    for (const [from, to] of boxEdges(this.scene.frames[this.index].box)) {
      pen.moveTo(...project(...from).slice(0, 2));
      pen.lineTo(...project(...to).slice(0, 2));
    }
    pen.stroke();
  }

  /** By so many pixels to the right and down. */
  drag(across, down, slides) {
    if (slides) this.centre = mix(1, this.centre, 1 / this.scale, mix(-across, this.axes[0], down, this.axes[1]));
    else
      [
        [0, 2, across / 120],
        [1, 2, -down / 120],
      ].forEach((step) => turn(this.axes, ...step));
    this.redraw();
  }

  magnify(factor) {
    this.zoom = Math.min(60, Math.max(0.2, this.zoom * factor));
    this.redraw();
  }

  point(event) {
    const fineness = this.raster.width / this.canvas.clientWidth,
      { labels, owners, names } = this.scene;
    const point = this.raster.pointAt(fineness * event.offsetX, fineness * event.offsetY);
    byId("pointed").textContent =
      point < 0 ? this.hint : `${owners[point] < 0 ? "ground" : (labels[owners[point]] ?? "")} ${names?.[point] ?? ""}`;
  }

  press(event) {
    const arrow = { ArrowLeft: [-12, 0], ArrowRight: [12, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] }[event.key];
    const factor = event.ctrlKey || event.metaKey ? 0 : { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
    if (arrow) this.drag(...arrow, event.shiftKey);
    if (factor) this.magnify(factor);
    if (arrow || factor) event.preventDefault();
  }

  listen() {
    const { canvas } = this;
    this.hint = byId("pointed").textContent;
    canvas.addEventListener("pointerdown", (event) => {
      this.grip = [event.clientX, event.clientY];
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons || !this.grip) return this.point(event);
      this.drag(event.clientX - this.grip[0], event.clientY - this.grip[1], event.shiftKey || event.buttons > 1);
      this.grip = [event.clientX, event.clientY];
    });
    canvas.addEventListener("lostpointercapture", () => (this.grip = null));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.magnify(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
      },
      { passive: false },
    );
    canvas.addEventListener("keydown", (event) => this.press(event));
    byId("reset").addEventListener("click", () => {
      this.resetView();
      this.redraw();
    });
    new ResizeObserver(() => this.drawFinely()).observe(canvas);
  }
}

/** The twelve edges of a box about the origin, or none. */
function boxEdges(box) {
  const corner = (bits) => box.reduce((sum, edge, k) => mix(1, sum, ((bits >> k) & 1) - 0.5, edge), [0, 0, 0]);
  const starts = box ? [0, 1, 2, 3, 4, 5, 6] : [];
  return starts.flatMap((bits) =>
    [1, 2, 4].filter((bit) => !(bits & bit)).map((bit) => [corner(bits), corner(bits | bit)]),
  );
}

/** The axis on which a box is longest, and another. */
function boxAxes(box) {
  const longest = nearest(
    box.map((edge, k) => 1 / edge[k]),
    0,
  );
  return [longest, (longest + 1) % 3].map((axis) => [0, 1, 2].map((k) => Number(k === axis)));
}
