"""Compare the default mobility with Cartesian dynamics, for "The default model" in docs/validation.md.

    python benchmarks/validate_ensemble.py [--data FOLDER] [--keep FOLDER] [PART ...]

All the parts take about 70 CPU-minutes. Needs MDAnalysis, h5py and OpenMM.
"""

import argparse
import json
import subprocess
import time
from dataclasses import replace
from typing import Any

import numpy as np
import openmm
from drivers.implicit_peers import STEP_PS, openmm_context
from kept_runs import MODELS, Run, dynamics, entry_of, exchange, keep, main, superpose
from openmm import app
from torsions import angles_in, independent_samples
from validate_torsion import KT, TEMPERATURE

BINS, BLOCKS = 18, 10
COMPARED_BELOW = 4  # kT
CHAIN = (0, "C"), (1, "N"), (1, "CA"), (1, "C"), (2, "N")
WELLS = (20, 8, 0), (7, 5, 1)  # of the bias on phi: kJ/mol, sharpness and radians
MAP_PS = 40000
COMPARED = ("cartesian", "internal", "torsion")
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
    with np.errstate(divide="ignore"):
        return -np.log(np.histogram2d(phi, psi, BINS, [[-180, 180]] * 2, weights=weights)[0] / weights.sum())


def compare_maps(options: argparse.Namespace) -> None:
    samples = {model: sample_map(options, model) for model in COMPARED}
    wanted = free_energy(*samples["cartesian"])
    compared = wanted - wanted.min() < COMPARED_BELOW
    for model, (phi, psi, weights) in samples.items():
        off = np.abs(free_energy(phi, psi, weights)[compared] - wanted[compared])
        off = off[np.isfinite(off)]
        print(f"{model}: {len(off)} of {compared.sum()} bins reached;", end="")
        print(f" off by up to {off.max():.2f} kT, {np.sqrt(np.mean(off**2)):.2f} RMS")
        print(f"  helical {share(is_helical(psi), weights)}, positive phi {share((phi > 0) & (phi < 130), weights)}")


def compare_dinucleotide(options: argparse.Namespace) -> None:
    for model in ("cartesian", "internal", "fewer"):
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
        for model in COMPARED[:2] if molecule == "1ubq" else MODELS:
            runs = [dynamics(options, molecule, model, picoseconds, seed=seed) for seed in COPIES]
            means = [fluctuations(run, selection).mean() for run in runs]
            error = np.std(means, ddof=1) / np.sqrt(len(COPIES))
            print(f"{molecule}, {model}: RMSF {np.mean(means):.4f} +- {error:.4f} nm", np.round(means, 3))


def heavy_torsions(run: Run) -> Any:
    bonded = np.linalg.norm(run.start[:, None] - run.start, axis=2) < 0.19
    np.fill_diagonal(bonded, False)
    inner = [(b, c) for b, c in zip(*np.nonzero(np.triu(bonded)), strict=True) if bonded[[b, c]].sum(axis=1).min() > 1]

    def beside(atom: int, other: int) -> int:
        return next(int(k) for k in np.flatnonzero(bonded[atom]) if k != other)

    return np.array([[beside(b, c), b, c, beside(c, b)] for b, c in inner])


def count_transitions(run: Run) -> int:
    """A torsion makes one when its mean over five frames is more than 90 degrees from where it last settled."""
    angles = angles_in(run.frames[: len(run.frames) // 5 * 5], heavy_torsions(run))
    blocks = np.exp(1j * angles).reshape(-1, 5, angles.shape[1]).mean(axis=1)
    settled, count = blocks[0], 0
    for block in blocks:
        moved = np.abs(np.angle(block / settled)) > np.pi / 2
        settled = np.where(moved, block, settled)
        count += int(moved.sum())
    return count


def in_openmm(options: argparse.Namespace, molecule: str, like: Run, seconds: float) -> Run:
    """Cartesian dynamics on one thread, as OpenMM's manual advises for speed, with its built-in OBC force."""
    kept, start = options.keep / f"{molecule}-openmm.npy", options.keep / f"{molecule}-openmm.pdb"
    if not kept.exists():
        source = start.with_suffix(".yaml")
        source.write_text(json.dumps({"molecules": [entry_of(options, molecule)]}))
        subprocess.run([options.kinemol, "build", source, "-o", start, "--overwrite"], capture_output=True, check=True)
        structure = app.PDBFile(str(start))
        heavy = [atom.index for atom in structure.topology.atoms() if atom.element != app.element.hydrogen]
        context = openmm_context(structure, "obc2")
        openmm.LocalEnergyMinimizer.minimize(context, 100)
        context.setVelocitiesToTemperature(TEMPERATURE, 1)
        context.getIntegrator().step(round(5 / STEP_PS))
        frames, end = [], time.process_time() + seconds
        while time.process_time() < end:
            context.getIntegrator().step(round(1 / STEP_PS))
            positions = context.getState(getPositions=True).getPositions(asNumpy=True)
            frames.append(positions.value_in_unit(openmm.unit.nanometer)[heavy])
        np.save(kept, frames)
    return replace(like, frames=np.load(kept), hours=seconds / 3600)


def compare_rates(options: argparse.Namespace) -> None:
    cages = {m: [dynamics(options, "1l2y", m, FOLDED["1l2y"][0], seed=seed) for seed in COPIES] for m in MODELS}
    cages["OpenMM"] = [in_openmm(options, "1l2y", cages["cartesian"][0], 180)]
    for model, runs in cages.items():
        count, hours = sum(map(count_transitions, runs)), sum(run.hours for run in runs)
        ns = sum(len(run.frames) for run in runs) / 1000
        print(f"Trp-cage, {model}: {count} transitions in {ns:.2f} ns, {count / hours:.0f} per CPU-hour")
    dipeptides = {model: dynamics(options, "ala", model, 10000) for model in COMPARED}
    dipeptides["OpenMM"] = in_openmm(options, "ala", dipeptides["cartesian"], 60)
    for model, run in dipeptides.items():
        samples = independent_samples(is_helical(phi_and_psi(run)[1]))
        print(f"psi's basin, {model}: {samples:.0f} independent samples, {samples / run.hours:.0f} per CPU-hour")


if __name__ == "__main__":
    main(
        __doc__,
        {
            "map": compare_maps,
            "dinucleotide": compare_dinucleotide,
            "rmsf": compare_fluctuations,
            "rates": compare_rates,
        },
    )
