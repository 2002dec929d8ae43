"""Run a student's code quietly, for a limited time, and note whom it calls."""

import builtins
import ctypes
import io
import linecache
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

MAX_PRINTED = 600
PATIENCE = 5  # how many time limits code may wait out, asleep or on a busy machine


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Guard:
    """One time limit, shared by every call of `run`."""

    def __init__(self, seconds: float, forbid: tuple[str, ...] = ()) -> None:
        self.seconds = seconds
        self.printed = ""
        self.delegated: str | None = None  # the first forbidden function that was called
        self._forbid = tuple(f"{name}." for name in forbid)
        self._watching = False
        self._running = False
        self._firing = threading.Lock()
        self._started = time.monotonic(), time.process_time()

    def watch(self, answer: Callable[..., T]) -> Callable[..., T]:
        """`answer`, with forbidden calls noted while it runs. A probe's own calls are free."""

        def watched(*args: object, **kwargs: object) -> T:
            before, self._watching = self._watching, bool(self._forbid)
            try:
                return answer(*args, **kwargs)
            finally:
                self._watching = before

        return watched

    def run(self, work: Callable[[], T]) -> T:
        # A thread, not a signal: Windows has no alarm, and widgets call from other threads.
        finished = threading.Event()
        target = threading.get_ident(), sys._getframe(), finished
        tracer = sys.gettrace()
        with self._quiet():
            try:
                threading.Thread(target=self._keep_time, args=target, daemon=True).start()
                sys.settrace(self._on_call)
                try:
                    self._running = True
                    return work()
                finally:
                    self._running = False
                    with self._firing:  # an exception already on its way lands here at the latest
                        time.monotonic()
            finally:
                sys.settrace(tracer)
                finished.set()

    def _on_call(self, frame: FrameType, event: str, arg: object) -> None:
        if self._watching and self.delegated is None:
            name = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"
            if f"{name}.".startswith(self._forbid):
                self.delegated = name

    def _keep_time(self, thread: int, base: FrameType, finished: threading.Event) -> None:
        while not finished.wait(0.05):
            waited = time.monotonic() - self._started[0]
            worked = time.process_time() - self._started[1]
            if min(waited, worked) < self.seconds and waited < PATIENCE * self.seconds:
                continue
            with self._firing:
                if not self._running:
                    continue
                frame: FrameType | None = sys._current_frames()[thread]
                while frame is not None and frame is not base:
                    if _is_students(frame):
                        frame.f_trace = _leave_handler
                    frame = frame.f_back
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(OutOfTime)
                )

    @contextmanager
    def _quiet(self) -> Iterator[None]:
        sink, ask = _Sink(), builtins.input
        builtins.input = _no_input
        try:
            with (
                redirect_stdout(sink),
                redirect_stderr(_Sink()),
                warnings.catch_warnings(action="ignore"),
                np.errstate(all="ignore"),
            ):
                yield
        finally:
            builtins.input = ask
            self.printed = sink.text


def students_line(error: BaseException) -> str:
    """The innermost line of the student's own code that `error` passed through."""
    return first_students_line(reversed(list(traceback.walk_tb(error.__traceback__))))


def first_students_line(stack: Iterable[tuple[FrameType, int]]) -> str:
    for frame, number in stack:
        if _is_students(frame) and number:
            text = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"line {number}, in {frame.f_code.co_name}: {text}".rstrip(": ")
    return ""


def _is_students(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__"


def _leave_handler(frame: FrameType, event: str, arg: object) -> Any:
    # A bare `except:` swallows OutOfTime, so raise it again from inside the handler.
    if event == "line":
        raise OutOfTime
    return _leave_handler


def _no_input(prompt: object = "", /) -> str:
    raise EOFError("nobody can type into input() while your code is being checked")


class _Sink(io.TextIOBase):
    """Keeps the start of what is written, however much follows."""

    text = ""

    def write(self, text: str, /) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)
