// The model in three dimensions: its frames, the view of them, and the controls.

const SPRING_COLOUR = "#3a4654",
  MAP_COLOUR = "#8fa6bf";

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

/** Each has the radii of balls, of sticks and of lone points, and the pairs of points that the sticks join. One with a
 * cartoon has those only for what the cartoon leaves out. The first is the default. */
function stylesOf(scene, size) {
  if (scene.kind === "mechanism")
    return new Map([["links", { ball: size / 60, stick: size / 120, lone: size / 50, links: scene.bonds }]]);
  const backbone = new Set(scene.trace),
    isElastic = (a, b) => backbone.has(a) && backbone.has(b) && Math.abs(scene.owners[a] - scene.owners[b]) > 1;
  const links = scene.bonds.length
      ? scene.bonds.filter((point, k) => !isElastic(point, scene.bonds[k ^ 1]))
      : scene.trace,
    sticks = { ball: 0.042, stick: 0.042, lone: 0.12, links: scene.bonds };
  const plain = Object.entries(
    scene.kind === "beads"
      ? { beads: { ball: 0.24, stick: 0.13, links }, tube: { ball: 0.12, stick: 0.12, links } }
      : { sticks, spheres: { ball: 0.165, links: [] } },
  );
  if (scene.kind === "atoms" && scene.owners.length > 4000) plain.reverse();
  if (scene.trace.length === 0) return new Map(plain);
  const cartoon = new Cartoon(scene),
    others = scene.bonds.filter((_, k) => cartoon.isOther(scene.bonds[k]) && cartoon.isOther(scene.bonds[k ^ 1]));
  const cartoons = [
    [
      "cartoon",
      { ...(scene.kind === "beads" ? { ball: 0.09, stick: 0.07, lone: 0.2 } : sticks), links: others, cartoon },
    ],
  ];
  if (scene.kind === "atoms") cartoons.push(["cartoon and sticks", { ...sticks, ball: 0.02, stick: 0.02, cartoon }]);
  return new Map(opensAsCartoon(scene) ? [...cartoons, ...plain] : [...plain, ...cartoons]);
}

/** The places of a wire that is wound between two ends. */
function coil(from, to, radius) {
  const axis = minus(to, from),
    [turns, each] = [12, 10];
  if (!(dot(axis, axis) > 0)) return [];
  const first = across(unit(axis)),
    second = cross(unit(axis), first);
  const wound = Array.from({ length: turns * each + 1 }, (_, k) => {
    const angle = (2 * Math.PI * k) / each,
      reach = radius * Math.min(1, k / 3, (turns * each - k) / 3);
    return mix(
      1,
      mix(1, from, 0.1 + (0.8 * k) / (turns * each), axis),
      reach,
      mix(Math.cos(angle), first, Math.sin(angle), second),
    );
  });
  return [from, ...wound, to].flat();
}

const offer = (id, names) => byId(id).replaceChildren(...[...names].map((name) => element("option", {}, [name])));

class Viewer {
  constructor({ chosen }) {
    const { scene, run } = chosen;
    Object.assign(this, { scene, unit: run.length_unit, canvas: byId("canvas"), index: 0, rasters: new Map() });
    this.count = scene.owners.length;
    if (scene.map) {
      this.map = new DensityMap(scene.map, unpack(scene.frames.at(-1)), this.count);
      byId("level").value = this.map.firstLevel();
      byId("zone").checked = this.map.liesMostlyElsewhere(Number(byId("level").value));
      byId("contour").hidden = false;
    }
    this.resetView();
    this.styles = stylesOf(scene, Math.max(...this.span));
    offer("colouring", colouringsOf(chosen).keys());
    offer("style", this.styles.keys());
    for (const id of ["colouring", "style", "level", "zone"])
      byId(id).addEventListener(id === "level" ? "input" : "change", () => this.show(this.index));
    this.listen();
  }

  /** Takes up a replica. */
  adopt(data) {
    Object.assign(this, { scene: data.scene, colourings: colouringsOf(data), colouring: null });
    const isTraced = data.scene.kind === "mechanism" && data.scene.labels.length <= PALETTE.length;
    this.paths = isTraced ? data.scene.frames.map(unpack) : [];
  }

