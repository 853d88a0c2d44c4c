"""Make the runs behind "Free energies" in docs/validation.md, and print their figures.

    python benchmarks/validate_umbrella.py [--keep FOLDER]

It takes about six CPU-minutes. Runs that are in the --keep folder are not made again.
Needs MDAnalysis, h5py and pymbar (conda-forge's pymbar-core).
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pymbar
from MDAnalysis.lib.distances import calc_dihedrals
from validate_torsion import ROOT, TEMPERATURE

BLOCKS = 20
ALANINE = {
    "molecules": [{"protein": "A", "caps": True}],
    "solvent": {"model": "obc2"},
    "temperature": TEMPERATURE,
    "mobility": {"default": "torsion", "fixman": True},
    "seed": 1,
}
PSI = ["ALA and name N", "ALA and name CA", "ALA and name C", "NME and name N"]
WINDOWS = {"variable": "torsion", "range": ["-180 deg", "180 deg"], "windows": 18} | {
    site: {"atom": f"resname {atom}"} for site, atom in zip("abcd", PSI, strict=True)
}
WEAK_SALT = "solvent.salt=0.8M"  # at which the tutorial's domains bind and part unaided
WALL = "forces=[{type: distance, a: {centre: chain A}, b: {centre: chain B}, length: [0, 7.2], stiffness: 100}]"


def command(options: argparse.Namespace, *words: str | Path) -> Any:
    done = subprocess.run([options.kinemol, *words, "--json", "--threads", "1"], capture_output=True, check=True)
    for line in done.stderr.decode().splitlines():
        if "warning" in line:
            print(line)
    return json.loads(done.stdout)


def run(options: argparse.Namespace, source: Path, trajectory: Path, *settings: str) -> Any:
    words = [word for setting in (*settings, f"output.trajectory={trajectory}") for word in ("--set", setting)]
    return command(options, "run", source, "--resume", *words)


def run_alanine(options: argparse.Namespace, trajectory: Path, nanoseconds: float, **keys: Any) -> Any:
    protocol = [
        {"do": "minimize", "mobility": {"default": "cartesian"}},
        {"do": "dynamics", "duration": 1e3 * nanoseconds},
    ]
    document = ALANINE | keys | {"protocol": protocol, "output": {"every": 0.5, "select": "name N CA C"}}
    trajectory.with_suffix(".yaml").write_text(json.dumps(document))
    return run(options, trajectory.with_suffix(".yaml"), trajectory)


def read(trajectory: Path, series: str, start: float = 0) -> Any:
    with h5py.File(trajectory) as file:
        return file[f"{series}/value"][:][file[f"{series}/time"][:] >= start - 1e-6]


def psi_of(trajectory: Path) -> Any:
    x = read(trajectory, "particles/trajectory/position", 50)  # C, N, CA, C, N
    return np.degrees(calc_dihedrals(*(x[:, 1 + k] for k in range(4))))


def edges_of(pmf: Any) -> Any:
    middles = np.array(pmf["profile"]["value"])
    return np.append(middles, 2 * middles[-1] - middles[-2]) - (middles[1] - middles[0]) / 2


def column(pmf: Any, name: str) -> Any:
    return np.array(pmf["profile"][name], dtype=float) / pmf["kT"]


def count(values: Any, edges: Any) -> tuple[Any, Any]:
    """Minus the logarithm of each bin's share, and its standard error."""
    blocks = np.array([np.histogram(block, edges)[0] for block in np.array_split(values, BLOCKS)])
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = blocks.sum(axis=0) / blocks.sum()
        return -np.log(shares), blocks.std(axis=0, ddof=1) / np.sqrt(BLOCKS) / blocks.mean(axis=0)


def compare(title: str, found: Any, wanted: Any, error: Any) -> None:
    """Both are normalized, and compared wherever the reference is good to 0.1 kT."""
    found = found + np.log(np.nansum(np.exp(-found)))
    known = error < 0.1
    miss = np.abs(found[known] - wanted[known])
    print(
        f"{title}: {known.sum()} of {len(known)} bins, up to {np.ptp(wanted[known]):.1f} kT high, are off by at most "
        f"{miss.max():.2f} kT, {np.sqrt(np.mean(miss**2)):.2f} RMS"
    )


