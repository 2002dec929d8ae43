"""Known mistakes, other right answers and hidden cases of notebook 05. Never released."""

from itertools import pairwise, product

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit.units import augment, sigmoid, threshold

# Exercise 1


@mistake("second_shape", "Bias row missing")
def no_bias_row():
    """Each of these units has a bias too, and the biases take a row."""
    return (6, 3)


@mistake("second_shape", "Units in rows")
def shape_transposed():
    """In this course a column is a unit, and a row is one of its inputs."""
    return (3, 7)


@mistake("second_shape", "The first matrix")
def first_shape():
    """That is the layer fed by the inputs. The second is fed by the first hidden layer."""
    return (5, 6)


@mistake("second_shape", "A column for the constant")
def constant_column():
    """The constant 1 is not computed from anything, so it needs no column."""
    return (7, 4)


@mistake("second_shape", "Units in rows, and no biases")
def transposed_without_biases():
    """In this course a column is a unit, and the biases take a row of their own."""
    return (3, 6)


@mistake("second_shape", "The third matrix")
def third_shape():
    """That is the output layer. The layers are numbered from 1, unlike a Python list."""
    return (4, 2)


@mistake("second_shape", "Biases in a column")
def bias_column():
    """There is one bias for each unit, and a unit is a column. So do the biases add a row or a
    column?"""
    return (6, 4)


@mistake("weight_count", "Biases left out")
def no_biases():
    """You have counted the links between units. Every hidden and output unit has a bias as well."""
    return 48


@mistake("weight_count", "One bias a layer, or a layer left out")
def shared_bias():
    """Two slips end here. Has each unit its own weight on the constant input? And did you count all
    three matrices?"""
    return 51


@mistake("weight_count", "Biases for the inputs")
def input_biases():
    """The inputs compute nothing, so they have no biases."""
    return 63


@mistake("weight_count", "Links into the constants")
def links_to_constants():
    """The constant 1 is not computed from anything, so no weight leads to it."""
    return 71


@mistake("weight_count", "Links into the constants")
def links_to_constants_everywhere():
    """The constant 1 is not computed from anything, so no weight leads to it."""
    return 75


@mistake("weight_count", "No biases for the outputs")
def hidden_biases_only():
    """The output units have biases too."""
    return 57


@mistake("weight_count", "Only the second matrix")
def second_only():
    """Count the weights of the whole network, all three matrices."""
    return 21


@mistake("weight_count", "Sizes multiplied")
def paths():
    """That counts the paths through the network. Count each matrix's entries, and add."""
    return 144


@also_right("second_shape")
def as_a_list():
    return [6 + 1, 3]


# Exercise 2: its judges give the hints.


@mistake("xor_hidden", "Units in rows")
def xor_transposed():
    return [[1, 1, -0.5], [1, 1, -1.5]]


@mistake("xor_hidden", "θ for −θ")
def xor_thresholds():
    return [[1, 1], [1, 1], [0.5, 1.5]]


@mistake("xor_hidden", "A tie fires")
def xor_ties():
    return [[1, 1], [1, 1], [0, -1]]


@mistake("xor_hidden", "Units in the other order")
def xor_swapped():
    return [[1, 1], [1, 1], [-1.5, -0.5]]


@mistake("xor_hidden", "Bias first")
def xor_bias_first():
    return [[-0.5, -1.5], [1, 1], [1, 1]]


@mistake("xor_output", "A flat array for a column")
def xor_flat():
    return [1, -1, -0.5]


@mistake("xor_output", "A unit fails to fire")
def xor_plain_and():
    return [[1], [1], [-1.5]]


@mistake("xor_output", "A tie fires")
def xor_no_bias():
    return [[1], [-1], [0]]


@also_right("xor_hidden")
def with_ties():
    return [[2, 0.1], [3, 0.7], [-2, -0.8]]


@also_right("xor_output")
def strong_veto():
    return [[1], [-5], [-1]]


# Exercise 3


@mistake("hidden_outputs", "Sums, not outputs")
def hand_sums():
    """These are the weighted sums. Each unit passes its sum through the sigmoid."""
    return [1, -2]


@mistake("hidden_outputs", "Biases left out")
def hand_no_bias():
    """The square is a constant input of 1, and its weight joins each sum."""
    return [0.5, 0.0293]


