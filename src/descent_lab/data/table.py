"""A user's table, and the reading of two of its columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from descent_lab.data import limits
from descent_lab.data.body import collect, load_clean
from descent_lab.data.column import Column
from descent_lab.data.dialect import find_dialect, lines_of, size_of_lines
from descent_lab.data.layout import count_numbers, find_layout
from descent_lab.data.numerals import COMMA, POINT
from descent_lab.data.roles import find_column, is_compact_date, is_index, numeric_columns
from descent_lab.errors import InputError
from descent_lab.phrasing import counted, on_lines, quoted

PREVIEW_ROWS = 5


@dataclass(frozen=True)
class Reading:
    """Finite x and y values, with what the user should know about how they were read."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    x_label: str
    y_label: str
    dropped: int
    notes: list[str]


class Table:
    """A table whose shape is known from a sample. Only `pick` reads every row."""

    def __init__(self, text: bytes, sheets: Sequence[str] = (), sheet: str | None = None) -> None:
        """`text` is UTF-8 with Unix line ends, and tab-separated if it comes from a sheet."""
        self.sheets = list(sheets)
        self.sheet = sheet
        self._line_count = text.count(b"\n") + 1
        _check_lines(text, self._line_count)
        self._dialect, self._text = find_dialect(text, "\t" if sheets else None)
        self._layout = layout = find_layout(self._text, self._dialect)
        self._check_rows()

        width = len(layout.header)
        rows = [_padded(row.cells, width) for row in layout.rows] + list(self._later_rows())
        cells = [[row[j] for row in rows] for j in range(width)]
        used = [j for j in range(width) if layout.header[j] or any(map(str.strip, cells[j]))]
        # Empty margins are no columns, and do not count towards a position.
        self._margin, end = (used[0], used[-1] + 1) if used else (0, width)
        self._cells = cells[self._margin : end]
        self._header = layout.header[self._margin : end]
        self.names = [name or f"column {i}" for i, name in enumerate(self._header, 1)]
        self.preview = [row[self._margin : end] for row in rows[:PREVIEW_ROWS]]
        if sheets:
            self.preview = [[without_marker(cell) for cell in row] for row in self.preview]
        self._numeric = numeric_columns([count_numbers(column) for column in self._cells])

    def positions(self, x: str | None, y: str | None) -> tuple[int, int]:
        """0-based columns for two names or positions from 1, with defaults for None."""
        x_at = None if x is None else find_column(self.names, x)
        y_at = None if y is None else find_column(self.names, y)
        free = [i for i in self._numeric if i not in (x_at, y_at)]
        needed = (x_at is None) + (y_at is None)
        if len(free) < needed:
            raise InputError("The table has fewer than two columns of numbers.")
        while len(free) > needed > 0 and self._labels_rows(free[0]):
            del free[0]
        return free[0] if x_at is None else x_at, free[-1] if y_at is None else y_at

    def pick(self, x: int, y: int, decimal: str | None = None) -> Reading:
        """Read two columns. `decimal` is "point", "comma", or None to decide for each."""
        if decimal not in (None, POINT, COMMA):
            raise InputError(f'The decimal mark is "point" or "comma", not {quoted(str(decimal))}.')
        if not (0 <= x < len(self.names) and 0 <= y < len(self.names)):
            raise InputError(f"The table has only {counted(len(self.names), 'column')}.")
        samples = (Column(self.names[i], self._cells[i]) for i in self._numeric)
        nearby = {mark for column in samples for mark in column.proven_marks()}
        source = (self._text, self._dialect, self._layout, x + self._margin, y + self._margin)
        notes = list(self._layout.notes)
        dropped = 0
        if self._points_are_decimal(decimal, nearby) and (clean := load_clean(*source)):
            xs, ys = clean
        else:
            xs, ys, dropped = self._read_with_care(x, y, decimal, nearby, notes)
        notes += [
            f"Column {quoted(self.names[i])} looks like dates written as YYYYMMDD. "
            "They are read as plain numbers, which jump at the end of each month."
            for i in sorted({x, y})
            if is_compact_date(self._cells[i])
        ]
        if _ends_in_sum(xs) and _ends_in_sum(ys):
            notes.append("The last row is the sum of the others. Remove it if it is a total.")
        return Reading(xs, ys, self.names[x], self.names[y], dropped, notes)

    def _read_with_care(
        self, x: int, y: int, decimal: str | None, nearby: set[str], notes: list[str]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64], int]:
        body = collect(self._text, self._dialect, self._layout, x + self._margin, y + self._margin)
        columns = []
        for position, cells in ((x, body.x), (y, body.y)):
            columns.append(Column(self.names[position], cells))
            cells.clear()  # The column holds a copy.
        nearby = nearby.union(*(column.proven_marks() for column in columns))
        values = []
        for column in columns:
            numbers, remarks = column.read(decimal, nearby, self._habits())
            if not np.isfinite(numbers).any():
                example = next((f", only text like {quoted(c)}" for c in column.cells if c), "")
                raise InputError(f"Column {column.name} holds no numbers{example}.")
            values.append(numbers)
            notes += [remark for remark in remarks if remark not in notes]
        xs, ys = values
        usable = np.isfinite(xs) & np.isfinite(ys)
        if not usable.any():
            raise InputError(
                f"No row has a number in both {columns[0].name} and {columns[1].name}."
            )
        if unusable := np.flatnonzero(~usable).tolist():
            first = unusable[0]
            culprit = columns[1 if np.isfinite(xs[first]) else 0]
            notes.append(
                f"Dropped {counted(len(unusable), 'row')} without a usable x or y: "
                f"{on_lines([body.lines[i] for i in unusable])}. Line {body.lines[first]} has "
                f"{quoted(culprit.cells[first]) if culprit.cells[first] else 'nothing'} "
                f"in column {culprit.name}."
            )
        notes += body.notes()
        return xs[usable], ys[usable], len(unusable) + len(body.misshapen)

    def _habits(self) -> dict[str, str]:
        """The decimal mark that the separator implies for 1.234 and for 1,234."""
        if self._dialect.separator == ",":
            return {".": POINT, ",": POINT}
        return {".": POINT} if self._dialect.aligned else {}

    def _points_are_decimal(self, decimal: str | None, nearby: set[str]) -> bool:
        """Whether numpy may take any 1.234 at face value."""
        if decimal or nearby:
            return ({decimal} if decimal else nearby) == {POINT}
        return "." in self._habits() or not re.search(rb"\.\d{3}(?![\deE])", self._text)

    def _labels_rows(self, column: int) -> bool:
        name = self._header[column] if self._layout.has_header else None
        cells = self._cells[column][: len(self._layout.rows)]
        is_row_name = self._layout.has_row_names and column == 0
        return is_row_name or is_index(name, cells) or is_compact_date(cells)

    def _later_rows(self) -> Iterator[list[str]]:
        """Rows from all over the rest of the file, for the sake of columns that start empty."""
        text, first_rows = self._text, self._layout.rows
        start = size_of_lines(text, first_rows[-1].last_line)
        stride = (len(text) - start) // len(first_rows)
        while start < len(text):
            line_end = text.find(b"\n", start) + 1 or len(text)
            for row in self._dialect.rows([text[start:line_end].decode()]):
                if len(row.cells) == self._layout.width:
                    yield row.cells
            start = text.find(b"\n", start + stride) + 1 or len(text)

    def _check_rows(self) -> None:
        skipped = self._layout.skipped
        if self._line_count - skipped > limits.MAX_ROWS:
            rows = self._dialect.rows(islice(lines_of(self._text), skipped, None), skipped)
            if next(islice(rows, limits.MAX_ROWS, None), None):
                raise InputError(limits.TOO_MANY_ROWS)


def without_marker(cells: str) -> str:
    """Undo the exponent that marks a sheet's stored numbers as unambiguous."""
    return re.sub(r"(?<=\d)e0\b", "", cells)


def _check_lines(text: bytes, count: int) -> None:
    if count > limits.MAX_LINES:
        raise InputError(limits.TOO_MANY_ROWS)
    step = limits.MAX_LINE_BYTES
    if any(text.find(b"\n", end - step, end) < 0 for end in range(step, len(text), step)):
        raise InputError(f"The file has a line longer than {step >> 10} KB, so it is no table.")


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _ends_in_sum(values: NDArray[np.float64]) -> bool:
    with np.errstate(all="ignore"):
        return len(values) > 3 and bool(
            abs(values[:-1].sum() - values[-1]) < 1e-6 * abs(values[-1])
        )
