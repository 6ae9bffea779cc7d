"""The page's one frequent callback: a request in, a scene out."""

from typing import Any

import numpy as np

from descent_lab.components.page import draw_page
from descent_lab.data.packing import to_packet
from descent_lab.engine.problem import RowsNeeded
from descent_lab.scene.link import MissingData, address, follow
from descent_lab.scene.request import read_request
from descent_lab.scene.scene import Json, Scene
from descent_lab.scene.stage import Stage


def compose(body: Any) -> Json:
    request = read_request(body)
    scene = Scene(request)
    try:
        # Far along a diverging run some derived values overflow; the page says "too large".
        with np.errstate(all="ignore"):
            view = follow(request)
            stage = Stage(request, view)
            draw_page(stage, scene)
    except MissingData as error:
        return {"missing": str(error)}
    except RowsNeeded:
        return {"needsRows": True}

    step, last = view.settings.step, stage.run.steps
    if step is not None and step > last and not request.change and not request.have:
        view.notices.append(f"This run ends at step {last:,}, so that is shown, not step {step:,}.")
    written = view.settings.written()
    fragment, implied_step = address(view, written)
    choices = {"data": "own" if view.data.is_own else view.data.key, "lesson": view.lesson or ""}
    return scene.parts | {
        "address": fragment,
        "impliedStep": implied_step,
        "step": step,
        "movesStep": view.moves_step,
        "values": written | choices,
        "notices": view.notices,
        "own": to_packet(view.data) if view.is_new_data else None,
        "usesRows": stage.run.batches is not None,
        "stale": scene.is_stale,
        "flags": " ".join(scene.flags),
        "columns": scene.columns,
        "texts": scene.texts,
        "tables": scene.tables,
        "marks": scene.marks,
        "backdrops": scene.backdrops,
    }