@mistake("hidden_outputs", "The exponent's sign")
def hand_mirrored():
    """A positive sum gives an output above ½."""
    return [0.2689, 0.8808]


@mistake("hidden_outputs", "Weights leaving, not arriving")
def hand_leaving():
    """A unit's weights are on the links that arrive at it. Follow each link to its right-hand
    end."""
    return [0.982, 0.0293]


@mistake("hidden_outputs", "Biases subtracted")
def hand_bias_subtracted():
    """The weight on a square is already −θ. Add it like the others."""
    return [0.2689, 0.0067]


@mistake("hidden_outputs", "Thresholds for sigmoids")
def hand_thresholds():
    """These are the outputs of TLUs. A sigmoid puts out a number between 0 and 1."""
    return [1, 0]


@mistake("hidden_outputs", "The other order")
def hand_reversed():
    """Both are right. Give h1 first."""
    return [0.1192, 0.7311]


@mistake("hidden_outputs", "Inputs swapped")
def hand_inputs_swapped():
    """You have used x₁ = 2 and x₂ = 1."""
    return [0.982, 0.6225]


@mistake("hidden_outputs", "Minus signs lost")
def hand_unsigned():
    """The dashed links are negative."""
    return [0.9933, 0.9975]


@mistake("final_output", "The sum, not the output")
def hand_last_sum():
    """The output unit is a sigmoid too."""
    return 0.7164


@mistake("final_output", "Output bias left out")
def hand_last_bias():
    """The second layer has a constant input of its own."""
    return 0.8477


@mistake("final_output", "Hidden sums passed on")
def hand_unsquashed():
    """The output unit receives the hidden units' outputs, after their sigmoids."""
    return 1.0


@mistake("final_output", "Output bias subtracted")
def hand_last_bias_subtracted():
    """The weight on the square is already −θ. Add it, with its sign."""
    return 0.938


@mistake("final_output", "The exponent's sign")
def hand_last_mirrored():
    """The output unit's sum is positive, so its output is above ½."""
    return 0.3282


@mistake("final_output", "Follows from the hidden outputs")
def hand_after_leaving():
    """This step is right for hidden units that use the weights leaving each input. Mend those
    first."""
    return sigmoid(3 * 0.982 - 4 * 0.0293 - 1)


@mistake("final_output", "Follows from leaving out the biases")
def hand_after_no_bias():
    """Every unit has a weight from a square, and it joins the sum."""
    return sigmoid(3 * 0.5 - 4 * 0.0293)


@mistake("final_output", "Follows from the hidden outputs")
def hand_after_no_hidden_bias():
    """This step is right for hidden units that have no biases. Mend those first."""
    return sigmoid(3 * 0.5 - 4 * 0.0293 - 1)


@also_right("final_output")
def from_rounded_outputs():
    return round(float(sigmoid(3 * 0.731 - 4 * 0.119 - 1)), 3)


# Exercise 4


@mistake("layer", "No sigmoid")
def sums_only(W, X):
    """These are the weighted sums. Each unit puts out the sigmoid of its sum."""
    return augment(X) @ W


@mistake("layer", "Biases ignored")
def bias_dropped(W, X):
    """The last row of W plays no part in your result. It multiplies a constant input of 1."""
    return sigmoid(X @ W[:-1])


@mistake("layer", "X not augmented")
def unaugmented(W, X):
    """W has one more row than X has columns. Here X arrives without its constant 1."""
    return sigmoid(X @ W)


@mistake("layer", "Bias first")
def bias_first(W, X):
    """You treat the first row of W as the biases. They are in the last."""
    return sigmoid(X @ W[1:] + W[0])


@mistake("layer", "Bias added after the sigmoid")
def bias_outside(W, X):
    """The bias is part of the sum, so it goes in before the sigmoid."""
    return sigmoid(X @ W[:-1]) + W[-1]


@mistake("layer", "Bias subtracted")
def bias_as_threshold(W, X):
    """The last row already holds −θ. Add it like any other weight."""
    return sigmoid(X @ W[:-1] - W[-1])


@mistake("layer", "Product the wrong way round")
def reversed_product(W, X):
    """Examples are rows and units are columns. Write down the two shapes: which order makes the
    inner sizes meet?"""
    return sigmoid(W @ augment(X))


