"""Known mistakes, other right answers and hidden cases of notebook 14. Never released."""

import itertools

import numpy as np
import sympy as sp

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import autodiff
from nnkit.autodiff import exp, log, total

MISTAKES = mistakes("""
[dual_product]
The slopes multiplied `du * v + u * dv` -> `du * dv`  The slope of a product is not the product of
    the slopes. Let one factor move at a time, and add the two effects.
Only one factor moves `du * v + u * dv` -> `du * v`
    Both factors may depend on the chosen input, so the rule has two terms.
Only one factor moves `du * v + u * dv` -> `u * dv`
Each slope with its own value `du * v + u * dv` -> `du * u + v * dv`
    Each factor's slope is multiplied by the value of the other factor.
The slopes added `du * v + u * dv` -> `du + dv`
    That is the rule for a sum. In a product, a change in one factor is scaled by the other.
A minus for the plus `v + u` -> `v - u`
    The minus belongs to the quotient rule. Both factors of a product play the same part.
No chain rule `du * v + u * dv` -> `v + u`
    Each factor moves as fast as its own slope says, which need not be 1.
Value and slope swapped `return` -> `return (` `u * dv` -> `u * dv)[::-1]`  The value comes first.
The pairs are taken apart wrongly `= a, b` -> `= zip(a, b)`
    Each argument holds one number's value and that same number's slope.
The values added `u * v` -> `u + v`  The first number is the product itself.

[dual_quotient]
The terms are swapped `du * v - u * dv` -> `u * dv - du * v`
    Your slope has the wrong sign. A growing numerator raises the quotient.
A plus for the minus `v - u` -> `v + u`  A growing denominator lowers the quotient.
The denominator is not squared `v**2` -> `v`  The slope of 1/b is −1/b².
The slopes divided `(du * v - u * dv) / v**2` -> `du / np.float64(dv)`  The slope of a quotient is
    not the quotient of the slopes. Let the top and the bottom move one at a time.
Only the numerator moves `du * v - u * dv` -> `du * v`  The denominator has a slope too.
Only the denominator moves `du * v - u * dv` -> `-u * dv`  The numerator has a slope too.
Only one term is divided `(du * v - u * dv)` -> `du * v - u * dv`  One cause: missing brackets.
Not divided `v**2` -> `1`  That is only the top of the quotient rule.
Divided by the numerator's square `v**2` -> `u**2`  It is the denominator that is squared.
Each slope with its own value `du * v - u * dv` -> `du * u - v * dv`
    Each slope is multiplied by the other number's value.
Value and slope swapped `return` -> `return (` `v**2` -> `v**2)[::-1]`

[dual_exp]
No chain rule `np.exp(u) * du` -> `np.exp(u)`
    That is the slope along a. We want it along the chosen input, and a has a slope of its own.
The exponential of the slope `np.exp(u) * du` -> `np.exp(du)`  The slope does not go through the
    function. It is multiplied by the function's derivative at the value.
The slope passes unchanged `np.exp(u) * du` -> `du`
    The exponential has a derivative of its own, which scales the slope.
The power rule `np.exp(u) * du` -> `u * np.exp(u - 1) * du`
    That rule is for a fixed exponent. Here it is the exponent that moves.
The value for the slope `* du` -> `* u`  The chain rule multiplies by a's slope, not by a.
Added, not multiplied `* du` -> `+ du`  Along a chain, slopes multiply.
The slope inside the exponent `np.exp(u) * du` -> `np.exp(u * du)`
    The chain rule's factor stands outside the function.
The value is not raised `return np.exp(u)` -> `return u`  The first number is the result, not a.
Value and slope swapped `return` -> `return (` `* du` -> `* du)[::-1]`

[at_v]
Its own value -> `-3`  A product sends each factor the gradient times the other factor.

[at_u]
Only the share from E -> `-3`  u is used twice: by E, and by v. Add the share that v sends.
Only the share from v -> `-6`  u is used twice: by v, and directly by E.
Shares multiplied -> `18`  Multiply along a road, but add the roads.

[at_y]
Sent before u was complete -> `-9`  u must hear from both E and v before it sends anything on.
The local derivative alone -> `3`  That is ∂u/∂y. Multiply it by the gradient at u.

[at_x]
Only the share from u -> `18`  x is used twice: by u, and by v.
Only the share from v -> `-6`  x is used twice: by v, and by u.
Sent before u was complete -> `0`
Also right -> `2 * 3 * -2 * (-2 + 1)`

[for_the_loss]
The modes are swapped -> `[1, 3760]`
    A forward sweep starts from one input, and a reverse sweep from one output.
A sweep for each class -> `[3760, 10]`  What we differentiate is the loss, and that is one number.
Finite differences -> `[7520, 1]`  Two runs for each weight is the cost of central differences. A
    forward sweep finds a slope in one.

[for_the_simulation]
The modes are swapped -> `[500, 2]`
Reverse is not always one -> `[2, 1]`
    A reverse sweep gives the slopes of one output, and here there are many.
Also right -> `(2.0, 500.0)`

[share_b]
The local derivative alone -> `-a / b**2`
    That is the slope of a/b. The share is that slope times the gradient that has arrived.
Sign lost -> `g * a / b**2`  A larger b makes a/b smaller.
The share for a -> `g / b`  That is what the quotient sends to its numerator.

[share_A12]
One road only -> `G[1, 1] * B[2, 1]`  A₁₂ appears in all three entries of C's first row.
The wrong row of B -> `sp.Sum(G[1, k] * B[1, k], (k, 1, 3))`
    In the formula for C, which row of B does the second column of A meet?
A road is missing -> `G[1, 1] * B[2, 1] + G[1, 2] * B[2, 2]`  C has three columns.
The local derivatives alone -> `B[2, 1] + B[2, 2] + B[2, 3]`
    Each road's local derivative is multiplied by the gradient at its own entry of C.

[share_B23]
A row of A for a column -> `A[2, 1] * G[1, 3] + A[2, 2] * G[2, 3]`
    B₂₃ is multiplied by A₁₂ in one entry of C. By what in the other?
One road only -> `A[2, 2] * G[2, 3]`  B₂₃ appears in both entries of C's third column.
Also right -> `sp.Sum(G[i, 3] * A[i, 2], (i, 1, 2))`

[multiply_back]
Each factor gets its own value `[g * b, g * a]` -> `[g * a, g * b]`
    The slope of a × b along a is the other factor.
The local derivatives alone `[g * b, g * a]` -> `[b, a]`
    A share is the local derivative times `g`, the gradient that has arrived.
Divided by a zero `[g * b, g * a]` -> `[g * out / a, g * out / b]`
    `out / a` equals b, except where a is 0.
The rule for adding `[g * b, g * a]` -> `[g, g]`
    A sum passes `g` on unchanged. In a product, a change in one factor is scaled by the other.
The result for the gradient `[g * b, g * a]` -> `[out * b, out * a]`
    `out` is the value that went forward. What comes back is `g`.
The result for the other factor `[g * b, g * a]` -> `[g * out, g * out]`
    How fast does a × b change with a alone?
The shares are added `[g * b, g * a]` -> `[g * b + g * a]`
    Forward mode adds the two effects. Going back, each input gets a share of its own.
`g` is left out of one share `g * a` -> `a`  Both shares are multiplied by the gradient.
`g` is left out of one share `g * b` -> `b`
One factor gets its own value `g * b` -> `g * a`  The slope along a factor is the other one.
One factor gets its own value `g * a` -> `g * b`

[matmul_back]
No transposes `b.T` -> `b` `a.T` -> `a`
    Write down the shapes: each share must have the shape of its input.
The factors in the wrong order `[g @ b.T, a.T @ g]` -> `[b.T @ g, g @ a.T]`  Order matters in a
    matrix product. In exercise 4, which index of G was summed over for each share?
The shares are swapped `[g @ b.T, a.T @ g]` -> `[a.T @ g, g @ b.T]`
    The first share is for `a`, and the second for `b`.
Both shares transposed `[g @ b.T, a.T @ g]` -> `[b @ g.T, g.T @ a]`
    Each share must have the shape of its input.
The first share has no transpose `b.T` -> `b`
    In exercise 4, did the sum run along a row of B or down a column?
The second share has no transpose `a.T` -> `a`
    In exercise 4, did the sum run along a row of A or down a column?
The first share's factors are swapped `g @ b.T` -> `b.T @ g`
    Order matters in a matrix product. The share for `a` has a row for each row of `g`.
The second share's factors are swapped `a.T @ g` -> `g @ a.T`
    Order matters in a matrix product. The share for `b` has a column for each column of `g`.
The first share is transposed `g @ b.T` -> `(g @ b.T).T`  A share has the shape of its input.
The second share is transposed `a.T @ g` -> `(a.T @ g).T`  A share has the shape of its input.
Entry by entry `g @ b.T` -> `g * b.T` `a.T @ g` -> `a.T * g`
    Each entry of an input reaches several entries of the result, and those roads add up.
Each factor gets its own value `g @ b.T` -> `g @ a.T` `a.T @ g` -> `b.T @ g`
    The slope of a product along one factor is the other factor.
The local derivatives alone `g @ b.T` -> `b.T` `a.T @ g` -> `a.T`
The result for the gradient `return` -> `g = out; return`
Reshaped, not transposed `b.T` -> `b.reshape(b.T.shape)` `a.T` -> `a.reshape(a.T.shape)`
    `reshape` keeps the entries in their order. A transpose turns rows into columns.
Also right -> `np.einsum("ik,jk->ij", g, b), np.einsum("ij,ik->jk", a, g)`

[sigmoid_back]
The sum for the output `out * (1 - out)` -> `a * (1 - a)`
    The slope f (1 − f) is written in the sigmoid's output, and `a` is its input.
The local derivative alone `g * out` -> `out`
    A share is the local derivative times `g`, the gradient that has arrived.
Not in a list `[g * out * (1 - out)]` -> `g * out * (1 - out)`
    A rule returns a list with a share for each input, even if there is only one.
The sigmoid applied twice `return` -> `out = 1 / (1 + np.exp(-out)); return`
    `out` has been through the sigmoid already.
The sum in one factor `1 - out` -> `1 - a`  Both factors are written in the sigmoid's output.
The rule for exp `* (1 - out)` -> ``
    The sigmoid's slope has a second factor, which vanishes as the output nears 1.
The factor f is missing `g * out` -> `g`  The sigmoid's slope also vanishes as the output nears 0.
The slope of tanh `out * (1 - out)` -> `(1 - out**2)`  That is for outputs from −1 to 1.
The factor 1 − f is broken up `(1 - out)` -> `1 - out`
    Yours is f (g − 1). One cause: missing brackets.
The slope taken at the gradient `g * out * (1 - out)` -> `g * (1 - g)`
    The slope depends on where the unit is. `g` only multiplies it.

[total_back]
One number for the whole array `g * np.ones(a.shape)` -> `g`  Every entry of `a` went into the sum,
    so each gets a share, in the shape of `a`. One cause: `g` is passed on as it is.
Not in a list `[g * np.ones(a.shape)]` -> `g * np.ones(a.shape)`
Shared out equally `g * np` -> `g / a.size * np`
    That is the rule for a mean. Raise one entry by 1, and the sum rises by a whole 1.
The local derivative alone `g * np` -> `np`
    A share is the local derivative times `g`, which need not be 1.
Each entry times its value `np.ones(a.shape)` -> `a`
    How fast a sum changes with an entry does not depend on that entry's value.
The result for the gradient `g * np` -> `out * np`
The shares are flat `a.shape` -> `a.size`  A share has the shape of `a`. One cause: using its size.
One share for each row `a.shape` -> `len(a)`
    The share has the shape of `a`, with all its axes. One cause: `len` gives only the first.
Also right -> `(np.full_like(a, g),)`

[unbroadcast]
Mean for sum `sum(axis=0` -> `mean(axis=0` `sum(axis=axis` -> `mean(axis=axis`
    The shares of a value that is used several times add up.
Stretched axes are not summed `length == 1` -> `length == 0`  An axis of length 1 was repeated too,
    and should end with length 1. One cause: those sums are not kept.
A stretched axis is lost `axis, keepdims=True` -> `axis`
    An axis that had length 1 must still be there, with length 1. One cause: a sum without keepdims.
Only one new axis is removed `while g.ndim` -> `if g.ndim`
    Broadcasting may have put several axes in front. One cause: a single sum, with no loop.
Lined up from the left `axis=0` -> `axis=-1`
    NumPy lines shapes up from the right, so the new axes are the first ones.
New axes are not summed `while g.ndim > len(shape)` -> `while False`  An array is also repeated
    along the axes that NumPy puts in front of it. One cause: only axes of length 1 are looked for.
One copy for the sum `g.sum(axis=0)` -> `g[0]` `g.sum(axis=axis, keepdims=True)`
    -> `g.take([0], axis)`  You keep one repeat's share. Each repeat sends its own, and they add up.
Everything is summed `return g` -> `return np.full(shape, g.sum())`  Only the axes along which the
    array was repeated are summed. Its entries keep their own shares. One cause: a sum with no axis.
A stretched axis summed on axis 0 `axis=axis` -> `axis=0`  Sum along the axis that had length 1.
The wrong axes are summed `length == 1` -> `length != 1`
    An axis that kept its length was not repeated. Those of length 1 were.
Only the stretched axes are averaged `sum(axis=axis` -> `mean(axis=axis`
    The shares of a value that is used several times add up.
Only the new axes are averaged `sum(axis=0` -> `mean(axis=0`
    The shares of a value that is used several times add up.

[sweep_order]
The forward order `finished[::-1]` -> `finished`
A node comes twice `node not in finished` -> `True`
The inputs are missing `if node not in finished` -> `if node.inputs and node not in finished`
A node is missing `in node.inputs` -> `in node.inputs[:1]`
The output is missing `return finished` -> `return finished[:-1]`

[sweep]
A later share replaces an earlier `= found.get(source, 0) + unbroadcast` -> `= unbroadcast`  A value
    that is used twice gets two shares, and they add up. One cause: each is stored, not added.
Only the first share is kept
    `found[source] = found.get(source, 0) + unbroadcast(share, source.value.shape)`
    -> `found.setdefault(source, unbroadcast(share, source.value.shape))`  A value that is used
    twice gets two shares, and they add up. One cause: a node that has one is passed over.
Not unbroadcast `unbroadcast(share, source.value.shape)` -> `share`  A share can be larger than its
    input, if that input was repeated. One cause: what `unbroadcast` returns is not kept.
Unbroadcast to the result's shape `source.value.shape` -> `node.value.shape`
    Each share must end in the shape of the input that receives it.
The sweep starts from the output's value `np.ones(order[0].value.shape)` -> `order[0].value`
    The gradient at the output is ∂E/∂E.
Nodes for values `[source.value for` -> `[source for`
    A rule works on arrays. Give it each input's `.value`, not the node.
The chain is broken `(found[node],` -> `(np.ones(node.value.shape),`
    Each rule must be given the gradient that has reached its own node.
Inputs have no rule `if node.inputs` -> `if True`
    A node with no inputs has nothing to send, and no entry in `rules`. Pass over it.
Some nodes get no gradient `in order` -> `in itertools.takewhile(lambda node: node.inputs, order)`
    Each node of `order` should be a key of the result. One cause: the sweep stops at the first
    input. Another: a `return` inside the loop.
The gradient is multiplied in twice `unbroadcast(share` -> `unbroadcast(found[node] * share`
    A rule is given the gradient, so its shares already hold it. They are not local derivatives.
An input listed twice gets one share `zip(node.inputs, shares, strict=True)`
    -> `dict(zip(node.inputs, shares, strict=True)).items()`
    In x × x, one node gets both shares. One cause: a set or a dictionary merges the two.
Shares multiplied `0) +` -> `1) *`  Multiply along a road, but add the roads.
Every gradient starts at 1 `source, 0` -> `source, 1`
    Only the output starts at 1. The others have received nothing yet.
The shares are swapped `shares, strict` -> `shares[::-1], strict`
    A rule's shares come in the order of the node's inputs.
Every input gets the first share `unbroadcast(share` -> `unbroadcast(shares[0]`
    A rule returns a share of its own for each input.
The gradient and the value are swapped `found[node], node.value` -> `node.value, found[node]`
    A rule takes the gradient first, and then the node's value.

[bell_loss]
Sum for mean `) / len(d)` -> `)`  This loss is a mean over the examples.
No charge for the width `2 + log_spread` -> `2`  Without the second term, the network could make the
    loss as small as it liked by being unsure of everything.
The half is missing `0.5 *` -> ``  The first term has a ½, and the second has none.
The half is on both terms `0.5 * surprise**2 + log_spread` -> `0.5 * (surprise**2 + log_spread)`
    The first term has a ½, and the second has none.
The spread is not squared `surprise**2` -> `surprise * (d - mean)`
    The miss is divided by the spread before it is squared.
A NumPy function on a node `exp(` -> `np.exp(`
    NumPy's functions cannot record a graph. One cause: `np.exp` in place of the engine's `exp`.
A node has no length `len(d)` -> `len(mean)`  A node is not an array. Take n from `d`, which is one.
The graph is cut `exp(log_spread)` -> `np.exp(log_spread.value)`  Part of the gradient is lost.
    Whatever you take from a `.value` is a constant to the engine.
The graph is cut `d - mean` -> `d - mean.value`
The graph is cut `+ log_spread` -> `+ log_spread.value`
ℓ taken for the spread `exp(log_spread)` -> `log_spread`
    The network puts out the spread's logarithm, which may be 0 or negative.
Charged for σ, not for ℓ `+ log_spread` -> `+ exp(log_spread)`  The second term is ℓ itself.
The charge is subtracted `+ log_spread` -> `- log_spread`
    That rewards a wide spread twice. The second term should charge for it.
Multiplied by the spread `/ exp` -> `* exp`  A wide spread should make a miss cheaper.
The miss is not squared `surprise**2` -> `surprise`  Misses above and below cancel.
Only the spread is squared `surprise**2` -> `surprise / exp(log_spread)`
    The square covers the miss as well as the spread.
Divided by the variance, then squared `exp(log_spread)` -> `exp(2 * log_spread)`
    The spread is squared once, together with the miss.
¼ for ½ `0.5` -> `0.25`  Your first term is halved twice. One cause: the ½ is squared too.
Only the mean is divided `(d - mean)` -> `d - mean`
    The whole miss is divided by the spread. One cause: missing brackets.
Only the charge is averaged `2 + log_spread` -> `2 * len(d) + log_spread`  The 1/n is for both.
The charge is not averaged `+ log_spread` -> `+ log_spread * len(d)`  The 1/n covers both terms.
The constant is kept `len(d)` -> `len(d) + np.log(2 * np.pi) / 2`  E leaves out ln √(2π).
A loss for each example `total` -> ``
    E is one number. One cause: `total` is missing, or a term stands outside it.

[lookup_back]
A repeated row gets one share `+= g` -> `= g`  A row that is looked up several times gets a share
    from each. One cause: `share[rows] += g`, with an array of rows, counts a repeated row once.
Starts from the table `np.zeros(table.shape)` -> `table.copy()`
    A gradient starts at zero. The table's values play no part in it.
Uses counted, not gradients `g[example]` -> `1`  Each use sends back its own row of `g`.
Mean for sum `g[example]` -> `g[example] / np.sum(rows == row)`
    The shares of a row that is used several times add up.
Only the first use counts `g[example]` -> `g[example] * (row not in rows[:example])`  A row that is
    looked up several times gets a share from each. One cause: a search stops at its first match.
Multiplied by the table `return share` -> `return share * table`
    A lookup copies a row, so its local derivative is 1, whatever the row holds.
`g` is indexed by the row `g[example]` -> `g[row]`
    `g` has a row for each example. The row's number says only where that share goes.
Each share goes to the example's number `share[row]` -> `share[example]`
    A share goes back to the row of the table that the example took.
The lookup is repeated -> `g[rows]`
    Going forward, rows are gathered from the table. Going back, they are sent to it.
Unused rows are dropped `return share` -> `return share[np.unique(rows)]`
    A row that nobody looks up still has a share: zeros. One cause: the result is built from `rows`.
Rows counted from `rows` `table.shape` -> `(rows.max() + 1, table.shape[1])`
    The share has the shape of the table, even if its last rows are never looked up.
The shape of `g` `table.shape` -> `g.shape`  The share has the shape of the table.
Every row gets everything `share[row]` -> `share[:]`
    Each example's share belongs to one row alone. One cause: one list is used for every row.
A row of `g` is added up `g[example]` -> `g[example].sum()`  Each column has its own slope.
Divided by the number of examples `return share` -> `return share / len(rows)`
    Any 1/n of the loss is in `g` already.
In a list `return share` -> `return [share]`  This rule returns its one share as an array.
Also right -> `np.eye(len(table))[rows].T @ g`
""")


