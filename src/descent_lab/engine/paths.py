"""Applying a rule many times. A path is an array with one state in each row."""

from collections.abc import Iterable

import numpy as np

from descent_lab.engine.arrays import Floats, Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.plan import Plan
from descent_lab.engine.rules import Gradient, State

# A shown run ends once it is this many times farther off than it began.
RUNAWAY = 1e6
_FEWEST_RUNAWAY_STEPS = 20
_UNIT_STATES: tuple[State, ...] = ((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))


def walk(state: State, plan: Plan, gradients: Iterable[Gradient]) -> Floats:
    """Take one step for each gradient."""
    update, alpha, beta = plan.update, plan.alpha, plan.beta
    states = [state]
    for gradient in gradients:
        state = update(state, gradient, alpha, beta)
        states.append(state)
    return np.array(states, dtype=float)


def first_move(bowl: Bowl, plan: Plan, point: Pair) -> State:
    """The change of state in one step from rest, however small it is beside the point."""
    here = bowl.gradient(*point)

    def gradient(move0: float, move1: float) -> Pair:
        change = bowl.bend(move0, move1)
        return here[0] + change[0], here[1] + change[1]

    return plan.update((0.0, 0.0, 0.0, 0.0), gradient, plan.alpha, plan.beta)


def leap(bowl: Bowl, plan: Plan, start: Pair, steps: int) -> Floats:
    """The path that `walk` takes on a bowl, in log2(steps) array operations.

    On a bowl a rule is an affine map. Its matrix is read off the rule itself, and the first n
    states times the n-th power of the matrix are the next n.
    """
    # Rounding error is relative to the point we measure from, so take the smaller one.
    origin = min(start[0], bowl.minimum[0], key=abs), min(start[1], bowl.minimum[1], key=abs)
    update = plan.update
    power = np.array(
        [(*update(unit, bowl.bend, plan.alpha, plan.beta), 0.0) for unit in _UNIT_STATES]
        + [(*first_move(bowl, plan, origin), 1.0)]
    )
    states = np.empty((steps + 1, 5))
    states[0] = start[0] - origin[0], start[1] - origin[1], 0, 0, 1
    known = 1
    while known <= steps:
        fresh = min(known, steps + 1 - known)
        states[:fresh].dot(power, out=states[known : known + fresh])
        power = power.dot(power)
        known += fresh
    states[:, 0] += origin[0]
    states[:, 1] += origin[1]
    states[0, :2] = start
    return states[:, :4]


def settling_step(distances: Floats, tolerance: float) -> int:
    """The step from which a path stays within the tolerance; its length if it ends outside."""
    outside = np.flatnonzero(~(distances <= tolerance))
    return int(outside[-1]) + 1 if len(outside) else 0


def runaway_step(distances: Floats, tolerance: float) -> int | None:
    """The step at which a path has gone too far to be worth watching, if it does."""
    lost = np.flatnonzero(~(distances <= RUNAWAY * max(distances[0], tolerance)))
    return max(int(lost[0]), _FEWEST_RUNAWAY_STEPS) if len(lost) else None
