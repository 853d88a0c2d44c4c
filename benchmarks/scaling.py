"""How much of a step no number of cores would shorten."""

import json
import os
import tempfile
from pathlib import Path

import beads
import martini
import pme
from atoms import LONG_STEPS, MOLECULES
from harness import Bench, Json, row, run_json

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


def run(bench: Bench) -> None:
    row(f"cut for {CORES} threads", "serial % of", "serial % of", "sweeps, %", "speed-up")
    row("", "the forces", "the step", "of the step", "at best")
    dhfr = OBC2 | {"molecules": [{"structure": str(bench.file(MOLECULES[0][1]))}], "mobility": LONG_STEPS}
    serial_share(bench, "DHFR, OBC2", dhfr, {"steps": 300})
    rrna = OBC2 | {"molecules": [{"structure": str(bench.file("large/16s-prepared.pdb.gz"))}], "mobility": LONG_STEPS}
    serial_share(bench, "16S rRNA, OBC2", rrna, {"steps": 40})
    slab = beads.calvados({"structure": str(bench.data.parent / "benchmarks/beads/slab.pdb.gz")}, [15, 15, 150])
    serial_share(bench, "slab", slab, {"steps": 2000})
    water = pme.study_of(bench.file("dhfr-solvated-prepared.pdb.gz"))
    serial_share(bench, "DHFR in water", water, {"steps": 100})
    serial_share(bench, "Martini aquaporin", martini.study_of(bench), {"steps": 200})
