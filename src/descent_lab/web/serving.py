"""Serving the page on Granian, which runs on Linux, macOS and Windows."""

import errno
import http.client
import os
import socket
import threading
import time
import webbrowser
from contextlib import closing
from functools import partial
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from descent_lab.errors import InputError
from descent_lab.web.factory import checked_prefix, create_app

# Enough that a few slow uploads leave threads for the class; more only fight over the GIL.
_THREADS = 6
_MOST_WORKERS = 64
# Without these, glibc keeps each thread's largest freed blocks: 20 MB more for a busy worker.
_MALLOC_THRESHOLDS = "MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"


def serve(host: str, port: int, workers: int, prefix: str, open_browser: bool) -> None:
    if not 1 <= port <= 65535:
        raise InputError("The port must be from 1 to 65535.")
    if not 1 <= workers <= _MOST_WORKERS:
        raise InputError(f"Workers must be from 1 to {_MOST_WORKERS}.")
    prefix, address = checked_prefix(prefix), _free_address(host, port)
    server = Granian(
        "descent-lab",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        backlog=4096,
        backpressure_timeout=10_000,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    )
    for name in _MALLOC_THRESHOLDS:
        os.environ.setdefault(name, str(2**21))
    near = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    announce = partial(_announce, near, port, prefix, open_browser, near != address)
    threading.Thread(target=announce, daemon=True).start()
    server.serve(target_loader=partial(_load, prefix), wrap_loader=False)


def _free_address(host: str, port: int) -> str:
    """Granian would share a busy port with whatever holds it, so try the port first."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, where = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            if os.name == "posix":  # lets a server restart at once; on Windows it would steal
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        raise InputError(f"Cannot serve on {host} port {port}: {error}") from None
    return str(where[0])


def _load(prefix: str) -> WSGIApplication:
    front = create_app(prefix).server.wsgi_app

    def compress() -> None:
        for file in front.files.values():
            file.compress()

    threading.Thread(target=compress, daemon=True).start()
    loaded: WSGIApplication = front
    return loaded


def _announce(host: str, port: int, prefix: str, open_browser: bool, is_public: bool) -> None:
    """Wait until a worker answers, then say where."""
    while True:
        time.sleep(0.1)
        try:
            with closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
                connection.request("GET", "/healthz")
                connection.getresponse()
            break
        except (OSError, http.client.HTTPException):
            continue
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}{prefix}"
    others = " Others reach it by this computer's network address." if is_public else ""
    print(f"Descent Lab is at {url} (Ctrl+C stops it).{others}", flush=True)
    if open_browser:
        webbrowser.open(url)
