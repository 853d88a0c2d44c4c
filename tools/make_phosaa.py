#!/usr/bin/env python3
"""Write forcefields/amber14/phosaa14SB.xml from the figures that tleap gives a peptide of the three residues.

Run it with a Python that has ParmEd, and with AmberTools' tleap on the PATH.
"""

import math
import subprocess
import tempfile
from pathlib import Path

import parmed

KJ_PER_KCAL = 4.184
RESIDUES = ("SEP", "TPO", "PTR")
OWN_TYPES = ("P", "OX", "OZ", "OT", "OV", "CG")
HEADER = """<!--
Phosphoserine, phosphothreonine and phosphotyrosine, as dianions inside a chain. Raguette et al., J. Chem. Theory
Comput. 20, 7199 (2024). Written by tools/make_phosaa.py from the figures of AmberTools. Units are nm, rad, Da, kJ/mol
and e. The templates are found by their bonds, so that a user's own of the usual names take precedence.
-->"""


def load_peptide() -> parmed.Structure:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "leap.in").write_text(
            "source leaprc.protein.ff14SB\nsource leaprc.phosaa14SB\n"
            f"m = sequence {{ ACE {' '.join(RESIDUES)} NME }}\nsaveamberparm m m.parm7 m.rst7\nquit\n"
        )
        subprocess.run(["tleap", "-f", "leap.in"], cwd=folder, check=True, capture_output=True)
        return parmed.load_file(f"{folder}/m.parm7")


def type_of(atom: parmed.Atom) -> str:
    return f"{'phosaa' if atom.type in OWN_TYPES else 'protein'}-{atom.type}"


def rules(tag: str, terms: list[tuple[list[parmed.Atom], str]]) -> list[str]:
    """One for each tuple of types that has one of ours."""
    found: dict[tuple[str, ...], str] = {}
    for atoms, figures in terms:
        types = tuple(type_of(atom) for atom in atoms)
        if any(atom.type in OWN_TYPES for atom in atoms) and (tag == "Improper" or types[::-1] not in found):
            found[types] = figures
    names = {types: " ".join(f'type{k + 1}="{name}"' for k, name in enumerate(types)) for types in found}
    return [f"  <{tag} {names[types]} {figures}/>" for types, figures in sorted(found.items())]


def torsions(peptide: parmed.Structure, improper: bool) -> list[tuple[list[parmed.Atom], str]]:
    waves: dict[tuple[int, ...], list[parmed.DihedralType]] = {}
    for d in peptide.dihedrals:
        if d.improper == improper:
            atoms = (d.atom3, d.atom1, d.atom2, d.atom4) if improper else (d.atom1, d.atom2, d.atom3, d.atom4)
            waves.setdefault(tuple(atom.idx for atom in atoms), []).append(d.type)
    return [
        (
            [peptide.atoms[i] for i in atoms],
            " ".join(
                f'k{n}="{KJ_PER_KCAL * w.phi_k:.8g}" periodicity{n}="{w.per}" '
                f'phase{n}="{math.radians(round(w.phase)):.14g}"'
                for n, w in enumerate(types, 1)
            ),
        )
        for atoms, types in waves.items()
    ]


def template(residue: parmed.Residue) -> list[str]:
    lines = [f'  <Residue name="{residue.name}-phosaa">']
    lines += [f'   <Atom name="{a.name}" type="{type_of(a)}" charge="{a.charge:.6f}"/>' for a in residue]
    pairs = [(a, b) for a in residue for b in a.bond_partners if b.residue is residue and a.idx < b.idx]
    lines += [f'   <Bond atomName1="{a.name}" atomName2="{b.name}"/>' for a, b in pairs]
    return [*lines, '   <ExternalBond atomName="N"/><ExternalBond atomName="C"/>', "  </Residue>"]


def main() -> None:
    peptide = load_peptide()
    own = {atom.type: atom for atom in peptide if atom.type in OWN_TYPES}.values()
    bonds = [
        ([b.atom1, b.atom2], f'k="{200 * KJ_PER_KCAL * b.type.k:.8g}" length="{b.type.req / 10:.8g}"')
        for b in peptide.bonds
    ]
    angles = [
        ([a.atom1, a.atom2, a.atom3], f'k="{2 * KJ_PER_KCAL * a.type.k:.8g}" angle="{math.radians(a.type.theteq):.8g}"')
        for a in peptide.angles
    ]
    lines = [HEADER, "<ForceField>", " <AtomTypes>"]
    lines += [
        f'  <Type name="{type_of(a)}" class="{type_of(a)}" element="{a.element_name}" mass="{a.mass}"/>' for a in own
    ]
    lines += [" </AtomTypes>", " <Residues>"]
    lines += [line for residue in peptide.residues if residue.name in RESIDUES for line in template(residue)]
    lines += [" </Residues>", " <HarmonicBondForce>", *rules("Bond", bonds), " </HarmonicBondForce>"]
    lines += [" <HarmonicAngleForce>", *rules("Angle", angles), " </HarmonicAngleForce>"]
    lines += [' <PeriodicTorsionForce ordering="amber">', *rules("Proper", torsions(peptide, False))]
    lines += [*rules("Improper", torsions(peptide, True)), " </PeriodicTorsionForce>"]
    lines += [' <NonbondedForce coulomb14scale="0.8333333333333334" lj14scale="0.5">']
    lines += ['  <UseAttributeFromResidue name="charge"/>']
    lines += [
        f'  <Atom type="{type_of(a)}" epsilon="{KJ_PER_KCAL * a.epsilon:.7g}" sigma="{a.sigma / 10:.7g}"/>' for a in own
    ]
    lines += [" </NonbondedForce>", "</ForceField>"]
    (Path(__file__).resolve().parent.parent / "forcefields/amber14/phosaa14SB.xml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
