#!/usr/bin/env python3
"""kinemol's generic parameters beside RDKit's reading of the same patterns and its own MMFF94 charges. Needs RDKit.

For each molecule it prints the largest difference among the energy terms, in vacuum. It then gives kinemol only the
heavy atoms, each moved by 0.003 nm RMS along every axis, and says whether the bond orders that it finds give the right
formula.
"""

import argparse
import itertools
import json
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from rdkit import Chem
from rdkit.Chem import AllChem, rdMolTransforms

COULOMB = 138.935458
MOLECULES = {
    "imatinib": "Cc1ccc(NC(=O)c2ccc(CN3CC[NH+](C)CC3)cc2)cc1Nc1nccc(-c2cccnc2)n1",
    "erlotinib": "COCCOc1cc2ncnc(Nc3cccc(C#C)c3)c2cc1OCCOC",
    "caffeine": "Cn1cnc2c1c(=O)n(C)c(=O)n2C",
    "aspirin": "CC(=O)Oc1ccccc1C(=O)[O-]",
    "celecoxib": "Cc1ccc(-c2cc(C(F)(F)F)nn2-c2ccc(S(N)(=O)=O)cc2)cc1",
    "ciprofloxacin": "[O-]C(=O)c1cn(C2CC2)c2cc(N3CC[NH2+]CC3)c(F)cc2c1=O",
    "penicillin G": "CC1(C)SC2C(NC(=O)Cc3ccccc3)C(=O)N2C1C(=O)[O-]",
    "chloramphenicol": "O=C(NC(CO)C(O)c1ccc([N+](=O)[O-])cc1)C(Cl)Cl",
    "letrozole": "N#Cc1ccc(C(c2ccc(C#N)cc2)n2cncn2)cc1",
    "losartan": "CCCCc1nc(Cl)c(CO)n1Cc1ccc(-c2ccccc2-c2nnn[n-]2)cc1",
    "serotonin": "[NH3+]CCc1c[nH]c2ccc(O)cc12",
    "testosterone": "CC12CCC3C(CCC4=CC(=O)CCC34C)C1CCC2O",
    "omeprazole": "COc1ccc2[nH]c(S(=O)Cc3ncc(C)c(OC)c3C)nc2c1",
    "methotrexate": "CN(Cc1cnc2nc(N)nc(N)c2n1)c1ccc(C(=O)NC(CCC(=O)[O-])C(=O)[O-])cc1",
    "tenofovir": "CC(Cn1cnc2c(N)ncnc21)OCP(=O)([O-])[O-]",
    "agmatine": "[NH3+]CCCCNC(N)=[NH2+]",
    "dasatinib": "Cc1nc(Nc2ncc(C(=O)Nc3c(C)cccc3Cl)s2)cc(N2CC[NH+](CCO)CC2)n1",
    "warfarin": "CC(=O)CC(c1ccccc1)c1c([O-])c2ccccc2oc1=O",
    "diazepam": "CN1C(=O)CN=C(c2ccccc2)c2cc(Cl)ccc21",
    "sulfamethoxazole": "Cc1cc(NS(=O)(=O)c2ccc(N)cc2)no1",
}


def assign(molecule: Chem.Mol, kind: str) -> dict[tuple[int, ...], list[float]]:
    found = {}
    for line in (Path(__file__).resolve().parent.parent / "forcefields/sage.txt").read_text().splitlines():
        if not line.startswith(kind + " "):
            continue
        pattern = Chem.MolFromSmarts(line.split()[1])
        tagged = [
            i for _, i in sorted((a.GetAtomMapNum(), a.GetIdx()) for a in pattern.GetAtoms() if a.GetAtomMapNum())
        ]
        for match in molecule.GetSubstructMatches(pattern, uniquify=False, maxMatches=100000):
            atoms = tuple(match[i] for i in tagged)
            key = (atoms[1], *sorted(atoms[:1] + atoms[2:])) if kind == "improper" else min(atoms, atoms[::-1])
            found[key] = [float(word) for word in line.split()[2:]]
    return found


