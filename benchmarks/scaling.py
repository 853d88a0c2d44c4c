"""How the cost grows with the number of atoms, and how much of a step no number of cores would shorten."""

import json
import os
import tempfile
from pathlib import Path

import beads
from atoms import LONG_STEPS, MOLECULES
from harness import DRIVERS, Bench, Json, row, run_json

UBIQUITIN_ATOMS = 1231
COPIES = (1, 3, 9, 27, 81)
OBC2 = {"solvent": {"model": "obc2"}}
MODELS: dict[str, Json] = {
    "OBC2, all pairs": OBC2,
    "OBC2, cutoff 1.8 nm": OBC2 | {"nonbonded": {"method": "cutoff", "cutoff": 1.8}},
    "screened": {"solvent": {"model": "screened", "salt": 0.15}},
}
CORES = 64


def cost_against_size(bench: Bench) -> None:
    path = bench.file("1ubq-prepared.pdb.gz")
    atoms = [UBIQUITIN_ATOMS * copies for copies in COPIES]
    row("ms/step; atoms", *map(str, atoms))
    curves = {}
    for name, model in MODELS.items():
        studies = [
            model | {"molecules": [{"structure": str(path), "copies": n}], "mobility": LONG_STEPS} for n in COPIES
        ]
        steps = [2 if model is OBC2 and n > 9 else 20 for n in COPIES]
        curves[name] = [
            1e3 * bench.kinemol(s, None, steps=n, tries=1).step for s, n in zip(studies, steps, strict=True)
        ]
        row(name, *curves[name])
    if python := bench.peer("The plot, which needs matplotlib,", "md/bin/python"):
        picture = bench.build / "cost-against-size.svg"
        run_json(python, DRIVERS / "plot_costs.py", json.dumps({"atoms": atoms, "curves": curves}), picture)
        print(f"plotted in {picture}")


def serial_share(bench: Bench, label: str, study: Json, step: Json) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, shares = Path(folder, "input.yaml"), Path(folder, "shares.json")
        source.write_text(
            json.dumps({"temperature": 300, "seed": 1, **study, "protocol": [{"do": "dynamics", **step}]})
        )
        os.environ["SHARES_FILE"] = str(shares)
        run_json(bench.built("bench_serial_share"), "run", source, "--json", "--threads", CORES)
        seconds = json.loads(shares.read_text())
    step_shares = (100 * seconds[part] / seconds["steps"] for part in ("serial", "sweeps"))
    row(
        label,
        100 * seconds["serial_field"] / seconds["field"],
        *step_shares,
        seconds["steps"] / (seconds["serial"] + seconds["shared"]),
    )


def run(bench: Bench) -> None:
    row(f"cut for {CORES} threads", "serial % of", "serial % of", "sweeps, %", "speed-up")
    row("", "the forces", "the step", "of the step", "at best")
    dhfr = OBC2 | {"molecules": [{"structure": str(bench.file(MOLECULES[0][1]))}], "mobility": LONG_STEPS}
    serial_share(bench, "DHFR, OBC2", dhfr, {"steps": 300})
    rrna = OBC2 | {"molecules": [{"structure": str(bench.file("large/16s-prepared.pdb.gz"))}], "mobility": LONG_STEPS}
    serial_share(bench, "16S rRNA, OBC2", rrna, {"steps": 40})
    slab = beads.calvados({"structure": str(bench.data.parent / "benchmarks/beads/slab.pdb.gz")}, [15, 15, 150])
    serial_share(bench, "slab", slab, {"steps": 2000})
    print()
    cost_against_size(bench)
