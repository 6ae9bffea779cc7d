"""Comparing the rows that a student's program printed with the right ones."""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from descent_lab.engine.arrays import Floats, Integers, Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.paths import leap
from descent_lab.engine.plan import Plan
from descent_lab.engine.problem import Problem
from descent_lab.engine.run import descend
from descent_lab.engine.scaling import Scaling, scaling_for
from descent_lab.engine.summary import Summary
from descent_lab.errors import InputError
from descent_lab.phrasing import counted, number, told_apart

# Relative rounding error of a program in double precision, and of one in single precision.
_NOISE_LEVELS = (1e-10, 2e-6)
# Past this size single precision overflows, so inf or nan is a faithful print.
_OVERFLOW = 1e33


class PrintedRun(NamedTuple):
    """Rows of (θ0, θ1) in the data's units."""

    steps: Integers  # counted from the first row
    theta: Floats
    places: Floats  # each value's last place: if a column has one format, and if it has not
    first_step: int
    start_is_round: bool  # it looks typed in, not rounded for printing
    is_named: bool  # labels say which column is which


class Diagnosis(NamedTuple):
    code: str
    explanation: str
    first_difference: int | None  # the first printed step that right code would not give

    def __str__(self) -> str:
        return f"{self.code}: {self.explanation}"


class _Cause(NamedTuple):
    code: str
    explanation: str
    slip: Callable[[float, float, int], Pair]  # from the true derivatives and m to the used ones
    rule: str = "batch"


_CAUSES = (
    _Cause("correct", "", lambda along0, along1, m: (along0, along1)),
    _Cause(
        "sequential",
        "θ₁'s derivative is taken at the new θ₀. Compute both derivatives before you update "
        "either parameter.",
        lambda along0, along1, m: (along0, along1),
        rule="sequential",
    ),
    _Cause(
        "sum-not-mean",
        "The derivatives are sums over the rows. Divide them by m.",
        lambda along0, along1, m: (m * along0, m * along1),
    ),
    _Cause(
        "factor-two",
        "Each step is twice too long, as when J has no ½. Use J = 1/(2m)·Σ(h − y)², whose "
        "derivatives have no factor 2.",
        lambda along0, along1, m: (2 * along0, 2 * along1),
    ),
    _Cause(
        "wrong-sign",
        "The steps go uphill. Subtract α times the derivative, and take the error as h − y.",
        lambda along0, along1, m: (-along0, -along1),
    ),
    _Cause(
        "missing-x",
        "θ₁'s derivative lacks the x. It is the mean of (h − y)·x.",
        lambda along0, along1, m: (along0, along0),
    ),
)


class _Expected(NamedTuple):
    """What a program with one cause prints, and how far a rounded start could move that."""

    theta: Floats
    start_effect: Floats

    def mismatches(
        self, printed: PrintedRun, places: Floats, exact_start: bool, noise: float
    ) -> Integers:
        size = np.maximum.accumulate(np.abs(self.theta))
        allowed = places / 2 + noise * size * np.sqrt(1 + printed.steps)[:, None]
        if not exact_start:
            # A cause that blows up magnifies the start's rounding until it would fit any rows.
            reach = 10 * np.maximum.accumulate(abs(printed.theta) + places)
            allowed = allowed + np.minimum(self.start_effect, reach)
        close = (np.abs(printed.theta - self.theta) <= allowed).all(axis=1)
        are_huge = ~(size < _OVERFLOW).all(axis=1) & ~(abs(printed.theta) < _OVERFLOW).all(axis=1)
        are_finite = np.isfinite(self.theta).all(axis=1) & np.isfinite(printed.theta).all(axis=1)
        return np.flatnonzero(~np.where(are_finite, close, are_huge))


class _SlippedBowl(Bowl):
    """The bowl as a program with one cause sees it."""

    def __init__(self, summary: Summary, scaling: Scaling, cause: _Cause) -> None:
        super().__init__(summary, scaling)
        self._slip, self._m = cause.slip, summary.m

    def gradient(self, theta0: Any, theta1: Any) -> tuple[Any, Any]:
        return self._slip(*super().gradient(theta0, theta1), self._m)

    def bend(self, move0: float, move1: float) -> Pair:
        return self._slip(*super().bend(move0, move1), self._m)


