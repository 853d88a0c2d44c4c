# An apple falls from rest against quadratic drag.
# Expect the speed v tanh(g t / v), where v = sqrt(m g / c) = 34.3 m/s is the terminal speed.
units: si
bodies:
  - {name: apple, mass: 180 g, mobilizer: translation}
forces:
  - {type: gravity, g: [0, -9.81, 0]}
  - {type: drag, at: {body: apple}, quadratic: 0.0015}
protocol:
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 5}
output: {trajectory: apple.h5md}
