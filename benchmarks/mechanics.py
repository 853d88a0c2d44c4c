"""Chains of bodies, with and without loops, through the C API and beside Simbody."""

import math
import os
import subprocess
from pathlib import Path

from harness import DRIVERS, Bench, Json, row, run_json

Chain = tuple[int, str, int, str]  # the arguments of drivers/chain.h
SIZES = (100, 1000, 10000)
FEW_LOOPS: Chain = (1000, "pin", 100, "plain")
MANY_LOOPS: Chain = (10000, "pin", 1000, "plain")  # too many for Simbody's dense solver
CHAINS: list[Chain] = [(size, joint, 0, "plain") for joint in ("pin", "ball") for size in SIZES]
CHAINS += [(50, "ball", 10, "tethered"), FEW_LOOPS, MANY_LOOPS]


def build_simbody_driver(bench: Bench) -> Path | None:
    if not bench.peer("Simbody", "simbody/include/simbody/Simbody.h"):
        return None
    prefix, program = bench.peers / "simbody", bench.build / "benchmarks/chain_simbody"
    flags = ["-std=c++20", "-O3", "-DNDEBUG", f"-isystem{prefix}/include/simbody", f"-L{prefix}/lib"]
    flags += [f"-Wl,-rpath,{prefix}/lib", "-lSimTKsimbody", "-lSimTKmath", "-lSimTKcommon"]
    subprocess.run([os.environ.get("CXX", "c++"), DRIVERS / "chain_simbody.cpp", "-o", program, *flags], check=True)
    return program


def disagreement(ours: Json, theirs: Json) -> float:
    """In the first body's angular acceleration, which depends on every body and constraint."""
    found, wanted = ours["angular_acceleration"], theirs["angular_acceleration"]
    relative = math.dist(found, wanted) / math.hypot(*wanted)
    if not relative < 1e-5:
        raise RuntimeError(f"kinemol's acceleration is {found}, and Simbody's is {wanted}")
    return relative


def run(bench: Bench) -> None:
    program, simbody = bench.built("bench_chain"), build_simbody_driver(bench)
    row("", "forward", "ns/body", "", "Verlet", "ns/body", "", "answers")
    row("", "kinemol", "Simbody", "ratio", "kinemol", "Simbody", "ratio", "differ by")
    results = {}
    for chain in CHAINS:
        bodies, joint, loops, _ = chain
        ours = results[chain] = run_json(program, *chain)
        theirs = run_json(simbody, *chain) if simbody and chain != MANY_LOOPS else None
        cells: list[float | None] = []
        for job in ("forward", "verlet"):
            cells.append(1e9 * ours[job] / bodies)
            cells += [1e9 * theirs[job] / bodies, theirs[job] / ours[job]] if theirs else [None, None]
        row(f"{bodies} {joint}, {loops} loops", *cells, disagreement(ours, theirs) if theirs else None)

    print()
    for joint in ("pin", "ball"):
        costs = [results[size, joint, 0, "plain"]["forward"] / size for size in SIZES]
        print(f"forward dynamics per body varies by {max(costs) / min(costs):.2f} times over the {joint} chains")
    for job in ("forward", "verlet"):
        print(f"{job}: 1,000 loops cost {results[MANY_LOOPS][job] / results[FEW_LOOPS][job]:.1f} times 100 loops")
