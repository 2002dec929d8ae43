"""Tell a student where their answer is, while a check waits to see whether it ends."""

import os
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from itertools import takewhile
from types import FrameType

from nnkit.checks.guard import first_students_line

SECONDS = 1.0


@contextmanager
def running_line(check: FrameType) -> Iterator[None]:
    """Frames above `check` are not the answer's, though the cell that calls it is a student's."""
    from IPython.core.getipython import get_ipython
    from IPython.display import DisplayHandle

    # Nobody watches a grader, and outside a kernel nothing shown can be taken back.
    if os.environ.get("NBGRADER_EXECUTION") or not hasattr(get_ipython(), "kernel"):
        yield
        return
    thread, finished = threading.get_ident(), threading.Event()
    shown: list[DisplayHandle] = []

    def watch() -> None:
        pause = SECONDS
        while not shown and not finished.wait(pause):
            pause, stack = 0.02, traceback.walk_stack(sys._current_frames()[thread])
            if line := first_students_line(takewhile(lambda at: at[0] is not check, stack)):
                text = f"Still running after {SECONDS:g} s. Does every loop end? Now at {line}"
                shown.append(DisplayHandle())
                shown[0].display({"text/plain": text}, raw=True)

    # The context tells the kernel which cell the output belongs to.
    watcher = threading.Thread(target=copy_context().run, args=[watch], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
        for handle in shown:
            handle.update({"text/plain": ""}, raw=True)
