"""The descent-lab command."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from descent_lab import api
from descent_lab.data.bundled import TITLES
from descent_lab.data.dataset import Dataset
from descent_lab.errors import InputError
from descent_lab.exports import step_table
from descent_lab.settings import RUN_SETTINGS

_HELP = {
    "scaling": "none (default), units or standard",
    "rule": "batch (default), sequential, minibatch or momentum",
    "alpha": "the learning rate (default: one that is stable for this data)",
    "theta0": "the starting intercept, in the data's units",
    "theta1": "the starting slope, in the data's units",
    "steps": "how many steps to take (default: 2000)",
    "batch_size": "rows in each mini-batch (default: 10)",
    "seed": "for shuffling mini-batches (default: 0)",
    "beta": "momentum's β (default: 0.9)",
    "vary": "theta0 or theta1: move only this parameter",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="descent-lab", description="With no command, serve the page.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole room")
    parser.add_argument("--port", type=int, default=8050, help="default: 8050")
    parser.add_argument("--workers", type=int, default=1, help="one for each core serves most")
    parser.add_argument("--prefix", default="/", help="a sub-path behind a proxy, such as /lab/")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.set_defaults(act=_serve)

    data = _Parser(add_help=False)
    data.add_argument("data", metavar="DATA", help=f"a file, or one of {', '.join(TITLES)}")
    for axis in "xy":
        data.add_argument(f"--{axis}", metavar="COL", help="a column's name or position from 1")
    data.add_argument("--sheet", help="a workbook's sheet")
    data.add_argument("--decimal", choices=("point", "comma"), help="the file's decimal mark")

    commands = parser.add_subparsers(metavar="COMMAND")
    commands.add_parser("fit", parents=[data], help="the exact best fit").set_defaults(act=_fit)
    trace = commands.add_parser("trace", parents=[data], help="every step of a run, as CSV")
    for name in (*RUN_SETTINGS, "vary"):
        trace.add_argument(f"--{name.replace('_', '-')}", help=_HELP[name])
    trace.set_defaults(act=_trace)
    check = commands.add_parser("check", parents=[data], help="find the slip in a printed run")
    check.add_argument("run", metavar="RUN", help="a file of θ0, θ1 rows, the start first")
    check.add_argument("--alpha", required=True, help="the α that the program used")
    check.add_argument("--scaling", default="none", help=_HELP["scaling"])
    check.set_defaults(act=_check)
    return parser


def _serve(options: argparse.Namespace) -> int:
    from descent_lab.web.serving import serve

    serve(options.host, options.port, options.workers, options.prefix, not options.no_browser)
    return 0


def _load(options: argparse.Namespace) -> Dataset:
    from descent_lab.data.reader import AmbiguousNumbers

    try:
        choices = {"sheet": options.sheet, "decimal": options.decimal}
        return api.load(options.data, options.x, options.y, **choices)
    except AmbiguousNumbers as error:
        raise InputError(f"{error} Add --decimal point or --decimal comma.") from None


def _report(data: Dataset, output: str) -> None:
    """Notes come only with a result, so that bad input stays a single line."""
    for note in data.notes:
        print(note, file=sys.stderr)
    sys.stdout.write(output)
    sys.stdout.flush()


def _fit(options: argparse.Namespace) -> int:
    data = _load(options)
    size = {"m": data.problem.summary.m, "dropped": data.dropped}
    answer = size | api.fit(data)._asdict() | {"x": data.x_label, "y": data.y_label}
    _report(data, json.dumps(answer) + "\n")
    return 0


def _trace(options: argparse.Namespace) -> int:
    data = _load(options)
    run = api.descend(data, **{name: getattr(options, name) for name in _HELP})
    _report(data, step_table(run))
    print(run.verdict, file=sys.stderr)
    return 0


def _check(options: argparse.Namespace) -> int:
    from descent_lab.data.reader import read_text

    data = _load(options)
    rows = read_text(api.read_file(options.run))
    diagnosis = api.check(data, rows, alpha=options.alpha, scaling=options.scaling)
    _report(data, f"{diagnosis}\n")
    return int(diagnosis.code != "correct")


def _with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """argparse takes the value in `--theta1 -1e-3` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-\.?\d", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        given = _with_negatives_attached(sys.argv[1:] if arguments is None else arguments)
        options = _parser().parse_args(given)
        return int(options.act(options))
    except InputError as error:
        print(f"descent-lab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted; keep Python from flushing again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
