"""Descent on the bowl with every row in each step. Theory gives the verdict."""

import math

from descent_lab.engine import verdict
from descent_lab.engine.arrays import Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.outcome import Outcome
from descent_lab.engine.paths import leap, runaway_step, settling_step
from descent_lab.engine.plan import Plan
from descent_lab.engine.stability import forecast, is_at_limit, limits_of


def descend_line(bowl: Bowl, plan: Plan, start: Pair, whole: bool) -> Outcome:
    limits = limits_of(bowl, plan)
    if is_at_limit(plan.alpha, limits) and bowl.distance(*start) > bowl.tolerance:
        path = leap(bowl, plan, start, plan.steps)
        if not bowl.distance(*path[-1, :2]) <= bowl.tolerance:
            return Outcome(path, verdict.oscillating(limits), plan.steps, limits)
        # The start had no error across the valley, so there is nothing to bounce.
        needed: float = settling_step(bowl.distance(path[:, 0], path[:, 1]), bowl.tolerance)
    else:
        needed = forecast(bowl, plan, start)

    if math.isinf(needed):
        path = leap(bowl, plan, start, plan.steps)
        distances = bowl.distance(path[:, 0], path[:, 1])
        end = min(runaway_step(distances, bowl.tolerance) or plan.steps, plan.steps)
        has_risen = not distances[end] <= distances[0]
        return Outcome(path, verdict.diverged(bowl, plan, limits, has_risen), end, limits)

    if needed > 2 * plan.steps + 50:
        path = leap(bowl, plan, start, plan.steps)
    else:
        # Run past the forecast: a path that swings may pass the minimum and leave again.
        path = leap(bowl, plan, start, max(int(1.1 * needed) + 8, plan.steps if whole else 0))
        settled = settling_step(bowl.distance(path[:, 0], path[:, 1]), bowl.tolerance)
        needed = settled if settled < len(path) else needed
    if needed <= plan.steps:
        ending = verdict.converged(bowl, plan, limits, int(needed))
    else:
        ending = verdict.crawling(bowl, plan, limits, start, needed)
    return Outcome(path, ending, int(min(needed, plan.steps)), limits, needed)
