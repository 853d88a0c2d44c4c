# Two entries in one place.
forcefield: calvados2
molecules: [{structure: helix.pdb}, {structure: peptide.pdb}]
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-overlap.h5md, every: 1 ps}
