"""Which columns serve as x and y."""

import re
import unicodedata
from heapq import nlargest
from itertools import pairwise

from descent_lab.data.numerals import is_missing, parse_cells
from descent_lab.errors import InputError
from descent_lab.phrasing import listed, quoted

_MOST_JOTTED = 10
_INDEX_NAME = re.compile(r"|#|id|index|idx|no\.?|nr\.?|row(names?)?|obs|unnamed: 0", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])([.,]0+)?")


def find_column(names: list[str], wanted: str) -> int:
    """The column with this name, or else at this position from 1."""
    for spelling in (str, _fold):
        matches = [i for i, name in enumerate(names) if spelling(name) == spelling(wanted)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InputError(
                f"Columns {listed([i + 1 for i in matches])} are all named {quoted(wanted)}. "
                "Give a position instead."
            )
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", wanted) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InputError(f"There is no column {quoted(wanted)}. The columns are {listed(names)}.")


def numeric_columns(counts: list[int]) -> list[int]:
    """The columns with enough numbers to be data, and not a sum jotted beside the table."""
    runner_up = min(nlargest(2, counts))
    return [i for i, count in enumerate(counts) if count > min(runner_up / 2, _MOST_JOTTED)]


def is_index(name: str | None, cells: list[str]) -> bool:
    """Whether a column counts rows: 1, 2, 3, or rising whole numbers under a name like "id"."""
    counts = _whole_numbers(cells)
    # A line or two may be a total or a footnote.
    if len(counts) < max(len(cells) - 2, 2):
        return False
    if name is not None and _INDEX_NAME.fullmatch(name) and not 1800 <= counts[0] <= 2100:
        return all(a < b for a, b in pairwise(counts))
    return counts[0] <= 1 and all(b == a + 1 for a, b in pairwise(counts))


def is_compact_date(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if not is_missing(cell)]
    return bool(filled) and all(map(_COMPACT_DATE.fullmatch, filled))


def _whole_numbers(cells: list[str]) -> list[float]:
    """Bare whole numbers from 0 up, which programs may also save as 1.0 or 1.000e+00."""
    values = [
        form.value(cell, min(form.marks))
        for cell, form in zip(*parse_cells(cells), strict=True)
        if form and not (form.ambiguous or form.negative or form.unit(cell))
    ]
    return [value for value in values if value.is_integer()]


def _fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
