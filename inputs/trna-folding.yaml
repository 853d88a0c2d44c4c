molecules: # yeast tRNA-Phe, from its cloverleaf, nine tertiary pairs and three stacks; see docs/tutorials/rna-folding.md
  - rna:    GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA
    pairs: "(((((((..((((........)))).(((((.......))))).....(((((.......))))))))))))...."
forces:
  - {type: base-pair, a: 8, b: 14, family: tWH}
  - {type: base-pair, a: 9, b: 23, family: tHH}
  - {type: base-pair, a: 10, b: 45, family: cHS}
  - {type: base-pair, a: 15, b: 48, family: tWW}
  - {type: base-pair, a: 18, b: 55, family: tWS}
  - {type: base-pair, a: 19, b: 56, family: cWW}
  - {type: base-pair, a: 22, b: 46, family: tHW}
  - {type: base-pair, a: 26, b: 44, family: cWW}
  - {type: base-pair, a: 54, b: 58, family: tWH}
  - {type: stack, a: 7, b: 49}
  - {type: stack, a: 10, b: 26}
  - {type: stack, a: 26, b: 27}
protocol: [{do: fold}]
output: {final: trna.pdb}
