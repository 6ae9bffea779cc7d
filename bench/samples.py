"""Data files of any size that nothing was tuned to."""

from pathlib import Path

import numpy as np

SIZES = (50, 25_000, 250_000)


def write_sample(folder: Path, rows: int, columns: int = 2) -> Path:
    random = np.random.default_rng(rows)
    area = random.gamma(6, 14, rows)
    rent = 210 + 9.5 * area + random.normal(0, 140, rows)
    table = np.column_stack([area, *random.uniform(100, 999, (columns - 2, rows)), rent])
    header = ",".join(["area", *(f"other{n}" for n in range(columns - 2)), "rent"])
    path = folder / f"rents-{rows}-{columns}.csv"
    np.savetxt(path, table, fmt="%.3f", delimiter=",", header=header, comments="")
    return path
