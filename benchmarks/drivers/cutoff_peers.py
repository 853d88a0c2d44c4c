"""Time OBC2 within a cutoff in OpenMM or sander: cutoff_peers.py STRUCTURE.pdb CUTOFF_NM WITH_ERROR [SANDER]

The error is the RMS difference of the forces from the same program's without a cutoff, in kJ/mol/nm.
"""

import json
import sys
import tempfile
from typing import Any

import numpy as np
import openmm
import parmed
from openmm import app

from drivers.implicit_peers import openmm_context, run_sander, sander_step, write_amber_files
from drivers.openmm_timing import fastest_step


def openmm_forces(context: Any) -> Any:
    forces = context.getState(getForces=True).getForces(asNumpy=True)
    return forces.value_in_unit(openmm.unit.kilojoule_per_mole / openmm.unit.nanometer)


def sander_forces(sander: str, folder: str, cutoff: float) -> Any:
    run_sander(sander, folder, f"igb=5, cut={10 * cutoff}, rgbmax={10 * cutoff}, dt=1e-7, nstlim=1, ntwf=1, ioutfm=1")
    return 41.84 * np.array(parmed.amber.NetCDFTraj.open_old(f"{folder}/mdfrc").forces[0])


def main(path: str, cutoff_nm: str, with_error: str, sander: str = "") -> None:
    structure, cutoff, errors = app.PDBFile(path), float(cutoff_nm), None
    if sander:
        with tempfile.TemporaryDirectory() as folder:
            write_amber_files(structure, "mbondi2", folder)
            step = sander_step(sander, folder, f"igb=5, cut={10 * cutoff}, rgbmax={10 * cutoff}", 3)
            if int(with_error):
                errors = sander_forces(sander, folder, cutoff) - sander_forces(sander, folder, 99)
    else:
        context = openmm_context(structure, "obc2", cutoff)
        if int(with_error):
            errors = openmm_forces(context) - openmm_forces(openmm_context(structure, "obc2"))
        step = fastest_step(context.getIntegrator(), 0.1, 1)
    error = {} if errors is None else {"error": float(np.sqrt(3 * np.mean(errors**2)))}
    print(json.dumps({"step": step, **error}))


if __name__ == "__main__":
    main(*sys.argv[1:])
