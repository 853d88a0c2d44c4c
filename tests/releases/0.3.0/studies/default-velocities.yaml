# A step without a thermostat, after one in another mobility.
molecules: [{structure: peptide.pdb}]
solvent: {model: obc2}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, duration: 1 ps, mobility: {default: cartesian, constrain: h-bonds}}
  - {do: dynamics, integrator: verlet, duration: 2 ps, mobility: {default: torsion}}
output: {trajectory: default-velocities.h5md, every: 1 ps}
