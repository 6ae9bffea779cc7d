"""Round numbers for defaults, sliders and axes."""

import math


def round_down(value: float, leading: tuple[float, ...] = (1, 2, 5)) -> float:
    """The largest of 1, 2, 5, 10, 20, … (or other leading digits) at or below a positive value."""
    mantissa, power = f"{value:.12e}".split("e")
    return float(f"{max(digit for digit in leading if digit <= float(mantissa))}e{power}")


def round_up(value: float, leading: tuple[float, ...] = (1, 2, 5)) -> float:
    """The smallest such number at or above a positive value."""
    mantissa, power = f"{value:.12e}".split("e")
    return float(f"{min(digit for digit in (*leading, 10) if digit >= float(mantissa))}e{power}")


def round_to(value: float, resolution: float) -> float:
    """Drop the decimal digits that are finer than a positive resolution."""
    return round(float(value), -math.floor(math.log10(resolution))) + 0.0
