# Umbrella windows that exchange.
molecules: [{protein: A, caps: true}]
temperature: 300 K
umbrella:
  variable: distance
  a: {centre: resname ACE}
  b: {centre: resname NME}
  range: [0.45 nm, 0.55 nm]
  windows: 2
exchange: {every: 0.25 ps}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, duration: 0.5 ps}
output: {trajectory: umbrella.h5md, every: 0.25 ps}
