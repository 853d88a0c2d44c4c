#!/usr/bin/env python3
"""The chemistry that kinemol gives the ligands of deposited entries. Needs gemmi and NumPy.

Each free ligand that has all its heavy atoms is written alone, without hydrogens, and built three ways: as its entry
describes it, from its geometry and formula, and from its geometry alone. Its formula is right if its hydrogens less its
charge are the entry's. With --amber, its dipole and OBC2 solvation energy are set beside antechamber's AM1-BCC.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import gemmi
import numpy as np

DEBYE_PER_E_NM = 48.0321


@dataclass
class Ligand:
    name: str
    formula: str
    residue: gemmi.Residue
    tables: str  # the entry's _chem_comp_atom and _chem_comp_bond, if it has them


def counts(formula: str) -> dict[str, int]:
    return {symbol.upper(): int(n or 1) for symbol, n in re.findall(r"\b([A-Za-z]{1,2})(\d*)", formula)}


def saturation(formula: str) -> int:
    """Hydrogens less charge, which protonation does not change."""
    charge = re.search(r"\s(\d)([+-])\s*$|\s(-?\d)\s*$", formula)
    value = int(charge[3] or charge[2] + charge[1]) if charge else 0
    return counts(formula).get("H", 0) - value


def describe(path: Path) -> tuple[dict[str, str], str]:
    text = gzip.decompress(path.read_bytes()).decode(errors="replace")
    if ".cif" not in path.name:
        found = re.findall(r"^FORMUL.{6}(...) {2}. (?:\d+\()?([^)\n]*)", text, re.MULTILINE)
        return {name.strip(): formula.strip() for name, formula in found}, ""
    block = gemmi.cif.read_string(text)[0]
    tables = gemmi.cif.Document().add_new_block("tables")
    for category in ("_chem_comp_atom.", "_chem_comp_bond."):
        if block.get_mmcif_category(category):
            tables.set_mmcif_category(category, block.get_mmcif_category(category))
    formulas = {row.str(0): row.str(1) for row in block.find("_chem_comp.", ["id", "formula"])}
    return formulas, tables.as_string().split("\n", 1)[1]


def find_ligands(paths: list[Path]) -> Iterator[Ligand]:
    seen = set()
    for path in paths:
        try:
            structure = gemmi.read_structure(str(path))
        except (RuntimeError, ValueError):
            continue
        structure.remove_alternative_conformations()
        structure.remove_hydrogens()
        structure.setup_entities()
        formulas, tables = describe(path)
        for residue in (r for chain in structure[0] for r in chain if r.entity_type == gemmi.EntityType.NonPolymer):
            heavy = sum(n for symbol, n in counts(formulas.get(residue.name, "")).items() if symbol != "H")
            is_standard = gemmi.find_tabulated_residue(residue.name).is_standard()
            is_organic = not any(atom.element.is_metal for atom in residue)
            if residue.name not in seen and len(residue) == heavy >= 6 and is_organic and not is_standard:
                seen.add(residue.name)
                yield Ligand(residue.name, formulas[residue.name], residue.clone(), tables)


def write(ligand: Ligand, name: str, formula: bool, path: Path) -> None:
    lines = ["data_ligand", ligand.tables if name == ligand.name else ""]
    if formula:
        lines += [f"_chem_comp.id {name}", f"_chem_comp.formula '{ligand.formula}'"]
    items = (
        "group_PDB",
        "type_symbol",
        "label_atom_id",
        "label_comp_id",
        "auth_seq_id",
        "Cartn_x",
        "Cartn_y",
        "Cartn_z",
    )
    lines += ["loop_", *(f"_atom_site.{item}" for item in items)]
    lines += [f'HETATM {a.element.name} "{a.name}" {name} 1 {a.pos.x} {a.pos.y} {a.pos.z}' for a in ligand.residue]
    path.write_text("\n".join(lines) + "\n#\n")


def run(scratch: Path, *command: str | Path) -> str:
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=True)
    return done.stdout


def build(kinemol: Path, scratch: Path) -> tuple[str, int]:
    """Its formula and charge, as kinemol prints them."""
    found = re.search(
        r": ([^:]*), charge ([+-]\d+)", run(scratch, kinemol, "build", "l.cif", "-o", "l.pdb", "--overwrite")
    )
    assert found
    return found[1], int(found[2])


def measure(kinemol: Path, scratch: Path, source: dict[str, str]) -> tuple[np.ndarray, float]:
    """The dipole about the atoms' centre, in debye, and the polar solvation energy."""
    (scratch / "in.yaml").write_text(
        json.dumps({"molecules": [source], "solvent": {"model": "obc2", "surface": "none"}})
    )
    result = json.loads(run(scratch, kinemol, "eval", "in.yaml", "--json"))
    x = np.array(result["atoms"]["position"])
    return DEBYE_PER_E_NM * np.array(result["atoms"]["charge"]) @ (x - x.mean(0)), result["energy"]["terms"]["solvent"]


