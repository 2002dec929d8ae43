"""Checks that name a mistake. The engine knows no exercise: each assignment has a `probes.py`."""

from nnkit.checks.exercise import Fault, every_fault, expression, function, value
from nnkit.checks.judge import MISMATCH
from nnkit.checks.notebook import Checks

__all__ = ["MISMATCH", "Checks", "Fault", "every_fault", "expression", "function", "value"]
