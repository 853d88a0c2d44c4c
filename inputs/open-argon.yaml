# Dense argon gas, at twice the Lennard-Jones depth. First a closed run measures its excess chemical potential, about
# -0.92 kJ/mol, by test insertion. Then grand canonical Monte Carlo with that excess keeps its density of 16.6 mol/L.
# The columns reservoir.argon.* of open-argon-energies.csv show both. See docs/open-systems.md.
molecules: [{structure: argon.pdb, copies: 270}]
forcefield: argon.xml
box: [3, 3, 3]
nonbonded: {method: cutoff, cutoff: 1 nm}
mobility: {default: cartesian}
temperature: 240 K
seed: 1
reservoir:
  species:
    - {name: argon, select: resname AR, concentration: 16.6 M, excess: -0.92 kJ/mol}
  trials_every: 50
protocol:
  - {do: minimize}
  - {do: dynamics, timestep: 10 fs, duration: 20 ps, reservoir: closed}
  - {do: dynamics, timestep: 10 fs, duration: 200 ps, reservoir: test}
  - {do: dynamics, timestep: 10 fs, duration: 500 ps}
output: {trajectory: open-argon.h5md, every: 10 ps}
