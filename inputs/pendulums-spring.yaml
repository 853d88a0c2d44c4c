# Two pendulums joined by a weak spring. Their two modes have the angular frequencies sqrt(g / l) and
# sqrt(g / l + 2 k / m), and beat. Expect the whole swing to pass from west to east in 18.04 s, when the run ends.
units: si
bodies:
  - {name: west, mass: 2, mobilizer: pin, in_parent: {at: [0, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [1 deg]}
  - {name: east, mass: 2, mobilizer: pin, in_parent: {at: [1.5, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [0 deg]}
forces:
  - {type: gravity, g: [0, -9.81, 0]}
  - {type: spring, a: {body: west}, b: {body: east}, stiffness: 1.25, length: 1.5}
protocol:
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 18.0396}
output: {trajectory: pendulums-spring.h5md, every: 0.06 s}
