"""Diagrams of networks: units as circles, weights as links, inputs on the left."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike

from nnkit import plots
from nnkit.arrays import Matrix

Place = tuple[float, float]

UNIT = 26  # a circle's diameter, in points


def places(sizes: Sequence[int], *, bias: bool = True) -> list[Matrix]:
    """The (x, y) of each layer's units, top first. With `bias`, a feeding layer ends in its 1."""
    columns = []
    for j, size in enumerate(sizes):
        rows = np.arange(size + (bias and j < len(sizes) - 1))
        columns.append(np.column_stack([np.full(len(rows), j), rows.mean() - rows]))
    return columns


def diagram(
    ax: Axes,
    weights: Sequence[ArrayLike],
    names: Sequence[Sequence[str]] = (),
    *,
    numbers: bool = True,
    bias: bool = True,
) -> list[Matrix]:
    """Draw a layered network, and return the `places` of its units.

    Positive weights are solid and blue, negative ones dashed and orange, and zeros are left out.
    `names` holds the text in the circles, a list for each layer from the inputs on.
    """
    matrices = [np.asarray(W, dtype=float) for W in weights]
    sizes = [len(matrices[0]) - 1, *(W.shape[1] for W in matrices)]
    columns = places(sizes, bias=bias)
    for j, W in enumerate(matrices):
        for i, k in np.argwhere(W[: len(columns[j])]):
            start, end, w = columns[j][i], columns[j + 1][k], W[i, k]
            colour, dashes = (plots.BLUE, "-") if w > 0 else (plots.ORANGE, "--")
            ax.plot(*np.transpose([start, end]), dashes, color=colour, linewidth=1.3)
            if numbers:
                # Links cross half way, so a number stands nearer one end.
                x, y = start + (0.27 if W.shape[1] > 1 else 0.45) * (end - start)
                paper = {"facecolor": "white", "edgecolor": "none", "pad": 1}
                ax.text(x, y, f"{w:+.3g}".replace("-", "−"), ha="center", va="center", bbox=paper)
    for j, column in enumerate(columns):
        for i, place in enumerate(column):
            if i == sizes[j]:
                _unit(ax, place, "1", computes=False, shape="s")
            else:
                _unit(ax, place, names[j][i] if j < len(names) else "", computes=j > 0)
    _frame(ax, np.vstack(columns))
    return columns


def graph(ax: Axes, units: Mapping[str, Place], links: Iterable[tuple[str, str]]) -> None:
    """Draw named units and the arrows between them. An arrow that points leftwards is curved."""
    fed = set()
    for source, target in links:
        start, end = units[source], units[target]
        back = end[0] < start[0]
        arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=12)
        arrow.shrinkA = arrow.shrinkB = UNIT / 2
        arrow.set(color=plots.ORANGE if back else plots.INK)
        arrow.set_connectionstyle("arc3", rad=0.6 if back else 0)
        ax.add_patch(arrow)
        fed.add(target)
    for name, place in units.items():
        _unit(ax, np.array(place), name, computes=name in fed)
    _frame(ax, np.array(list(units.values())))


def _unit(ax: Axes, place: Matrix, name: str, *, computes: bool, shape: str = "o") -> None:
    size, fill = UNIT if shape == "o" else 0.7 * UNIT, "#E4E4E4" if computes else "white"
    ax.plot(*place, shape, markersize=size, mfc=fill, mec=plots.INK, zorder=4, clip_on=False)
    ax.text(place[0], place[1], name, ha="center", va="center", zorder=5)


def _frame(ax: Axes, centres: Matrix) -> None:
    (left, bottom), (right, top) = centres.min(axis=0), centres.max(axis=0)
    ax.set(xlim=(left - 0.25, right + 0.25), ylim=(bottom - 0.35, top + 0.35))
    ax.set_axis_off()
