"""Known mistakes, other right answers and hidden cases of notebook 06. Never released."""

import numpy as np
import sympy as sp

from autograde.answers import also_right, hidden, mistakes
from nnkit import network
from nnkit.units import augment, sigmoid

MISTAKES = mistakes("""
[dE_df]
Sign lost -> `d - f`  Inside the square, f has a minus sign, and the chain rule brings it out. When
    f is above d, does raising f raise E or lower it?
A factor 2 from ε = (d − f)² -> `2 * (f - d)`
    Yours is twice ours. Books that use (d − f)² get that 2; here the ½ in E cancels it.
The ½ survived -> `(f - d) / 2`  Differentiating the square brings down a 2, which uses up the ½.
Not differentiated -> `(d - f) ** 2 / 2`
    This is E itself. The step asks for its derivative with respect to f.
Also right -> `sp.diff((d - f) ** 2 / 2, f)`

[df_ds]
s in the place of f -> `s * (1 - s)`
    The short form of the sigmoid's slope is written in its output, not in its weighted sum.
Sign lost -> `f * (f - 1)`  A sigmoid rises everywhere, so its slope is positive. There are two
    minus signs: one from the reciprocal, and one from the exponent.
Sigmoid applied twice -> `sp.exp(-f) / (1 + sp.exp(-f)) ** 2`
    f is the sigmoid's output already. You have put it through the sigmoid again.
Not differentiated -> `f`  This is the sigmoid itself. The step asks for its slope.
Denominator not squared -> `1 - f`
    The derivative of 1/u has u² below the line, so you are one factor short.
Inner derivative missing -> `-(f**2)`
    You differentiated the reciprocal, but not the 1 + e⁻ˢ inside it.
Also right -> `sp.exp(-s) / (1 + sp.exp(-s)) ** 2`

[ds_dw]
Differentiated by the input -> `w`
    This is ∂s/∂x. Here the weight varies, and the input is held still.
The rest of the sum kept -> `x + r`  r does not depend on w, so what is its derivative?
True of the bias only -> `1`
    That holds for the bias weight, whose input is 1. What multiplies this w?
Also right -> `sp.diff(w * x + r, w)`

[delta_output]
The other book's δ -> `(d - f) * f * (1 - f)`  Your δ has the opposite sign, as in Mitchell and
    Nilsson, whose updates add. Here δ = ∂E/∂s, which is positive when the output is too high.
No f′ at the output -> `f - d`
    The road from s to E passes through the sigmoid, and its slope is missing from your output δ.
    Yours is the δ of the cross-entropy (notebook 4), but E here is the squared error.
The miss is not δ -> `d - f`
    d − f is the miss. δ is ∂E/∂s: it has two links, and the first has a minus sign.
A factor 2 from ε = (d − f)² -> `2 * (f - d) * f * (1 - f)`
One link too many -> `(f - d) * f * (1 - f) * x`
    This is ∂E/∂w. δ stops at the weighted sum, so it is the same for all the unit's weights.
s in the place of f -> `(f - d) * s * (1 - s)`
    The sigmoid's slope is written in its output, not in its weighted sum.
Links added -> `f - d + f * (1 - f)`  Links along one road multiply.
Also right -> `sp.diff((d - 1 / (1 + sp.exp(-s))) ** 2 / 2, s)`

[dE_dw_output]
The downhill direction -> `(d - f) * f * (1 - f) * x`  This is minus the slope: the way that the
    weight should move. The minus sign belongs to the update, not to ∂E/∂w.
No f′ at the output -> `(f - d) * x`
Input left out -> `(f - d) * f * (1 - f)`
    This is δ. One more link leads from the sum to the weight.
Weight in the place of input -> `(f - d) * f * (1 - f) * w`
    The last link is ∂s/∂w. What multiplies w in the sum?
A factor 2 from ε = (d − f)² -> `2 * (f - d) * f * (1 - f) * x`
Also right -> `sp.expand(-x * (d - f) * (f - f**2))`

[ds2_dsh]
No f′ in the hidden layer -> `v[2]`  A nudge to a hidden unit's sum passes through its own sigmoid
    before it reaches the next layer. That slope is missing.
Weight left out -> `h * (1 - h)`  This is ∂h/∂sₕ. The second link is how much s₂ moves when h does.
s in the place of h -> `v[2] * s_h * (1 - s_h)`
    The sigmoid's slope is written in its output, not in its weighted sum.
The slope of the wrong unit -> `v[2] * f * (1 - f)`
    f is an output unit's value. The sigmoid on this road is the hidden unit's, whose output is h.
One link too many -> `delta[2] * v[2] * h * (1 - h)`
    This road ends at s₂. δ₂ is the link from there to E, and belongs to the next step.
The wrong road -> `v[1] * h * (1 - h)`
    The numbering starts at 1 here, so the wire to unit 2 has the weight v[2].
Not differentiated -> `v[2] * h`
    This is the hidden unit's term in s₂. Differentiate it with respect to sₕ.
Also right -> `sp.diff(v[2] / (1 + sp.exp(-s_h)), s_h)`

[delta_hidden]
No f′ in the hidden layer -> `blame(v, delta)`
No sum over the next layer -> `h * (1 - h) * v[2] * delta[2]`  A hidden unit feeds every unit of the
    next layer, and you follow only one of those roads. The effects of all of them add up.
No sum over the next layer -> `h * (1 - h) * v[1] * delta[1]`
No sum over the next layer -> `h * (1 - h) * v[k] * delta[k]`
    k is still free in your formula, so it is the term for one road. Add up the terms of all three.
Sign reversed -> `-h * (1 - h) * blame(v, delta)`
    Each δₖ is ∂E/∂sₖ and carries its own sign. Passing it back brings in no further minus.
Weights left out -> `h * (1 - h) * (delta[1] + delta[2] + delta[3])`
    A unit that is joined by a weight of 0 would still pass blame back. Each road has its weight.
Deltas left out -> `h * (1 - h) * (v[1] + v[2] + v[3])`
    You add up how far the next sums move. Each move counts only as much as it changes E.
One weight for every road -> `h * (1 - h) * v[2] * (delta[1] + delta[2] + delta[3])`
    Step 1 was the road through unit 2 alone. Each of the other roads has a weight of its own.
The last road is missing -> `h * (1 - h) * (v[1] * delta[1] + v[2] * delta[2])`
    There are three roads. Python's `range` stops before its last number; `sp.Sum` does not.
Counted from 0 -> `h * (1 - h) * sum(v[i] * delta[i] for i in range(3))`
    The three units are numbered 1, 2 and 3 here.
Slope on one term only -> `h * (1 - h) * v[1] * delta[1] + v[2] * delta[2] + v[3] * delta[3]`
    The hidden unit's slope lies on all three roads. Check your brackets.
s in the place of h -> `s_h * (1 - s_h) * blame(v, delta)`
The slope of the wrong unit -> `f * (1 - f) * blame(v, delta)`
Also right -> `sum(delta[i] * v[i] * (h - h**2) for i in (1, 2, 3))`

[dE_dw_hidden]
The downhill direction -> `-delta_h * x`
    This is minus the slope. The minus sign belongs to the update, not to ∂E/∂w.
Output in the place of input -> `delta_h * h`
    h leaves the unit. The weight w multiplies what enters it.
Weight in the place of input -> `delta_h * w`
    The last link is ∂sₕ/∂w. What multiplies w in the sum?
Slope counted twice -> `delta_h * h * (1 - h) * x`
    δₕ is the slope along the sum, so the sigmoid is inside it already.
Input left out -> `delta_h`  This is δₕ. One more link leads from the sum to the weight.
No f′ in the hidden layer -> `blame(v, delta) * x`
Also right -> `x * h * (1 - h) * blame(v, delta)`

[hand_delta_output]
The other book's δ -> `-0.1480`
No f′ at the output -> `0.6553`
A factor 2 from ε = (d − f)² -> `0.2960`
Only the slope -> `0.2259`  This is ∂f/∂s. δ has another link, ∂E/∂f.

[hand_delta_hidden]
The other book's δ -> `[-0.0466, 0.0740]`
Already updated weights -> `[0.0446, -0.0767]`
    You pass the blame back through weights that you have already changed. Every δ belongs to the
    network that made the forward pass: find them all, then update.
No f′ in the hidden layer -> `[0.4441, -0.2960]`
Raw error passed back -> `[0.2064, -0.3277]`
    What travels back from an output unit is its δ, slope included. You pass back the bare f − d.
Weights left out -> `[0.0155, 0.0370]`
    The blame travels back along a wire, and is multiplied by that wire's weight.
A weight's sign lost -> `[0.0466, 0.0740]`
    A is right. Look at the sign of the weight from B to the output.
The output's slope in a hidden layer -> `[0.1003, -0.0669]`
    Each hidden unit has a slope of its own, which comes from its own output and not from f.
The output in the place of its slope -> `[0.3911, -0.1480]`
    You multiply by each hidden unit's output. The sigmoid's slope has a second factor.

[new_output_weights]
Uphill -> `[3.1304, -1.9260, -0.8520]`  The weights move up the slope. With δ = ∂E/∂s the update
    subtracts; only the other book's δ, of the opposite sign, is added.
Biases never trained -> `[2.8696, -2.0740, -1]`  The biases stay as
    they were. A bias is the weight of an input that is always 1, and learns like any other.
The wrong inputs -> `[2.8520, -2, -1.1480]`
    The output unit's inputs are the hidden outputs, not the network's inputs.
Input left out -> `[2.8520, -2.1480, -1.1480]`
    Each weight moves in proportion to the value on its own wire.

[new_hidden_weights]
Uphill -> `[[2.0466, -2, 0.0466], [0.9260, 3, -1.0740]]`
Biases never trained -> `[[1.9534, -2, 0], [1.0740, 3, -1]]`
Already updated weights -> `[[1.9554, -2, -0.0446], [1.0767, 3, -0.9233]]`
Input left out -> `[[1.9534, -2.0466, -0.0466], [1.0740, 3.0740, -0.9260]]`
    Each weight moves in proportion to the value on its own wire. What is x₂?
Also right -> `np.array([[1.953, -2, -0.047], [1.074, 3, -0.926]])`

[backward]
The other book's δ `f - d` -> `d - f`
Deltas twice too large `(f - d)` -> `2 * (f - d)`
    The ½ in E cancels the 2 from the square. One cause: that 2 is kept.
No f′ at the output `(f - d) * f * (1 - f)` -> `(f - d)`
No f′ in the hidden layer `deltas[0]) * h * (1 - h)` -> `deltas[0])`
Raw error passed back `(f - d)` -> `(miss := f - d)`
    `deltas[0]` -> `(deltas[0] if deltas[1:] else miss)`
Wrong bias row dropped `[:-1]` -> `[1:]`  You leave out the first row of the next layer's matrix. In
    this course the biases are in the last.
No sum over the next layer `[:-1] @ deltas[0]` -> `[:-1, 0] * deltas[0][0]`
    Only the first unit of the next layer passes its blame back. The effects along all the roads add
    up. One cause: a fixed index in the place of a sum.
No sum over the next layer `[:-1] @ deltas[0]` -> `[:-1, -1] * deltas[0][-1]`  Only the last unit of
    the next layer passes its blame back. One cause: a loop overwrites its total.
Transpose missing or misplaced `[:-1]` -> `[:-1].T`
    The matrix is the wrong way round. Row i holds the weights that leave unit i, and the sum runs
    along that row: write down the shapes on both sides of the product.
Transpose missing or misplaced `(weights[j][:-1] @ deltas[0])` -> `deltas[0] @ weights[j][:-1]`
Transpose missing or misplaced
    `weights[j][:-1] @ deltas[0]` -> `np.dot(weights[j][:-1].T, deltas[0])`
Transpose missing or misplaced `weights[j][:-1] @ deltas[0]` -> `np.dot(deltas[0], weights[j][:-1])`
One entry too many for the layer `weights[j][:-1]` -> `weights[j]`  The next layer's matrix has a
    last row for the constant 1, which takes no blame. One cause: that row is not dropped.
A product is one column short `[:-1]` -> `[:, :-1]`  Each unit of the next layer needs its column.
    One cause: you drop a column for the biases, which are the last row.
Mean for sum `deltas[0]` -> `deltas[0] / len(deltas[0])`
    You average over the next layer. The effects along the roads add up.
One hidden layer only `return deltas` -> `return deltas[-2:]`  A deeper network needs the backward
    step once for each hidden layer. One cause: a `return` inside the loop, or no loop.
One hidden layer only `len(weights) - 1` -> `1`
Always the output's deltas `deltas[0]` -> `deltas[-1]`  Every hidden layer takes its blame straight
    from the output. It should come from the layer just after it: the deltas that you found last.
Last layer first `return deltas` -> `return deltas[::-1]`  The deltas are listed
    in the order that you found them. Return the first layer's first.
The slope of the wrong layer `outputs[j]` -> `outputs[j - 1]`  You take each slope from the layer
    before. `outputs` begins with the inputs, so it is one longer than `weights`.
A delta for the inputs `0, -1)` -> `-1, -1)`
    The inputs have no weighted sums, and so no deltas. One cause: the loop goes one layer too far.
The output's slope in a hidden layer `outputs[j]` -> `f`  You take the hidden slopes from the
    network's output. Each layer's slopes come from its own outputs.
The slope of the wrong layer `outputs[j]` -> `outputs[j + 1]`
    You take each slope from the layer after. A layer's deltas hold the slopes of its own units.
The output in the place of its slope `h * (1 - h)` -> `h`
The output in the place of its slope `f * (1 - f)` -> `f`
    You multiply by the output unit's value. The sigmoid's slope has a second factor.
The matrix of the wrong layer `weights[j]` -> `weights[j - 1]`  The blame comes back through the
    weights that leave a layer. You use those that enter it: mind the counting.
Entry by entry, with no sum `@ deltas` -> `* deltas`  The roads through the next layer stay apart,
    and must be added up. One cause: `*`, where a matrix product belongs.
No deltas for the first layer `return deltas` -> `return deltas[1:]`
    Every layer needs its deltas. One cause: a `range` stops before its second number.
No deltas for the output `return deltas` -> `return deltas[:-1]`
    The list should end with the output layer's deltas. One cause: they are never put in it.
Sigmoid applied twice `f * (1 - f)` -> `sigmoid(f) * (1 - sigmoid(f))`
    `outputs[j]` -> `sigmoid(outputs[j])`  `outputs` holds values that have been through the sigmoid
    already, and you put them through it again to get the slope.
Slopes do not travel back `(weights[j]` -> `(back := weights[j]`
    `deltas[0]` -> `(back if deltas[1:] else deltas[0])`  Each layer gets its own slope, but what
    you hand on to the layer before lacks it. Pass back the finished δ.
Weights left out `weights[j][:-1]` -> `np.ones_like(weights[j][:-1])`
Deltas left out `deltas[0]` -> `np.ones_like(deltas[0])`
Sign reversed `deltas[0]` -> `-deltas[0]`  Each step back reverses the signs of your deltas. One
    cause: a further minus, but each δ carries its own sign.
The blame is shared out `deltas[0]` -> `(deltas[0] / weights[j][:-1].sum(axis=0))`
    You divide a unit's δ among its inputs. The chain rule multiplies by each weight just as it is.
Every delta is 0 `f * (1 - f)` -> `d * (1 - d)`  No weight could learn from these. One cause: the
    sigmoid's slope is taken at the target, and not where the unit is.
The error in the place of its slope `(f - d)` -> `((f - d) ** 2 / 2)`
    The first link is ∂E/∂f, and not E. It has a sign, which says which way the output is wrong.
The error in the place of its slope `(f - d)` -> `(f - d) ** 2`
One miss for all the outputs `(f - d)` -> `(f - d).sum()`
    Each output unit has its own target, and answers for its own miss alone.
Hidden units given targets `weights[j][:-1] @ deltas[0]` -> `h - d`
    A hidden unit has no target. Its blame comes from the deltas of the units that it feeds.
A factor of the slope is missing `* h *` -> `*`
    The sigmoid's slope has two factors, and your hidden layers use only 1 − h.
The slope of tanh `f * (1 - f)` -> `(1 - f**2)` `h * (1 - h)` -> `(1 - h**2)`
    These units are sigmoids, which are steepest where the output is ½.

[backprop_step]
Uphill, or the other book's δ `W - rate` -> `W + rate`  The weights move up the slope. With δ =
    ∂E/∂s the update subtracts; only the other book's δ, of the opposite sign, is added.
Biases never trained `augment(outputs[j])` -> `np.append(outputs[j], 0)`
    A bias learns like any other weight. One cause: the update leaves out the last row.
Constant input first `augment(outputs[j])` -> `np.append(1, outputs[j])`
    You put the constant 1 before a layer's inputs. The biases are the last row, so it comes last.
The slopes are one row short `augment(outputs[j])` -> `outputs[j]`  They need the matrix's shape.
    One cause: no bias row, whose input is the constant 1 that `forward` leaves out.
Input left out `augment(outputs[j])` -> `np.ones(len(W))`  All the weights into a unit move alike.
    Each should move in proportion to the value on its own wire.
Rate ignored `- rate *` -> `-`  The step is the same whatever `rate` is.
Rows and columns swapped `augment(outputs[j]), deltas[j]` -> `deltas[j], augment(outputs[j])`
    Your table of slopes has the shape of the matrix's transpose. It needs a row for each input and
    a column for each unit.
The slopes have the wrong number of rows `outputs[j]` -> `outputs[j + 1]`
    They need one for each value that enters the layer. One cause: you use the values that leave it.
Only the change returned `W - rate` -> `-rate`
    This is the right change, but the exercise asks for the weights after it.
Only the output layer learns `deltas[j]` -> `deltas[j] * (W is weights[-1])`
    The hidden layers come back unchanged. One cause: an update outside the loop over layers.
One hidden layer only `enumerate(weights)` -> `enumerate(weights[:2])`  You return two matrices,
    however many the network has. One cause: the layers are written out, with no loop.
The step is twice too long `W - rate` -> `W - 2 * rate`
    The ½ in E cancels the 2 from the square. One cause: that 2 is kept.
No f′ at the output
    `network.backward(weights, outputs, d)` -> `passed_back(weights, outputs, outputs[-1] - d)`
No f′ in the hidden layer `deltas = network.backward(weights, outputs, d)`
    -> `deltas = passed_back(weights, outputs, top_delta(outputs, d), slope=np.ones_like)`
Raw error passed back
    `return` -> `deltas[:-1] = passed_back(weights, outputs, outputs[-1] - d)[:-1]; return`
Wrong bias row dropped `backward(weights` -> `backward([np.roll(W, -1, axis=0) for W in weights]`
No sum over the next layer `backward(weights` -> `backward([W * np.eye(W.shape[1])[0] for W in
    weights]`  A hidden unit feeds every unit of the next layer, and you follow only the first.
    One cause: a fixed index in the place of a sum.
Only the first layer returned `enumerate(weights)` -> `enumerate(weights[:1])`
    Every matrix should come back. One cause: a `return` inside the loop.
Only the last layer returned `(weights)]` -> `(weights)][-1:]`
    Every matrix should come back. One cause: the line that adds to your list is outside the loop.
The network's input for every layer `outputs[j]` -> `x`
    Only the first layer is fed by `x`. Each later one is fed by the layer before it.
The network gets one input too many `forward(weights, x)` -> `forward(weights, augment(x))`
    `network.forward` adds the constant 1 itself. One cause: `x` is augmented first.
The weights come back unchanged -> `weights`  Nothing has moved. One cause: the new matrices are not
    the ones that you return. Assigning to a loop's variable does not change the list.
Already updated weights `[W -` -> `[blamed(j, deltas, outputs, W -` `deltas[j]) for`
    -> `deltas[j])) for` `enumerate(weights)]` -> `[*enumerate(weights)][::-1]][::-1]`
Rate left off the biases `augment(outputs[j])` -> `np.append(outputs[j], 1 / rate)`
    Your biases move by the whole δ. A bias is a weight like any other, and learns at the same rate.
Rate on the biases only `outputs[j]` -> `outputs[j] / rate`
    Only your biases' step follows `rate`. Every weight learns at that rate.
Biases move uphill `augment(outputs[j])` -> `np.append(outputs[j], -1)`
    The last row holds −θ, the weight of an input of +1. It follows the same rule as the other rows.
Rate applied twice `deltas[j]` -> `rate * deltas[j]`  Your step holds the rate squared.
The weights are scaled too `[W -` -> `[rate * W -`
    The rate scales the step. The old weights are kept whole.
Only the first layer learns `deltas[j]` -> `deltas[j] * (j == 0)`  The later layers come back
    unchanged, but every matrix should learn. One cause: a `return` inside the loop.
Slope counted twice `deltas[j]` -> `deltas[j] * slope(outputs[j + 1])`
    Each δ holds its unit's slope already. Only the input is still to be multiplied in.
Weight in the place of input `np.outer(augment(outputs[j]), deltas[j])` -> `(W * deltas[j])`
The output's deltas for every layer `deltas[j]` -> `deltas[-1]`
    Each matrix learns from the deltas of the units that it feeds.
Slopes, not new weights `W - rate *` -> `1 *`
    This is the gradient. The exercise asks for the weights after a step against it.
Last layer first `(weights)]` -> `(weights)][::-1]`  Return the matrices in their own order.

[numerical_gradient]
One-sided difference `-= h` -> `-= 0` `2 * h` -> `h`
    You nudge upwards only. Nudging both ways cancels most of the error of the estimate.
Slopes twice too large `(2 * h)` -> `h`  One cause: you divide by h, but the two points lie farther
    apart than that. Another: an E of your own, without its ½.
Multiplied by h `2 * h` -> `2 / h`
    The whole distance belongs below the line. One cause: Python reads `a / 2 * h` as (a / 2) · h.
The lower point is not nudged `down, x` -> `weights, x`  Your lower error is that of the weight as
    it was. One cause: after adding h, subtracting h only brings it back to where it began.
Sign reversed `2 * h` -> `-(2 * h)`  A slope is positive when E rises with w. One cause: the errors
    are subtracted the wrong way round.
Every slope is 0 `+= h` -> `-= h`  One cause: both errors come from the same weights. A copy of a
    list still holds the same matrices. Another: the slopes are never stored.
h ignored `slopes =` -> `h = 1e-5; slopes =`
    These are good slopes, but not the quotient for the `h` that was given.
Biases left out `np.empty` -> `np.zeros` `ndindex(W.shape)` -> `ndindex(W[:-1].shape)`  The last row
    of each table is 0, but the biases are weights too. One cause: a loop stops a row short.
One-sided difference `+= h` -> `+= 0` `2 * h` -> `h`
    You nudge downwards only. Nudging both ways cancels most of the error of the estimate.
Not divided `2 * h` -> `1`
    This is the change in E. A slope is that change divided by the distance between the two points.
Only one error divided `(network.error(up` -> `network.error(up` `d)) /` -> `d) /`
    Divide the whole difference. One cause: no brackets, so Python divides first.
Only the first layer returned `return slopes` -> `return slopes[:1]`
    Each layer needs its table. One cause: a `return` inside the loop.
Only the last layer returned `return slopes` -> `return slopes[-1:]`  Each layer needs its table.
    One cause: the line that adds to your list is outside the loop over layers.
Weight not put back `slopes =` -> `weights = [M.copy() for M in weights]; slopes =`
    `-= h` -> `-= h; W[index] -= h`  The later slopes drift. Each weight
    must return to its own value before the next is nudged.
Weight not put back `slopes =` -> `weights = [M.copy() for M in weights]; slopes =`
    `-= h` -> `-= h; W[index] += h`
The nudges pile up `up, down =` -> `if not j + sum(index): up, down =`  Your two networks keep all
    their earlier nudges. Each slope needs every other weight at its own value.
The nudges pile up `up, down =` -> `if not sum(index): up, down =`
A whole layer is nudged at once `up[j][index]` -> `up[j]` `down[j][index]` -> `down[j]`
    All the weights of a layer get one slope. Nudge one weight, and hold all the others still.
A whole row is nudged at once `up[j][index]` -> `up[j][index[0]]` `down[j][index]` ->
    `down[j][index[0]]`  Nudge one weight at a time. One cause: a single index picks a row.
Nudged by half of h `slopes =` -> `h = h / 2; slopes =`
    Each of the two points should lie a whole h from the weight.
The weight is replaced by the nudge `+= h` -> `= h` `-= h` -> `= -h`
    You measure at h and −h. The two points should lie on either side of the weight's own value.
Nudged by a share of the weight `+= h` -> `+= h * W[index]` `-= h` -> `-= h * W[index]`
    h is a distance, the same for every weight.
The errors are added `d) - network` -> `d) + network`  A slope compares the two errors.
The sign is lost `return slopes` -> `return [*map(abs, slopes)]`
    A slope is negative where E falls as the weight rises.
The slope of the output `error(up, x, d)` -> `predict(up, x).sum()`
    `error(down, x, d)` -> `predict(down, x).sum()`
    You measure how the network's output moves. The gradient is that of the error.

[gradient]
Mean for sum `deltas[j]` -> `(deltas[j] / len(X))`
    You average over the examples. E is their sum, and so is its gradient.
The downhill direction `deltas[j]` -> `-deltas[j]`
    Every sign is reversed. The gradient points uphill; the minus sign belongs to the update.
The slopes are one row short `augment(outputs[j]).T` -> `outputs[j].T`  Each table lacks its last
    row, but the biases have slopes too. One cause: their input, the constant 1, is left out.
Biases never trained `augment(outputs[j])` -> `np.pad(outputs[j], [(0, 0), (0, 1)])`  The biases'
    slopes are 0, but their input is the constant 1. One cause: the last row is never filled.
Rows and columns swapped `[augment` -> `[(augment` `deltas[j]` -> `deltas[j]).T`  Each table is the
    transpose of the right one. It needs a row for each input and a column for each unit.
The inner sizes do not meet `).T` -> `)`  The sum runs over the examples, which are the rows of both
    matrices. One cause: no transpose, so `@` sums over the columns of its left side.
Only the last example `deltas[j]` -> `(deltas[j] * np.eye(len(X))[:, -1:])`  The gradient is a sum
    over all the examples. One cause: a loop overwrites a total that it should add to.
Only the first example `deltas[j]` -> `(deltas[j] * np.eye(len(X))[:, :1])`
    The gradient is a sum over all the examples. One cause: a `return` inside the loop.
Every input meets every delta `deltas[j]` -> `np.tile(deltas[j].sum(axis=0), (len(X), 1))`
    One example's input is paired with another's delta. One cause: adding up before multiplying.
Weights added to the slopes `[augment` -> `[weights[j] + augment`  Each table is the right one plus
    that layer's weights. One cause: a total that does not start at zero.
Constant input first `augment(outputs[j])` -> `np.roll(augment(outputs[j]), 1, axis=1)`
A layer's output for its input `outputs[j]` -> `outputs[j + 1]`
    A weight's slope holds the value that enters its layer. You use the values that leave it.
The network's input for every layer `outputs[j]` -> `X`
    Only the first layer is fed by `X`. Each later one is fed by the layer before it.
An outer product of matrices `augment(outputs[j]).T @ deltas[j]` ->
    `np.outer(augment(outputs[j]), deltas[j])`  Your tables pair every entry of the inputs with
    every delta, across examples. One cause: `np.outer`, which flattens its arguments.
Only the first layer returned `len(weights)` -> `1`
Only the last layer returned `(weights))]` -> `(weights))][-1:]`
Last layer first `(weights))]` -> `(weights))][::-1]`
New weights, not slopes `[augment` -> `[weights[j] - augment`
    You have taken a step. The exercise asks for the gradient alone.
Mean for sum in the biases `augment(outputs[j])` -> `np.c_[outputs[j], [1 / len(X)] * len(X)]`
    The biases' slopes are added up over the examples, like all the others.
Input left out `outputs[j]` -> `np.ones_like(outputs[j])`
    All the weights into a unit get one slope. Each should hold the value on its own wire.
Slope counted twice `deltas[j]` -> `(deltas[j] * slope(outputs[j + 1]))`
The output's deltas for every layer `deltas[j]` -> `deltas[-1]`
One mean example `outputs =` -> `X, D = X.mean(0)[None], D.mean(0)[None]; outputs =`  The network
    bends, so the mean example cannot stand for the rest. Each has a gradient of its own.
Not added up `augment(outputs[j]).T @ deltas[j]` -> `augment(outputs[j])[..., None] * deltas[j][:,
    None]`  You give a table for each example. The gradient of the set is their sum.

[fading_ratios]
Upside down -> `1 / ratios()`  These compare the first layer with the last. The question asks how
    many times larger the last is.
One layer too many -> `ratios((3, 5, 7))`
    `tower` counts the layers of weights, the output layer included. Give it 2, 4 and 6 as they are.
Sizes squared -> `ratios() ** 2`
    You compare sums of squares. The size is the square root of that sum.
The second layer for the first -> `ratios(first=1)`
    The gradient has no entry for the inputs, so the first layer's is at index 0.
Also right -> `ratios().round()`

[input_gradient]
An input has no sigmoid `deltas[0]` -> `deltas[0] * x * (1 - x)`
    You multiply by x(1 − x), as for a hidden unit. An input goes into the sums just as it is.
An input has no sigmoid `deltas[0]` -> `deltas[0] * slope(sigmoid(x))`
    You multiply by the sigmoid's slope at x. An input goes into the sums just as it is.
Bias row not dropped `weights[0][:-1]` -> `weights[0]`
    Your last entry is the slope along the constant 1, which is not part of `x`.
Wrong bias row dropped `weights[0][:-1]` -> `weights[0][1:]`
    You leave out the first row of the matrix. The biases are in the last.
The downhill direction `deltas[0]` -> `-deltas[0]`
    Every sign is reversed. ∂E/∂x points uphill, and the deltas carry their own sign.
Stopped at the first layer `weights[0][:-1] @ deltas[0]` -> `deltas[0]`
    These are the first layer's deltas. One more set of wires lies between them and the inputs.
Multiplied by the input `deltas[0]` -> `deltas[0] * x`
    The input is a factor in a weight's slope. Here x is what varies: what is ∂s/∂x?
Slope counted twice `deltas[0]` -> `(deltas[0] * slope(network.forward(weights, x)[1]))`
    The first layer's deltas hold its sigmoids' slopes already.
Transpose missing or misplaced `[:-1]` -> `[:-1].T`
    The matrix is the wrong way round. Row i holds the weights that leave unit i, and the sum runs
    along that row: write down the shapes on both sides of the product.
The deltas do not fit the matrix `deltas[0]` -> `deltas[-1]`  An input's blame comes from the first
    layer, but yours has the output layer's size. One cause: deltas from the wrong end of the list.
The wrong end of the network `weights[0]` -> `weights[-1]` `deltas[0]` -> `deltas[-1]`
    This is the blame that reaches the last hidden layer. The inputs feed the first.
Entry by entry, with no sum `@` -> `*`  An input feeds every unit of the first layer, and those
    roads must be added up. One cause: `*`, where a matrix product belongs.
Summed over the inputs `weights[0][:-1]` -> `weights[0][:-1].sum(axis=0)`
    Each input has a slope of its own. Add over the units that it feeds, and over nothing else.
The weights' slopes added up `weights[0][:-1] @ deltas[0]` -> `x * deltas[0].sum()`  These are the
    slopes along the weights that leave each input. Here x varies and they stay: what is ∂s/∂x?
Weights left out `weights[0][:-1]` -> `np.ones_like(weights[0][:-1])`
Deltas left out `deltas[0]` -> `np.ones_like(deltas[0])`
Mean for sum `deltas[0]` -> `deltas[0] / len(deltas[0])`  The effects along the roads add up.
No sum over the next layer `deltas[0]` -> `(deltas[0] * np.eye(len(deltas[0]))[0])`
    An input feeds every unit of the first layer; you follow only one. One cause: a fixed index.
The biases pass blame back `[:-1] @ deltas[0]` -> `[:-1] @ deltas[0] + weights[0][-1] @ deltas[0]`
    A bias is added to a sum whatever x is, so it has no part in ∂s/∂x.
A new input, not its slope `return` -> `return x -`  You have taken a step. Return the slopes alone.
""")


