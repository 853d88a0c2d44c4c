"""Compare the default mobility with Cartesian dynamics, for "The default model" in docs/validation.md.

    python benchmarks/validate_ensemble.py [--data FOLDER] [--keep FOLDER] [PART ...]

All the parts take about 70 CPU-minutes. Needs MDAnalysis, h5py and OpenMM.
"""

import argparse
from typing import Any

import numpy as np
from kept_runs import MODELS, Run, dynamics, entry_of, exchange, keep, main, superpose
from torsions import angles_in
from validate_torsion import KT

BINS, BLOCKS = 18, 10
COMPARED_BELOW = 4  # kT
CHAIN = (0, "C"), (1, "N"), (1, "CA"), (1, "C"), (2, "N")
WELLS = (20, 8, 0), (7, 5, 1)  # of the bias on phi: kJ/mol, sharpness and radians
MAP_PS = 40000
COPIES = (1, 2, 3)
# The picoseconds of each copy, and the atoms that are compared.
FOLDED = {
    "1l2y": (2000, "name N CA C and resid 2-19"),
    "1ubq": (400, "name N CA C and resid 1-70"),
    "2koc": (1000, "name P O5' C5' C4' C3' O3'"),
}


def torsion(run: Run, *names: tuple[int, str]) -> Any:
    """In degrees. An atom is a residue's index and a name."""
    atoms = [run.atoms.residues[residue].atoms.select_atoms(f"name {name}")[0].index for residue, name in names]
    return np.degrees(angles_in(run.frames, np.array([atoms]))[:, 0])


def phi_and_psi(run: Run) -> tuple[Any, Any]:
    return torsion(run, *CHAIN[:4]), torsion(run, *CHAIN[1:])


def is_helical(psi: Any) -> Any:
    return (psi > -120) & (psi < 60)


def share(is_in: Any, weights: Any = None) -> str:
    weights = np.ones(len(is_in)) if weights is None else weights
    pairs = zip(np.array_split(is_in, BLOCKS), np.array_split(weights, BLOCKS), strict=True)
    blocks = [np.average(block, weights=own) for block, own in pairs]
    return f"{np.average(is_in, weights=weights):.3f} +- {np.std(blocks, ddof=1) / np.sqrt(BLOCKS):.3f}"


def sample_map(options: argparse.Namespace, model: str) -> tuple[Any, Any, Any]:
    """Phi, psi and each frame's weight, from dynamics under a bias that lets phi cross zero."""
    formula = " ".join(f"- {depth} * exp({sharpness} * (cos(theta - {at}) - 1))" for depth, sharpness, at in WELLS)
    atoms = [f"resid {residue} and name {name}" for residue, name in CHAIN[:4]]
    study = {"molecules": [entry_of(options, "ala")], "mobility": MODELS[model], "seed": 1}
    study |= {"solvent": {"model": "obc2"}}
    study |= {"forces": [{"type": "custom-torsion", "energy": formula, "terms": [{"atoms": atoms}]}]}
    phi, psi = phi_and_psi(keep(options, f"ala-{model}-map", study, MAP_PS, every=0.25))
    bias = -sum(depth * np.exp(sharpness * (np.cos(np.radians(phi) - at) - 1)) for depth, sharpness, at in WELLS)
    return phi, psi, np.exp(bias / KT)


def free_energy(phi: Any, psi: Any, weights: Any) -> Any:
    return -np.log(np.histogram2d(phi, psi, BINS, [[-180, 180]] * 2, weights=weights)[0] / weights.sum() + 1e-300)


def compare_maps(options: argparse.Namespace) -> None:
    samples = {model: sample_map(options, model) for model in MODELS}
    wanted = free_energy(*samples["cartesian"])
    compared = wanted - wanted.min() < COMPARED_BELOW
    for model, (phi, psi, weights) in samples.items():
        off = np.abs(free_energy(phi, psi, weights) - wanted)[compared]
        print(f"{model}: {compared.sum()} bins off by up to {off.max():.2f} kT, {np.sqrt(np.mean(off**2)):.2f} RMS;")
        print(f"  helical {share(is_helical(psi), weights)}, positive phi {share((phi > 0) & (phi < 130), weights)}")


def compare_dinucleotide(options: argparse.Namespace) -> None:
    for model in ("cartesian", "internal", "torsion"):
        run = exchange(options, "AC", model, 12000)
        for residue, base in enumerate((("N9", "C4"), ("N1", "C2"))):
            ring = torsion(run, *((residue, name) for name in ("C1'", "C2'", "C3'", "C4'")))
            chi = torsion(run, *((residue, name) for name in ("O4'", "C1'", *base)))
            print(
                f"{model}, nucleotide {residue + 1}: C2'-endo {share(ring < 0)}, syn {share((chi > -20) & (chi < 120))}"
            )


def fluctuations(run: Run, selection: str) -> Any:
    x = run.frames[:, run.of(selection)]
    x = superpose(x, superpose(x, x[0]).mean(axis=0))
    return np.sqrt(x.var(axis=0).sum(axis=1))


def compare_fluctuations(options: argparse.Namespace) -> None:
    for molecule, (picoseconds, selection) in FOLDED.items():
        for model in ("cartesian", "internal", "torsion"):
            runs = [dynamics(options, molecule, model, picoseconds, seed=seed) for seed in COPIES]
            means = [fluctuations(run, selection).mean() for run in runs]
            error = np.std(means, ddof=1) / np.sqrt(len(COPIES))
            print(f"{molecule}, {model}: RMSF {np.mean(means):.4f} +- {error:.4f} nm", np.round(means, 3))


if __name__ == "__main__":
    main(__doc__, {"map": compare_maps, "dinucleotide": compare_dinucleotide, "rmsf": compare_fluctuations})
