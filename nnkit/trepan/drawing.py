"""Draw a tree from the top down, with every box as large as its text and none overlapping."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, cast

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.textpath import text_to_path

from nnkit.trepan.tree import Node

# Lengths are in points, at full size.
_FONT, _LINE, _PAD, _GAP, _DROP = 10.0, 12.5, 5.0, 10.0, 26.0
_ONE_COLUMN = 6  # a longer list of conditions is set in columns, if they fit in _WIDEST
_WIDEST = 230.0
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00")


class _Rectangle(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


@dataclass
class _Box:
    """A node's text and place. `x` is its centre and `y` its top, measured downwards."""

    node: Node
    heading: str
    columns: list[list[str]]
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0
    children: list["_Box"] = field(default_factory=list)

    def family(self) -> Iterator["_Box"]:
        yield self
        for child in self.children:
            yield from child.family()

    def footprints(self) -> Iterator[_Rectangle]:
        """The room taken by every box from here down, and by the branches under each."""
        for box in self.family():
            bottom = box.y + box.height
            yield _Rectangle(box.x - box.width / 2, box.x + box.width / 2, box.y, bottom + _GAP)
            if box.children:
                yes, no = box.children
                yield _Rectangle(yes.x, no.x + _GAP, bottom, no.y)


def draw_tree(root: Node, ax: Axes | None, details: bool) -> Figure:
    """A new figure is as large as the tree needs; in a given `ax`, the tree shrinks to fit."""
    top = _lay_out(root, 0.0, details)
    boxes = list(top.family())
    left = min(box.x - box.width / 2 for box in boxes) - _GAP
    width = max(box.x + box.width / 2 for box in boxes) + _GAP - left
    height = max(box.y + box.height for box in boxes) + 2 * _GAP
    if ax is None:
        ax = _new_axes(width, height)

    room_x, room_y = (pixels * 72 / ax.figure.dpi for pixels in ax.bbox.size)
    scale = min(1.0, room_x / width, room_y / height)
    left -= (room_x / scale - width) / 2
    ax.set(xlim=(left, left + room_x / scale), ylim=(room_y / scale - _GAP, -_GAP))
    ax.set_axis_off()
    for box in boxes:
        _draw_box(ax, box, _FONT * scale)
        _draw_branches(ax, box, _FONT * scale)
    return cast(Figure, ax.figure)


def _new_axes(width: float, height: float) -> Axes:
    from matplotlib import pyplot as plt

    # Made by pyplot so that a notebook can show it; closed so that it is not shown twice.
    figure = plt.figure(figsize=(width / 72, height / 72))
    plt.close(figure)
    return figure.add_axes((0, 0, 1, 1))


def _lay_out(node: Node, y: float, details: bool) -> _Box:
    """Lay out each subtree, then slide the two together until they nearly touch."""
    box = _measure(node, details)
    box.y = y
    if node.fork is None:
        return box
    below = y + box.height + _DROP
    yes, no = box.children = [_lay_out(child, below, details) for child in node.fork[1:]]
    distance = max(
        a.right - b.left + _GAP
        for a in yes.footprints()
        for b in no.footprints()
        if a.top < b.bottom and b.top < a.bottom
    )
    for child, shift in ((yes, -distance / 2), (no, distance / 2)):
        for member in child.family():
            member.x += shift
    return box


def _measure(node: Node, details: bool) -> _Box:
    if node.fork is not None:
        heading, *lines = node.fork.split.lines()
    elif details:
        heading = str(node.label)
        lines = [f"reach {node.reach:.1%}", f"fidelity {node.fidelity:.1%}"]
        lines.append("closed" if node.closed else f"priority {node.priority:.4f}")
    else:
        heading, lines = str(node.label), []
    count = 1
    if len(lines) > _ONE_COLUMN:
        count = max(1, min(len(lines) // 4, int(_WIDEST // (max(map(_width, lines)) + _GAP))))
    rows = -(-len(lines) // count)
    columns = [lines[start : start + rows] for start in range(0, len(lines), rows or 1)]
    body = sum(max(map(_width, column)) + _GAP for column in columns) - _GAP
    width = max(_width(heading, "bold"), body, 2 * _FONT) + 2 * _PAD
    return _Box(node, heading, columns, width, (1 + rows) * _LINE + 2 * _PAD)


@lru_cache(maxsize=4096)
def _width(text: str, weight: str = "normal") -> float:
    font = FontProperties(size=_FONT, weight=weight)
    width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return 1.06 * float(width)  # hinting widens small type


def _draw_box(ax: Axes, box: _Box, size: float) -> None:
    colour = _COLOURS[box.node.class_index % len(_COLOURS)]
    left = box.x - box.width / 2
    ax.add_patch(
        FancyBboxPatch(
            (left, box.y),
            box.width,
            box.height,
            boxstyle=f"round,pad=0,rounding_size={2 if box.children else 8}",
            facecolor="white" if box.children else to_rgba(colour, 0.45),
            edgecolor="0.3",
            linewidth=0.8,
        )
    )
    y = box.y + _PAD + 0.78 * _LINE
    _write(ax, box.x, y, box.heading, size, "center", "bold")
    for column in box.columns:
        for row, line in enumerate(column, start=1):
            _write(ax, left + _PAD, y + row * _LINE, line, size, "left")
        left += max(map(_width, column)) + _GAP


def _draw_branches(ax: Axes, box: _Box, size: float) -> None:
    bottom = box.y + box.height
    bend = bottom + 0.3 * _DROP
    for child, word in zip(box.children, ("yes", "no"), strict=False):
        xs, ys = [box.x, box.x, child.x, child.x], [bottom, bend, bend, child.y]
        ax.plot(xs, ys, color="0.4", linewidth=0.8)
        _write(ax, child.x + 3, child.y - 6, word, 0.85 * size, "left")


def _write(
    ax: Axes, x: float, y: float, text: str, size: float, align: str, weight: str = "normal"
) -> None:
    # A column may well be called "cost in $".
    ax.text(x, y, text, fontsize=size, ha=align, fontweight=weight, parse_math=False)
