"""Run a notebook's cells in a new kernel, in memory: the file is never written."""

import logging
import os
import subprocess
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

CELL_SECONDS = 60


def rerun(sources: list[str], folder: Path) -> tuple[list[list[NotebookNode]], str]:
    """The outputs of each cell that ran, and why the run ended early, if it did."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    reached: list[int] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        allow_errors=True,
        shutdown_kernel="immediate",
        resources={"metadata": {"path": str(folder)}},
        on_cell_start=lambda cell, cell_index: reached.append(cell_index),
        log=logging.Logger(__name__, logging.CRITICAL),
    )
    stopped = ""
    try:
        client.execute(env=os.environ | {"NBGRADER_EXECUTION": "status"}, stderr=subprocess.DEVNULL)
    except CellTimeoutError:
        stopped = f"ran for more than {CELL_SECONDS} seconds"
    except DeadKernelError:
        stopped = "ended the kernel"
    return [cell.outputs for cell in notebook.cells[: len(reached)]], stopped
