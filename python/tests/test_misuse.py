"""What would crash in C is an exception here."""

import copy
import gc
import pickle
import subprocess
import sys
import weakref

import kinemol
import numpy as np
import pytest
from numpy.testing import assert_array_equal


def test_arrays_outlive_the_simulation_and_nothing_else_does(peptide):
    with kinemol.Simulation(peptide) as simulation:
        positions, parameters, twin = simulation.positions, simulation.parameters, copy.copy(simulation)
    simulation.close()
    assert_array_equal(positions, kinemol.Simulation(peptide).positions)
    for use in (simulation.run, twin.run, lambda: simulation.atoms, lambda: twin.forces, lambda: list(parameters)):
        with pytest.raises(kinemol.UnavailableError, match="closed"):
            use()


def test_it_is_freed_even_if_its_reporter_refers_to_it(peptide):
    simulation = kinemol.Simulation(peptide)
    simulation.add_reporter(lambda state, owner=simulation: None, 1)
    handle = weakref.ref(simulation._handle)
    del simulation
    gc.collect()
    assert handle() is None


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickle.dumps])
def test_it_cannot_be_duplicated(peptide, duplicate):
    with pytest.raises(TypeError):
        duplicate(kinemol.Simulation(peptide))


def test_a_reporters_state_does_not_outlast_the_call(peptide):
    simulation, kept = kinemol.Simulation(peptide), []
    simulation.add_reporter(kept.append, 0.01)
    simulation.step(10)
    with pytest.raises(kinemol.UnavailableError, match="reporter"):
        _ = kept[0].positions


@pytest.mark.parametrize(
    "misuse",
    [
        lambda simulation, state: simulation.close(),
        lambda simulation, state: simulation.step(1),
        lambda simulation, state: simulation.positions,
        lambda simulation, state: simulation.add_reporter(print, 1),
        lambda simulation, state: setattr(state, "positions", state.positions),
    ],
)
def test_a_reporter_cannot_disturb_the_run(peptide, misuse):
    simulation = kinemol.Simulation(peptide)
    simulation.add_reporter(lambda state: misuse(simulation, state), 0.01)
    with pytest.raises(kinemol.UnavailableError):
        simulation.step(10)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda s: s.step(-1),
        lambda s: s.step(2**70),
        lambda s: s.step(1.5),
        lambda s: s.do("dance"),
        lambda s: s.minimize(tolerance=np.nan),
        lambda s: s.minimize(tolerance=object()),
        lambda s: s.select(None),
        lambda s: s.select("all\0 and none"),
        lambda s: s.write(None),
        lambda s: s.draw_velocities(-1),
        lambda s: s.add_reporter(print, 0),
        lambda s: s.add_reporter(print, np.nan),
        lambda s: s.add_reporter(None, 1),
        lambda s: s.parameters[None],
    ],
)
def test_bad_arguments_are_refused(peptide, misuse):
    with pytest.raises((kinemol.InputError, TypeError)):
        misuse(kinemol.Simulation(peptide))


@pytest.mark.parametrize(
    "keys",
    [{"threads": 0}, {"max_time": np.nan}, {"forces": {"a": 1}}, {"forces": {"": print}}, {"settings": {"a": 1}}],
)
def test_bad_options_are_refused(peptide, keys):
    with pytest.raises(kinemol.InputError):
        kinemol.Simulation(peptide, **keys)


@pytest.mark.parametrize("source", [None, 3, [], {}, ""])
def test_bad_sources_are_refused(source):
    with pytest.raises(kinemol.InputError):
        kinemol.Simulation(source)


@pytest.mark.parametrize("model", ["peptide", "in_water"])
@pytest.mark.parametrize("name", ["positions", "velocities"])
@pytest.mark.parametrize("size", [1e30, 1e300])
def test_absurd_arrays_end_in_an_exception(request, model, name, size):
    simulation = kinemol.Simulation(request.getfixturevalue(model))
    with pytest.raises(kinemol.KinemolError):
        setattr(simulation, name, size * np.random.default_rng(1).normal(size=simulation.positions.shape))
        simulation.step(10)


def test_the_interpreter_may_exit_while_a_thread_steps(peptide):
    script = f"""
import threading, kinemol
simulation, started = kinemol.Simulation({peptide!r}), threading.Event()
simulation.add_reporter(lambda state: started.set(), 0.002)
threading.Thread(target=simulation.step, args=[10**12], daemon=True).start()
started.wait()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_importing_it_first_spoils_no_other_module_or_setting():
    script = """
import os, resource
limit = resource.getrlimit(resource.RLIMIT_NOFILE)
import kinemol, pyexpat, ssl, zlib
assert resource.getrlimit(resource.RLIMIT_NOFILE) == limit
assert os.popen("echo $OPENBLAS_NUM_THREADS").read().strip() == os.environ.get("OPENBLAS_NUM_THREADS", "")
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
