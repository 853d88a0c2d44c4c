# A 14-nucleotide RNA hairpin, built from its sequence. Its stem is one rigid body, and its loop is flexible.
# Expect 447 atoms, and a mean temperature near 300 K.
molecules:
  - {rna: GGCACUUCGGUGCC, pairs: "(((((....)))))"}
temperature: 300 K
solvent: {model: gbn2, salt: 0.15 M}
mobility:
  regions: [{select: helices, as: rigid}]
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}}   # bonds and angles relax before they are frozen
  - {do: dynamics, duration: 200 ps}
output: {trajectory: hairpin.h5md, every: 2 ps}
