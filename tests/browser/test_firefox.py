"""Debian ships no driver for Firefox, so this speaks WebDriver BiDi to it directly."""

import itertools
import json
import subprocess
from contextlib import closing, suppress

import pytest
import websocket

from harness.servers import free_port, wait_for

RIGHT_ARROW = "\ue014"


def connect(port):
    with suppress(ConnectionError):
        return websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", 60, suppress_origin=True
        )


@pytest.fixture
def firefox(tmp_path):
    port, ids, errors = free_port(), itertools.count(), []
    options = "--headless", "--profile", tmp_path, f"--remote-debugging-port={port}", "about:blank"

    def call(method, **params):
        socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
        while (message := json.loads(socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    with subprocess.Popen(["firefox-esr", *options], stderr=subprocess.DEVNULL) as process:
        try:
            with closing(wait_for(lambda: connect(port), 60)) as socket:
                call("session.new", capabilities={})
                call("session.subscribe", events=["log.entryAdded"])
                yield call
        finally:
            process.terminate()
    assert errors == []


def test_the_main_scene_converges_and_diverges_in_firefox(firefox, server):
    tab = {"context": firefox("browsingContext.getTree")["contexts"][0]["context"]}

    def value(expression):
        answer = firefox("script.evaluate", expression=expression, target=tab, awaitPromise=False)
        return answer["result"].get("value")

    def verdict():
        return value("document.getElementById('verdict')?.dataset.verdict")

    firefox("browsingContext.setViewport", viewport={"width": 1280, "height": 720}, **tab)
    firefox("browsingContext.navigate", url=f"{server.url}#alpha=0.44", wait="complete", **tab)
    assert wait_for(verdict) == "converged"
    painted = """((c) => c.getContext("2d").getImageData(0, 0, c.width, c.height).data
        .filter((value, i) => i % 4 === 0 && value === 0xd1).length
    )(document.querySelector("#contour > canvas"))"""
    assert value(painted) > 500
    assert value("document.documentElement.scrollHeight") == 720
    value("document.getElementById('alpha').focus()")
    presses = [{"type": kind, "value": RIGHT_ARROW} for kind in ("keyDown", "keyUp") * 8]
    firefox(
        "input.performActions", actions=[{"type": "key", "id": "keys", "actions": presses}], **tab
    )
    wait_for(lambda: verdict() == "diverged")