  /** Fits all the frames into view, with their longest direction along the longer side. */
  resetView() {
    const { kind, springs } = this.scene,
      frames = this.scene.frames,
      sample = [];
    const framesApart = Math.ceil(frames.length / 60),
      pointsApart = Math.ceil(this.count / 1500);
    for (let f = frames.length - 1; f >= 0; f -= framesApart) {
      const coordinates = unpack(frames[f]);
      for (let p = 0; p < this.count + 2 * springs; p += p + pointsApart < this.count ? pointsApart : 1)
        if (!Number.isNaN(coordinates[3 * p])) sample.push([...coordinates.subarray(3 * p, 3 * p + 3)]);
    }
    const corners = boxEdges(frames[0].box).flat();
    const isPlanar = kind === "mechanism" && sample.every((point) => point[2] === sample[0][2]);
    let [right, up] = [
      [1, 0, 0],
      [0, 1, 0],
    ];
    if (kind !== "mechanism")
      [right, up] = corners.length ? boxAxes(frames[0].box) : principalAxes(sample.filter((_, k) => k % 7 === 0));
    if (kind !== "mechanism" && this.canvas.clientHeight > this.canvas.clientWidth) [right, up] = [up, right];
    this.axes = [right, up, cross(right, up)];
    if ((corners.length || kind === "mechanism") && !isPlanar)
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
    const { scene } = this,
      frame = scene.frames[index],
      coordinates = unpack(frame);
    const colouring = this.colourings.get(byId("colouring").value) ?? this.colourings.get("chain");
    if (colouring !== this.colouring || colouring.from(frame) !== this.colouredFrom) {
      const { colourOf, legend } = colouring.make(colouring.from(frame));
      this.colours = Uint8Array.from(
        [...scene.owners.map((_, point) => colourOf(point)), SPRING_COLOUR].flatMap(channels),
      );
      Object.assign(this, { colouring, colouredFrom: colouring.from(frame), parts: legend });
    }
    this.legend = [...this.parts, ...(scene.springs ? [[SPRING_COLOUR, plural(scene.springs, "spring")]] : [])];
    if (this.map) {
      const level = Number(byId("level").value),
        isZoned = byId("zone").checked;
      if (level !== this.level || isZoned !== this.isZoned)
        Object.assign(this, { level, isZoned, contour: this.map.contour(level, isZoned) });
      this.legend.push([
        MAP_COLOUR,
        `the map${isZoned ? " near the model" : ""}, contoured at ${number(this.map.valueOf(level), 3)}`,
      ]);
    }
    byId("legend").replaceChildren(...legendItems(this.legend));
    this.style = this.styles.get(byId("style").value);
    Object.assign(this, { index, coordinates, cartoon: this.style.cartoon?.build(frame, coordinates) });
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

  /** A list of places, on a raster with so many pixels to each of the page's. Without that, a list of directions. */
  project(list, fineness) {
    const scale = fineness ? fineness * this.scale : 1,
      projected = new Float32Array(list.length);
    const middle = [this.raster.width / 2, this.raster.height / 2 - 8 * fineness, 0];
    this.axes.forEach((axis, d) => {
      const [x, y, z] = mix(d === 1 ? -scale : scale, axis, 0, axis),
        shift = fineness ? middle[d] - dot([x, y, z], this.centre) : 0;
      for (let k = 0; k < list.length; k += 3)
        projected[k + d] = shift + x * list[k] + y * list[k + 1] + z * list[k + 2];
    });
    return projected;
  }

  /** It is empty. */
  rasterFor(purpose, fineness) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((size) =>
      Math.max(1, fineness * size),
    );
    const key = `${purpose} ${fineness}`,
      kept = this.rasters.get(key);
    const raster = kept?.width === width && kept.height === height ? kept : new Raster(width, height);
    this.rasters.set(key, raster);
    raster.clear();
    return raster;
  }

  drawMesh(raster, mesh, fineness) {
    raster.triangles(mesh.triangles, this.project(mesh.places, fineness), this.project(mesh.normals, 0));
  }

  /** Many are drawn as plain wires. They have the colour after the points'. */
  drawSprings(places, pixels, fineness) {
    const { scene, raster, count, coordinates } = this,
      radius = scene.kind === "mechanism" ? this.style.lone : 0.14;
    for (let a = count; a < count + 2 * scene.springs; a += 2) {
      const ends = [a, a + 1].map((end) => vectorAt(coordinates, end));
      const wire = this.project(scene.springs > 12 ? ends.flat() : coil(...ends, radius), fineness);
      for (let k = 1; k < wire.length / 3; k++) raster.stick(wire, k - 1, k, pixels(radius / 6), count, count);
      for (const end of scene.springs > 12 ? [] : [a, a + 1])
        raster.stick(places, end, end, pixels(radius / 1.6), count, count);
    }
  }

