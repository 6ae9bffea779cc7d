"""Which rows each mini-batch step uses, and what those rows do to a line."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from descent_lab.engine.arrays import Floats, Integers, Pair
from descent_lab.engine.rules import Gradient


class Batches:
    """Each epoch shuffles the rows and deals them out; its last batch may be short."""

    def __init__(self, m: int, size: int, seed: int, count: int) -> None:
        self.size = min(size, m)
        self.per_epoch = -(-m // self.size)
        epochs = -(-count // self.per_epoch)
        # numpy promises never to change a bit generator's stream, so links keep their run.
        keys = np.random.PCG64(seed).random_raw((epochs, m))
        dealt = np.full((epochs, self.per_epoch * self.size), -1)
        dealt[:, :m] = keys.argsort(axis=1)
        # One row for each step; −1 pads a short batch.
        self.rows: Integers = dealt.reshape(-1, self.size)[:count]
        self.sizes: Integers = (self.rows >= 0).sum(axis=1)

    def each(self) -> Iterator[Integers]:
        return (rows[:size] for rows, size in zip(self.rows, self.sizes.tolist(), strict=True))

    def means(self, values: Floats) -> Floats:
        """The mean of the values in each batch."""
        return np.asarray(np.append(values, 0.0)[self.rows].sum(axis=1) / self.sizes)


class LineBatches:
    """Each batch's own bowl, from four means, so that a step costs the same at any size."""

    def __init__(self, batches: Batches, x: Floats, y: Floats) -> None:
        self._means = [batches.means(values) for values in (x, x * x, y, x * y)]

    def gradients(self, steps: int) -> Iterator[Gradient]:
        columns = [means[:steps].tolist() for means in self._means]
        return (partial(_gradient, *means) for means in zip(*columns, strict=True))

    def safe_alpha(self) -> float:
        """Below this α no batch can make an error grow."""
        x, square = self._means[:2]
        return float(2 / ((1 + square) / 2 + np.hypot((1 - square) / 2, x)).max())

    def log_spread(self, alpha: float) -> float:
        """The log of the factor by which all these steps can pull two starts apart."""
        x, square = self._means[:2]
        hessians = np.stack([np.ones_like(x), x, x, square], axis=1).reshape(-1, 2, 2)
        maps, logs = np.eye(2) - alpha * hessians, 0.0
        while True:
            # Multiply neighbours pairwise, rescaling as we go so that nothing overflows.
            sizes = np.abs(maps).max(axis=(1, 2)).clip(min=1e-300)
            logs += float(np.log(sizes).sum())
            if len(maps) == 1:
                return logs
            maps /= sizes[:, None, None]
            paired = len(maps) // 2 * 2
            maps = np.concatenate([maps[1:paired:2] @ maps[:paired:2], maps[paired:]])


def _gradient(x: float, square: float, y: float, xy: float, theta0: float, theta1: float) -> Pair:
    return theta0 + theta1 * x - y, theta0 * x + theta1 * square - xy
