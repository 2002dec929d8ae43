"""What a student waits for: each solved notebook run whole, and its slowest check.

python -m tests.benchmarks.notebooks [NOTEBOOK…]

Wall time in a real kernel, explorers included. A check is timed by the kernel's own messages.
"""

import sys
import time
from datetime import datetime

import nbformat
from nbclient import NotebookClient

from tests.real_course import ASSIGNMENTS, SOLUTIONS


def seconds(cell):
    times = cell.metadata.execution
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def main(names):
    for name in names:
        notebook = nbformat.read(SOLUTIONS / name / f"{name}.ipynb", 4)
        checks = [cell for cell in notebook.cells if "add_hidden_probes" in cell.source]
        for cell in checks:
            cell.source = cell.source.splitlines()[-1]
        start = time.perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": SOLUTIONS / name}}).execute()
        whole, slowest = time.perf_counter() - start, max(checks, key=seconds)
        print(f"{name:32}{whole:5.1f} s; {seconds(slowest):.3f} s for {slowest.id}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ASSIGNMENTS)