  draw(fineness) {
    if (!this.style) return;
    const { canvas, style, cartoon } = this,
      raster = (this.raster = this.rasterFor("model", fineness));
    const places = this.project(this.coordinates, fineness),
      pixels = (radius) => Math.max(0.8, radius * fineness * this.scale);
    if (cartoon) this.drawMesh(raster, cartoon.mesh, fineness);
    for (const [a, b, radius] of cartoon?.sticks ?? []) raster.stick(places, a, b, pixels(radius));
    for (let k = 0; k < style.links.length; k += 2)
      raster.stick(places, style.links[k], style.links[k + 1], pixels(style.stick));
    const { owners, types } = this.scene,
      isIon = (p) =>
        types &&
        ![PROTEIN, NUCLEIC].includes(types[owners[p]]) &&
        owners[p - 1] !== owners[p] &&
        owners[p + 1] !== owners[p];
    const standsOut = (p) => style.lone && (owners[p] < 0 || isIon(p)); // the first is ground
    for (let p = 0; p < this.count; p++)
      if (!cartoon || style.cartoon.isOther(p))
        raster.stick(places, p, p, pixels(standsOut(p) ? style.lone : style.ball));
    this.drawSprings(places, pixels, fineness);
    const [far, near] = extent([places.filter((_, k) => k % 3 === 2)]),
      thickness = pixels(cartoon ? 0.1 : style.ball);
    raster.paint(this.colours, far - 6 * thickness, near, Math.max(1.5 * thickness, 4 * fineness), fineness);
    if (this.map) {
      const glass = this.rasterFor("map", fineness);
      this.drawMesh(glass, this.contour, fineness);
      raster.glaze(glass, channels(MAP_COLOUR));
    }
    Object.assign(canvas, { width: raster.width, height: raster.height })
      .getContext("2d")
      .putImageData(raster.image, 0, 0);
    this.drawLines(fineness);
    const length = roundStep(50 / this.scale);
    byId("ruler").textContent = `${number(length)} ${this.unit}`;
    byId("ruler").style.width = `${length * this.scale}px`;
    this.point();
  }

  /** Behind all else: the box, and the paths of a mechanism's centres of mass, which start its bodies' first lines. */
  drawLines(fineness) {
    const { owners, labels, frames } = this.scene;
    const pen = Object.assign(this.canvas.getContext("2d"), {
      strokeStyle: GREY,
      lineWidth: fineness,
      globalCompositeOperation: "destination-over",
    });
    const centres = this.paths.length ? labels.map((_, body) => owners.indexOf(body)) : [];
    const paths = centres.map((point) => this.paths.slice(0, this.index + 1).map((places) => vectorAt(places, point)));
    for (const line of [...boxEdges(frames[this.index].box), ...paths]) {
      const places = this.project(line.flat(), fineness);
      line.forEach((_, k) => pen[k ? "lineTo" : "moveTo"](places[3 * k], places[3 * k + 1]));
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

  describe(point) {
    const { scene } = this,
      owner = scene.owners[point];
    if (point === this.count) return "spring";
    if (scene.kind === "mechanism") return owner < 0 ? "ground" : (scene.labels[owner] ?? "");
    const body = bodyText(scene, bodiesIn(scene, scene.frames[this.index]), point);
    return `${scene.labels[owner]} ${scene.names[point]}${body && ` · ${body}`}`;
  }

  /** Names what is under the pointer, which also changes when the picture does. */
  point() {
    const fineness = this.raster?.width / this.canvas.clientWidth;
    const point =
      this.pointer && this.raster ? this.raster.pointAt(...this.pointer.map((place) => fineness * place)) : -1;
    byId("pointed").textContent = point < 0 ? this.hint : this.describe(point);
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
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      this.pointer = [event.offsetX, event.offsetY];
      if (!event.buttons || !this.grip) return this.point();
      this.drag(event.clientX - this.grip[0], event.clientY - this.grip[1], event.shiftKey || event.buttons > 1);
      this.grip = [event.clientX, event.clientY];
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointer = null;
      this.point();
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
    byId("png").addEventListener("click", () => {
      this.drawFinely();
      savePicture(canvas, this.legend, byId("ruler"));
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
