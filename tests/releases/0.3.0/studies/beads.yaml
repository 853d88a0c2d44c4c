# Independent replicas of protein and RNA beads in a box, with the model's own step and friction.
forcefield: calvados2
molecules:
  - {protein: RGGYRGGYEK, copies: 3}
  - {rna: UUUUUU}
temperature: 293 K
solvent: {salt: 0.1 M}
box: [10, 10, 12]
replicas: 2
seed: 1
protocol:
  - {do: dynamics, duration: 2 ps}
output: {trajectory: beads.h5md, every: 1 ps}
