"""Answers that a model wrote blind stay accepted if right, and caught if wrong."""

from pathlib import Path

import pytest

from tests.course import trial


def test_right_answers_pass_and_wrong_ones_lose_marks(assignment, maker, visible, hidden):
    files = sorted(Path(__file__).with_name("trials").glob(f"{assignment}*.txt"))
    if not files:
        pytest.skip("this notebook has had no blind trial")
    for file in files:
        results = list(trial.verdicts(trial.read(file), maker, visible, hidden))
        assert {one.exercise for one, _ in results if one.kind == "right"} == set(maker.exercises)
        assert [one for one, verdict in results if verdict.passed != (one.kind == "right")] == []
