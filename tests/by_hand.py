"""Independent answers: plain loops over the rows, sharing no code with the engine."""

import csv
import math
from fractions import Fraction

from harness.servers import ROOT


def rows_of(name):
    with (ROOT / f"src/descent_lab/data/sets/{name}.csv").open() as file:
        pairs = [(float(x), float(y)) for x, y in list(csv.reader(file))[1:]]
    return [x for x, _ in pairs], [y for _, y in pairs]


SIZES, PRICES = rows_of("sacramento")
THOUSANDS = [size / 1000 for size in SIZES]


def cost(xs, ys, a, b):
    return sum((a + b * x - y) ** 2 for x, y in zip(xs, ys, strict=True)) / (2 * len(xs))


def wave_cost(xs, ys, a, b):
    return sum((a * math.sin(b * x) - y) ** 2 for x, y in zip(xs, ys, strict=True)) / (2 * len(xs))


def gradient(xs, ys, a, b):
    errors = [a + b * x - y for x, y in zip(xs, ys, strict=True)]
    return sum(errors) / len(xs), sum(e * x for e, x in zip(errors, xs, strict=True)) / len(xs)


def slopes(function, a, b, h=1e-6):
    """Central differences."""
    return (
        (function(a + h, b) - function(a - h, b)) / (2 * h),
        (function(a, b + h) - function(a, b - h)) / (2 * h),
    )


def best_line(xs, ys):
    """In exact fractions."""
    xs, ys, m = [Fraction(x) for x in xs], [Fraction(y) for y in ys], len(xs)
    cross = m * sum(x * y for x, y in zip(xs, ys, strict=True)) - sum(xs) * sum(ys)
    b = cross / (m * sum(x * x for x in xs) - sum(xs) ** 2)
    a = (sum(ys) - b * sum(xs)) / m
    return float(a), float(b), float(cost(xs, ys, a, b))


def descend(xs, ys, a, b, alpha, steps, rule="batch", beta=0.9):
    path, va, vb = [(a, b)], 0.0, 0.0
    for _ in range(steps):
        da, db = gradient(xs, ys, a, b)
        if rule == "momentum":
            va, vb = beta * va + da, beta * vb + db
            da, db = va, vb
        a -= alpha * da
        if rule == "sequential":
            db = gradient(xs, ys, a, b)[1]
        b -= alpha * db
        path.append((a, b))
    return path


def gaps(xs, ys, path):
    """Each line's RMS distance from the best line, in standard deviations of y."""
    best_a, best_b, _ = best_line(xs, ys)
    best = [best_a + best_b * x for x in xs]
    spread = cost(xs, ys, sum(ys) / len(ys), 0)
    return [math.sqrt(cost(xs, best, a, b) / spread) for a, b in path]


def steps_to_converge(xs, ys, path):
    return 1 + max(step for step, gap in enumerate(gaps(xs, ys, path)) if gap > 1e-5)
