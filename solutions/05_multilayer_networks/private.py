"""Known mistakes, other right answers and hidden cases of notebook 05. Never released."""

from itertools import accumulate, pairwise, product

import numpy as np

from autograde.answers import hidden, mistake, mistakes
from nnkit.units import augment, sigmoid, threshold

MISTAKES = mistakes("""
[second_shape]
Bias row missing -> `(6, 3)`  Each of these units has a bias too, and the biases take a row.
Units in rows -> `(3, 7)`  In this course a column is a unit, and a row is one of its inputs.
The first matrix -> `(5, 6)`
    That is the layer fed by the inputs. The second is fed by the first hidden layer.
A column for the constant -> `(7, 4)`
    The constant 1 is not computed from anything, so it needs no column.
Units in rows, and no biases -> `(3, 6)`
    In this course a column is a unit, and the biases take a row of their own.
The third matrix -> `(4, 2)`
    That is the output layer. The layers are numbered from 1, unlike a Python list.
Biases in a column -> `(6, 4)`
    There is one bias for each unit, and a unit is a column. So do the biases add a row or a column?
Also right -> `[6 + 1, 3]`

[weight_count]
Biases left out -> `48`
    You have counted the links between units. Every hidden and output unit has a bias as well.
One bias a layer, or a layer left out -> `51`  Two slips end here. Has each unit its own weight on
    the constant input? And did you count all three matrices?
Biases for the inputs -> `63`  The inputs compute nothing, so they have no biases.
Links into the constants -> `71`
    The constant 1 is not computed from anything, so no weight leads to it.
Links into the constants -> `75`
No biases for the outputs -> `57`  The output units have biases too.
Only the second matrix -> `21`  Count the weights of the whole network, all three matrices.
Sizes multiplied -> `144`
    That counts the paths through the network. Count each matrix's entries, and add.

[xor_hidden]
Units in rows -> `[[1, 1, -0.5], [1, 1, -1.5]]`
θ for −θ -> `[[1, 1], [1, 1], [0.5, 1.5]]`
A tie fires -> `[[1, 1], [1, 1], [0, -1]]`
Units in the other order -> `[[1, 1], [1, 1], [-1.5, -0.5]]`
Bias first -> `[[-0.5, -1.5], [1, 1], [1, 1]]`
Also right -> `[[2, 0.1], [3, 0.7], [-2, -0.8]]`

[xor_output]
A flat array for a column -> `[1, -1, -0.5]`
A unit fails to fire -> `[[1], [1], [-1.5]]`
A tie fires -> `[[1], [-1], [0]]`
Also right -> `[[1], [-5], [-1]]`

[hidden_outputs]
Sums, not outputs -> `[1, -2]`
    These are the weighted sums. Each unit passes its sum through the sigmoid.
Biases left out -> `[0.5, 0.0293]`
    The square is a constant input of 1, and its weight joins each sum.
The exponent's sign -> `[0.2689, 0.8808]`  A positive sum gives an output above ½.
Weights leaving, not arriving -> `[0.982, 0.0293]`
    A unit's weights are on the links that arrive at it. Follow each link to its right-hand end.
Biases subtracted -> `[0.2689, 0.0067]`
    The weight on a square is already −θ. Add it like the others.
Thresholds for sigmoids -> `[1, 0]`
    These are the outputs of TLUs. A sigmoid puts out a number between 0 and 1.
The other order -> `[0.1192, 0.7311]`  Both are right. Give h1 first.
Inputs swapped -> `[0.982, 0.6225]`  You have used x₁ = 2 and x₂ = 1.
Minus signs lost -> `[0.9933, 0.9975]`  The dashed links are negative.

[final_output]
The sum, not the output -> `0.7164`  The output unit is a sigmoid too.
Output bias left out -> `0.8477`  The second layer has a constant input of its own.
Hidden sums passed on -> `1.0`
    The output unit receives the hidden units' outputs, after their sigmoids.
Output bias subtracted -> `0.938`  The weight on the square is already −θ. Add it, with its sign.
The exponent's sign -> `0.3282`  The output unit's sum is positive, so its output is above ½.
Follows from the hidden outputs -> `sigmoid(3 * 0.982 - 4 * 0.0293 - 1)`
    This step is right for hidden units that use the weights leaving each input. Mend those first.
Follows from leaving out the biases -> `sigmoid(3 * 0.5 - 4 * 0.0293)`
    Every unit has a weight from a square, and it joins the sum.
Follows from the hidden outputs -> `sigmoid(3 * 0.5 - 4 * 0.0293 - 1)`
    This step is right for hidden units that have no biases. Mend those first.
Also right -> `round(float(sigmoid(3 * 0.731 - 4 * 0.119 - 1)), 3)`

[layer]
No sigmoid `sigmoid` -> `np.array`
    These are the weighted sums. Each unit puts out the sigmoid of its sum.
Biases ignored `augment(X) @ W` -> `X @ W[:-1]`
    The last row of W plays no part in your result. It multiplies a constant input of 1.
The inputs are a column short for W `augment(X)` -> `X`
    W has one more row than your inputs have columns. One cause: the constant 1 is not added to X.
Bias first `augment(X) @ W` -> `X @ W[1:] + W[0]`
    You treat the first row of W as the biases. They are in the last.
Bias added after the sigmoid `augment(X) @ W)` -> `X @ W[:-1]) + W[-1]`
    The bias is part of the sum, so it goes in before the sigmoid.
Bias subtracted `augment(X) @ W` -> `X @ W[:-1] - W[-1]`
    The last row already holds −θ. Add it like any other weight.
Product the wrong way round `augment(X) @ W` -> `W @ augment(X)`  Examples are rows and units are
    columns. Write down the two shapes: which order makes the inner sizes meet?
Examples in columns `@ W)` -> `@ W).T`  Each example should be a row of the result.
Output augmented `sigmoid(augment(X) @ W)` -> `augment(sigmoid(augment(X) @ W))`
    Return the units' outputs alone. The next layer will append its own 1.
Thresholds for sigmoids `sigmoid` -> `threshold`
    These are the outputs of TLUs. This layer's units are sigmoids.
Sigmoid before the product `sigmoid(augment(X) @ W)` -> `sigmoid(augment(X)) @ W`  You put the
    inputs through the sigmoid. A unit takes its weighted sum first. One cause: a misplaced bracket.
Sigmoid applied twice `augment(X) @ W` -> `sigmoid(augment(X) @ W)`
    Each sum goes through the sigmoid once.
The outputs fall as the sums rise `augment(X)` -> `-augment(X)`
    Yours are the sigmoids of −s. You may call `sigmoid`. One cause: the exponent's sign.
Rows of W taken for units `augment(X) @ W` -> `augment(X) @ W.T`
    A unit is a column of W. One cause: a transpose, which W does not need.
One bias for all the units `augment(X) @ W` -> `X @ W[:-1] + W[-1, -1]`
    Every unit gets the same bias. Each has its own, at the foot of its column.
One bias for all the units `augment(X) @ W` -> `X @ W[:-1] + W[-1].sum()`
Each product is squashed `sigmoid(augment(X) @ W)` -> `sigmoid(augment(X)[..., None] * W).sum(1)`
    A unit adds up its weighted inputs first. Only the total goes through the sigmoid.
The units share one sum `@ W` -> `@ W.sum(axis=1)`
    You give one number for each example. Each column of W is a unit, with an output of its own.
Only the first example `(X)` -> `(X[:1])`  Rows are missing. One cause: a `return` in the loop.
The result is shaped like X `return` -> `F = 0 * X; F[:, range(W.shape[1])] =` `@ W)`
    -> `@ W); return F`  The result needs a column for each unit, however many inputs there are.
Also right -> `[[sigmoid(x @ w[:-1] + w[-1]) for w in W.T] for x in X]`

[forward]
Only the last layer `return outputs` -> `return outputs[-1]`
    The list should hold the inputs and every layer's outputs. One cause: you return its last entry.
Inputs missing from the list `return outputs` -> `return outputs[1:]`
    The list should open with X itself. One cause: it starts empty.
A later layer is fed X `outputs[-1]` -> `X`
    Only the first layer sees the inputs. Each later one is fed by the layer before it.
The second layer's inputs are a column short `augment(outputs[-1])` -> `(outputs[-1] if outputs[1:]
    else augment(X))`  Every layer has biases. One cause: only the first layer gets a constant 1.
No sigmoid `sigmoid` -> `np.array`  You pass on the weighted sums. Every unit here is a sigmoid.
Sums passed on `[X]` -> `[S := X]` `augment(outputs[-1])` -> `S := augment(S)`
    You store each layer's outputs, but feed its sums to the next layer.
Biases ignored `augment(outputs[-1]) @ W` -> `outputs[-1] @ W[:-1]`
    The last row of each matrix plays no part in your result.
Two layers only `in weights` -> `in (weights[0], weights[1])`
    It works for two matrices, but the list may hold one, or many. One cause: no loop over it.
Only the first layer `in weights` -> `in weights[:1]`
    You stop after the first layer. One cause: a `return` inside the loop.
Sums stored `[X]` -> `[F := X]` `sigmoid(augment(outputs[-1]) @ W))` -> `augment(F) @ W); F =
    sigmoid(outputs[-1])`  You feed the right outputs forward, but the list holds each layer's sums.
The last layer is missing `in weights` -> `in weights[:-1]`
    The list should be one longer than `weights`. One cause: the loop stops one short. Another: it
    stores each layer's inputs, and never the last outputs.
Only the last layer is stored `return` -> `del outputs[1:-1]; return`
    The hidden layers are missing from the list. One cause: the `append` stands after the loop.
The inputs are a column short `augment(outputs[-1])` -> `outputs[-1]`
    A matrix has one more row than its inputs have columns. One cause: no constant 1 is added.
Augmented inputs stored `return` -> `outputs[0] = augment(X); return`
    The list should open with X as it was given.
Augmented outputs stored `return outputs` -> `return [*map(augment, outputs)]`
    Your list holds the constant 1s. Append the 1 for the product only.
Augmented outputs stored `return` -> `outputs[:-1] = map(augment, outputs[:-1]); return`
Augmented outputs stored `return` -> `outputs[1:] = map(augment, outputs[1:]); return`
The inner sizes do not meet `augment(outputs[-1]) @ W` -> `W @ augment(outputs[-1])`
    Examples are rows and units are columns. One cause: W comes first in the product.
Bias first `@ W` -> `@ np.roll(W, -1, axis=0)`
    You treat the first row of each matrix as the biases. They are in the last.
No sigmoid on the last layer `sigmoid` -> `(np.array if W is weights[-1] else sigmoid)`
    The output units are sigmoids too.
No sigmoid in the hidden layers `sigmoid` -> `(sigmoid if W is weights[-1] else np.array)`
    Only your last layer bends. The hidden units are sigmoids too.
Only the first layer has biases `@ W` -> `@ np.vstack([W[:-1], W[-1] * (W is weights[0])])`
    The constant 1 does not travel through the network. Each layer needs it afresh.
Bias subtracted `@ W` -> `@ np.vstack([W[:-1], -W[-1]])`
Bias added after the sigmoid `augment(outputs[-1]) @ W)` -> `outputs[-1] @ W[:-1]) + W[-1]`
Thresholds for sigmoids `sigmoid` -> `threshold`
The inputs are squashed `[X]` -> `[sigmoid(X)]`
    The inputs are not units. They reach the first layer as they are.
Last layer first `return outputs` -> `return outputs[::-1]`
    The list should run from the inputs to the outputs.
Also right -> `tuple(accumulate(weights, lambda F, W: sigmoid(F @ W[:-1] + W[-1]), initial=X))`

[collapse]
The inner sizes do not meet -> `W1 @ W2`  W2 has one more row than W1 has columns. One cause: its
    bias row, which no unit feeds, is not kept apart.
Second bias lost `+ W2[-1]` -> `+ 0 * W2[-1]`  The second layer's biases never reach your last row.
First bias lost `W1[-1] @` -> `0 * W1[-1] @`
    The first layer's biases affect the output too, but play no part in your last row.
Biases simply added `W1[-1] @ W2[:-1]` -> `W1[-1]`
    The first layer's biases pass through the second layer's weights on their way out.
Biases simply added `W1[-1] @ W2[:-1]` -> `W1[-1].sum()`
Second bias added to every row -> `W1 @ W2[:-1] + W2[-1]`
    The second layer's biases do not multiply any input, so they belong in one row only.
Bias row missing -> `W1[:-1] @ W2[:-1]`
    These are the right ordinary rows. The single layer needs its biases under them.
Biases in two rows `W1[:-1] @ W2[:-1], W1[-1] @ W2[:-1] + W2[-1]` -> `W1 @ W2[:-1], W2[-1]`
    A layer has only one row of biases.
Bias first `W2[-1]]` -> `W2[-1]][::-1]`  The biases belong in the last row, not in the first.
Product the wrong way round `W1[:-1] @ W2[:-1]` -> `W2[:-1] @ W1[:-1]`  The inputs are a row, and
    meet the first layer's matrix first. Keep that order when you multiply out.
Second bias subtracted `W2[:-1] + W2[-1]` -> `W2[:-1] - W2[-1]`
    The last row already holds −θ. Add it like any other weight.
Biases multiplied `W1[-1] @ W2[:-1] + W2[-1]` -> `W1[-1] * W2[-1]`
    The weights multiply, but a bias is added to a sum. Multiply out the bracket, term by term.
First bias passed back `W1[-1] @ W2[:-1]` -> `W2[:-1] @ W1[-1]`  The first layer's biases are a row,
    and meet the second matrix from the same side as the inputs do.
The layers change places `return` -> `W1, W2 = W2, W1; return`
    Yours is the layer that applies W2 first. The inputs meet W1 first.
Biases taken from the first row `return` -> `W1, W2 = np.roll(W1, -1, 0), np.roll(W2, -1, 0);
    return`  In this course the biases are the last row of each matrix.
The weights are added `W1[:-1] @` -> `W1[:-1] +`
    The second layer works on the outputs of the first, and not beside it. Multiply out the bracket.
Weights multiplied entry by entry `W1[:-1] @` -> `W1[:-1] *`  An input reaches an output through
    every hidden unit. Adding up those roads takes a matrix product.
Also right -> `np.column_stack([W1, np.eye(len(W1))[-1]]) @ W2`

[table_network]
Zeros ignored `2 * rows.T - 1` -> `rows.T` `-rows` -> `0.5 - rows` `-1]` -> `-0.5]`
    An input that should be off has the weight 0, so your detector still fires when it is on. It has
    to count against the unit.
Zeros ignored `2 * rows.T - 1` -> `rows.T` `-1]` -> `-0.5]`
    An input that should be off has to count against the unit. Yours has the weight 0.
Zeros ignored `2 * rows.T - 1` -> `rows.T`  What holds a detector back when an extra input is on?
One threshold for all `-1]` -> `-0.5]` `-rows.sum` -> `0.5 - np.ones_like(rows).sum`
    Your threshold counts all the inputs. But an input that is off adds nothing to the sum: what is
    the top score for this row?
AND for OR `-rows` -> `0.5 - rows` `return` -> `any_of_them[-1] = 0.5 - len(rows); return`
    No two detectors ever fire together. One should be enough for the output.
θ for −θ `-rows.sum(axis=1)` -> `rows.sum(axis=1) - 0.5` `-1]` -> `-0.5]`
θ for −θ `-rows` -> `0.5 - rows` `return` -> `any_of_them[-1] = 0.5; return`
    The output's last row holds minus its threshold.
A tie fires `-rows` -> `0.5 - rows` `return` -> `any_of_them[-1] = 0; return`
    With no detector on, the output's sum is exactly 0, and that gives 1.
Units in rows `[detectors, any_of_them]` -> `[detectors.T, any_of_them.T]`
Threshold one too low `-rows` -> `1 - rows` `-1]` -> `-0.5]`  A row that differs in one place scores
    just one less, and that ties with your threshold. A tie fires.
Threshold above the top score `-rows` -> `-0.5 - rows` `-1]` -> `-0.5]`  Not even its own row
    reaches your detector's threshold. Which side of the top score should the threshold be?
One threshold for all `-1]` -> `-0.5]` `-rows.sum` -> `-np.ones_like(rows).sum`
One threshold for all `-rows.sum` -> `-np.ones_like(rows).sum`
The weights summed, not the row `-rows.sum` -> `0.5 - (2 * rows - 1).sum` `-1]` -> `-0.5]`
    Your threshold counts the negative weights too. On the detector's own row, their inputs are off.
The whole table summed `-rows.sum(axis=1)` -> `[0.5 - rows.sum()] * len(rows)` `-1]` -> `-0.5]`  It
    works for one row. With more, each detector needs its own row's top score: which axis is that?
AND for OR `-rows` -> `0.5 - rows` `return` -> `any_of_them[-1] = -len(rows); return`
    Your output waits for all the detectors, but only one fires at a time.
AND for OR `return` -> `any_of_them[-1] = -len(rows); return`  One detector should be enough.
A detector's weights have the wrong signs `2 * rows.T - 1` -> `np.ones_like(rows.T)`
A detector's threshold is too low `-rows.sum` -> `-0.25 * rows.sum`
The output fires with no detector on `-1]` -> `0]` `np.ones` -> `np.zeros`
Also right -> `np.vstack([11 * rows.T - 10, 0.5 - rows.sum(axis=1)]), [[1]] * len(rows) + [[-0.5]]`

[small_parity]
Odd parity -> `counters([1, 2, 3, 4], [1, -1, 1, -1, -0.5])`
The hidden layer loses the count -> `counters([0, 2, 4], [1, 1, 1, -0.5])`
The output unit is wrong -> `counters([1, 2, 3, 4], [1, 1, 1, 1, -0.5])`
Too many hidden units -> `counters([0, 1, 2, 3, 4], [1, -1, 1, -1, 1, -0.5])`
θ for −θ -> `counters([-1, -2, -3, -4], [-1, 1, -1, 1, 0.5])`
A tie fires -> `counters([0, 1, 2, 3], [-1, 1, -1, 1, 0.5])`
Also right -> `counters([4, 3, 2, 1], [2, -2, 2, -2, 0])`

[staircase]
Bias not scaled `-steepness * edges` -> `-edges`  Your unit's sum is zero at the edge divided by the
    steepness. The bias has to cancel the weight times the edge.
The bias's sign `-steepness` -> `steepness`
    Your steps stand at minus the edges. Which bias makes the sum zero at the edge?
Levels for rises `np.diff(levels)` -> `levels[1:]`  A sigmoid that has come on stays on, so your
    levels pile up. Each unit should add only the change.
Starts from zero `levels[0]` -> `0`
    Far to the left every hidden unit is off. Which weight sets the output there?
Output bias first `np.vstack(rises)` -> `np.vstack(np.roll(rises, 1))`
    The output unit's bias belongs in the last row, and yours is in the first.
Rises reversed `np.diff(levels)` -> `-np.diff(levels)`
    Your staircase goes down where it should go up. A rise is the new level minus the old.
A flat array for a column `np.vstack(rises)` -> `rises`
    W2 has one column, for the one output unit. Yours has a single axis.
The edge used as the bias `-steepness * edges` -> `edges`
    The bias is not the step's position. Which bias makes the sum zero at the edge?
Edge divided by the steepness `-steepness * edges` -> `edges / -steepness`
    Put x at the edge, and solve for the bias that makes the sum zero.
Steepness left out `steps =` -> `steepness = 1; steps =`
    Your steps are in the right places, but each input weight should be `steepness`.
Starts from the last level `levels[0]` -> `levels[-1]`
    Far to the left every hidden unit is off. Which level should the output have there?
The output bias's sign `levels[0]` -> `-levels[0]`
    A linear unit has no threshold. With every hidden unit off, it puts out its bias.
Levels for rises `np.vstack(rises)` -> `np.vstack(levels)`
Levels for rises `np.diff(levels)` -> `levels[:-1]`
Rises measured from the first level `np.diff(levels)` -> `levels[1:] - levels[0]`
    The earlier sigmoids stay on. Each unit should add the change from the level just before it.
Bias first `steps, np.vstack(rises)` -> `steps[::-1], np.vstack(rises)`
    The biases belong in the last row of W1, and yours are in the first.
Input weights of 1 `len(edges), steepness` -> `len(edges), 1`
    Each hidden unit's input weight should be `steepness`.
Every step goes up `np.diff(levels)` -> `abs(np.diff(levels))`
    Where the next level is lower, the unit has to take something away.
Steps of height 1 `np.diff(levels)` -> `np.ones(len(edges))`
    A sigmoid climbs from 0 to 1. Its output weight has to stretch that to the height of its step.
The ½ is put into the bias `-steepness * edges` -> `-steepness * edges + 0.5`
    The output should be ½ at the edge, and not the sum. At which sum does a sigmoid put out ½?
Edge subtracted from the steepness `-steepness * edges` -> `steepness - edges`
    At the edge, the bias has to cancel the weight times the input.
Output bias missing `np.append(np.diff(levels), levels[0])` -> `np.diff(levels)`
    W2 is one row short. With every hidden unit off, what gives the output its first level?
Also right -> `[[steepness] * len(edges), -edges * steepness], np.c_[[*np.diff(levels), levels[0]]]`

[hid_network]
A side faces outwards -> `fence([(0.43, 3.1), (0.68, 3.2), (0.43, 1.8), (0.3, 1.75)], 4)`
The output is not an AND -> `fence([(0.3, 1.75), (0.43, 1.8), (0.68, 3.2), (0.43, 3.1)], 1)`
The fence needs moving -> `fence([(0.3, 1.7), (0.65, 1.7), (0.65, 3.1), (0.3, 3.1)], 4)`
The fence is off the map -> `fence([(300, 1750), (430, 1800), (680, 3200), (430, 3100)], 4)`
Also right -> `fence([(0.31, 1.3), (0.7, 3.3), (0.42, 3.2)], 3)`
""")


