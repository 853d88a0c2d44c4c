// The ways to colour a scene. Each takes a frame, and gives a colour for each point and a legend.

const TINTS = ["#f2b56b", "#93cdb0", "#e89aa2", "#bba6e0", "#e3d27a", "#8fcbe0", "#c9a58c"];
const ELEMENT_COLOURS = new Map([
  [6, ["#9aa5b1", "C"]],
  [7, ["#3b6fd4", "N"]],
  [8, ["#dc4b4b", "O"]],
  [15, ["#ef9433", "P"]],
  [16, ["#dcc334", "S"]],
]);
const RAINBOW = [0, 6, 2, 5, 1, 3].map((k) => PALETTE[k]);
const MOST_IN_LEGEND = 8;

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

/** A map from each key to the points that have it. */
function pointsByKey(keys) {
  const groups = new Map();
  keys.forEach((key, point) => (groups.get(key) ?? groups.set(key, []).get(key)).push(point));
  return groups;
}

/** The residues of which the backbone or the greater part is among these points, as ranges. */
function residueRanges(scene, points, residueSizes) {
  const shares = pointsByKey(points.map((point) => scene.owners[point])),
    backbone = new Set(scene.trace);
  const residues = [...shares]
    .filter(
      ([residue, own]) => 2 * own.length > residueSizes.get(residue).length || own.some((k) => backbone.has(points[k])),
    )
    .map(([residue]) => residue);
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
    : [...entries.slice(0, 4), ["transparent", `and ${count(entries.length - 4)} more ${word}`]];
}

/** Bodies of more than a residue or so. */
const isLarge = (scene, points) => points.length >= (scene.kind === "atoms" ? 24 : 4);

/** Calls back with each pair of the bodies that have points in one cell of a grid, or in cells that touch. */
function eachTouching(scene, bodyOf, cell, callback) {
  const coordinates = unpack(scene.frames.at(-1)),
    cells = new Map(),
    keyOf = (indices) => dot(indices, [1, 2 ** 16, 2 ** 32]);
  scene.owners.forEach((_, point) => {
    const key = keyOf(vectorAt(coordinates, point).map((value) => Math.floor(value / cell)));
    if (bodyOf(point) >= 0) (cells.get(key) ?? cells.set(key, new Set()).get(key)).add(bodyOf(point));
  });
  const steps = [-1, 0, 1],
    around = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => keyOf([x, y, z]))));
  for (const [key, own] of cells)
    for (const offset of around)
      for (const other of cells.get(key + offset) ?? []) for (const body of own) callback(body, other);
}

/** Each body in turn takes the colour that its neighbours have least and, of those, the one that is rarest so far.
 * `neighbours` maps a body to the weights of those that it should differ from. */
function assignColours(bodies, neighbours, palette, colours) {
  const uses = new Map(palette.map((colour) => [colour, 0]));
  for (const body of bodies) {
    const costs = new Map(palette.map((colour) => [colour, 0]));
    for (const [other, weight] of neighbours.get(body) ?? [])
      costs.set(colours.get(other), costs.get(colours.get(other)) + weight);
    const colour = palette.reduce((best, own) =>
      (costs.get(own) - costs.get(best) || uses.get(own) - uses.get(best)) < 0 ? own : best,
    );
    colours.set(body, colour);
    uses.set(colour, uses.get(colour) + 1);
  }
  return colours;
}

/** Records in a map from bodies to their neighbours' weights. */
const meet = (neighbours, weight) => (a, b) => {
  for (const [own, other] of a === b
    ? []
    : [
        [a, b],
        [b, a],
      ])
    (neighbours.get(own) ?? neighbours.set(own, new Map()).get(own)).set(other, weight);
};

/** Large bodies get strong colours, and the small ones between torsions get pale ones. Bodies differ from those that
 * they are bonded to or follow along the chain, and large ones also from those that they touch. */
