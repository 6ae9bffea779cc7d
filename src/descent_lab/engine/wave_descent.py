"""Descent on the wave's cost. No formula says where it ends, so the run gives the verdict."""

import itertools
from collections.abc import Iterator

import numpy as np

from descent_lab.engine.arrays import Floats, Integers, Pair
from descent_lab.engine.batches import Batches
from descent_lab.engine.outcome import Outcome
from descent_lab.engine.paths import runaway_step, settling_step, walk
from descent_lab.engine.plan import Plan
from descent_lab.engine.rules import Gradient
from descent_lab.engine.verdict import SLICE_MINIMUM, Verdict
from descent_lab.engine.wave import Wave, WaveSlice
from descent_lab.phrasing import counted, number

BASIN_STEPS = 1000
# A run counts as settled only after staying put for this many steps.
_LOOK_AHEAD = 40


def _gradients(wave: Wave, batches: Batches | None) -> Iterator[Gradient]:
    if batches is None:
        return itertools.repeat(wave.gradient)
    return (wave.over(rows).gradient for rows in batches.each())


def descend_wave(
    wave: Wave, plan: Plan, start: Pair, batches: Batches | None, whole: bool
) -> Outcome:
    gradients = itertools.islice(_gradients(wave, batches), plan.steps + _LOOK_AHEAD)
    legs = [np.array([[*start, 0.0, 0.0]])]
    while len(leg := walk(tuple(legs[-1][-1]), plan, itertools.islice(gradients, _LOOK_AHEAD))) > 1:
        legs.append(leg[1:])
        if not whole and _has_stopped(wave, leg):
            break
    path = np.concatenate(legs)
    target = _target(wave, path)
    settled = settling_step(wave.distance(path[:, 0], path[:, 1], target), wave.tolerance)
    if settled <= min(plan.steps, len(path) - _LOOK_AHEAD):
        return Outcome(path, _settled(wave, target, settled), settled, needed=settled)

    costs = wave.cost(path[:, 0], path[:, 1])
    if runaway := runaway_step(np.sqrt(costs), wave.tolerance):
        reason = f"α = {number(plan.alpha)} overshoots so far that J grows without bound."
        return Outcome(path, Verdict("diverged", "Diverged.", reason), min(runaway, plan.steps))
    return Outcome(path, _unsettled(plan, path, costs, batches is not None), plan.steps)


def _target(wave: Wave, path: Floats) -> Pair:
    nearest, _ = wave.nearest_minimum(path[-1:, 0], path[-1:, 1])
    theta0, theta1 = wave.minima[nearest[0]]
    return float(theta0), float(theta1)


def _has_stopped(wave: Wave, leg: Floats) -> bool:
    if not np.isfinite(leg[-1]).all():
        return True
    return bool(wave.distance(leg[:, 0], leg[:, 1], _target(wave, leg)).max() <= wave.tolerance)


def _settled(wave: Wave, minimum: Pair, steps: int) -> Verdict:
    cost, took = number(float(wave.cost(*minimum)), 3), counted(steps, "step")
    is_slice = isinstance(wave, WaveSlice)
    if wave.is_global(minimum):
        reason = f"This is the global minimum: J = {cost}, and nowhere is it lower."
        return Verdict("converged", f"Converged in {took}.", SLICE_MINIMUM if is_slice else reason)
    lowest = "the slice's lowest point" if is_slice else "the global minimum"
    return Verdict(
        "local-minimum",
        f"Stopped in a local minimum after {took}.",
        f"Every way leads up from J = {cost}, yet {lowest} has "
        f"J = {number(wave.least_cost, 3)}. Another start can reach it.",
    )


def _unsettled(plan: Plan, path: Floats, costs: Floats, is_noisy: bool) -> Verdict:
    after = f"after {counted(plan.steps, 'step')}"
    if (path[:, :2] == path[0, :2]).all():
        reason = "No step moves it: the ground here is flat or α is tiny, yet it is no minimum."
        return Verdict("crawling", "Stuck at the start.", reason)
    falls = (np.diff(costs[-_LOOK_AHEAD:]) <= 1e-12 * costs[-1]).all()
    if falls or (is_noisy and _trends_down(costs)):
        reason = "J is still falling. On this cost no formula says for how long."
        return Verdict("crawling", f"Crawling: not at a minimum {after}.", reason)
    if is_noisy:
        reason = "A smaller α or a larger batch calms it."
        return Verdict("hovering", "Hovering: each batch pulls its own way.", reason)
    reason = "J still goes up as well as down, because the steps overshoot."
    return Verdict("oscillating", f"Oscillating: not settled {after}.", reason)


def _trends_down(costs: Floats) -> bool:
    """Whether J has lately fallen by more than its noise."""
    span = max(_LOOK_AHEAD // 2, len(costs) // 10)
    earlier, later = costs[-2 * span : -span], costs[-span:]
    return bool(earlier.mean() - later.mean() > 2 * later.std())


def basins(
    wave: Wave, plan: Plan, batches: Batches | None, theta0: Floats, theta1: Floats
) -> Integers:
    """For each start, the row of `wave.minima` where it comes to rest; −1 if it does not."""
    found = np.full(len(theta0), -1)
    moving = np.arange(len(theta0))
    # Single precision makes the sines several times faster, and is ample for a tint.
    state = np.array([theta0, theta1, 0 * theta0, 0 * theta0], dtype=np.float32)
    update = plan.update
    single = Wave(wave.x.astype(np.float32), wave.y.astype(np.float32), wave.tolerance)
    gradients = itertools.islice(_gradients(single, batches), min(plan.steps, BASIN_STEPS))
    with np.errstate(all="ignore"):
        while len(moving) and (leg := list(itertools.islice(gradients, 10))):
            now, travel = tuple(state), np.zeros(len(moving), dtype=np.float32)
            for gradient in leg:
                before, now = now, update(now, gradient, plan.alpha, plan.beta)
                travel += abs(now[0] - before[0]) + abs(now[1] - before[1])
            state = np.array(now)
            slow = np.flatnonzero(travel < 0.01 * plan.alpha * len(leg))
            nearest, gaps = wave.nearest_minimum(state[0, slow], state[1, slow])
            arrived = gaps < 0.05
            found[moving[slow[arrived]]] = nearest[arrived]
            going = np.isfinite(travel)
            going[slow[arrived]] = False
            moving, state = moving[going], state[:, going]
    return found
