"""Dragging on an explorer's picture. Sliders must do the same: some front ends cannot load this."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
from matplotlib.axes import Axes

from nnkit.explore.explorer import Explorer

# (kind, x₁, x₂) → the controls to set; the kind is "press", "move" or "release"
Handler = Callable[[str, float, float], Mapping[str, object]]


class _Pointer(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def on_drag(explorer: Explorer, ax: Axes, handle: Handler) -> None:
    """Call `handle` in the coordinates of `ax`, then draw, while the pointer is held down."""
    pointer = _Pointer()

    def receive(widget: Any, event: dict[str, Any], buffers: object) -> None:
        try:
            pixel = explorer.canvas.figure.transFigure.transform((event["x"], 1 - event["y"]))
            x1, x2 = ax.transData.inverted().transform(pixel)
            explorer.update(**handle(event["kind"], float(x1), float(x2)))
        finally:
            pointer.send("ready")

    pointer.on_msg(receive)
    explorer.picture.children += (pointer,)
