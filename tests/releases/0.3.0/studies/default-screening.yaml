# Replica exchange in salt.
forcefield: calvados2
molecules: [{protein: KKEEKKEE}]
exchange: {temperatures: [280 K, 360 K], every: 0.2 ps}
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-screening.h5md, every: 1 ps}
