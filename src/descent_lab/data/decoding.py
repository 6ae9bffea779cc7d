"""Bytes turned into UTF-8 with Unix line ends."""

from typing import TYPE_CHECKING

from descent_lab.errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Digits are the same in every code page, and further candidates garble more names than they save.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "latin_1"]


def decode(content: bytes) -> bytes:
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10)
    if not matches:
        raise InputError("The file is neither text nor a workbook.")
    text = str(min(matches, key=_rank)).encode(errors="replace")
    text = text.replace(b"\0", b"").removeprefix(b"\xef\xbb\xbf")
    if b"\r" in text:
        # Python's csv module writes \r\r\n on Windows unless told otherwise.
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.rstrip(b"\n\x1a")


def _rank(match: "CharsetMatch") -> tuple[bool, bool, float, bool]:
    """A table has too few letters for the library's own order, which goes by language."""
    names = match.could_be_from_charset
    return match.chaos >= 1, "utf_8" not in names, round(match.chaos, 1), "cp1252" not in names