def _expect(problem: Problem, plan: Plan, printed: PrintedRun, cause: _Cause) -> _Expected:
    scaling = scaling_for(problem.summary, plan.scaling)
    bowl = _SlippedBowl(problem.summary, scaling, cause)

    def follow(shift0: float, shift1: float) -> Floats:
        start = scaling.to_descent(plan.theta0 + shift0, plan.theta1 + shift1)
        path = leap(bowl, plan._replace(rule=cause.rule), start, plan.steps)[printed.steps]
        return np.column_stack(scaling.to_data(path[:, 0], path[:, 1]))

    theta = follow(0, 0)
    slack0, slack1 = (printed.places[0, 0] / 2).tolist()
    return _Expected(theta, abs(follow(slack0, 0) - theta) + abs(follow(0, slack1) - theta))


def diagnose(problem: Problem, plan: Plan, printed: PrintedRun) -> Diagnosis:
    """Name the cause. The plan holds the printed run's start, length, α and scaling."""
    if problem.is_wave:
        raise InputError("Runs can be checked only for a straight line, not for the wave.")
    # The strictest reading under which any cause fits tells causes apart best.
    starts = (True, False) if printed.start_is_round else (False,)
    readings = itertools.product(printed.places, _NOISE_LEVELS, starts)
    with np.errstate(all="ignore"):
        expected = [_expect(problem, plan, printed, cause) for cause in _CAUSES]
        for places, noise, exact in readings:
            misses = [each.mismatches(printed, places, exact, noise) for each in expected]
            fitting = [cause for cause, miss in zip(_CAUSES, misses, strict=True) if not len(miss)]
            if fitting:
                break

    rivals = [cause.code for cause in fitting[1:]]
    doubt = f" These rows cannot tell it apart from {' or '.join(rivals)}." if rivals else ""
    if not len(misses[0]):
        agreement = f"All {counted(len(printed.steps), 'row')} match batch gradient descent."
        blow_up = _blow_up(problem, plan)
        # On centred x, or with a tiny α, no printing shows sequential updates.
        if set(rivals) <= {"sequential"}:
            return Diagnosis("correct", agreement + doubt + blow_up, None)
        advice = " Print the start and each of the first few steps, with more digits."
        return Diagnosis("unknown", agreement + doubt + advice + blow_up, None)

    row = int(misses[0][0])
    step = printed.first_step + int(printed.steps[row])
    difference = _difference(step, printed.theta[row], expected[0].theta[row])
    if fitting:
        return Diagnosis(fitting[0].code, f"{difference} {fitting[0].explanation}{doubt}", step)
    hint = "No known slip gives these rows. Check that the data, α and scaling are your program's"
    if printed.steps[-1] < len(printed.steps):
        hint += ". Rows that are not one step apart need a step column."
    else:
        hint += ", and that each row's step is the number of updates made so far."
    return Diagnosis("unknown", f"{difference} {hint}", step)


def _difference(step: int, theirs: Floats, right: Floats) -> str:
    def shown(theta: Floats) -> str:
        if not np.isfinite(theta).all():
            return "an overflow"
        return f"θ₀ = {number(theta[0], 8)}, θ₁ = {number(theta[1], 8)}"

    return f"Step {step:,} is the first to differ: {shown(theirs)} instead of {shown(right)}."


def _blow_up(problem: Problem, plan: Plan) -> str:
    run = descend(problem, plan, whole=False)
    if run.verdict.kind != "diverged" or not run.limits or not run.verdict.remedy:
        return ""
    alpha, limit = told_apart(plan.alpha, run.limits.limit)
    return (
        f" Even right code blows up here, because α = {alpha} is above this data's limit, "
        f"{limit}. {run.verdict.remedy.label} or less."
    )
