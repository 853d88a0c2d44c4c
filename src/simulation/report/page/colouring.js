// The ways to colour a scene. Each takes a frame, and gives a colour for each point and a legend.

const GREY = "#b4bcc6";
const TINTS = ["#f2b56b", "#93cdb0", "#e89aa2", "#bba6e0", "#e3d27a", "#8fcbe0", "#c9a58c"];
const ELEMENT_COLOURS = new Map([
  [6, ["#9aa5b1", "C"]],
  [7, ["#3b6fd4", "N"]],
  [8, ["#dc4b4b", "O"]],
  [15, ["#ef9433", "P"]],
  [16, ["#dcc334", "S"]],
]);
const MOST_IN_LEGEND = 8;

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

/** A map from each key to the points that have it. */
function pointsByKey(keys) {
  const groups = new Map();
  keys.forEach((key, point) => (groups.get(key) ?? groups.set(key, []).get(key)).push(point));
  return groups;
}

/** The residues of which most is among these points, as ranges. */
function residueRanges(scene, points, residueSizes) {
  const shares = pointsByKey(points.map((point) => scene.owners[point]));
  const residues = [...shares.keys()].filter(
    (residue) => 2 * shares.get(residue).length > residueSizes.get(residue).length,
  );
  const ranges = [];
  for (const residue of residues.length ? residues : shares.keys())
    if (ranges.at(-1)?.[1] === residue - 1) ranges.at(-1)[1] = residue;
    else ranges.push([residue, residue]);
  const words = ranges.map(([first, last]) => scene.labels[first] + (last > first ? `–${scene.labels[last]}` : ""));
  return words.slice(0, 3).join(", ") + (words.length > 3 ? "…" : "");
}

function shortLegend(entries, word) {
  return entries.length <= MOST_IN_LEGEND
    ? entries
    : [...entries.slice(0, 4), ["none", `and ${count(entries.length - 4)} more ${word}`]];
}

/** Bodies of more than a residue or so get strong colours, and the small ones between torsions get pale ones. */
function colourByBody(scene, bodies) {
  if (!bodies) return { colourOf: () => GREY, legend: [[GREY, "the bodies of this frame are not known"]] };
  const groups = pointsByKey(bodies),
    residueSizes = pointsByKey(scene.owners),
    free = groups.get(-1)?.length ?? 0;
  groups.delete(-1);
  const least = scene.kind === "atoms" ? 24 : 4;
  const large = [...groups].filter(([, points]) => points.length >= least).sort((a, b) => b[1].length - a[1].length);
  const colours = new Map([...groups.keys()].map((body, k) => [body, TINTS[k % TINTS.length]]));
  large.forEach(([body], k) => colours.set(body, PALETTE[k % PALETTE.length]));
  const legend = shortLegend(
    large.map(([body, points]) => [colours.get(body), `rigid: ${residueRanges(scene, points, residueSizes)}`]),
    "large bodies",
  );
  const pale = `conic-gradient(${TINTS.slice(0, 4).map((tint, k) => `${tint} 0 ${25 * (k + 1)}%`)})`;
  if (groups.size > large.length) legend.push([pale, plural(groups.size - large.length, "small body", "small bodies")]);
  if (free > 0) legend.push([GREY, `${count(free)} Cartesian`]);
  return { colourOf: (point) => colours.get(bodies[point]) ?? GREY, legend };
}

