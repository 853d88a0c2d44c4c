# An RNA hairpin that moves in internal coordinates, in rigid water with salt, under PME at constant pressure (NPT).
molecules:
  - {structure: 2koc.pdb}
solvate: {padding: 1 nm, salt: 0.15 M, shape: dodecahedron, cation: potassium}
nonbonded: {method: pme, cutoff: 0.9 nm}
temperature: 300 K
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian, constrain: h-bonds}}
  - {do: dynamics, duration: 20 ps, friction: 5/ps, pressure: 1 bar}
  - {do: dynamics, duration: 100 ps, integrator: bussi, pressure: 1 bar}
output: {trajectory: solvated-hairpin.h5md, every: 2 ps}