@also_right("dual_quotient")
def quotient_from_its_value(a, b):
    ratio = a[0] / b[0]
    return [ratio, (a[1] - ratio * b[1]) / b[0]]


@hidden("dual_product")
@hidden("dual_quotient")
def pairs(rng):
    for u, du, dv in rng.normal(size=(3, 3)):
        yield {"a": (u, du), "b": (rng.uniform(0.5, 3), dv)}


@hidden("dual_exp")
def single_pairs(rng):
    return [{"a": case["a"]} for case in pairs(rng)]


@hidden("share_b")
def quotients(rng):
    return [dict(zip("gab", row, strict=True)) for row in rng.uniform(0.5, 3, (2, 3))]


@hidden("share_A12")
@hidden("share_B23")
def products(rng):
    shapes = {"A": (2, 2), "B": (2, 3), "G": (2, 3)}
    for _ in range(2):
        yield {
            f"{name}[{i + 1}, {k + 1}]": rng.normal()
            for name, shape in shapes.items()
            for i, k in np.ndindex(shape)
        }


def crossings(op, rng, *all_shapes):
    for shapes in all_shapes:
        inputs = [rng.normal(size=shape) for shape in shapes]
        out = autodiff.apply(op, *inputs).value
        g = np.array(rng.normal(size=out.shape))
        yield {"g": g, "out": out, **dict(zip("ab", inputs, strict=False))}


