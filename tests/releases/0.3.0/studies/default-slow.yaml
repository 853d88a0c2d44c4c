# Beads with a time step that is given.
forcefield: calvados2
molecules: [{protein: GSGKGEGS}]
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: dynamics, timestep: 10 fs, duration: 2 ps}
output: {trajectory: default-slow.h5md, every: 1 ps}