@mistake("layer", "Examples in columns")
def transposed(W, X):
    """The numbers are right, but each example should be a row of the result."""
    return sigmoid(W.T @ augment(X).T)


@mistake("layer", "Output augmented")
def trailing_one(W, X):
    """Return the units' outputs alone. The next layer will append its own 1."""
    return augment(sigmoid(augment(X) @ W))


@mistake("layer", "Thresholds for sigmoids")
def hard(W, X):
    """These are the outputs of TLUs. This layer's units are sigmoids."""
    return threshold(augment(X) @ W)


@mistake("layer", "Sigmoid before the product")
def squashed_inputs(W, X):
    """You put the inputs through the sigmoid. A unit takes its weighted sum first: check your
    brackets."""
    return sigmoid(augment(X)) @ W


@mistake("layer", "Sigmoid applied twice")
def squashed_twice(W, X):
    """Each sum goes through the sigmoid once."""
    return sigmoid(sigmoid(augment(X) @ W))


@mistake("layer", "The exponent's sign")
def falling_sigmoid(W, X):
    """Your outputs fall as the sums rise. Check the exponent, or call `sigmoid`."""
    return sigmoid(-augment(X) @ W)


@mistake("layer", "`*` for `@`")
def entry_by_entry(W, X):
    """`*` pairs entries off and adds nothing up. A weighted sum needs a matrix product."""
    return sigmoid(augment(X) * W)


@mistake("layer", "W transposed")
def units_as_rows(W, X):
    """A column of W is already a unit, so W needs no transpose."""
    return sigmoid(augment(X) @ W.T)


@also_right("layer")
def unit_by_unit(W, X):
    return [[sigmoid(x @ w[:-1] + w[-1]) for w in W.T] for x in X]


@hidden("layer")
def layers(rng):
    for n, p, m in [(1, 4, 3), (6, 1, 1), (4, 3, 4), (7, 5, 2)]:
        yield {"W": rng.normal(size=(p + 1, m)), "X": rng.normal(size=(n, p))}


# Exercise 5


def passes(weights, X, step=lambda F, W: sigmoid(augment(F) @ W)):
    return [X, *passes(weights[1:], step(X, weights[0]), step)] if weights else [X]


@mistake("forward", "Only the last layer")
def last_only(weights, X):
    """The output is right. Return a list that holds the inputs and every layer's outputs."""
    return passes(weights, X)[-1]


@mistake("forward", "Inputs missing from the list")
def no_inputs(weights, X):
    """The layers are right, but the list should open with X itself."""
    return passes(weights, X)[1:]


@mistake("forward", "Every layer is fed X")
def always_x(weights, X):
    """Only the first layer sees the inputs. Each later one is fed by the layer before it."""
    return [X] + [sigmoid(augment(X) @ W) for W in weights]


@mistake("forward", "Augmented only once")
def augmented_once(weights, X):
    """The first layer gets its constant 1 and the next does not. Every layer has biases."""
    outputs = [X, sigmoid(augment(X) @ weights[0])]
    for W in weights[1:]:
        outputs.append(sigmoid(outputs[-1] @ W))
    return outputs


@mistake("forward", "Augmented outputs stored")
def stored_ones(weights, X):
    """Your list holds the constant 1s. Append the 1 for the product only."""
    outputs = passes(weights, X)
    return [*map(augment, outputs[:-1]), outputs[-1]]


@mistake("forward", "No sigmoid")
def all_linear(weights, X):
    """You pass on the weighted sums. Every unit here is a sigmoid."""
    return passes(weights, X, lambda F, W: augment(F) @ W)


@mistake("forward", "No sigmoid on the last layer")
def linear_output(weights, X):
    """The hidden layers are right. The output units are sigmoids too."""
    outputs = passes(weights[:-1], X)
    return [*outputs, augment(outputs[-1]) @ weights[-1]]


@mistake("forward", "Sums passed on")
def sums_onward(weights, X):
    """You store each layer's outputs, but feed its sums to the next layer."""
    return [X, *map(sigmoid, all_sums(weights, X))]


@mistake("forward", "Biases ignored")
def no_bias_rows(weights, X):
    """The last row of each matrix plays no part in your result."""
    return passes(weights, X, lambda F, W: sigmoid(F @ W[:-1]))


