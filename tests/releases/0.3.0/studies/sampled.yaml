# Monte Carlo that alternates mobilities.
molecules: [{protein: A, caps: true}]
temperature: 300 K
solvent: {model: obc2}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: sample, duration: 2 ps}
output: {trajectory: sampled.h5md, every: 1 ps}