function colourByBody(scene, bodies) {
  if (!bodies) return { colourOf: () => GREY, legend: [[GREY, "the bodies of this frame are not known"]] };
  const groups = pointsByKey(bodies),
    residueSizes = pointsByKey(scene.owners),
    free = groups.get(-1)?.length ?? 0;
  groups.delete(-1);
  const large = [...groups].filter(([, points]) => isLarge(scene, points)).sort((a, b) => b[1].length - a[1].length);
  const small = [...groups.keys()].filter((body) => !isLarge(scene, groups.get(body))),
    largeOnes = new Set(large.map(([body]) => body)),
    neighbours = new Map();
  if (large.length > PALETTE.length)
    eachTouching(scene, (point) => (largeOnes.has(bodies[point]) ? bodies[point] : -1), 0.4, meet(neighbours, 1));
  for (const pairs of [scene.bonds, scene.trace])
    for (let k = 0; k < pairs.length; k += 2) meet(neighbours, 1000)(bodies[pairs[k]], bodies[pairs[k + 1]]);
  const colours = assignColours(small, neighbours, TINTS, assignColours(largeOnes, neighbours, PALETTE, new Map()));
  const legend = shortLegend(
    large.map(([body, points]) => [colours.get(body), `rigid: ${residueRanges(scene, points, residueSizes)}`]),
    "large bodies",
  );
  if (small.length) legend.push([TINTS.slice(0, 4), plural(small.length, "small body", "small bodies")]);
  if (free > 0) legend.push([GREY, `${count(free)} Cartesian`]);
  return { colourOf: (point) => colours.get(bodies[point]) ?? GREY, legend };
}

/** The body that a point belongs to, by its number in `kinemol info`. */
function bodyText(scene, bodies, point) {
  if (!bodies) return "";
  if (bodies[point] < 0) return "Cartesian";
  const points = [...bodies.keys()].filter((other) => bodies[other] === bodies[point]);
  const names = points.map((other) => scene.names[other]);
  const parts = isLarge(scene, points)
    ? residueRanges(scene, points, pointsByKey(scene.owners))
    : names.slice(0, 6).join(" ") + (names.length > 6 ? "…" : "");
  return `rigid body ${scene.first_body + bodies[point]} (${parts})`;
}

const chainColour = (chain) => (chain === undefined ? SLATE : PALETTE[chain % PALETTE.length]);

function chainText({ name, kind, residues, copies, open }) {
  const what = residues > 1 ? `${kind} of ${count(residues)} residues`.replace(/^ of /, "") : kind;
  return `${copies > 1 ? `${open ? "up to " : ""}${count(copies)} × ` : ""}${name.trim() || "atom"}${what ? `: ${what}` : ""}`;
}

function colourByChain(scene) {
  const legend = scene.chains.map((chain, k) => [chainColour(k), chainText(chain)]);
  return { colourOf: (point) => chainColour(scene.chain_of[point]), legend: shortLegend(legend, "molecules") };
}

function colourBySecondary(scene, letters) {
  const parts = { H: [PALETTE[3], "helix"], E: [PALETTE[5], "sheet"], "-": ["#8fa3b8", "loop"] };
  const partOf = (residue) =>
    scene.types[residue] === PROTEIN ? parts[letters[residue]] : [PALETTE[2], "not protein"];
  const others = scene.types.some((type) => type !== PROTEIN) ? [[PALETTE[2], "not protein"]] : [];
  return { colourOf: (point) => partOf(scene.owners[point])[0], legend: [...Object.values(parts), ...others] };
}

function colourByElement(scene) {
  const entryOf = (number) => ELEMENT_COLOURS.get(number) ?? [PALETTE[4], "other"];
  return { colourOf: (point) => entryOf(scene.elements[point])[0], legend: [...new Map(scene.elements.map(entryOf))] };
}

