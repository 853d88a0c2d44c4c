# A restraint across a face of the box.
forcefield: calvados2
molecules: [{structure: across.pdb}]
box: [10, 10, 10]
forces: [{type: distance, a: {centre: chain A}, b: {centre: chain B}, length: [0, 2 nm], stiffness: 1}]
solvent: {salt: 0.15 M}
temperature: 300 K
seed: 1
protocol:
  - {do: dynamics, duration: 2 ps}
output: {trajectory: default-images.h5md, every: 1 ps}
