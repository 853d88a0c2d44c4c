#!/usr/bin/env python3
"""Write forcefields/sage.txt from openff_unconstrained-2.2.1.offxml, of conda-forge's openff-forcefields.

make_sage.py OFFXML > forcefields/sage.txt
"""

import math
import sys
import xml.etree.ElementTree as ET

KJ_PER_KCAL = 4.184
HEADER = """kinemol-chemistry 1

# Generic terms for ligands: Sage 2.2.1, by the Open Force Field Initiative, under CC BY 4.0. Boothroyd et al., J. Chem.
# Theory Comput. 19, 3251 (2023). Written by tools/make_sage.py, in nm, rad and kJ/mol. Of the patterns that match the
# tagged atoms, the last holds.
#
# atom SMARTS SIGMA EPSILON
# bond SMARTS LENGTH K                  k (r - length)^2 / 2
# angle SMARTS ANGLE K                  likewise
# proper SMARTS (N K PHASE)...          k (1 + cos(n phi - phase))
# improper SMARTS N K PHASE             a third of that for each of three torsions; the centre is tagged 2
"""


def figure(term: ET.Element, name: str) -> float:
    """A value is written as its number and then its units, which are angstroms, degrees and kcal/mol."""
    return float(term.attrib[name].split()[0])


def waves(term: ET.Element) -> list[float]:
    found = []
    for k in range(1, 7):
        if f"k{k}" in term.attrib and figure(term, f"k{k}") != 0:
            height = KJ_PER_KCAL * figure(term, f"k{k}") / float(term.get(f"idivf{k}", 1))
            found.append((figure(term, f"periodicity{k}"), height, math.radians(figure(term, f"phase{k}"))))
    return [value for wave in sorted(found) for value in wave]


def figures(term: ET.Element) -> list[float]:
    if term.tag == "Atom":
        sigma = figure(term, "sigma") if "sigma" in term.attrib else 2 * figure(term, "rmin_half") / 2 ** (1 / 6)
        return [sigma / 10, KJ_PER_KCAL * figure(term, "epsilon")]
    if term.tag == "Bond":
        return [figure(term, "length") / 10, 100 * KJ_PER_KCAL * figure(term, "k")]
    if term.tag == "Angle":
        return [math.radians(figure(term, "angle")), KJ_PER_KCAL * figure(term, "k")]
    return waves(term)


def main() -> None:
    root = ET.parse(sys.argv[1]).getroot()
    print(HEADER, end="")
    for tag in ("Atom", "Bond", "Angle", "Proper", "Improper"):
        print()
        for term in root.iter(tag):
            print(tag.lower(), term.attrib["smirks"], *(f"{value:.7g}" for value in figures(term)))


if __name__ == "__main__":
    main()
