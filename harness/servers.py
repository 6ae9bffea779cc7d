"""Servers on loopback that stop when their block ends."""

import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parent.parent
Result = TypeVar("Result")


class Server(NamedTuple):
    process: subprocess.Popen[bytes]
    port: int
    url: str


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(check: Callable[[], Result], seconds: float = 20) -> Result:
    """The check's first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still {answer!r} after {seconds} s")
        time.sleep(0.02)
    return answer


def _answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(url, timeout=5):
            return True
    except OSError:
        return False


@contextmanager
def running(command: Sequence[object], port: int, path: str = "/", **more: Any) -> Iterator[Server]:
    url = f"http://127.0.0.1:{port}{path}"
    with subprocess.Popen([str(part) for part in command], **{"cwd": ROOT, **more}) as process:
        try:
            wait_for(lambda: process.poll() is not None or _answers(url), 60)
            if process.poll() is not None:
                raise RuntimeError(f"{command} ended with {process.returncode}")
            yield Server(process, port, url)
        finally:
            process.terminate()


@contextmanager
def lab(port: int = 0, workers: int = 1, prefix: str = "/", **more: Any) -> Iterator[Server]:
    """The page, started as users start it."""
    port = port or free_port()
    options = "--no-browser", "--port", port, "--workers", workers, "--prefix", prefix
    command = sys.executable, "-m", "descent_lab", *options
    with running(command, port, prefix, **{"stdout": subprocess.DEVNULL, **more}) as server:
        yield server
