# A crank and rocker, driven by a constant torque. The links are 0.1, 0.4 and 0.3 m long, on pivots 0.35 m apart.
# The ball that closes the loop has three equations, and in a plane only two are independent.
# Expect one degree of freedom, several turns of the crank, and kinetic energy equal to the torque times its angle.
units: si
bodies:
  - {name: crank, mass: 0.5, com: [0.05, 0, 0], inertia: [1e-5, 4e-4, 4e-4], mobilizer: pin}
  - {name: coupler, parent: crank, mass: 1, com: [0.2, 0, 0], inertia: [1e-5, 0.013, 0.013], mobilizer: pin,
     in_parent: {at: [0.1, 0, 0]}, q: [50 deg]}
  - {name: rocker, mass: 0.8, com: [0.15, 0, 0], inertia: [1e-5, 0.006, 0.006], mobilizer: pin,
     in_parent: {at: [0.35, 0, 0]}, q: [90 deg]}
constraints:
  - {type: ball, a: {body: coupler, at: [0.4, 0, 0]}, b: {body: rocker, at: [0.3, 0, 0]}}
forces:
  - {type: torque, body: crank, value: [0, 0, 0.05]}
protocol:
  - {do: assemble}
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 4}
output: {trajectory: four-bar.h5md, every: 0.015 s}
