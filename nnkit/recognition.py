"""A network as a recogniser of several classes, which are numbered from 0."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Indices, Matrix, Vector
from nnkit.network import Network, predict
from nnkit.training import train

_Learner: TypeAlias = Callable[[Matrix, Indices], Callable[[Matrix], ArrayLike]]


def make_targets(labels: Indices, classes: int, low: float, high: float) -> Matrix:
    """One row an example: `high` in its class's column, and `low` in the others."""
    return np.where(np.eye(classes, dtype=bool)[labels], high, low)


def train_network(
    weights: Network,
    X: Matrix,
    D: Matrix,
    rate: float,
    momentum: float,
    batch_size: int,
    epochs: int,
) -> list[Network]:
    """The starting network, then the network after each epoch. The rows are taken in order."""
    run = train(
        weights, X, D, rate=rate, momentum=momentum, batch_size=batch_size, epochs=epochs,
        shuffle=False, snapshots=True,
    )  # fmt: skip
    assert run.snapshots is not None
    return run.snapshots


def classify(weights: Network, X: Matrix) -> Indices:
    """The number of the highest output for each row of `X`; in a tie, the first."""
    labels: Indices = predict(weights, X).argmax(axis=1)
    return labels


def decision_regions(weights: Network, xs: Vector, ys: Vector) -> Indices:
    """Entry [i, j] is the class of the point (xs[j], ys[i])."""
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)
    return classify(weights, grid.reshape(-1, 2)).reshape(len(ys), len(xs))


def stranger_accuracy(
    learn: _Learner, X: Matrix, labels: Indices, people: ArrayLike, strangers: ArrayLike
) -> float:
    """The accuracy on the rows of `strangers`, after learning from everybody else's."""
    test = np.isin(people, strangers)
    answer = learn(X[~test], labels[~test])
    return float(np.mean(answer(X[test]) == labels[test]))


def confusion_matrix(labels: Indices, answers: Indices, classes: int) -> Indices:
    """Entry [i, j] counts the examples of class i that were given the answer j."""
    counts = np.zeros((classes, classes), dtype=np.intp)
    np.add.at(counts, (labels, answers), 1)
    return counts


def weight_images(W: Matrix, rows: int, columns: int) -> Array:
    """Each unit's weights, without its bias, laid out as the picture that it looks at."""
    return W[:-1].T.reshape(-1, rows, columns)
