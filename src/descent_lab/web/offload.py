"""Reading large input in a child process.

A worker that parsed 25 MB itself would hold up a whole class and keep the memory.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from subprocess import DEVNULL, PIPE
from typing import Any, ParamSpec, TypeVar

from descent_lab.errors import InputError

SMALL_INPUT = 100_000
_TIME_LIMIT = 60
_slots = threading.BoundedSemaphore(2)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Busy(InputError):
    """Worth trying again shortly."""


def offload(
    size: float,
    work: Callable[Arguments, Result],
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Result:
    """Call `work`; in a child process if `size`, in bytes, is not small."""
    if size <= SMALL_INPUT:
        return work(*arguments, **keywords)
    if not _slots.acquire(timeout=0.05):
        raise Busy("The server is busy reading other large files. Try again in a moment.")
    try:
        result: Result | InputError = _ask_child((work, arguments, keywords))
    except (subprocess.TimeoutExpired, BrokenPipeError, EOFError, pickle.UnpicklingError):
        raise InputError("The file could not be read: it is damaged or too complex.") from None
    finally:
        _slots.release()
    if isinstance(result, InputError):
        raise result
    return result


def _ask_child(call: object) -> Any:
    # -P keeps the working folder, which may hold anything, off the import path.
    command = sys.executable, "-P", "-m", __name__
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child:
        assert child.stdin
        try:
            pickle.dump(call, child.stdin)  # dumps() would copy the file
            return pickle.loads(child.communicate(timeout=_TIME_LIMIT)[0])
        finally:
            child.kill()


def _serve_parent() -> None:
    work, arguments, keywords = pickle.load(sys.stdin.buffer)
    try:
        result = work(*arguments, **keywords)
    except InputError as error:
        result = InputError(str(error))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve_parent()
