"""Defaults that follow the data, chosen so that the first run converges."""

import math

from descent_lab.data.dataset import Dataset
from descent_lab.engine.arrays import Pair
from descent_lab.engine.bowl import Bowl
from descent_lab.engine.plan import Plan
from descent_lab.engine.scaling import scaling_for
from descent_lab.engine.stability import forecast
from descent_lab.rounding import round_down, round_to

STEPS = 2000


def start(data: Dataset) -> Pair:
    """A line that is plainly wrong: too high, and tilted the other way."""
    summary = data.problem.summary
    if data.housing:
        return 900.0, -0.1
    if data.problem.is_wave:
        return 0.8, 1.9
    tilt = round_down(0.7 * summary.y_scale / summary.deviation_x)
    slope = -math.copysign(tilt, summary.slope)
    intercept = summary.mean_y + 3 * summary.y_scale - slope * summary.mean_x
    return round_to(intercept, summary.y_scale), slope


def alpha(data: Dataset, scaling: str) -> float:
    if data.problem.is_wave:
        return 0.05
    summary = data.problem.summary
    return round_down(0.6 / Bowl(summary, scaling_for(summary, scaling)).curvatures[1])


def scaling(data: Dataset) -> str:
    if data.problem.is_wave:
        return "none"
    if not data.is_own:
        return "units"
    units = scaling_for(data.problem.summary, "units")
    plan = Plan(alpha(data, "units"), *start(data))
    origin = units.to_descent(plan.theta0, plan.theta1)
    converges = forecast(Bowl(data.problem.summary, units), plan, origin) < STEPS
    return "units" if converges else "standard"


def predict(data: Dataset) -> float:
    summary = data.problem.summary
    return 1250.0 if data.housing else round_to(summary.mean_x, summary.deviation_x / 2)
