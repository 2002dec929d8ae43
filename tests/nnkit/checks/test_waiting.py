"""What a student sees in a real kernel while an answer takes its time."""

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from nnkit.checks.card import MIME
from tests.real_course import RELEASED

NAME = "03_widrow_hoff"
START = f"import time\nfrom nnkit.checks import Checks\ncheck = Checks({NAME!r})"
ANSWERS = {
    "endless": "while rate: pass",
    "slow": "while naps: time.sleep(naps.pop())",
    "quick": "pass",
}
STEP = """\
naps = [1.6]
def widrow_hoff_step(w, x, d, rate):
    {}
    return w + rate * (d - w @ x) * x
check("widrow_hoff_step");"""


@pytest.fixture(scope="module")
def runs():
    """For each answer: all that was shown, in order, and the outputs that were left."""
    cells = [new_code_cell(STEP.format(line)) for line in ANSWERS.values()]
    shown = [[] for _ in range(len(cells) + 1)]

    class Watcher(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            if msg["msg_type"] == "display_data":
                shown[cell_index].append(msg["content"]["data"]["text/plain"])
            return super().process_message(msg, cell, cell_index)

    notebook = new_notebook(cells=[new_code_cell(START), *cells])
    Watcher(notebook, resources={"metadata": {"path": str(RELEASED / NAME)}}).execute()
    left = [[one.data for one in cell.outputs if any(one.data.values())] for cell in cells]
    return dict(zip(ANSWERS, zip(shown[1:], left, strict=True), strict=True))


@pytest.mark.parametrize(("answer", "state"), [("endless", "failed"), ("slow", "passed")])
def test_the_running_line_is_shown_until_the_card_takes_its_place(runs, answer, state):
    (notice, _), (card,) = runs[answer]
    assert notice.startswith("Still running")
    assert notice.endswith(f"line 3, in widrow_hoff_step: {ANSWERS[answer]}")
    assert card[MIME]["parts"][0]["state"] == state


def test_a_quick_answer_gets_its_card_alone(runs):
    assert runs["quick"][0] == ["✓ widrow_hoff_step: Passed"]