@hidden("dE_df")
@hidden("df_ds")
@hidden("ds_dw")
@hidden("delta_output")
@hidden("dE_dw_output")
def output_points(rng):
    for w, x, r, d in rng.uniform([-2, -2, -1, 0], [2, 2, 1, 1], (2, 4)):
        s = w * x + r
        yield {"d": d, "f": float(sigmoid(s)), "s": s, "w": w, "x": x, "r": r}


def blame(v, delta):
    return v[1] * delta[1] + v[2] * delta[2] + v[3] * delta[3]


@hidden("ds2_dsh")
@hidden("delta_hidden")
@hidden("dE_dw_hidden")
def hidden_points(rng):
    for w, x, r in rng.uniform(-1.5, 1.5, (2, 3)):
        v, delta, h = rng.normal(size=3), rng.normal(size=3), float(sigmoid(w * x + r))
        point = {"h": h, "s_h": w * x + r, "w": w, "x": x, "r": r}
        for k in range(3):
            point |= {f"v[{k + 1}]": v[k], f"delta[{k + 1}]": delta[k]}
        yield {**point, "delta_h": h * (1 - h) * (v @ delta)}


def slope(f):
    return f * (1 - f)


def passed_back(weights, outputs, top, slope=slope):
    """The deltas that follow from `top` at the output."""
    deltas = [top]
    for W, h in zip(weights[:0:-1], outputs[-2:0:-1], strict=True):
        deltas.insert(0, W[:-1] @ deltas[0] * slope(h))
    return deltas


