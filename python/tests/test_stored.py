"""Trajectories, and what is measured on them."""

import csv
from pathlib import Path

import kinemol
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal


def column(path, start):
    rows = list(csv.reader(Path(path).read_text().splitlines()))
    index = next(k for k, heading in enumerate(rows[0]) if heading.startswith(start))
    return np.array([float(row[index]) for row in rows[1:]])


def test_frames_are_a_sequence(in_water):
    simulation = kinemol.Simulation(in_water)
    simulation.run()
    with kinemol.Trajectory("run.h5md") as trajectory:
        assert [frame.time for frame in trajectory] == pytest.approx([0, 0.01, 0.02, 0.03, 0.04])
        assert_array_equal(trajectory[-1].positions, simulation.positions.astype(np.float32))
        assert_allclose(trajectory[-1].box, simulation.box, rtol=1e-7)
        with pytest.raises(IndexError):
            trajectory[5]
    with pytest.raises(kinemol.UnavailableError):
        trajectory[0]


@pytest.mark.parametrize("model", ["recorded", "in_water"])
def test_energies_of_stored_frames_are_the_recorded_ones(request, model):
    source = request.getfixturevalue(model)
    kinemol.Simulation(source).run()
    energies = kinemol.Simulation(source).energies("run.h5md")
    assert len(energies) > 5
    for name, values in energies.items():  # the positions were rounded to single precision
        assert_allclose(values, column("run-energies.csv", name), atol=0.02, rtol=0)


def test_energies_take_the_parameters_and_leave_the_path_alone(peptide):
    held = peptide | {"forces": [{"type": "position", "name": "hold", "stiffness": 100}]}
    simulation, undisturbed = (kinemol.Simulation(held) for _ in range(2))
    for each in (simulation, undisturbed):
        each.parameters["hold.stiffness"] = 300
        each.step(10)
    now = kinemol.Configuration(simulation.positions, simulation.time, None)
    energies = simulation.energies([now, kinemol.Configuration(now.positions + 1, 0, None)])["position-restraint"]
    assert energies[1] > energies[0] == pytest.approx(simulation.energy_terms["position-restraint"])
    for each in (simulation, undisturbed):
        each.step(10)
    assert_array_equal(simulation.positions, undisturbed.positions)


def test_frames_of_another_system_are_refused(peptide, in_water):
    dry, wet = kinemol.Simulation(peptide), kinemol.Simulation(in_water)
    with pytest.raises(kinemol.InputError, match="shape"):
        dry.energies([kinemol.Configuration(wet.positions, 0, None)])
    with pytest.raises(kinemol.InputError, match="not periodic"):
        dry.energies([kinemol.Configuration(dry.positions, 0, wet.box)])
    with pytest.raises(kinemol.InputError, match="no box"):
        wet.energies([kinemol.Configuration(wet.positions, 0, None)])


def test_analyses_are_the_commands(recorded, command):
    kinemol.Simulation(recorded).run()
    options = ["--select", "not element H", "--measure", "index 0; index 20", "--from", "0.03", "--blocks", "3"]
    wanted = command("analyze", "run.h5md", "rmsd", "rmsf", *options)
    found = kinemol.analyze(
        "run.h5md", "rmsd", "rmsf", select="not element H", measures=["index 0; index 20"], start=0.03, blocks=3
    )
    assert len(found.times) == wanted["frames"] == 9
    assert found.means.keys() == wanted["means"].keys()
    # A fit is LAPACK's, and NumPy may have loaded another than the command's.
    for name, mean in found.means.items():
        fields = {field: wanted["means"][name][field] for field in ("mean", "error", "spread", "unit", "drifts")}
        assert {field: getattr(mean, field) for field in fields} == pytest.approx(fields, rel=1e-12)
    for name, values in wanted["tables"]["rmsf"].items():
        assert found.tables["rmsf"][name].tolist() == pytest.approx(values["values"], rel=1e-12)


def test_a_series_has_each_frames_value(recorded):
    simulation = kinemol.Simulation(recorded)
    simulation.run()
    found, masses = kinemol.analyze("run.h5md", "rg"), simulation.atoms.masses
    for frame, time, radius in zip(kinemol.Trajectory("run.h5md"), found.times, found.series["rg"], strict=True):
        centred = frame.positions - np.average(frame.positions, axis=0, weights=masses)
        assert (time, radius) == pytest.approx((frame.time, np.average((centred**2).sum(1), weights=masses) ** 0.5))


def test_bad_analyses_are_refused(recorded):
    with pytest.raises(kinemol.InputError, match=r"run\.h5md"):
        kinemol.analyze("run.h5md")
    kinemol.Simulation(recorded).run()
    with pytest.raises(kinemol.InputError, match="rmds"):
        kinemol.analyze("run.h5md", "rmds")


def test_a_gromacs_system_gives_its_stored_frames_their_energies(inputs):
    topology = inputs.parent / "tests/formats/gromacs/forms.top"
    with pytest.warns(kinemol.KinemolWarning, match="dihedraltypes"):
        simulation = kinemol.Simulation(topology, settings={"seed": 1})
    result = simulation.run()
    assert simulation.time == pytest.approx(50 * 0.002)
    assert simulation.energies("forms.h5md")["potential"][-1] == pytest.approx(result["energy"]["potential"], abs=0.01)
