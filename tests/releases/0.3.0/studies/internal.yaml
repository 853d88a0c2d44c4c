# The default mobility and solvent, with a ring that puckers, a constraint and a ramp of temperature.
molecules: [{protein: APG, caps: true}]
temperature: 300 K
constraints: [{type: distance, a: {atom: resid 1 and name CA}, b: {atom: resid 3 and name CA}}]
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, duration: 0.5 ps, temperature: [200 K, 300 K]}
  - {do: dynamics, duration: 0.5 ps}
output: {trajectory: internal.h5md, every: 0.25 ps}