def top_delta(outputs, d):
    return (outputs[-1] - d) * slope(outputs[-1])


@also_right("backward")
def unit_by_unit(weights, outputs, d):
    deltas = [[(f - target) * f * (1 - f) for f, target in zip(outputs[-1], d, strict=True)]]
    for j in reversed(range(1, len(weights))):
        after, layer = deltas[-1], []
        for i, h in enumerate(outputs[j]):
            layer.append(h * (1 - h) * sum(weights[j][i, k] * after[k] for k in range(len(after))))
        deltas.append(layer)
    return deltas[::-1]


def example(rng, sizes):
    weights = network.random_weights(sizes, rng, spread=1.5)
    return {"weights": weights, "x": rng.normal(size=sizes[0]), "d": rng.uniform(size=sizes[-1])}


@hidden("input_gradient")
def examples(rng):
    for sizes in ([2, 3], [3, 4, 4, 2], [1, 2, 1, 2, 2]):
        yield example(rng, sizes)


@hidden("backward")
def passes(rng):
    for case in examples(rng):
        outputs = network.forward(case["weights"], case["x"])
        yield {"weights": case["weights"], "outputs": outputs, "d": case["d"]}


def blamed(j, deltas, outputs, W):
    """W, the new matrix j, after the deltas of the layer before have been found through it."""
    if j:
        deltas[j - 1] = W[:-1] @ deltas[j] * slope(outputs[j])
    return W


