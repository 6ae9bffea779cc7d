"""The few numbers about a data set that fix its cost, whatever its size."""

import math
from dataclasses import dataclass

import numpy as np

from descent_lab.engine.arrays import Floats
from descent_lab.errors import InputError
from descent_lab.phrasing import number

# Within these bounds no cost, gradient or curvature overflows.
LARGEST_VALUE = 1e30
SMALLEST_SPREAD = 1e-30
CONVERGED_WITHIN = 1e-5
_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Summary:
    m: int
    mean_x: float
    mean_y: float
    deviation_x: float
    deviation_y: float
    slope: float
    least_cost: float
    min_x: float
    max_x: float
    min_y: float
    max_y: float

    @property
    def intercept(self) -> float:
        return self.mean_y - self.slope * self.mean_x

    @property
    def y_scale(self) -> float:
        """The deviation of y or, where y is constant, its size."""
        return self.deviation_y or max(abs(self.mean_y), 1.0)

    @property
    def tolerance(self) -> float:
        """A line this near the best line (RMS over the data) has converged."""
        return max(CONVERGED_WITHIN * self.y_scale, 1e-13 * abs(self.mean_y))


def summarize(x: Floats, y: Floats) -> Summary:
    """Summarize the points, or say why they have no single best line."""
    if x.ndim != 1 or x.shape != y.shape:
        raise InputError("x and y must be two lists of the same length.")
    if len(x) < 2:
        found = "one row" if len(x) else "no rows"
        raise InputError(f"With {found} there is no single best line: it takes at least two.")
    extremes = [float(value) for value in (x.min(), x.max(), y.min(), y.max())]
    if not all(abs(value) <= LARGEST_VALUE for value in extremes):
        raise InputError(f"Every x and y must be a number within ±{number(LARGEST_VALUE)}.")
    if extremes[0] == extremes[1]:
        raise InputError(
            f"Every x equals {number(extremes[0], 12)}, so all slopes fit equally well: "
            "there is no single best line."
        )
    mean_x, dx, deviation_x = _centre(x, "x")
    mean_y, dy, deviation_y = _centre(y, "y")
    slope = float((dx * dy).sum() / (dx * dx).sum())
    mean_square = float(np.square(dy - slope * dx).mean())
    # A perfect fit leaves only rounding error, which is no cost.
    least_cost = 0.0 if math.sqrt(mean_square) < 4 * _EPSILON * deviation_y else mean_square / 2
    return Summary(len(x), mean_x, mean_y, deviation_x, deviation_y, slope, least_cost, *extremes)


def _centre(values: Floats, name: str) -> tuple[float, Floats, float]:
    # Measuring from a data point first keeps timestamps and constant columns exact.
    shifted = values - values[0]
    mean = shifted.mean()
    centred = shifted - mean
    deviation = math.sqrt(np.square(centred).mean())
    if deviation < SMALLEST_SPREAD and shifted.any():
        raise InputError(f"{name} varies by less than {number(SMALLEST_SPREAD)}: rescale it.")
    return float(values[0] + mean), centred, deviation
