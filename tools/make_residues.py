"""Writes forcefields/residues.txt, the internal coordinates of the standard residues.

Each residue is laid out roughly from the tables below, set between two neighbours, and relaxed in amber14 without its
charges, with the named torsions held. Run it with a Python that has openmm and numpy, after make_amber14.py:

    python tools/make_residues.py
"""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
import openmm
from numpy.typing import NDArray
from openmm import app, unit

Vector: TypeAlias = NDArray[np.float64]
FOLDER = Path(__file__).resolve().parent.parent / "forcefields"
PAIRS = 1  # a force group

HEADER = """\
kinemol-residues 1

# The standard residues: their atoms, bonds, protonation states and ideal shape. Written by tools/make_residues.py.
# Lengths and angles are those of amber14. Proteins are extended, with common rotamers (Lovell et al., Proteins 40,
# 389, 2000). RNA has the torsions of the A form (Saenger, Principles of Nucleic Acid Structure, 1984) and DNA those of
# the B form (Schneider, Neidle and Berman, Biopolymers 42, 113, 1997). Names are the wwPDB's.
#
# residue NAME KIND LETTER
# atom NAME A B C LENGTH ANGLE TORSION WHEN TURN
#     The atom is bonded to A at LENGTH (nm), with the ANGLE atom-A-B and the TORSION atom-A-B-C (degrees). Its name
#     starts with its element. A leading - or + marks an atom of the residue before or after. A dot stands for nothing.
#     WHEN is always, linked (to a residue before), start or end (of a chain), phosphate (only in a free 5' phosphate)
#     or phosphorylated (linked, or with that phosphate). TURN names the torsion if the bond A-B can turn.
# ring A B            a further bond
# state NAME ATOM...  a protonation state, and which of the optional hydrogens it has; the first is the default
"""

# A tree is a list of "atom parent torsion [turn]". The torsion of an atom's first child is taken from its
# great-grandparent. That of a further child, or of one whose parent closes a ring, is taken from the first.
PEPTIDE = "CA N 180 omega, C CA -120 phi, +N C 140 psi, O C 180"
PROLINE = "CA N 180 omega, C CA -65, +N C 145 psi, O C 180, CB CA -118, CG CB 25, CD CG -35"
PHENYL = "CG CB -65 chi1, CD1 CG -85 chi2, CD2 CG 180, CE1 CD1 180, CE2 CD2 180, CZ CE1 0"
SIDE_CHAINS = {
    "ALA A": "",
    "ARG R": "CG CB -67 chi1, CD CG 180 chi2, NE CD 180 chi3, CZ NE 180 chi4, NH1 CZ 0, NH2 CZ 180",
    "ASN N": "CG CB -65 chi1, OD1 CG -40 chi2, ND2 CG 180",
    "ASP D": "CG CB -70 chi1, OD1 CG -15 chi2, OD2 CG 180",
    "CYS C": "SG CB -65 chi1",
    "GLN Q": "CG CB -67 chi1, CD CG 180 chi2, OE1 CD -25 chi3, NE2 CD 180",
    "GLU E": "CG CB -67 chi1, CD CG 180 chi2, OE1 CD -10 chi3, OE2 CD 180",
    "HIS H": "CG CB -65 chi1, ND1 CG -70 chi2, CD2 CG 180, CE1 ND1 180, NE2 CD2 180",
    "ILE I": "CG1 CB -65 chi1, CG2 CB -123, CD1 CG1 170 chi2",
    "LEU L": "CG CB -65 chi1, CD1 CG 175 chi2, CD2 CG 123",
    "LYS K": "CG CB -67 chi1, CD CG 180 chi2, CE CD 180 chi3, NZ CE 180 chi4",
    "MET M": "CG CB -67 chi1, SD CG 180 chi2, CE SD 75 chi3",
    "PHE F": PHENYL,
    "SER S": "OG CB -65 chi1",
    "THR T": "OG1 CB -65 chi1, CG2 CB -120",
    "TRP W": "CG CB -65 chi1, CD1 CG 95 chi2, CD2 CG 180, NE1 CD1 180, CE2 CD2 180, CE3 CD2 180, CZ2 CE2 180, "
    "CZ3 CE3 180, CH2 CZ2 0",
    "TYR Y": PHENYL + ", OH CZ 180",
    "VAL V": "CG1 CB 175 chi1, CG2 CB 123",
}
BACKBONE = (
    "O5' P {} zeta, OP1 P -115, OP2 P 115, C5' O5' {} alpha, C4' C5' {} beta, C3' C4' {} gamma, O4' C4' -118, "
    "O3' C3' {}, C2' C3' 120, C1' O4' {}, +P O3' {} epsilon"
)
A_FORM = BACKBONE.format(-71, -68, 178, 54, 82, 143, -153) + ", O2' C2' -117"
B_FORM = BACKBONE.format(-95, -62, 176, 48, 128, 135, -176)
PURINE = "N9 C1' -122, C4 N9 {} chi, C8 N9 180, N7 C8 180, C5 C4 180, N3 C4 180, C2 N3 180, C6 C5 180, N1 C6 0"
PYRIMIDINE = "N1 C1' -122, C2 N1 {} chi, C6 N1 180, N3 C2 180, O2 C2 180, C4 N3 0, C5 C6 180"
BASES = {
    "A": PURINE + ", N6 C6 180",
    "C": PYRIMIDINE + ", N4 C4 180",
    "G": PURINE + ", O6 C6 180, N2 C2 180",
    "U": PYRIMIDINE + ", O4 C4 180",
    "T": PYRIMIDINE + ", O4 C4 180, C7 C5 180",
}
STATES = {
    "ASP": {"ASP": "", "ASH": "HD2"},
    "CYS": {"CYS": "HG", "CYX": "", "CYM": ""},
    "GLU": {"GLU": "", "GLH": "HE2"},
    "HIS": {"HIE": "HE2", "HID": "HD1", "HIP": "HD1 HE2"},
    "LYS": {"LYS": "HZ1", "LYN": ""},
}
TURNING_HYDROGENS = {"SER HG", "THR HG1", "CYS HG", "TYR HH", "LYS HZ1"} | {f"{base} HO2'" for base in "ACGU"}
HELD_IN_RINGS = {"O3'", "C1'", "C", "CG"}  # these torsions set the pucker of sugars and proline


