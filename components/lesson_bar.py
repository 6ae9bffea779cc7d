"""The open lesson's words."""

from descent_lab.components.widgets import Node, element, push_button
from descent_lab.lessons import LESSONS, neighbour
from descent_lab.scene.scene import Scene, button
from descent_lab.scene.stage import Stage


def layout() -> Node:
    def move(label: str, way: str) -> Node:
        name = f"{way}-lesson"
        return push_button(label, {"do": name}, id=name, data_when=f"has-{way}")

    words = element(
        "P",
        element("Strong", id="lesson-title"),
        " ",
        element("Span", id="lesson-text"),
        " ",
        element("Span", id="lesson-try"),
    )
    moves = element("Div", move("Previous", "previous"), move("Next", "next"), cls="moves")
    return element(
        "Section", words, moves, id="lesson", aria_label="Lesson", data_when="lesson !hide-lesson"
    )


def draw(stage: Stage, scene: Scene) -> None:
    name = stage.view.lesson
    if name is None:
        return
    lesson = LESSONS[name]
    scene.flags.append("lesson")
    for way, direction in (("previous", -1), ("next", 1)):
        if neighbour(name, direction):
            scene.flags.append(f"has-{way}")
    scene.texts["lesson-title"] = [f"{lesson.title}."]
    scene.texts["lesson-text"] = [lesson.text]
    # The words describe the lesson's own scene, so offer the way back to it.
    suggestion = button(f"Try: {lesson.suggestion}", lesson.change)
    scene.texts["lesson-try"] = [suggestion, " ", button("Restart", {"lesson": name})]
