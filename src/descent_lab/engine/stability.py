"""Which α are stable on a bowl, and how fast each one shrinks the error.

Along and across the valley the error z obeys z[k] = A(1 − μ1)^k + B(1 − μ2)^k. Working with μ
rather than 1 − μ keeps rates as small as 10⁻³⁰ exact.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from descent_lab.engine.arrays import Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.paths import first_move
from descent_lab.engine.plan import Plan


class Limits(NamedTuple):
    """α converges below `limit`. If the limit is not sharp, a larger α may also be stable."""

    limit: float
    best: float | None = None
    sharp: bool = True


def limits_of(bowl: Bowl, plan: Plan) -> Limits:
    if plan.rule == "sequential":
        return _sequential_limits(bowl, plan)
    gentle, steep = bowl.curvatures
    reach = 2 * (1 + plan.inertia)
    best = reach / (steep + gentle)
    if plan.inertia:
        # Where a range of α is equally fast in the long run, its edges are slowest to get going.
        best = min(best, (1 - plan.inertia) / (math.sqrt(steep) * math.sqrt(gentle)))
    return Limits(reach / steep, best)


def is_at_limit(alpha: float, limits: Limits) -> bool:
    return math.isclose(alpha, limits.limit, rel_tol=1e-12)


def _sequential_limits(bowl: Bowl, plan: Plan) -> Limits:
    """Stability ends where an eigenvalue reaches −1 or a complex pair reaches size 1."""
    square = bowl.mean_square
    limit, sharp = 1 + 1 / square, True
    discriminant = (1 - square) ** 2 - 4 * bowl.mean_x**2
    if discriminant >= 0:
        total = 1 + square + math.sqrt(discriminant)
        if 4 / total < limit:
            # Past the second root α may be stable again, in a narrow range around 1.
            limit, sharp = 4 / total, total / (square + bowl.mean_x**2) >= limit * (1 - 1e-9)
    return Limits(limit, _fastest_below(limit, bowl, plan), sharp)


def _fastest_below(limit: float, bowl: Bowl, plan: Plan) -> float:
    """Search a grid, then ever finer grids around its best point."""
    centre, spacing = limit / 2, limit / 2
    for reach in (12, *[2] * 22):
        spacing /= reach
        grid = [centre + spacing * offset for offset in range(1 - reach, reach)]
        centre = min(grid, key=lambda alpha: _Decay(*_roots(bowl, plan, alpha, 0)).rate)
    return centre


def _roots(bowl: Bowl, plan: Plan, alpha: float, mode: int) -> Pair:
    """μ1 + μ2 and μ1·μ2 for the mode along (0) or across (1) the valley."""
    if plan.rule == "sequential":
        total = alpha * (1 + bowl.mean_square - alpha * bowl.mean_x**2)
        return total, alpha * alpha * bowl.variance
    pull = alpha * bowl.curvatures[mode]
    return 1 - plan.inertia + pull, pull


def _log_size(mu: float) -> float:
    """log |1 − μ|."""
    return math.log1p(-mu) if mu < 1 else math.log(max(mu - 1, 1e-300))


class _Decay:
    """One mode's recurrence. `rate` is the log of its long-run factor per step."""

    def __init__(self, total: float, product: float) -> None:
        self.total = total
        self.discriminant = total * total - 4 * product
        self.swings = self.discriminant <= 1e-9 * total * total
        if self.swings:
            self.rate = _log_size(min(total - product, 1.0)) / 2
        else:
            large = (total + math.copysign(math.sqrt(self.discriminant), total)) / 2
            self.mus = large, product / large
            self.rates = _log_size(large), _log_size(product / large)
            self.rate = max(self.rates)

    def size(self, error: float, change: float) -> Callable[[float], float]:
        """|z[k]| from z[0] and z[1] − z[0]; where z swings, the size of its swings."""
        if self.swings:
            rate = max(self.rate, -20.0)
            push = abs(change + error * self.total / 2) / math.exp(rate)
            sine = math.sqrt(max(-self.discriminant, 1e-300)) / 2 / math.exp(rate)
            widest = math.hypot(error, push / sine)
            return lambda k: math.exp(k * rate) * min(widest, abs(error) + push * k)
        (mu1, mu2), (rate1, rate2) = self.mus, self.rates
        second = (change + mu1 * error) / (mu1 - mu2)
        first = error - second
        if (mu1 > 1) != (mu2 > 1):
            first, second = abs(first), abs(second)
        return lambda k: abs(first * math.exp(k * rate1) + second * math.exp(k * rate2))


def growth(bowl: Bowl, plan: Plan) -> float:
    """The factor by which the error changes at each step, in the long run."""
    return math.exp(max(_Decay(*_roots(bowl, plan, plan.alpha, mode)).rate for mode in (0, 1)))


def forecast(bowl: Bowl, plan: Plan, start: Pair) -> float:
    """Steps until the line stays converged, without taking them; infinite if it never does.

    Exact to six digits for batch descent. For a path that swings it is the last step at which a
    swing could still be too wide.
    """
    errors = bowl.modes(start[0] - bowl.minimum[0], start[1] - bowl.minimum[1])
    changes = bowl.modes(*first_move(bowl, plan, start)[:2])
    sizes, slowest = [], -math.inf
    for mode in (0, 1):
        if errors[mode] or changes[mode]:
            decay = _Decay(*_roots(bowl, plan, plan.alpha, mode))
            sizes.append(decay.size(errors[mode], changes[mode]))
            slowest = max(slowest, decay.rate)
    if not slowest < 0:
        return math.inf
    distance = math.hypot(*errors)
    if distance <= bowl.tolerance:
        return 0

    def outside(step: int) -> bool:
        return math.hypot(*[size(step) for size in sizes]) > bowl.tolerance

    low, high = 0, math.ceil(math.log(bowl.tolerance / distance) / slowest)
    while outside(high):
        low, high = high, 2 * high + 1
    while high - low > 1 + high // 10_000_000:
        middle = (low + high) // 2
        low, high = (middle, high) if outside(middle) else (low, middle)
    return high
