"""Known mistakes, other right answers and hidden cases of notebook 01. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit.units import augment

MISTAKES = mistakes("""
[sums]
Threshold left out -> `[3, -1, 1]`
    These are the dot products. The weighted sum s also takes the threshold into account.
Threshold added -> `[4, 0, 2]`
    A higher threshold should make the unit harder to fire. Which way does it move s?
A weight's sign lost -> `[4, 4, 2]`  The second weight is negative: that input inhibits the unit.
Weights swapped -> `[-1, 4, 0]`
    The first weight multiplies the first input, and the second the second.
θ − w·x -> `[-2, 2, 0]`  Every sign is reversed. The threshold is taken from the weighted inputs.
Threshold taken from every term -> `[1, -3, -1]`  θ comes off the whole sum, once.
Outputs, not sums -> `[1, 0, 1]`
    These are the outputs f. The first list holds s, before it is compared with 0.
Also right -> `np.array([[2, 1], [1, 3], [1, 1]]) @ [2, -1] - 1`

[outputs]
A tie does not fire -> `[1, 0, 0]`
    Look at the third example. What does a unit do when s is exactly 0?
Outputs of ±1 -> `[1, -1, 1]`  A TLU that does not fire gives 0.
Every example fires -> `[1, 1, 1]`
    One of the sums is negative. Is the threshold added, or taken away?
Fires on the wrong side -> `[0, 1, 0]`  A unit fires when s is 0 or more.
The sign of the sum -> `[1, -1, 0]`  A TLU has only two outputs, 0 and 1, and a tie fires.
Also right -> `[True, False, True]`

[tlu]
A tie does not fire `s >= 0` -> `s > 0`  Your unit is silent when s is exactly 0. Here a tie fires.
Threshold added `w - theta` -> `w + theta`
    In your unit a higher threshold makes firing easier. It should make it harder.
Threshold ignored `- theta` -> `- 0`  Your outputs are the same whatever `theta` is.
Threshold used twice `>= 0` -> `>= theta`  Once θ is taken away, what is the sum compared with?
θ counts once for each input `- theta` -> `- len(w) * theta`  Your unit acts as if θ were that many
    times larger. One cause: θ is inside the sum. Another: your sum is a mean.
Sums, not outputs `np.where(s >= 0, 1, 0)` -> `s`
    These are the weighted sums s. The unit goes one step further, and answers 0 or 1.
Outputs of ±1 `1, 0` -> `1, -1`  A TLU that does not fire gives 0, not −1.
The sign of the sum `np.where(s >= 0, 1, 0)` -> `np.sign(s)`
    You give −1, 0 or 1. A TLU gives 0 below the threshold, and 1 from the threshold up.
Fires on the wrong side `1, 0` -> `0, 1`  Your unit fires for small sums, and should for large ones.
Products not summed `X @ w` -> `X * w`  Every weighted input stays apart, but each row needs their
    sum. One cause: `*`, where a matrix product belongs.
One answer for all the rows `X @ w` -> `np.sum(X @ w)`
    Each row is an example, with an output of its own. One cause: a sum over the whole table.
Only the first row `1, 0)` -> `1, 0)[0]`  One cause: a `return` inside the loop.
Only two inputs `X @ w` -> `X[:, :2] @ w[:2]`  `X` may have any number of columns, and all count.
Only the last row `1, 0)` -> `1, 0)[-1]`  One cause: each answer replaces the one before.
Added along the wrong axis `X @ w` -> `np.sum(X * w, axis=0)`
    You have an output for each input, not for each example. One cause: a sum down the columns.
The sum carries over `X @ w` -> `np.cumsum(X @ w)`
    Each row's sum includes the rows before it. One cause: the sum is set to 0 only once.
Weights ignored `@ w` -> `@ np.ones(len(w))`
    You add up the inputs as they are. Each is multiplied by its weight first.
Fires too late `>= 0` -> `>= 1`  Your unit stays silent when s is a little above 0. It should fire
    from 0 up. One cause: s is compared with 1.
Each input is tested alone `X @ w` -> `np.max(X * w, axis=1)`
    Your unit fires when one weighted input reaches θ by itself. It is their sum that has to.
Each input is tested alone `X @ w` -> `np.min(X * w, axis=1)`
    Your unit fires only when every weighted input reaches θ. It is their sum that has to.
Fires as soon as a partial sum reaches θ `X @ w` -> `np.cumsum(X * w, axis=1).max(axis=1)`
    A later input may pull the sum down again. Finish the sum, and then compare.
