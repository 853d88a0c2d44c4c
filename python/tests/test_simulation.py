import json
import logging
from pathlib import Path

import kinemol
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal


@pytest.mark.parametrize("source", ["path", "dict"])
def test_a_run_gives_the_commands_bits(recorded, command, source):
    Path("run.yaml").write_text(json.dumps(recorded))
    wanted = command("run", "run.yaml", "--threads", "1", "--set", "output.trajectory=command.h5md")
    simulation = kinemol.Simulation("run.yaml" if source == "path" else recorded, threads=1)
    result = simulation.run()
    assert result["energy"] == wanted["energy"]
    assert simulation.potential_energy == wanted["energy"]["potential"]
    assert simulation.kinetic_energy == wanted["energy"]["kinetic"]
    assert simulation.energy_terms == wanted["energy"]["terms"]
    assert_array_equal(simulation.positions, wanted["atoms"]["position"])
    assert_array_equal(simulation.forces, wanted["atoms"]["force"])
    assert Path("run-energies.csv").read_text() == Path("command-energies.csv").read_text()
    ours, theirs = ([frame.positions for frame in kinemol.Trajectory(f"{name}.h5md")] for name in ("run", "command"))
    assert len(ours) == 11
    assert_array_equal(ours, theirs)


def test_info_is_the_commands(inputs, command):
    assert kinemol.Simulation(inputs / "four-bar.yaml").info() == command("info", inputs / "four-bar.yaml")


def test_steps_continue_one_path_whatever_is_read_between_them(peptide):
    whole, pieces = (kinemol.Simulation(peptide, threads=1) for _ in range(2))
    whole.step(30)
    for _ in range(3):
        pieces.step(10)
        assert np.isfinite(pieces.potential_energy)
    assert whole.time == pytest.approx(0.06)
    assert_array_equal(whole.positions, pieces.positions)
    assert_array_equal(whole.velocities, pieces.velocities)


def test_minimize_takes_a_steps_keys(peptide):
    in_torsions, freely = (kinemol.Simulation(peptide) for _ in range(2))
    start = freely.potential_energy
    in_torsions.minimize()
    freely.minimize(mobility={"default": "cartesian"})
    assert freely.potential_energy < in_torsions.potential_energy < start
    with pytest.raises(kinemol.InputError, match="tolerence"):
        freely.minimize(tolerence=1)


def test_a_dict_may_hold_numpy_values_and_paths(inputs):
    entry = {"structure": inputs / "butane.pdb", "copies": np.int64(2)}
    gravity = {"type": "gravity", "g": np.array([0, 1e-7, 0])}
    source = {"molecules": [entry], "forcefield": inputs / "butane.xml", "forces": [gravity]}
    simulation = kinemol.Simulation(source)
    assert len(simulation.atoms) == 2 * len(kinemol.Simulation(source, settings={"molecules.0.copies": 1}).atoms)
    height = simulation.atoms.masses @ simulation.positions[:, 1]
    assert simulation.energy_terms["gravity"] == pytest.approx(-1e-7 * height)


def test_a_mechanism_has_coordinates_and_no_atoms(inputs):
    simulation = kinemol.Simulation(inputs / "pendulums-spring.yaml")
    assert simulation.positions.shape == (0, 3)
    assert_allclose(simulation.q, [np.radians(1), 0])
    result = simulation.run()
    assert_array_equal(simulation.u, [result["bodies"][name]["u"][0] for name in ("west", "east")])
    with pytest.raises(kinemol.InputError, match="no molecules"):
        simulation.select("all")


def test_errors_carry_the_librarys_messages(peptide):
    with pytest.raises(kinemol.InputError, match=r"absent\.yaml"):
        kinemol.Simulation("absent.yaml")
    with pytest.raises(ValueError, match="temprature"):
        kinemol.Simulation(peptide | {"temprature": 300})
    with pytest.raises(kinemol.NumericError):
        kinemol.Simulation(peptide).do("dynamics", timestep="1 ps", steps=1000, mobility={"default": "cartesian"})


def test_outputs_are_replaced_only_if_asked(recorded):
    first = kinemol.Simulation(recorded).run()
    with pytest.raises(kinemol.KinemolError, match="overwrite"):
        kinemol.Simulation(recorded).run()
    assert kinemol.Simulation(recorded, overwrite=True).run()["energy"] == first["energy"]


def test_notes_are_logged_and_warnings_blame_the_caller(inputs, caplog, capfd):
    source = {"molecules": [{"structure": inputs / "2koc.pdb", "select": "resid 1 2 999"}]}
    with caplog.at_level(logging.INFO, "kinemol"), pytest.warns(kinemol.KinemolWarning, match="999") as caught:
        kinemol.Simulation(source)
    assert {warning.filename for warning in caught} == {__file__}
    assert {record.levelno for record in caplog.records} == {logging.INFO}
    assert capfd.readouterr() == ("", "")
    with pytest.raises(kinemol.KinemolWarning, match="999"):  # the tests make them errors
        kinemol.Simulation(source)


def test_the_package_holds_the_force_fields(inputs):
    shipped = Path(kinemol.__file__).parent / "share" / "kinemol" / "forcefields"
    assert (shipped / "amber14.xml").read_bytes() == (inputs.parent / "forcefields" / "amber14.xml").read_bytes()
