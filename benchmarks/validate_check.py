#!/usr/bin/env python3
"""Compare `kinemol check` with Suitename, and with the base pairs that mmCIF files list.

validate_check.py KINEMOL SUITENAME STRUCTURE..., where SUITENAME is cctbx's mmtbx/suitename/suitename.py. Its torsions
are measured with gemmi."""

import math
import subprocess
import sys
from collections import Counter
from typing import Any

import gemmi
from harness import Json, row, run_json

# The wwPDB's numbers for Leontis and Westhof's families, from 1. They do not say which base has which edge.
FAMILIES = ("cWW", "tWW", "cHW", "tHW", "cSW", "tSW", "cHH", "tHH", "cHS", "tHS", "cSS", "tSS")
BACKBONE = ("P", "O5'", "C5'", "C4'", "C3'", "O3'")


def label(chain: str, name: str, number: str) -> str:
    return f"{chain}:{name}{'/' if name[-1].isdigit() else ''}{number}"


def torsion(atoms: list[Any]) -> str:
    return "__?__" if None in atoms else f"{math.degrees(gemmi.calculate_dihedral(*(a.pos for a in atoms))) % 360:.4f}"


def suitename(program: str, path: str) -> dict[str, tuple[str, float]]:
    structure = gemmi.read_structure(path)
    structure.remove_alternative_conformations()
    labels, lines = [], []
    for chain in structure[0]:
        residues = [r for r in chain if r.find_atom("O2'", "*") and r.find_atom("C4'", "*")]
        atoms = [None, *(r.find_atom(name, "*") for r in residues for name in BACKBONE), None, None]
        for k, residue in enumerate(residues):
            labels.append(label(chain.name, residue.name, str(residue.seqid)))
            angles = ":".join(torsion(atoms[6 * k + t : 6 * k + t + 4]) for t in range(6))
            lines.append(f":1:A:{len(labels)}: : :  A:{angles}\n")
    if not lines:
        return {}
    report = subprocess.run(
        [sys.executable, program, "--chart"], input="".join(lines), text=True, capture_output=True, check=True
    )
    found = {}
    for line in report.stdout.splitlines():
        words = line.split(":")[-1].split()
        place = next((k for k, word in enumerate(words) if word[1:2] == "."), 0)
        if place:
            found[labels[int(line.split(":")[3]) - 1]] = (words[place - 1], float(words[place]))
    return found


def compare_suites(program: str, path: str, found: Json) -> Counter[str]:
    theirs, counts = suitename(program, path), Counter[str]()
    for nucleotide in found["nucleotides"]:
        if "suite" in nucleotide:
            name, suiteness = theirs[nucleotide["residue"]]
            counts["suites"] += 1
            counts["outliers"] += nucleotide["suite"] == "!!"
            counts["agree"] += name == nucleotide["suite"] and abs(suiteness - nucleotide["suiteness"]) < 0.001
    return counts


def compare_pairs(path: str, found: Json) -> Counter[str]:
    counts = Counter[str]()
    ours = {frozenset((pair["a"], pair["b"])): pair["family"] for pair in found["pairs"]["list"]}
    listed = gemmi.cif.read(path)[0].get_mmcif_category("_ndb_struct_na_base_pair.") if ".cif" in path else {}
    for k, number in enumerate(listed.get("hbond_type_12", [])):
        if listed["model_number"][k] != "1" or {listed["i_symmetry"][k], listed["j_symmetry"][k]} != {"1_555"}:
            continue
        ends = [
            label(
                listed[f"{end}_auth_asym_id"][k],
                listed[f"{end}_label_comp_id"][k],
                listed[f"{end}_auth_seq_id"][k] + (listed[f"{end}_PDB_ins_code"][k] or ""),
            )
            for end in "ij"
        ]
        family = ours.get(frozenset(ends), "")
        kind = "canonical" if listed["hbond_type_28"][k] in ("19", "20", "28") else "other"
        if number:
            counts[kind] += 1
            counts[kind + " found"] += family != ""
            counts[kind + " same"] += family[:1] + "".join(sorted(family[1:])) == FAMILIES[int(number) - 1]
    counts["all ours"] = len(ours) if listed else 0
    return counts


def main() -> None:
    columns = (
        "suites",
        "outliers",
        "agree",
        "canonical",
        "canonical same",
        "other",
        "other found",
        "other same",
        "all ours",
        "entangled",
    )
    row("", *(column[-11:] for column in columns))
    total = Counter[str]()
    for path in sys.argv[3:]:
        found = run_json(sys.argv[1], "check", path, "--json")
        counts = compare_suites(sys.argv[2], path, found) + compare_pairs(path, found)
        counts["entangled"] = found["entanglements"]["count"]
        row(path.rsplit("/", 1)[-1], *(counts[column] for column in columns))
        total += counts
    row("all", *(total[column] for column in columns))


if __name__ == "__main__":
    main()