@hidden("multiply_back")
def multiply_cases(rng):
    return crossings("multiply", rng, [4, 4], [(3, 3), (3, 3)])


@hidden("matmul_back")
def matmul_cases(rng):
    return crossings("matmul", rng, [(3, 3), (3, 3)], [(4, 2), (2, 5)])


@hidden("sigmoid_back")
def sigmoid_cases(rng):
    return crossings("sigmoid", rng, [4], [(3, 2)])


@hidden("total_back")
def total_cases(rng):
    return crossings("total", rng, [4], [(2, 3, 2)])


@also_right("unbroadcast")
def unbroadcast_at_once(g, shape):
    padded = (1,) * (g.ndim - len(shape)) + shape
    return np.sum(g, tuple(i for i in range(g.ndim) if padded[i] != g.shape[i])).reshape(shape)


@hidden("unbroadcast")
def broadcasts(rng):
    for shape in [(3, 3, 3), (3,), (1, 3, 1), (1, 1), (3, 1, 3), ()]:
        yield {"g": rng.normal(size=(3, 3, 3)), "shape": shape}
    yield {"g": rng.normal(size=(1, 4)), "shape": (4,)}


@mistake("sweep_order", "A node comes before its user: nearest first")
def nearest_first(output):
    order = [output]
    for node in order:
        order += [source for source in dict.fromkeys(node.inputs) if source not in order]
    return order


