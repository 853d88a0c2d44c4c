# Atoms that come and go.
molecules: [{structure: argon.pdb, copies: 30}]
forcefield: argon.xml
box: [2.2, 2.2, 2.2]
nonbonded: {method: cutoff, cutoff: 0.9 nm}
mobility: {default: cartesian}
temperature: 240 K
reservoir:
  species: [{name: argon, select: resname AR, concentration: 4 M}]
  trials_every: 10
seed: 1
protocol:
  - {do: minimize}
  - {do: dynamics, timestep: 10 fs, duration: 1 ps}
output: {trajectory: open.h5md, every: 0.5 ps}
