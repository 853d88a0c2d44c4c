# Open adenylate kinase, as three rigid domains on flexible hinges, is pulled into a 0.8 nm map of its closed form.
# That is MDFF. Expect the correlation to rise from 0.55 to over 0.9. See docs/tutorials/density-fitting.md.
# The structures are PDB entries 4AKE (Müller et al., 1996) and 1AKE (Müller and Schulz, 1992), as prepared for the
# tests of MDAnalysis.
molecules:
  - {structure: adk-open.pdb.gz}
temperature: 300 K
solvent: {model: screened, salt: 0.15 M}
mobility:
  regions:
    - {select: resid 1-25 66-112 168-214, as: rigid}   # the core
    - {select: resid 32-54, as: rigid}                 # the NMP domain
    - {select: resid 123-156, as: rigid}               # the lid
  loops: forces
forces:
  - {type: map, name: fit, structure: adk-closed.pdb.gz, resolution: 0.8 nm}   # for a real map: `file: closed.mrc`
seed: 1
protocol:
  - {do: minimize, mobility: {default: cartesian}, tolerance: 30, strengths: {fit: 0}}
  - {do: dynamics, duration: 50 ps, strengths: {fit: [0.3, 1]}}   # a gentle start, or the fall into the map heats it
  - {do: minimize}
output: {trajectory: adk-fit.h5md, every: 1 ps}
