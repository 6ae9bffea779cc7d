"""Watch gradient descent fit a line. These names are the documented Python interface."""

from descent_lab.api import check, cost, descend, fit, gradient, load
from descent_lab.errors import InputError

__all__ = ["InputError", "check", "cost", "descend", "fit", "gradient", "load"]
