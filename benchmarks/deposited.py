#!/usr/bin/env python3
"""Runs deposited structures as they were downloaded, with no input file, and prints a row for each.

usage: deposited.py KINEMOL FILE...
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

LARGE = 5000  # atoms; such an entry runs for 2 ps, and the others for 20
MOST_LIGANDS = 8


def call(kinemol: Path, command: str, file: Path, *settings: str) -> subprocess.CompletedProcess[str]:
    options = [word for setting in settings for word in ("--set", setting)]
    with tempfile.TemporaryDirectory() as folder:
        words = [str(kinemol), command, str(file), "--json", "--threads", "1", *options]
        return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)


def run_entry(kinemol: Path, file: Path) -> dict[str, Any]:
    """An unknown ligand is left out by the selection that its error message offers."""
    select = "not water"
    for _ in range(MOST_LIGANDS):
        done = call(kinemol, "eval", file, f"molecules.0.select={select}")
        cure = re.search(r'error: .*select: "(.*)"', done.stderr)
        if not cure:
            break
        select = cure[1]
    if done.returncode == 0:
        duration = 2 if json.loads(done.stdout)["model"]["atoms"] > LARGE else 20
        done = call(kinemol, "run", file, f"molecules.0.select={select}", f"protocol.1.duration={duration}", "seed=1")
    if done.returncode != 0:
        raise RuntimeError(done.stderr.splitlines()[-1])
    warnings = [line for line in done.stderr.splitlines() if "warning" in line]
    return {**json.loads(done.stdout), "select": select, "warnings": warnings}


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    kinemol, *files = (Path(word).resolve() for word in sys.argv[1:])
    failures = 0
    for file in files:
        try:
            result = run_entry(kinemol, file)
        except RuntimeError as error:
            failures += 1
            print(f"{file.name:20} FAILED: {error}", flush=True)
            continue
        run = result["run"]
        print(
            f"{file.name:20} {result['model']['atoms']:6} atoms {result['time']:5.1f} ps {run['steps']:5} steps "
            f"{run['mean_temperature']:4.0f} K  {result['select']}",
            *(f"\n    {warning[:150]}" for warning in result["warnings"]),
            flush=True,
        )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
