"""The cost of the line h(x) = θ0 + θ1·x: a bowl, evaluated without visiting the rows."""

import math

from descent_lab.engine.arrays import Floats, Pair, Real
from descent_lab.engine.scaling import Scaling
from descent_lab.engine.summary import Summary


class Bowl:
    """J(θ0, θ1) in the space where descent runs."""

    def __init__(self, summary: Summary, scaling: Scaling) -> None:
        self.mean_x = scaling.scale_x(summary.mean_x)
        self.mean_y = summary.mean_y
        self.variance = (summary.deviation_x / scaling.divisor) ** 2
        self.mean_square = self.variance + self.mean_x**2
        self.slope = summary.slope * scaling.divisor
        self.minimum: Pair = (self.mean_y - self.slope * self.mean_x, self.slope)
        self.least_cost = summary.least_cost
        self.tolerance = summary.tolerance
        steep = (1 + self.mean_square) / 2 + math.hypot((1 - self.mean_square) / 2, self.mean_x)
        # The Hessian's eigenvalues. Dividing its determinant keeps the small one exact.
        self.curvatures: Pair = (self.variance / steep, steep)

    @staticmethod
    def predict(theta0: Floats, theta1: Floats, x: Floats) -> Floats:
        return theta0 + theta1 * x

    @staticmethod
    def partials(theta0: Floats, theta1: Floats, x: Floats) -> tuple[Floats | float, Floats]:
        """∂h/∂θ0 and ∂h/∂θ1."""
        return 1.0, x

    def excess(self, theta0: Real, theta1: Real) -> Real:
        """J − J*, a sum of squares and so never negative."""
        level = theta0 + theta1 * self.mean_x - self.mean_y
        tilt = theta1 - self.slope
        return (level * level + self.variance * tilt * tilt) / 2

    def cost(self, theta0: Real, theta1: Real) -> Real:
        return self.least_cost + self.excess(theta0, theta1)

    def gradient(self, theta0: Real, theta1: Real) -> tuple[Real, Real]:
        level = theta0 + theta1 * self.mean_x - self.mean_y
        return level, level * self.mean_x + self.variance * (theta1 - self.slope)

    def bend(self, move0: float, move1: float) -> Pair:
        """How much the gradient changes over a move: the Hessian times the move."""
        return move0 + move1 * self.mean_x, move0 * self.mean_x + move1 * self.mean_square

    def distance(self, theta0: Real, theta1: Real) -> Real:
        """RMS distance over the data between this line and the line at the minimum."""
        distance: Real = (2 * self.excess(theta0, theta1)) ** 0.5
        return distance

    def steep_direction(self) -> Pair:
        """The unit vector across the valley."""
        steep = self.curvatures[1]
        # Two forms of one eigenvector; each is free of cancellation on its side.
        if self.mean_square >= 1:
            across = self.mean_x, steep - 1
        else:
            across = steep - self.mean_square, self.mean_x
        length = math.hypot(*across)
        return (across[0] / length, across[1] / length) if length else (1.0, 0.0)

    def modes(self, move0: float, move1: float) -> Pair:
        """A move split along and across the valley, in units whose hypotenuse is `distance`."""
        cosine, sine = self.steep_direction()
        gentle, steep = self.curvatures
        return (
            math.sqrt(gentle) * (cosine * move1 - sine * move0),
            math.sqrt(steep) * (cosine * move0 + sine * move1),
        )


class BowlSlice(Bowl):
    """The bowl where one parameter moves and the other keeps its value in `start`."""

    def __init__(self, summary: Summary, scaling: Scaling, axis: int, start: Pair) -> None:
        super().__init__(summary, scaling)
        self.axis = axis
        curvature = self.mean_square if axis else 1.0
        self.curvatures = (curvature, curvature)
        if axis:
            pull = self.variance * self.slope + self.mean_x * (self.mean_y - start[0])
            self.minimum = (start[0], pull / curvature)
        else:
            self.minimum = (self.mean_y - start[1] * self.mean_x, start[1])

    def distance(self, theta0: Real, theta1: Real) -> Real:
        gap = (theta1 if self.axis else theta0) - self.minimum[self.axis]
        return abs(gap) * math.sqrt(self.curvatures[0])

    def steep_direction(self) -> Pair:
        return (0.0, 1.0) if self.axis else (1.0, 0.0)
