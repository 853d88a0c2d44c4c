# A folded protein as beads, with no domains.
forcefield: calvados3
molecules: [{structure: helix.pdb}]
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: minimize, tolerance: 100}
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-domains.h5md, every: 1 ps}
