"""The playback controls and the exact values of the current step."""

from descent_lab.components.figures import column
from descent_lab.components.widgets import Node, element, menu, native_input, push_button
from descent_lab.scene.frames import playback_times
from descent_lab.scene.scene import Scene, Text, live
from descent_lab.scene.stage import Stage
from descent_lab.settings import SPEEDS


def layout() -> Node:
    def icon(name: str, label: str) -> Node:
        return push_button("", id=name, cls="icon", aria_label=label, title=label)

    step_box = native_input("text", id="step-box", aria_label="Go to step", inputMode="numeric")
    transport = element(
        "Div",
        icon("reset", "Back to the start"),
        icon("step-back", "One step back"),
        push_button("Play", id="play"),
        icon("step-forward", "One step forward"),
        native_input("range", id="scrubber", min=0, max=1, step="any", aria_label="Step"),
        step_box,
        menu("speed", {speed: f"{speed}×" for speed in SPEEDS}, aria_label="Speed"),
        id="transport",
        data_when="!hide-player",
    )
    return element("Div", transport, element("P", id="readout"), id="player")


def draw(stage: Stage, scene: Scene) -> None:
    run, frames = stage.run, stage.frames
    for part in ("steps", "theta0", "theta1", "cost"):
        column(scene, stage.main, part)
    scene.column("time", playback_times(frames), "f4")
    scene.column("theta0", run.theta0[frames])
    scene.column("theta1", run.theta1[frames])
    readout: Text = ["Step ", live("run.steps", 9)]
    if not stage.settings.guess:
        readout.append(f" of {run.steps:,}")
    if run.batches:
        epochs = scene.column("epoch", (frames / run.batches.per_epoch).round(2))
        readout += [", epoch ", live(epochs, 9)]
    readout += ["\u2003θ₀ = ", live("theta0", 7), "\u2003θ₁ = ", live("theta1", 7)]
    scene.texts["readout"] = readout
