import itertools

import numpy as np
import pytest

from nnkit import plain_trepan
from nnkit.plain_trepan import Parts, Tree, passes

ROWS = np.array(list(itertools.product((0, 1), repeat=6)))


def imitate(rule, parts=None, **settings):
    return Tree(lambda X: rule(X).astype(int), ROWS, "abcdef", ["no", "yes"], parts, **settings)


def two_rules(X):
    return (X[:, :3].sum(axis=1) >= 2) ^ (X[:, 3:].sum(axis=1) == 3)


def test_scores_are_accuracy_then_fidelity():
    assert plain_trepan.scores([1, 1, 0, 0], [1, 1, 0, 1], [0, 0, 0, 1]) == (0.25, 0.75)


def test_a_test_is_passed_by_at_least_m_conditions():
    rows = [[1, 0, 1], [1, 0, 0], [1, 1, 0]]
    assert passes((2, [(0, 1), (1, 0), (2, 1)]), rows).tolist() == [True, True, False]


def test_moves_add_an_unused_feature_in_four_ways():
    found = plain_trepan.moves((1, [(0, 1)]), [0, 2])
    assert sorted(found) == [(m, [(0, 1), (2, value)]) for m in (1, 2) for value in (0, 1)]


def test_a_climb_stops_on_a_plateau():
    assert plain_trepan.climb(0, lambda k: [k - 1, k + 1], lambda k: min(k, 3)) == 3


def test_queries_follow_the_conditional_distribution():
    path = [((1, [(0, 1), (1, 1)]), True), ((1, [(2, 1)]), False)]
    rows = plain_trepan.draw_queries(np.full(3, 0.5), path, 5000, np.random.default_rng(0))
    assert rows[:, :2].any(axis=1).all()
    assert rows.mean(axis=0) == pytest.approx([2 / 3, 2 / 3, 0], abs=0.03)


def test_one_fold_trains_on_one_part_and_scores_on_the_other():
    def majority(rows, labels):
        return lambda X: np.full(len(X), np.bincount(labels).argmax())

    def first_feature(oracle, rows):
        return lambda X: X[:, 0]

    X, labels = np.array([[0], [1], [1], [1], [0]]), np.array([1, 0, 0, 1, 0])
    result = plain_trepan.one_fold(majority, first_feature, X, labels, [0], [1, 2, 3, 4])
    assert result == (0.25, 0.5, 0.75)


def test_an_m_of_n_oracle_needs_one_node():
    def rule(X):
        return passes((2, [(0, 1), (2, 0), (5, 1)]), X)

    tree = imitate(rule).grow()
    assert (tree.root.size, tree.next_leaf) == (1, None)
    assert np.array_equal(tree(ROWS), rule(ROWS))
    assert imitate(rule, max_conditions=1).grow().root.size == 5


def test_the_leaf_expanded_is_the_one_that_the_priority_picks():
    for pick, parts in [(max, Parts()), (min, Parts(priority=lambda r, f: -r * (1 - f)))]:
        tree = imitate(two_rules, parts, max_conditions=1).grow(3)
        leaves = tree.root.leaves()
        expected = pick(
            (n for n in leaves if not n.closed), key=lambda n: n.reach * (1 - n.fidelity)
        )
        assert sum(leaf.reach for leaf in leaves) == pytest.approx(1)
        assert expected.number not in [leaf.number for leaf in tree.grow(4).root.leaves()]


def test_no_feature_is_in_two_long_tests_on_a_path():
    def long_tests(node, taken):
        if node.fork is None:
            return 0
        split, yes, no = node.fork
        own = split.features if split.disjunctive else set()
        assert not own & taken
        return bool(own) + long_tests(yes, taken | own) + long_tests(no, taken | own)

    assert long_tests(imitate(two_rules, max_conditions=3).grow().root, set()) >= 2
