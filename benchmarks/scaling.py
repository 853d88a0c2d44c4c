"""How much of a step no number of cores would shorten, and what a second thread gains."""

import json
import os
import tempfile
from pathlib import Path

import beads
import martini
import pme
from atoms import LONG_STEPS, MOLECULES
from harness import TURNS, Bench, Json, row, run_json, spread_of

OBC2 = {"solvent": {"model": "obc2"}}
CORES = 64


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


def on_two_threads(bench: Bench, label: str, study: Json, steps: int) -> None:
    turns = [[bench.steady_speed(study, steps, threads).step for threads in (1, 2)] for _ in range(TURNS)]
    row(label, *spread_of([one / two for one, two in turns]))


def systems(bench: Bench) -> list[tuple[str, Json, int]]:
    """Each with the steps that take about two seconds."""
    dhfr = OBC2 | {"molecules": [{"structure": str(bench.file(MOLECULES[0][1]))}], "mobility": LONG_STEPS}
    rrna = OBC2 | {"molecules": [{"structure": str(bench.file("large/16s-prepared.pdb.gz"))}], "mobility": LONG_STEPS}
    slab = beads.calvados({"structure": str(bench.data.parent / "benchmarks/beads/slab.pdb.gz")}, [15, 15, 150])
    return [
        ("DHFR, OBC2", dhfr, 300),
        ("16S rRNA, OBC2", rrna, 24),
        ("slab", slab, 1200),
        ("DHFR in water", pme.study_of(bench.file("dhfr-solvated-prepared.pdb.gz")), 150),
        ("Martini aquaporin", martini.study_of(bench), 200),
    ]


def run(bench: Bench) -> None:
    row(f"cut for {CORES} threads", "serial % of", "serial % of", "sweeps, %", "speed-up")
    row("", "the forces", "the step", "of the step", "at best")
    for label, study, steps in systems(bench):
        serial_share(bench, label, study, {"steps": steps})
    row("two threads over one", "median", "least", "most")
    for system in systems(bench):
        on_two_threads(bench, *system)
