"""Pinned runs, kept in the link as `units_batch_0.1_900_-0.1_2000_10_0_0.9~…`."""

from functools import lru_cache

from descent_lab.data.dataset import Dataset
from descent_lab.engine.plan import MAX_WAVE_STEPS, Plan
from descent_lab.engine.run import Run, descend
from descent_lab.settings import Settings, resolve

MAX_PINS = 5
LETTERS = "ABCDE"
# Links store this order, so it never changes.
FIELDS = ("scaling", "rule", "alpha", "theta0", "theta1", "steps", "batch_size", "seed", "beta")
# All pinned runs together may cost this many mini-batch steps: about a fifth of a second.
_WORK_BUDGET = 160_000


def split(text: str) -> list[str]:
    return [pin for pin in text.split("~") if pin]


def pin_of(settings: Settings) -> str:
    written = settings.written()
    return "_".join(written[name] for name in FIELDS)


def texts_of(pin: str) -> dict[str, str]:
    return dict(zip(FIELDS, pin.split("_"), strict=False))


def read_pins(settings: Settings, data: Dataset) -> tuple[list[Plan], list[str]]:
    """The usable pins' plans and a notice for the others, which leave `settings.pins`."""
    kept, plans, notices, work = [], [], [], 0.0
    pins = split(settings.pins)
    if len(pins) > MAX_PINS:
        notices.append(f"Up to {MAX_PINS} runs can be pinned. Remove one first.")
    for pin in pins[:MAX_PINS]:
        texts = texts_of(pin) | {"view": settings.view, "vary": settings.vary}
        pinned, fallbacks = resolve(texts, data)
        if fallbacks or pin.count("_") != len(FIELDS) - 1:
            cause = fallbacks[0].cause if fallbacks else "It is cut short or damaged."
            notices.append(f"A pinned run was left out. {cause}")
        elif (work := work + _work(pinned, data)) > _WORK_BUDGET:
            notices.append("A pinned run was left out: together they take too many steps.")
        else:
            kept.append(pin_of(pinned))
            plans.append(pinned.plan)
    settings.pins = "~".join(kept)
    return plans, notices


def _work(pinned: Settings, data: Dataset) -> float:
    if data.problem.is_wave:
        return 15.0 * pinned.steps
    if pinned.rule == "minibatch":
        return max(pinned.steps, 2000) * (1 + min(pinned.batch_size, 1000) / 20)
    return pinned.steps / 20


def pinned_run(data: Dataset, plan: Plan) -> Run:
    """Only runs on bundled data are remembered: the server keeps nothing of a user's."""
    is_small = plan.steps <= MAX_WAVE_STEPS and (plan.rule != "minibatch" or plan.batch_size <= 20)
    run = _remembered_run if is_small and not data.is_own else _remembered_run.__wrapped__
    return run(data, plan)


@lru_cache(maxsize=32)
def _remembered_run(data: Dataset, plan: Plan) -> Run:
    return descend(data.problem, plan, whole=False)