@mistake("layer", "Entry by entry, with no sum")
def entry_by_entry(W, X):
    """Inputs and weights are paired off, and nothing is added up. One cause: `*` for `@`."""
    return sigmoid(augment(X) * W)


@hidden("layer")
def layers(rng):
    for n, p, m in [(1, 4, 3), (6, 1, 1), (4, 3, 4), (7, 5, 2)]:
        yield {"W": rng.normal(size=(p + 1, m)), "X": rng.normal(size=(n, p))}


@hidden("forward")
def networks(rng):
    for n, sizes in [(1, [3, 2]), (5, [2, 4, 1]), (3, [3, 4, 4, 2]), (2, [1, 2, 3, 1, 2, 2])]:
        weights = [rng.normal(size=(p + 1, m)) for p, m in pairwise(sizes)]
        yield {"weights": weights, "X": rng.normal(size=(n, sizes[0]))}


@mistake("collapse", "The first biases are not summed")
def biases_entry_by_entry(W1, W2):
    """The first layer's biases reach each output as one weighted sum. One cause: `*` for `@`."""
    return np.vstack([W1[:-1] @ W2[:-1], W1[-1] * W2[:-1] + W2[-1]])


@hidden("collapse")
def pairs(rng):
    for p, h, m in [(1, 3, 1), (4, 1, 2), (3, 3, 3), (2, 5, 4)]:
        yield {"W1": rng.normal(size=(p + 1, h)), "W2": rng.normal(size=(h + 1, m))}


@hidden("table_network")
def tables(rng):
    for p, k in [(1, 1), (2, 4), (3, 3), (5, 9)]:
        yield {"rows": rng.permutation(list(product([0, 1], repeat=p)))[:k]}


def counters(thresholds, output):
    W1 = np.vstack([np.ones((4, len(thresholds))), np.negative(thresholds)])
    return [W1, np.reshape(output, (-1, 1))]


@hidden("staircase")
def flights(rng):
    for h in (1, 2, 7):
        edges, levels = np.sort(rng.uniform(-3, 3, h)), rng.normal(size=h + 1)
        yield {"edges": edges, "levels": levels, "steepness": rng.uniform(2, 30)}


def fence(posts, needed):
    sides = [np.cross([*a, 1], [*b, 1]) for a, b in pairwise([*posts, posts[0]])]
    return [np.column_stack(sides), [[1]] * len(sides) + [[-needed]]]
