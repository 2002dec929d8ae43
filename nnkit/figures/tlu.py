"""Notebook 01: a neuron, the unit that imitates it, and that unit's geometry."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from nnkit import geometry, plots


def neuron_and_unit() -> None:
    """A sketch of a nerve cell beside the diagram of a TLU."""
    alt = (
        "A neuron's dendrites lead to its cell body, and an axon leads away. Beside it, three "
        "inputs lead through weights to a sum and a threshold, and an output leads away."
    )
    with plots.figure(alt, columns=2, size=(9, 2.7)) as (cell, unit):
        for ax, title in [(cell, "a neuron"), (unit, "a threshold logic unit")]:
            ax.set(xlim=(-0.6, 8.4), ylim=(-2.4, 2.2), aspect="equal", title=title)
            ax.set_axis_off()
        _neuron(cell)
        _unit(unit)


def _neuron(ax: Axes) -> None:
    along = np.linspace(0, 1, 30)
    for height in (-1.4, 0, 1.4):
        wave = height * (1 - along**2) + 0.08 * np.sin(9 * along)
        ax.plot(1 + 2 * along, wave, color=plots.BLUE, linewidth=2.5)
        for twig in (-0.35, 0.35):
            ax.plot([1, 0.3], [height, height + twig], color=plots.BLUE)
            ax.plot(0.2, height + twig, "o", color=plots.ORANGE)
        ax.plot([7, 7.8], [0, height / 2], color=plots.BLUE)
    ax.add_patch(Circle((3.3, 0), 0.75, color=plots.BLUE))
    ax.plot(4 + 3 * along, 0.1 * np.sin(4 * np.pi * along), color=plots.BLUE, linewidth=4)
    names = {"synapses": (0.3, -2.3), "dendrites": (2.6, 1.5), "cell body": (3.7, -1.3)}
    for name, place in {**names, "axon": (5.6, 0.4)}.items():
        ax.text(*place, name, ha="center")


def _unit(ax: Axes) -> None:
    for i, height in enumerate((1.6, 0, -1.6), start=1):
        ax.text(0, height, f"$x_{i}$", ha="center", va="center", size=13)
        ax.text(1.1, 0.7 * height + 0.35, f"$w_{i}$", size=13, color=plots.ORANGE)
        _arrow(ax, (0.4, height), (2.6, 0.25 * height))
    for centre in (3.3, 5.9):
        ax.add_patch(Circle((centre, 0), 0.75, fill=False, color=plots.BLUE, linewidth=2))
    ax.text(3.3, 0, "Σ − θ", ha="center", va="center", size=12)
    ax.plot([5.45, 5.9, 5.9, 6.35], [-0.3, -0.3, 0.3, 0.3], color=plots.INK)
    for start, name in [(4.05, "$s$"), (6.65, "$f$")]:
        _arrow(ax, (start, 0), (start + 1.1, 0))
        ax.text(start + 0.5, 0.25, name, ha="center", size=13)
    ax.text(3.3, -1.3, "add up", ha="center")
    ax.text(5.9, -1.3, "s ≥ 0?", ha="center")


def normal_and_distance() -> None:
    """The AND unit's line, its normal, and the signed distance of a point from it."""
    alt = (
        "The line of the AND unit cuts off the corner (1, 1). The weight vector stands at right "
        "angles to it. A dashed path leads straight from the line to a point on the firing side."
    )
    w, theta, point = np.array([0.5, 0.5]), 0.75, np.array([1.9, 0.7])
    foot = point - geometry.signed_distance(w, theta, point) * w / np.linalg.norm(w)
    with plots.figure(alt, size=(6.2, 3.9)) as ax:
        ax.set(xlim=(-0.4, 2.4), ylim=(-0.4, 2.1), aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
        ax.fill([-0.6, 2.4, 2.4, -0.6], [2.1, -0.9, 2.1, 2.1], color=plots.ORANGE, alpha=0.08)
        plots.points(ax, geometry.binary_rows(2), [0, 0, 0, 1], ["output 0", "output 1"], size=70)
        plots.boundary(ax, [*w, -theta], label="s = 0")
        _arrow(ax, (0.25, 1.25), (0.75, 1.75), color=plots.GREEN, linewidth=2)
        ax.plot(*np.c_[foot, point], "--.", color=plots.INK)
        notes = {r"$\mathbf{w}$": (0.78, 1.75), r"$\mathbf{x}$": (1.95, 0.72), "$r$": (1.7, 0.33)}
        notes |= {r"$\mathbf{p}$": (1.23, 0.02), "s > 0": (1.7, 1.7), "s < 0": (0.2, 0.4)}
        for note, place in notes.items():
            ax.text(*place, note, size=12)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


def square(ax: Axes, d: ArrayLike, w: ArrayLike | None = None) -> None:
    """A Boolean function of two inputs on the corners of a square, with the line of `w`."""
    for corner, output in zip(geometry.binary_rows(2), np.asarray(d, dtype=int), strict=True):
        ax.plot(*corner, plots.MARKERS[output], color=plots.COLOURS[output], markersize=8)
    ax.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel="$x_1$", ylabel="$x_2$")
    if w is not None:
        plots.boundary(ax, w)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float], **style: Any) -> None:
    look = {"arrowstyle": "-|>", "color": plots.INK, "shrinkA": 0, "shrinkB": 0, **style}
    ax.annotate("", end, start, arrowprops=look)
