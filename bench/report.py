"""Results as Markdown tables, ready for docs/speed.md."""

import statistics
import time
from collections.abc import Callable


def table(title: str, *header: str) -> None:
    print(f"\n### {title}\n")
    row(*header)
    row(*["---"] * len(header))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of a few calls."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)
