"""The baseline: an ordinary Dash app in which a change of α returns two whole figures."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import plotly.graph_objects as go
from dash import Dash, Input, Output, dcc, html

from descent_lab import load
from harness.servers import Server, free_port, running

size, price = load("sacramento").problem.rows
x = size / 1000
app = Dash(__name__)
server = app.server
app.layout = html.Div(
    [
        dcc.Slider(0.001, 0.5, 0.001, value=0.1, id="alpha", marks=None, updatemode="drag"),
        html.Div(
            [dcc.Graph(id=name, style={"width": "50%"}) for name in ("hypothesis", "contour")],
            style={"display": "flex"},
        ),
    ]
)


@app.callback(Output("hypothesis", "figure"), Output("contour", "figure"), Input("alpha", "value"))
def redraw(alpha: float) -> tuple[go.Figure, go.Figure]:
    path = [(900.0, -100.0)]
    for _ in range(200):
        theta0, theta1 = path[-1]
        errors = theta0 + theta1 * x - price
        path.append((theta0 - alpha * errors.mean(), theta1 - alpha * (errors * x).mean()))
    theta0s, theta1s = np.array(path).T
    across, up = np.linspace(-200, 1100, 100), np.linspace(-500, 250, 100)
    cost = np.square(across[None, :, None] + up[:, None, None] * x - price).mean(axis=2) / 2
    line = go.Scatter(x=size, y=theta0s[-1] + theta1s[-1] * x)
    circles = go.Scatter(x=theta0s, y=theta1s, mode="lines+markers")
    return (
        go.Figure([go.Scatter(x=size, y=price, mode="markers"), line]),
        go.Figure([go.Contour(x=across, y=up, z=cost), circles]),
    )


@contextmanager
def serving(workers: int) -> Iterator[Server]:
    port = free_port()
    options = "--workers", workers, "--bind", f"127.0.0.1:{port}", "--log-level", "error"
    with running([sys.executable, "-m", "gunicorn", *options, "bench.baseline:server"], port) as up:
        yield up
