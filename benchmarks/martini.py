"""Aquaporin in a POPC bilayer, Martini 3, beside GROMACS on the same three files."""

from harness import Bench, Json, row
from in_turns import Entry, compare

STEP_PS = 0.02


def study_of(bench: Bench) -> Json:
    files = {"top": "system.top", "coordinates": "conf.gro", "mdp": "md.mdp"}
    entry = {key: str(bench.file(f"gromacs/martini3-aqp1/{name}")) for key, name in files.items()}
    return {"molecules": [entry], "seed": 1, "protocol": [{"do": "dynamics", "steps": 1}]}


def run(bench: Bench) -> None:
    entry = Entry("kinemol", study_of(bench), STEP_PS)
    if gmx := bench.peer("GROMACS", "gmx/bin/gmx"):
        for threads in bench.thread_counts:
            compare(bench, gmx, bench.file("gromacs/martini3-aqp1"), STEP_PS, [entry], threads)
    else:
        row("kinemol, ms/step", 1e3 * bench.kinemol(entry.study, STEP_PS).step)
