// Fills the page from its data.

/** Joins the slider, the viewer and the plots' cursors, and shows times in a unit that suits the run. */
function makeClock(data, viewer) {
  const larger =
    data.time_unit === "ps"
      ? [
          [1e6, "µs"],
          [1e3, "ns"],
        ]
      : [];
  const [size, unit] = larger.find(([least]) => data.to >= 2 * least) ?? [1, data.time_unit];
  const times = data.scene.frames.map((frame) => frame.time),
    slider = byId("slider"),
    followers = [];
  const text = (time) => `${number(time / size, 5)} ${unit}`;
  const go = (index) => {
    slider.value = index;
    byId("clock").textContent = text(times[index]);
    viewer.show(index);
    for (const follower of followers) follower(times[index]);
  };
  slider.max = times.length - 1;
  slider.addEventListener("input", () => go(Number(slider.value)));
  let player = null;
  byId("play").addEventListener("click", () => {
    player = player ? clearInterval(player) : setInterval(() => go((viewer.index + 1) % times.length), 70);
    byId("play").textContent = player ? "Pause" : "Play";
  });
  slider.disabled = byId("play").disabled = times.length < 2;
  return {
    unit,
    text,
    scaled: (time) => time / size,
    follow: (follower) => followers.push(follower),
    seek: (time) => go(nearest(times, time)),
  };
}

function showFacts(data, clock) {
  const { run } = data,
    isMechanism = data.scene.kind === "mechanism";
  document.title = `${data.trajectory} – kinemol report`;
  byId("title").textContent = data.trajectory.replace(/^.*\//, "");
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
    ["time", (data.from > 0 ? `${clock.text(data.from)} to ` : "") + clock.text(data.to)],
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

const caption = (text) => element("p", { class: "caption" }, [text]);

function showMeans(data) {
  const means = Object.entries(data.means).filter(([, mean]) => mean.group !== "torsions");
  const rows = means.map(([name, mean]) => [
    withUnit(titleOf(name), mean.unit),
    meanText(mean) + (mean.drifts ? " *" : ""),
    number(mean.spread, 3),
  ]);
  const drift = means.some(([, mean]) => mean.drifts)
    ? " * Still drifts from block to block, so its error is too small."
    : "";
  section("Means", true, [
    table(["", "mean ± error", "spread"], rows),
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

function showRun(data) {
  const { run } = data;
  const settings = run.settings
    ? [caption("Changed with --set:"), element("pre", { id: "settings" }, [run.settings])]
    : [];
  const origin = `${data.trajectory} was written by kinemol ${run.version}, with seed ${run.seed}, ${plural(run.threads, "thread")} and ${run.kernel} kernels.`;
  section("What was run", true, [element("pre", { id: "input" }, [run.input]), ...settings, caption(origin)]);
  const notes = data.notes.filter((note) => !note.warning).map((note) => element("li", {}, [note.text]));
  section("How this page was made", true, [
    element("ul", { class: "notes" }, notes),
    caption(`By kinemol ${run.reporter}. Dotted lines in a plot divide the protocol's steps.`),
  ]);
  filled(
    byId("warnings"),
    {},
    data.notes.filter((note) => note.warning).map((note) => element("p", { class: "card" }, [note.text])),
  );
}

function showReport(data) {
  const viewer = new Viewer(data),
    clock = makeClock(data, viewer);
  showFacts(data, clock);
  filled(byId("plots"), {}, makeCharts(data, clock));
  filled(byId("maps"), {}, makeMaps(data));
  showMeans(data);
  if (data.tables.pairs) showPairs(data.tables.pairs);
  showTorsions(data.means);
  showRun(data);
  clock.seek(data.to);
  viewer.drawFinely();
}

showReport(JSON.parse(byId("data").textContent));
