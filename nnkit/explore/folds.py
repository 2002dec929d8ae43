"""Notebook 09: which rows each fold tests, and the error that it finds."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from nnkit import datasets, plots
from nnkit.arrays import Indices
from nnkit.explore import controls
from nnkit.explore.canvas import Canvas
from nnkit.explore.explorer import Code, Explorer, explorer
from nnkit.folds import k_folds
from nnkit.rules import least_squares
from nnkit.units import augment

MOST_FOLDS = 30
UNUSED, TRAINED, TESTED, BOTH = range(4)
_COLOURS = np.array([[255, 255, 255], [200, 225, 242], [213, 94, 0], [34, 34, 34]], dtype=np.uint8)


@explorer
def explore_folds(
    make_folds: Callable[..., Sequence[tuple[Indices, Indices]]] | None = None,
) -> Explorer:
    """Cross-validate an Adaline on the heart table, in the folds of `make_folds(n, k, rng)`."""
    code = Code(make_folds, k_folds)
    patients = datasets.heart().dropna()
    d = 2.0 * patients.pop("diameter narrowing").to_numpy() - 1
    X, n = augment(pd.get_dummies(patients, drop_first=True).to_numpy(float)), len(d)

    canvas = Canvas("A stripe of training and test rows for each fold, beside its test error.", 2)
    table, chart = canvas.axes
    blank = np.zeros((1, n, 3))
    stripes = canvas.moving(table.imshow(blank, aspect="auto", extent=(0, n, 1, 0)))
    stripes.set_interpolation("nearest")
    table.set(xlabel="row of the table", ylabel="rounds, first to last", yticks=[])
    table.set_title("pale: trained on; dark: tested")
    chart.set(xlim=(-0.02, 0.62), ylim=(1, 0), yticks=[], title="dots: folds; line: their mean")
    chart.set(xlabel="test error", ylabel="rounds, first to last")
    dots = canvas.moving(chart.plot([], [], "o", color=plots.ORANGE)[0])
    mean = canvas.moving(chart.axvline(0, color=plots.INK))

    def draw(k: int, shuffle: int) -> str:
        folds = list(code(n, k, np.random.default_rng(shuffle)))
        roles, errors = np.full((len(folds), n), UNUSED), np.empty(len(folds))
        for i, (train, test) in enumerate(folds):
            roles[i, train] += TRAINED
            roles[i, test] += TESTED
            f = X[test] @ least_squares(X[train], d[train])
            errors[i] = np.mean((f >= 0) != (d[test] > 0))
        stripes.set_data(_COLOURS[roles])
        dots.set_data(errors, (np.arange(len(folds)) + 0.5) / len(folds))
        mean.set_xdata([errors.mean()] * 2)
        once = np.sum(np.sum(roles >= TESTED, axis=0) == 1)
        leak = " Black rows are on both sides of a split." if (roles == BOTH).any() else ""
        return (
            f"Mean error {errors.mean():.1%}; single folds from {errors.min():.1%} to "
            f"{errors.max():.1%}. {once} of {n} rows are tested exactly once.{leak}"
        )

    sliders = {
        "k": controls.slider("folds k", 2, MOST_FOLDS, 5),
        "shuffle": controls.slider("shuffle", 1, 20, 1),
    }
    return Explorer(canvas, sliders, draw, [code])