@mistake("forward", "Two layers only")
def two_layers(weights, X):
    """It works for two matrices. The list may hold one, or many: loop over it."""
    return passes([weights[0], weights[1]], X)


@mistake("forward", "Returns inside the loop")
def first_layer(weights, X):
    """You stop after the first layer. Is the `return` indented too far?"""
    return passes(weights[:1], X)


@mistake("forward", "Sums stored")
def sums_stored(weights, X):
    """You feed the right outputs forward, but the list holds each layer's sums."""
    return [X, *(augment(F) @ W for F, W in zip(passes(weights, X), weights, strict=False))]


@mistake("forward", "The last layer is missing")
def no_last_layer(weights, X):
    """The list should be one longer than `weights`. Does your loop stop one short, or store each
    layer's inputs and never the last outputs?"""
    return passes(weights, X)[:-1]


@mistake("forward", "Only the last layer is stored")
def stored_after_loop(weights, X):
    """The hidden layers are missing from the list. Is the `append` inside the loop?"""
    return [X, passes(weights, X)[-1]]


@mistake("forward", "Never augmented")
def never_augmented(weights, X):
    """Each matrix has one more row than its inputs have columns. Every layer needs a constant 1."""
    return passes(weights, X, lambda F, W: sigmoid(F @ W))


@mistake("forward", "Augmented inputs stored")
def augmented_x_stored(weights, X):
    """The layers are right, but the list should open with X as it was given."""
    return [augment(X), *passes(weights, X)[1:]]


@mistake("forward", "Augmented outputs stored")
def ones_everywhere(weights, X):
    """Your list holds the constant 1s. Append the 1 for the product only."""
    return [*map(augment, passes(weights, X))]


@mistake("forward", "Product the wrong way round")
def reversed_products(weights, X):
    """Examples are rows and units are columns. Which order makes the inner sizes meet?"""
    return passes(weights, X, lambda F, W: sigmoid(W @ augment(F)))


@mistake("forward", "Bias first")
def bias_rows_first(weights, X):
    """You treat the first row of each matrix as the biases. They are in the last."""
    return passes(weights, X, lambda F, W: sigmoid(F @ W[1:] + W[0]))


def all_sums(weights, X):
    return passes(weights, X, lambda F, W: augment(F) @ W)[1:]


@also_right("forward")
def biases_apart(weights, X):
    return tuple(passes(weights, X, lambda F, W: 1 / (1 + np.exp(-F @ W[:-1] - W[-1]))))


@hidden("forward")
def networks(rng):
    for n, sizes in [(1, [3, 2]), (5, [2, 4, 1]), (3, [3, 4, 4, 2]), (2, [1, 2, 3, 1, 2, 2])]:
        weights = [rng.normal(size=(p + 1, m)) for p, m in pairwise(sizes)]
        yield {"weights": weights, "X": rng.normal(size=(n, sizes[0]))}


# Exercise 6


@mistake("collapse", "Matrices multiplied whole")
def whole(W1, W2):
    """W2 has a bias row, which no unit of the first layer feeds. Treat that row apart."""
    return W1 @ W2


@mistake("collapse", "Second bias lost")
def lost_second(W1, W2):
    """Only your last row is wrong: the second layer's biases never reach it."""
    return W1 @ W2[:-1]


@mistake("collapse", "First bias lost")
def lost_first(W1, W2):
    """Only your last row is wrong: the first layer's biases affect the output too."""
    return np.vstack([W1[:-1] @ W2[:-1], W2[-1]])


@mistake("collapse", "Biases simply added")
def added(W1, W2):
    """The first layer's biases pass through the second layer's weights on their way out."""
    return np.vstack([W1[:-1] @ W2[:-1], W1[-1] + W2[-1]])


@mistake("collapse", "Second bias added to every row")
def broadcast(W1, W2):
    """The second layer's biases do not multiply any input, so they belong in one row only."""
    return W1 @ W2[:-1] + W2[-1]


@mistake("collapse", "Bias row missing")
def no_last_row(W1, W2):
    """These are the right ordinary rows. The single layer needs its biases under them."""
    return W1[:-1] @ W2[:-1]


