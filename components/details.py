"""The tabs under the verdict. Only the open one is computed."""

from descent_lab.components import cost_curve, normal_equation, runs, this_step, which_alpha
from descent_lab.components.widgets import Node, element, tabs
from descent_lab.scene.scene import Scene
from descent_lab.scene.stage import Stage

_PANELS = {
    "cost": ("Cost by step", cost_curve.layout, cost_curve.draw),
    "step": ("This step", this_step.layout, this_step.draw),
    "alpha": ("Which α?", which_alpha.layout, which_alpha.draw),
    "runs": ("Runs", runs.layout, runs.draw),
    "normal": ("Normal equation", normal_equation.layout, normal_equation.draw),
}
_LINE_ONLY = ("alpha", "normal")


def layout() -> Node:
    titles = {name: panel[0] for name, panel in _PANELS.items()}
    choices = tabs("panel", "Details", titles, dict.fromkeys(_LINE_ONLY, "!wave"))
    bar = element("Div", choices, cost_curve.scale_switch(), cls="bar")
    panels = [
        element("Div", panel[1](), cls=f"panel panel-{name}", data_when=f"panel-{name}")
        for name, panel in _PANELS.items()
    ]
    return element(
        "Section",
        bar,
        *panels,
        id="details",
        cls="card",
        aria_label="Details",
        data_when="!hide-details",
    )


def draw(stage: Stage, scene: Scene) -> None:
    settings = stage.settings
    if stage.problem.is_wave and settings.panel in _LINE_ONLY:
        settings.panel = "cost"
    scene.flags.append(f"panel-{settings.panel}")
    if "details" not in settings.hide:
        _PANELS[settings.panel][2](stage, scene)
