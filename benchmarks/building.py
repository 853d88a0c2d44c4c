"""The CPU time to build an RNA from its sequence and dot-bracket, and to check it, against its length"""

import json
import random
import re
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from harness import Bench, Missing, row, run_json

LENGTHS = (100, 300, 1000, 3000)
SEEDS = (1, 2, 3)
PAIRS = ("GC", "CG", "GC", "CG", "AU", "UA", "GU", "UG")


def branch(length: int, chance: random.Random) -> str:
    """A stem and all that it encloses, with the sizes of stems, loops and junctions that rRNAs have."""
    stem = min(chance.choice((2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9)), (length - 2) // 2)
    inside = length - 2 * stem
    if inside < 12:
        return "(" * stem + "." * inside + ")" * stem
    arms = 1 if inside < 45 or chance.random() < 0.65 else chance.choice((2, 2, 2, 3, 3, 4, 5))
    strands = [
        min(chance.choice((0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 10)), inside // 5 // arms) for _ in range(arms + 1)
    ]
    strands[0] += sum(strands) < arms
    spare = inside - sum(strands) - 6 * arms
    cuts = [0, *sorted(chance.randint(0, spare) for _ in range(arms - 1)), spare]
    parts = ["." * strands[k] + branch(6 + cuts[k + 1] - cuts[k], chance) for k in range(arms)]
    return "(" * stem + "".join(parts) + "." * strands[-1] + ")" * stem


def add_kissing_loops(pairs: str, chance: random.Random) -> str:
    """Joins two hairpin loops for every 500 nucleotides. The first two are anywhere, and the others are neighbours."""
    for knot in range(len(pairs) // 500):
        loops = [found.start() + 3 for found in re.finditer(r"\(\.{7,}\)", pairs)]
        if len(loops) < 2:
            break
        first = chance.randrange(len(loops) - 1)
        a, b = loops[first], loops[first + 1 if knot else chance.randrange(first + 1, len(loops))]
        pairs = pairs[:a] + ("[[[" if knot else "{{{") + pairs[a + 3 : b] + ("]]]" if knot else "}}}") + pairs[b + 3 :]
    return pairs


def invent(length: int, seed: int, has_pseudoknots: bool) -> tuple[str, str]:
    chance = random.Random(seed)
    pairs = branch(length, chance)
    pairs = add_kissing_loops(pairs, chance) if has_pseudoknots else pairs
    letters = [chance.choice("ACGU") for _ in pairs]
    for opening, closing in (("(", ")"), ("[", "]"), ("{", "}")):
        opened = []
        for k, mark in enumerate(pairs):
            if mark == opening:
                opened.append(k)
            elif mark == closing:
                letters[opened.pop()], letters[k] = tuple(chance.choice(PAIRS))
    return "".join(letters), pairs


def cpu_seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run([*command, "--threads", "1"], check=True, capture_output=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def measure(program: Path, label: str, molecules: list[tuple[str, str]]) -> None:
    builds, checks, clashes, entanglements, outliers = [], [], 0, 0, []
    with tempfile.TemporaryDirectory() as folder:
        description, model = Path(folder) / "input.yaml", Path(folder) / "model.cif"
        for seed, (sequence, pairs) in zip(SEEDS, molecules, strict=True):
            description.write_text(json.dumps({"seed": seed, "molecules": [{"rna": sequence, "pairs": pairs}]}))
            builds.append(cpu_seconds(program, "build", description, "-o", model, "--overwrite"))
            checks.append(cpu_seconds(program, "check", model))
            found = run_json(program, "check", model, "--json")
            clashes += found["clashes"]["count"]
            entanglements += found["entanglements"]["count"]
            outliers.append(found["suites"]["outliers"] / found["suites"]["count"])
    length, median = len(molecules[0][0]), statistics.median(builds)
    cells = median, max(builds), 1000 * median / length, statistics.median(checks)
    row(label, length, *cells, clashes, entanglements, statistics.mean(outliers))


def run(bench: Bench) -> None:
    program = bench.built("kinemol")
    row("", "nucleotides", "median s", "longest s", "ms each", "check s", "clashes", "entangled", "outliers")
    for length in LENGTHS:
        measure(program, "random branches", [invent(length, seed, False) for seed in SEEDS])
    for length in LENGTHS[2:]:
        measure(program, "with kissing loops", [invent(length, seed, True) for seed in SEEDS])
    try:
        found = run_json(program, "check", bench.file("large/16s-prepared.pdb.gz"), "--json")
    except Missing as reason:
        print(f"16S rRNA is skipped: {reason}")
        return
    sequence, pairs = found["sequence"], found["dot_bracket"]
    measure(program, "16S rRNA, with pseudoknots", [(sequence, pairs)] * len(SEEDS))
    measure(program, "two of them in one chain", [(2 * sequence, 2 * pairs)] * len(SEEDS))
