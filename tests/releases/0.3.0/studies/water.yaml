# PME, rigid water, the barostat, Bussi's thermostat, and a compressed trajectory.
molecules: [{protein: A, caps: true}]
box: [1.5, 1.5, 1.5]
solvate: {salt: 0.5 M}
nonbonded: {method: pme, cutoff: 0.6 nm}
mobility: {default: cartesian, constrain: h-bonds}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 200}
  - {do: dynamics, integrator: bussi, duration: 0.12 ps, pressure: 1 bar, barostat_every: 10}
output: {trajectory: water.h5md, every: 0.06 ps, precision: 0.01 A}
