"""How every OpenMM driver times its steps."""

import time
from typing import Any

TRIES = 5


def fastest_step(integrator: Any, seconds: float, batch: int) -> float:
    """Seconds per step in the fastest of several stretches: other work on the machine only ever adds time."""
    integrator.step(batch)  # compiles the custom forces
    results = []
    for _ in range(TRIES):
        start, steps = time.perf_counter(), 0
        while time.perf_counter() < start + seconds / 3:
            integrator.step(batch)
            steps += batch
        results.append((time.perf_counter() - start) / steps)
    return min(results)
