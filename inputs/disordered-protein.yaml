# Alpha-synuclein in the coarse-grained model CALVADOS 2, grown from its sequence, with the model's step and friction.
# Expect 420 degrees of freedom, and a chain that stays open and keeps changing its shape.
forcefield: calvados2
molecules:
  - protein: MDVFMKGLSKAKEGVVAAAEKTKQGVAEAAGKTKEGVLYVGSKTKEGVVHGVATVAEKTKEQVTNVGGAV
             VTGVTAVAQKTVEGAGSIAAATGFVKKDQLGKNEEGAPQEGILEDMPVDPDNEAYEMPSEEGYQDYEPEA
temperature: 293 K
solvent: {salt: 0.2 M, ph: 7.4}
seed: 1
protocol:
  - {do: dynamics, integrator: langevin, duration: 20 ns}
output: {trajectory: synuclein.h5md, every: 20 ps}