def antechamber(amber: Path, scratch: Path, charge: int) -> dict[str, str]:
    """AM1-BCC charges at the same coordinates."""
    os.environ["AMBERHOME"] = str(amber)
    keywords = "qm_theory='AM1', maxcyc=0, scfconv=1.d-8, ndiis_attempts=700"
    arguments = f"-i l.pdb -fi pdb -o l.mol2 -fo mol2 -at gaff2 -c bcc -nc {charge} -dr no".split()
    run(scratch, amber / "bin/antechamber", *arguments, "-ek", keywords)
    run(scratch, amber / "bin/parmchk2", *["-i", "l.mol2", "-f", "mol2", "-o", "l.frcmod", "-s", "gaff2"])
    (scratch / "leap.in").write_text(
        "source leaprc.gaff2\nset default PBRadii mbondi2\nloadamberparams l.frcmod\nl = loadmol2 l.mol2\n"
        "saveamberparm l l.parm7 l.rst7\nquit\n"
    )
    run(scratch, amber / "bin/tleap", "-f", "leap.in")
    return {"prmtop": "l.parm7", "coordinates": "l.rst7"}


def compare(options: argparse.Namespace, scratch: Path, charge: int) -> list[float]:
    ours, our_energy = measure(options.kinemol, scratch, {"structure": "l.cif"})
    theirs, their_energy = measure(options.kinemol, scratch, antechamber(options.amber, scratch, charge))
    norms = [float(np.linalg.norm(dipole)) for dipole in (ours, theirs, ours - theirs)]
    return [charge, *norms, our_energy, their_energy]


def summarize(rows: np.ndarray) -> None:
    for label, part in (("neutral", rows[rows[:, 0] == 0]), ("charged", rows[rows[:, 0] != 0])):
        excess = part[:, 4] - part[:, 5]
        print(
            f"{len(part)} {label}: dipoles average {part[:, 1].mean():.1f} and {part[:, 2].mean():.1f} D, "
            "and differ as "
            f"vectors by a median {np.median(part[:, 3]):.1f} D; solvation averages {part[:, 4].mean():.0f} and "
            f"{part[:, 5].mean():.0f} kJ/mol, RMS difference {np.sqrt((excess**2).mean()):.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="gzipped entries")
    parser.add_argument("--kinemol", type=lambda name: Path(name).resolve(), default="build/kinemol")
    parser.add_argument("--amber", type=Path, help="where AmberTools is installed")
    options = parser.parse_args()
    right, rows, total = [0, 0, 0], [], 0
    for ligand in find_ligands(options.files):
        with tempfile.TemporaryDirectory() as folder:
            scratch, marks = Path(folder), ""
            for way, (name, formula) in enumerate((("LIG", False), ("LIG", True), (ligand.name, True))):
                write(ligand, name, formula, scratch / "l.cif")
                built, charge = build(options.kinemol, scratch)
                is_right = saturation(built) - charge == saturation(ligand.formula)
                right[way] += is_right
                marks += "+" if is_right else "-"
            total += 1
            figures = ""
            if options.amber and is_right:
                rows.append(compare(options, scratch, charge))
                figures = " ".join(f"{value:8.1f}" for value in rows[-1][1:])
            print(f"{ligand.name:5} {marks} {built:28} {charge:+d} {figures}", flush=True)
    print(
        f"of {total} formulas, right by geometry alone: {right[0]}; with the formula: {right[1]}; "
        f"as deposited: {right[2]}"
    )
    if rows:
        summarize(np.array(rows))


if __name__ == "__main__":
    main()
