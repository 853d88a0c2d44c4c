"""Custom potentials against the built-in ones that they copy: a bonded term, and a step of the slab."""

import re
import tempfile

from beads import FRICTION, MODEL, calvados
from harness import Bench, Missing, row, run_json

ASHBAUGH_HATCH = {
    "type": "custom-pair",
    "energy": "select(step(r - 2^(1/6)*s), l*lj, lj + e*(1 - l)); lj = 4*e*((s/r)^12 - (s/r)^6); "
    "s = (sigma1 + sigma2)/2; l = (lambda1 + lambda2)/2",
    "parameters": {"e": 0.8368},
    "cutoff": 2,
    "shift": True,
    "slow": True,
}


def run(bench: Bench) -> None:
    row("ns/term", "built in", "custom", "ratio")
    for form, times in run_json(bench.built("bench_custom_terms")).items():
        if form != "megabytes":
            row(form, 1e9 * times[0], 1e9 * times[1], times[1] / times[0])

    path = bench.data.parent / "benchmarks/beads/slab.pdb.gz"
    if not path.exists():
        raise Missing(f"there is no {path}; see --data")
    built_in = calvados({"structure": str(path)}, [15, 15, 150])
    with tempfile.NamedTemporaryFile("w", suffix=".beads") as model:
        model.write(re.sub(r"(?m)^vdw .*", "vdw 0 0.1", MODEL.read_text()))
        model.flush()
        custom = built_in | {"forcefield": model.name, "forces": [ASHBAUGH_HATCH]}
        row("kJ/mol", f"{bench.potential(built_in):.2f}", f"{bench.potential(custom):.2f}")
        turns = [
            [bench.kinemol(study, None, 1, FRICTION, 600, tries=1).step for study in (built_in, custom)]
            for _ in range(3)
        ]
    steps = [min(times) for times in zip(*turns, strict=True)]
    row("µs/step of the slab", 1e6 * steps[0], 1e6 * steps[1], steps[1] / steps[0])
