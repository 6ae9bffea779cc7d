"""How the run ended, why, and what would help."""

from descent_lab.components.widgets import Node, element
from descent_lab.parsing import write
from descent_lab.scene.scene import Scene, button
from descent_lab.scene.stage import Stage


def layout() -> Node:
    told = element(
        "P",
        element("Strong", id="verdict-headline"),
        " ",
        element("Span", id="verdict-reason"),
        cls="told",
    )
    question = element("P", "Will it converge? Make a guess, then play to the end.", cls="question")
    remedy = element("Span", id="verdict-remedy", cls="told")
    return element("Div", told, question, remedy, id="verdict", role="status")


def draw(stage: Stage, scene: Scene) -> None:
    kind, headline, reason, remedy = stage.run.verdict
    scene.parts["verdict"] = kind
    scene.texts["verdict-headline"] = [headline]
    scene.texts["verdict-reason"] = [reason]
    if remedy:
        change = {remedy.setting: write(remedy.value), "step": "last"}
        scene.texts["verdict-remedy"] = [button(remedy.label, change)]
