# A peptide with no solvent.
molecules: [{structure: peptide.pdb}]
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-solvent.h5md, every: 1 ps}
