"""Descent on the bowl with a few rows in each step. The run itself gives the verdict."""

import math

import numpy as np

from descent_lab.engine.arrays import Floats, Pair
from descent_lab.engine.batches import Batches, LineBatches
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.outcome import Outcome
from descent_lab.engine.paths import leap, runaway_step, settling_step, walk
from descent_lab.engine.plan import Plan
from descent_lab.engine.stability import Limits, forecast
from descent_lab.engine.verdict import Remedy, Verdict, use_alpha, working_alpha
from descent_lab.phrasing import about_steps, counted, number, told_apart

# Steps that multiply an error this many times are unstable, not unlucky.
_UNSTABLE_SPREAD = 1000


def descend_minibatch(
    bowl: Bowl, plan: Plan, start: Pair, batches: Batches, rows: tuple[Floats, Floats]
) -> Outcome:
    bowls = LineBatches(batches, *rows)
    limits = Limits(bowls.safe_alpha(), sharp=False)
    path = walk((*start, 0.0, 0.0), plan, bowls.gradients(plan.steps))
    distances = bowl.distance(path[:, 0], path[:, 1])

    if plan.alpha > limits.limit:
        # Noise alone moves a line that starts at the best fit, so measure from the data's scatter.
        scatter = max(bowl.tolerance, math.sqrt(bowl.least_cost))
        has_burst = not distances.max() <= _UNSTABLE_SPREAD * max(distances[0], scatter)
        if has_burst or bowls.log_spread(plan.alpha) > math.log(_UNSTABLE_SPREAD):
            end = min(runaway_step(distances, scatter) or plan.steps, plan.steps)
            return Outcome(path, _diverged(plan, limits), end, limits)

    settled = settling_step(distances, bowl.tolerance)
    if settled + batches.per_epoch <= plan.steps:
        headline = f"Converged in {counted(settled, 'step')}."
        reason = "No batch pulls the line off again: the points lie near one line, or α is tiny."
        return Outcome(path, Verdict("converged", headline, reason), settled, limits, settled)
    return Outcome(path, _unsettled(bowl, plan, start, path, limits), plan.steps, limits)


def _diverged(plan: Plan, limits: Limits) -> Verdict:
    alpha, safe = told_apart(plan.alpha, limits.limit)
    return Verdict(
        "diverged",
        f"Diverged: α = {alpha} is too large for these batches.",
        f"Their overshoots multiply the error, in bursts or for good. Below α = {safe} none can.",
        use_alpha(working_alpha(limits)),
    )


def _unsettled(bowl: Bowl, plan: Plan, start: Pair, path: Floats, limits: Limits) -> Verdict:
    """Hovering if noise is most of what keeps the line off; otherwise it is still on its way."""
    tail = path[-max(1, plan.steps // 10) :]
    scatter = float(np.sqrt(np.square(bowl.distance(tail[:, 0], tail[:, 1])).mean()))
    needed = forecast(bowl, plan, start)
    steady = leap(bowl, plan, start, plan.steps)[-len(tail)]
    if math.isinf(needed) or scatter > 2 * bowl.distance(steady[0], steady[1]):
        return Verdict(
            "hovering",
            "Hovering: each batch pulls its own way.",
            f"The line wanders about {number(scatter, 2)} (RMS, in y's units) from the best fit. "
            "A smaller α or a larger batch calms it.",
        )
    narrow = forecast(bowl, plan._replace(alpha=limits.limit / 2), start) > 20_000
    return Verdict(
        "crawling",
        f"Crawling: still on its way after {counted(plan.steps, 'step')}.",
        f"Even without the batches' noise this α needs {about_steps(needed)}.",
        Remedy("Scale x", "scaling", "standard") if narrow and plan.scaling != "standard" else None,
    )
