"""A key holds no result that another processor would round into something else."""

import numpy as np

from autograde.authoring.rounding import unsteady
from nnkit.checks import function
from nnkit.checks.key import KEY_FILE, Key
from nnkit.checks.probe import probe_part
from tests.real_course import RELEASED


def places(answer, tables):
    cases = [{"X": X} for X in tables]
    part, names = function("f", cases), {"f": answer}
    return unsteady(part, names, cases, probe_part(part, names, cases))


def test_a_singular_system_is_found_and_a_sound_one_is_not():
    rng = np.random.default_rng(0)
    tables = [rng.normal(size=shape) for shape in [(40, 20), (10, 20), (20, 20)]]
    assert places(lambda X: np.linalg.solve(X.T @ X, np.ones(20)), tables) == {1}


def test_a_tie_of_round_numbers_is_kept():
    assert places(lambda X: X > 0.3, [np.array([0.3, np.pi])]) == set()


def test_no_spare_case_is_singular_for_an_answer_that_forgets_the_decay():
    key = Key.read(RELEASED / "08_overfitting" / KEY_FILE)
    tables = [case["X"] for case in key.exercises["fit_with_decay"].parts[0].spare.cases]
    assert len(tables) >= 3
    assert all(np.linalg.matrix_rank(X) == X.shape[1] for X in tables)
