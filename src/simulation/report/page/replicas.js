// A study of one or more replicas, and what is shown of them together: exchanges, and the PMF of umbrella sampling.

class Study {
  constructor({ runs, ensemble }) {
    const [first] = runs;
    this.runs = runs.map((own) => ({
      ...own,
      run: { ...first.run, ...own.run },
      scene: { ...first.scene, ...own.scene },
    }));
    this.ensemble = ensemble ?? {};
    this.isMany = runs.length > 1;
    this.chosen = this.runs[0];
    this.legend = this.isMany
      ? this.sample().map((run) => [this.colourOf(run), this.nameOf(this.runs.indexOf(run))])
      : [];
  }

  /** As many replicas as a legend can name. */
  sample() {
    const last = this.runs.length - 1;
    return last < 4 ? this.runs : [0, 1 / 3, 2 / 3, 1].map((part) => this.runs[Math.round(part * last)]);
  }

  /** What sets a replica apart, such as "320 K". */
  settingOf(k) {
    const { temperatures, solute_temperatures, parameters = {}, pmf } = this.ensemble;
    const varies = (values) => values?.some((value) => value !== values[0]);
    return [
      ...(varies(temperatures) ? [`${number(temperatures[k])} K`] : []),
      ...(solute_temperatures ? [`solute at ${number(solute_temperatures[k])} K`] : []),
      ...(pmf
        ? [withAmount(number(pmf.windows.centre[k]), pmf.unit)]
        : Object.entries(parameters).map(([name, values]) => `${name} ${number(values[k])}`)),
    ].join(", ");
  }

  nameOf(k) {
    return `replica ${k}${this.settingOf(k) && `: ${this.settingOf(k)}`}`;
  }

  prefixOf(run) {
    return this.isMany ? `replica ${this.runs.indexOf(run)}: ` : "";
  }

  colourOf(run) {
    return this.isMany ? replicaColour(this.runs.indexOf(run), this.runs.length) : null;
  }

  get backToFront() {
    return [...this.runs.filter((run) => run !== this.chosen), this.chosen];
  }

  /** For a CSV file: the rows of each replica in turn, with its number. */
  rows(headings, rowsOf) {
    if (!this.isMany) return [headings, ...rowsOf(this.chosen)];
    return [["replica", ...headings], ...this.runs.flatMap((run, k) => rowsOf(run).map((row) => [k, ...row]))];
  }
}

const replicaColour = (k, count) =>
  blend(["#27548f", "#2fa3a0", "#d9a521", "#c8413f"], count > 1 ? k / (count - 1) : 0);
const percent = (fraction) => (Number.isFinite(fraction) ? `${number(100 * fraction, 3)}%` : "–");

/** A bar for each replica and the next. */
function neighboursChart(study, title, word, values, caption, detail = () => "") {
  const xs = [...values.keys()];
  const plot = new Plot(
    { label: "replicas", range: [-0.6, xs.length - 0.4], whole: true, name: (k) => `${k}–${k + 1}` },
    { label: word, range: [0, word === "acceptance" ? 1 : 1.1 * Math.max(0.1, extent([values])[1])] },
  );
  for (const k of xs)
    plot.band([k - 0.38, k + 0.38], [0, 0], [values[k], values[k]], replicaColour(k + 0.5, xs.length + 1), 0.85);
  plot.answer(xs, values, (k) => `replicas ${k} and ${k + 1}: ${percent(values[k])}${detail(k)}`);
  return plot.card(title, [caption], () => [["replica", "next", word], ...xs.map((k) => [k, k + 1, values[k]])]);
}

/** Where the state that began in the chosen replica has been. */
function walkerChart(study, clock) {
  const { runs, chosen } = study,
    walker = runs.indexOf(chosen),
    { times, walkers } = chosen.curves;
  const alike = (run) => run.curves.times.length === times.length || !seriesOf(run, "potential_energy")?.low;
  const places = walkers
    .map((_, k) => runs.findIndex((run) => alike(run) && run.curves.walkers?.[k] === walker))
    .map((place) => (place < 0 ? null : place));
  const xs = times.map(clock.scaled),
    plot = new Plot(clock.axis, { label: "replica", range: [-0.3, runs.length - 0.7], whole: true });
  plot.line(xs, places, study.colourOf(chosen));
  plot.answer(xs, places, (k) => `in ${study.nameOf(places[k])} at ${clock.text(times[k])}`);
  const rows = () => [[withUnit("time", clock.unit), "replica"], ...xs.map((x, k) => [x, places[k]])];
  return plot.card(`Walker ${walker}`, [`the state that began in replica ${walker}`], rows);
}

function pmfChart(pmf) {
  const { value, pmf: energies, error } = pmf.profile,
    x = { label: withUnit(pmf.variable, pmf.unit), range: padded(extent([value]), 0.02) };
  const [lows, highs] = [-1, 1].map((sign) =>
    energies.map((energy, k) => (energy === null ? null : energy + sign * error[k])),
  );
  const plot = new Plot(x, { label: "PMF (kJ/mol)", range: padded(extent([lows, highs]), 0.05) });
  plot.band(value, lows, highs, SLATE);
  plot.line(value, energies, SLATE);
  plot.answer(value, energies, (k) => {
    const amount = meanText({ mean: energies[k], error: error[k] });
    return `${amount} kJ/mol (${number(energies[k] / pmf.kT, 3)} kT) at ${withAmount(number(value[k]), pmf.unit)}`;
  });
  const rows = () => [
    [x.label, "pmf (kJ/mol)", "error (kJ/mol)"],
    ...value.map((place, k) => [place, energies[k], error[k]]),
  ];
  const jacobian = pmf.jacobian === "none" ? "" : ", less the Jacobian";
  return plot.card(
    "Potential of mean force",
    [`by MBAR at ${number(pmf.temperature)} K${jacobian}; ± one standard error`],
    rows,
  );
}

