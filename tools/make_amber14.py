"""Writes forcefields/amber14.xml and forcefields/amber14/ from the published Amber figures.

The figures are read from the tables that the openmm package carries. Run it with a Python that has that package:

    python tools/make_amber14.py
"""

import importlib.util
import textwrap
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import quoteattr

FOLDER = Path(__file__).resolve().parent.parent / "forcefields"
TERM_SECTIONS = ("HarmonicBondForce", "HarmonicAngleForce", "PeriodicTorsionForce")


@dataclass(frozen=True)
class Part:
    name: str
    table: str
    credit: str


PARTS = (
    Part(
        "ff14SB",
        "protein.ff14SB.xml",
        "Proteins. Maier, Martinez, Kasavajhala, Wickstrom, Hauser and Simmerling, J. Chem. Theory Comput. 11, 3696 "
        "(2015), on the charges of Cornell et al., J. Am. Chem. Soc. 117, 5179 (1995).",
    ),
    Part(
        "OL3",
        "RNA.OL3.xml",
        "RNA. Zgarbova et al., J. Chem. Theory Comput. 7, 2886 (2011), on Perez et al., Biophys. J. 92, 3817 (2007) "
        "and Cornell et al., J. Am. Chem. Soc. 117, 5179 (1995).",
    ),
    Part(
        "OL15",
        "DNA.OL15.xml",
        "DNA. Zgarbova et al., J. Chem. Theory Comput. 11, 5723 (2015) and 9, 2339 (2013), and Krepl et al., the same "
        "journal, 8, 2506 (2012), on Perez et al., Biophys. J. 92, 3817 (2007) and Cornell et al., J. Am. Chem. Soc. "
        "117, 5179 (1995).",
    ),
    Part(
        "tip3p",
        "tip3p.xml",
        "Water and ions. Jorgensen et al., J. Chem. Phys. 79, 926 (1983); Joung and Cheatham, J. Phys. Chem. B 112, "
        "9020 (2008); Li, Roberts, Chakravorty and Merz, J. Chem. Theory Comput. 9, 2733 (2013); Li, Song and Merz, "
        "J. Phys. Chem. B 119, 883 (2015).",
    ),
)


@dataclass(frozen=True)
class Atom:
    name: str
    type: str
    charge: float


@dataclass(frozen=True)
class Template:
    """The order of the atoms matters: it ranks them in impropers."""

    name: str
    atoms: list[Atom]
    bonds: list[tuple[str, str]]
    external: list[str]


def read_tables(part: Part) -> ET.Element:
    package = importlib.util.find_spec("openmm")
    if package is None or package.origin is None:
        raise SystemExit("this script needs the openmm package")
    return ET.parse(Path(package.origin).parent / "app" / "data" / "amber14" / part.table).getroot()


def read_templates(tables: ET.Element) -> list[Template]:
    return [
        Template(
            residue.attrib["name"],
            [Atom(a.attrib["name"], a.attrib["type"], float(a.attrib["charge"])) for a in residue.iter("Atom")],
            [(b.attrib["atomName1"], b.attrib["atomName2"]) for b in residue.iter("Bond")],
            [b.attrib["atomName"] for b in residue.iter("ExternalBond")],
        )
        for residue in tables.iter("Residue")
    ]


def with_five_prime_phosphate(nucleotide: Template, hydroxyl: Template) -> Template:
    """Amber caps a phosphate with a residue of its own, OHE. The PDB counts those two atoms to the nucleotide."""
    family = nucleotide.atoms[0].type.split("-")[0]
    added = [Atom(a.name, f"{family}-{a.type.split('-')[1]}", a.charge) for a in hydroxyl.atoms]
    return Template(
        f"{nucleotide.name}-phosphate",
        added + nucleotide.atoms,
        [*hydroxyl.bonds, ("OP3", "P"), *nucleotide.bonds],
        [name for name in nucleotide.external if name != "P"],
    )


def tag(name: str, attributes: dict[str, str], end: str = "/>") -> str:
    return f"<{name}" + "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items()) + end


def number(text: str | float) -> str:
    return f"{float(text):.14g}"


def template_lines(template: Template) -> list[str]:
    rows = [tag("Atom", {"name": a.name, "type": a.type, "charge": number(a.charge)}) for a in template.atoms]
    bonds = [tag("Bond", {"atomName1": a, "atomName2": b}) for a, b in template.bonds]
    rows += ["".join(bonds[start : start + 3]) for start in range(0, len(bonds), 3)]
    if template.external:
        rows.append("".join(tag("ExternalBond", {"atomName": name}) for name in template.external))
    return section("Residue", {"name": template.name}, rows)


def term_line(term: ET.Element) -> str:
    """The atoms come first, then the figures, a periodicity at a time."""
    atoms = {key: term.attrib[key] for key in sorted(term.attrib) if key.startswith(("type", "class", "name"))}
    figures = sorted(set(term.attrib) - set(atoms), key=lambda key: (key[-1] if key[-1].isdigit() else "", key))
    return tag(term.tag, atoms | {key: number(term.attrib[key]) for key in figures})


def section(name: str, attributes: dict[str, str], rows: list[str]) -> list[str]:
    return [tag(name, attributes, ">"), *(f" {row}" for row in rows), f"</{name}>"]


def write(path: Path, credit: str, rows: list[str]) -> None:
    origin = "Written by tools/make_amber14.py from the figures of AmberTools 17, as OpenMM tabulates them."
    comment = ["<!--", *textwrap.wrap(f"{credit} {origin} Units are nm, rad, Da, kJ/mol and e.", 116), "-->"]
    path.write_text("\n".join(comment + section("ForceField", {}, rows)) + "\n", encoding="utf-8")


def write_part(part: Part, hydroxyl: Template) -> None:
    tables = read_tables(part)
    templates = read_templates(tables)
    templates += [with_five_prime_phosphate(t, hydroxyl) for t in templates if "P" in t.external]
    types = [
        tag("Type", {key: entry.attrib[key] for key in ("name", "class", "element", "mass")})
        for entry in tables.iter("Type")
    ]
    rows = section("AtomTypes", {}, types)
    for name in ("NonbondedForce", *TERM_SECTIONS):
        for force in tables.iter(name):
            rows += section(name, force.attrib, [term_line(term) for term in force])
    rows += section("Residues", {}, [line for template in templates for line in template_lines(template)])
    write(FOLDER / "amber14" / f"{part.name}.xml", part.credit, rows)


def main() -> None:
    hydroxyl = next(t for part in PARTS for t in read_templates(read_tables(part)) if t.name == "OHE")
    for part in PARTS:
        write_part(part, hydroxyl)
    names = [*(part.name for part in PARTS), "phosaa14SB"]  # make_phosaa.py writes the last
    includes = [tag("Include", {"file": f"amber14/{name}.xml"}) for name in names]
    write(FOLDER / "amber14.xml", "Proteins, RNA, DNA, water and ions. Each part credits its authors.", includes)


if __name__ == "__main__":
    main()