Only the last input counts `X @ w` -> `X[:, -1] * w[-1]`  One cause: products replace the sum.
Every input meets every weight `@ w` -> `@ np.full(len(w), w.sum())`
    Each input has its own weight. One cause: adding up before multiplying.
At most, not at least `>=` -> `<=`  Your unit fires up to θ. It should fire from there on.
The sum is passed on `1, 0` -> `s, 0`  A TLU that fires gives 1, however large s is.
Also right -> `[1 if sum(w * x) >= theta else 0 for x in X]`

[boundary_line]
Slope's sign `-w1` -> `w1`  What happens to w₁x₁ when it crosses to the other side of the equation?
Intercept's sign `theta / w2` -> `-(theta / w2)`
    The boundary is w₁x₁ + w₂x₂ − θ = 0: θ is taken away, not added.
Intercept not divided `theta / w2` -> `theta / 1`  Dividing by w₂ divides every term, θ included.
Slope upside down `-w1 / w2` -> `1 / (-w1 / w2)`
    Your slope is the change in x₁ for a step in x₂. Which weight do you divide by to get x₂ alone?
Intercept on the wrong axis `theta / w2` -> `theta / w1`
    That is where the line crosses the x₁ axis. The intercept is the value of x₂ when x₁ is 0.
Intercept first `-w1 / w2, theta / w2` -> `(-w1 / w2, theta / w2)[::-1]`  Return the slope first.
Divides by zero `None, theta / w1` -> `-w1 / w2, theta / w2`
    When w₂ is 0, x₂ drops out of the equation, but your result still comes from dividing by w₂.
    (NumPy gives inf, and no error.) One cause: no test for that case.
Divides by zero `None, theta / w1` -> `w1 / w2, theta / w2`
Divides by zero `None, theta / w1` -> `-w1 / w2, -theta / w2`
Divides by zero `None, theta / w1` -> `w1 / w2, -theta / w2`
Divides by zero `None, theta / w1` -> `-w1 / w2, theta`
Divides by zero `None, theta / w1` -> `0, theta / w2`
Crossing not divided `theta / w1` -> `theta / 1`  The boundary is w₁x₁ = θ. You want x₁ alone.
Crossing's sign `theta / w1` -> `-(theta / w1)`  Put your a into w₁x₁ − θ. Does it give 0?
Crossing upside down `theta / w1` -> `1 / (theta / w1)`
    Solve w₁x₁ = θ for x₁: which number is divided by which?
An infinite slope `None` -> `np.inf`  The exercise asks for `None` in place of the slope.
An infinite slope `None` -> `-w1 / w2`
Slope not divided `-w1 / w2` -> `-w1 / 1`  Dividing by w₂ divides every term, w₁x₁ included.
Solved for x₁ `w1, w2` -> `w2, w1`  Your line gives x₁ in terms of x₂. `w[0]` is w₁ and `w[1]` is
    w₂; and the slope of a vertical line is `None`, not 0.
Crossing first `None, theta / w1` -> `(None, theta / w1)[::-1]`
    `None` stands in the slope's place, which is first.
Crossing divided by w₂ `theta / w1` -> `theta / w2`
    On a vertical line w₂ is 0. Which weight is left in the equation?
Level taken for vertical `w2 == 0` -> `w1 * w2 == 0` `theta / w1` -> `theta / (w1 + w2)`
    With w₁ = 0 the line is level, and a level line has a slope like any other.
Level taken for vertical `w2 == 0` -> `w1 * w2 == 0`
Only the crossing `None, theta / w1` -> `theta / w1`  A vertical line gets a pair too.
Intercept upside down `theta / w2` -> `1 / (theta / w2)`
    Set x₁ to 0 and solve for x₂: which number is divided by which?
A crossing for the slope `-w1 / w2` -> `theta / w1`  Your first number is where the line meets the
    x₁ axis. The slope is how far x₂ moves for a step of 1 in x₁.
A distance for the intercept `theta / w2` -> `theta / np.linalg.norm(w)`
    That is how far the line is from the origin. The intercept is measured along the x₂ axis.
Also right `w2 == 0` -> `abs(w2) < 1e-12`
    `-w1 / w2, theta / w2` -> `[(theta - w1) / w2 - theta / w2, theta / w2]`

[signed_distance]
Not divided by ‖w‖ `np.linalg.norm(w)` -> `1`
    This is s, which doubles when the weights and threshold do. A distance would stay the same.
