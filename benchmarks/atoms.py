"""The default model in implicit solvent, beside torsion space, OpenMM's CPU platform and sander."""

from statistics import median

from harness import DRIVERS, TURNS, Bench, Json, Speed, row, run_json, spread_of

# A name, a file, and a long time step for it with the masses of LONG_STEPS, in ps.
MOLECULES = [
    ("DHFR", "dhfr-prepared.pdb.gz", 1 / 72),
    ("tRNA", "1ehz-prepared.pdb.gz", 1 / 63),
    ("hairpin", "2koc-prepared.pdb.gz", 1 / 63),
]
LONG_STEPS = {"default": "torsion", "hydrogen_mass": 3, "added_inertia": 0.1}


def peer_speed(result: Json) -> Speed:
    return Speed(result["step"], result["step_ps"])


def compare_with_peers(bench: Bench) -> None:
    python = bench.peer("OpenMM, which also prepares sander's input,", "md/bin/python")
    sander = bench.peer("sander", "amber/bin/sander")
    row("", "ms a step", "", "", "ns/day", "times the", "faster peer", "", "times")
    row("", "kinemol", "OpenMM", "sander", "kinemol", "median", "least", "most", "torsion's")
    for (name, file, _), model in [(m, "obc2") for m in MOLECULES] + [(m, "gbn2") for m in MOLECULES[:2]]:
        study = {"molecules": [{"structure": str(bench.file(file))}], "solvent": {"model": model}}
        job = (DRIVERS / "implicit_peers.py", bench.file(file), model, bench.seconds / 3)
        ours: list[Speed] = []
        of_torsion: list[float] = []
        peers: dict[str, list[Speed]] = {"OpenMM": [], "sander": []}
        for _ in range(TURNS):
            ours.append(bench.kinemol(study, None, tries=1))
            torsion = bench.kinemol(study | {"mobility": {"default": "torsion"}}, None, tries=1)
            of_torsion.append(ours[-1].ns_per_day / torsion.ns_per_day)
            if python and model == "obc2":  # its GBn2 is a custom force, and five times slower than sander's
                peers["OpenMM"].append(peer_speed(run_json(python, *job)))
            if python and sander:
                peers["sander"].append(peer_speed(run_json(python, *job, sander)))
        steps = [median(1e3 * speed.step for speed in runs) if runs else None for runs in (ours, *peers.values())]
        best = [max(speed.ns_per_day for speed in turn) for turn in zip(*filter(None, peers.values()), strict=True)]
        ratios = [own.ns_per_day / peer for own, peer in zip(ours, best, strict=False)]
        label = f"{name}, {model}, {1e3 * ours[0].step_ps:.3g} fs"
        spread = spread_of(ratios) if ratios else (None, None, None)
        row(label, *steps, median(speed.ns_per_day for speed in ours), *spread, median(of_torsion))


def run(bench: Bench) -> None:
    compare_with_peers(bench)
    print()
    row("steps/s in obc2", "Cartesian", "its ns/day", "torsion, whole")
    for name, file, step_ps in MOLECULES:
        mobility = {"default": "cartesian", "constrain": "h-bonds", "hydrogen_mass": 3}
        study = {"molecules": [{"structure": str(bench.file(file))}], "solvent": {"model": "obc2"}}
        cartesian = bench.kinemol(study | {"mobility": mobility}, 0.004)
        whole = bench.kinemol(study | {"mobility": LONG_STEPS}, step_ps)  # every force at every step
        row(name, 1 / cartesian.step, cartesian.ns_per_day, 1 / whole.step)
    print()
    row("tree and integrator alone", "bodies", "µs/body")
    for name, file, step_ps in MOLECULES:
        result = run_json(bench.built("bench_tree_step"), bench.file(file), 1e3 * step_ps)
        row(name, result["bodies"], 1e6 * result["step"] / result["bodies"])
