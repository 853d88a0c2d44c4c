# A neutral aspartate in gbn2.
molecules: [{protein: D, caps: true, states: [{select: resname ASP, as: ASH}]}]
solvent: {model: gbn2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-radii.h5md, every: 1 ps}