def compare_with_pymbar(pmf: Any, stem: Path) -> None:
    unit = np.radians(1) if pmf["unit"] == "deg" else 1
    centres, stiffnesses = unit * np.array(pmf["windows"]["centre"]), np.array(pmf["windows"]["stiffness"])
    rows = [read(Path(f"{stem}-{k:03}.h5md"), "observables/umbrella.value", pmf["from"]) for k in range(len(centres))]
    x, edges = np.concatenate(rows), unit * edges_of(pmf)
    miss = x - centres[:, None]
    if pmf["variable"] == "torsion":
        miss, x = (miss + np.pi) % (2 * np.pi) - np.pi, (x - edges[0]) % (2 * np.pi) + edges[0]
    bias = stiffnesses[:, None] * miss**2 / 2 / pmf["kT"]
    fes = pymbar.FES(bias, [len(row) for row in rows])
    fes.generate_fes(np.zeros(len(x)), x, fes_type="histogram", histogram_parameters={"bin_edges": edges})
    wanted = fes.get_fes((edges[1:] + edges[:-1]) / 2, reference_point="from-lowest")["f_i"]
    found, mbar = column(pmf, "free_energy"), fes.get_mbar()
    windows = np.abs(np.array(pmf["windows"]["free_energy"]) / pmf["kT"] - mbar.f_k).max()
    overlap = np.abs(np.array(pmf["windows"]["overlap"][:-1]) - np.diag(mbar.compute_overlap()["matrix"], 1)).max()
    profile = np.ptp(found - wanted)  # their zeros differ
    print(f"  from pymbar: bins {profile:.1e} kT, windows {windows:.1e} kT, overlaps {overlap:.1e}")


def check_alanine(options: argparse.Namespace, folder: Path) -> None:
    run_alanine(options, folder / "plain.h5md", 100)
    unbiased = psi_of(folder / "plain.h5md")
    for name, more in ("windows", {}), ("exchanged", {"exchange": {"every": 1}}):
        run_alanine(options, folder / f"{name}.h5md", 1.5, umbrella=WINDOWS, **more)
        pmf = command(options, "analyze", folder / f"{name}.h5md", "pmf", "--bin", "10deg", "--overwrite")
        reference = count(unbiased, edges_of(pmf))
        compare(f"psi from {name}", column(pmf, "free_energy"), *reference)
        print(f"  its own errors are at most {np.nanmax(column(pmf, 'error')):.2f} kT")
        compare_with_pymbar(pmf, folder / name)
    ladder = {"every": 0.5, "solute": {"temperatures": [TEMPERATURE, 400, 550]}}
    result = run_alanine(options, folder / "tempered.h5md", 10, exchange=ladder)
    tempered, error = count(psi_of(folder / "tempered-000.h5md"), edges_of(pmf))
    compare("psi from solute tempering", tempered, reference[0], np.hypot(error, reference[1]))
    print("  acceptance", np.round(result["exchange"]["acceptance"], 2))


def check_binding(options: argparse.Namespace, folder: Path) -> None:
    source = ROOT / "inputs" / "binding.yaml"
    run(options, source, folder / "bound.h5md", WEAK_SALT, "protocol.0.duration=40ns", "output.every=10")
    pmf = command(options, "analyze", folder / "bound.h5md", "pmf", "--overwrite")
    alone = ("umbrella=null", "exchange=null", "protocol.0.duration=2us", "output.every=20", WALL)
    run(options, source, folder / "free.h5md", WEAK_SALT, *alone)
    with h5py.File(folder / "free.h5md") as file:
        masses = file["kinemol/forcefield_mass"][:].reshape(2, -1)
    x = read(folder / "free.h5md", "particles/trajectory/position").reshape(-1, *masses.shape, 3)
    centres = np.einsum("fcax,ca->fcx", x, masses / masses.sum(axis=1, keepdims=True))
    r, edges = np.linalg.norm(centres[:, 1] - centres[:, 0], axis=1), edges_of(pmf)
    inside = edges[1:] <= 7
    compare("two domains", column(pmf, "free_energy")[inside], *count(r, edges[: inside.sum() + 1]))
    compare_with_pymbar(pmf, folder / "bound")

    binding = pmf["binding"]
    near, far = binding["unbound_from"], binding["unbound_to"]
    energy, error = count(r, np.array([0, binding["cutoff"], near, far]))
    kd = np.exp(energy[0] - energy[2]) / (4 / 3 * np.pi * (far**3 - near**3) * 0.602214076)
    print(f"  Kd {binding['kd']:.3g} +- {binding['kd_error']:.2g} mol/L")
    print(f"  by counting, {kd:.3g} +- {kd * (error[0] + error[2]):.2g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    parser.add_argument("--kinemol", type=Path, default=ROOT / "build" / "kinemol")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for check in check_alanine, check_binding:
            check(options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
