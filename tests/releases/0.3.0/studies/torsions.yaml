# Torsion space with a rigid stem in implicit solvent. The time step and the masses are kinemol's own choice.
molecules: [{rna: GGAAACC, pairs: "((...))"}]
temperature: 300 K
solvent: {model: obc2, salt: 0.15 M}
mobility: {regions: [{select: helices, as: rigid}]}
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 0.5 ps}
output: {trajectory: torsions.h5md, every: 0.25 ps}
