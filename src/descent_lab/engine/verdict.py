"""How a run ended and why, in words."""

from typing import NamedTuple

from descent_lab.engine.arrays import Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.plan import MAX_STEPS, Plan
from descent_lab.engine.stability import Limits, forecast, growth
from descent_lab.phrasing import about_steps, counted, number, percent, told_apart
from descent_lab.rounding import round_down, round_up

# A valley this many times more curved across than along is a case for scaling.
_NARROW_VALLEY = 100
SLICE_MINIMUM = "This is the slice's lowest point, which need not be the best fit."


class Remedy(NamedTuple):
    """One change of setting that helps."""

    label: str
    setting: str
    value: float | str


class Verdict(NamedTuple):
    """`kind` is converged, crawling, oscillating, hovering, diverged or local-minimum."""

    kind: str
    headline: str
    reason: str
    remedy: Remedy | None = None

    def __str__(self) -> str:
        advice = f" {self.remedy.label}." if self.remedy else ""
        return f"{self.kind}: {self.headline} {self.reason}{advice}"


def working_alpha(limits: Limits) -> float:
    """A one-digit α that is stable with room to spare, and fast."""
    return round_down(min(limits.best or limits.limit, 0.75 * limits.limit), tuple(range(1, 10)))


def use_alpha(alpha: float) -> Remedy:
    return Remedy(f"Use α = {number(alpha)}", "alpha", alpha)


def converged(bowl: Bowl, plan: Plan, limits: Limits, steps: int) -> Verdict:
    headline = f"Converged in {counted(steps, 'step')}."
    if steps == 0:
        reason = "The start is already at the lowest point."
    else:
        reason = f"α is {percent(plan.alpha / limits.limit)} of the limit."
        if plan.alpha > limits.limit and not limits.sharp:
            reason += " On this data sequential updates are stable again around α = 1."
        elif plan.alpha > limits.limit:
            reason += " It got there only because this start has no error across the valley."
        elif plan.rule == "batch" and steps > 1 and plan.alpha * bowl.curvatures[1] > 1:
            reason += " Each step overshoots, but by less than the last."
    if plan.axis is not None:
        reason += f" {SLICE_MINIMUM}"
    return Verdict("converged", headline, reason)


def crawling(bowl: Bowl, plan: Plan, limits: Limits, start: Pair, needed: float) -> Verdict:
    # Rounding must not bring the forecast down to the steps already taken.
    close = needed < 1.1 * plan.steps
    amount = counted(int(needed), "step") if close else about_steps(needed)
    headline = f"Crawling: it needs {amount}, not {plan.steps:,}."
    better = working_alpha(limits)
    better_needs = forecast(bowl, plan._replace(alpha=better), start)
    narrowness = bowl.curvatures[1] / bowl.curvatures[0]
    share = f"α is {percent(plan.alpha / limits.limit)} of the limit"
    if narrowness > _NARROW_VALLEY and better_needs > max(plan.steps, 2000):
        reason = (
            f"The valley curves {number(narrowness, 2)} times more across than along, so a stable "
            "α barely moves along it. Scaling x cures this."
        )
        return Verdict("crawling", headline, reason, Remedy("Scale x", "scaling", "standard"))
    if better_needs <= max(plan.steps, needed / 2):
        too_large = plan.alpha > better
        effect = "the zig-zag dies down slowly" if too_large else "the steps are short"
        return Verdict("crawling", headline, f"{share}, so {effect}.", use_alpha(better))
    if needed <= MAX_STEPS:
        enough = round_up(needed)
        remedy = Remedy(f"Allow {counted(int(enough), 'step')}", "steps", enough)
        return Verdict("crawling", headline, f"{share}: stable, but not there yet.", remedy)
    return Verdict("crawling", headline, f"{share}: stable, but far from done.")


def oscillating(limits: Limits) -> Verdict:
    return Verdict(
        "oscillating",
        "Oscillating: it never settles.",
        f"α is exactly the limit, {number(limits.limit)}, so the zig-zag neither dies down nor "
        "runs away.",
        use_alpha(working_alpha(limits)),
    )


def diverged(bowl: Bowl, plan: Plan, limits: Limits, cost_has_risen: bool) -> Verdict:
    alpha, limit = told_apart(plan.alpha, limits.limit)
    factor = told_apart(growth(bowl, plan), 1, digits=3)[0]
    if plan.rule == "batch":
        reason = f"Each step overshoots and lands {factor} times as far out on the other side."
    else:
        reason = f"In the long run each step multiplies the error by {factor}."
    if not cost_has_risen:
        reason += " J is no higher than at the start yet, but it will grow without bound."
    headline = f"Diverged: α = {alpha} is above the limit, {limit}."
    return Verdict("diverged", headline, reason, use_alpha(working_alpha(limits)))
