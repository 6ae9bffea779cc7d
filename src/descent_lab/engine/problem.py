"""What descent is asked to fit: points and a model."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from descent_lab.engine.arrays import Floats
from descent_lab.engine.summary import Summary, summarize
from descent_lab.engine.wave import Wave
from descent_lab.errors import InputError


class RowsNeeded(Exception):
    """The work needs the rows, and only their summary is at hand."""


class Fit(NamedTuple):
    """The exact minimum of the cost."""

    theta0: float
    theta1: float
    cost: float


class Problem:
    """Points to fit. Most of the line's mathematics needs only their summary."""

    def __init__(
        self, summary: Summary, rows: tuple[Floats, Floats] | None = None, is_wave: bool = False
    ) -> None:
        self.summary, self._rows, self.is_wave = summary, rows, is_wave

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike, is_wave: bool = False) -> "Problem":
        try:
            rows = np.array(x, dtype=float), np.array(y, dtype=float)
        except (TypeError, ValueError, OverflowError):
            raise InputError("x and y must be lists of numbers.") from None
        return cls(summarize(*rows), rows, is_wave)

    @property
    def rows(self) -> tuple[Floats, Floats]:
        if self._rows is None:
            raise RowsNeeded
        return self._rows

    @cached_property
    def wave(self) -> Wave:
        return Wave(*self.rows, self.summary.tolerance)

    def fit(self) -> Fit:
        if self.is_wave:
            return Fit(*self.wave.minimum, self.wave.least_cost)
        return Fit(self.summary.intercept, self.summary.slope, self.summary.least_cost)