@dataclass(frozen=True)
class Row:
    name: str
    refs: tuple[str, ...] = ()
    length: float = 0.145
    angle: float = 114
    torsion: float = 0
    when: str = "always"
    turn: str = "."


@dataclass
class Residue:
    name: str
    kind: str
    letter: str
    rows: list[Row]
    rings: list[tuple[str, str]] = field(default_factory=list)

    def row(self, name: str) -> Row:
        return next(row for row in self.rows if row.name == name)

    def children(self, parent: str) -> list[str]:
        """The ring partners that are already laid out come first."""
        names = {row.name for row in self.rows}
        partners = [b for pair in self.rings for a, b in (pair, pair[::-1]) if a == parent and b in names]
        return [row.name for row in self.rows if row.refs[:1] == (parent,)] + partners

    def grow(self, name: str, parent: str, torsion: float, turn: str = ".") -> None:
        behind, siblings = self.row(parent).refs, self.children(parent)
        refs = (parent, behind[0], siblings[0] if siblings else behind[1])
        self.rows.append(Row(name, refs, 0.105 if name[0] == "H" else 0.145, torsion=torsion, turn=turn))


def start(first: str, second: str, third: str) -> list[Row]:
    return [Row(first), Row(second, (first,)), Row(third, (second, first))]


def position(a: Vector, b: Vector, c: Vector, row: Row) -> Vector:
    axis = (a - b) / np.linalg.norm(a - b)
    normal = np.cross(b - c, axis)
    normal /= np.linalg.norm(normal)
    angle, torsion = np.radians(row.angle), np.radians(row.torsion)
    sideways = np.cos(torsion) * np.cross(normal, axis) + np.sin(torsion) * normal
    return np.asarray(a + row.length * (np.sin(angle) * sideways - np.cos(angle) * axis))


