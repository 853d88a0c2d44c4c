"""Time OpenMM's CPU platform, or sander, in implicit solvent: implicit_peers.py STRUCTURE.pdb.gz MODEL SECONDS [SANDER]

Both use amber14 over all pairs on one thread, with bonds to hydrogen constrained, heavy hydrogens and 4 fs steps.
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import openmm
import parmed
from openmm import app
from openmm.app.internal.customgbforces import GBSAOBC2Force

from drivers.openmm_timing import fastest_step

STEP_PS = 0.004
FORCEFIELD = ("amber14-all.xml", "amber14/tip3p.xml")


def openmm_system(topology: Any, model: str, cutoff: float | None) -> Any:
    solvent = ["implicit/gbn2.xml"] if model == "gbn2" else []
    system = app.ForceField(*FORCEFIELD, *solvent).createSystem(
        topology, constraints=app.HBonds, hydrogenMass=1.5 * openmm.unit.dalton
    )
    if model == "obc2":  # the built-in force, since the custom one of implicit/obc2.xml is much slower on a CPU
        (nonbonded,) = [force for force in system.getForces() if isinstance(force, openmm.NonbondedForce)]
        born = openmm.GBSAOBCForce()
        for index, shape in enumerate(GBSAOBC2Force.getStandardParameters(topology)):
            born.addParticle(nonbonded.getParticleParameters(index)[0], *shape)
        system.addForce(born)
        for force in (nonbonded, born) if cutoff else ():
            force.setNonbondedMethod(force.CutoffNonPeriodic)
            force.setCutoffDistance(cutoff)
            nonbonded.setReactionFieldDielectric(1)  # as OpenMM sets it beside generalized Born
    return system


def openmm_context(structure: Any, model: str, cutoff: float | None = None) -> Any:
    integrator = openmm.LangevinMiddleIntegrator(300, 1, STEP_PS)
    cpu = openmm.Platform.getPlatformByName("CPU")
    context = openmm.Context(openmm_system(structure.topology, model, cutoff), integrator, cpu, {"Threads": "1"})
    context.setPositions(structure.positions)
    return context


def time_openmm(structure: Any, model: str, seconds: float) -> float:
    context = openmm_context(structure, model)
    return fastest_step(context.getIntegrator(), seconds, 1)


def write_amber_files(structure: Any, radii: str, folder: str) -> None:
    system = app.ForceField(*FORCEFIELD).createSystem(structure.topology, rigidWater=False)
    loaded = parmed.openmm.load_topology(structure.topology, system, structure.positions)
    topology = parmed.amber.AmberParm.from_structure(loaded)
    topology.box = None
    parmed.tools.changeRadii(topology, radii).execute()
    parmed.tools.HMassRepartition(topology).execute()
    topology.save(f"{folder}/prmtop", format="amber")
    topology.save(f"{folder}/inpcrd", format="rst7")


def run_sander(sander: str, folder: str, settings: str) -> None:
    Path(folder, "mdin").write_text(f"benchmark\n&cntrl ntb=0,\n {settings} /\n")
    subprocess.run([sander, "-O"], cwd=folder, check=True)


def sander_step(sander: str, folder: str, solvent: str, steps: int) -> float:
    """By sander's own clock for the steps, which leaves out its start-up."""
    dynamics = f"ntc=2, ntf=2, ntt=3, gamma_ln=1, temp0=300,\n dt={STEP_PS}, nstlim={steps}, ntpr={steps}, ntwr={steps}"
    run_sander(sander, folder, f"{solvent},\n {dynamics}")
    return float(re.findall(r"Per Step\(ms\) =\s*([0-9.]+)", Path(folder, "mdout").read_text())[-1]) / 1e3


def time_sander(structure: Any, model: str, seconds: float, sander: str) -> float:
    igb, radii = {"obc2": (5, "mbondi2"), "gbn2": (8, "mbondi3")}[model]
    steps = max(6, round(seconds * 1e7 / len(structure.positions) ** 2))  # a guess, which sets only the run's length
    with tempfile.TemporaryDirectory() as folder:
        write_amber_files(structure, radii, folder)
        return sander_step(sander, folder, f"igb={igb}, cut=9999, rgbmax=999", steps)


def main(path: str, model: str, seconds: str, sander: str = "") -> None:
    with gzip.open(path, "rt") as file:
        structure = app.PDBFile(file)
    job = (structure, model, float(seconds))
    print(json.dumps({"step": time_sander(*job, sander) if sander else time_openmm(*job), "step_ps": STEP_PS}))


if __name__ == "__main__":
    main(*sys.argv[1:])
