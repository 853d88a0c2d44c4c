"""Generalized Born on large molecules: its error, and its cost against the atoms and against what moves."""

import json
import subprocess
import tempfile
from pathlib import Path

from harness import DRIVERS, Bench, Json, row, run_json, run_study

RRNA, PROTEIN = "large/16s-prepared.pdb.gz", "census/deposited/2btv.pdb.gz"
RRNA_ATOMS = 49350
ALL_PAIRS = {"nonbonded": {"method": "all-pairs"}}
SITE = "resid 1406-1411 1489-1494"
DOMAINS = ("5-556", "567-912", "921-1396", "1404-1534")
PEER_CUTOFF = 2.0  # nm


def zone(selection: str) -> Json:
    return {"default": "fixed", "regions": [{"select": selection, "as": "torsion"}]}


MOBILITIES: dict[str, Json] = {
    "every torsion": {"default": "torsion"},
    "four domains": {"default": "torsion", "regions": [{"select": f"resid {r}", "as": "rigid"} for r in DOMAINS]},
    "twelve nucleotides": zone(SITE),
}


def study_of(path: Path, mobility: Json, model: str = "obc2", **entry: str | int) -> Json:
    return {
        "molecules": [{"structure": str(path), **entry}],
        "solvent": {"model": model, "salt": 0.15},
        "mobility": {"default": "torsion"} | mobility,
    }


def force_error(bench: Bench, study: Json, picoseconds: float = 0) -> float:
    step = {"do": "dynamics", "duration": picoseconds} if picoseconds else {"do": "assemble"}
    return float(run_study(bench.built("bench_force_error"), study | {"protocol": [step]})["error"])


def counts_of(bench: Bench, study: Json) -> Json:
    model: Json = run_study(bench.built("kinemol"), study, ("info",), ("--json",))["model"]
    return model


def errors(bench: Bench) -> None:
    row("RMS error, kJ/mol/nm", "obc2", "gbn2")
    for name, file, mobility, picoseconds in (
        ("16S rRNA", RRNA, {"default": "cartesian"}, 0),
        ("2BTV", PROTEIN, {"default": "cartesian"}, 0),
        ("four domains after 8 ps", RRNA, MOBILITIES["four domains"], 8),
        ("the zone after 100 ps", RRNA, zone(SITE), 100),
    ):
        row(name, *(force_error(bench, study_of(bench.file(file), mobility, m), picoseconds) for m in ("obc2", "gbn2")))


def against_all_pairs(bench: Bench) -> None:
    row("16S rRNA", "step, fs", "ms a step", "ns/day", "all pairs, ms", "ratio")
    for (name, mobility), steps in zip(MOBILITIES.items(), (40, 100, 2000), strict=True):
        study = study_of(bench.file(RRNA), mobility)
        ours, exact = bench.steady_speed(study, steps), bench.steady_speed(study | ALL_PAIRS, 8)
        row(name, 1e3 * ours.step_ps, 1e3 * ours.step, ours.ns_per_day, 1e3 * exact.step, exact.step / ours.step)
    first = zone(f"{SITE} and index 0-{RRNA_ATOMS - 1}")
    steps_of = [bench.steady_speed(study_of(bench.file(RRNA), first, copies=n), 2000).step for n in (1, 10)]
    row("the zone, ten times as fixed", None, 1e3 * steps_of[1], None, None, steps_of[1] / steps_of[0])


def against_atoms(bench: Bench) -> Json:
    """The peers take the pieces that kinemol writes. Their errors are those of the second piece."""
    python, sander = bench.peer("OpenMM", "md/bin/python"), bench.peer("sander", "amber/bin/sander")
    curves: dict[str, list[tuple[float, float]]] = {}
    labels: dict[str, str] = {}
    row("atoms", "ms a step", "us an atom", "kB an atom", "all pairs", "OpenMM", "sander")
    for piece, (last, copies) in enumerate(((100, 1), (380, 1), (780, 1), (1534, 1), (1534, 5), (1534, 21))):
        study = study_of(bench.file(RRNA), {"default": "torsion"}, select=f"resid 1-{last}", copies=copies)
        atoms = counts_of(bench, study)["atoms"]
        ours = bench.steady_speed(study, 2 * max(2, round(1e6 / atoms)))
        times = {"kinemol": ours.step}
        if copies == 1:
            times["kinemol, all pairs"] = bench.steady_speed(study | ALL_PAIRS, 2 * max(2, round(1e9 / atoms**2))).step
        peers: dict[str, list[Path]] = {"OpenMM": []} | ({"sander": [sander]} if sander and last < 1000 else {})
        for name, program in peers.items() if python and copies == 1 else ():
            with tempfile.TemporaryDirectory() as folder:
                path, source = Path(folder, "piece.pdb"), Path(folder, "piece.yaml")
                source.write_text(json.dumps(study))
                subprocess.run([bench.built("kinemol"), "build", source, "-o", path], check=True, capture_output=True)
                driver = DRIVERS / "cutoff_peers.py"
                result = run_json(str(python), driver, path, PEER_CUTOFF, int(piece == 1), *program)
            times[name] = result["step"]
            if "error" in result:
                labels[name] = f"{name}, {PEER_CUTOFF:g} nm cutoff (error {result['error']:.0f})"
        if piece == 1:
            labels["kinemol"] = (
                f"kinemol (error {force_error(bench, study | {'mobility': {'default': 'cartesian'}}):.1f})"
            )
        for name, seconds in times.items():
            curves.setdefault(name, []).append((atoms, 1e3 * seconds))
        others = (1e3 * times[name] if name in times else None for name in ("kinemol, all pairs", "OpenMM", "sander"))
        row(str(atoms), 1e3 * ours.step, 1e6 * ours.step / atoms, 1024 * ours.megabytes / atoms, *others)
    print("; ".join(labels.values()))
    return {labels.get(name, name): points for name, points in curves.items()}


def against_freedoms(bench: Bench) -> Json:
    row("16S rRNA, the rest fixed", "freedoms", "ms a step")
    points = []
    for reach, steps in ((0, 1000), (1, 200), (2.5, 100), (5, 40), (30, 40)):
        selection = f"same residue as within {reach} nm of {SITE}" if reach else SITE
        study = study_of(bench.file(RRNA), zone(selection))
        points.append((counts_of(bench, study)["dof"], 1e3 * bench.steady_speed(study, steps).step))
        row(f"within {reach} nm of the site", *points[-1])
    return {"kinemol": points}


def run(bench: Bench) -> None:
    # The sizes come first, and rise, since a run's peak memory starts from this process's.
    panels = {"atoms of the 16S rRNA": against_atoms(bench), "freedoms in the 16S rRNA": against_freedoms(bench)}
    against_all_pairs(bench)
    errors(bench)
    if python := bench.peer("The plot, which needs matplotlib,", "md/bin/python"):
        picture = bench.build / "cost-against-size.svg"
        run_json(python, DRIVERS / "plot_costs.py", json.dumps(panels), picture)
        print(f"plotted in {picture}")
