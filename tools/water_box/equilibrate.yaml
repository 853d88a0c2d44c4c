# Makes forcefields/water.pdb, the box that `solvate` repeats. In this folder:
#     ./lattice.py > lattice.pdb && kinemol run equilibrate.yaml
#     grep -v "^CONECT\|^TER" water.pdb > ../../forcefields/water.pdb
molecules:
  - {structure: lattice.pdb}
temperature: 300 K
nonbonded: {method: pme, cutoff: 0.9 nm}
seed: 1
protocol:
  - {do: minimize, tolerance: 100}
  - {do: dynamics, timestep: 2 fs, duration: 10 ps, friction: 5/ps, pressure: 1 bar}
  - {do: dynamics, timestep: 2 fs, duration: 80 ps, integrator: bussi, pressure: 1 bar}
output: {final: water.pdb, energies: energies.csv, every: 1 ps}
