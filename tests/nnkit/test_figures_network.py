import numpy as np
from numpy.testing import assert_array_equal

from nnkit import plots
from nnkit.figures.network import diagram, places


def test_a_layer_is_centred_and_ends_in_its_constant():
    inputs, output = places([2, 1])
    assert_array_equal(inputs, [[0, 1], [0, 0], [0, -1]])
    assert_array_equal(output, [[1, 0]])


def test_entry_i_k_joins_unit_i_to_unit_k_and_zeros_are_left_out():
    ax = plots.subplots()[1]
    W = np.zeros((3, 2))
    W[0, 1] = -2.5
    inputs, outputs = diagram(ax, [W])
    (link,) = (line for line in ax.lines if len(line.get_xydata()) == 2)
    assert_array_equal(link.get_xydata(), [inputs[0], outputs[1]])
    assert link.get_linestyle() == "--"
    assert "−2.5" in [text.get_text() for text in ax.texts]
