# An invented protein in CALVADOS 3: two helical bundles, each a rigid body, on a linker of 20 free beads.
# Expect 72 degrees of freedom and a constant `network` energy. With --set mobility=null, springs hold the domains.
forcefield: calvados3
molecules:
  - {structure: two-domains.pdb, domains: [resid 1-60, resid 81-140]}
temperature: 293 K
solvent: {salt: 0.15 M}
mobility:
  regions:
    - {select: resid 1-60, as: rigid}
    - {select: resid 81-140, as: rigid}
seed: 1
protocol:
  - {do: dynamics, integrator: langevin, duration: 10 ns}
output: {trajectory: two-domains.h5md, every: 20 ps}
