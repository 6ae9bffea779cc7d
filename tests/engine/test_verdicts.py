import re

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import descent_lab as lab
from tests import by_hand
from tests.by_hand import PRICES, SIZES, THOUSANDS

EXACT_RULES = ["batch", "sequential", "momentum"]


def homes(**settings):
    return lab.descend("sacramento", **{"scaling": "units"} | settings)


def plain(alpha, steps, rule="batch"):
    return by_hand.descend(THOUSANDS, PRICES, 900, -100, alpha, steps, rule)


@pytest.mark.parametrize(
    ("rule", "alpha"), [("batch", 0.1), ("batch", 0.3), ("sequential", 0.4), ("momentum", 0.1)]
)
def test_converged_counts_the_steps_that_a_plain_loop_takes(rule, alpha):
    steps = by_hand.steps_to_converge(THOUSANDS, PRICES, plain(alpha, 1500, rule))
    assert homes(rule=rule, alpha=alpha).verdict.headline == f"Converged in {steps:,} steps."


@pytest.mark.parametrize("rule", EXACT_RULES)
def test_each_rule_has_its_own_limit_and_a_plain_loop_turns_there(rule):
    limit = homes(rule=rule).limits.limit
    below, above = (
        by_hand.gaps(THOUSANDS, PRICES, plain(share * limit, 1500, rule)) for share in (0.99, 1.01)
    )
    assert below[-1] < 1e-3
    assert above[-1] > 1e3
    kinds = [homes(rule=rule, alpha=share * limit).verdict.kind for share in (0.99, 1, 1.01)]
    assert kinds == ["converged", "oscillating", "diverged"]


def test_sequential_updates_are_stable_well_past_the_one_parameter_bound():
    bound = 2 / np.mean(np.square(THOUSANDS))
    assert by_hand.gaps(THOUSANDS, PRICES, plain(2 * bound, 300, "sequential"))[-1] < 1e-5
    assert homes(rule="sequential", alpha=2 * bound).verdict.kind == "converged"


def test_batch_limit_and_best_alpha_come_from_the_hessian():
    design = np.column_stack([np.ones(50), THOUSANDS])
    gentle, steep = np.linalg.eigvalsh(design.T @ design / 50)
    assert homes().limits[:2] == pytest.approx((2 / steep, 2 / (steep + gentle)))


@pytest.mark.parametrize("rule", EXACT_RULES)
def test_no_alpha_shrinks_the_error_faster_than_the_best(rule):
    def factor(alpha):
        """The long-run shrinking per step, from a plain loop on data whose best line is 0."""
        first, second = (
            np.array(by_hand.descend(THOUSANDS, [0] * 50, *start, alpha, 3, rule))
            for start in ((1, 0), (0, 1))
        )
        two = np.column_stack([first[2], second[2]])
        one = np.column_stack([first[1], second[1]])
        if rule == "momentum":  # θ[k+1] = (one + β)·θ[k] − β·θ[k−1]
            assert two == pytest.approx((one + 0.9 * np.eye(2)) @ one - 0.9 * np.eye(2))
            one = np.block([[one + 0.9 * np.eye(2), -0.9 * np.eye(2)], [np.eye(2), 0 * one]])
        return abs(np.linalg.eigvals(one)).max()

    limits = homes(rule=rule).limits
    others = [factor(alpha) for alpha in np.linspace(0, limits.limit, 200)]
    assert factor(limits.best) <= min(others) + 1e-6


@pytest.mark.parametrize("beta", [0.3, 0.7, 0.9, 0.97])
def test_the_best_alpha_with_momentum_needs_about_the_fewest_steps(beta):
    def steps(alpha):
        return homes(rule="momentum", beta=beta, alpha=alpha).needed

    limit, best, _ = homes(rule="momentum", beta=beta).limits
    assert steps(best) <= 1.05 * min(map(steps, np.geomspace(limit / 500, limit * 0.99, 60)))


def test_raw_square_feet_crawl_though_j_looks_flat():
    run = lab.descend("sacramento", alpha=1e-7)
    assert run.cost[-1] == pytest.approx(run.cost[-2], rel=1e-7)
    design = np.column_stack([np.ones(50), SIZES])
    step = np.eye(2) - 1e-7 * design.T @ design / 50
    best = np.array(by_hand.best_line(SIZES, PRICES)[:2])
    line = best + np.linalg.matrix_power(step, run.needed) @ ([900, -0.1] - best)
    assert by_hand.gaps(SIZES, PRICES, [line])[0] == pytest.approx(1e-5, rel=1e-4)
    assert run.verdict.kind == "crawling"
    assert f"about {run.needed / 1e8:.1f}×10⁸ steps" in run.verdict.headline
    assert "Scaling x cures this" in run.verdict.reason


