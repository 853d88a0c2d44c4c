# A rigid region in each of two copies.
forcefield: calvados2
molecules: [{protein: GSGSGSGS, copies: 2}]
box: [10, 10, 10]
mobility: {regions: [{select: resid 1-4, as: rigid}]}
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-copies.h5md, every: 1 ps}
