// Fills the page from its data.

/** Joins the slider, the viewer and the plots' cursors, and shows times in a unit that suits the run. */
function makeClock(study, viewer) {
  const [from, to] = extent(study.runs.map((run) => [run.from, run.scene.frames.at(-1).time]));
  const larger =
    study.chosen.time_unit === "ps"
      ? [
          [1e6, "µs"],
          [1e3, "ns"],
        ]
      : [];
  const [size, unit] = larger.find(([least]) => to >= 2 * least) ?? [1, study.chosen.time_unit];
  const slider = byId("slider"),
    frames = () => study.chosen.scene.frames;
  const text = (time) => `${number(time / size, 5)} ${unit}`;
  let followers = [],
    player = null;
  const go = (index) => {
    const { time, final } = frames()[index];
    slider.max = frames().length - 1;
    slider.value = index;
    slider.disabled = byId("play").disabled = frames().length < 2;
    byId("clock").textContent = text(time) + (final ? ", final" : "");
    viewer.show(index);
    for (const follower of followers) follower(index, time);
  };
  slider.addEventListener("input", () => go(Number(slider.value)));
  byId("play").addEventListener("click", () => {
    player = player ? clearInterval(player) : setInterval(() => go((viewer.index + 1) % frames().length), 70);
    byId("play").textContent = player ? "Pause" : "Play";
  });
  return {
    unit,
    from,
    to,
    text,
    axis: { label: withUnit("time", unit), range: padded([from / size, to / size], 0) },
    scaled: (time) => time / size,
    follow: (follower) => followers.push(follower),
    forget: () => (followers = []),
    seek: (time) =>
      go(
        nearest(
          frames().map((frame) => frame.time),
          time,
        ),
      ),
  };
}

