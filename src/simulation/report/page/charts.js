// The report's plots. `clock` has the unit of time, and joins the plots to the slider: `follow` and `seek`.

/** Titles and the words on the y axis, in the order of the plots. */
const KNOWN_SERIES = new Map([
  ["potential_energy", ["Potential energy", "energy"]],
  ["temperature", ["Temperature", "temperature"]],
  ["rmsd", ["RMSD", "RMSD"]],
  ["rg", ["Radius of gyration", "radius"]],
  ["rg_of_molecules", ["Molecules' radii of gyration", "radius"]],
  ["canonical_pairs", ["Canonical base pairs", "pairs"]],
  ["other_pairs", ["Other base pairs", "pairs"]],
  ["native_pairs", ["Native base pairs", "fraction"]],
  ["contacts", ["Contacts", "residue pairs"]],
  ["native_contacts", ["Native contacts", "fraction"]],
  ["volume", ["Volume", "volume"]],
  ["kinetic_energy", ["Kinetic energy", "energy"]],
  ["total_energy", ["Total energy", "energy"]],
]);

const titleOf = (name) => KNOWN_SERIES.get(name)?.[0] ?? name;
const columnsOf = (table) => Object.fromEntries(Object.entries(table).map(([name, column]) => [name, column.values]));
const FULL_CIRCLE = { range: [-180, 180], step: 90 };

function seriesChart(data, series, clock) {
  const mean = data.means[series.name],
    { steps } = data.curves;
  const times = data.curves.times.map(clock.scaled);
  const word = KNOWN_SERIES.get(series.name)?.[1] ?? series.name.replace(/\[[^]*/, "").replace(/^[^]*\./, "");
  const range = padded(extent([series.values, series.low ?? [], series.high ?? []]), 0.06);
  const isCount = word.endsWith("pairs");
  const y = mean.circular
    ? FULL_CIRCLE
    : { range: word === "fraction" ? [0, 1.04] : isCount ? [0, 1.04 * Math.ceil(range[1])] : range };
  const plot = new Plot(
    { label: withUnit("time", clock.unit), range: padded([data.from, data.to].map(clock.scaled), 0) },
    { label: withUnit(word, mean.unit), whole: isCount, ...y },
  );
  const boundaries = times.filter((_, k) => k > 0 && steps[k - 1] >= 0 && steps[k] !== steps[k - 1]);
  for (const time of boundaries) plot.upright(time, "boundary");
  const colour = PALETTE[/energy|temperature|volume/.test(word) ? 1 : KNOWN_SERIES.has(series.name) ? 0 : 2];
  if (series.low) plot.band(times, series.low, series.high, colour);
  if (mean.circular) plot.dots(times, series.values, colour, 3);
  else plot.line(times, series.values, colour);
  const cursor = plot.upright(times[0], "cursor");
  clock.follow((time) => cursor.setAttribute("transform", `translate(${plot.x(clock.scaled(time))})`));
  plot.onSeek((value) => clock.seek(value / clock.scaled(1)));
  const summary = mean.mean === null ? `last ${number(series.values.at(-1))}` : `mean ${meanText(mean)}`;
  return plot.card(
    titleOf(series.name),
    `${summary} ${unitText(mean.unit)}`.trim() + (mean.drifts ? ", still drifting" : ""),
  );
}

/** The mean of each point and its neighbours. */
function smoothed(values, reach) {
  return values.map((_, k) => {
    const near = values.slice(Math.max(0, k - reach), k + reach + 1).filter(Number.isFinite);
    return near.reduce((sum, value) => sum + value, 0) / near.length;
  });
}

/** For each spring that reports both. */
function forceExtensionCharts(data, clock) {
  const all = new Map(data.curves.series.map((series) => [series.name, series.values]));
  const owners = [...all.keys()]
    .filter((name) => name.endsWith(".force"))
    .map((name) => name.slice(0, -".force".length));
  return owners
    .filter((owner) => all.has(`${owner}.extension`))
    .map((owner) => {
      const [xs, ys] = [all.get(`${owner}.extension`), all.get(`${owner}.force`)];
      const axis = (word, values) => ({
        label: withUnit(word, data.means[`${owner}.${word}`].unit),
        range: padded(extent([values]), 0.05),
      });
      const plot = new Plot(axis("extension", xs), axis("force", ys));
      const reach = Math.floor(xs.length / 60);
      plot.dots(xs, ys, PALETTE[3], 3, 0.3);
      plot.line(smoothed(xs, reach), smoothed(ys, reach), PALETTE[3]);
      const marker = plot.add("circle", { r: 4, fill: "none", class: "cursor" });
      clock.follow((time) => {
        const k = nearest(data.curves.times, time);
        filled(marker, { cx: plot.x(xs[k] ?? 0), cy: plot.y(ys[k] ?? 0) }, []);
      });
      return plot.card(
        `Force and extension: ${owner}`,
        reach ? `the line is a running mean of ${2 * reach + 1} points` : "each frame",
      );
    });
}

/** The index of the nearest value in a list. */
function nearest(values, wanted) {
  return values.reduce((best, value, k) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? k : best), 0);
}

