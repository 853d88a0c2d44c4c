# Alpha-synuclein as one chain of CALVADOS 2 beads, grown from its sequence. The step and the friction are the model's.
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
