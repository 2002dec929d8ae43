import numpy as np

from nnkit import plots, rules
from nnkit.explore.updates import explore_updates


def test_an_unwritten_function_falls_back_and_says_so():
    def widrow_hoff_step(w, x, d, rate):
        raise NotImplementedError

    blank, library = explore_updates(widrow_hoff_step), explore_updates()
    assert "Running nnkit&#x27;s widrow_hoff_step" in blank.status.value
    assert blank.canvas.image.value == library.canvas.image.value


def test_the_students_rule_draws_the_picture():
    def uphill(w, x, d, rate):
        return rules.widrow_hoff_step(w, x, d, -rate)

    yours = explore_updates(uphill)
    assert "Running your uphill" in yours.status.value
    assert yours.canvas.image.value != explore_updates().canvas.image.value


def test_an_error_is_shown_inside_as_text():
    def broken(w, x, d, rate):
        raise ValueError("<b>no</b>")

    shown = explore_updates(broken)
    assert "ValueError: &lt;b&gt;no&lt;/b&gt;" in shown.status.value
    assert shown.canvas.image.value


def test_nothing_is_drawn_while_grading(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert explore_updates() is None


def test_a_vertical_boundary_is_drawn_and_an_absent_one_is_not():
    _, ax = plots.subplots()
    assert plots.boundary_ends(ax, np.array([2.0, 0.0, -1.0])).tolist() == [[0.5, 0.5], [0, 1]]
    assert plots.boundary_ends(ax, np.array([0.0, 0.0, 1.0])).size == 0