function residueAxis(labels, label = "residue") {
  const [low, high] = extent([[...labels.keys()]]);
  return { label, range: [low - 0.6, high + 0.6], whole: true, name: (index) => labels.get(index) ?? "" };
}

function rmsfChart(table) {
  const { residue, rmsf } = columnsOf(table),
    squares = new Map();
  residue.forEach((label, row) => {
    const [sum, atoms] = squares.get(label) ?? [0, 0];
    squares.set(label, [sum + rmsf[row] ** 2, atoms + 1]);
  });
  const labels = new Map([...squares.keys()].entries());
  const values = [...squares.values()].map(([sum, atoms]) => Math.sqrt(sum / atoms));
  const plot = new Plot(residueAxis(labels), {
    label: withUnit("RMSF", table.rmsf.unit),
    range: [0, 1.06 * extent([values])[1] || 1],
  });
  plot.band(
    [...labels.keys()],
    values.map(() => 0),
    values,
    PALETTE[4],
  );
  plot.line([...labels.keys()], values, PALETTE[4]);
  return plot.card("RMSF", "root mean square over each residue's atoms");
}

function pairMap(table, scene, title, colour) {
  const { a, b, index_a, index_b, fraction } = columnsOf(table);
  const labels = new Map([
    ...index_a.map((index, row) => [index, a[row]]),
    ...index_b.map((index, row) => [index, b[row]]),
  ]);
  const axis = residueAxis(labels);
  scene.residues?.forEach((index, k) => labels.set(index, scene.labels[k]));
  const plot = new Plot(axis, axis, 300);
  const size = Math.max(1.6, (plot.bottom - plot.top) / (axis.range[1] - axis.range[0]) - 0.5);
  for (let grade = 1; grade <= 10; grade++) {
    const rows = [...fraction.keys()].filter((row) => Math.ceil(10 * fraction[row]) === grade);
    const [xs, ys] = [index_a, index_b].map((indices) => rows.map((row) => indices[row]));
    plot.dots([...xs, ...ys], [...ys, ...xs], colour, Math.min(size, 16), grade / 10, "square");
  }
  return plot.card(title, "the darker, the more frames have the pair");
}

function puckerChart(table) {
  const { residue, phase, north } = columnsOf(table);
  const plot = new Plot(residueAxis(new Map(residue.entries())), { label: "phase (deg)", range: [-90, 270], step: 90 });
  const phases = phase.map((value) => (value >= 270 ? value - 360 : value));
  const sides = [
    [PALETTE[0], "mostly north (C3′-endo)"],
    [PALETTE[1], "mostly south (C2′-endo)"],
  ];
  sides.forEach(([colour], side) =>
    plot.dots(
      [...phases.keys()],
      phases.map((value, row) => (north[row] < 0.5 === Boolean(side) ? value : null)),
      colour,
      5,
    ),
  );
  return plot.card("Sugar pucker", "each nucleotide's mean phase of pseudorotation", sides);
}

