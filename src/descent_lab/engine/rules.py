"""The update rules. Each is a pure function from one state to the next.

A state is (θ0, θ1, v0, v1); only momentum uses the velocity v. The values may be numbers or
arrays of many points, so the rules below are the only place where an update is written.
"""

from collections.abc import Callable
from typing import Any

State = tuple[Any, Any, Any, Any]
Gradient = Callable[[Any, Any], tuple[Any, Any]]
Rule = Callable[[State, Gradient, float, float], State]


def simultaneous(state: State, gradient: Gradient, alpha: float, beta: float) -> State:
    """θ ← θ − α∇J, with both derivatives taken at the old θ."""
    theta0, theta1, v0, v1 = state
    along0, along1 = gradient(theta0, theta1)
    return theta0 - alpha * along0, theta1 - alpha * along1, v0, v1


def sequential(state: State, gradient: Gradient, alpha: float, beta: float) -> State:
    """θ0 ← θ0 − α·∂J/∂θ0, then θ1 ← θ1 − α·∂J/∂θ1 at the new θ0."""
    theta0, theta1, v0, v1 = state
    theta0 = theta0 - alpha * gradient(theta0, theta1)[0]
    return theta0, theta1 - alpha * gradient(theta0, theta1)[1], v0, v1


def momentum(state: State, gradient: Gradient, alpha: float, beta: float) -> State:
    """v ← βv + ∇J, then θ ← θ − αv."""
    theta0, theta1, v0, v1 = state
    along0, along1 = gradient(theta0, theta1)
    v0, v1 = beta * v0 + along0, beta * v1 + along1
    return theta0 - alpha * v0, theta1 - alpha * v1, v0, v1


# Mini-batch differs from batch in which rows its gradient sees, not in the update.
RULES: dict[str, Rule] = {
    "batch": simultaneous,
    "sequential": sequential,
    "minibatch": simultaneous,
    "momentum": momentum,
}


def along_one_axis(rule: Rule, axis: int) -> Rule:
    """The rule with one parameter free and the other held."""

    def held(state: State, gradient: Gradient, alpha: float, beta: float) -> State:
        moved = rule(state, gradient, alpha, beta)
        if axis:
            return state[0], moved[1], state[2], moved[3]
        return moved[0], state[1], moved[2], state[3]

    return held
