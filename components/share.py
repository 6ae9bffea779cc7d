"""The link to this view, and a QR code for the room."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from dash import Dash, Input, Output, dcc

from descent_lab.components.asking import text_in, view_in
from descent_lab.components.widgets import Node, dialog, element, native_input, push_button
from descent_lab.data.packing import MAX_LINK_POINTS
from descent_lab.errors import InputError

# A denser code than this cannot be scanned across a room.
_EASY_TO_SCAN = 600
_QR_CAPACITY = 2900


def layout() -> Node:
    link = native_input("text", id="share-link", readOnly=True, aria_label="Link to this view")
    return dialog(
        "share",
        "Share this view",
        element("Div", link, push_button("Copy", id="copy", cls="primary"), cls="bar"),
        element("Div", id="share-answer"),
        dcc.Store(id="share-question"),
    )


def register(app: Dash) -> None:
    @app.callback(Output("share-answer", "children"), Input("share-question", "data"))
    def answer(question: Any) -> list[Node]:
        try:
            return _answer(question)
        except InputError as error:
            return [element("P", str(error))]


def _answer(question: Any) -> list[Node]:
    import segno

    data, url = view_in(question).data, text_in(question, "url")
    nodes = []
    if len(url.encode()) <= _QR_CAPACITY:
        code = segno.make_qr(url, error="l").svg_data_uri(light="white")
        nodes.append(element("Img", src=code, alt="QR code of the link", id="qr"))
        if len(url) > _EASY_TO_SCAN:
            nodes.append(
                element("P", "This code is dense: scan it from close by, or send the link.")
            )
    else:
        nodes.append(element("P", "The link is too long for a QR code. Copy and send it instead."))
    if data.is_own and data.problem.summary.m > MAX_LINK_POINTS:
        too_many = (
            f"A link holds up to {MAX_LINK_POINTS} points, and this data has "
            f"{data.problem.summary.m:,}. Send the data file with it: whoever opens the link is "
            "asked for that file. "
        )
        download = push_button("Download the data", id="share-data", data_export="data")
        nodes.append(element("P", too_many, download))
    elif data.is_own:
        nodes.append(element("P", "Your points travel inside the link."))
    if _is_local(url):
        local = (
            "This address works only on this computer. To serve the room, start with "
            "descent-lab --host 0.0.0.0 and open the page by this computer's network address."
        )
        nodes.append(element("P", local))
    return nodes


def _is_local(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
