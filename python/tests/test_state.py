import kinemol
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal


def test_forces_are_the_slope_of_the_energy(cartesian):
    simulation = kinemol.Simulation(cartesian | {"solvent": {"model": "vacuum"}})
    start, forces = simulation.positions, simulation.forces
    shift = 1e-4 * forces / np.linalg.norm(forces)
    energies = []
    for sign in (1, -1):
        simulation.positions = start + sign * shift
        energies.append(simulation.potential_energy)
    assert (energies[1] - energies[0]) / 2 == pytest.approx(np.sum(forces * shift), rel=1e-3)


def test_velocities_give_the_kinetic_energy(cartesian):
    simulation = kinemol.Simulation(cartesian)
    velocities = np.random.default_rng(1).normal(size=simulation.positions.shape)
    simulation.velocities = velocities
    assert_allclose(simulation.velocities, velocities, rtol=1e-12)
    assert simulation.kinetic_energy == pytest.approx(simulation.atoms.masses @ (velocities**2).sum(axis=1) / 2)


def test_steps_heed_new_positions_and_velocities(cartesian):
    source = cartesian | {"protocol": [{"do": "dynamics", "integrator": "verlet", "timestep": "0.5 fs", "steps": 1}]}
    simulation = kinemol.Simulation(source)
    simulation.draw_velocities(300)
    positions, velocities = simulation.positions, simulation.velocities
    simulation.step(20)
    end = simulation.positions
    assert np.abs(end - positions).max() > 1e-3
    simulation.positions, simulation.velocities = positions, velocities
    simulation.step(20)
    assert_allclose(simulation.positions, end, atol=1e-9, rtol=0)


@pytest.mark.parametrize(
    "convert", [np.asfortranarray, np.ndarray.tolist, lambda x: x.astype(">f8"), lambda x: np.repeat(x, 2, 0)[::2]]
)
def test_any_layout_is_taken(cartesian, convert):
    simulation = kinemol.Simulation(cartesian)
    moved = simulation.positions + 1
    simulation.positions = convert(moved)
    assert_array_equal(simulation.positions, moved)


@pytest.mark.parametrize("name", ["positions", "velocities"])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda x: x[:-1], "shape"),
        (lambda x: x.T, "shape"),
        (lambda x: x[0], "shape"),
        (lambda x: x + 0j, "real"),
        (lambda x: x.astype(str), "real"),
        (lambda x: None, "real"),
        (lambda x: x * np.nan, "finite"),
        (lambda x: x + np.inf, "finite"),
    ],
)
def test_bad_arrays_are_refused_and_change_nothing(peptide, name, spoil, words):
    simulation = kinemol.Simulation(peptide)
    before = getattr(simulation, name)
    with pytest.raises(kinemol.InputError, match=words):
        setattr(simulation, name, spoil(before))
    assert_array_equal(getattr(simulation, name), before)


def test_a_write_that_would_be_lost_is_an_error(peptide):
    simulation = kinemol.Simulation(peptide)
    with pytest.raises(ValueError, match="read-only"):
        simulation.positions[0] = 0


def test_selections_are_indices(peptide):
    simulation = kinemol.Simulation(peptide)
    atoms, chosen = simulation.atoms, simulation.select("name CA")
    assert atoms.residue_names[chosen].tolist() == ["ALA", "LYS", "SER"]
    assert_array_equal(chosen, np.flatnonzero(atoms.names == "CA"))
    assert atoms.charges.sum() == pytest.approx(1)
    assert len(atoms.bonds) == len(atoms) - 1
    with pytest.raises(kinemol.InputError, match="XX"):
        simulation.select("name XX")


def test_a_parameter_changes_the_energy_and_outlasts_steps(peptide):
    ends = {"a": {"atom": "resname ALA and name CA"}, "b": {"atom": "resname SER and name CA"}}
    restraint = {"type": "distance", "name": "ends", "length": 0.5, "stiffness": 100, **ends}
    simulation = kinemol.Simulation(peptide | {"forces": [restraint]})
    a, b = (simulation.select(end["atom"])[0] for end in ends.values())
    simulation.step(5)
    simulation.parameters["ends.stiffness"] = 40
    simulation.minimize(max_iterations=3, mobility={"default": "cartesian"})
    simulation.step(5)
    stretch = np.linalg.norm(simulation.positions[a] - simulation.positions[b]) - 0.5
    assert simulation.parameters["ends.stiffness"] == 40
    assert simulation.energy_terms["distance-restraint"] == pytest.approx(20 * stretch**2)
    with pytest.raises(KeyError, match=r"ends\.stiffness"):
        simulation.parameters["ends.stifness"] = 1
    for value in (-1, np.nan):
        with pytest.raises(kinemol.InputError, match=r"ends\.stiffness"):
            simulation.parameters["ends.stiffness"] = value


def test_a_pull_keeps_its_speed_or_says_that_it_did_not(peptide):
    pull = {"type": "pull", "name": "tug", "a": {"atom": "index 0"}, "b": {"atom": "index 30"}, "stiffness": 100}
    simulation = kinemol.Simulation(peptide | {"forces": [pull]})
    simulation.parameters["tug.speed"] = 1
    simulation.minimize()
    simulation.step(20)
    moved = kinemol.Simulation(peptide | {"forces": [pull | {"speed": 1}]})
    moved.minimize()
    moved.step(20)
    assert simulation.quantities == moved.quantities
    assert simulation.quantities["tug.work"] != 0
    with pytest.warns(kinemol.KinemolWarning, match=r"tug\.speed was 0"):
        simulation.do("dynamics", steps=1)
    assert simulation.quantities == {name: each["value"] for name, each in simulation.result()["quantities"].items()}


@pytest.mark.filterwarnings("ignore:::MDAnalysis")
def test_a_universe_is_that_of_the_written_structure(in_water):
    MDAnalysis = pytest.importorskip("MDAnalysis")
    simulation = kinemol.Simulation(in_water)
    simulation.run()
    simulation.write("now.pdb")
    ours, read = simulation.to_mdanalysis(), MDAnalysis.Universe("now.pdb")
    assert_allclose(ours.atoms.positions, read.atoms.positions, atol=6e-4, rtol=0)
    assert_allclose(ours.dimensions, read.dimensions, atol=6e-4, rtol=0)
    for name in ("names", "resnames", "resids", "resindices", "elements"):
        assert_array_equal(getattr(ours.atoms, name), getattr(read.atoms, name))
    assert_allclose(ours.atoms.velocities, 10 * simulation.velocities, rtol=1e-6)
    assert len(ours.atoms.fragments) == 1 + len(simulation.select("water and element O"))
    assert ours.trajectory.time == simulation.time
