// The plots that have a point for each residue or pair of residues. Each chain has its colour of the picture.

/** A function from a residue's label to its place among the scene's chains, which is undefined if it is not drawn. */
function chainFinder(scene) {
  const chains = new Map(scene.owners.map((residue, point) => [scene.labels[residue], scene.chain_of?.[point]]));
  return (label) => chains.get(label);
}

/** Calls back for each chain with its colour, and with a function that blanks the other chains' values in a list.
 * Returns the legend. */
function eachChain(scene, labels, draw) {
  const chains = labels.map(chainFinder(scene));
  const legend = [...new Set(chains)].map((chain) => {
    draw(chainColour(chain), (values) => values.map((value, row) => (chains[row] === chain ? value : null)));
    return [chainColour(chain), chain === undefined ? "others" : chainText(scene.chains[chain])];
  });
  return shortLegend(legend, "chains");
}

function residueAxis(labels) {
  const [low, high] = extent([[...labels.keys()]]);
  return { label: "residue", range: [low - 0.6, high + 0.6], whole: true, name: (index) => labels.get(index) ?? "" };
}

function rmsfChart(table, scene) {
  const { residue, rmsf } = columnsOf(table),
    groups = pointsByKey(residue);
  const labels = [...groups.keys()],
    xs = [...labels.keys()];
  const values = [...groups.values()].map((rows) =>
    Math.sqrt(rows.reduce((sum, row) => sum + rmsf[row] ** 2, 0) / rows.length),
  );
  const y = { label: withUnit("RMSF", table.rmsf.unit), range: [0, 1.06 * extent([values])[1] || 1] };
  const plot = new Plot(residueAxis(new Map(labels.entries())), y);
  const legend = eachChain(scene, labels, (colour, own) => {
    plot.band(xs, own(values.map(() => 0)), own(values), colour);
    plot.line(xs, own(values), colour);
  });
  plot.answer(xs, values, (k) => `${labels[k]}: ${withAmount(number(values[k], 3), table.rmsf.unit)}`);
  const rows = () => [["residue", y.label], ...labels.map((label, k) => [label, values[k]])];
  return plot.card("RMSF", ["root mean square over each residue's atoms"], rows, legend);
}

function pairMap(table, scene, title) {
  const { a, b, index_a, index_b, fraction, family } = columnsOf(table);
  const labels = new Map([
    ...index_a.map((index, row) => [index, a[row]]),
    ...index_b.map((index, row) => [index, b[row]]),
  ]);
  const axis = residueAxis(labels),
    chainOf = chainFinder(scene);
  scene.residues?.forEach((index, k) => labels.set(index, scene.labels[k]));
  const plot = new Plot(axis, axis, 300);
  const size = Math.min(16, Math.max(1.6, (plot.bottom - plot.top) / (axis.range[1] - axis.range[0]) - 0.5));
  const chains = a.map((label, row) => (chainOf(label) === chainOf(b[row]) ? chainOf(label) : undefined));
  const legend = [...pointsByKey(chains)].map(([chain, own]) => {
    for (const [grade, places] of pointsByKey(own.map((row) => Math.ceil(10 * fraction[row])))) {
      const [xs, ys] = [index_a, index_b].map((indices) => places.map((place) => indices[own[place]]));
      plot.dots([...xs, ...ys], [...ys, ...xs], chainColour(chain), size, grade / 10, "square");
    }
    return [chainColour(chain), chain === undefined ? "between chains" : chainText(scene.chains[chain])];
  });
  const words = (row) =>
    `${a[row]} – ${b[row]}${family ? `, ${family[row]}` : ""}: ${number(100 * fraction[row], 3)}% of frames`;
  plot.answer(index_a, index_b, words, true);
  plot.answer(index_b, index_a, words, true);
  return plot.card(
    title,
    ["the darker, the more frames have the pair"],
    () => tableRows(table),
    shortLegend(legend, "chains"),
  );
}

function puckerChart(table, scene) {
  const { residue, phase, north } = columnsOf(table);
  const plot = new Plot(residueAxis(new Map(residue.entries())), { label: "phase (deg)", range: [-90, 270], step: 90 });
  const phases = phase.map((value) => (value >= 270 ? value - 360 : value)),
    xs = [...phases.keys()];
  for (const [from, form] of [
    [0, "C3′-endo"],
    [144, "C2′-endo"],
  ]) {
    plot.band([-0.6, xs.length - 0.4], [from, from], [from + 36, from + 36], GREY);
    plot.add("text", { x: plot.right - 2, y: plot.y(from + 36) - 3, "text-anchor": "end", fill: SOFT }, [form]);
  }
  const legend = eachChain(scene, residue, (colour, own) => plot.dots(xs, own(phases), colour, 5));
  plot.answer(
    xs,
    phases,
    (k) => `${residue[k]}: ${number(phase[k], 3)}°, north in ${number(100 * north[k], 3)}% of frames`,
  );
  return plot.card("Sugar pucker", ["each nucleotide's mean phase of pseudorotation"], () => tableRows(table), legend);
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

function ramachandranCharts({ means, scene }) {
  const rows = [...torsionsByResidue(means)]
    .filter(([, { phi, psi }]) => phi && psi)
    .map(([label, { phi, psi }]) => [label, phi.mean, psi.mean]);
  if (rows.length === 0) return [];
  const [labels, phis, psis] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
  const plot = new Plot({ label: "φ (deg)", ...FULL_CIRCLE }, { label: "ψ (deg)", ...FULL_CIRCLE }, 300);
  const legend = eachChain(scene, labels, (colour, own) => plot.dots(phis, own(psis), colour, 5, 0.7));
  plot.answer(phis, psis, (k) => `${labels[k]}: φ ${number(phis[k], 3)}°, ψ ${number(psis[k], 3)}°`, true);
  return [
    plot.card(
      "Ramachandran plot",
      ["each residue's circular means"],
      () => [["residue", "phi (deg)", "psi (deg)"], ...rows],
      legend,
    ),
  ];
}

/** These are square, so they have a grid of their own. */
function makeMaps(data) {
  return [
    ...fromTable(data.tables.pairs, (table) => pairMap(table, data.scene, "Map of base pairs")),
    ...fromTable(data.tables.contacts, (table) => pairMap(table, data.scene, "Map of contacts")),
    ...ramachandranCharts(data),
  ];
}
