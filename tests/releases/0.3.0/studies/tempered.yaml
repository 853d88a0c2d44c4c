# Solute tempering.
molecules: [{protein: GA, caps: true}]
temperature: 300 K
exchange: {solute: {select: resid 1, temperatures: [300 K, 400 K]}, every: 0.25 ps}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, duration: 0.5 ps}
output: {trajectory: tempered.h5md, every: 0.25 ps}
