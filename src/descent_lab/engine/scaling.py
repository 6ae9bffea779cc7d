"""Descent runs on x′ = (x − shift) / divisor; users give and get θ in the data's own units."""

import math
from typing import NamedTuple

from descent_lab.engine.arrays import Real
from descent_lab.engine.summary import Summary
from descent_lab.rounding import round_down

SCALINGS = ("none", "units", "standard")


class Scaling(NamedTuple):
    shift: float = 0.0
    divisor: float = 1.0

    def scale_x(self, x: Real) -> Real:
        return (x - self.shift) / self.divisor

    def to_descent(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        return theta0 + theta1 * self.shift, theta1 * self.divisor

    def to_data(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        slope = theta1 / self.divisor
        return theta0 - slope * self.shift, slope

    def gradient_to_data(self, along0: Real, along1: Real) -> tuple[Real, Real]:
        return along0, along1 * self.divisor + along0 * self.shift


def scaling_for(summary: Summary, name: str) -> Scaling:
    if name == "standard":
        return Scaling(summary.mean_x, summary.deviation_x)
    if name == "units":
        return Scaling(0.0, round_down(math.hypot(summary.mean_x, summary.deviation_x), (1,)))
    return Scaling()