θ inside the norm `np.linalg.norm(w)` -> `np.linalg.norm([*w, theta])`
    You divide by the length of a vector that includes θ. The normal is made of the weights alone.
Length squared `np.linalg.norm(w)` -> `(w @ w)`  You divide by w·w, the square of the length of w.
Sign lost `return` -> `return np.abs`
    Your distances are never negative. The sign should say which side the example is on.
Threshold added `w - theta` -> `w + theta`  A point on the boundary should be at distance 0. There
    w·x equals θ: what does your formula give?
Threshold ignored `- theta` -> `- 0`
    You measure from a parallel boundary through the origin. Where has θ gone?
Only θ is divided `(X @ w - theta)` -> `X @ w - theta`  w·x keeps its full size, but the whole of s
    has to be divided. One cause: missing brackets, as Python divides before it subtracts.
θ is not divided `- theta` -> `- theta * np.linalg.norm(w)`
    You scale the weights to length 1 but leave θ as it was, and that moves the boundary.
Weights added up for the length `np.linalg.norm(w)` -> `np.abs(w).sum()`
    The length of a vector comes from Pythagoras, not from adding the sizes of its entries.
Divided by the input's length `np.linalg.norm(w)` -> `np.linalg.norm(X, axis=1)`
    You divide by the length of the example. Which length stands beside r in the derivation?
Multiplied by ‖w‖ `/` -> `*`  The derivation ends in s = r ‖w‖, and it is r that you want.
The output in place of s `X @ w - theta` -> `X @ w - theta >= 0`
    You divide the 0 or 1 that the unit answers. The distance comes from the sum, before that.
Positive on the silent side `(X @ w - theta)` -> `-(X @ w - theta)`
    Every sign is reversed. The distance has the sign of s.
Divided by the length of the table `np.linalg.norm(w)` -> `np.linalg.norm(X)`
    You take the norm of `X`. Which length stands beside r in the derivation?
Divided by the root of ‖w‖ `np.linalg.norm(w)` -> `np.sqrt(np.linalg.norm(w))`
    The length itself belongs there. One cause: a root of `np.linalg.norm`, which has taken one.
Divided by the sum of the weights `np.linalg.norm(w)` -> `w.sum()`
    The length of a vector comes from Pythagoras: square, add, and take the root.
Only two weights in the length `np.linalg.norm(w)` -> `np.linalg.norm(w[:2])`
    `w` may have any number of entries, and all count towards its length.
Products not summed `X @ w` -> `X * w`
One answer for all the rows `X @ w` -> `np.sum(X * w)`
    Each row has a distance of its own. One cause: a sum over the whole table.
Only the side `(X @ w - theta) / np.linalg.norm(w)` -> `np.sign((X @ w - theta) /
    np.linalg.norm(w))`  This says which side each example is on. How far away is it?
Threshold taken from every term `- theta` -> `- len(w) * theta`  θ comes off the whole sum, once.
Number of weights for their length `np.linalg.norm(w)` -> `len(w)`  You divide by how many weights
    there are. ‖w‖ depends on how large they are. One cause: `len`, which counts entries.
Squares missing under the root `np.linalg.norm(w)` -> `np.sqrt(w.sum())`
    Pythagoras squares each entry before adding.
Measured along an axis `np.linalg.norm(w)` -> `w[1]`
    That is the gap in x₂ alone. The shortest way to the boundary runs along the normal.
Also right -> `[np.dot(x, w / sum(w**2) ** 0.5) - theta / sum(w**2) ** 0.5 for x in X]`

[augment_inputs]
Constant input first `X, np.ones(len(X))` -> `np.ones(len(X)), X`
    Some books put it there. In this course the constant input comes last.
Constant input of 0 `np.ones` -> `np.zeros`
    An input that is always 0 would silence its weight, and the bias would do nothing.
Constant input of −1 `np.ones(len(X))` -> `-np.ones(len(X))`
    The minus sign belongs to the last weight, not to the last input.
A row, not a column `column_stack` -> `vstack` `len(X)` -> `X.shape[1]`
    You added an example. Each existing example needs one more input.
Flattened `column_stack([X` -> `hstack([X.ravel()` `len(X)` -> `1`
    Every example needs a row, with a 1 of its own. One cause: `np.append` without an axis.
Flattened, with the ones at the end `column_stack([X` -> `hstack([X.ravel()`
    The ones belong beside `X`, as a column. One cause: `np.append` without an axis.