def measure(row: Row, at: dict[str, Vector]) -> Row:
    points = [at[name] for name in (row.name, *row.refs)]
    steps = [b - a for a, b in pairwise(points)]
    if len(steps) > 0:
        row = replace(row, length=float(np.linalg.norm(steps[0])))
    units = [step / np.linalg.norm(step) for step in steps]
    if len(steps) > 1:
        row = replace(row, angle=float(np.degrees(np.arccos(-units[0] @ units[1]))))
    if len(steps) > 2:
        first, second = np.cross(units[0], units[1]), np.cross(units[1], units[2])
        row = replace(row, torsion=float(np.degrees(np.arctan2(units[0] @ second, first @ second))))
    return row


def hydrogen_torsions(residue: Residue, parent: str, count: int) -> list[float]:
    """In the order of their names, which follows IUPAC (Markley et al., Pure Appl. Chem. 70, 117, 1998)."""
    siblings = residue.children(parent)
    if not siblings:
        return {1: [180.0], 2: [180.0 if parent == "N6" else 0.0, 180.0], 3: [180.0, 120.0, -120.0]}[count]
    if count == 2:
        return [-120, 120] if parent == "C5'" else [120, -120]
    if len(siblings) == 1:
        return [180]
    return [-122] if parent == "C1'" else [-residue.row(siblings[1]).torsion]


def lay_out(residue: Residue, tree: str, template: app.ForceField._TemplateData) -> Residue:
    """Takes the heavy atoms from the tree, and the hydrogens and the bonds that close rings from the template."""
    entries = [entry.split() for entry in tree.split(",") if entry.strip()]
    bonds = [(template.atoms[a].name, template.atoms[b].name) for a, b in template.bonds]
    in_tree = [{entry[0], entry[1]} for entry in entries] + [{row.name, *row.refs[:1]} for row in residue.rows]
    residue.rings = [bond for bond in bonds if set(bond) not in in_tree and "H" not in (bond[0][0], bond[1][0])]
    for name, parent, torsion, *turn in entries:
        residue.grow(name, parent, float(torsion), *turn)
    for parent in [row.name for row in residue.rows]:
        names = sorted(b for bond in bonds for a, b in (bond, bond[::-1]) if a == parent and b[0] == "H")
        if not names:
            continue
        for name, angle in zip(names, hydrogen_torsions(residue, parent, len(names)), strict=True):
            residue.grow(name, parent, angle, "hydrogen" if f"{residue.name} {name}" in TURNING_HYDROGENS else ".")
    return residue


def chain_positions(residue: Residue, copies: int) -> list[dict[str, Vector]]:
    """Each copy starts on the link that the one before ends in."""
    anchors = [np.array(point) for point in ((0.0, 0, 0), (0.145, 0, 0), (0.2, 0.13, 0))]
    link = next(row for row in residue.rows if row.name[0] == "+")
    chain = []
    for _ in range(copies):
        at = {row.name: anchor for row, anchor in zip(residue.rows, anchors, strict=False)}
        for row in residue.rows[3:]:
            at[row.name] = position(at[row.refs[0]], at[row.refs[1]], at[row.refs[2]], row)
        anchors = [at[link.refs[1]], at[link.refs[0]], at[link.name]]
        chain.append(at)
    return chain


def relax(residue: Residue, forcefield: app.ForceField, template: str) -> Residue:
    """Relaxes a chain of three copies, and measures the middle one."""
    topology = app.Topology()
    chain, own = topology.addChain(), [row for row in residue.rows if row.name[0] not in "+-"]
    atoms: list[dict[str, app.Atom]] = []
    for _ in range(3):
        unit_of_chain = topology.addResidue(residue.name, chain)
        atoms.append({r.name: topology.addAtom(r.name, app.Element.getBySymbol(r.name[0]), unit_of_chain) for r in own})
    for before, after in pairwise(atoms):
        after.update({row.name: before[row.name[1:]] for row in residue.rows[:2]})
        before["+" + own[0].name] = after[own[0].name]
    for copy in atoms:
        for a, b in [(row.name, row.refs[0]) for row in own] + residue.rings:
            if b in copy:
                topology.addBond(copy[a], copy[b])

    templates = dict.fromkeys(topology.residues(), template)
    system = forcefield.createSystem(topology, ignoreExternalBonds=True, residueTemplates=templates)
    remove_charges(system)
    system.addForce(torsion_restraints(residue, atoms))
    integrator = openmm.VerletIntegrator(0.001)
    context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("Reference"))
    context.setPositions([at[row.name] for at in chain_positions(residue, 3) for row in own])
    for rough in (1, 0):
        context.setParameter("rough", rough)
        integrator.setIntegrationForceGroups({0} if rough else {0, PAIRS})  # the rough layout has overlaps
        openmm.LocalEnergyMinimizer.minimize(context, 20 if rough else 0.5)
    relaxed = context.getState(getPositions=True).getPositions(asNumpy=True).value_in_unit(unit.nanometer)
    middle = {name: relaxed[atom.index] for name, atom in atoms[1].items()}
    return replace(residue, rows=[measure(row, middle) for row in residue.rows])


