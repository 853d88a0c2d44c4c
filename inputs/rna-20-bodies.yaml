# An RNA hairpin as 20 nucleotides on ball mobilizers, hanging from its 5' end. Four base pairs are ball constraints,
# and a rod joins the two ends. Expect 60 mobilities, 13 constraint equations, 47 degrees of freedom, and constant energy.
bodies:
  - &nucleotide {name: n1, mass: 320, com: [0, 0, 0.1], inertia: [20, 25, 30], mobilizer: ball,
                 in_parent: {at: [0.758, 0.486, 0.3]}}
  - {<<: *nucleotide, name: n2, parent: n1, in_parent: {at: [-0.382, 0.332, 0.3]}}
  - {<<: *nucleotide, name: n3, parent: n2, in_parent: {at: [-0.501, 0.073, 0.3]}}
  - {<<: *nucleotide, name: n4, parent: n3, in_parent: {at: [-0.461, -0.208, 0.3]}}
  - {<<: *nucleotide, name: n5, parent: n4, in_parent: {at: [-0.276, -0.424, 0.3]}}
  - {<<: *nucleotide, name: n6, parent: n5, in_parent: {at: [-0.003, -0.506, 0.3]}}
  - {<<: *nucleotide, name: n7, parent: n6, in_parent: {at: [0.27, -0.428, 0.3]}}
  - {<<: *nucleotide, name: n8, parent: n7, in_parent: {at: [0.458, -0.215, 0.3]}}
  - {<<: *nucleotide, name: n9, parent: n8, in_parent: {at: [0.413, 0.268, 0.3]}}
  - {<<: *nucleotide, name: n10, parent: n9, in_parent: {at: [0.108, 0.369, 0.3]}}
  - {<<: *nucleotide, name: n11, parent: n10, in_parent: {at: [-0.496, 0.699, 0]}}
  - {<<: *nucleotide, name: n12, parent: n11, in_parent: {at: [0.328, 0.199, -0.3]}}
  - {<<: *nucleotide, name: n13, parent: n12, in_parent: {at: [0.486, -0.081, -0.3]}}
  - {<<: *nucleotide, name: n14, parent: n13, in_parent: {at: [0.193, -0.468, -0.3]}}
  - {<<: *nucleotide, name: n15, parent: n14, in_parent: {at: [-0.09, -0.498, -0.3]}}
  - {<<: *nucleotide, name: n16, parent: n15, in_parent: {at: [-0.344, -0.371, -0.3]}}
  - {<<: *nucleotide, name: n17, parent: n16, in_parent: {at: [-0.49, -0.127, -0.3]}}
  - {<<: *nucleotide, name: n18, parent: n17, in_parent: {at: [-0.481, 0.158, -0.3]}}
  - {<<: *nucleotide, name: n19, parent: n18, in_parent: {at: [-0.32, 0.393, -0.3]}}
  - {<<: *nucleotide, name: n20, parent: n19, in_parent: {at: [-0.057, 0.503, -0.3]}}
constraints:
  - {type: ball, a: {body: n2, at: [-0.376, -0.818, 0]}, b: {body: n19, at: [0.83, 0.349, 0]}}
  - {type: ball, a: {body: n4, at: [0.586, -0.683, 0]}, b: {body: n17, at: [0.029, 0.9, 0]}}
  - {type: ball, a: {body: n6, at: [0.865, 0.247, 0]}, b: {body: n15, at: [-0.805, 0.402, 0]}}
  - {type: ball, a: {body: n8, at: [0.137, 0.89, 0]}, b: {body: n13, at: [-0.702, -0.564, 0]}}
  - {type: distance, a: {body: n1}, b: {body: n20, at: [0, 0, -0.3]}}
forces:
  - {type: gravity, g: [0.002, 0, 0.005]}
protocol:
  - {do: dynamics, integrator: verlet, timestep: 10 fs, duration: 20 ps}
