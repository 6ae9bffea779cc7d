"""The sheets of an .xlsx, .xls or .ods workbook, as tab-separated text."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from descent_lab.data.limits import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from descent_lab.errors import InputError
from descent_lab.phrasing import listed, quoted

# calamine does not tell an oversized .ods or .xls file from a broken one.
_DAMAGED = (
    "The file is no readable workbook: it is damaged, has a password, "
    "spans too many cells or is of another kind."
)
_TOO_LARGE = "The workbook spans too many cells. Delete any stray cells far from the table."
# Rows, with room for titles, and characters.
_SHEET_LIMITS = (MAX_ROWS + 1000, 2 * MAX_BYTES)


class Sheet(NamedTuple):
    all_names: list[str]
    name: str
    text: str


def read_sheets(content: bytes, wanted: str | None) -> Generator[Sheet, None, None]:
    """The wanted sheet, or each in turn with the hidden ones last."""
    if content.startswith(b"PK"):
        _check_unpacked_size(content)
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_dump.py"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as dump:
        assert dump.stdin
        assert dump.stdout
        try:
            with suppress(OSError), dump.stdin:
                dump.stdin.write(f"{json.dumps([wanted, *_SHEET_LIMITS])}\n".encode() + content)
            messages = (json.loads(line) for line in dump.stdout if line.endswith(b"\n"))
            names: list[str] = next(messages, [])
            if names and wanted not in (None, *names):
                raise InputError(
                    f"There is no sheet {quoted(str(wanted))}. The sheets are {listed(names)}."
                )
            for name, text in messages:
                if text is None:
                    raise InputError(
                        f"Sheet {quoted(name)} is past the limit of {MAX_ROWS:,} rows "
                        f"or {_SHEET_LIMITS[1] >> 20} MB of text."
                    )
                yield Sheet(names, name, text)
            # Status 1 is an uncaught exception; any other is a limit that was hit.
            if status := dump.wait():
                raise InputError(_DAMAGED if status == 1 else _TOO_LARGE)
        finally:
            dump.kill()


def _check_unpacked_size(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise InputError(_DAMAGED) from None
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB."
        )
