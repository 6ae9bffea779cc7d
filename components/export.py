"""Taking the run away: a table, a picture, a script and the data."""

from typing import Any

from dash import Dash, Input, Output, dcc, no_update

from descent_lab import exports
from descent_lab.components.asking import text_in, view_in
from descent_lab.components.widgets import Node, dialog, element, push_button
from descent_lab.engine.problem import RowsNeeded
from descent_lab.engine.run import descend
from descent_lab.errors import InputError

_KINDS = {
    "table": ("Step table", "θ, J and the gradient at every step, as CSV."),
    "image": ("Image", "Both plots as they are now, as a PNG for slides."),
    "script": ("numpy script", "A short program that repeats this batch run."),
    "data": ("Data", "The x and y in use, as CSV."),
}


def layout() -> Node:
    rows = [
        node
        for kind, (label, about) in _KINDS.items()
        for node in (push_button(label, id=f"export-{kind}", data_export=kind), element("P", about))
    ]
    return dialog(
        "export",
        "Export",
        element("Div", *rows, cls="choices"),
        element("P", id="export-message", role="status"),
        dcc.Store(id="export-question"),
        dcc.Download(id="download"),
    )


def register(app: Dash) -> None:
    @app.callback(
        Output("download", "data"),
        Output("export-message", "children"),
        Input("export-question", "data"),
    )
    def answer(question: Any) -> tuple[Any, str]:
        try:
            name, content = _file(question)
        except InputError as error:
            return no_update, str(error)
        except RowsNeeded:
            return no_update, "The request lacks the data's rows. Reload the page."
        return {"filename": name, "content": content}, ""


def _file(question: Any) -> tuple[str, str]:
    view, kind = view_in(question), text_in(question, "kind")
    if kind == "data":
        return "descent-lab-data.csv", exports.data_table(view.data)
    run = descend(view.data.problem, view.settings.plan, whole=False)
    if kind == "script":
        return "descent.py", exports.script(view.data, run)
    # Taking exactly the steps on view, as `trace --steps` does, gives the same digits as it.
    run = descend(view.data.problem, run.plan._replace(steps=run.steps))
    return "descent-lab-steps.csv", exports.step_table(run)