Too many ones `len(X)` -> `X.shape`  You add a block of ones as large as `X`. Each row needs one.
Nothing added `np.column_stack([X, np.ones(len(X))])` -> `X`
    `X` is as it was. One cause: NumPy's joins return a new array, and it is not kept.
1 added to every input `np.column_stack([X, np.ones(len(X))])` -> `X + 1`
    With arrays, `+` does arithmetic on every entry. The constant input is a new column.
The last input overwritten `[X,` -> `[X[:, :-1],`  The ones replace a column. They should follow it.
Also right -> `[[*x, 1] for x in X]`

[augment_weights]
+θ for the bias `-theta` -> `theta`  W·X adds the last weight, but θ has to be taken away.
Bias first `w, -theta` -> `-theta, w`  The bias lines up with the constant input, which comes last.
Bias missing `np.append(w, -theta)` -> `w`
    Your weights are as they were. One cause: `np.append` returns a new array, and it is not kept.
A 1 for the bias `-theta` -> `1`
    The 1 goes with the inputs. The weights get the number that stands in for the threshold.
θ taken from every weight `np.append(w, -theta)` -> `w - theta`
    With arrays, `+` and `-` do arithmetic on every entry. The bias is a new entry.
Every sign reversed `append(w` -> `append(-w`  Only θ changes its sign. The weights keep theirs.
The last weight overwritten `w, -theta` -> `w[:-1], -theta`
    The bias has replaced a weight. It is a new entry, after them all.
A constant for the bias `-theta` -> `-1`  Your last weight is the same whatever `theta` is.
A constant for the bias `-theta` -> `0`
The bias loses its fraction `-theta)` -> `-theta).astype(w.dtype)`
    One cause: `w` may be an array of whole numbers, which cuts off what is put into it.
Not one flat vector `np.append(w, -theta)` -> `[w, -theta]`
    Your first entry is the whole of `w`. Each weight needs an entry of its own.
Also right -> `[*w, -theta]`

[or_weights]
Threshold in place of the bias -> `[1, 1, 0.5]`
A tie fires -> `[1, 1, 0]`
One weight short -> `[1, 1]`
Bias first -> `[-0.5, 1, 1]`
Threshold too high -> `[0.5, 0.5, -0.75]`
Silent when it should fire -> `[1, 0, -0.5]`
Also right -> `[2, 3, -2]`

[not_weights]
Threshold in place of the bias -> `[-1, -0.5]`
Fires on the wrong side -> `[1, -0.5]`
A tie fires -> `[-1, 1]`
Weights reversed, but not the bias -> `[1, 0.5]`
Also right -> `[-1, 0]`

[and_weights]
Threshold in place of the bias -> `[1, 1, 1, 2.5]`
Threshold too low -> `[0.5, 0.5, 0.5, -0.75]`
A tie fires -> `[1, 1, 1, -2]`
Also right -> `[0.3, 0.3, 0.3, -0.9]`
Also right -> `(1, 2, 3, -6)`

[m_of_n]
Threshold in place of the bias `zeros - m` -> `-(zeros - m)`
    Your last number has the sign of a threshold. A bias is added to the sum, not taken away.
Bias first `np.append(np.where(wanted == 1, 1, -1), zeros - m)`
    -> `np.roll(np.append(np.where(wanted == 1, 1, -1), zeros - m), 1)`
    The bias lines up with the constant input, which comes last.
Bias missing `- m)` -> `- m)[:-1]`  Augmented weights have one more entry than there are inputs.
A wanted 0 does not inhibit `1, -1` -> `1, 0` `zeros - m` -> `0 - m`  Where `wanted` is 0, switching
    that input on loses a true condition. What should that do to the sum?
A wanted 0 does not inhibit `1, -1` -> `1, 0`
    A weight of 0 ignores its input. Switching on an input that should be 0 has to lower the sum.
Bias ignores the wanted 0s `zeros - m` -> `0 - m`
    With every input at 0, how many conditions are already true, and does your sum know that?
Needs more than m `- m` -> `- (m + 0.5)`  Exactly m true conditions should be enough to fire.
Needs more than m `- m` -> `- (m + 1)`  A tie fires, so the sum need not pass the threshold.
Fires one too early `- m` -> `- (m - 1)`  What is s with m − 1 true conditions? A tie fires.
The wanted 0s count against firing `zeros - m` -> `-zeros - m`
    With every input at 0, each wanted 0 is a true condition. Should that help, or hinder?
