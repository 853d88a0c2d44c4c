# Two residues that are missing inside a chain.
molecules: [{structure: gap.pdb}]
solvent: {model: obc2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-gap.h5md, every: 1 ps}
