"""Checking printed rows, in each way that a right program might have meant them."""

from collections.abc import Iterator

import numpy as np

from descent_lab.data.dataset import Dataset
from descent_lab.data.printed_run import read_printed_run
from descent_lab.engine.diagnosis import Diagnosis, PrintedRun, diagnose
from descent_lab.engine.plan import Plan
from descent_lab.engine.scaling import Scaling, scaling_for
from descent_lab.settings import strict_plan


def check_text(
    data: Dataset, text: str, alpha: str, scaling: str
) -> tuple[Diagnosis, Plan, PrintedRun]:
    """The diagnosis, the plan that right code would follow, and the rows as they were read."""
    printed = read_printed_run(text)
    theta0, theta1 = map(str, printed.theta[0])
    texts = {"alpha": alpha, "scaling": scaling, "theta0": theta0, "theta1": theta1}
    plan = strict_plan(texts | {"steps": str(printed.steps[-1])}, data)
    found = diagnose(data.problem, plan, printed)
    if _fits_no_cause(found):
        for note, reread in _rereadings(printed, scaling_for(data.problem.summary, scaling)):
            start0, start1 = reread.theta[0].tolist()
            its_plan = plan._replace(theta0=start0, theta1=start1)
            again = diagnose(data.problem, its_plan, reread)
            if not _fits_no_cause(again):
                return again._replace(explanation=f"{again.explanation} {note}"), its_plan, reread
    return found, plan, printed


def _fits_no_cause(found: Diagnosis) -> bool:
    return found.code == "unknown" and found.first_difference is not None


def _rereadings(printed: PrintedRun, scaling: Scaling) -> Iterator[tuple[str, PrintedRun]]:
    in_units = "Your θ is for the scaled x; here it is given in the data's own units."
    if scaling != Scaling():
        yield in_units, _unscaled(printed, scaling)
    if not printed.is_named:
        order = "Your rows give θ₁ before θ₀."
        swapped = printed._replace(theta=printed.theta[:, ::-1], places=printed.places[..., ::-1])
        yield order, swapped
        if scaling != Scaling():
            yield f"{order} {in_units}", _unscaled(swapped, scaling)


def _unscaled(printed: PrintedRun, scaling: Scaling) -> PrintedRun:
    # Rounding errors add up, whichever way the shift goes.
    widening = scaling._replace(shift=-abs(scaling.shift))
    with np.errstate(all="ignore"):
        theta = np.column_stack(scaling.to_data(*printed.theta.T))
        places = np.array([np.column_stack(widening.to_data(*each.T)) for each in printed.places])
    return printed._replace(theta=theta, places=places)
