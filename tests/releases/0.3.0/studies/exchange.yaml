# Replica exchange, in gbn2, with a ring that puckers.
molecules: [{protein: P, caps: true}]
temperature: 300 K
solvent: {model: gbn2}
mobility: {rings: puckering}
exchange: {temperatures: [300 K, 330 K], every: 0.04 ps}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, timestep: 4 fs, duration: 0.4 ps}
output: {trajectory: exchange.h5md, every: 0.2 ps}
