"""Reading the θ rows that a student's program printed, and how finely it printed them."""

import re
from collections import Counter

import numpy as np

from descent_lab.engine.arrays import Floats
from descent_lab.engine.diagnosis import PrintedRun
from descent_lab.engine.plan import MAX_STEPS
from descent_lab.errors import InputError
from descent_lab.phrasing import quoted

_NUMBER = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?|nan\b|inf(?:inity)?\b)"
_TOKEN = re.compile(rf"({_NUMBER})|([^\W\d]\w*)")
_SUBSCRIPT = re.compile(r"theta[_\[(]([01])[\])]?(?![\d.,])")
_WRAPPER = re.compile(r"np\.float\d\d|array\(|tensor\(")
_SPELLING = str.maketrans({"−": "-", "₀": "0", "₁": "1", "θ": "theta"})
_MAX_LINE = 1000
_NAMES = {
    "step": ("step", "iter", "iteration", "iterations", "it", "epoch", "i", "k"),
    "theta0": ("theta0", "t0", "th0", "w0", "b0", "beta0", "b", "bias", "intercept"),
    "theta1": ("theta1", "t1", "th1", "w1", "b1", "beta1", "w", "m", "weight", "slope"),
    "cost": ("cost", "j", "loss", "mse", "error", "alpha"),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}


def read_printed_run(text: str) -> PrintedRun:
    """Rows of θ0 and θ1, bare or labelled, perhaps with a step, a cost and a header."""
    labels, rows = _rows(text)
    columns = list(zip(*rows, strict=True))
    step, theta0, theta1 = _positions(labels, columns)
    theta = np.array([columns[theta0], columns[theta1]], dtype=float).T
    if not np.isfinite(theta[0]).all():
        raise InputError("The first row is the start, so it cannot be nan or inf.")
    steps = np.arange(len(rows)) if step is None else np.array(columns[step], dtype=float)
    if not (abs(steps) < 1e15).all() or (steps % 1).any() or (np.diff(steps) <= 0).any():
        raise InputError("The step numbers must be whole and rise from row to row.")
    if steps[-1] - steps[0] > MAX_STEPS:
        raise InputError(f"The run is longer than the limit of {MAX_STEPS:,} steps.")
    places = np.column_stack([_last_places(columns[theta0]), _last_places(columns[theta1])])
    in_tens = theta[0] / (10 * places[0])
    is_round = bool((abs(in_tens - in_tens.round()) < 1e-3).all())
    counted = (steps - steps[0]).astype(np.intp)
    return PrintedRun(counted, theta, places / 2, int(steps[0]), is_round)


def _rows(text: str) -> tuple[tuple[str, ...], list[list[str]]]:
    """A label for each column, and the lines that share the commonest shape."""
    text = _WRAPPER.sub("", _SUBSCRIPT.sub(r"theta\1", text.lower().translate(_SPELLING)))
    if not re.search(r"\d\.\d", text) and re.search(r'\d"? ?[;\t ] ?"?-?\d+,\d', text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    lines = text.splitlines()
    if len(lines) > 2 * MAX_STEPS + 100:
        raise InputError(f"The run is longer than the limit of {MAX_STEPS:,} steps.")
    if any(len(line) > _MAX_LINE for line in lines):
        raise InputError(f"A line has over {_MAX_LINE:,} characters. Print one step on each line.")
    parsed = [_labelled_numbers(line) for line in lines]
    shapes = Counter(labels for labels, _ in parsed if len(labels) >= 2)
    shape = shapes.most_common(1)[0][0] if shapes else None
    found = [index for index, (labels, _) in enumerate(parsed) if labels == shape]
    if shape is None or len(found) < 2:
        raise InputError("Give at least two rows of θ₀ and θ₁: the start, then each step.")
    for index in range(found[0], found[-1]):
        labels = parsed[index][0]
        if labels != shape and (len(labels) >= 2 or labels == ("",)):
            raise InputError(f"Line {index + 1} is unlike the other rows: {quoted(lines[index])}.")
    above = [line for line in lines[: found[0]] if line.strip()]
    if above and not any(shape):
        names = tuple(word for _, word in _TOKEN.findall(above[-1]) if word)
        if 0 <= len(shape) - len(names) <= 1:  # pandas leaves its index unnamed
            shape = ("",) * (len(shape) - len(names)) + names
    return shape, [parsed[index][1] for index in found]


def _labelled_numbers(line: str) -> tuple[tuple[str, ...], list[str]]:
    labels, numbers, label = [], [], ""
    for number, word in _TOKEN.findall(line):
        if number:
            labels.append(label)
            numbers.append(number)
        label = word
    return tuple(labels), numbers


def _positions(
    labels: tuple[str, ...], columns: list[tuple[str, ...]]
) -> tuple[int | None, int, int]:
    roles = [_ROLES.get(label) for label in labels]
    step = roles.index("step") if "step" in roles else None
    counts_up = all(text.isdigit() for text in columns[0])
    if step is None and roles[0] is None and len(columns) > 2 and counts_up:
        step = 0
    if "theta0" in roles and "theta1" in roles:
        return step, roles.index("theta0"), roles.index("theta1")
    free = [index for index, role in enumerate(roles) if index != step and role != "cost"]
    if len(free) < 2:
        raise InputError("Each row needs both θ₀ and θ₁.")
    return step, free[0], free[1]


def _last_places(column: tuple[str, ...]) -> Floats:
    """The unit of each value's last digit, allowing for dropped trailing zeros.

    A program prints a fixed number of decimals or of significant digits. The coarser reading of
    the two is right for both.
    """
    texts = np.array(column, dtype=np.dtypes.StringDType())
    mantissa, _, exponent = np.strings.partition(texts, np.array("e", texts.dtype))
    whole, _, fraction = np.strings.partition(mantissa, np.array(".", texts.dtype))
    last = np.where(exponent == "", "0", exponent).astype(int) - np.strings.str_len(fraction)
    digits = np.strings.str_len(np.strings.lstrip(whole + fraction, "+-0"))
    is_finite = np.strings.find(texts, "n") < 0
    finest, most = last[is_finite].min(), digits[is_finite].max()
    powers = np.where(digits > 0, np.maximum(finest, last + digits - most), finest)
    return np.asarray(10.0 ** np.clip(powers, -150, 300))
