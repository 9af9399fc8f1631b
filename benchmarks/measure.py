"""Timing, memory and tables."""

import statistics
import time
import tracemalloc
from collections.abc import Callable


def seconds(work: Callable[[], object], budget: float = 1.5) -> float:
    """The median of at least three calls, after one that warms caches and is not counted."""
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that a call adds, its result included."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(time: float) -> str:
    return f"{time:.3g} s" if time >= 0.9995 else f"{time * 1000:.3g} ms"


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
