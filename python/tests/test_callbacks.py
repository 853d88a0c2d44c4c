"""Forces, reporters and progress: Python that the library calls."""

import locale
import signal
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import kinemol
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

ENDLESS = 10**12


class Tether:
    """The input's spring from atom 0 to the origin."""

    stiffness = 50.0

    def __call__(self, configuration):
        forces = np.zeros_like(configuration.positions)
        forces[0] = -self.stiffness * configuration.positions[0]
        return -forces[0] @ configuration.positions[0] / 2, forces


def fail(*_arguments):
    raise ZeroDivisionError("mine")


def test_a_force_acts_as_the_built_in_one(peptide):
    spring = {"type": "spring", "a": {"atom": "index 0"}, "b": {"body": "ground"}, "stiffness": Tether.stiffness}
    built_in = kinemol.Simulation(peptide | {"forces": [spring]})
    ours, without = kinemol.Simulation(peptide, forces={"tether": Tether()}), kinemol.Simulation(peptide)
    for simulation in (built_in, ours, without):
        simulation.positions = simulation.positions + 1
    assert ours.energy_terms["tether"] == pytest.approx(built_in.energy_terms["spring"], rel=1e-12)
    for simulation in (built_in, ours, without):
        simulation.minimize(max_iterations=5, mobility={"default": "cartesian"})
        simulation.step(20)
    assert_allclose(ours.positions, built_in.positions, atol=1e-6, rtol=0)
    assert np.abs(ours.positions - without.positions).max() > 1e-3


def test_a_changed_force_is_never_stale(peptide):
    tether = Tether()
    simulation = kinemol.Simulation(peptide, forces={"tether": tether})
    simulation.step(5)
    energy = simulation.energy_terms["tether"]
    assert energy > 0
    tether.stiffness *= 2
    assert simulation.energy_terms["tether"] == 2 * energy
    simulation.parameters["tether.strength"] = 0.25
    assert simulation.energy_terms["tether"] == energy / 2


def test_steps_with_a_force_continue_one_path(peptide):
    whole, pieces = (kinemol.Simulation(peptide, forces={"tether": Tether()}) for _ in range(2))
    whole.step(21)
    for _ in range(3):
        pieces.step(7)
    assert_array_equal(whole.positions, pieces.positions)


def test_a_force_sees_the_time_and_the_box_and_may_select(in_water):
    seen = []

    def watch(configuration):
        seen.append((configuration, simulation.select("index 3")))
        return 0, np.zeros_like(configuration.positions)

    simulation = kinemol.Simulation(in_water, forces={"watch": watch})
    simulation.run()
    configuration, chosen = seen[-1]
    assert (configuration.time, chosen.tolist()) == (simulation.time, [3])
    assert_array_equal(configuration.box, simulation.box)
    assert_array_equal(configuration.positions, simulation.positions)


@pytest.mark.parametrize(
    ("force", "words"),
    [
        (lambda c: None, "tuple"),
        (lambda c: c.positions, "tuple"),
        (lambda c: (0, c.positions[1:]), "shape"),
        (lambda c: (c.positions, c.positions), "shape"),
        (lambda c: (np.nan, c.positions), "finite"),
        (lambda c: (0, c.positions * np.nan), "finite"),
    ],
)
def test_a_bad_result_of_a_force_is_refused(peptide, force, words):
    with pytest.raises(kinemol.InputError, match=f"mine must .*{words}"):
        kinemol.Simulation(peptide, forces={"mine": force}).step(1)


@pytest.mark.parametrize("use", [lambda s: s.step(50), lambda s: s.minimize(), lambda s: s.run(), lambda s: s.forces])
def test_an_exception_of_a_force_propagates_and_spoils_nothing(peptide, use):
    forces = [Tether()]
    simulation = kinemol.Simulation(peptide, forces={"mine": lambda configuration: forces[-1](configuration)})
    forces.append(fail)
    with pytest.raises(ZeroDivisionError, match="mine") as caught:
        use(simulation)
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "fail"
    forces.pop()
    simulation.step(5)
    assert np.isfinite(simulation.potential_energy)


def test_a_reporter_sees_the_frames_and_changes_no_bit(recorded):
    simulation, seen = kinemol.Simulation(recorded), {}
    simulation.add_reporter(lambda state: seen.update({state.time: (state.positions, state.potential_energy)}), 0.02)
    energy = simulation.run()["energy"]
    frames = list(kinemol.Trajectory("run.h5md"))
    assert list(seen)[-10:] == [frame.time for frame in frames[1:]]
    for frame in frames[1:]:
        assert_array_equal(frame.positions, seen[frame.time][0].astype(np.float32))
    assert seen[simulation.time][1] == energy["potential"]
    assert kinemol.Simulation(recorded, overwrite=True).run()["energy"] == energy


def test_a_reporter_writes_text_in_the_scripts_encoding(peptide):
    simulation, seen = kinemol.Simulation(peptide), set()
    simulation.add_reporter(lambda state: seen.add(locale.getencoding()), 0.002)
    simulation.step(2)
    assert seen == {locale.getencoding()}


def test_replicas_side_by_side_call_forces_and_reporters(peptide):
    simulation, last = kinemol.Simulation(peptide | {"replicas": 2}, forces={"tether": Tether()}, threads=2), {}
    simulation.add_reporter(lambda state: last.update({state.replica: state.potential_energy}), 0.1)
    assert [replica["potential"] for replica in simulation.run()["replicas"]] == [last[0], last[1]]


def test_an_exception_of_a_reporter_propagates(peptide):
    simulation = kinemol.Simulation(peptide)
    simulation.add_reporter(fail, 0.01)
    with pytest.raises(ZeroDivisionError, match="mine"):
        simulation.step(ENDLESS)
    assert simulation.time < 0.011


def test_an_exception_of_progress_stops_the_run(peptide):
    with pytest.raises(ZeroDivisionError, match="mine"):
        kinemol.Simulation(peptide, settings={"protocol.1.steps": 10**9}, progress=fail).run()


@pytest.fixture
def no_preemption():
    """Another thread then runs only if this one releases the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def test_another_thread_runs_during_steps_and_its_ctrl_c_stops_them(peptide, no_preemption):
    simulation = kinemol.Simulation(peptide)
    started = threading.Event()
    simulation.add_reporter(lambda state: started.set(), 0.2)

    def interrupt():
        started.wait()
        with pytest.raises(kinemol.UnavailableError, match="in use"):
            simulation.close()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        simulation.step(ENDLESS)
    thread.join()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    time = simulation.time
    simulation.step(1)
    assert simulation.time == pytest.approx(time + 0.002)


def test_threads_that_each_run_a_simulation_get_the_bits_of_one_alone(recorded):
    def run(name):
        return kinemol.Simulation(recorded, settings={"output.trajectory": f"{name}.h5md"}, threads=1).run()["energy"]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, "abc")) == 3 * [run("alone")]


def test_a_run_goes_on_to_the_same_bits_after_ctrl_c_within_a_force(recorded):
    interrupts = [signal.SIGINT]

    def force(configuration):
        if configuration.time > 0.05 and interrupts:
            signal.raise_signal(interrupts.pop())
        return Tether()(configuration)

    simulation = kinemol.Simulation(recorded, forces={"tether": force})
    with pytest.raises(KeyboardInterrupt):
        simulation.run()
    resumed = simulation.run()["energy"]
    assert resumed == kinemol.Simulation(recorded, forces={"tether": force}, overwrite=True).run()["energy"]
