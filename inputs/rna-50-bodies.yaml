# A string of ten RNA hairpins as 50 bodies on ball mobilizers. Each duplex is one rigid body; its loop of four
# nucleotides leaves from the top of one strand, and a ball constraint ties it to the top of the other. A rod and a
# spring hold the string up against gravity. Expect 150 mobilities, 31 constraint equations, and constant energy.
bodies:
  - &duplex {name: stem1, mass: 3800, com: [0.8, 0, 0.85], inertia: [1700, 1700, 1100], mobilizer: ball}
  - &first {name: loop1a, parent: stem1, mass: 320, inertia: [20, 25, 30], mobilizer: ball,
            in_parent: {at: [0, 0, 1.7]}}
  - &second {<<: *first, name: loop1b, parent: loop1a, in_parent: {at: [0.1, 0.3, 0.5]}}
  - &third {<<: *first, name: loop1c, parent: loop1b, in_parent: {at: [0.5, 0.2, 0.3]}}
  - &fourth {<<: *first, name: loop1d, parent: loop1c, in_parent: {at: [0.6, -0.4, -0.1]}}
  - {<<: *duplex, name: stem2, parent: stem1, in_parent: {at: [2.2, -0.6, 0]}}
  - {<<: *first, name: loop2a, parent: stem2}
  - {<<: *second, name: loop2b, parent: loop2a}
  - {<<: *third, name: loop2c, parent: loop2b}
  - {<<: *fourth, name: loop2d, parent: loop2c}
  - {<<: *duplex, name: stem3, parent: stem2, in_parent: {at: [2.2, 0.6, 0]}}
  - {<<: *first, name: loop3a, parent: stem3}
  - {<<: *second, name: loop3b, parent: loop3a}
  - {<<: *third, name: loop3c, parent: loop3b}
  - {<<: *fourth, name: loop3d, parent: loop3c}
  - {<<: *duplex, name: stem4, parent: stem3, in_parent: {at: [2.2, -0.6, 0]}}
  - {<<: *first, name: loop4a, parent: stem4}
  - {<<: *second, name: loop4b, parent: loop4a}
  - {<<: *third, name: loop4c, parent: loop4b}
  - {<<: *fourth, name: loop4d, parent: loop4c}
  - {<<: *duplex, name: stem5, parent: stem4, in_parent: {at: [2.2, 0.6, 0]}}
  - {<<: *first, name: loop5a, parent: stem5}
  - {<<: *second, name: loop5b, parent: loop5a}
  - {<<: *third, name: loop5c, parent: loop5b}
  - {<<: *fourth, name: loop5d, parent: loop5c}
  - {<<: *duplex, name: stem6, parent: stem5, in_parent: {at: [2.2, -0.6, 0]}}
  - {<<: *first, name: loop6a, parent: stem6}
  - {<<: *second, name: loop6b, parent: loop6a}
  - {<<: *third, name: loop6c, parent: loop6b}
  - {<<: *fourth, name: loop6d, parent: loop6c}
  - {<<: *duplex, name: stem7, parent: stem6, in_parent: {at: [2.2, 0.6, 0]}}
  - {<<: *first, name: loop7a, parent: stem7}
  - {<<: *second, name: loop7b, parent: loop7a}
  - {<<: *third, name: loop7c, parent: loop7b}
  - {<<: *fourth, name: loop7d, parent: loop7c}
  - {<<: *duplex, name: stem8, parent: stem7, in_parent: {at: [2.2, -0.6, 0]}}
  - {<<: *first, name: loop8a, parent: stem8}
  - {<<: *second, name: loop8b, parent: loop8a}
  - {<<: *third, name: loop8c, parent: loop8b}
  - {<<: *fourth, name: loop8d, parent: loop8c}
  - {<<: *duplex, name: stem9, parent: stem8, in_parent: {at: [2.2, 0.6, 0]}}
  - {<<: *first, name: loop9a, parent: stem9}
  - {<<: *second, name: loop9b, parent: loop9a}
  - {<<: *third, name: loop9c, parent: loop9b}
  - {<<: *fourth, name: loop9d, parent: loop9c}
  - {<<: *duplex, name: stem10, parent: stem9, in_parent: {at: [2.2, -0.6, 0]}}
  - {<<: *first, name: loop10a, parent: stem10}
  - {<<: *second, name: loop10b, parent: loop10a}
  - {<<: *third, name: loop10c, parent: loop10b}
  - {<<: *fourth, name: loop10d, parent: loop10c}
constraints:
  - {type: ball, a: {body: stem1, at: [1.6, 0, 1.7]}, b: {body: loop1d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem2, at: [1.6, 0, 1.7]}, b: {body: loop2d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem3, at: [1.6, 0, 1.7]}, b: {body: loop3d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem4, at: [1.6, 0, 1.7]}, b: {body: loop4d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem5, at: [1.6, 0, 1.7]}, b: {body: loop5d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem6, at: [1.6, 0, 1.7]}, b: {body: loop6d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem7, at: [1.6, 0, 1.7]}, b: {body: loop7d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem8, at: [1.6, 0, 1.7]}, b: {body: loop8d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem9, at: [1.6, 0, 1.7]}, b: {body: loop9d, at: [0.4, -0.1, -0.7]}}
  - {type: ball, a: {body: stem10, at: [1.6, 0, 1.7]}, b: {body: loop10d, at: [0.4, -0.1, -0.7]}}
  - {type: distance, a: {body: ground, at: [9, 0, 6]}, b: {body: stem5}}
forces:
  - {type: gravity, g: [0, 0, -0.002]}
  - {type: spring, a: {body: ground, at: [20, 0, 5]}, b: {body: stem10}, stiffness: 10, length: 4}
protocol:
  - {do: dynamics, integrator: verlet, timestep: 10 fs, duration: 20 ps}