@mistake("collapse", "Second bias lost, first not passed on")
def first_bias_kept(W1, W2):
    """Your last row is the first layer's biases as they were. They have the second layer still to
    go through, and it has biases of its own."""
    return np.vstack([W1[:-1] @ W2[:-1], W1[-1]])


@mistake("collapse", "Biases in two rows")
def two_bias_rows(W1, W2):
    """Both pieces are right, but a layer has only one row of biases."""
    return np.vstack([W1 @ W2[:-1], W2[-1]])


@mistake("collapse", "Bias first")
def biases_on_top(W1, W2):
    """The numbers are right, but the biases belong in the last row."""
    return np.vstack([W1[-1] @ W2[:-1] + W2[-1], W1[:-1] @ W2[:-1]])


@mistake("collapse", "Product the wrong way round")
def other_order(W1, W2):
    """The inputs are a row, and meet the first layer's matrix first. Keep that order when you
    multiply out."""
    return np.vstack([W2[:-1] @ W1[:-1], W1[-1] @ W2[:-1] + W2[-1]])


@mistake("collapse", "`*` for `@`")
def biases_entry_by_entry(W1, W2):
    """The first layer's biases reach each output as a weighted sum, which needs a matrix
    product."""
    return np.vstack([W1[:-1] @ W2[:-1], W1[-1] * W2[:-1] + W2[-1]])


@mistake("collapse", "Second bias subtracted")
def second_subtracted(W1, W2):
    """The last row already holds −θ. Add it like any other weight."""
    return np.vstack([W1[:-1] @ W2[:-1], W1[-1] @ W2[:-1] - W2[-1]])


@also_right("collapse")
def constant_passed_through(W1, W2):
    return np.column_stack([W1, np.eye(len(W1))[-1]]) @ W2


@hidden("collapse")
def pairs(rng):
    for p, h, m in [(1, 3, 1), (4, 1, 2), (3, 3, 3), (2, 5, 4)]:
        yield {"W1": rng.normal(size=(p + 1, h)), "W2": rng.normal(size=(h + 1, m))}


# Exercise 7: its judge gives the hints that are missing here.


def two_layers_of(weights, biases, needed=0.5):
    return [np.vstack([weights.T, biases]), np.vstack([np.ones((len(biases), 1)), -needed])]


@mistake("table_network", "Zeros ignored")
def zeros_ignored(rows):
    """An input that should be off has the weight 0, so your detector still fires when it is on. It
    has to count against the unit."""
    return two_layers_of(rows, 0.5 - rows.sum(axis=1))


@mistake("table_network", "Zeros ignored")
def zeros_ignored_tie(rows):
    """An input that should be off has the weight 0, so your detector still fires when it is on. It
    has to count against the unit."""
    return two_layers_of(rows, -rows.sum(axis=1))


@mistake("table_network", "One threshold for all")
def same_threshold(rows):
    """Your threshold counts all the inputs. But an input that is off adds nothing to the sum: what
    is the top score for this row?"""
    return two_layers_of(2 * rows - 1, np.full(len(rows), 0.5 - rows.shape[1]))


@mistake("table_network", "AND for OR")
def all_detectors(rows):
    """The detectors are right, but no two of them ever fire together. One should be enough for the
    output."""
    return two_layers_of(2 * rows - 1, 0.5 - rows.sum(axis=1), len(rows) - 0.5)


@mistake("table_network", "θ for −θ")
def plus_theta(rows):
    return two_layers_of(2 * rows - 1, rows.sum(axis=1) - 0.5)


@mistake("table_network", "A tie fires")
def output_tie(rows):
    return two_layers_of(2 * rows - 1, 0.5 - rows.sum(axis=1), 0)


@mistake("table_network", "Units in rows")
def detectors_in_rows(rows):
    return [W.T for W in two_layers_of(2 * rows - 1, 0.5 - rows.sum(axis=1))]


@mistake("table_network", "Threshold one too low")
def lenient(rows):
    """A row that differs in one place scores just one less, and that ties with your threshold. A
    tie fires."""
    return two_layers_of(2 * rows - 1, 1 - rows.sum(axis=1))


