"""Reading large input in a child process.

A worker that parsed 25 MB itself would hold up a whole class and keep the memory.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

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
        child = subprocess.run(
            # -P keeps the working folder, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((work, arguments, keywords)),
            capture_output=True,
            timeout=_TIME_LIMIT,
            check=True,
        )
    except subprocess.SubprocessError:
        raise InputError("The file could not be read: it is damaged or too complex.") from None
    finally:
        _slots.release()
    result: Result | InputError = pickle.loads(child.stdout)
    if isinstance(result, InputError):
        raise result
    return result


def _serve_parent() -> None:
    work, arguments, keywords = pickle.load(sys.stdin.buffer)
    try:
        result = work(*arguments, **keywords)
    except InputError as error:
        result = InputError(str(error))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve_parent()
