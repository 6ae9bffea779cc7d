"""The one way in for users' tables: text files, pasted cells and workbooks."""

from contextlib import closing

from descent_lab.data.column import AmbiguousNumbers
from descent_lab.data.decoding import decode
from descent_lab.data.limits import MAX_BYTES, MAX_ROWS, TOO_MANY_BYTES, TOO_MANY_ROWS
from descent_lab.data.table import Reading, Table, without_marker
from descent_lab.errors import InputError
from descent_lab.phrasing import quoted

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "AmbiguousNumbers",
    "Reading",
    "Table",
    "is_workbook",
    "read_table",
    "read_text",
]


def is_workbook(content: bytes) -> bool:
    """Whether the content starts like a zip (.xlsx, .ods) or a compound file (.xls)."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_table(content: bytes, sheet: str | None = None) -> Table:
    """The table in a text, in the named sheet, or in the first sheet that holds one."""
    _check_size(content)
    if not is_workbook(content):
        if sheet is not None:
            raise InputError(f"The file is no workbook, so it has no sheet {quoted(sheet)}.")
        return Table(decode(content))

    from descent_lab.data.workbook import read_sheets

    refusals = []
    with closing(read_sheets(content, sheet)) as sheets:
        for names, name, text in sheets:
            try:
                return Table(text.encode(errors="replace"), names, name)
            except InputError as error:
                refusals.append(f"Sheet {quoted(name)}: {error}")
                # Passing over an oversized table would show other data in its place.
                if str(error) == TOO_MANY_ROWS:
                    raise InputError(refusals[-1]) from None
    raise InputError(refusals[0] if refusals else "The workbook has no sheets.")


def read_text(content: bytes) -> str:
    """A text file decoded, or a workbook's first non-empty sheet as tab-separated lines."""
    _check_size(content)
    if not is_workbook(content):
        return decode(content).decode()

    from descent_lab.data.workbook import read_sheets

    with closing(read_sheets(content, None)) as sheets:
        return next((without_marker(sheet.text) for sheet in sheets if sheet.text), "")


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise InputError(TOO_MANY_BYTES)
    if not content or content.isspace():
        raise InputError("The file is empty.")
