// The cartoon: a ribbon along each chain, wide in helices and an arrow in each strand of a sheet, and a plate for each
// base. Lengths are in nm.

const PROTEIN = 1,
  NUCLEIC = 2; // as in km_residue_kind
const HALF_WIDTHS = { H: 0.125, E: 0.11, arrow: 0.2, loop: 0.036, nucleic: 0.1, bare: 0.2 };
const HALF_THICKNESS = 0.03;
const MOST_STRAIGHT = 3000; // residues of beads among which sheets are looked for
const FEWEST_IN_CARTOON = 5; // links along chains; a smaller molecule opens as sticks
const RINGS = [
  ["N1", "C2", "N3", "C4", "C5", "C6"],
  ["C4", "C5", "N7", "C8", "N9"],
];

/** The lists of points through which unbroken pieces of chain pass. */
function piecesOf(trace) {
  const pieces = [];
  for (let k = 0; k < trace.length; k += 2)
    if (pieces.at(-1)?.at(-1) === trace[k]) pieces.at(-1).push(trace[k + 1]);
    else pieces.push([trace[k], trace[k + 1]]);
  return pieces;
}

/** Not a few residues, nor a model with a bead or two for each, which has no more to show than those. */
function opensAsCartoon({ kind, bonds, trace, owners, types }) {
  const points = owners.filter((residue) => types[residue] === PROTEIN || types[residue] === NUCLEIC).length;
  const least = sum(types.map((type) => (type === PROTEIN ? 1.5 : type === NUCLEIC ? 3 : 0)));
  return trace.length >= 2 * FEWEST_IN_CARTOON && (kind === "atoms" || bonds.length === 0 || points > least);
}

/** H, E or - for each residue. Beads have no hydrogen bonds for DSSP, so the shape of their chain decides: a helix is a
 * right-handed turn of the right pitch, and a strand is a straight stretch beside another. */
function secondaryIn(scene, frame) {
  if (frame.secondary) return frame.secondary;
  const coordinates = unpack(frame),
    letters = scene.labels.map(() => "-"),
    straight = [];
  const apart = (a, b) => Math.hypot(...minus(a, b));
  for (const points of piecesOf(scene.trace)) {
    const path = points.map((point) => vectorAt(coordinates, point));
    const turns = path.map((own, k) => {
      if (k + 4 >= path.length) return false;
      const [a, b, c] = [0, 1, 2].map((step) => minus(path[k + step + 1], path[k + step]));
      return (
        dot(a, cross(b, c)) > 0 && apart(own, path[k + 3]) < 0.6 && Math.abs(apart(own, path[k + 4]) - 0.61) < 0.08
      );
    });
    points.forEach((point, k) => {
      if ([1, 2, 3, 4].some((back) => turns[k - back] && turns[k - back + 1])) letters[scene.owners[point]] = "H";
      else if (k > 0 && k + 1 < path.length && apart(path[k - 1], path[k + 1]) > 0.6)
        straight.push([scene.owners[point], path[k]]);
    });
  }
  const others = straight.length <= MOST_STRAIGHT ? straight : [];
  const paired = new Set(
    others
      .filter(([residue, own]) =>
        others.some(
          ([other, place]) =>
            Math.abs(own[0] - place[0]) < 0.56 && Math.abs(other - residue) > 2 && apart(own, place) < 0.56,
        ),
      )
      .map(([residue]) => residue),
  );
  for (const residue of paired)
    if (paired.has(residue - 1) && paired.has(residue + 1)) letters.fill("E", residue - 1, residue + 2);
  return (frame.secondary = letters
    .map((letter, residue) => (scene.types[residue] === PROTEIN ? letter : "-"))
    .join(""));
}

/** The directions in which the ribbon is wide. A chain bends within a helix's surface and across a sheet's, so in both
 * that is at right angles to the bend. */
function sidesOf(path) {
  let last = [0, 0, 0];
  return path.map((_, k) => {
    const middle = Math.min(Math.max(k, 1), path.length - 2);
    const bend = middle > 0 && cross(minus(path[middle], path[middle - 1]), minus(path[middle + 1], path[middle]));
    if (bend && dot(bend, bend) > 1e-12) last = mix(dot(bend, last) < 0 ? -1 : 1, unit(bend), 0, bend);
    return last;
  });
}

/** A strand's pleats are ironed out. */
function flattened(vectors, letters) {
  return vectors.map((own, k) =>
    letters[k] === "E" && k > 0 && k + 1 < vectors.length
      ? mix(0.5, own, 0.25, mix(1, vectors[k - 1], 1, vectors[k + 1]))
      : own,
  );
}

class Cartoon {
  constructor(scene) {
    this.scene = scene;
    this.pieces = piecesOf(scene.trace);
    const size = scene.trace.length / 2;
    [this.steps, this.corners] = size > 4000 ? [2, 4] : size > 800 ? [4, 6] : [8, 12];
    this.rings = [];
    this.links = []; // of the bases
    const residues = pointsByKey(scene.owners),
      isDrawn = new Set(scene.trace.map((point) => scene.owners[point]));
    for (const point of this.pieces.flat())
      if (scene.types[scene.owners[point]] === NUCLEIC) this.addBase(point, residues.get(scene.owners[point]));
    this.isOther = (point) => !isDrawn.has(scene.owners[point]); // such as a ligand's
  }

