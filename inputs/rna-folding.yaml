# An RNA with one bead a nucleotide, started as an open coil. Nothing says which bases should pair.
# Expect it to close into a hairpin: the term `basepair` in the energies falls from 0 to about -130 kJ/mol.
forcefield: sis-rna
molecules:
  - {rna: AGGCGGAGCCUUUUUGGCUCCGCCA}
temperature: 293 K
seed: 1
protocol:
  - {do: dynamics, integrator: langevin, duration: 200 ns}
output: {trajectory: folding.h5md, every: 200 ps}
