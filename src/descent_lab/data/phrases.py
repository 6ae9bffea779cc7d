"""Users' text and line numbers, made fit for a one-line message."""

from collections.abc import Sequence

LISTED = 10
LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}…"'


def listed(items: Sequence[object]) -> str:
    shown = ", ".join(
        quoted(item) if isinstance(item, str) else str(item) for item in items[:LISTED]
    )
    return shown if len(items) <= LISTED else f"{shown} and {len(items) - LISTED:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def on_lines(lines: Sequence[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed(lines)}"
