"""Files that do not change while the server runs: compressed once, and named by their content."""

import hashlib
import threading
from collections.abc import Callable

import brotli
import deflate
from flask import Request, Response

_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": lambda content: brotli.compress(content, quality=9),
    # Browsers accept Brotli only over HTTPS, and a classroom server often has none.
    "gzip": lambda content: bytes(deflate.gzip_compress(content, 10)),
}
_TYPES = {"css": "text/css", "js": "text/javascript", "mjs": "text/javascript"}
_TYPES |= {"svg": "image/svg+xml", "json": "application/json", "html": "text/html"}


def content_hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


class StaticFile:
    def __init__(self, content: bytes, extension: str, forever: bool) -> None:
        """`forever` is for files whose address holds their hash; others are revalidated."""
        self._bodies = {"identity": content}
        self._type = _TYPES[extension]
        self._tag = content_hash(content)
        self._caching = "public, max-age=31536000, immutable" if forever else "no-cache"
        self._lock = threading.Lock()

    def body(self, encoding: str) -> bytes:
        if encoding not in self._bodies:
            with self._lock:
                if encoding not in self._bodies:
                    self._bodies[encoding] = _COMPRESSORS[encoding](self._bodies["identity"])
        return self._bodies[encoding]

    def compress(self) -> None:
        for encoding in _COMPRESSORS:
            self.body(encoding)

    def answer(self, request: Request) -> Response:
        headers = {"Cache-Control": self._caching, "Vary": "Accept-Encoding"}
        headers["ETag"] = f'W/"{self._tag}"'
        if request.if_none_match.contains_weak(self._tag):
            return Response(status=304, headers=headers)
        accepted = (name for name in _COMPRESSORS if request.accept_encodings[name])
        encoding = next(accepted, "identity")
        if encoding != "identity":
            headers["Content-Encoding"] = encoding
        return Response(self.body(encoding), mimetype=self._type, headers=headers)
