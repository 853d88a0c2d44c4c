# Steered MD pulls the p53 helix out of its groove on MDM2, which is one rigid body. See docs/tutorials/pulling.md.
# The structure is PDB entry 1YCR (Kussie and others, Science 274, 948, 1996).
molecules: [{structure: 1ycr.pdb.gz}]
solvent: {model: obc2, salt: 0.15 M}
temperature: 300 K
seed: 1
mobility:
  regions: [{select: chain A, as: rigid}]
forces:
  - {type: pull, name: tug, a: {centre: chain A}, b: {centre: chain B}, stiffness: 1000}
protocol:
  - {do: minimize, tolerance: 50, mobility: {default: cartesian}}
  - {do: dynamics, duration: 20 ps, strengths: {tug: 0}}
  - {do: dynamics, duration: 250 ps, speeds: {tug: 10 nm/ns}}
output: {trajectory: pull-p53.h5md, every: 1 ps}