def test_just_above_the_limit_is_diverged_while_j_still_falls():
    run = homes(alpha=0.46121, steps=100)
    assert run.cost[-1] < run.cost[0]
    assert run.verdict.headline == "Diverged: α = 0.46121 is above the limit, 0.4612."


def test_the_stated_growth_is_what_a_plain_loop_shows():
    *_, before, after = by_hand.gaps(THOUSANDS, PRICES, plain(0.6, 60))
    assert f"{after / before:.2g} times" in homes(alpha=0.6).verdict.reason


@pytest.mark.parametrize(
    "settings",
    [
        {"alpha": 0.6},
        {"alpha": 0.001},
        {"alpha": 0.4611},
        {"steps": 100},
        {"alpha": 2, "rule": "momentum"},
        {"alpha": 2, "rule": "sequential"},
        {"scaling": "none"},
    ],
)
def test_following_the_remedies_ends_in_convergence(settings):
    for _ in range(2):
        if remedy := homes(**settings).verdict.remedy:
            settings = settings | {remedy.setting: remedy.value}
    assert homes(**settings).verdict.kind == "converged"


def test_minibatch_hovers_at_the_stated_distance_or_diverges():
    run = homes(rule="minibatch", batch_size=5)
    assert run.verdict.kind == "hovering"
    lines = list(zip(run.theta0, run.theta1, strict=True))[-200:]
    distance = np.sqrt(np.mean(np.square(by_hand.gaps(SIZES, PRICES, lines)))) * np.std(PRICES)
    stated = float(re.search(r"about ([\d.]+)", run.verdict.reason)[1])
    assert stated == pytest.approx(distance, rel=0.05)
    wild = homes(rule="minibatch", batch_size=1, alpha=0.9, steps=200)
    assert wild.verdict.kind == "diverged"
    assert wild.cost[-1] > 1e6 * wild.cost[0]


@pytest.mark.parametrize(("batch_size", "steps"), [(1, 2000), (10, 2000), (10, 20_000)])
def test_a_minibatch_run_that_bursts_is_not_called_hovering(batch_size, steps):
    run = homes(rule="minibatch", batch_size=batch_size, alpha=0.48, steps=steps)
    assert run.cost.max() > 1e6 * run.cost[0]
    assert run.verdict.kind == "diverged"


def test_minibatch_converges_on_points_that_lie_on_a_line():
    run = lab.descend(([0, 1, 2, 3], [1, 3, 5, 7]), rule="minibatch", batch_size=1)
    assert run.verdict.kind == "converged"
    assert (run.theta0[-1], run.theta1[-1]) == pytest.approx((1, 2))


@given(
    seed=st.integers(0, 10**6),
    rule=st.sampled_from(EXACT_RULES),
    share=st.floats(0.01, 1.6),
    beta=st.sampled_from([0, 0.5, 0.9]),
)
def test_the_verdict_agrees_with_a_plain_loop_on_any_data(seed, rule, share, beta):
    assume(abs(share - 1) > 0.02)
    random = np.random.default_rng(seed)
    xs = random.normal(random.uniform(-3, 3), random.uniform(0.2, 2), 5).tolist()
    ys = random.normal(0, 1, 5).tolist()
    settings = {"rule": rule, "beta": beta, "theta0": 4, "theta1": -3, "steps": 400}
    alpha = share * lab.descend((xs, ys), **settings).limits.limit
    run = lab.descend((xs, ys), alpha=alpha, **settings)
    steps = 60 if run.verdict.kind == "diverged" else 800
    path = by_hand.descend(xs, ys, 4, -3, alpha, steps, rule, beta)
    if run.verdict.kind == "diverged":
        gaps = by_hand.gaps(xs, ys, path)
        assert max(gaps[40:]) > max(gaps[20:40])
    elif run.verdict.kind == "converged":
        assert run.needed == by_hand.steps_to_converge(xs, ys, path)
    else:
        assert run.verdict.kind == "crawling"
        assert by_hand.steps_to_converge(xs, ys, path) > 400