/** Among many molecules, the copies of one chain share a colour. */
function colourByMolecule(scene) {
  const molecules = pointsByKey(scene.molecules),
    residueSizes = pointsByKey(scene.owners);
  const nameOf = (points) => {
    if (molecules.size <= MOST_IN_LEGEND) return residueRanges(scene, points, residueSizes);
    const label = scene.labels[scene.owners[points[0]]],
      isOneResidue = scene.owners[points[0]] === scene.owners[points.at(-1)];
    return isOneResidue
      ? label.replace(/^.*:|\/?-?\d+(#\d+)?$/g, "") || "atom"
      : `chain ${label.replace(/:?[^:]*$/, "")}`;
  };
  const names = new Map([...molecules].map(([molecule, points]) => [molecule, nameOf(points)]));
  const kinds = [...pointsByKey([...names.values()])];
  const colours = new Map(kinds.map(([name], k) => [name, PALETTE[k % PALETTE.length]]));
  const legend = kinds.map(([name, copies]) => [
    colours.get(name),
    copies.length > 1 ? `${count(copies.length)} × ${name}` : name,
  ]);
  return {
    colourOf: (point) => colours.get(names.get(scene.molecules[point])),
    legend: shortLegend(legend, "molecules"),
  };
}

function colourByElement(scene) {
  const entryOf = (number) => ELEMENT_COLOURS.get(number) ?? [PALETTE[4], "other"];
  return { colourOf: (point) => entryOf(scene.elements[point])[0], legend: [...new Map(scene.elements.map(entryOf))] };
}

/** From blue at 0 through yellow to red at 1. */
function heat(fraction) {
  const stops = [PALETTE[0], "#e9dfa5", PALETTE[3]].map(channels),
    half = fraction < 0.5 ? 0 : 1,
    along = 2 * fraction - half;
  const mixed = stops[half].map((low, c) => Math.round(low + along * (stops[half + 1][c] - low)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function colourByRmsf(scene, table) {
  const values = new Map(table.index.values.map((atom, row) => [atom, table.rmsf.values[row]]));
  const most = extent([table.rmsf.values])[1] || 1;
  return {
    colourOf: (point) => (values.has(scene.atoms[point]) ? heat(values.get(scene.atoms[point]) / most) : GREY),
    legend: [0, 0.5, 1].map((fraction) => [heat(fraction), `${number(fraction * most, 2)} ${table.rmsf.unit}`]),
  };
}

function colourAlongChains(scene) {
  const molecules = pointsByKey(scene.molecules);
  const colourOf = (point) => {
    const points = molecules.get(scene.molecules[point]);
    return points.length > 1 ? heat((point - points[0]) / (points.at(-1) - points[0])) : GREY;
  };
  return {
    colourOf,
    legend: [
      [heat(0), "start of a chain"],
      [heat(1), "end"],
    ],
  };
}

function colourMechanism(scene) {
  const colourOf = (body) => (body < 0 ? GREY : PALETTE[body % PALETTE.length]);
  const legend = shortLegend(
    scene.labels.map((name, body) => [colourOf(body), name]),
    "bodies",
  );
  return {
    colourOf: (point) => colourOf(scene.owners[point]),
    legend: [...legend, ...(scene.owners.includes(-1) ? [[GREY, "ground"]] : [])],
  };
}

/** A map from names to functions of the frame's mobility; the first is the default. */
function colouringsOf({ scene, tables }) {
  if (scene.kind === "mechanism") return new Map([["rigid body", () => colourMechanism(scene)]]);
  const byBody = [["rigid body", (mobility) => colourByBody(scene, scene.bodies[mobility])]];
  const used = new Set(scene.frames.map((frame) => scene.mobility_of_step[frame.step]));
  const hasBodies = [...used].some((mobility) => scene.bodies[mobility]?.some((body) => body >= 0));
  const others = [
    ["molecule", () => colourByMolecule(scene)],
    ["along the chain", () => colourAlongChains(scene)],
  ];
  if (scene.molecules[0] === scene.molecules.at(-1)) others.reverse();
  if (scene.kind === "atoms") others.push(["element", () => colourByElement(scene)]);
  if (tables.rmsf) others.push(["RMSF", () => colourByRmsf(scene, tables.rmsf)]);
  return new Map(hasBodies ? [...byBody, ...others] : [...others, ...(scene.bodies.length ? byBody : [])]);
}
