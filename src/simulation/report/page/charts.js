// The plots against time. `clock` has the unit of time, and joins the plots to the slider: `follow` and `seek`.
// `study` has every replica as `runs`, and the one that is shown as `chosen`.

const FULL_CIRCLE = { range: [-180, 180], step: 90 };

function seriesAxis(study, name) {
  const data = study.chosen,
    mean = data.means[name];
  const word = KNOWN_SERIES.get(name)?.[1] ?? quantityOf(name)?.[1] ?? name.replace(/\[[^]*/, "");
  const axis = { word, label: withUnit(word, mean.unit), whole: word.endsWith("pairs") };
  if (mean.circular) return { ...axis, ...FULL_CIRCLE };
  const lists = study.runs.flatMap((run) => {
    const series = seriesOf(run, name);
    return series
      ? [
          series.values,
          series.low ?? [],
          series.high ?? [],
          roleOf(run, name) === "last" || isMechanics(run) ? series.shown : [],
        ]
      : [];
  });
  const [low, high] = extent(lists),
    room = Math.max(0, 100 * seriesOf(data, name).resolution - (high - low)) / 2; // rounding must look flat
  const range = padded(
    study.runs.length === 1 && isFlat(data, seriesOf(data, name)) ? [low - room, high + room] : [low, high],
    0.06,
  );
  return { ...axis, range: word === "fraction" ? [0, 1.04] : axis.whole ? [0, 1.04 * Math.ceil(range[1])] : range };
}

/** The colours of chains are kept for what is of one chain. */
function seriesColour(data, name) {
  const isShape = KNOWN_SERIES.has(name) && !/energy|temperature|volume/.test(name);
  return isShape && data.scene.chains?.length === 1 ? PALETTE[0] : SLATE;
}

function seriesRows(study, name, clock) {
  const { unit } = study.chosen.means[name],
    isThinned = study.runs.some((run) => seriesOf(run, name)?.low);
  const headings = [
    withUnit("time", clock.unit),
    ...[name, ...(isThinned ? ["least", "greatest"] : [])].map((word) => withUnit(word, unit)),
  ];
  return study.rows(headings, (run) => {
    const series = seriesOf(run, name);
    return (series?.values ?? []).map((value, k) => [
      clock.scaled(run.curves.times[k]),
      value,
      ...(isThinned ? [series.low?.[k], series.high?.[k]] : []),
    ]);
  });
}

function seriesChart(study, name, clock) {
  const data = study.chosen,
    mean = data.means[name],
    axis = seriesAxis(study, name);
  const plot = new Plot(clock.axis, axis);
  const { steps, times } = data.curves;
  for (let k = 1; k < times.length; k++)
    if (steps[k - 1] >= 0 && steps[k] !== steps[k - 1]) plot.upright(clock.scaled(times[k - 1]), "boundary");
  const write = writerFor(axis.range),
    amount = (value) => withAmount(write(value), mean.unit);
  for (const run of study.backToFront) {
    const series = seriesOf(run, name),
      xs = run.curves.times.map(clock.scaled);
    if (!series) continue;
    const colour = study.colourOf(run) ?? seriesColour(data, name),
      opacity = run === data ? 1 : 0.4;
    if (series.low && run === data) plot.band(xs, series.low, series.high, colour);
    if (mean.circular) plot.dots(xs, series.values, colour, 3, opacity);
    else plot.line(xs, series.values, colour, opacity);
    plot.answer(xs, series.values, (k) => {
      const window = series.low ? ` (mean; ${write(series.low[k])} to ${write(series.high[k])})` : "";
      return `${study.prefixOf(run)}${amount(series.values[k])}${window} at ${clock.text(run.curves.times[k])}`;
    });
  }
  const cursor = plot.upright(0, "cursor"),
    { shown } = seriesOf(data, name);
  const dot = plot.add("circle", { r: 3, class: "cursor" });
  clock.follow((index, time) => {
    const x = plot.x(clock.scaled(time)),
      isWithin = shown[index] !== null && shown[index] >= axis.range[0] && shown[index] <= axis.range[1];
    cursor.setAttribute("transform", `translate(${x})`);
    filled(dot, { cx: x, cy: isWithin ? plot.y(shown[index]) : 0, r: isWithin ? 3 : 0 }, []);
    plot.now.textContent = shown[index] === null ? "" : amount(shown[index]);
  });
  plot.onSeek((value) => clock.seek(value / clock.scaled(1)));
  const { word, value, remark, doubt } = summaryOf(data, name, clock);
  const caption = [
    `${word} ${value}${remark ? ` (${remark})` : ""}`.trim(),
    ...(doubt ? [", ", doubtElement(doubt)] : []),
  ];
  return plot.card(titleOf(name), caption, () => seriesRows(study, name, clock), study.legend);
}

/** The mean of each point and its neighbours. */
function smoothed(values, reach) {
  return values.map((_, k) => {
    const near = values.slice(Math.max(0, k - reach), k + reach + 1).filter(Number.isFinite);
    return near.reduce((sum, value) => sum + value, 0) / near.length;
  });
}

function forceExtensionChart(study, owner, clock) {
  const data = study.chosen,
    pairOf = (run) => ["extension", "force"].map((word) => seriesOf(run, `${owner}.${word}`));
  const [x, y] = ["extension", "force"].map((word, k) => {
    const { unit } = data.means[`${owner}.${word}`];
    return {
      unit,
      label: withUnit(word, unit),
      range: padded(extent(study.runs.map((run) => pairOf(run)[k].values)), 0.05),
    };
  });
  const plot = new Plot(x, y),
    reach = Math.floor(data.curves.times.length / 60);
  const words = (extension, force) =>
    `${withAmount(number(force), y.unit)} at ${withAmount(number(extension), x.unit)}`;
  for (const run of study.backToFront) {
    const [xs, ys] = pairOf(run).map((series) => series.values),
      colour = study.colourOf(run) ?? SLATE;
    if (run === data) plot.dots(xs, ys, colour, 3, 0.3);
    plot.line(smoothed(xs, reach), smoothed(ys, reach), colour, run === data ? 1 : 0.4);
    plot.answer(
      xs,
      ys,
      (k) => `${study.prefixOf(run)}${words(xs[k], ys[k])}, ${clock.text(run.curves.times[k])}`,
      true,
    );
  }
  const dot = plot.add("circle", { r: 3, class: "cursor" });
  clock.follow((index) => {
    const [extension, force] = pairOf(data).map((series) => series.shown[index]);
    filled(dot, { cx: plot.x(extension ?? 0), cy: plot.y(force ?? 0) }, []);
  });
  const rows = () =>
    study.rows([withUnit("time", clock.unit), x.label, y.label], (run) =>
      run.curves.times.map((time, k) => [clock.scaled(time), ...pairOf(run).map((series) => series.values[k])]),
    );
  const caption = reach ? `the line is a running mean of ${2 * reach + 1} points` : "each frame";
  return plot.card(`Force and extension: ${owner}`, [caption], rows, study.legend);
}

function densityChart(data, clock) {
  const columns = columnsOf(data.tables.density),
    [axis, ...names] = Object.keys(columns),
    places = columns[axis];
  const edge = (kind, sign) =>
    columns[`density${kind}`].map((value, row) => Math.max(0, value + sign * columns[`error${kind}`][row]));
  const plot = new Plot(
    { label: `${axis} (nm)`, range: extent([places]) },
    { label: "density (mg/mL)", range: [0, 1.05 * extent([edge("", 1), columns.density])[1] || 1] },
  );
  const { chains } = data.scene;
  const legend = names
    .filter((name) => name.startsWith("density"))
    .map((name) => {
      const kind = name.slice("density".length),
        chain = chains.findIndex((own) => `[${own.name}]` === kind);
      const [colour, words] =
        chain >= 0 ? [chainColour(chain), chainText(chains[chain])] : [kind ? GREY : SLATE, kind.slice(1, -1) || "all"];
      plot.band(places, edge(kind, -1), edge(kind, 1), colour);
      plot.line(places, columns[name], chains.length === 1 ? chainColour(0) : colour);
      plot.answer(places, columns[name], (row) => {
        const amount = meanText({ mean: columns[name][row], error: columns[`error${kind}`][row] });
        return `${kind.slice(1, -1) || "all"}: ${amount} mg/mL at ${number(places[row])} nm`;
      });
      return [colour, words];
    });
  const phases = ["dense", "dilute"]
    .filter((phase) => data.means[phase])
    .flatMap((phase, k) => {
      const { value, doubt } = summaryOf(data, phase, clock);
      return [`${k ? "; " : ""}${phase} ${value}`, ...(doubt ? [", ", doubtElement(doubt)] : [])];
    });
  return plot.card(
    "Density profile",
    phases.length ? phases : ["centred on the mass"],
    () => tableRows(data.tables.density),
    legend,
  );
}

/** What a run was made for comes first: its springs, its map, its slab, and what the user asked to have measured. */
function makeCharts(study, clock) {
  const data = study.chosen,
    order = [...KNOWN_SERIES.keys()];
  const names = data.curves.series
    .filter((series) => series.name !== "volume" || !isFlat(data, series))
    .map((series) => series.name)
    .sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const owners = names.filter((name) => name.endsWith(".force")).map((name) => quantityOf(name)[0]);
  const series = names.map((name) => seriesChart(study, name, clock));
  const leading = names.filter((name) => order.indexOf(name) <= order.indexOf("rg_of_molecules")).length;
  return [
    ...owners
      .filter((owner) => names.includes(`${owner}.extension`))
      .map((owner) => forceExtensionChart(study, owner, clock)),
    ...fromTable(data.tables.density, () => densityChart(data, clock)),
    ...series.slice(0, leading),
    ...fromTable(data.tables.rmsf, (table) => rmsfChart(table, data.scene)),
    ...series.slice(leading, leading + 2),
    ...fromTable(data.tables.puckers, (table) => puckerChart(table, data.scene)),
    ...series.slice(leading + 2),
  ];
}
