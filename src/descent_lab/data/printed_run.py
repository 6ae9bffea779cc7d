"""Reading the θ rows that a student's program printed, and how finely it printed them."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from descent_lab.engine.arrays import Floats
from descent_lab.engine.diagnosis import PrintedRun
from descent_lab.engine.plan import MAX_STEPS
from descent_lab.errors import InputError
from descent_lab.phrasing import quoted

_NUMBER = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?|nan\b|inf(?:inity)?\b)"
_TOKEN = re.compile(rf"({_NUMBER})|([^\W\d]\w*)")
_SUBSCRIPT = re.compile(r"theta(?:[_\[(]| (?=[01] ?[:=]))([01])[\])]?(?![\d.,])")
# Type names, and the arguments in J(θ0, θ1).
# Each branch begins with a plain character, which lets `re` skip ahead.
_CLUTTER = re.compile(r"np\.float\d\d|array\(|tensor\(|\((?<=\bj\()[^()\n]*\)")
_STEP_TOTAL = re.compile(r"((?:step|iter|iteration|epoch)\W{0,3}\d+)(?: ?/ ?| of )\d+")
_GROUPED_STEP = re.compile(r" (?<=[a-z] )\d{1,3},\d{3}(?=[: ])")
_BETWEEN_PAIRS = re.compile(r"(?<=[\])]), ?(?=[\[(])")
_SPELLING = str.maketrans({"−": "-", "₀": "0", "₁": "1", "θ": "theta"})
_MAX_LINE = 1000
_MOST_HELD = 5
_NAMES = {
    "step": ("step", "iter", "iteration", "iterations", "it", "epoch", "i", "k"),
    "theta0": ("theta0", "t0", "th0", "w0", "b0", "beta0", "b", "c", "bias", "intercept"),
    "theta1": ("theta1", "t1", "th1", "w1", "b1", "beta1", "w", "m", "weight", "slope"),
    "cost": ("cost", "j", "loss", "mse", "error", "alpha"),
}
Line = tuple[tuple[str, ...], list[str]]  # labels and numbers
_ROLES = {name: role for role, names in _NAMES.items() for name in names}


def read_printed_run(text: str) -> PrintedRun:
    """Rows of θ0 and θ1, bare or labelled, perhaps with a step, a cost and a header."""
    labels, rows = _rows(text)
    columns = list(zip(*rows, strict=True))
    roles = [_ROLES.get(label) for label in labels]
    step, theta0, theta1 = _positions(roles, columns)
    theta = np.array([columns[theta0], columns[theta1]], dtype=float).T
    if not np.isfinite(theta[0]).all():
        raise InputError("The first row is the start, so it cannot be nan or inf.")
    steps = np.arange(len(rows)) if step is None else np.array(columns[step], dtype=float)
    if not (abs(steps) < 1e15).all() or (steps % 1).any() or (np.diff(steps) <= 0).any():
        raise InputError("The step numbers must be whole and rise from row to row.")
    if steps[-1] - steps[0] > MAX_STEPS:
        raise InputError(f"The run is longer than the limit of {MAX_STEPS:,} steps.")
    places = np.stack([_last_places(columns[theta0]), _last_places(columns[theta1])], axis=-1)
    in_tens = theta[0] / (10 * places[0, 0])
    is_round = bool((abs(in_tens - in_tens.round()) < 1e-3).all())
    counted = (steps - steps[0]).astype(np.intp)
    is_named = "theta0" in roles and "theta1" in roles
    return PrintedRun(counted, theta, places, int(steps[0]), is_round, is_named)


def _rows(text: str) -> tuple[tuple[str, ...], list[list[str]]]:
    """A label for each column, and the lines that share the commonest shape."""
    lines = _plain(text).splitlines()
    if len(lines) > 4 * MAX_STEPS + 100:
        raise InputError(f"The run is longer than the limit of {MAX_STEPS:,} steps.")
    if any(len(line) > _MAX_LINE for line in lines):
        raise InputError(f"A line has over {_MAX_LINE:,} characters. Print one step on each line.")
    parsed = list(_whole_rows(lines))
    shapes = Counter(labels for labels, _ in parsed if len(labels) >= 2)
    shape = shapes.most_common(1)[0][0] if shapes else None
    found = [index for index, (labels, _) in enumerate(parsed) if labels == shape]
    if shape is None or len(found) < 2:
        raise InputError("Give at least two rows of θ₀ and θ₁: the start, then each step.")
    for index in range(found[0], found[-1]):
        labels = parsed[index][0]
        if labels != shape and (len(labels) >= 2 or labels == ("",)):
            raise InputError(f"Line {index + 1} is unlike the other rows: {quoted(lines[index])}.")
    above = [line for line in lines[: found[0]] if _TOKEN.search(line)]
    if above and not any(shape):
        names = tuple(word for _, word in _TOKEN.findall(above[-1]) if word)
        if 0 <= len(shape) - len(names) <= 1:  # pandas leaves its index unnamed
            shape = ("",) * (len(shape) - len(names)) + names
    return shape, [parsed[index][1] for index in found]


def _plain(text: str) -> str:
    """The text in one spelling, without the digits that are no values."""
    text = _CLUTTER.sub("", _SUBSCRIPT.sub(r"theta\1", text.lower().translate(_SPELLING)))
    text = _STEP_TOTAL.sub(r"\1", text)
    if re.search(r"\d\.\d", text):
        text = _GROUPED_STEP.sub(lambda step: step[0].replace(",", ""), text)
    elif re.search(r'\d"? ?[;\t ] ?"?-?\d+,\d', text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return text if "\n" in text.strip() else _BETWEEN_PAIRS.sub("\n", text)


def _whole_rows(lines: list[str]) -> Iterator[Line]:
    """One entry for each line. A row printed over several lines stands at the last of them."""
    held: Line = (), []
    parsed = list(map(_labelled_numbers, lines))
    repeats = Counter(labels for labels, _ in parsed)
    for line, (labels, numbers) in zip(lines, parsed, strict=True):
        row = held[0] + labels, held[1] + numbers
        is_column_top = line.count("[") > line.count("]") > 0 and line.rstrip().endswith("]")
        goes_on = is_column_top and len(_TOKEN.findall(line.rpartition("[")[2])) == 1
        # A line like "iterations = 100" that comes only once is a preamble, not a row's first part.
        recurs = not labels or repeats[labels] > 1
        if recurs and len(row[0]) < _MOST_HELD and (goes_on or _lacks_theta(row[0])):
            held, row = row, ((), [])
        else:
            held = (), []
        yield row


def _lacks_theta(labels: tuple[str, ...]) -> bool:
    roles = set(map(_ROLES.get, labels))
    return roles <= {"step", "theta0", "cost"} and not roles <= {"cost"}


def _labelled_numbers(line: str) -> Line:
    labels, numbers, label = [], [], ""
    for number, word in _TOKEN.findall(line):
        if number:
            labels.append(label)
            numbers.append(number)
        label = word
    return tuple(labels), numbers


def _positions(
    roles: list[str | None], columns: list[tuple[str, ...]]
) -> tuple[int | None, int, int]:
    step = roles.index("step") if "step" in roles else None
    if step is None and roles[0] is None and len(columns) > 2 and _counts_steps(columns[0]):
        step = 0
    if "theta0" in roles and "theta1" in roles:
        return step, roles.index("theta0"), roles.index("theta1")
    free = [index for index, role in enumerate(roles) if index != step and role != "cost"]
    if len(free) < 2:
        raise InputError("Each row needs both θ₀ and θ₁.")
    return step, free[0], free[1]


def _counts_steps(column: tuple[str, ...]) -> bool:
    """Digits alone, or whole numbers that rise, since numpy writes a step as 1.0."""
    values = np.array(column, dtype=float)
    rises = (abs(values) <= 1e9).all() and not (values % 1).any() and (np.diff(values) > 0).all()
    return bool(rises) or all(map(str.isdigit, column))


def _last_places(column: tuple[str, ...]) -> Floats:
    """The unit of each value's last digit, twice: allowing for dropped trailing zeros, and not.

    Most programs print a fixed number of decimals or of significant digits, and the coarser
    reading of the two is right for both. numpy changes its format from row to row.
    """
    texts = np.array(column, dtype=np.dtypes.StringDType())
    mantissa, _, exponent = np.strings.partition(texts, np.array("e", texts.dtype))
    whole, _, fraction = np.strings.partition(mantissa, np.array(".", texts.dtype))
    last = np.where(exponent == "", "0", exponent).astype(int) - np.strings.str_len(fraction)
    digits = np.strings.str_len(np.strings.lstrip(whole + fraction, "+-0"))
    is_finite = np.strings.find(texts, "n") < 0
    finest, most = last[is_finite].min(), digits[is_finite].max()
    powers = np.where(digits > 0, np.maximum(finest, last + digits - most), finest)
    return np.asarray(10.0 ** np.clip([powers, np.maximum(powers, last)], -150, 300))