/** A map from each residue to its torsions' means, by name. */
function torsionsByResidue(means) {
  const residues = new Map();
  for (const [name, mean] of Object.entries(means)) {
    if (mean.group !== "torsions") continue;
    const [, torsion, residue] = name.match(/^(\w+)\[([^]*)\]$/);
    residues.set(residue, { ...residues.get(residue), [torsion]: mean });
  }
  return residues;
}

function ramachandranCharts(means) {
  const residues = [...torsionsByResidue(means).values()].filter(({ phi, psi }) => phi && psi);
  if (residues.length === 0) return [];
  const plot = new Plot({ label: "φ (deg)", ...FULL_CIRCLE }, { label: "ψ (deg)", ...FULL_CIRCLE }, 300);
  plot.dots(
    residues.map(({ phi }) => phi.mean),
    residues.map(({ psi }) => psi.mean),
    PALETTE[0],
    5,
    0.7,
  );
  return [plot.card("Backbone torsions", "each residue's circular means")];
}

function densityChart(table, means) {
  const columns = columnsOf(table),
    [axis, ...names] = Object.keys(columns),
    places = columns[axis];
  const kinds = names.filter((name) => name.startsWith("density")).map((name) => name.slice("density".length));
  const edge = (kind, sign) =>
    columns[`density${kind}`].map((value, row) => Math.max(0, value + sign * columns[`error${kind}`][row]));
  const plot = new Plot(
    { label: `${axis} (nm)`, range: extent([places]) },
    { label: "density (mg/mL)", range: [0, 1.05 * extent([edge("", 1)])[1]] },
  );
  kinds.forEach((kind, k) => {
    plot.band(places, edge(kind, -1), edge(kind, 1), PALETTE[k]);
    plot.line(places, columns[`density${kind}`], PALETTE[k]);
  });
  const amount = (mean) => (Number.isFinite(mean.mean) ? `${meanText(mean)} mg/mL` : "not sampled");
  const phases = ["dense", "dilute"].filter((phase) => means[phase]).map((phase) => `${phase} ${amount(means[phase])}`);
  const legend = kinds.map((kind, k) => [PALETTE[k], kind.slice(1, -1) || "all"]);
  return plot.card("Density profile", phases.length ? phases.join(", ") : "centred on the mass", legend);
}

const fromTable = (table, chart) => (table && Object.values(table)[0].values.length ? [chart(table)] : []);

/** What a run was made for comes first: its springs, its map, its slab, and what the user asked to have measured. */
function makeCharts(data, clock) {
  const order = [...KNOWN_SERIES.keys()];
  const sorted = data.curves.series
    .filter(({ name }) => name !== "volume" || data.means.volume.spread > 0)
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const series = sorted.map((one) => seriesChart(data, one, clock));
  const leading = sorted.filter((one) => order.indexOf(one.name) <= order.indexOf("rg_of_molecules")).length;
  return [
    ...forceExtensionCharts(data, clock),
    ...fromTable(data.tables.density, (table) => densityChart(table, data.means)),
    ...series.slice(0, leading),
    ...fromTable(data.tables.rmsf, rmsfChart),
    ...fromTable(data.tables.puckers, puckerChart),
    ...series.slice(leading),
  ];
}

/** These are square, so they have a grid of their own. */
function makeMaps(data) {
  return [
    ...fromTable(data.tables.pairs, (table) => pairMap(table, data.scene, "Map of base pairs", PALETTE[2])),
    ...fromTable(data.tables.contacts, (table) => pairMap(table, data.scene, "Map of contacts", PALETTE[0])),
    ...ramachandranCharts(data.means),
  ];
}