Bias counts the wanted 1s `wanted == 0` -> `wanted != 0`
    With every input at 0, which conditions are already true: the wanted 1s, or the wanted 0s?
Threshold too low `zeros - m` -> `zeros`
    Your bias does not depend on m. What should s be with exactly m true conditions?
The wanted values are ignored `1, -1` -> `1, 1` `zeros - m` -> `0 - m`
    Your unit counts the inputs that are 1. Where `wanted` is 0, it is an input of 0 that counts.
m is ignored `- m` -> `- len(wanted)`  Your unit asks for every condition. Any m of them will do.
Every condition is turned round `1, -1` -> `-1, 1`  An input that is wanted to be 1 should raise the
    sum, and one that is wanted to be 0 should lower it.
Also right -> `[*(2 if bit else -2 for bit in wanted), 2 * (len(wanted) - sum(wanted) - m) + 1]`

[constraints]
The wrong class is flipped `d == 1` -> `d != 1`
    Your weights would fire for the 0s. Which class's inequality already has ≤?
Nothing is flipped `-1, 1` -> `1, 1` `-np.ones(len(X))` -> `2 * d - 1`
    Your rows for the 1s say W·X ≤ 1, where they should say W·X ≥ 1. Turn them round.
Only the right side is flipped `-1` -> `1`  Your `A` is `X`. Multiplying by −1 changes both sides.
Only the left side is flipped `-np.ones(len(X))` -> `2 * d - 1`
    Your `b` is +1 for the 1s. Multiplying an inequality by −1 changes its right side too.
b has the wrong sign `-np.ones` -> `np.ones`
    W = 0 satisfies all your inequalities. Write out one for a 0, and read off b.
No gap `np.ones` -> `np.zeros`  W = 0 satisfies all your inequalities. That is why we want |s| ≥ 1.
Facing the other way `d == 1` -> `d != 1` `-np.ones` -> `np.ones`  The 0s' rows are flipped in place
    of the 1s', and `b` is +1. That suits `A @ W >= b`, but the solver wants ≤.
The rows for the 0s are empty `1, 1` -> `1, 0`  They hold only zeros, but those examples need their
    inequalities too. One cause: multiplying by a label of 0.
The rows for the 0s are empty `-1, 1` -> `1, 0`
Constant input not flipped `flip[:, None] * X` -> `augment((flip[:, None] * X)[:, :-1])`
    The bias is part of W·X, so the last entry of a row changes sign with the others.
Augmented twice `* X` -> `* augment(X)`  `X` already ends in the constant input.
Rows out of order `flip[:, None] * X` -> `(flip[:, None] * X)[np.argsort(-d, kind="stable")]`
    Your inequalities are grouped by class. Keep the order of the examples.
Rows out of order `flip[:, None] * X` -> `(flip[:, None] * X)[np.argsort(d, kind="stable")]`
Rows 0 and 1 are flipped `d == 1` -> `np.isin(range(len(d)), d)`
    The labels should choose the rows. One cause: `d` is used as an index, not made into a mask.
Every row is flipped `1, 1` -> `1, -1`  Your rows ask every example to fire. One class's inequality
    already has ≤. One cause: a test that holds for both labels.
b is +1 for the 0s `-np.ones(len(X))` -> `1 - 2 * d`
    The inequality for a 0 is not turned round, so read its right side as it stands.
The labels for b `-np.ones(len(X))` -> `d`  The right sides are the bounds on W·X, not the labels.
Minus the labels for b `-np.ones(len(X))` -> `-d`  A 0 may have s = 0, and fire. What is its bound?
One number for b `np.ones(len(X))` -> `1`  `b` needs an entry for each example, even if all alike.
b has an entry for each weight `len(X)` -> `X.shape[1]`
    There is one inequality for each example, so count the rows.
b first `return flip` -> `return (flip` `len(X))` -> `len(X)))[::-1]`  Return `A` first.
No gap for the 1s `-np.ones(len(X))` -> `d - 1`
    A tie does fire, but the exercise asks for |s| ≥ 1 in both classes.
b is a column `np.ones(len(X))` -> `np.ones(len(X))[:, None]`  `b` has the shape of `d`: one axis.
Constant input dropped `* X` -> `* X[:, :-1]`  The bias is an unknown too, and needs its column.
Columns flipped, not rows `flip[:, None]` -> `flip`
    A vector of signs lines up with the columns of `X`. Each sign belongs to a row.
Also right -> `[-x if label else x for x, label in zip(X, d, strict=True)], [-1] * len(X)`

