"""The lessons, which are data: lessons.toml holds each one's scene and words."""

import tomllib
from importlib import resources
from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    scene: dict[str, str]  # settings, as in a link
    text: str
    suggestion: str
    change: dict[str, str]  # the suggestion, as a change of settings


_SOURCE = (resources.files("descent_lab") / "lessons.toml").read_text(encoding="utf-8")
LESSONS = {name: Lesson(**entry) for name, entry in tomllib.loads(_SOURCE).items()}


def neighbour(name: str | None, direction: int) -> str | None:
    """The next (+1) or previous (−1) lesson. With none open, the next is the first."""
    names = list(LESSONS)
    index = (names.index(name) if name in names else -1) + direction
    return names[index] if 0 <= index < len(names) else None
