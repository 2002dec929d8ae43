"""What every explorer is made of: a canvas, controls, a status line and somebody's code."""

import copy
import functools
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, ParamSpec

import ipywidgets as widgets
import numpy as np

from nnkit.checks.guard import Guard, OutOfTime, students_line
from nnkit.explore.canvas import Canvas

P = ParamSpec("P")

SECONDS = 15


class Code:
    """Calls the student's function, or `fallback` while theirs is not written."""

    def __init__(self, yours: Callable[..., Any] | None, fallback: Callable[..., Any]) -> None:
        self._fallback = fallback
        self._yours = None if yours is fallback else yours
        self.name = getattr(yours or fallback, "__name__", "function")

    @property
    def is_yours(self) -> bool:
        return self._yours is not None

    def __call__(self, *args: Any) -> Any:
        if self._yours is not None:
            try:
                # Copies, so that an answer that works in place cannot spoil the picture's data.
                result = self._yours(*map(_own, args))
            except NotImplementedError:
                self._yours = None
            else:
                if result is None:
                    raise TypeError(f"{self.name} returned nothing")
                return result
        return self._fallback(*args)

    def caption(self) -> str:
        if self.is_yours:
            return f"Running your {self.name}."
        return f"Running nnkit's {self.name}: write yours, then run this cell again."


class Explorer(widgets.VBox):  # type: ignore[misc]
    """`draw` takes the controls' values by name, moves the artists, and returns a status line."""

    def __init__(
        self,
        canvas: Canvas,
        controls: Mapping[str, Any],
        draw: Callable[..., str],
        code: Sequence[Code] = (),
    ) -> None:
        self.canvas, self.controls, self.error = canvas, dict(controls), ""
        self._draw, self._code = draw, code
        self._busy = False
        self._turn = threading.RLock()  # each kind of widget may call from a thread of its own
        self.status = widgets.HTML()
        self.picture = widgets.Box(
            [canvas.image], layout={"width": "fit-content", "max_width": "100%"}
        )
        panel = widgets.Box(
            [_with_play(control) for control in controls.values()], layout={"flex_flow": "row wrap"}
        )
        # An image widget has no alt text, so screen readers get it just after the picture.
        alt = widgets.HTML(escape(canvas.alt), layout={"height": "1px", "overflow": "hidden"})
        super().__init__([panel, self.picture, alt, self.status], layout={"max_width": "910px"})
        self.add_class("nnkit-explorer")
        for control in controls.values():
            control.observe(lambda change: self.update(), "value")
        self.update()

    def update(self, **values: object) -> None:
        """Set any controls that are named, then draw once."""
        with self._turn:
            if self._busy:
                return
            self._busy = True
            try:
                for name, value in values.items():
                    self.controls[name].value = value
                self._step()
            finally:
                self._busy = False

    def _step(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        status = self.error = ""
        try:
            status = Guard(SECONDS).run(lambda: self._draw(**values))
            with np.errstate(all="ignore"):
                self.canvas.paint()
        except (Exception, OutOfTime) as error:
            self.error = self._explain(error)
            if not self.canvas.image.value:
                self.canvas.paint()
        lines = [f"<b>⚠ {escape(self.error)}</b>" if self.error else escape(status)]
        lines += [f"<i>{escape(code.caption())}</i>" for code in self._code]
        text = "<br>".join(lines).replace("\n", "<br>")
        self.status.value = f'<div role="status" style="line-height: 1.5">{text}</div>'

    def _explain(self, error: BaseException) -> str:
        what = f"{type(error).__name__}: {error}"
        if isinstance(error, OutOfTime):
            what = f"Stopped after {SECONDS} seconds"
        if line := students_line(error):
            what += f" ({line})"
        if any(code.is_yours for code in self._code):
            what += "\nThe check of your answer will say more. Fix it, then run this cell again."
        return what


def explorer(make: Callable[P, Explorer]) -> Callable[P, Explorer | None]:
    """Mark a function that makes an explorer, so that it does nothing while nbgrader runs."""

    @functools.wraps(make)
    def unless_grading(*args: P.args, **kwargs: P.kwargs) -> Explorer | None:
        return None if os.environ.get("NBGRADER_EXECUTION") else make(*args, **kwargs)

    return unless_grading


def _own(argument: Any) -> Any:
    return copy.deepcopy(argument) if isinstance(argument, np.ndarray | list | dict) else argument


def _with_play(control: Any) -> Any:
    return widgets.HBox([control, control.play]) if hasattr(control, "play") else control
