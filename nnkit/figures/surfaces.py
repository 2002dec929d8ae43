"""Notebook 02: one unit's error over two of its weights, as a landscape or as a map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import QuadContourSet

from nnkit import plots
from nnkit.arrays import Matrix, Vector
from nnkit.descent import Curve


def landscape(ax: Any, X: Matrix, d: Vector, activation: Curve, reach: float) -> None:
    """E over the weight and the bias of a unit with one input, on three-dimensional axes."""
    heights = _heights(X, d, activation, reach, ())
    ax.plot_surface(*heights, cmap="Blues_r", rcount=41, ccount=41, edgecolor=plots.GREY, lw=0.15)
    ax.set(xlabel="weight", ylabel="bias", title="height: error E")
    ax.locator_params(nbins=4)
    ax.set_box_aspect(None, zoom=0.85)
    ax.view_init(elev=32, azim=-55)


def error_map(
    ax: Axes, X: Matrix, d: Vector, activation: Curve, reach: float, rest: Sequence[float] = ()
) -> QuadContourSet:
    """Contours of E, darker where lower, over the first two weights. `rest` holds the others."""
    first, second, errors = _heights(X, d, activation, reach, rest)
    # Levels in squares are evenly spaced rings on a bowl.
    levels = errors.min() + np.ptp(errors) * np.linspace(0, 1, 15) ** 2
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    ax.set(xlabel="$w_1$" if rest else "weight", ylabel="$w_2$" if rest else "bias")
    shades = [(*(1 - depth * np.array([1, 0.55, 0.3])), 1) for depth in np.linspace(0.7, 0, 14)]
    return ax.contourf(first, second, errors, levels, colors=shades)


def trail(ax: Axes, path: Matrix, **style: Any) -> None:
    """The weights in each row of `path`, joined up, with a square at the start."""
    look: dict[str, Any] = {"color": plots.INK, "marker": "o", "ms": 3, "lw": 1, **style}
    ax.plot(*np.transpose(path), **look)
    ax.plot(*path[0], "s", color=plots.INK)


def _heights(
    X: Matrix, d: Vector, activation: Curve, reach: float, rest: Sequence[float]
) -> tuple[Matrix, Matrix, Matrix]:
    ticks = np.linspace(-reach, reach, 121)
    first, second = np.meshgrid(ticks, ticks)
    weights = np.stack(np.broadcast_arrays(first, second, *rest), axis=-1)
    return first, second, 0.5 * np.sum((d - activation(weights @ X.T)) ** 2, axis=-1)