  addBase(backbone, points) {
    const named = new Map(points.map((point) => [this.scene.names[point], point]));
    const rings = RINGS.map((names) => names.map((name) => named.get(name))).filter(
      (ring) => !ring.includes(undefined),
    );
    for (const ring of rings) ring.forEach((point, k) => this.links.push(point, ring[(k + 1) % ring.length]));
    this.rings.push(...rings.map((ring) => ({ ring, backbone })));
  }

  /** The ribbon's half width at a point, on the side towards the next (1) or the one before (-1). */
  halfWidth(letters, k, side) {
    if (letters[k] !== "E") return HALF_WIDTHS[letters[k]] ?? HALF_WIDTHS.loop;
    if (letters[k + 1] !== "E") return HALF_WIDTHS.loop;
    return side > 0 && letters[k + 2] !== "E" ? HALF_WIDTHS.arrow : HALF_WIDTHS.E;
  }

  /** An ellipse across the ribbon, joined to the one before it unless `owner` is left out. */
  addSection(mesh, centre, direction, side, width, thickness, owner) {
    const wide = across(direction, side),
      thin = cross(direction, wide),
      first = mesh.places.length / 3,
      count = this.corners;
    for (let k = 0; k < count; k++) {
      const cos = Math.cos((2 * Math.PI * k) / count),
        sin = Math.sin((2 * Math.PI * k) / count),
        next = first + ((k + 1) % count);
      mesh.vertex(
        mix(1, centre, 1, mix(width * cos, wide, thickness * sin, thin)),
        unit(mix(cos / width, wide, sin / thickness, thin)),
      );
      if (owner !== undefined) mesh.quad(first + k - count, next - count, next, first + k, owner);
    }
  }

  /** A cubic Hermite spline through the points. */
  addRibbon(mesh, points, letters, coordinates) {
    const atoms = points.map((point) => vectorAt(coordinates, point));
    const path = flattened(atoms, letters),
      sides = flattened(sidesOf(atoms), letters);
    const tangents = path.map((own, k) => {
      const tension = letters[k] === "H" ? 0.85 : 0.5; // which makes a helix round
      return mix(tension, path[k + 1] ?? own, -tension, path[k - 1] ?? own);
    });
    const thickness = (k) => ("HE".includes(letters[k]) ? HALF_THICKNESS : this.halfWidth(letters, k));
    for (let k = 0; k + 1 < path.length; k++) {
      const chord = minus(path[k + 1], path[k]),
        widths = [this.halfWidth(letters, k, 1), this.halfWidth(letters, k + 1, -1)];
      for (let step = 0; step <= this.steps; step++) {
        const t = step / this.steps,
          u = 1 - t;
        const bow = mix(t * u * u, tangents[k], -t * t * u, tangents[k + 1]);
        const slope = mix(6 * t * u, chord, 1, mix(u * (1 - 3 * t), tangents[k], t * (3 * t - 2), tangents[k + 1]));
        this.addSection(
          mesh,
          mix(1, mix(1, path[k], t * t * (3 - 2 * t), chord), 1, bow),
          unit(slope),
          mix(u, sides[k], t, sides[k + 1]),
          u * widths[0] + t * widths[1],
          u * thickness(k) + t * thickness(k + 1),
          k + step > 0 ? points[t > 0.5 ? k + 1 : k] : undefined,
        );
      }
    }
  }

  /** Both faces; the sticks of the ring make its rim. */
  addPlate(mesh, ring, coordinates) {
    const corners = ring.map((point) => vectorAt(coordinates, point));
    const normal = unit(cross(minus(corners[2], corners[0]), minus(corners[4], corners[0])));
    for (const side of [-HALF_THICKNESS, HALF_THICKNESS]) {
      const face = corners.map((corner) => mesh.vertex(mix(1, corner, side, normal), normal));
      for (let k = 2; k < face.length; k++) mesh.triangles.push(face[0], face[k - 1], face[k], ring[0]);
    }
  }

  /** The mesh of a frame, and the sticks that go with it: two points and a radius each. */
  build(frame, coordinates) {
    const { owners, types } = this.scene,
      mesh = new Mesh(),
      sticks = [];
    const nucleic = this.rings.length ? "nucleic" : "bare";
    const letterOf = (residue) => (types[residue] === NUCLEIC ? nucleic : secondaryIn(this.scene, frame)[residue]);
    for (const points of this.pieces) {
      const letters = points.map((point) => letterOf(owners[point]));
      this.addRibbon(mesh, points, letters, coordinates);
      for (const k of [0, points.length - 1]) sticks.push([points[k], points[k], this.halfWidth(letters, k, -1)]);
    }
    const distance = (a, b) => Math.hypot(...minus(vectorAt(coordinates, a), vectorAt(coordinates, b)));
    this.rings.forEach(({ ring, backbone }, k) => {
      this.addPlate(mesh, ring, coordinates);
      if (this.rings[k + 1]?.backbone === backbone) return; // a purine hangs by its second ring
      const joint =
        ring.length === 5 ? ring[4] : distance(ring[0], backbone) < distance(ring[4], backbone) ? ring[0] : ring[4];
      sticks.push([backbone, joint, 0.045]);
    });
    for (let k = 0; k < this.links.length; k += 2) sticks.push([this.links[k], this.links[k + 1], HALF_THICKNESS]);
    return { mesh, sticks };
  }
}