def energies(molecule: Chem.Mol) -> dict[str, float]:
    properties = AllChem.MMFFGetMoleculeProperties(Chem.Mol(molecule))
    charges = [properties.GetMMFFPartialCharge(i) for i in range(molecule.GetNumAtoms())]
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    Chem.SetAromaticity(molecule, Chem.AromaticityModel.AROMATICITY_MDL)
    at = molecule.GetConformer()
    x, steps, sizes = at.GetPositions() / 10, Chem.GetDistanceMatrix(molecule), assign(molecule, "atom")

    def waves(atoms: tuple[int, ...], figures: list[float]) -> float:
        phi = rdMolTransforms.GetDihedralRad(at, *atoms) if figures else 0
        return float(sum(k * (1 + np.cos(n * phi - phase)) for n, k, phase in np.reshape(figures, (-1, 3))))

    terms = {"vdw": 0.0, "electrostatic": 0.0}
    terms["bond"] = sum(
        k / 2 * (np.linalg.norm(x[i] - x[j]) - r) ** 2 for (i, j), (r, k) in assign(molecule, "bond").items()
    )
    terms["angle"] = sum(
        k / 2 * (rdMolTransforms.GetAngleRad(at, *a) - r) ** 2 for a, (r, k) in assign(molecule, "angle").items()
    )
    terms["torsion"] = sum(waves(*term) for term in assign(molecule, "proper").items())
    for (centre, *outer), figures in assign(molecule, "improper").items():
        terms["torsion"] += sum(waves((centre, *outer[k:], *outer[:k]), figures) for k in range(3)) / 3
    for i, j in itertools.combinations(range(len(x)), 2):
        if steps[i, j] >= 3:
            r, is_scaled = float(np.linalg.norm(x[i] - x[j])), steps[i, j] == 3
            power = ((sizes[i,][0] + sizes[j,][0]) / 2 / r) ** 6
            terms["vdw"] += (2 if is_scaled else 4) * np.sqrt(sizes[i,][1] * sizes[j,][1]) * (power * power - power)
            terms["electrostatic"] += COULOMB * charges[i] * charges[j] / r / (1.2 if is_scaled else 1)
    return terms


def evaluate(kinemol: Path, molecule: Chem.Mol, entry: dict[str, object]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        lines = Chem.MolToPDBBlock(molecule, flavor=2).splitlines()
        Path(folder, "l.pdb").write_text("".join(line[:78] + "\n" for line in lines))  # without the charges
        Path(folder, "in.yaml").write_text(json.dumps({"molecules": [{"structure": "l.pdb", **entry}]}))
        return subprocess.run(
            [kinemol, "eval", "in.yaml", "--json"], cwd=folder, capture_output=True, text=True, check=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kinemol", type=lambda name: Path(name).resolve(), default="build/kinemol")
    kinemol, random = parser.parse_args().kinemol, np.random.default_rng(1)
    for name, smiles in MOLECULES.items():
        molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
        AllChem.EmbedMolecule(molecule, randomSeed=1)
        AllChem.MMFFOptimizeMolecule(molecule, mmffVariant="MMFF94s", maxIters=2000)
        molecule.GetConformer().SetPositions(molecule.GetConformer().GetPositions().round(3))
        ours = json.loads(evaluate(kinemol, molecule, {"ligands": [{"select": "all", "smiles": smiles}]}).stdout)
        heavy = Chem.RemoveHs(molecule)
        off = {term: ours["energy"]["terms"][term] - value for term, value in energies(molecule).items()}
        worst = max(off, key=lambda term: abs(off[term]))

        x = heavy.GetConformer().GetPositions()
        heavy.GetConformer().SetPositions(x + random.normal(0, 0.03, x.shape))
        found = re.search(r" H(\d+)[^,]*, charge ([+-]\d+)", evaluate(kinemol, heavy, {}).stderr)
        assert found
        charge, hydrogens = Chem.GetFormalCharge(molecule), molecule.GetNumAtoms() - heavy.GetNumAtoms()
        verdict = "right" if int(found[1]) - int(found[2]) == hydrogens - charge else "wrong"
        print(f"{name:17} {worst:13} {off[worst]:+9.4f} kJ/mol; formula {verdict}, charge {found[2]} for {charge:+d}")


if __name__ == "__main__":
    main()
