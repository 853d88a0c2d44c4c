// What is said of a run in a few words: above each plot, and in the headlines.

/** Titles and the words on the y axis, in the order of the plots. */
const KNOWN_SERIES = new Map([
  ["rmsd", ["RMSD", "RMSD"]],
  ["rg", ["Radius of gyration", "radius"]],
  ["rg_of_molecules", ["Molecules' radii of gyration", "radius"]],
  ["potential_energy", ["Potential energy", "energy"]],
  ["temperature", ["Temperature", "temperature"]],
  ["canonical_pairs", ["Canonical base pairs", "pairs"]],
  ["other_pairs", ["Other base pairs", "pairs"]],
  ["native_pairs", ["Native base pairs", "fraction"]],
  ["contacts", ["Contacts", "residue pairs"]],
  ["native_contacts", ["Native contacts", "fraction"]],
  ["volume", ["Volume", "volume"]],
  ["kinetic_energy", ["Kinetic energy", "energy"]],
  ["total_energy", ["Total energy", "energy"]],
]);
const PICONEWTONS = 1.660539; // in 1 kJ/mol/nm

const titleOf = (name) => KNOWN_SERIES.get(name)?.[0] ?? name;
const seriesOf = (data, name) => data.curves.series.find((series) => series.name === name);
const quantityOf = (name) => (KNOWN_SERIES.has(name) ? null : name.match(/^([^]*)\.(\w+)$/)?.slice(1));
const isFlat = (data, series) => data.means[series.name].spread <= series.resolution;
const isMechanics = (data) => data.scene.kind === "mechanism" && !data.means.temperature;

/** Whether a straight line explains a third of a series' variance. */
function hasTrend(values) {
  const known = values.filter(Number.isFinite),
    n = known.length,
    mean = known.reduce((sum, value) => sum + value, 0) / n;
  const along = known.reduce((sum, value, k) => sum + (k - (n - 1) / 2) * (value - mean), 0);
  return 3 * along ** 2 > ((n * (n * n - 1)) / 12) * known.reduce((sum, value) => sum + (value - mean) ** 2, 0);
}

/** Blocks also differ if a level curve changes slowly, which is no drift. */
function doubtOf(data, name) {
  if (!data.means[name].drifts) return "";
  const series = seriesOf(data, name);
  return !series || hasTrend(series.values) ? "still drifting" : "few independent samples";
}

const isDriving = (data, name) =>
  name.endsWith(".correlation") || (name.endsWith(".work") && !isFlat(data, seriesOf(data, name)));

/** Where a force drives the run, what counts is not a quantity's mean but its "peak" or its "last" value. */
function roleOf(data, name) {
  const [owner, own] = quantityOf(name) ?? [];
  if (name === "rmsd" || name === "rg")
    return data.curves.series.some((series) => isDriving(data, series.name)) ? "last" : "mean";
  if (
    data.means[name].mean === null ||
    own === "correlation" ||
    own === "work" ||
    own === "excess" ||
    name === "umbrella.centre"
  )
    return "last";
  const work = owner && seriesOf(data, `${owner}.work`);
  if (!work || isFlat(data, work)) return "mean";
  return own === "force" ? "peak" : "last";
}

/** A word such as "mean", the value with its unit, a remark, and any doubt of it. */
function summaryOf(data, name, clock) {
  const mean = data.means[name],
    series = seriesOf(data, name),
    role = series ? roleOf(data, name) : "mean";
  const amount = (value, digits) => withAmount(number(value, digits), mean.unit);
  if (role === "peak") {
    const also = mean.unit === "kJ/mol/nm" ? `${number(PICONEWTONS * series.peak, 3)} pN, ` : "";
    return { word: "peak", value: amount(series.peak, 3), remark: `${also}at ${clock.text(series.peak_time)}` };
  }
  if (role === "last") {
    const isWork = name.endsWith(".work"),
      word = data.reaches_end ? (isWork ? "total" : "final") : "last";
    const start =
      isWork || series.shown.length < 2 || series.shown[0] === null ? "" : `from ${number(series.shown[0], 3)}`;
    return {
      word,
      value: amount(series.shown.at(-1), isWork ? 4 : 3),
      remark: data.reaches_end ? start : `at ${clock.text(data.to)}`,
    };
  }
  if (series && isFlat(data, series) && data.frames > 1)
    return { word: "constant", value: amount(Math.abs(mean.mean) > series.resolution ? mean.mean : 0, 5) };
  if (series && isMechanics(data)) {
    const [low, high] = extent([series.shown, series.values, series.low ?? [], series.high ?? []]);
    const write = writerFor([low, high]);
    return { word: "range", value: withAmount(`${write(low)} to ${write(high)}`, mean.unit) };
  }
  if (mean.mean === null) return { word: "", value: "not sampled" };
  return { word: "mean", value: withAmount(meanText(mean), mean.unit), doubt: doubtOf(data, name) };
}

/** What a run was made for comes first: its fit, its pull, its slab, and what the user asked to have measured. */
function headlinesOf(data, clock) {
  const names = data.curves.series.map((series) => series.name);
  const driven = names.filter((name) => roleOf(data, name) === "peak" || isDriving(data, name));
  const usual = isMechanics(data)
    ? ["total_energy", "kinetic_energy"]
    : ["temperature", "rmsd", data.means.rg ? "rg" : "rg_of_molecules", "potential_energy"];
  const measured = names.filter((name) => !KNOWN_SERIES.has(name) && !quantityOf(name));
  const chosen = [...driven, "dense", "dilute", ...measured, ...usual].filter((name) => data.means[name]);
  return chosen.slice(0, Math.min(8, Math.max(4, driven.length))).map((name) => {
    const summary = summaryOf(data, name, clock),
      [owner, own] = quantityOf(name) ?? [];
    const plain =
      { dense: "Dense phase", dilute: "Dilute phase", rg_of_molecules: "Molecules' radii" }[name] ?? titleOf(name);
    const label = own ? `${summary.word[0].toUpperCase()}${summary.word.slice(1)} ${own}: ${owner}` : plain;
    return {
      ...summary,
      name,
      label,
      remark: own ? summary.remark : [summary.word, summary.remark].filter(Boolean).join(", "),
    };
  });
}

const doubtElement = (doubt) => element("span", { class: "doubt" }, [doubt]);

function headlineElement({ label, value, remark, doubt }) {
  const [, figure, rest] = value.match(/^(\S+(?: to \S+| sampled)?)([^]*)$/);
  const notes = [remark, doubt && doubtElement(doubt)].filter(Boolean);
  return element("div", { class: "card" }, [
    element("dt", {}, [label]),
    element("dd", {}, [element("strong", {}, [figure]), " ", element("span", {}, [rest.trim()])]),
    element("dd", { class: "caption" }, notes.length > 1 ? [notes[0], ", ", notes[1]] : notes),
  ]);
}
