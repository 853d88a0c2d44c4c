# The binding free energy of two rigid domains, by umbrella sampling. See docs/tutorials/binding.md.
# They are invented helical bundles in CALVADOS 3, one acidic and one basic.
forcefield: calvados3
molecules:
  - {structure: acid-base.pdb, domains: [chain A, chain B]}
temperature: 293 K
solvent: {salt: 0.3 M}
mobility: {default: rigid}
umbrella:
  variable: distance
  a: {centre: chain A}
  b: {centre: chain B}
  range: [1.4 nm, 7 nm]
  windows: 15
exchange: {every: 10 ps}
seed: 1
protocol:
  - {do: dynamics, duration: 20 ns, timestep: 100 fs, friction: 0.1/ps}
output: {trajectory: binding.h5md}
