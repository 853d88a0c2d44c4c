# Two pendulums, 0.8 m long, that do not touch. The run lasts one period of the one released from the horizontal.
# Expect it back at 90 degrees. The other swings little, so its period is 2 pi sqrt(l / g) = 1.794 s, and it is ahead.
units: si
bodies:
  - {name: west, mass: 2, mobilizer: pin, in_parent: {at: [0, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [90 deg]}
  - {name: east, mass: 2, mobilizer: pin, in_parent: {at: [1.5, 0, 0]}, in_body: {at: [0, 0.8, 0]}, q: [1 deg]}
forces:
  - {type: gravity, g: [0, -9.81, 0]}
protocol:
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 2.11786222}
output: {trajectory: pendulums-free.h5md}