def remove_charges(system: openmm.System) -> None:
    pairs = next(force for force in system.getForces() if isinstance(force, openmm.NonbondedForce))
    pairs.setForceGroup(PAIRS)
    for i in range(pairs.getNumParticles()):
        pairs.setParticleParameters(i, 0, *pairs.getParticleParameters(i)[1:])
    for k in range(pairs.getNumExceptions()):
        i, j, _, sigma, epsilon = pairs.getExceptionParameters(k)
        pairs.setExceptionParameters(k, i, j, 0, sigma, epsilon)


def torsion_restraints(residue: Residue, atoms: list[dict[str, app.Atom]]) -> openmm.Force:
    """While `rough` is 1 every torsion is held, which fixes chirality; then only the named and the planar ones."""
    force = openmm.CustomTorsionForce("50000 * max(0.02 * rough, held) * (1 - cos(theta - target))")
    force.addGlobalParameter("rough", 1)
    force.addPerTorsionParameter("held")
    force.addPerTorsionParameter("target")
    for copy in atoms:
        for row in residue.rows[3:]:
            if all(name in copy for name in (row.name, *row.refs)):
                held = row.turn != "." or row.torsion % 180 == 0 or row.name in HELD_IN_RINGS
                force.addTorsion(*(copy[name].index for name in (row.name, *row.refs)), [held, np.radians(row.torsion)])
    return force


def with_peptide_ends(residue: Residue) -> Residue:
    rows = [replace(row, when="linked") if row.name == "H" else row for row in residue.rows]
    if residue.name in ("PRO", "HYP"):
        ends = [("H2", "CD", 120), ("H3", "CD", -120)]
    else:
        ends = [("H1", "C", 180), ("H2", "H1", 120), ("H3", "H1", -120)]
    rows += [Row(name, ("N", "CA", ref), 0.101, 109.5, torsion, "start") for name, ref, torsion in ends]
    rows.append(Row("OXT", ("C", "CA", "O"), 0.125, 117, 180, "end"))
    acid = {"ASP": ("HD2", "OD2", "CG", "OD1"), "GLU": ("HE2", "OE2", "CD", "OE1")}.get(residue.name)
    return replace(residue, rows=rows + ([Row(acid[0], acid[1:], 0.096, 113, 0)] if acid else []))


def with_nucleic_ends(residue: Residue) -> Residue:
    rows = [replace(row, when="phosphorylated") if row.name in ("P", "OP1", "OP2") else row for row in residue.rows]
    epsilon, beta = residue.row("+P").torsion, residue.row("C4'").torsion
    rows += [
        Row("OP3", ("P", "O5'", "-O3'"), 0.161, 102.6, 0, "phosphate"),
        Row("HOP3", ("OP3", "P", "O5'"), 0.096, 108.5, 180, "phosphate", "hydrogen"),
        Row("HO5'", ("O5'", "C5'", "C4'"), 0.096, 108.5, beta, "start"),
        Row("HO3'", ("O3'", "C3'", "C4'"), 0.096, 108.5, epsilon, "end"),
    ]
    return replace(residue, rows=rows)