@mistake("table_network", "Threshold above the top score")
def unreachable(rows):
    """Not even its own row reaches your detector's threshold. Which side of the top score should
    the threshold be?"""
    return two_layers_of(2 * rows - 1, -0.5 - rows.sum(axis=1))


@mistake("table_network", "One threshold for all")
def same_threshold_tie(rows):
    """Your threshold counts all the inputs. But an input that is off adds nothing to the sum: what
    is the top score for this row?"""
    return two_layers_of(2 * rows - 1, np.full(len(rows), -rows.shape[1]))


@mistake("table_network", "The weights summed, not the row")
def net_weight(rows):
    """Your threshold counts the negative weights too. On the detector's own row, their inputs are
    off."""
    return two_layers_of(2 * rows - 1, 0.5 - np.sum(2 * rows - 1, axis=1))


@mistake("table_network", "The whole table summed")
def grand_total(rows):
    """It works for one row. With more, each detector needs the top score of its own row: which axis
    is that?"""
    return two_layers_of(2 * rows - 1, np.full(len(rows), 0.5 - rows.sum()))


@mistake("table_network", "AND for OR")
def all_detectors_tie(rows):
    """The detectors are right, but no two of them ever fire together. One should be enough for the
    output."""
    return two_layers_of(2 * rows - 1, 0.5 - rows.sum(axis=1), len(rows))


@also_right("table_network")
def heavy_veto(rows):
    return two_layers_of(np.where(rows, 1, -10), 0.5 - rows.sum(axis=1))


@hidden("table_network")
def tables(rng):
    for p, k in [(1, 1), (2, 4), (3, 3), (5, 9)]:
        yield {"rows": rng.permutation(list(product([0, 1], repeat=p)))[:k]}


# Exercise 8: its judge gives the hints.


def counters(thresholds, output):
    W1 = np.vstack([np.ones((4, len(thresholds))), np.negative(thresholds)])
    return [W1, np.reshape(output, (-1, 1))]


@mistake("small_parity", "Odd parity")
def odd():
    return counters([1, 2, 3, 4], [1, -1, 1, -1, -0.5])


@mistake("small_parity", "The hidden layer loses the count")
def even_thresholds():
    return counters([0, 2, 4], [1, 1, 1, -0.5])


@mistake("small_parity", "The output unit is wrong")
def all_positive():
    return counters([1, 2, 3, 4], [1, 1, 1, 1, -0.5])


@mistake("small_parity", "Too many hidden units")
def five_units():
    return counters([0, 1, 2, 3, 4], [1, -1, 1, -1, 1, -0.5])


@mistake("small_parity", "θ for −θ")
def counters_plus_theta():
    return counters([-1, -2, -3, -4], [-1, 1, -1, 1, 0.5])


@mistake("small_parity", "A tie fires")
def counters_strict():
    return counters([0, 1, 2, 3], [-1, 1, -1, 1, 0.5])


@also_right("small_parity")
def tie_at_zero():
    return counters([4, 3, 2, 1], [2, -2, 2, -2, 0])


# Exercise 9


def stairs(steepness, biases, rises, base):
    return [np.array([[steepness] * len(biases), biases]), np.append(rises, base)[:, None]]


@mistake("staircase", "Bias not scaled")
def unscaled(edges, levels, steepness):
    """Your unit's sum is zero at the edge divided by the steepness. The bias has to cancel the
    weight times the edge."""
    return stairs(steepness, -edges, np.diff(levels), levels[0])


@mistake("staircase", "The bias's sign")
def mirrored(edges, levels, steepness):
    """Your steps stand at minus the edges. Which bias makes the sum zero at the edge?"""
    return stairs(steepness, steepness * edges, np.diff(levels), levels[0])


@mistake("staircase", "Levels for rises")
def piled_up(edges, levels, steepness):
    """A sigmoid that has come on stays on, so your levels pile up. Each unit should add only the
    change."""
    return stairs(steepness, -steepness * edges, levels[1:], levels[0])


@mistake("staircase", "Starts from zero")
def no_base(edges, levels, steepness):
    """Far to the left every hidden unit is off. Which weight sets the output there?"""
    return stairs(steepness, -steepness * edges, np.diff(levels), 0)


@mistake("staircase", "Output bias first")
def base_first(edges, levels, steepness):
    """The numbers are right, but the output unit's bias belongs in the last row."""
    return stairs(
        steepness, -steepness * edges, np.diff(levels, prepend=0)[:-1], np.diff(levels)[-1]
    )