@mistake("sweep_order", "Sorted by the number of users")
def fewest_users_first(output):
    """A node must come after each of its users, and one with few may lie deep in the graph."""
    order = nearest_first(output)
    return sorted(order, key=lambda node: sum(user.inputs.count(node) for user in order))


@mistake("sweep_order", "A node comes before its user: listed when first met")
def on_the_way_in(output):
    finished = []

    def finish(node):
        if node not in finished:
            finished.append(node)
            for source in node.inputs:
                finish(source)

    finish(output)
    return finished


@also_right("sweep_order")
def by_longest_road(output):
    distance, waiting = {}, [(output, 0)]
    while waiting:
        node, steps = waiting.pop()
        if steps > distance.get(node, -1):
            distance[node] = steps
            waiting += [(source, steps + 1) for source in node.inputs]
    return sorted(distance, key=distance.get)


@hidden("sweep_order")
def graphs(rng):
    for size in (4, 8, 12):
        inputs = {}
        for j in range(size):
            sources = rng.permutation([j + 1, *rng.integers(j + 1, size + 3, 2)])
            inputs[f"n{j}"] = " ".join(f"n{source}" for source in sources)
        yield {"inputs": inputs}


@mistake("sweep", "Added in place")
def sweep_added_in_place(order, rules, unbroadcast):
    """One node's share also lands in another's gradient. One cause: both were sent the same array,
    which `+=` changes in place. Make a new array for the sum."""
    found = {order[0]: np.ones(order[0].value.shape)}
    for node in order:
        if node.inputs:
            values = [source.value for source in node.inputs]
            shares = rules[node.op](found[node], node.value, *values)
            for source, share in zip(node.inputs, shares, strict=True):
                share = unbroadcast(share, source.value.shape)
                if source in found:
                    found[source] += share
                else:
                    found[source] = share
    return found


