"""A program that reads a workbook on standard input and prints its sheets as text.

calamine allocates a sheet's whole rectangle, so a few bytes can ask for gigabytes, and Rust
aborts when it cannot have them. In a process of its own, with limits, that harms no server.

Input: a line of JSON (the wanted sheet or null, the most rows, the most characters), then the
workbook. Output, a line of JSON each: the sheet names, then each sheet's name and text.
"""

import contextlib
import io
import json
import sys

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 768 * 1024 * 1024
MAX_SECONDS = 30
LONGEST_CELL = 200
TOO_LARGE = 3


def limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_AS, MAX_MEMORY),
            (resource.RLIMIT_CPU, MAX_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ]:
            # The system may forbid a limit, or already have a lower one.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # With an exponent, a stored 1.234 cannot be mistaken for a typed 1.234 that means 1234.
        return f"{text}e0" if "." in text and "e" not in text else text
    text = " ".join(str(cell)[:LONGEST_CELL].replace("\0", "").split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def sheet_text(sheet: CalamineSheet, most_rows: int, most_characters: int) -> str | None:
    """Tab-separated lines, numbered as the sheet's rows are, or None if they are too long."""
    if sheet.start is None:
        return ""
    text = io.StringIO()
    for row in sheet.iter_rows():
        if row.count("") < len(row):
            text.write("\t".join(map(cell_text, row)))
            most_rows -= 1
        text.write("\n")
        if most_rows < 0 or text.tell() > most_characters:
            return None
    return text.getvalue().rstrip("\n")


def main() -> None:
    limit_resources()
    wanted, *limits = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    print(json.dumps([sheet.name for sheet in sheets]), flush=True)
    for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible):
        if wanted in (None, sheet.name):
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            print(json.dumps([sheet.name, sheet_text(cells, *limits)]), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (CalamineError, MemoryError) as error:
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            sys.exit(TOO_LARGE)
        raise
