"""Bytes turned into UTF-8 with Unix line ends."""

from descent_lab.errors import InputError

# Unicode and the Windows code pages. With rarer ones allowed, short files are guessed wrongly.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def decode(content: bytes) -> bytes:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best()
    if match is None:
        raise InputError("The file is neither text nor a workbook.")
    text = str(match).encode(errors="replace").replace(b"\0", b"").removeprefix(b"\xef\xbb\xbf")
    if b"\r" in text:
        # Python's csv module writes \r\r\n on Windows unless told otherwise.
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.rstrip(b"\n\x1a")
