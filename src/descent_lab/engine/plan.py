"""Everything but the data that decides a run."""

from typing import NamedTuple

from descent_lab.engine.rules import RULES, Rule, along_one_axis

MAX_STEPS = 100_000
# The wave and mini-batch visit rows at every step, so their work has tighter bounds.
MAX_WAVE_STEPS = 5_000
MAX_BATCH_ROWS = 2_000_000


class Plan(NamedTuple):
    alpha: float
    theta0: float
    theta1: float
    steps: int = 2000
    scaling: str = "none"
    rule: str = "batch"
    batch_size: int = 10
    seed: int = 0
    beta: float = 0.9
    axis: int | None = None  # 0 or 1: move only that parameter, by the batch rule

    @property
    def update(self) -> Rule:
        rule = RULES[self.rule]
        return rule if self.axis is None else along_one_axis(rule, self.axis)

    @property
    def inertia(self) -> float:
        """β where the rule uses it, else 0."""
        return self.beta if self.rule == "momentum" else 0.0
