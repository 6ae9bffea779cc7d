"""The cost of the wave h(x) = θ0·sin(θ1·x), which has many local minima."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from descent_lab.engine.arrays import Floats, Integers, Pair

# The bundled x are multiples of 0.1, so the cost repeats itself along θ1.
_PERIOD = 20 * np.pi
_HIGHEST_FREQUENCY = 32.0  # just past half a period; the twins cover the other half


def _against_rows(theta: Any) -> Any:
    """Give an array of θ an axis for the data's rows. A single value needs none."""
    return theta if isinstance(theta, float) else theta[..., None]


class Wave:
    """J(θ0, θ1) of the wave. Each method takes single values or arrays of any shape."""

    def __init__(self, x: Floats, y: Floats, tolerance: float) -> None:
        self.x, self.y, self.tolerance = x, y, tolerance

    @staticmethod
    def predict(theta0: Floats, theta1: Floats, x: Floats) -> Floats:
        return theta0 * np.sin(theta1 * x)

    @staticmethod
    def partials(theta0: Floats, theta1: Floats, x: Floats) -> tuple[Floats, Floats]:
        """∂h/∂θ0 and ∂h/∂θ1."""
        phase = theta1 * x
        return np.sin(phase), theta0 * x * np.cos(phase)

    def cost(self, theta0: Floats | float, theta1: Floats | float) -> Floats:
        return np.asarray(np.square(self._curve(theta0, theta1) - self.y).mean(axis=-1) / 2)

    def gradient(self, theta0: Floats | float, theta1: Floats | float) -> tuple[Floats, Floats]:
        height, m = _against_rows(theta0), len(self.x)
        along0, along1 = self.partials(height, _against_rows(theta1), self.x)
        errors = height * along0 - self.y
        return np.vecdot(errors, along0) / m, np.vecdot(errors, along1) / m

    def over(self, rows: Integers) -> "Wave":
        """The cost that one mini-batch sees."""
        return Wave(self.x[rows], self.y[rows], self.tolerance)

    def distance(self, theta0: Floats, theta1: Floats, target: Pair) -> Floats:
        """RMS distance over the data between these curves and the target's."""
        gaps = self._curve(theta0, theta1) - self._curve(*target)
        return np.asarray(np.sqrt(np.square(gaps).mean(axis=-1)))

    def _curve(self, theta0: Floats | float, theta1: Floats | float) -> Floats:
        return self.predict(_against_rows(theta0), _against_rows(theta1), self.x)

    def _best_height(self, frequency: Floats) -> Floats:
        shape = self._curve(1.0, frequency)
        return np.asarray(np.vecdot(shape, self.y) / np.vecdot(shape, shape))

    def _search(self, height: Callable[[Floats], Floats], lowest: float) -> Floats:
        """The minima along θ1, lowest cost first, where θ0 is a function of θ1."""

        def slope(frequency: Floats) -> Floats:
            return self.gradient(height(frequency), frequency)[1]

        frequencies = np.arange(lowest + 0.01, _HIGHEST_FREQUENCY, 0.02)
        slopes = slope(frequencies)
        turns = np.flatnonzero((slopes[:-1] < 0) & (slopes[1:] >= 0))
        low, high = frequencies[turns], frequencies[turns + 1]
        for _ in range(30):
            middle = (low + high) / 2
            falling = slope(middle) < 0
            low, high = np.where(falling, middle, low), np.where(falling, high, middle)
        found = np.column_stack([height(low), low])
        return found[np.argsort(self.cost(*found.T))]

    @cached_property
    def minima(self) -> Floats:
        """Every local minimum of one period as a row (θ0, θ1), the global one first.

        θ0 has a closed form for each θ1, so this is a search along θ1 alone.
        """
        found = self._search(self._best_height, 0.0)
        # Negating both parameters gives the same curve.
        return np.concatenate([found, -found])

    @cached_property
    def minimum(self) -> Pair:
        return float(self.minima[0, 0]), float(self.minima[0, 1])

    @cached_property
    def least_cost(self) -> float:
        return float(self.cost(*self.minimum))

    def nearest_minimum(self, theta0: Floats, theta1: Floats) -> tuple[Integers, Floats]:
        """For each point, a row number of `minima`, and how far off that or its repeat is."""
        folded = theta1 - _PERIOD * np.round(theta1 / _PERIOD)
        gaps = np.hypot(theta0[:, None] - self.minima[:, 0], folded[:, None] - self.minima[:, 1])
        return gaps.argmin(axis=1), gaps.min(axis=1)

    def is_global(self, minimum: Pair) -> bool:
        return float(self.cost(*minimum)) <= self.least_cost * (1 + 1e-9)


class WaveSlice(Wave):
    """The wave's cost where one parameter moves and the other keeps its value in `start`."""

    def __init__(self, whole: Wave, axis: int, start: Pair) -> None:
        super().__init__(whole.x, whole.y, whole.tolerance)
        self.axis, self.start = axis, start

    @cached_property
    def minima(self) -> Floats:
        theta0, theta1 = self.start
        if self.axis:
            found = self._search(lambda at: np.full_like(at, theta0), -_HIGHEST_FREQUENCY)
        else:
            found = np.array([[self._best_height(np.array(theta1)), theta1]])
        # With the other parameter at 0 the slice is level, and the start is as low as any point.
        return found if len(found) and np.isfinite(found).all() else np.array([self.start])