def amino_acids(forcefield: app.ForceField) -> list[Residue]:
    trees = {key: f"{PEPTIDE}, CB CA -122, {side}" for key, side in SIDE_CHAINS.items()}
    hydroxyproline = PROLINE.replace("CB 25", "CB -25").replace("CG -35", "CG 35") + ", OD1 CG -118"
    trees |= {"GLY G": PEPTIDE, "PRO P": PROLINE, "HYP .": hydroxyproline}
    residues = []
    for key, tree in sorted(trees.items()):
        name, letter = key.split()
        template = "HIP" if name == "HIS" else name
        rough = lay_out(
            Residue(name, "protein", letter, start("-CA", "-C", "N")), tree, forcefield._templates[template]
        )
        residues.append(with_peptide_ends(relax(rough, forcefield, template)))
    return residues


def nucleotides(forcefield: app.ForceField) -> list[Residue]:
    residues = []
    for name in ("A", "C", "G", "U", "DA", "DC", "DG", "DT"):
        chi = {"DA": -102, "DG": -102, "DC": -119, "DT": -119}.get(name, -158)
        tree = f"{B_FORM if name[0] == 'D' else A_FORM}, {BASES[name[-1]].format(chi)}"
        rough = lay_out(
            Residue(name, "nucleic", name[-1], start("-C3'", "-O3'", "P")), tree, forcefield._templates[name]
        )
        residues.append(with_nucleic_ends(relax(rough, forcefield, name)))
    return residues


def small_residues() -> list[Residue]:
    """Caps and water, straight from amber14's lengths and angles."""

    def methyl(carbon: str, behind: str, ref: str) -> list[Row]:
        places = (("H1", ref, 180), ("H2", "H1", 120), ("H3", "H1", -120))
        return [Row(name, (carbon, behind, last), 0.109, 109.5, torsion) for name, last, torsion in places]

    amide = [Row("-CA"), Row("-C", ("-CA",), 0.1522), Row("N", ("-C", "-CA"), 0.1335, 116.6)]
    acetyl = [Row("CH3"), Row("C", ("CH3",), 0.1522), Row("+N", ("C", "CH3"), 0.1335, 116.6)]
    acetyl += [Row("+CA", ("+N", "C", "CH3"), 0.1449, 121.9, 180), Row("O", ("C", "CH3", "+N"), 0.1229, 120.4, 180)]
    methylamide = [Row("C", ("N", "-C", "-CA"), 0.1449, 121.9, 180), Row("H", ("N", "-C", "C"), 0.101, 120, 180)]
    amine = [Row("HN1", ("N", "-C", "-CA"), 0.101, 120, 180), Row("HN2", ("N", "-C", "HN1"), 0.101, 120, 180)]
    water = [Row("O"), Row("H1", ("O",), 0.09572), Row("H2", ("O", "H1"), 0.09572, 104.52)]
    return [
        Residue("ACE", "protein", ".", acetyl + methyl("CH3", "C", "O")),
        Residue("NME", "protein", ".", amide + methylamide + methyl("C", "N", "-C")),
        Residue("NH2", "protein", ".", amide + amine),
        Residue("HOH", "water", ".", water),
    ]


def residue_lines(residue: Residue) -> list[str]:
    lines = ["", f"residue {residue.name} {residue.kind} {residue.letter}"]
    for row in residue.rows:
        missing = ["."] * (3 - len(row.refs))
        torsion = round(row.torsion, 1) + 0.0  # without the sign of a zero
        figures = [f"{row.length:.5f}", f"{row.angle:.2f}", f"{180 if torsion == -180 else torsion:.1f}"]
        names = " ".join(f"{name:5}" for name in (row.name, *row.refs, *missing))
        numbers = " ".join(f"{figure:>7}" for figure in figures[: len(row.refs)] + missing)
        lines.append(f"atom {names} {numbers} {row.when} {row.turn}")
    lines += [f"ring {a} {b}" for a, b in residue.rings]
    return lines + [f"state {name} {atoms}".rstrip() for name, atoms in STATES.get(residue.name, {}).items()]


def main() -> None:
    forcefield = app.ForceField(str(FOLDER / "amber14.xml"))
    residues = amino_acids(forcefield) + nucleotides(forcefield) + small_residues()
    lines = [line for residue in residues for line in residue_lines(residue)]
    (FOLDER / "residues.txt").write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
