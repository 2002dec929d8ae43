"""Notebook 12: a layer's weights, the entropy curve and a kernel density."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from nnkit import plots
from nnkit.arrays import Matrix


def show_weights(layer: Matrix, inputs: Sequence[str]) -> None:
    """A layer's matrix as a grid of colours; its last row holds the biases."""
    limit, units = np.abs(layer).max(), layer.shape[1]
    with plots.figure("A grid of positive and negative weights.", size=(7.5, 4.2)) as ax:
        grid = ax.imshow(layer, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
        ax.set_yticks(range(len(layer)), [*inputs, "(bias)"])
        ax.set_xticks(range(units), range(1, units + 1))
        ax.set(xlabel="hidden unit", ylabel="input")
        ax.figure.colorbar(grid, label="weight")


def show_entropy() -> None:
    """The entropy of two classes, and the gain of splitting (4, 4) into (3, 1) and (1, 3)."""
    shares = np.linspace(0, 1, 201)
    bits = (entr(shares) + entr(1 - shares)) / np.log(2)
    side = bits[50]
    with plots.figure("Entropy is an arch: 0 for a pure group, 1 for an even mixture.") as ax:
        ax.plot(shares, bits, color=plots.INK)
        ax.plot([0.25, 0.75], [side, side], "^--", color=plots.BLUE, label="the two sides")
        ax.plot([0.5, 0.5], [side, 1], color=plots.ORANGE, linewidth=3, label="gain")
        ax.plot(0.5, 1, "o", color=plots.INK, label="the group")
        ax.set(xlabel="share of class 1", ylabel="entropy H (bits)")
        ax.legend(loc="lower center")


def show_density(values: ArrayLike, name: str, threshold: float) -> None:
    """A kernel density of `values`, shaded where they would pass the test `> threshold`."""
    centres = np.asarray(values, dtype=float)
    width = centres.std() / 3
    x = np.linspace(centres.min() - 3 * width, centres.max() + 3 * width, 400)
    bells = np.exp(-0.5 * ((x[:, None] - centres) / width) ** 2)
    bells /= len(centres) * width * np.sqrt(2 * np.pi)
    density = bells.sum(axis=1)
    alt = "Small bell curves add up to a smooth density, which is shaded above a threshold."
    with plots.figure(alt, size=(8, 2.8)) as ax:
        ax.plot(x, bells, color=plots.GREY, linewidth=0.6)
        ax.plot(centres, 0 * centres, "|", color=plots.INK, ms=10, label="training values")
        ax.plot(x, density, color=plots.BLUE, label="kernel density")
        allowed = f"queries after “> {threshold:g}: yes”"
        ax.fill_between(x, density, where=x > threshold, alpha=0.25, label=allowed)
        ax.set(xlabel=name, ylabel="density")
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
