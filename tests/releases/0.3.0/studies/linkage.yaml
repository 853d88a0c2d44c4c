# Named bodies in SI units, in a closed loop with a redundant equation, through two integrators.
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
  - {type: gravity, g: [0, -9.8, 0]}
  - {type: joint-spring, body: crank, stiffness: 0.2}
seed: 1
protocol:
  - {do: assemble}
  - {do: dynamics, integrator: adaptive, duration: 0.1}
  - {do: dynamics, integrator: verlet, timestep: 0.001, duration: 0.1}
output: {trajectory: linkage.h5md, every: 0.05}
