# A baseball is hit from 1 m above the ground, and the run ends where it lands.
# Expect it to carry about 103 m. Without the drag (--set forces.1=null) it carries 185 m.
units: si
bodies:
  - {name: ball, mass: 145 g, mobilizer: translation, q: [0, 1, 0], u: [36, 25, 0]}
forces:
  - {type: gravity, g: [0, -9.81, 0]}
  - {type: drag, at: {body: ball}, quadratic: 0.001}
protocol:
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 20, until: {at: {body: ball}, zero_of: y}}
output: {trajectory: baseball.h5md, every: 0.05 s}