function histogramChart(study) {
  const { profile, histograms, variable, unit } = study.ensemble.pmf,
    x = { label: withUnit(variable, unit), range: padded(extent([profile.value]), 0.02) };
  const plot = new Plot(x, { label: "frames", range: [0, 1.05 * extent(histograms)[1] || 1], whole: true });
  histograms.forEach((all, window) => {
    const counts = all.map((own, k) => (own || all[k - 1] || all[k + 1] ? own : null)),
      colour = replicaColour(window, histograms.length);
    plot.band(
      profile.value,
      counts.map((own) => (own === null ? null : 0)),
      counts,
      colour,
    );
    plot.line(profile.value, counts, colour);
    plot.answer(
      profile.value,
      counts,
      (k) => `window ${window}: ${plural(counts[k], "frame")} at ${withAmount(number(profile.value[k]), unit)}`,
    );
  });
  const rows = () => [
    [x.label, ...histograms.map((_, window) => `window ${window}`)],
    ...profile.value.map((place, k) => [place, ...histograms.map((counts) => counts[k])]),
  ];
  return plot.card("The windows' histograms", ["each should reach well into the next"], rows);
}

function ensembleCharts(study, clock) {
  const { exchange, pmf } = study.ensemble,
    charts = pmf ? [pmfChart(pmf), histogramChart(study)] : [];
  const overlaps = pmf?.windows.overlap.slice(0, pmf.windows.centre.length - 1);
  if (overlaps?.length)
    charts.push(
      neighboursChart(
        study,
        "Overlap of the windows",
        "overlap",
        overlaps,
        "of each with the next, from MBAR's overlap matrix",
      ),
    );
  if (exchange)
    charts.push(
      neighboursChart(
        study,
        "Exchange acceptance",
        "acceptance",
        exchange.acceptance,
        "between each replica and the next",
        (k) => ` of ${count(exchange.attempts[k])}`,
      ),
    );
  if (study.isMany && study.chosen.curves.walkers) charts.push(walkerChart(study, clock));
  return charts;
}

/** In the unit that suits it. */
function concentrationText({ kd, kd_error }) {
  const [size, unit] = [
    [1, "M"],
    [1e-3, "mM"],
    [1e-6, "µM"],
    [1e-9, "nM"],
  ].find(([least]) => kd >= least) ?? [1e-12, "pM"];
  return `${meanText({ mean: kd / size, error: kd_error / size })} ${unit}`;
}

function ensembleHeadlines({ ensemble: { exchange, pmf } }) {
  const headlines = [],
    range = (values) => (values.some(Number.isFinite) ? [...new Set(extent([values]).map(percent))].join(" to ") : "–");
  if (Number.isFinite(pmf?.binding?.kd))
    headlines.push({
      label: "Binding free energy",
      value: `${meanText({ ...pmf.binding, mean: pmf.binding.free_energy })} kJ/mol`,
      remark: `at 1 M; Kd ${concentrationText(pmf.binding)}`,
    });
  if (pmf)
    headlines.push({ label: "Overlap of the windows", value: range(pmf.windows.overlap), remark: "of neighbours" });
  if (exchange)
    headlines.push(
      { label: "Exchange acceptance", value: range(exchange.acceptance), remark: "between neighbours" },
      { label: "Round trips", value: count(sum(exchange.round_trips)), remark: "of all walkers" },
    );
  return headlines;
}

/** Headings, each with a function from a replica's number to its cell. */
function replicaColumns({ runs, ensemble: { exchange, pmf } }, clock) {
  const headline = ({ name, label }) => [
    label,
    (k) => {
      const { value, doubt } = runs[k].means[name] ? summaryOf(runs[k], name, clock) : { value: "–" };
      return element("span", {}, [value, ...(doubt ? [element("br"), doubtElement(doubt)] : [])]);
    },
  ];
  const columns = pmf
    ? [
        [`mean ${pmf.variable}`, (k) => withAmount(number(pmf.windows.mean[k]), pmf.unit)],
        ["independent samples", (k) => number(pmf.windows.independent[k], 2)],
        ["overlap with next", (k) => percent(pmf.windows.overlap[k])],
      ]
    : headlinesOf(runs[0], clock)
        .slice(0, exchange ? 2 : 4)
        .map(headline);
  if (exchange)
    columns.push(
      ["acceptance with next", (k) => percent(exchange.acceptance[k])],
      ["walker's round trips", (k) => count(exchange.round_trips[k])],
    );
  return columns;
}

/** `choose` takes a replica's number. */
function replicaTable(study, clock, choose) {
  const columns = replicaColumns(study, clock);
  const rows = study.runs.map((run, k) => {
    const button = element("button", { type: "button" }, [swatch(study.colourOf(run)), study.nameOf(k)]);
    button.addEventListener("click", () => choose(k));
    return [button, ...columns.map(([, cellOf]) => cellOf(k))];
  });
  return table(["", ...columns.map(([heading]) => heading)], rows);
}
