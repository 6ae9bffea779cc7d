"""The command and the Python interface, from small inputs to the limits."""

import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import descent_lab as lab
from bench.report import milliseconds, row, table
from bench.samples import SIZES, write_sample
from descent_lab.engine.arrays import Floats
from descent_lab.engine.rules import RULES
from descent_lab.exports import step_table
from harness import servers


def _plain_loop(x: Floats, y: Floats, steps: int) -> None:
    theta0 = theta1 = 0.0
    for _ in range(steps):
        errors = theta0 + theta1 * x - y
        theta0, theta1 = theta0 - 1e-5 * errors.mean(), theta1 - 1e-5 * (errors * x).mean()


def python() -> None:
    header = "Rows", "load, ms", "÷ loadtxt", "Peak MB", *(f"{rule}, ms" for rule in RULES)
    table("Python: reading, then 2,000 steps", *header, "Plain loop ÷ batch")
    with tempfile.TemporaryDirectory() as folder:
        for rows in SIZES:
            path = write_sample(Path(folder), rows)
            reading = milliseconds(partial(lab.load, path))
            plain = milliseconds(partial(np.loadtxt, path, delimiter=",", skiprows=1))
            tracemalloc.start()
            data = lab.load(path)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            runs = [milliseconds(partial(lab.descend, data, rule=rule)) for rule in RULES]
            loop = milliseconds(partial(_plain_loop, *data.problem.rows, 2000), 1)
            cells = f"{reading:.1f}", f"{reading / plain:.1f}×", f"{peak:.1f}"
            row(f"{rows:,}", *cells, *(f"{run:.2f}" for run in runs), f"{loop / runs[0]:,.0f}×")


def _start_and_stop() -> None:
    with servers.lab():
        pass


def command() -> None:
    def timed(*arguments: object) -> float:
        line = [sys.executable, *map(str, arguments)]
        return milliseconds(partial(subprocess.run, line, capture_output=True, check=True))

    table("The command, start-up included", "Call", "ms", "÷ importing numpy")
    floor = timed("-c", "import numpy")
    with tempfile.TemporaryDirectory() as folder:
        small, large = (write_sample(Path(folder), rows) for rows in (SIZES[0], SIZES[-1]))
        calls: dict[str, tuple[object, ...]] = {
            "fit, 50 rows": ("fit", small),
            "fit, 250,000 rows": ("fit", large),
            "trace, 2,000 steps": ("trace", small),
            "trace, 100,000 steps, 250,000 rows": ("trace", large, "--steps=100000"),
            "trace, 100,000 mini-batch steps": (
                "trace",
                large,
                "--steps=100000",
                "--rule=minibatch",
            ),
            "trace, wave": ("trace", "wave"),
        }
        for steps in (100, 100_000):
            printed = Path(folder) / f"run-{steps}.csv"
            printed.write_text(step_table(lab.descend(small, alpha=1e-5, steps=steps)))
            calls[f"check, {steps:,} rows"] = ("check", small, printed, "--alpha=1e-5")
        for name, arguments in calls.items():
            took = timed("-m", "descent_lab", *arguments)
            row(name, f"{took:,.0f}", f"{took / floor:.1f}×")
    took = milliseconds(_start_and_stop, 3)
    row("serve: start, answer, stop", f"{took:,.0f}", f"{took / floor:.1f}×")
