#!/usr/bin/env python3
"""Folds RNAs from what `kinemol check` finds in their crystal structures, and compares the models with those.

usage: validate_folding.py KINEMOL [--secondary] [--seed N] [--step 'starts: 32'] STRUCTURE[:SELECTION]...

With --secondary the fold is given only the sequence and the dot-bracket, and otherwise the other pairs and the stacks
too. It prints a row of a Markdown table for each structure.
"""

import argparse
import json
import resource
import tempfile
from pathlib import Path
from typing import Any

from harness import run_json

COLUMNS = "RNA | nucleotides | first, nm | best, nm | clashes | entanglements | suite outliers | C2'-endo | CPU, s"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def write_input(crystal: dict[str, Any], options: argparse.Namespace, folder: Path) -> Path:
    study = folder / "fold.yaml"
    study.write_text(
        f'molecules: [{{rna: "{crystal["sequence"]}", pairs: "{crystal["dot_bracket"]}"}}]\n'
        f"forces: {json.dumps([] if options.secondary else crystal['restraints'])}\n"
        f"seed: {options.seed}\n"
        f"protocol: [{{do: fold, {options.step}}}]\n"
        f"output: {{final: {folder}/model.pdb}}\n"
    )
    return study


def fold(target: str, options: argparse.Namespace) -> None:
    path, _, selection = target.partition(":")
    crystal = run_json(options.kinemol, "check", path, "--json", "--select", selection or "nucleic")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        before = cpu_seconds()
        run_json(options.kinemol, "run", write_input(crystal, options, folder), "--json", "--threads", 1)
        seconds = cpu_seconds() - before
        models = [
            run_json(options.kinemol, "check", model, "--json", "--reference", path)
            for model in [folder / "model.pdb", *sorted(folder.glob("model-rank*.pdb"))]
        ]
    both = models[0], crystal
    cells = [
        Path(path).name.split(".")[0],
        len(crystal["sequence"].replace("&", "")),
        f"{models[0]['reference']['rmsd']:.2f}",
        f"{min(model['reference']['rmsd'] for model in models):.2f}",
        "{} ({})".format(*(one["clashes"]["count"] for one in both)),
        "{} ({})".format(*(one["entanglements"]["count"] for one in both)),
        "{:.2f} ({:.2f})".format(*(one["suites"]["outliers"] / one["suites"]["count"] for one in both)),
        "{} ({})".format(*(one["puckers"]["south"] for one in both)),
        f"{seconds:.0f}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinemol")
    parser.add_argument("structures", nargs="+")
    parser.add_argument("--secondary", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--step", default="", help="further keys of the step")
    options = parser.parse_intermixed_args()
    print("|", COLUMNS, "|\n|" + " --- |" * len(COLUMNS.split("|")))
    for target in options.structures:
        fold(target, options)


if __name__ == "__main__":
    main()
