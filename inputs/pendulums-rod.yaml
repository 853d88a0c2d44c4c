# Two pendulums joined by a rod as long as their pivots are apart. They start at different angles, so it does not fit.
# Expect assembly to make a parallelogram, with one degree of freedom, which then swings with both angles equal.
units: si
bodies:
  - {name: west, mass: 2, mobilizer: pin, in_parent: {at: [0, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [40 deg]}
  - {name: east, mass: 2, mobilizer: pin, in_parent: {at: [1.5, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [10 deg]}
constraints:
  - {type: distance, a: {body: west}, b: {body: east}, length: 1.5}
forces:
  - {type: gravity, g: [0, -9.81, 0]}
protocol:
  - {do: assemble}
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 3}
output: {trajectory: pendulums-rod.h5md}
