"""The arithmetic of single updates, laid out as a student would do it by hand."""

from typing import NamedTuple

import numpy as np

from descent_lab.engine.arrays import Floats, Integers
from descent_lab.engine.problem import Problem
from descent_lab.engine.rules import Gradient
from descent_lab.engine.run import Run


class RowWork(NamedTuple):
    """Arrays of (steps, rows), in descent's space. A short batch is padded with NaN."""

    x: Floats
    y: Floats
    prediction: Floats
    error: Floats
    term0: Floats
    term1: Floats


class StepWork(NamedTuple):
    """The update that leaves each of some steps. Pairs are for θ0 and θ1."""

    rows: Integers
    sums: tuple[Floats, Floats]
    derivatives: tuple[Floats, Floats]
    old: Floats  # (4, steps): θ0, θ1, v0, v1
    new: Floats


def _rows_at(
    problem: Problem, run: Run, steps: Integers, most: int | None
) -> tuple[Floats, Floats]:
    x, y = problem.rows
    if run.batches is None:
        return run.scaling.scale_x(x[None, :most]), y[None, :most]
    rows = run.batches.rows[steps, :most]
    padding = np.where(rows < 0, np.nan, 0.0)
    return run.scaling.scale_x(x[rows]) + padding, y[rows] + padding


def _work_rows(run: Run, theta0: Floats, theta1: Floats, x: Floats, y: Floats) -> RowWork:
    at = theta0[:, None], theta1[:, None], x
    prediction = run.landscape.predict(*at)
    error = prediction - y
    along0, along1 = run.landscape.partials(*at)
    x, y = np.broadcast_to(x, error.shape), np.broadcast_to(y, error.shape)
    return RowWork(x, y, prediction, error, error * along0, error * along1)


def _gradient(problem: Problem, run: Run, steps: Integers) -> Gradient:
    if run.batches is None:
        return run.landscape.gradient
    x, y = _rows_at(problem, run, steps, None)

    def over_batch(theta0: Floats, theta1: Floats) -> tuple[Floats, Floats]:
        work = _work_rows(run, theta0, theta1, x, y)
        sizes = np.isfinite(x).sum(axis=1)
        return np.nansum(work.term0, axis=1) / sizes, np.nansum(work.term1, axis=1) / sizes

    return over_batch


def _second_theta0(run: Run, old: Floats, new: Floats) -> Floats:
    """The θ0 at which θ1's derivative is taken."""
    return np.asarray(new[0] if run.plan.rule == "sequential" else old[0])


def work_steps(problem: Problem, run: Run, steps: Integers) -> StepWork:
    gradient = _gradient(problem, run, steps)
    old = run.path[steps].T
    new = np.array(run.plan.update(tuple(old), gradient, run.plan.alpha, run.plan.beta))
    along0 = gradient(old[0], old[1])[0]
    along1 = gradient(_second_theta0(run, old, new), old[1])[1]
    sizes = run.batches.sizes[steps] if run.batches else np.full(len(steps), problem.summary.m)
    return StepWork(sizes, (along0 * sizes, along1 * sizes), (along0, along1), old, new)


def work_rows(problem: Problem, run: Run, steps: Integers, work: StepWork, most: int) -> RowWork:
    """The first rows behind `work`'s sums."""
    x, y = _rows_at(problem, run, steps, most)
    second = _work_rows(run, _second_theta0(run, work.old, work.new), work.old[1], x, y)
    return _work_rows(run, work.old[0], work.old[1], x, y)._replace(term1=second.term1)
