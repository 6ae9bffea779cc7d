"""A run: a pure function of the problem and the plan."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from descent_lab.engine.arrays import Floats, Pair
from descent_lab.engine.batches import Batches
from descent_lab.engine.bowl import Bowl, BowlSlice
from descent_lab.engine.line_descent import descend_line
from descent_lab.engine.minibatch_descent import descend_minibatch
from descent_lab.engine.plan import MAX_BATCH_ROWS, Plan
from descent_lab.engine.problem import Problem
from descent_lab.engine.scaling import Scaling, scaling_for
from descent_lab.engine.stability import Limits
from descent_lab.engine.verdict import Verdict
from descent_lab.engine.wave import Wave, WaveSlice
from descent_lab.engine.wave_descent import descend_wave

# Mini-batch stability is judged on at least this many batches, however short the run.
_JUDGED_BATCHES = 2000
# Below this size no cost, gradient or change of units can overflow.
_SAFE_THETA = 1e60


@dataclass(frozen=True, eq=False)
class Run:
    """Entry k of each array is the state after k steps."""

    plan: Plan
    verdict: Verdict
    limits: Limits | None
    needed: float | None
    scaling: Scaling = field(repr=False)
    landscape: Bowl | Wave = field(repr=False)
    path: Floats = field(repr=False)  # in the space where descent runs
    batches: Batches | None = field(repr=False)

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def start(self) -> Pair:
        return float(self.path[0, 0]), float(self.path[0, 1])

    @cached_property
    def _theta(self) -> tuple[Floats, Floats]:
        theta0, theta1 = self.scaling.to_data(self.path[:, 0], self.path[:, 1])
        # Scaling there and back must not round the start that was asked for.
        theta0[0], theta1[0] = self.plan.theta0, self.plan.theta1
        return theta0, theta1

    @property
    def theta0(self) -> Floats:
        """θ0 in the data's own units."""
        return self._theta[0]

    @property
    def theta1(self) -> Floats:
        """θ1 in the data's own units."""
        return self._theta[1]

    @cached_property
    def cost(self) -> Floats:
        return self.landscape.cost(self.path[:, 0], self.path[:, 1])

    @cached_property
    def gradient(self) -> tuple[Floats, Floats]:
        """∂J/∂θ0 and ∂J/∂θ1 over all rows, in the data's own units."""
        along0, along1 = self.landscape.gradient(self.path[:, 0], self.path[:, 1])
        return self.scaling.gradient_to_data(along0, along1)


def deal(problem: Problem, plan: Plan) -> Batches | None:
    """The plan's mini-batches, or None if every step sees every row."""
    if plan.rule != "minibatch" or plan.batch_size >= problem.summary.m:
        return None
    judged = min(_JUDGED_BATCHES, MAX_BATCH_ROWS // plan.batch_size)
    # One more than the run takes, to show the update that would come next.
    return Batches(problem.summary.m, plan.batch_size, plan.seed, max(plan.steps + 1, judged))


def descend(problem: Problem, plan: Plan, whole: bool = True) -> Run:
    """Take the plan's steps, or unless `whole`, stop once converged or far away.

    Either way the run ends before any of its numbers would overflow.
    """
    scaling = scaling_for(problem.summary, plan.scaling)
    start = scaling.to_descent(plan.theta0, plan.theta1)
    batches = deal(problem, plan)
    landscape: Bowl | Wave
    with np.errstate(all="ignore"):
        if problem.is_wave:
            landscape = problem.wave
            if plan.axis is not None:
                landscape = WaveSlice(landscape, plan.axis, start)
            outcome = descend_wave(landscape, plan, start, batches, whole)
        else:
            if plan.axis is None:
                landscape = Bowl(problem.summary, scaling)
            else:
                landscape = BowlSlice(problem.summary, scaling, plan.axis, start)
            if batches:
                x, y = problem.rows
                outcome = descend_minibatch(
                    landscape, plan, start, batches, (scaling.scale_x(x), y)
                )
            else:
                outcome = descend_line(landscape, plan, start, whole)

        def first(states: int) -> Run:
            ending = outcome.verdict, outcome.limits, outcome.needed
            return Run(plan, *ending, scaling, landscape, outcome.path[:states], batches)

        run = first(1 + (plan.steps if whole else outcome.end))
        if not np.abs(run.path).max() < _SAFE_THETA:
            finite = np.isfinite([run.theta0, run.theta1, run.cost, *run.gradient]).all(axis=0)
            if not finite.all():
                run = first(int(finite.argmin()))
    return run
