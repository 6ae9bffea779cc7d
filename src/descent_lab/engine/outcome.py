"""What each way of descending hands back."""

from typing import NamedTuple

from descent_lab.engine.arrays import Floats
from descent_lab.engine.stability import Limits
from descent_lab.engine.verdict import Verdict


class Outcome(NamedTuple):
    path: Floats
    verdict: Verdict
    end: int  # the last step worth showing: convergence, runaway or the plan's last
    limits: Limits | None = None
    needed: float | None = None  # steps to converge, where that is known
