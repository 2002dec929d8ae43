"""The helper package of the nnkit course on neural networks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnkit.estimators import NetworkClassifier, NetworkRegressor
    from nnkit.trepan import TrepanClassifier
    from nnkit.validation import cross_validate

__all__ = ["NetworkClassifier", "NetworkRegressor", "TrepanClassifier", "cross_validate"]

# scikit-learn takes a second to import, and the first notebooks never need it.
_HOMES = {
    "NetworkClassifier": "estimators",
    "NetworkRegressor": "estimators",
    "TrepanClassifier": "trepan",
    "cross_validate": "validation",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nnkit' has no attribute {name!r}")
    return getattr(import_module(f"nnkit.{_HOMES[name]}"), name)
