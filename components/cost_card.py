"""The right plot, which shows the cost in one of three views."""

from descent_lab.components import contour, slice_view, surface
from descent_lab.components.widgets import Node, element, plot, push_button, tabs, zoom_buttons
from descent_lab.scene.scene import Scene, live
from descent_lab.scene.stage import Stage

_VIEWS = {"contour": contour.draw, "slice": slice_view.draw, "3d": surface.draw}


def layout() -> Node:
    vary = tabs("vary", "Parameter that moves", {"theta0": "θ₀", "theta1": "θ₁"})
    views = tabs("view", "View of the cost", {"contour": "Contour", "slice": "Slice", "3d": "3D"})
    handle = push_button(
        "",
        id="start-handle",
        aria_label="Start. Drag it, or move it with the arrow keys.",
        aria_describedby="start-spoken",
        data_when="!view-3d",
    )
    return element(
        "Section",
        element(
            "Div",
            element("H2", id="cost-title"),
            push_button("Clear yours", {"theirs": ""}, data_when="theirs"),
            element("Div", vary, data_when="view-slice"),
            element("Div", views, data_when="!hide-views"),
            cls="bar",
        ),
        plot(
            "contour",
            "The cost and the run's path",
            handle,
            element("Span", id="start-spoken", cls="spoken"),
            zoom_buttons("contour", data_when="view-contour"),
        ),
        element("P", id="contour-note", cls="note"),
        id="cost-card",
        cls="card",
    )


def draw(stage: Stage, scene: Scene) -> None:
    settings = stage.settings
    _VIEWS[settings.view](stage, scene)
    scene.flags.append(f"view-{settings.view}")
    if settings.theirs:
        scene.flags.append("theirs")
    scene.texts["cost-title"] = ["J(θ₀, θ₁) = ", live("run.cost", 5)]
    scene.texts["start-spoken"] = [f"theta 0 {settings.theta0:.5g}, theta 1 {settings.theta1:.5g}"]
