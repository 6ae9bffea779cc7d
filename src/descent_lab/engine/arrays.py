"""Names for the engine's array types."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Pair = tuple[float, float]
# One point or many: the same formula serves a step, a whole run and a contour grid.
Real = TypeVar("Real", float, Floats)
