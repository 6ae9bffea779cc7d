import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import descent_lab as lab
from descent_lab.engine.arithmetic import work_rows, work_steps
from descent_lab.engine.rules import RULES
from descent_lab.engine.scaling import SCALINGS
from tests import by_hand
from tests.by_hand import PRICES, SIZES, THOUSANDS

SHIFT_AND_DIVISOR = {
    "none": (0, 1),
    "units": (0, 1000),
    "standard": (statistics.fmean(SIZES), statistics.pstdev(SIZES)),
}


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("rule", ["batch", "sequential", "momentum"])
def test_every_step_matches_a_plain_loop(rule, scaling):
    shift, divisor = SHIFT_AND_DIVISOR[scaling]
    alpha = 1e-7 if scaling == "none" else 0.1
    scaled = [(size - shift) / divisor for size in SIZES]
    path = by_hand.descend(scaled, PRICES, 900 - 0.1 * shift, -0.1 * divisor, alpha, 300, rule)
    lines = [(a - b * shift / divisor, b / divisor) for a, b in path]
    run = lab.descend("sacramento", rule=rule, scaling=scaling, alpha=alpha, steps=300)
    assert np.column_stack([run.theta0, run.theta1]) == pytest.approx(np.array(lines), rel=1e-8)
    assert run.cost == pytest.approx([by_hand.cost(SIZES, PRICES, *line) for line in lines])
    gradients = [by_hand.gradient(SIZES, PRICES, *line) for line in lines[:5]]
    assert np.column_stack(run.gradient)[:5] == pytest.approx(np.array(gradients))


@pytest.mark.parametrize("size", [1, 7, 25])
def test_minibatch_steps_use_the_rows_they_name_and_each_epoch_uses_all(size):
    run = lab.descend("sacramento", rule="minibatch", batch_size=size, scaling="units", steps=120)
    batches = [rows.tolist() for rows in run.batches.each()]
    a, b = 900, -100
    for step, rows in enumerate(batches[:120], 1):
        xs, ys = ([column[row] for row in rows] for column in (THOUSANDS, PRICES))
        a, b = by_hand.descend(xs, ys, a, b, 0.1, 1)[1]
        assert (run.theta0[step], run.theta1[step] * 1000) == pytest.approx((a, b))
    per_epoch = -(-50 // size)
    first, second = (
        [row for rows in batches[start : start + per_epoch] for row in rows]
        for start in (0, per_epoch)
    )
    assert sorted(first) == sorted(second) == list(range(50))
    assert first != second


def test_a_minibatch_run_depends_on_its_seed_and_not_on_its_length():
    def ending(seed, steps):
        return lab.descend("sacramento", rule="minibatch", seed=seed, steps=steps).theta1[40]

    assert ending(3, 40) == ending(3, 9000) != ending(4, 40)


def test_a_batch_of_every_row_is_batch_descent():
    whole = lab.descend("sacramento", rule="minibatch", batch_size=50, scaling="units")
    batch = lab.descend("sacramento", scaling="units")
    assert whole.theta1.tolist() == batch.theta1.tolist()
    assert whole.verdict == batch.verdict


def test_a_slice_moves_one_parameter_to_its_own_lowest_point():
    run = lab.descend("sacramento", vary="theta1", theta0=50, theta1=0.3, scaling="units")
    assert set(run.theta0) == {50}
    first = 300 - 0.1 * by_hand.gradient(THOUSANDS, PRICES, 50, 300)[1]
    assert run.theta1[1] * 1000 == pytest.approx(first)
    assert by_hand.gradient(THOUSANDS, PRICES, 50, run.theta1[-1] * 1000)[1] == pytest.approx(
        0, abs=1e-9
    )


@pytest.mark.parametrize("data", ["three-houses", "wave"])
@pytest.mark.parametrize("rule", RULES)
def test_the_arithmetic_on_show_adds_up_to_the_next_step(data, rule):
    problem, scaling = lab.load(data).problem, "none" if data == "wave" else "standard"
    run = lab.descend(data, rule=rule, batch_size=2, scaling=scaling, steps=6)
    work = work_steps(problem, run, np.arange(6))
    rows = work_rows(problem, run, np.arange(6), work, 100)
    assert work.new == pytest.approx(run.path[1:].T)
    assert np.nansum(rows.term0, axis=1) == pytest.approx(work.sums[0])
    assert np.nansum(rows.term1, axis=1) == pytest.approx(work.sums[1])
    assert np.isfinite(rows.x).sum(axis=1).tolist() == work.rows.tolist()


@given(
    data=st.sampled_from(["sacramento", "three-houses", "wave"]),
    rule=st.sampled_from(list(RULES)),
    power=st.floats(-100, 12),
    start=st.tuples(st.floats(-1e80, 1e80), st.floats(-1e80, 1e80)),
    steps=st.integers(0, 300),
)
def test_no_number_overflows_and_no_verdict_says_nan(data, rule, power, start, steps):
    theta0, theta1 = start
    run = lab.descend(data, rule=rule, alpha=10**power, theta0=theta0, theta1=theta1, steps=steps)
    assert np.isfinite([run.theta0, run.theta1, run.cost, *run.gradient]).all()
    assert (run.theta0[0], run.theta1[0]) == start
    assert not {"nan", "inf"} & set(str(run.verdict).replace(".", " ").split())
