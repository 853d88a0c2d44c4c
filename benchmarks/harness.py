"""What the suites share: where things are, how programs are run and timed, and how tables are printed."""

import json
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from drivers.openmm_timing import TRIES

DRIVERS = Path(__file__).resolve().parent / "drivers"
Json = dict[str, Any]
TURNS = 5


class Missing(Exception):
    """Something that a suite cannot do without."""


@dataclass(frozen=True)
class Speed:
    step: float  # seconds
    step_ps: float
    megabytes: float = 0

    @property
    def ns_per_day(self) -> float:
        return 86.4 * self.step_ps / self.step


def run_json(*command: str | Path | float) -> Json:
    """What a program prints, with its peak memory under "megabytes". Libraries are kept to one thread, and
    kinemol to the threads that it is given."""
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(DRIVERS.parent)}
    environment["KINEMOL_KEEP_THREADS"] = "1"
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors, env=environment)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise RuntimeError(f"{command} failed:\n{errors.read()}")
        return {**json.load(output), "megabytes": usage.ru_maxrss / 1024}


def run_study(program: Path, study: Json, before: tuple[str, ...] = (), after: tuple[str | Path, ...] = ()) -> Json:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump({"temperature": 300, "seed": 1, **study}, file)
        file.flush()
        return run_json(program, *before, file.name, *after)


def spread_of(ratios: list[float]) -> tuple[float, float, float]:
    return statistics.median(ratios), min(ratios), max(ratios)


def row(label: str, *cells: str | float | None) -> None:
    texts = ["-" if cell is None else cell if isinstance(cell, str) else f"{cell:.4g}" for cell in cells]
    print(f"{label:<28}" + "".join(f"{text:>12}" for text in texts), flush=True)


@dataclass(frozen=True)
class Bench:
    build: Path
    data: Path
    peers: Path
    seconds: float
    thread_counts: tuple[int, ...] = (1, 2)  # beside GROMACS

    def file(self, name: str) -> Path:
        if not (self.data / name).exists():
            raise Missing(f"there is no {self.data / name}; see --data")
        return self.data / name

    def peer(self, name: str, path: str) -> Path | None:
        if (self.peers / path).exists():
            return self.peers / path
        print(f"{name} is skipped: there is no {self.peers / path}")
        return None

    def built(self, target: str) -> Path:
        subprocess.run(["cmake", "--build", self.build, "--target", target], check=True, stdout=subprocess.DEVNULL)
        return self.build / ("" if target == "kinemol" else "benchmarks") / target

    def potential(self, study: Json) -> float:
        return float(run_study(self.built("kinemol"), study, ("eval",), ("--json",))["energy"]["potential"])

    def default_step(self, study: Json) -> float:
        """In ps, of an input whose protocol takes one step."""
        return float(run_study(self.built("kinemol"), study, ("run",), ("--json",))["time"])

    def steady_speed(self, study: Json, steps: int, threads: int = 1) -> Speed:
        """From the difference between two runs, since the first step has sums and lists to start."""
        options = ("--json", "--threads", str(threads))
        seconds = []
        for count in (2, 2 + steps):
            protocol = [{"do": "dynamics", "steps": count}]
            result = run_study(self.built("kinemol"), study | {"protocol": protocol}, ("run",), options)
            seconds.append(result["run"]["seconds"])
            result.pop("atoms", None)  # which would raise the next run's peak memory
        return Speed((seconds[1] - seconds[0]) / steps, result["time"] / (steps + 2), result["megabytes"])

    def kinemol(
        self,
        study: Json,
        step_ps: float | None,
        threads: int = 1,
        friction: float = 1,
        steps: int = 20,
        tries: int = TRIES,
    ) -> Speed:
        """Times Langevin dynamics of an input that has no protocol: the fastest of several runs that fill the time.
        With no step, kinemol chooses it, and how often the slow forces are summed."""
        program = self.built("kinemol")
        speeds: list[Speed] = []
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            json.dump({"temperature": 300, "seed": 1, **study}, file)
            file.flush()
            while len(speeds) < tries:
                step = {"do": "dynamics", "steps": steps, "friction": friction} | (
                    {"timestep": step_ps} if step_ps else {}
                )
                protocol = f"protocol={json.dumps([step])}"
                result = run_json(program, "run", file.name, "--json", "--threads", threads, "--set", protocol)
                seconds = result["run"]["seconds"]
                if speeds or seconds > self.seconds / 5:
                    speeds.append(Speed(seconds / steps, result["time"] / steps, result["megabytes"]))
                else:
                    steps = 4 * round(steps / 4 * min(100, self.seconds / 3 / seconds))  # whole cycles
        return min(speeds, key=lambda speed: speed.step)

    def on_one_and_two(self, study: Json, step_ps: float | None, friction: float = 1) -> list[Speed]:
        """On one thread and on two, in turns, so that a slow spell of the machine cannot fall on only one of them."""
        turns = [[self.kinemol(study, step_ps, n, friction, tries=1) for n in (1, 2)] for _ in range(2 * TRIES)]
        return [min(speeds, key=lambda speed: speed.step) for speeds in zip(*turns, strict=True)]
