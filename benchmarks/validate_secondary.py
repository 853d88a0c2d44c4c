#!/usr/bin/env python3
"""Compare `select: secondary` with MDTraj's DSSP, residue by residue: validate_secondary.py KINEMOL STRUCTURE..."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import mdtraj
from harness import row, run_json


def expand(label: str) -> list[tuple[str, int]]:
    """The residues of a label such as A:5-9."""
    chain, numbers = label.split(":")
    split = numbers.find("-", 1)
    first, last = (numbers, numbers) if split < 0 else (numbers[:split], numbers[split + 1 :])
    return [(chain.strip(), number) for number in range(int(first), int(last) + 1)]


def compare(program: str, structure: Path, folder: Path) -> None:
    built, description = folder / f"{structure.name}.pdb", folder / "input.yaml"
    description.write_text(
        json.dumps(
            {
                "molecules": [{"structure": str(structure), "select": "protein", "gaps": "open"}],
                "solvent": {"model": "screened"},
                "mobility": {"default": "cartesian", "regions": [{"select": "secondary", "as": "rigid"}]},
            }
        )
    )
    subprocess.run([program, "build", description, "-o", built], check=True, capture_output=True)
    bodies = run_json(program, "info", description, "--json")["bodies"]
    ours = {residue for body in bodies for label in body["residues"] for residue in expand(label)}
    frame = mdtraj.load(str(built))
    codes = mdtraj.compute_dssp(frame, simplified=False)[0]
    residues = zip(frame.topology.residues, codes, strict=True)
    theirs = {(r.chain.chain_id.strip(), r.resSeq) for r, code in residues if code in ("H", "G", "I", "E")}
    row(structure.name, frame.n_residues, len(bodies), len(theirs), len(ours - theirs), len(theirs - ours))


def main() -> None:
    row("", "residues", "bodies", "in DSSP's", "only ours", "only theirs")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:]:
            compare(sys.argv[1], Path(name).resolve(), Path(folder))


if __name__ == "__main__":
    main()
