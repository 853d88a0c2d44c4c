# An invented protein in Martini 3 water: two helical bundles, whose backbones are rigid bodies, on a linker of ten
# residues. See docs/tutorials/martini.md. The step, the temperature and the pressure are those of the .mdp file.
molecules: [{top: martini-domains.top}]
mobility:
  regions:
    - {select: resid 1-60 and name BB, as: rigid}
    - {select: resid 71-130 and name BB, as: rigid}
seed: 1
protocol:
  - {do: minimize, tolerance: 100, mobility: {default: cartesian}}
  - {do: dynamics, duration: 1 ns}
output: {trajectory: martini-domains.h5md, every: 10 ps}