[in_a_row]
Constant labellings left out -> `8`  A line can also pass by all the points, on either side of them.
One constant labelling left out -> `9`  “All 0” and “all 1” are two labellings, and both count.
Cuts, not labellings -> `5`
    Each way to cut the points gives two labellings, since either side may be the one that fires.
Only one side fires -> `6`
    Each way to cut the points gives two labellings, since either side may be the one that fires.
Counts the impossible ones -> `22`  That many are not separable. Count the others.
Every labelling counted -> `32`
    Can a line split 1, 0, 1 from three points in a row? In code, compare the result with `None`.
Constant labellings counted twice -> `12`
    A cut before the first point and a cut after the last give the same two labellings.
Only the cuts between points -> `4`
    Either side of a cut may fire, and a line can also pass by all the points.
Also right -> `2 * 4 + 2`

[in_a_ring]
Constant labellings left out -> `20`
Cuts, not labellings -> `11`
Some cuts or sides left out -> `12`  A line can cut off two neighbouring points as well as one. And
    each cut gives two labellings, since either side may fire.
Counts the impossible ones -> `10`
    That many are not separable. Count the others. In code, did you augment the points?
Every labelling counted -> `32`
    Pick four of the points, and label them like XOR. Can a line split those?
One constant labelling left out -> `21`
Only the constant labellings ruled out -> `30`
    “All 0” and “all 1” are separable. But can a line split four of the points labelled like XOR?
Also right -> `5 * 4 + 2`

[vowel_weights]
Fires on the wrong side -> `[-4, 1, -760]`
Threshold in place of the bias -> `[1, -0.25, -190]`
The line misses the data -> `[1, 1, -1]`
One formant is not enough -> `[1, 0, -430]`
Too many errors -> `[1, -0.25, 100]`
Weights swapped -> `[-1, 5, 200]`
Weights reversed, but not the bias -> `[-4, 1, 760]`
The line leans the wrong way -> `[4, 1, -4000]`
Also right -> `[5, -1, 475]`
""")


@hidden("tlu")
@hidden("signed_distance")
def units_and_rows(rng):
    for rows, inputs in [(6, 1), (3, 3), (20, 2), (30, 5)]:
        # Halves are exact in binary, so the first row is a tie however its sum is ordered.
        w = rng.choice([-2, -1.5, -0.5, 0.5, 1, 2], inputs)
        X = rng.integers(-6, 7, (rows, inputs)) / 2
        yield {"w": w, "theta": float(X[0] @ w), "X": X}


@hidden("boundary_line", "sloping lines")
def sloping(rng):
    for mask in ([1, 1], [-1, 1], [1, -1], [0, -1]):
        yield {"w": rng.uniform(0.2, 3, 2) * mask, "theta": rng.normal()}
    yield {"w": rng.uniform(0.2, 3, 2), "theta": 0.0}


@hidden("boundary_line", "vertical lines")
def vertical(rng):
    for mask in ([1, 0], [-1, 0]):
        yield {"w": rng.uniform(0.2, 3, 2) * mask, "theta": rng.normal()}


@hidden("augment_inputs")
def tables(rng):
    for shape in [(1, 4), (5, 1), (3, 3), (8, 2)]:
        yield {"X": rng.normal(size=shape)}


@hidden("augment_weights")
def weights(rng):
    for inputs in (1, 2, 6):
        yield {"w": rng.normal(size=inputs), "theta": rng.normal()}


@hidden("m_of_n", "every wanted value is 1")
def all_ones(rng):
    for m, n in [(1, 1), (2, 2), (rng.integers(2, 6), 6), (rng.integers(1, 8), 7)]:
        yield {"m": int(m), "wanted": np.ones(n, dtype=int)}
    yield {"m": int(rng.integers(1, 9)), "wanted": np.ones(8, dtype=int)}


@hidden("m_of_n", "some are 0")
def some_zeros(rng):
    for zeros, n in [(1, 1), (3, 3), (1, 4), (4, 7)]:
        wanted = rng.permutation(np.repeat([0, 1], [zeros, n - zeros]))
        yield {"m": int(rng.integers(1, n + 1)), "wanted": wanted}


@hidden("constraints")
def training_sets(rng):
    for rows, inputs in [(1, 2), (3, 2), (12, 4)]:
        yield {"X": augment(rng.normal(size=(rows, inputs))), "d": rng.integers(0, 2, rows)}
    yield {"X": augment(rng.normal(size=(4, 1))), "d": np.zeros(4)}