/** The colour at a fraction of the way along a list of them. */
function blend(colours, fraction) {
  const place = Math.min(1, Math.max(0, fraction)) * (colours.length - 1),
    stop = Math.min(Math.floor(place), colours.length - 2);
  const mixed = mix(stop + 1 - place, channels(colours[stop]), place - stop, channels(colours[stop + 1]));
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

const heat = (fraction) => blend([PALETTE[0], "#e9dfa5", PALETTE[3]], fraction);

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
    return points.length > 1 ? blend(RAINBOW, (point - points[0]) / (points.at(-1) - points[0])) : GREY;
  };
  return {
    colourOf,
    legend: [
      [RAINBOW[0], "start of a chain"],
      [RAINBOW.at(-1), "end"],
    ],
  };
}

function colourMechanism(scene) {
  const neighbours = new Map(),
    size = extent([unpack(scene.frames.at(-1)).map(Math.abs)])[1] || 1;
  if (scene.labels.length > PALETTE.length)
    eachTouching(scene, (point) => scene.owners[point], size / 1000, meet(neighbours, 1));
  const colours = assignColours(scene.labels.keys(), neighbours, PALETTE, new Map());
  const legend = shortLegend(
    scene.labels.map((name, body) => [colours.get(body), name]),
    "bodies",
  );
  return {
    colourOf: (point) => colours.get(scene.owners[point]) ?? GREY,
    legend: [...legend, ...(scene.owners.includes(-1) ? [[GREY, "ground"]] : [])],
  };
}

const bodiesIn = (scene, frame) => scene.bodies?.[scene.mobility_of_step[frame.step]];

/** A map from names to colourings; the first is the default. A colouring is a function of the run and of what `from`
 * takes from a frame, and is made anew only when that changes. */
function colouringsOf({ scene, tables }) {
  const colouring = (make, from = () => null) => ({ make, from });
  if (scene.kind === "mechanism") return new Map([["rigid body", colouring(() => colourMechanism(scene))]]);
  const all = new Map([["chain", colouring(() => colourByChain(scene))]]);
  if (scene.bodies.length)
    all.set(
      "rigid body",
      colouring(
        (bodies) => colourByBody(scene, bodies),
        (frame) => bodiesIn(scene, frame),
      ),
    );
  if (scene.trace.length && scene.types.includes(PROTEIN))
    all.set(
      "secondary structure",
      colouring(
        (letters) => colourBySecondary(scene, letters),
        (frame) => secondaryIn(scene, frame),
      ),
    );
  all.set(
    "along the chain",
    colouring(() => colourAlongChains(scene)),
  );
  if (scene.kind === "atoms")
    all.set(
      "element",
      colouring(() => colourByElement(scene)),
    );
  if (tables.rmsf)
    all.set(
      "RMSF",
      colouring(() => colourByRmsf(scene, tables.rmsf)),
    );

  const groups = [...pointsByKey(bodiesIn(scene, scene.frames.at(-1)) ?? [])].filter(([body]) => body >= 0);
  const polymers = sum(scene.chains.filter((chain) => chain.kind).map((chain) => chain.copies));
  const suited = [
    [
      polymers > 1 ||
        (2 * scene.owners.filter((residue) => scene.types[residue] === 0).length > scene.owners.length &&
          scene.trace.length > 0),
      "chain",
    ],
    [groups.some(([, points]) => isLarge(scene, points) && points.length > scene.owners.length / 20), "rigid body"],
    [opensAsCartoon(scene) && /[HE]/.test(secondaryIn(scene, scene.frames.at(-1))), "secondary structure"],
    [scene.chains.length > 1 || scene.chains[0].copies > 1, "chain"],
    [groups.length > 1 && scene.trace.length < 2 * FEWEST_IN_CARTOON, "rigid body"],
    [true, "along the chain"],
  ];
  const [, first] = suited.find(([suits]) => suits);
  return new Map([[first, all.get(first)], ...all]);
}
