# A FASTA header that says what its letters are.
molecules: [{fasta: header.fasta}]
solvent: {model: obc2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-header.h5md, every: 1 ps}
