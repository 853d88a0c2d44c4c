# A phosphoserine.
molecules: [{structure: modified.pdb}]
solvent: {model: obc2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-modified.h5md, every: 1 ps}