@also_right("sweep")
def sweep_from_zeros(order, rules, unbroadcast):
    found = {node: np.zeros_like(node.value) for node in order}
    found[order[0]] += 1
    for node in [node for node in order if node.op in rules]:
        shares = rules[node.op](found[node], node.value, *(x.value for x in node.inputs))
        for j, x in enumerate(node.inputs):
            found[x] += unbroadcast(shares[j], x.value.shape)
    return found


def formula_case(rng, formula, **shapes):
    return {"formula": formula, **{name: rng.uniform(0.5, 2, s) for name, s in shapes.items()}}


@mistake("sweep", "A node sends more than once")
def down_every_road(order, rules, unbroadcast):
    """A value with two users sends on all that it holds, once for each. It should wait until its
    gradient is complete, and then send once: that is what `order` is for."""
    found, waiting = {order[0]: np.ones(order[0].value.shape)}, [order[0]]
    while waiting:
        if (node := waiting.pop()).inputs:
            shares = rules[node.op](found[node], node.value, *[one.value for one in node.inputs])
            for source, share in zip(node.inputs, shares, strict=True):
                found[source] = found.get(source, 0) + unbroadcast(share, source.value.shape)
            waiting += node.inputs[::-1]
    return found


@hidden("sweep", "each value used once")
def trees(rng):
    yield formula_case(rng, "sigmoid(log(x) / y) - tanh(-z)", x=None, y=None, z=None)


