"""The tests use the installed package, and the command that KINEMOL_COMMAND names or else build/kinemol."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def inputs():
    return ROOT / "inputs"


@pytest.fixture
def command():
    """Runs kinemol with --json, and returns its document."""
    program = ROOT / os.environ.get("KINEMOL_COMMAND", "build/kinemol")

    def run(*words):
        return json.loads(subprocess.run([program, *words, "--json"], stdout=subprocess.PIPE, check=True).stdout)

    return run


@pytest.fixture
def peptide():
    return {
        "molecules": [{"protein": "AKS", "caps": True}],
        "solvent": {"model": "obc2"},
        "temperature": 300,
        "seed": 7,
        "protocol": [
            {"do": "minimize", "max_iterations": 50, "mobility": {"default": "cartesian"}},
            {"do": "dynamics", "timestep": "2 fs", "steps": 100},
        ],
    }


@pytest.fixture
def cartesian(peptide):
    return peptide | {"mobility": {"default": "cartesian", "constrain": "none"}}


@pytest.fixture
def recorded(peptide):
    return peptide | {"output": {"trajectory": "run.h5md", "every": 0.02}}


@pytest.fixture
def in_water():
    return {
        "molecules": [{"protein": "G", "caps": True}],
        "solvate": {"padding": 0.7},
        "nonbonded": {"method": "pme", "cutoff": 0.6},
        "mobility": {"default": "cartesian", "constrain": "h-bonds"},
        "temperature": 300,
        "seed": 7,
        "protocol": [
            {"do": "minimize", "max_iterations": 30},
            {"do": "dynamics", "timestep": "1 fs", "steps": 40, "pressure": "1 bar", "barostat_every": 2},
        ],
        "output": {"trajectory": "run.h5md", "every": 0.01},
    }


def pytest_configure():
    # A shell starts background jobs with SIGINT ignored, and the tests of Ctrl-C would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
