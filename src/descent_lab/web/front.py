"""The WSGI layer in front of Dash. It knows every valid path, so all others are a real 404."""

import io
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from dash import Dash
from flask import Request, Response
from werkzeug.exceptions import HTTPException

from descent_lab.data.limits import MAX_BYTES
from descent_lab.errors import InputError
from descent_lab.web.api import CALLBACKS, TooLarge, read_json, reply
from descent_lab.web.offload import Busy
from descent_lab.web.site import gather

_STATUS: dict[type[InputError], int] = {TooLarge: 413, Busy: 429}


class Front:
    def __init__(self, app: Dash, prefix: str) -> None:
        self._prefix, self._dash = prefix, app.server.wsgi_app
        self.files = gather(app, prefix)
        self._callbacks = {f"{prefix}api/{name}": call for name, call in CALLBACKS.items()}
        self._dash_callbacks = {
            output: spec for output, spec in app.callback_map.items() if "callback" in spec
        }
        policy = (
            "default-src 'self'; script-src 'self'; "
            # Plotly writes inline styles, and draws exported images from data and blob addresses.
            "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
            "object-src 'none'; base-uri 'none'; form-action 'none'"
        )
        self._headers = [
            ("Content-Security-Policy", policy),
            ("X-Content-Type-Options", "nosniff"),
            ("Referrer-Policy", "no-referrer"),
        ]

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ, populate_request=False)
        try:
            response = self._answer(request)
        except InputError as error:
            response = reply(request, {"error": str(error)}, _STATUS.get(type(error), 400))
        except HTTPException as error:
            response = reply(request, {"error": error.description}, error.code or 400)
        start(response.status, [*response.headers, *self._headers])
        return [b"" if request.method == "HEAD" else response.get_data()]

    def _answer(self, request: Request) -> Response:
        path = request.path
        if request.method == "POST":
            if path in self._callbacks:
                return reply(request, self._callbacks[path](request))
            if path == f"{self._prefix}_dash-update-component":
                return self._ask_dash(request)
        elif request.method in ("GET", "HEAD"):
            if path in self.files:
                return self.files[path].answer(request)
            if path in ("/healthz", f"{self._prefix}healthz"):
                return Response(
                    "ok\n", mimetype="text/plain", headers={"Cache-Control": "no-store"}
                )
            if path + "/" == self._prefix:
                return Response(status=308, headers={"Location": self._prefix})
        return Response("Not found\n", 404, mimetype="text/plain")

    def _ask_dash(self, request: Request) -> Response:
        """Dash trusts a request's envelope, so it gets one that we made around the sent value."""
        sent = read_json(request, MAX_BYTES)
        try:
            spec = self._dash_callbacks[sent["output"]]
            value = sent["inputs"][0].get("value")
        except (LookupError, TypeError, AttributeError):
            raise InputError("The request names no callback of this page.") from None
        outputs: Any = spec["output"]
        envelope = {
            "output": sent["output"],
            "outputs": [each.to_dict() for each in outputs]
            if isinstance(outputs, list)
            else outputs.to_dict(),
            "inputs": [spec["inputs"][0] | {"value": value}],
        }
        try:
            body = orjson.dumps(envelope)
        except orjson.JSONEncodeError:
            raise InputError("The request is nested too deeply.") from None
        environ = request.environ | {
            "wsgi.input": io.BytesIO(body),
            "CONTENT_LENGTH": str(len(body)),
            "CONTENT_TYPE": "application/json",
            "HTTP_CONTENT_ENCODING": "",
        }
        response = Response.force_type(self._dash, environ)
        assert isinstance(response, Response)
        return response
