"""What the dialogs' Dash callbacks share: each is asked about the view on screen."""

from typing import Any

from descent_lab.errors import InputError
from descent_lab.scene.link import View, follow
from descent_lab.scene.request import read_request


def view_in(question: Any) -> View:
    return follow(read_request(question))


def text_in(question: Any, name: str) -> str:
    text = question.get(name) if isinstance(question, dict) else None
    if not isinstance(text, str):
        raise InputError(f"The request's {name} is malformed. Reload the page.")
    return text
