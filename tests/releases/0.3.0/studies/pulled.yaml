# A moving spring with its work, restraints with a ramped strength, and the Fixman correction.
molecules: [{protein: GAG, caps: true}]
temperature: 300 K
solvent: {model: obc2}
mobility: {fixman: true}
forces:
  - {type: pull, name: tug, a: {centre: resid 1}, b: {centre: resid 3}, stiffness: 500}
  - {type: position, name: hold, select: resid 1 and backbone}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}
  - {do: dynamics, timestep: 5 fs, duration: 0.2 ps, strengths: {hold: [1, 0.5]}}
  - {do: dynamics, timestep: 5 fs, duration: 0.2 ps, speeds: {tug: 100 nm/ns}, strengths: {hold: 0.5}}
output: {trajectory: pulled.h5md, every: 0.1 ps}
