"""The controls that explorers share."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

_LOOK = {"style": {"description_width": "7.5em"}, "layout": {"width": "26em", "max_width": "100%"}}


def slider(
    label: str, low: float, high: float, value: float, step: float = 1, *, live: bool = True
) -> Any:
    """Whole numbers if `step` is one. Not `live` means that it acts when it is let go."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(
        value, min=low, max=high, step=step, description=label, continuous_update=live, **_LOOK
    )


def log_slider(label: str, low: float, high: float, value: float, *, live: bool = False) -> Any:
    """For a learning rate, which usually means a new training run."""
    return widgets.FloatLogSlider(
        value,
        min=math.log10(low),
        max=math.log10(high),
        step=0.05,
        readout_format=".2g",
        description=label,
        continuous_update=live,
        **_LOOK,
    )


def scrubber(label: str, last: int, value: int = 0, *, interval: int = 120) -> Any:
    """A slider through a finished run, with a play button; `interval` is in milliseconds."""
    control = slider(label, 0, last, value)
    control.play = widgets.Play(value=value, max=last, interval=interval, show_repeat=False)
    for trait in ("value", "max"):
        widgets.jslink((control, trait), (control.play, trait))
    return control


def choice(label: str, options: Iterable[Any]) -> Any:
    return widgets.Dropdown(options=list(options), description=label, **_LOOK)


def toggle(label: str, value: bool = False) -> Any:
    return widgets.Checkbox(value, description=label, **_LOOK)
