# An ion far from the solute, in implicit solvent.
molecules: [{structure: ion.pdb}]
solvent: {model: obc2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-ion.h5md, every: 1 ps}
