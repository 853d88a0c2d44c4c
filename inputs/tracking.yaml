# A controller makes a cart follow x = cos(2 t). It supplies the mass times the wanted acceleration, and feeds back the
# errors in speed and position, critically damped at 3 rad/s.
# The cart starts 1 m short, so expect it to lag by (1 + 3 t) exp(-3 t).
units: si
bodies:
  - {name: cart, mass: 5, mobilizer: slider}
forces:
  - type: force
    at: {body: cart}
    value: ["5 * (-4 * cos(2 * t) + 6 * (-2 * sin(2 * t) - vx) + 9 * (cos(2 * t) - x))", 0, 0]
protocol:
  - {do: dynamics, integrator: adaptive, accuracy: 1e-10, duration: 2}
output: {trajectory: tracking.h5md}