function showFacts(title, { chosen: data, runs, isMany }, clock) {
  const { run } = data,
    isMechanism = data.scene.kind === "mechanism";
  document.title = `${title} – kinemol report`;
  byId("title").textContent = title.replace(/^.*\//, "");
  const facts = [
    [
      (isMechanism ? "bodies" : run.beads ? "beads" : "atoms") + (run.open ? ", present or not" : ""),
      count(run.particles),
    ],
    ...(isMechanism
      ? []
      : [
          ["residues", count(run.residues)],
          ["molecules", count(run.molecules)],
        ]),
    ...(run.forcefield ? [["force field", run.forcefield.replace(/^.*\//gm, "").replace(/\n/g, ", ")]] : []),
    [
      "time",
      (clock.from > 0 ? `${clock.text(clock.from)} to ` : "") +
        clock.text(clock.to) +
        (runs.some((own) => own.run.unfinished) ? ", unfinished" : ""),
    ],
    ...(isMany ? [["replicas", count(runs.length)]] : []),
    ["frames", count(data.frames)],
  ];
  filled(
    byId("facts"),
    {},
    facts.map(([name, value]) => element("div", {}, [element("dt", {}, [name]), element("dd", {}, [value])])),
  );
}

function section(title, isOpen, parts) {
  const details = element("details", { class: "card" }, [element("summary", {}, [title]), ...parts]);
  byId("tables").append(Object.assign(details, { open: isOpen }));
}

function showMeans(data) {
  const means = Object.entries(data.means).filter(
    ([name, mean]) => mean.group !== "torsions" && (!quantityOf(name) || roleOf(data, name) === "mean"),
  );
  const rows = means.map(([name, mean]) => [
    withUnit(titleOf(name), mean.unit),
    meanText(mean),
    number(mean.spread, 3),
    doubtElement(doubtOf(data, name)),
  ]);
  const drift = means.some(([, mean]) => mean.drifts)
    ? " Where a mean has a warning, the blocks differ too much, so its error is too small: run longer, or pass --from."
    : "";
  section("Means", true, [
    table(["", "mean ± error", "spread", ""], rows),
    caption(`Errors are from ${plural(data.blocks, "block")} of frames.${drift}`),
  ]);
}

function showPairs(pairs) {
  const { a, b, family, fraction, native } = columnsOf(pairs);
  const rows = a.map((_, row) => [
    `${a[row]} – ${b[row]}`,
    family[row],
    `${number(100 * fraction[row], 3)}%`,
    native[row] ? "yes" : "no",
  ]);
  if (rows.length) section("Base pairs", rows.length <= 12, [table(["pair", "family", "frames", "native"], rows)]);
}

function showTorsions(means) {
  const residues = [...torsionsByResidue(means)],
    found = new Set(residues.flatMap(([, torsions]) => Object.keys(torsions)));
  const names = "phi psi omega chi1 chi2 chi3 chi4 alpha beta gamma delta epsilon zeta chi pucker"
    .split(" ")
    .filter((name) => found.has(name));
  const cell = (mean) => (mean ? `${number(Math.round(mean.mean))} (${Math.round(mean.spread)})` : "");
  const rows = residues.map(([residue, torsions]) => [residue, ...names.map((name) => cell(torsions[name]))]);
  if (rows.length)
    section("Torsions", false, [
      table(["", ...names], rows),
      caption("Circular means in degrees, each with its spread."),
    ]);
}

/** Whole lines of comment, and blank ones. A # within a block of text is a part of that text. */
function withoutComments(input) {
  let block = Infinity; // the indent beyond which lines are in one
  const kept = input
    .replace(/^\ufeff/, "")
    .split(/\r?\n/)
    .filter((line) => {
      const indent = line.search(/\S/);
      if (indent < 0 || indent > block) return indent >= 0;
      block = line[indent] !== "#" && /[:-]\s+[|>][-+\d]*\s*(#.*)?$/.test(line) ? indent : Infinity;
      return line[indent] !== "#";
    });
  return kept.join("\n");
}

function showInput({ run }) {
  const show = () => (byId("input").textContent = byId("comments").checked ? run.input : withoutComments(run.input));
  byId("comments").addEventListener("change", show);
  show();
  byId("origin").hidden = !run.input; // as for another program's frames
  byId("settings").textContent = run.settings.replace(/^(?=.)/gm, "--set ");
}

function showOrigin(data) {
  const { run } = data;
  const origin = run.version
    ? `${data.trajectory} was written by kinemol ${run.version}, with seed ${run.seed}, ${plural(run.threads, "thread")} and ${run.kernel} kernels.`
    : `${data.trajectory} does not say what wrote it.`;
  const notes = data.notes.filter((note) => !note.warning).map((note) => element("li", {}, [note.text]));
  section("How this page was made", true, [
    element("ul", { class: "notes" }, notes),
    caption(`${origin} This page is by kinemol ${run.reporter}. Dotted lines in a plot divide the protocol's steps.`),
  ]);
}

function showWarnings(study, own = []) {
  const unfinished = study.runs.filter((run) => run.run.unfinished).length;
  const texts = [
    ...(study.isMany && unfinished ? [`${unfinished} of the ${study.runs.length} replicas are unfinished`] : []),
    ...own,
    ...study.chosen.notes.filter((note) => note.warning).map((note) => study.prefixOf(study.chosen) + note.text),
  ];
  byId("warnings").replaceChildren(
    ...texts.map((text) =>
      element("p", {}, [text.replace(/^(the|replica) /, (word) => word[0].toUpperCase() + word.slice(1))]),
    ),
  );
}

function showReport(page) {
  const study = new Study(page),
    viewer = new Viewer(study),
    clock = makeClock(study, viewer);
  const choose = (replica, time = viewer.scene.frames[viewer.index].time) => {
    const data = (study.chosen = study.runs[replica]);
    byId("replica").selectedIndex = replica;
    viewer.adopt(data);
    viewer.resetView();
    clock.forget();
    showWarnings(study, page.warnings);
    const together = ensembleHeadlines(study),
      own = headlinesOf(data, clock).map((headline) => ({
        ...headline,
        label: headline.label + (study.isMany ? `, replica ${replica}` : ""),
      }));
    byId("headlines").replaceChildren(...[...together, ...own].slice(0, Math.max(4, own.length)).map(headlineElement));
    for (const [k, button] of [...byId("replicas").querySelectorAll("button")].entries())
      button.ariaPressed = k === replica;
    byId("plots").replaceChildren(...makeCharts(study, clock));
    byId("together").replaceChildren(...ensembleCharts(study, clock));
    byId("maps").replaceChildren(...makeMaps(data));
    byId("tables").replaceChildren();
    if (!isMechanics(data)) showMeans(data);
    if (data.tables.pairs) showPairs(data.tables.pairs);
    showTorsions(data.means);
    showOrigin(data);
    clock.seek(time);
  };
  showFacts(page.title, study, clock);
  showInput(study.chosen);
  if (study.isMany) byId("replicas").append(replicaTable(study, clock, choose));
  offer(
    "replica",
    study.runs.map((_, k) => study.nameOf(k)),
  );
  byId("replica").addEventListener("change", (event) => choose(event.target.selectedIndex));
  byId("replica").hidden = byId("ensemble").hidden = !study.isMany;
  choose(0, clock.to);
  viewer.resetView(); // the legend has taken its room
  viewer.drawFinely();
}

showReport(JSON.parse(byId("data").textContent));
