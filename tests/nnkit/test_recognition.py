import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from nnkit import recognition

# Output 0 follows the first input, and output 1 the second.
LARGER_INPUT = [np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]])]


def test_targets_keep_a_column_for_an_absent_class():
    D = recognition.make_targets(np.array([1, 0]), 3, 0.1, 0.9)
    assert_array_equal(D, [[0.1, 0.9, 0.1], [0.9, 0.1, 0.1]])


def test_training_takes_the_rows_in_order_and_keeps_the_start():
    # The first row has f = ½ and δ = −⅛, so both weights become 1. The second then has s = 0
    # and δ = +⅛, and half of the first change carries over.
    X, D = np.array([[1.0], [-1.0]]), np.array([[1.0], [0.0]])
    history = recognition.train_network([np.zeros((2, 1))], X, D, 8, 0.5, 1, 1)
    assert_allclose(history, [[[[0], [0]]], [[[2.5], [0.5]]]])


def test_the_first_of_the_highest_outputs_wins():
    assert_array_equal(recognition.classify(LARGER_INPUT, np.array([[0, 1], [1, 1]])), [1, 0])


def test_regions_have_a_row_for_each_y():
    regions = recognition.decision_regions(LARGER_INPUT, np.array([0, 2, 4]), np.array([1, 3]))
    assert_array_equal(regions, [[1, 0, 0], [1, 1, 0]])


def test_strangers_are_tested_and_never_learned_from():
    def learn(X, labels):
        assert_array_equal(X, [[1]])
        return lambda X: np.full(len(X), labels[0])

    X, labels = np.arange(4)[:, None], np.array([1, 1, 0, 0])
    assert recognition.stranger_accuracy(learn, X, labels, list("abac"), ["a", "c"]) == 1 / 3


def test_confusions_are_counted_each_time_in_the_row_of_the_true_class():
    counts = recognition.confusion_matrix(np.array([0, 0, 1]), np.array([1, 1, 1]), 2)
    assert_array_equal(counts, [[0, 2], [0, 1]])


def test_a_column_of_weights_becomes_a_picture():
    images = recognition.weight_images(np.arange(14).reshape(7, 2), 2, 3)
    assert_array_equal(images, [[[0, 2, 4], [6, 8, 10]], [[1, 3, 5], [7, 9, 11]]])
