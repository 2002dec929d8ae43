"""Pictures for notebook 11: the camera, the teacher's circle, and the tracks of many cars."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from nnkit import driving, plots


def camera(ax: Axes, image: ArrayLike, title: str) -> AxesImage:
    ax.set_title(title)
    ax.set_axis_off()
    return ax.imshow(image, cmap="gray", vmin=0, vmax=1)


def pursuit(ax: Axes) -> None:
    """The circle that leaves the car straight ahead and passes through the aim point."""
    radius, angles = 6.0, np.linspace(0, 1.1, 40)
    right, ahead = radius * (1 - np.cos(angles)), radius * np.sin(angles)
    b, a = right[-1], ahead[-1]
    ax.plot(right, ahead, color=plots.BLUE, linewidth=2)
    ax.plot([0, radius, b, b], [0, 0, a, 0], ":", color=plots.GREY)
    ax.plot(0, 0, "^", b, a, "*", radius, 0, "o", color=plots.INK, markersize=10)
    for text, x, y in [
        ("car", 0, -0.7), ("aim point (b, a)", b, a + 0.4), ("centre (r, 0)", radius, -0.7),
        ("a", b - 0.3, a / 2), ("r", (b + radius) / 2 + 0.4, a / 2),
        ("r − b", (b + radius) / 2, 0.2), ("b", b / 2, 0.2),
    ]:  # fmt: skip
        ax.text(x, y, text, ha="center")
    ax.set(xlim=(-1, 8), ylim=(-1.2, 6.6), aspect="equal")
    ax.set(xlabel="to the car's right (m)", ylabel="ahead of the car (m)")


def tracks(ax: Axes, offsets: ArrayLike, title: str) -> None:
    """Each column's distance from the centre line, over a road that is drawn straight."""
    ax.axhspan(-driving.ROAD_WIDTH / 2, driving.ROAD_WIDTH / 2, color=plots.GREY, alpha=0.25)
    ax.plot(offsets, color=plots.BLUE, linewidth=0.8)
    ax.set(title=title, ylim=(-5, 5), xlabel="metres driven", ylabel="right of centre (m)")
