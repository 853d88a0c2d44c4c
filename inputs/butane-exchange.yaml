# Replica exchange (REMD) on butane. At 200 K the dihedral seldom crosses a barrier; the hot replicas carry it over.
# Expect about 70% of swaps to be accepted, and hundreds of round trips. Try it under `mpiexec -n 4` too.
molecules:
  - {structure: butane.pdb}
forcefield: butane.xml
temperature: 200 K
exchange: {temperatures: [200 K, 320 K, 500 K, 800 K], every: 0.25 ps}
seed: 1
protocol:
  - {do: dynamics, timestep: 5 fs, duration: 1 ns, friction: 5/ps}
output: {trajectory: butane.h5md, every: 1 ps}