@hidden("sweep", "values used twice")
def shared_values(rng):
    yield formula_case(rng, "x * x * x / (x + y)", x=None, y=None)
    yield formula_case(rng, "total((x + y) * (y + x) + x @ x + y)", x=(2, 2), y=(2, 2))
    yield formula_case(rng, "tanh(u) * v + v", x=None, y=None) | {"u": "x / y", "v": "u * x"}


@hidden("sweep", "broadcasting")
def layers(rng):
    yield formula_case(rng, "total(log(row_sums(exp(X @ W + b))))", X=(4, 3), W=(3, 2), b=2)
    yield formula_case(rng, "total(x * y / c)", x=(3, 1), y=(1, 3), c=None)


@also_right("bell_loss")
def bell_loss_by_variance(mean, log_spread, d):
    variance, miss = exp(2 * log_spread), mean - d
    return (total(miss * miss / variance) + total(log(variance))) * (0.5 / d.size)


@hidden("bell_loss")
def bells(rng):
    for n in (2, 7):
        yield dict(zip(["mean", "log_spread", "d"], rng.normal(size=(3, n, 1)), strict=True))


@hidden("lookup_back")
def lookups(rng):
    for n, k, m in [(9, 3, 2), (2, 6, 3), (4, 4, 4)]:
        g, table = rng.normal(size=(n, m)), rng.normal(size=(k, m))
        yield {"g": g, "table": table, "rows": rng.integers(k, size=n)}
