"""Notebook 06: the roads that the chain rule follows, the worked example, and a forged digit."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from nnkit import plots
from nnkit.arrays import Matrix, Vector
from nnkit.figures.network import Place, diagram, graph


def chain() -> None:
    """The one road from an output unit's weight to the error."""
    alt = "Arrows lead from w to s, from s to f and from f to E, each marked with its derivative."
    with plots.figure(alt, size=(6.5, 1.2)) as ax:
        names = ["w", "s", "f", "E"]
        links = list(pairwise(names))
        graph(ax, {name: (j, 0) for j, name in enumerate(names)}, links)
        for j, (cause, effect) in enumerate(links):
            _label(ax, (j + 0.5, 0.15), f"∂{effect}/∂{cause}")
        for j, role in enumerate(["weight", "weighted sum", "output", "error"]):
            _label(ax, (j, -0.25), role, plots.GREY)


def fork() -> None:
    """The three roads from a hidden unit's weight to the error."""
    alt = "One road leads from w through the hidden sum to h, then forks through three sums to E."
    sums = {f"$s_{k}$": (3.2, 2.0 - k) for k in (1, 2, 3)}
    units = {"w": (0.0, 0.0), "$s_h$": (1, 0), "h": (2, 0), **sums, "E": (4.4, 0)}
    links = [("w", "$s_h$"), ("$s_h$", "h")]
    links += [link for s in sums for link in [("h", s), (s, "E")]]
    with plots.figure(alt, size=(7.5, 2.6)) as ax:
        graph(ax, units, links)
        _label(ax, (1.5, -0.5), "the hidden unit", plots.GREY)
        for k, (_, y) in enumerate(sums.values(), start=1):
            height = 0.5 * y + (0.2 if y >= 0 else -0.2)
            _label(ax, (2.6, height), f"$v_{k}$")
            _label(ax, (3.8, height), rf"$\delta_{k}$")


def worked_example() -> None:
    """The network of the hand calculation, after its forward pass."""
    weights = [[[2, 1], [-2, 3], [0, -1]], [[3], [-2], [-1]]]
    alt = "A 2-2-1 network, with the weights and the outputs that the next exercise lists."
    with plots.figure(alt, size=(7, 3.3)) as ax:
        columns = diagram(ax, weights, [["$x_1$", "$x_2$"], ["A", "B"], ["f"]])
        values = [["1", "0"], ["0.8808", "0.5"], ["0.6553"]]
        for column, texts in zip(columns, values, strict=True):
            for (x, y), text in zip(column, texts, strict=False):
                ax.text(x, y + 0.24, text, ha="center", weight="bold")


def forgery(original: Vector, forged: Vector, outputs: Matrix) -> None:
    """Two 8 × 8 images and their difference. `outputs` holds the network's ten for each."""
    alt = "A handwritten digit, a slightly altered copy, and the ink that was added or removed."
    with plots.figure(alt, columns=3, size=(8.5, 2.9)) as axes:
        for ax, image, f in zip(axes, (original, forged), outputs, strict=False):
            ax.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=1)
            ax.set_title(f"read as {np.argmax(f)} (output {f.max():.2f})")
        change = axes[2].imshow((forged - original).reshape(8, 8), cmap="RdBu", vmin=-1, vmax=1)
        axes[2].set_title("the difference")
        axes[2].figure.colorbar(change, label="ink added")
        for ax in axes:
            ax.set(xticks=[], yticks=[], xlabel="pixel column", ylabel="pixel row")


def _label(ax: Axes, place: Place, text: str, colour: str = plots.INK) -> None:
    ax.text(*place, text, ha="center", va="center", color=colour, size=11)
