# The study whose first half-picosecond release 0.1.0 wrote to the files beside this one. Never write them again:
# they show that trajectories and checkpoints of format 1 can still be resumed.
molecules:
  - {structure: butane.pdb}
forcefield: butane.xml
temperature: 300 K
seed: 1
protocol:
  - {do: dynamics, timestep: 5 fs, duration: 0.5 ps, friction: 5/ps}
output: {trajectory: old.h5md, every: 0.1 ps}