@mistake("staircase", "Rises reversed")
def falling(edges, levels, steepness):
    """Your staircase goes down where it should go up. A rise is the new level minus the old."""
    return stairs(steepness, -steepness * edges, -np.diff(levels), levels[0])


@mistake("staircase", "A flat array for a column")
def flat_output(edges, levels, steepness):
    return [stairs(steepness, -steepness * edges, [], 0)[0], np.append(np.diff(levels), levels[0])]


@mistake("staircase", "The edge used as the bias")
def edge_as_bias(edges, levels, steepness):
    """The bias is not the step's position. Which bias makes the sum zero at the edge?"""
    return stairs(steepness, edges, np.diff(levels), levels[0])


@mistake("staircase", "Edge divided by the steepness")
def divided(edges, levels, steepness):
    """Put x at the edge, and solve for the bias that makes the sum zero."""
    return stairs(steepness, -edges / steepness, np.diff(levels), levels[0])


@mistake("staircase", "Steepness left out")
def gentle(edges, levels, steepness):
    """Your steps are in the right places, but each input weight should be `steepness`."""
    return stairs(1, -edges, np.diff(levels), levels[0])


@mistake("staircase", "Starts from the last level")
def last_base(edges, levels, steepness):
    """Far to the left every hidden unit is off. Which level should the output have there?"""
    return stairs(steepness, -steepness * edges, np.diff(levels), levels[-1])


@mistake("staircase", "The output bias's sign")
def negated_base(edges, levels, steepness):
    """A linear unit has no threshold. With every hidden unit off, it puts out its bias."""
    return stairs(steepness, -steepness * edges, np.diff(levels), -levels[0])


@mistake("staircase", "Levels for rises")
def levels_as_given(edges, levels, steepness):
    """A sigmoid that has come on stays on, so your levels pile up. Each unit should add only the
    change."""
    return stairs(steepness, -steepness * edges, levels[:-1], levels[-1])


@mistake("staircase", "Rises measured from the first level")
def from_the_base(edges, levels, steepness):
    """The earlier sigmoids stay on. Each unit should add the change from the level just before
    it."""
    return stairs(steepness, -steepness * edges, levels[1:] - levels[0], levels[0])


@mistake("staircase", "Bias first")
def hidden_bias_first(edges, levels, steepness):
    """The two rows of W1 are right, but the biases belong in the last."""
    W1, W2 = stairs(steepness, -steepness * edges, np.diff(levels), levels[0])
    return [W1[::-1], W2]


@also_right("staircase")
def by_slices(edges, levels, steepness):
    return tuple(stairs(steepness, -edges * steepness, levels[1:] - levels[:-1], levels[0]))


@hidden("staircase")
def flights(rng):
    for h in (1, 2, 7):
        edges, levels = np.sort(rng.uniform(-3, 3, h)), rng.normal(size=h + 1)
        yield {"edges": edges, "levels": levels, "steepness": rng.uniform(2, 30)}


# Exercise 10: its judge gives the hints.


def fence(posts, needed):
    sides = [np.cross([*a, 1], [*b, 1]) for a, b in pairwise([*posts, posts[0]])]
    return [np.column_stack(sides), [[1]] * len(sides) + [[-needed]]]


@mistake("hid_network", "A side faces outwards")
def clockwise():
    return fence([(0.43, 3.1), (0.68, 3.2), (0.43, 1.8), (0.3, 1.75)], 4)


@mistake("hid_network", "The output is not an AND")
def any_side():
    return fence([(0.3, 1.75), (0.43, 1.8), (0.68, 3.2), (0.43, 3.1)], 1)


@mistake("hid_network", "The fence needs moving")
def upright_box():
    return fence([(0.3, 1.7), (0.65, 1.7), (0.65, 3.1), (0.3, 3.1)], 4)


@mistake("hid_network", "The fence is off the map")
def in_hertz():
    return fence([(300, 1750), (430, 1800), (680, 3200), (430, 3100)], 4)


@also_right("hid_network")
def triangle():
    return fence([(0.31, 1.3), (0.7, 3.3), (0.42, 3.2)], 3)
