"""A step of HPS and of Mpipi on the slab, against one of CALVADOS 2."""

from beads import FRICTION, STEP_PS, calvados
from harness import Bench, Missing, row

MODELS = ("calvados2", "hps-urry", "mpipi")


def run(bench: Bench) -> None:
    path = bench.data.parent / "benchmarks/beads/slab.pdb.gz"
    if not path.exists():
        raise Missing(f"there is no {path}; see --data")
    study = calvados({"structure": str(path)}, [15, 15, 150])
    turns = [
        [bench.kinemol(study | {"forcefield": model}, STEP_PS, 1, FRICTION, 600, tries=1).step for model in MODELS]
        for _ in range(3)
    ]
    steps = [min(times) for times in zip(*turns, strict=True)]
    row("", "µs/step", "over first")
    for model, step in zip(MODELS, steps, strict=True):
        row(model, 1e6 * step, step / steps[0])
