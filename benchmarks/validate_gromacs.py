#!/usr/bin/env python3
"""Compare the energy and forces of GROMACS systems with those of `gmx mdrun`, and time the reading. Needs numpy.

With no folders it takes tests/formats/gromacs under several settings, and a peptide in water that pdb2gmx makes with
each of several force fields. A folder holds system.top, conf.gro and md.mdp.
"""

import argparse
import gzip
import json
import os
import re
import resource
import subprocess
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
ONE_FRAME = {"nsteps": "0", "continuation": "yes", "gen-vel": "no", "nstfout": "1", "nstcalcenergy": "1"}
SETTINGS = {
    "as written": {},
    "geometric sigma": {"define": "-DGEOMETRIC"},
    "all bonds constrained": {"constraints": "all-bonds"},
    "references scale": {"refcoord-scaling": "all"},
    "their centre scales": {"refcoord-scaling": "com", "pcoupl": "c-rescale", "ref-p": "1", "compressibility": "1e-4"},
    "plain cutoff": {"coulombtype": "cut-off", "vdw-modifier": "none"},
    "force switch": {"vdwtype": "shift", "rvdw-switch": "0.6"},
    "PME, potential switch": {"coulombtype": "pme", "vdw-modifier": "potential-switch", "rvdw-switch": "0.6"},
}
PORTS = {"amber99sb-ildn": "tip4p", "amber14sb": "tip3p", "charmm27": "tip5p", "oplsaa": "spce", "gromos54a7": "spc"}


def plain(key: str) -> str:
    return re.sub(r"[-_\s]", "", key).lower()


def changed(mdp: str, changes: dict[str, str]) -> str:
    kept = [line for line in mdp.splitlines() if plain(line.split("=")[0]) not in map(plain, changes)]
    return "\n".join(kept + [f"{key} = {value}" for key, value in changes.items()]) + "\n"


def run(work: Path, *command: str | Path, answer: str = "") -> str:
    done = subprocess.run(command, cwd=work, input=answer, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def of_gromacs(gmx: Path, work: Path, files: dict[str, Path]) -> tuple[float, np.ndarray]:
    start, reference = files["coordinates"], files.get("reference", files["coordinates"])
    run(work, gmx, "grompp", "-f", files["mdp"], "-p", files["top"], "-c", start, "-r", reference, "-maxwarn", "99")
    run(work, gmx, "mdrun", "-nt", "1", "-nb", "cpu")
    run(work, gmx, "energy", "-dp", answer="Potential\n")
    rows = re.findall(r"f\[ *\d+\]=\{(.*)\}", run(work, gmx, "dump", "-f", "traj.trr"))
    return float((work / "energy.xvg").read_text().split()[-1]), np.array([row.split(",") for row in rows], float)


def compare(label: str, args: argparse.Namespace, files: dict[str, Path], changes: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "one.mdp").write_text(changed(files["mdp"].read_text(), changes | ONE_FRAME))
        files = files | {"mdp": work / "one.mdp"}
        energy, forces = of_gromacs(args.gmx, work, files)
        (work / "input.yaml").write_text(json.dumps({"molecules": [{key: str(path) for key, path in files.items()}]}))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        ours = json.loads(run(work, args.kinemol, "eval", "input.yaml", "--json", "--threads", "1"))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    miss = np.sqrt(((np.array(ours["atoms"]["force"]) - forces) ** 2).sum() / (forces**2).sum())
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    excess = ours["energy"]["potential"] - energy
    print(f"{label:28}{len(forces):7}{energy:16.4f}{excess:12.4f}{miss:12.1e}{seconds:8.2f}", flush=True)


def compare_port(args: argparse.Namespace, work: Path, port: str, water: str, sites: str) -> None:
    lines = gzip.decompress((ROOT / "inputs/1ycr.pdb.gz").read_bytes()).decode().splitlines(True)
    (work / "peptide.pdb").write_text("".join(line for line in lines if line[:4] == "ATOM" and line[21] == "B"))
    (work / "md.mdp").write_text("coulombtype = PME\nconstraints = h-bonds\ndefine = -DPOSRES\nDispCorr = EnerPres\n")
    run(work, args.gmx, "pdb2gmx", "-f", "peptide.pdb", "-ff", port, "-water", water, "-vsite", sites)
    run(work, args.gmx, "editconf", "-f", "conf.gro", "-d", "0.6", "-bt", "octahedron", "-o", "box.gro")
    solvent = water if water in ("tip4p", "tip5p") else "spc216"
    run(work, args.gmx, "solvate", "-cp", "box.gro", "-cs", solvent, "-p", "topol.top", "-o", "wet.gro")
    files = {"top": work / "topol.top", "coordinates": work / "wet.gro", "mdp": work / "md.mdp"}
    compare(
        f"{port}, {water}{'' if sites == 'none' else ', -vsite'}",
        args,
        files,
        {"pme-order": "8", "fourierspacing": "0.08"},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--kinemol", type=lambda name: Path(name).resolve(), default="build/kinemol")
    parser.add_argument("--gmx", type=Path, default=Path.home() / ".cache/kinemol-peers/gmx/bin/gmx")
    args = parser.parse_args()
    os.environ["GMXLIB"] = str(args.gmx.parents[1] / "share/gromacs/top")
    # With one domain, the short-range sum of the first step sees virtual sites where the file has them.
    os.environ["GMX_DD_SINGLE_RANK"] = "0"
    print(f"{'':28}{'atoms':>7}{'GROMACS kJ/mol':>16}{'ours - that':>12}{'force error':>12}{'CPU s':>8}")
    for folder in args.folders:
        names = {"top": "system.top", "coordinates": "conf.gro", "mdp": "md.mdp"}
        compare(folder.name, args, {key: folder / name for key, name in names.items()}, {})
    if args.folders:
        return
    names = {"top": "forms.top", "coordinates": "forms.gro", "reference": "reference.gro", "mdp": "forms.mdp"}
    for label, changes in SETTINGS.items():
        compare(label, args, {key: ROOT / "tests/formats/gromacs" / name for key, name in names.items()}, changes)
    for port, water, sites in [(*pair, "none") for pair in PORTS.items()] + [("charmm27", "tip3p", "h")]:
        with tempfile.TemporaryDirectory() as name:
            compare_port(args, Path(name), port, water, sites)


if __name__ == "__main__":
    main()
