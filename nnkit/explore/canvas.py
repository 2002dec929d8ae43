"""One kept figure in an image widget. A step repaints only the artists that move."""

import io
from typing import Any, TypeVar

import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from PIL import Image

from nnkit import plots

A = TypeVar("A", bound=Artist)


class Canvas:
    """Takes the arguments of `plots.figure`."""

    def __init__(
        self,
        alt: str,
        columns: int = 1,
        rows: int = 1,
        size: tuple[float, float] | None = None,
        **options: Any,
    ) -> None:
        self.figure, self.axes = plots.subplots(columns, rows, size, **options)
        self.alt = alt
        layout = {"max_width": "100%", "margin": "0", "object_fit": "contain"}
        self.image = widgets.Image(format="png", layout=layout)
        self._background: object = None

    def moving(self, artist: A) -> A:
        """Repaint `artist` at every step; everything else is painted once."""
        artist.set_animated(True)
        artist.set_in_layout(False)
        return artist

    def invalidate(self) -> None:
        """Repaint everything at the next step: limits, labels or still artists have changed."""
        self._background = None

    def paint(self) -> None:
        agg: Any = self.figure.canvas
        if self._background is None:
            self._moving = self.figure.findobj(lambda artist: artist.get_animated())
            self._moving.sort(key=lambda artist: artist.get_zorder())
            shown = [artist for artist in self._moving if artist.get_visible()]
            # Matplotlib leaves animated artists out of the background, except images.
            for artist in shown:
                artist.set_visible(False)
            agg.draw()
            for artist in shown:
                artist.set_visible(True)
            self._background = agg.copy_from_bbox(self.figure.bbox)
        agg.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        self.image.value = _png(np.asarray(agg.buffer_rgba()))


def _png(pixels: Any) -> bytes:
    png = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(png, "png", compress_level=1)
    return png.getvalue()
