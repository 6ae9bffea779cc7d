import numpy as np
import pytest

import descent_lab as lab
from descent_lab.data.packing import own_dataset, to_link
from tests import by_hand
from tests.by_hand import PRICES, THOUSANDS
from tests.scenes import column, scene_at, unpack


def trace_of(scene, plot="contour"):
    return scene["backdrops"][plot]["figure"]["data"][0]


def marks_of(scene, kind, plot="contour"):
    return [mark for mark in scene["marks"][plot] if mark["kind"] == kind]


def test_the_contour_holds_j_at_each_node_of_an_asymmetric_grid():
    trace = trace_of(scene_at("zoom=100,900,-400,-150"))
    costs, heights = unpack(trace["customdata"]), unpack(trace["z"])
    rows, columns = costs.shape
    assert rows != columns
    expected = [
        by_hand.cost(
            THOUSANDS, PRICES, trace["x0"] + i * trace["dx"], trace["y0"] + j * trace["dy"]
        )
        for j in range(rows)
        for i in range(columns)
    ]
    assert costs.ravel() == pytest.approx(expected, rel=1e-6)
    # The bands are drawn from heights, which must fall wherever J rises.
    assert (np.diff(heights.ravel()[np.argsort(expected)].astype(int)) <= 0).all()


def test_the_surface_holds_j_with_theta0_along_x():
    trace = trace_of(scene_at("view=3d"))
    expected = by_hand.cost(THOUSANDS, PRICES, trace["x"][40], trace["y"][20])
    assert unpack(trace["z"])[20, 40] == pytest.approx(expected)


@pytest.mark.parametrize(("scaling", "is_equal"), [("units", 1), ("standard", 1), ("none", 0)])
def test_axes_share_a_scale_or_say_that_angles_are_stretched(scaling, is_equal):
    scene = scene_at(f"scaling={scaling}")
    assert ("scaleanchor" in scene["backdrops"]["contour"]["figure"]["layout"]["yaxis"]) == is_equal
    assert ("stretched" in scene["texts"]["contour-note"][0]) != is_equal


def test_the_view_frames_the_start_and_the_minimum_but_holds_during_a_drag():
    usual = scene_at()["backdrops"]["contour"]["window"]
    left, right, bottom, top = scene_at("theta0=-4000&theta1=2")["backdrops"]["contour"]["window"]
    assert left < -4000 < 1.35 < right
    assert bottom < 143 < 2000 < top
    dragged = scene_at("theta0=-4000&theta1=2", hold={"contour": usual})
    assert (dragged["backdrops"]["contour"]["window"], dragged["stale"]) == (usual, True)


def test_the_slice_keeps_its_point_on_the_curve_and_its_tangent_true():
    scene = scene_at("view=slice&theta0=40&theta1=0.3")
    along = column(scene, "run.theta1")
    costs = [by_hand.cost(THOUSANDS, PRICES, 40, b) for b in along]
    assert column(scene, "run.cost") == pytest.approx(costs)
    curve = marks_of(scene, "line")[0]
    assert np.interp(along, curve["x"], curve["y"]) == pytest.approx(costs, rel=2e-3)
    rise, run = column(scene, "tangent.y") - costs, column(scene, "tangent.x") - along
    slopes = [by_hand.gradient(THOUSANDS, PRICES, 40, b)[1] for b in along]
    assert rise / run == pytest.approx(slopes, abs=1e-6)


def test_sequential_steps_are_two_half_steps_beside_the_simultaneous_path():
    scene = scene_at("rule=sequential")
    beside, run = marks_of(scene, "trail")
    x, y = column(scene, run["x"]), column(scene, run["y"])
    (a0, b0), (a1, b1) = by_hand.descend(THOUSANDS, PRICES, 900, -100, 0.1, 1, "sequential")
    assert [*x[:3], *y[:3]] == pytest.approx([a0, a1, a1, b0, b0, b1])
    together = by_hand.descend(THOUSANDS, PRICES, 900, -100, 0.1, 1)[1]
    assert column(scene, beside["y"])[1] == pytest.approx(together[1])


def test_the_ringed_rows_are_the_ones_that_make_the_next_step():
    scene = scene_at("rule=minibatch&batch_size=5")
    rows = column(scene, "batch.rows").reshape(-1, 5)[3]
    xs, ys = column(scene, "batch.x")[rows] / 1000, column(scene, "batch.y")[rows]
    path = np.column_stack([column(scene, "run.theta0"), column(scene, "run.theta1")])
    assert by_hand.descend(xs, ys, *path[3], 0.1, 1)[1] == pytest.approx(path[4])


def test_which_alpha_plots_the_steps_that_runs_take():
    marks = scene_at("panel=alpha")["backdrops"]["which-alpha"]["marks"]
    curve = next(mark for mark in marks if mark["kind"] == "line")
    for alpha, steps in list(zip(curve["x"], curve["y"], strict=True))[20:50:6]:
        run = lab.descend("sacramento", scaling="units", alpha=alpha, steps=100_000)
        assert steps == run.needed


def test_only_the_open_tab_is_computed():
    scene = scene_at()
    assert (set(scene["backdrops"]), scene["tables"]) == ({"hypothesis", "contour", "cost"}, {})


def test_a_column_name_is_escaped_for_plotly():
    data = own_dataset([1, 2], [3, 5], "t", "<a href='x'>size</a>", "y")
    layout = scene_at(f"points={to_link(data)}")["backdrops"]["hypothesis"]["figure"]["layout"]
    assert layout["xaxis"]["title"]["text"] == "&lt;a href='x'&gt;size&lt;/a&gt;"


def test_a_checked_run_is_framed_around_its_own_start():
    def window(link):
        return scene_at(f"theta0=0&theta1=0&{link}")["backdrops"]["contour"]["window"]

    left, right, bottom, top = window("theirs=0,0,0,1,50,0.1")
    assert left < 0 < right < 900
    assert bottom < 0 < 143.4 < top
    # A run that starts at the best fit has nothing to frame.
    theta0, theta1, _ = lab.fit("sacramento")
    assert window(f"theirs=0,{theta0},{theta1}") == window("")