@also_right("backprop_step")
def step_in_copies(weights, x, d, rate):
    outputs, new = network.forward(weights, x), [W.copy() for W in weights]
    for j, delta in enumerate(unit_by_unit(weights, outputs, d)):
        new[j][:-1] -= rate * outputs[j][:, None] * delta
        new[j][-1] -= rate * np.array(delta)
    return new


@hidden("backprop_step")
def steps(rng):
    for case in examples(rng):
        yield {**case, "rate": rng.uniform(0.2, 2)}


@also_right("numerical_gradient")
def by_changes(weights, x, d, h):
    tables = [np.zeros(W.shape) for W in weights]
    for j, table in enumerate(tables):
        for index in np.ndindex(table.shape):
            for nudge in (h, -h):
                moved = [W.copy() for W in weights]
                moved[j][index] += nudge
                table[index] += 0.5 * network.error(moved, x, d) / nudge
    return tables


@hidden("numerical_gradient")
def nudges(rng):
    for sizes in ([2, 2], [1, 1, 1, 1]):
        yield {**example(rng, sizes), "h": rng.uniform(0.01, 0.2)}


@also_right("gradient")
def example_by_example(weights, X, D):
    totals = [np.zeros_like(W) for W in weights]
    for x, d in zip(X, D, strict=True):
        outputs = network.forward(weights, x)
        for j, delta in enumerate(unit_by_unit(weights, outputs, d)):
            totals[j] += np.outer(augment(outputs[j]), delta)
    return totals


@hidden("gradient")
def tables(rng):
    for rows, case in zip([1, 5, 2], examples(rng), strict=True):
        X, D = rng.normal(size=(rows, len(case["x"]))), rng.uniform(size=(rows, len(case["d"])))
        yield {"weights": case["weights"], "X": X, "D": D}


def ratios(depths=(2, 4, 6), size=np.linalg.norm, first=0):
    towers = [network.random_weights([8] * (layers + 1), seed=0) for layers in depths]
    gradients = [network.gradient(weights, np.eye(8), np.eye(8)) for weights in towers]
    return np.array([size(slopes[-1]) / size(slopes[first]) for slopes in gradients])


@also_right("input_gradient")
def by_nudging(weights, x, d):
    shifts = 1e-5 * np.eye(len(x))
    return [
        (network.error(weights, x + e, d) - network.error(weights, x - e, d)) / 2e-5 for e in shifts
    ]
