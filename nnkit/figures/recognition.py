"""Pictures for notebook 10: the vowel plane, a table of confusions, and rows of small images."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.image import AxesImage
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from nnkit import plots
from nnkit.arrays import Indices, Matrix

# In this order, no two neighbours in the plane get similar colours.
WORDS = ("heed", "hid", "head", "had", "hod", "hawed", "who'd", "hud", "hood", "heard")
F1_RANGE, F2_RANGE = (150, 1350), (450, 3700)  # Hz


def vowel_plane(ax: Axes, formants: Matrix, labels: Indices, *, hertz: bool = True) -> None:
    """The recordings, with each word written on the middle of its own."""
    plots.points(ax, formants, labels, size=26)
    halo = [withStroke(linewidth=3, foreground="white")]
    for label in np.unique(labels):
        x, y = formants[labels == label].mean(axis=0)
        ax.text(x, y, WORDS[label], ha="center", va="center", weight="bold", path_effects=halo)
    unit = "Hz" if hertz else "standardised by speaker"
    ax.set(xlabel=f"first formant ({unit})", ylabel=f"second formant ({unit})")
    if hertz:
        ax.set(xlim=F1_RANGE, ylim=F2_RANGE)


def shade_regions(ax: Axes, regions: ArrayLike) -> AxesImage:
    """Tint the whole vowel plane by a grid of classes, whose first row is the lowest."""
    return ax.imshow(
        regions, ListedColormap(plots.COLOURS), vmin=-0.5, vmax=len(WORDS) - 0.5, alpha=0.25,
        extent=(*F1_RANGE, *F2_RANGE), origin="lower", aspect="auto", interpolation="nearest",
    )  # fmt: skip


def confusion_table(ax: Axes, counts: ArrayLike, names: Sequence[str]) -> None:
    """A confusion matrix as shaded numbers. Zeros are left blank."""
    table = np.asarray(counts)
    ax.imshow(table, cmap="Blues", vmin=0, vmax=1.6 * table.max())
    for i, j in np.argwhere(table):
        ax.text(j, i, f"{table[i, j]:g}", ha="center", va="center")
    ax.set_xticks(range(len(names)), names, rotation=45, ha="right")
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="the network's answer", ylabel="the true class")


def image_row(
    axes: Sequence[Axes], images: ArrayLike, titles: Sequence[str], *, signed: bool = False
) -> None:
    """Grey pictures; or, if `signed`, blue below zero and red above it."""
    for ax, image, title in zip(axes, np.asarray(images), titles, strict=True):
        if signed:
            limit = np.abs(image).max()
            ax.imshow(image, cmap="RdBu_r", vmin=-limit, vmax=limit)
        else:
            ax.imshow(image, cmap="gray")
        ax.set_title(title)
        ax.set_axis_off()
