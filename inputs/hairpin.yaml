# A 14-nucleotide RNA hairpin (PDB entry 2KOC) in implicit solvent, by torsion angle dynamics: only its dihedrals move.
# Expect 113 degrees of freedom for 447 atoms, a mean temperature near 300 K, and a stem that stays paired.
molecules:
  - {structure: 2koc.pdb}
forcefield: amber14
temperature: 300 K
solvent: {model: obc2, salt: 0.15 M}
mobility: {default: torsion, hydrogen_mass: 3 Da, added_inertia: 0.1}
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}   # bonds and angles relax before they are frozen
  - {do: dynamics, integrator: langevin, timestep: 16 fs, duration: 200 ps, friction: 1/ps}
output: {trajectory: hairpin.h5md, every: 2 ps}
