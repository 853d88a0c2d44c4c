# An arginine-rich peptide with poly-U RNA in CALVADOS 2, started as a slab in a long box.
# Expect 3840 beads, and chains that stay whole in the trajectory. Coexisting phases take microseconds to settle.
forcefield: calvados2
molecules:
  - {protein: RGGYRGGYRGGYRGGYRGGYRGGYRGGYRGGY, copies: 80}
  - {rna: UUUUUUUUUUUUUUUUUUUUUUUUUUUUUUUU, copies: 20}
temperature: 293 K
solvent: {salt: 0.1 M}
box: [12, 12, 80]
placement: {slab: 20 nm}
seed: 1
protocol:
  - {do: dynamics, integrator: langevin, duration: 100 ps, friction: 0.5/ps}   # carries off the heat of condensing
  - {do: dynamics, integrator: langevin, duration: 2 ns}
output: {trajectory: slab.h5md, every: 20 ps}
