"""Early stopping on its own, for any learner. `training.train` has the same rule built in."""

from collections.abc import Callable
from typing import TypeVar

W = TypeVar("W")


def early_stopping(
    weights: W,
    one_epoch: Callable[[W], W],
    tuning_error: Callable[[W], float],
    patience: int,
    max_epochs: int,
) -> W:
    """The best weights met before `patience` epochs in a row bring no new lowest error."""
    best, lowest, best_epoch = weights, tuning_error(weights), 0
    for epoch in range(1, max_epochs + 1):
        weights = one_epoch(weights)
        if (error := tuning_error(weights)) < lowest:
            best, lowest, best_epoch = weights, error, epoch
        elif epoch - best_epoch >= patience:
            break
    return best
