"""Times CALVADOS on one thread of OpenMM's CPU platform, and prints a line of JSON.

    calvados_openmm.py MODEL.beads BEADS.pdb.gz A B C TEMPERATURE SALT PH STEP FRICTION SECONDS

The system is laid out as the CALVADOS package lays it out: two custom pair forces, each over all the beads.
"""

import gzip
import json
import math
import sys
from pathlib import Path

import openmm

from drivers.openmm_timing import fastest_step

Model = dict[str, list[float]]
COULOMB, BOLTZMANN, IONS_PER_MOLAR = 138.935458, 0.00831446262, 0.602214076


def read_model(path: str) -> Model:
    """The figures of each keyword, and of each bead under its residue's name."""
    lines = [line.partition("#")[0].removeprefix("bead ").split() for line in Path(path).read_text().splitlines()]
    return {key: [*map(float, rest)] for key, *rest in filter(None, lines) if key not in ("family", "site")}


def read_chains(path: str) -> list[list[str]]:
    with gzip.open(path, "rt") as file:
        blocks = file.read().split("\nTER")
    chains = [[line for line in block.splitlines() if line.startswith("ATOM")] for block in blocks]
    return [chain for chain in chains if chain]


def pair_force(energy: str, parameters: list[str], cutoff: float) -> openmm.CustomNonbondedForce:
    force = openmm.CustomNonbondedForce(energy)
    force.setNonbondedMethod(force.CutoffPeriodic)
    force.setCutoffDistance(cutoff)
    for name in parameters:
        force.addPerParticleParameter(name)
    return force


def sticky_force(model: Model) -> openmm.CustomNonbondedForce:
    epsilon, cutoff = model["vdw"]
    energy = (
        f"{epsilon} * (select(step(x - 0.5), 4*x*(x - 1) + 1 - l, 4*l*x*(x - 1)) - 4*l*y*(y - 1));"
        f"x = (s/r)^6; y = (s/{cutoff})^6; s = (s1 + s2)/2; l = (l1 + l2)/2"
    )
    return pair_force(energy, ["s", "l"], cutoff)


def screened_force(model: Model, temperature: float, salt: float) -> openmm.CustomNonbondedForce:
    (cutoff,) = model["electrostatic"]
    strength = COULOMB / sum(factor * temperature**k for k, factor in enumerate(model["permittivity"], -1))
    kappa = math.sqrt(8 * math.pi * IONS_PER_MOLAR * salt * strength / (BOLTZMANN * temperature))
    return pair_force(f"{strength}*q1*q2*(exp(-{kappa}*r)/r - {math.exp(-kappa * cutoff) / cutoff})", ["q"], cutoff)


def make_system(model: Model, chains: list[list[str]], temperature: float, salt: float, ph: float) -> openmm.System:
    system, bonds = openmm.System(), openmm.HarmonicBondForce()
    sticky, screened = sticky_force(model), screened_force(model, temperature, salt)
    stiffness, length = model["bond"]
    for chain in chains:
        for line in chain:
            mass, sigma, stickiness, charge, *pka = model[line[17:20]]
            amino, carboxyl = line is chain[0], line is chain[-1]
            bead = system.addParticle(mass + amino * model["termini"][0] + carboxyl * model["termini"][1])
            sticky.addParticle([sigma, stickiness])
            screened.addParticle([charge / (1 + 10 ** (ph - pka[0]) if pka else 1) + amino - carboxyl])
            if not amino:
                bonds.addBond(bead - 1, bead, length, stiffness)
                for force in sticky, screened:
                    force.addExclusion(bead - 1, bead)
    for force in screened, sticky, bonds:
        system.addForce(force)
    return system


def main() -> None:
    a, b, c, temperature, salt, ph, step_ps, friction, seconds = map(float, sys.argv[3:])
    chains = read_chains(sys.argv[2])
    system = make_system(read_model(sys.argv[1]), chains, temperature, salt, ph)
    system.setDefaultPeriodicBoxVectors([a, 0, 0], [0, b, 0], [0, 0, c])
    integrator = openmm.LangevinMiddleIntegrator(temperature, friction, step_ps)
    context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("CPU"), {"Threads": "1"})
    context.setPositions([[float(line[k : k + 8]) / 10 for k in (30, 38, 46)] for chain in chains for line in chain])
    context.setVelocitiesToTemperature(temperature, 1)
    potential = context.getState(getEnergy=True).getPotentialEnergy() / openmm.unit.kilojoule_per_mole

    beads = system.getNumParticles()
    step = fastest_step(integrator, seconds, max(2, 20000 // beads))
    print(json.dumps({"step": step, "potential": potential, "beads": beads}))


if __name__ == "__main__":
    main()
