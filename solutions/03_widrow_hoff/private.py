"""Known mistakes, other right answers and hidden cases of notebook 03. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import rules
from nnkit.units import augment

MISTAKES = mistakes("""
[f_before]
Bias left out -> `0.0`
    The example is augmented with a constant 1, so the third weight joins the sum.
Output thresholded -> `1`  That is the decision. An Adaline's output f is the weighted sum itself.
Bias subtracted -> `-0.5`  The last weight is already −θ, so it is added like the others.
Bias taken first -> `-1`  The constant 1 comes last in X, and meets the last weight.

[w_after]
Uphill -> `[0.8, -0.85, 0.65]`
    These weights move f away from the target. Is d − f positive or negative here?
Output thresholded -> `[0.1, -1.2, 0.3]`
    You measured the miss from the decision, +1. The rule measures it from the weighted sum.
Bias not updated -> `[0.2, -1.15, 0.5]`
    The first two are right. The bias weight learns too: its input is the constant 1.
A factor 2 from ε = (d − f)² -> `[-0.1, -1.3, 0.2]`
    Your step is twice ours. Books that differentiate (d − f)² fold that 2 into the rate c.
Sign lost in the miss -> `[0.4, -1.05, 0.45]`
    Your step fits a miss of −0.5. Work out d − f again, minding both signs.
Target taken as +1 -> `[0.6, -0.95, 0.55]`
    Your step fits a miss of +0.5. The target here is negative.
A miss of −1 -> `[0.3, -1.1, 0.4]`
    Your step fits a miss of −1. Is f in your d − f, with the bias weight in its sum?
Rate ignored -> `[-2.5, -2.5, -1]`  Your step is ten times too long. Where is c?
The ½ survived -> `[0.35, -1.075, 0.425]`
    Your step is half ours. Differentiating the square uses up the ½ in E.
Input left out of the step -> `[0.35, -1.15, 0.35]`
    All three weights moved equally. Each moves in proportion to its own input.
Only the change -> `[-0.3, -0.15, -0.15]`
    This is the right change. The exercise asks for the weights after it.
Bias moved the wrong way -> `[0.2, -1.15, 0.65]`
    The first two are right. The last entry is −θ, and follows the same rule with an input of +1.
Also right -> `np.array([0.5, -1, 0.5]) - 0.15 * np.array([2, 1, 1])`

[f_after]
Follows from uphill weights -> `1.4`
    This is farther from the target than before. Check the sign of your update.
Old bias -> `-0.25`  The new output uses all three new weights, the new bias weight included.
Bias left out -> `-0.75`
    The example still ends in a constant 1, so the new bias weight joins the sum.
Output thresholded -> `-1`  That is the decision. An Adaline's output f is the weighted sum itself.
Follows from a wrong miss -> `0.2`
    This is the output after a step for a miss of −0.5. Mend the weights first.
Follows from a thresholded miss -> `-0.7`
    This is the output after a step measured from the decision. Mend the weights first.
Follows from a doubled step -> `-1.3`
    This is the output after a step twice ours. Mend the weights first.

[widrow_hoff_step]
Uphill `w + rate` -> `w - rate`
    Your step moves the output away from the target. The gradient has a minus sign and so has the
    step against it: when f is too low, should the weights gain some of x, or lose it?
The step is twice too long `w + rate` -> `w + 2 * rate`  The ½ in our E cancels the 2 from the
    square. One cause: the rule of a book that differentiates (d − f)², and keeps that 2.
The step is half as long as it should be `w + rate` -> `w + 0.5 * rate`
    The 2 from the square uses up the ½ in E. One cause: that ½ is kept.
Output thresholded `w @ x` -> `1 if w @ x >= 0 else -1`  You measure the miss from the ±1 decision,
    so a correct example teaches nothing. An Adaline learns from the sum, before any threshold.
Output thresholded to 0 or 1 `w @ x` -> `1 * (w @ x >= 0)`
    You measure the miss from a TLU's output. An Adaline learns from the weighted sum itself.
Targets turned into 0 and 1 `d - f` -> `max(d, 0) - f`
    A target of −1 is being treated as 0. Widrow-Hoff uses d just as it is given.
Rate ignored `rate *` -> `1 *`  The step is the same length whatever `rate` is.
Input left out of the step `* x` -> `* 1`  Every weight moves by the same amount. The chain rule has
    a second link, ∂f/∂wᵢ: a weight should move in proportion to its own input.
Only the change returned `w + rate` -> `0 + rate`  This is the change. Return the weights after it.
Products not summed `w @ x` -> `w * x`  Each weight sees only its own product with its input. The
    output f is the sum of them all. One cause: `*`, where a dot product belongs.
Bias not updated `* x` -> `* np.append(x[:-1], 0)`
    The last weight never moves. The bias weight learns too: its input is the constant 1.
Bias left out of the output `w @ x` -> `w[:-1] @ x[:-1]`
    Your f leaves out the last weight. `x` already ends in 1, so the whole of it joins the sum.
The miss is split in two `(d - f)` -> `d - f`  Only f is multiplied by the input, and only d by the
    rate. The whole miss should meet both. One cause: no brackets round d − f.
Only f meets the input `(d - f) * x` -> `(d - f * x)`  The whole miss should be multiplied by the
    input, and your d is not. One cause: a bracket that closes too late.
Step along the weights `(d - f) * x` -> `(d - f) * w`  You add some of the weights. What is ∂f/∂wᵢ?
Miss squared `(d - f)` -> `(d - f) ** 2`
    The square belongs to E. Its derivative holds the miss itself, whose sign says which way to go.
Sign of the miss lost `(d - f)` -> `abs(d - f)`
    Your step always raises f. The sign of the miss says which way to go.
Output left out of the miss `(d - f)` -> `d`
    Your step depends on the target alone. It should shrink as f nears d.
Weights unchanged `w + rate * (d - f) * x` -> `w`
    These are the weights that you were given. One cause: you return the old array, not the new.
Learns only from wrong decisions `(d - f)` -> `((d - f) * ((f >= 0) != (d > 0)))`
    An Adaline learns from every miss, even when the sum is already on the right side of 0.
Only the sign of the miss `(d - f)` -> `np.sign(d - f)`
    A large miss and a small one move your weights equally. The step should shrink with the miss.
A sigmoid's output `w @ x` -> `1 / (1 + np.exp(-(w @ x)))`  An Adaline's f is the sum itself.
Target left out of the miss `d - f` -> `0 - f`  Your step drives f towards 0, whatever `d` is.
Bias subtracted `w @ x` -> `w @ x - 2 * w[-1]`
Bias moved the wrong way `* x` -> `* np.append(x[:-1], -1)`
    The last weight is −θ, and follows the same rule as the others, with an input of +1.
Step normalised `rate *` -> `rate / (x @ x) *`  This rule uses `rate` as it is, however long x is.
The rate scales the weights too `w + rate` -> `rate * w + rate`
    It should multiply the change alone. One cause: brackets round both terms.
Also right -> `[wi + rate * (d - sum(w * x)) * xi for wi, xi in zip(w, x, strict=True)]`

[exact_rate]
Constant input left out -> `1 / 5`
    ‖X‖² is taken over the augmented vector: the bias weight moves too.
Length not squared -> `1 / 6**0.5`  The factor holds X·X, the squared length of X.
Constant left out, length not squared -> `1 / 5**0.5`
    The factor holds the squared length of the augmented vector.
Inputs not squared -> `1 / 4`  ‖X‖² adds up the squares of the entries, not the entries.
A factor of −1 -> `1 / 3`
    At this rate the miss changes sign and keeps its size. Which factor makes it zero?
Upside down -> `6`  That is ‖X‖². Set the factor to zero, and solve for c.
Also right -> `0.167`

[limit_rate]
Constant input left out -> `2 / 5`
Overshooting is not yet growing -> `1 / 6`  Just above this rate the step passes the target, but
    still lands nearer than it started. Which negative factor leaves the size of the miss as it was?
Length not squared -> `2 / 6**0.5`
Constant left out, length not squared -> `2 / 5**0.5`
Inputs not squared -> `1 / 2`
No step at all -> `0`
    A factor of +1 means no update. Which other factor keeps the size of the miss?
Sign lost -> `-1 / 3`  A negative rate goes uphill. Solve for c again, minding the signs.

[normalised_step]
Length not squared `(x @ x)` -> `np.sqrt(x @ x)`
    You divide by the length of x. Look at which power of it multiplies c in the factor.
Not normalised `(x @ x)` -> `1`
    This is the plain rule with c = `fraction`, which removes more of the miss when x is long.
Keeps the fraction `fraction /` -> `(1 - fraction) /`
    Your update leaves `fraction` of the miss. It should remove that much.
Constant input left out `x @ x` -> `x[:-1] @ x[:-1]`
    The bias weight moves too, so the final 1 of x counts towards its length.
A rate for each weight `x @ x` -> `x * x`  Your rate differs from weight to weight, but ‖X‖² is one
    number. One cause: the squares are not added up.
The rate grows with the number of entries `(x @ x)` -> `x @ x`  Yours is `fraction` times that
    number. One cause: missing brackets, as `/` and `@` are taken from left to right.
Summed, then squared `(x @ x)` -> `x.sum() ** 2`
    You square the sum of the entries. ‖X‖² is the sum of their squares.
Number of entries for length `(x @ x)` -> `len(x) ** 2`  Your rate goes by how many entries x has.
    ‖X‖ depends on how large they are. One cause: `len`, which counts them.
Number of entries for length `(x @ x)` -> `len(x)`
Squared twice `(x @ x)` -> `(x @ x) ** 2`  x·x is already the squared length.
Multiplied by the length `/` -> `*`  Your rate grows with ‖X‖. A long input needs a smaller one.
Length of the weights `x @ x` -> `w @ w`
    You divide by the squared length of w. Which vector stands in the factor?
Fraction ignored `fraction /` -> `1 /`  Your update is the same whatever `fraction` is.
Twice the fraction `fraction /` -> `2 * fraction /`  Your update removes double the share. One
    cause: the 2 of the rate at which the miss starts to grow.
Uphill `w + rate` -> `w - rate`  Your update makes the miss grow. Check your signs.
Only the change returned `w + rate` -> `0 + rate`
Only the rate returned `w + rate * (d - w @ x) * x` -> `rate`  Now make the update with that rate.
The example is scaled, not the rate `rate =` -> `x = x / np.linalg.norm(x); rate =`
    Scaling x changes its output f too, so you correct another example's miss. Leave x as it is.
Entries not squared `(x @ x)` -> `x.sum()`  ‖X‖² adds up the squares of the entries.
The denominator is 1 too large `x @ x` -> `x @ x + 1`
    ‖X‖² already holds the constant input's 1. One cause: it is counted again.
Rate upside down `fraction / (x @ x)` -> `1 / (fraction / (x @ x))`
    A longer input needs a smaller rate, and a larger fraction a larger one. Solve for c again.
The miss is squared `(d - w @ x)` -> `(d - w @ x) ** 2`  Your step holds the miss twice. One cause:
    it is in the rate too, but cancels when you solve for c.
Output thresholded `w @ x` -> `(1 if w @ x >= 0 else -1)`
Output left out of the miss `w @ x` -> `0`
Products not summed `w @ x` -> `w * x`
Input left out of the step `* x` -> `* 1`
Step along the weights `* x` -> `* w`
Sign of the miss lost `(d - w @ x)` -> `abs(d - w @ x)`
Also right -> `rules.widrow_hoff_step(w, x, d, fraction / np.linalg.norm(x) ** 2)`

[widrow_hoff]
Batch, not incremental `w @ x` -> `history[-1] @ x`  All the examples of an epoch are judged by the
    same weights. Each one should meet the weights that the example before it left.
Starting weights missing `np.array(history)` -> `np.array(history)[1:]`
    The history should open with the weights before any training. One cause: it starts empty.
A row for every example `* x` -> `* x; history.append(w)` `history.append(w)` -> `pass`
    Each epoch should add just one row. One cause: you record inside the inner loop.
Only the final weights `np.array(history)` -> `np.array(history)[-1]`
    The exercise asks for a row for each epoch. One cause: you return the weights, not the history.
Each epoch starts afresh `append(w)` -> `append(w); w = history[0]`
    The later epochs repeat the first. One cause: the weights are not carried over.
Every row is the same `(history)` -> `([w] * len(history))`  All your rows equal the final weights.
    One cause: `+=` changes an array in place, so the list holds one array many times.
Starts from zero `history = [w]` -> `w = 0 * w; history = [w]`
    Training should begin from the `w` that it is given.
The weights never move `rate *` -> `0 *`
    Every row is the starting `w`. One cause: a step returns new weights, and they are not kept.
Every step starts from the first weights `w + rate` -> `history[0] + rate`
    `w @ x` -> `history[0] @ x`  Only the last example counts, and every epoch ends alike.
    One cause: each update is made from the original `w`, and not from the result before it.
Only the last example counts `X, d, strict` -> `X[-1:], d[-1:], strict`  Each epoch learns from the
    last row alone. One cause: the update stands after the loop over the rows.
The last example is skipped `X, d, strict` -> `X[:-1], d[:-1], strict`
    Each epoch stops one row early. One cause: 1 is taken off the end of the `range`.
Columns counted for rows `X, d, strict` -> `X[: len(w)], d[: len(w)], strict`
    You take as many examples as there are weights. Which axis of X counts the examples?
The last epoch is missing `range(epochs)` -> `range(1, epochs)`
    The rows stop one short. One cause: an epoch too few. Another: recording before each epoch.
An epoch too many `range(epochs)` -> `range(epochs + 1)`
    The history has one row too many. One cause: an epoch is run for every row, even the start.
The start appears twice `(history)` -> `(history[:1] + history[:-1])`
    The final weights never appear. One cause: you record before each epoch, not after.
Stops after one epoch `range(epochs)` -> `range(1)`
    You train for one epoch, whatever `epochs` is. One cause: a `return` inside the loop.
Only the start and the end `np.array(history)` -> `np.array(history)[[0, -1]]`
    Every epoch needs a row. One cause: you record once, after the training.
Row 0 never filled `[w]` -> `[0 * w]`  Row 0 is all zeros. It should hold the starting weights.
Uphill `w + rate` -> `w - rate`  Each step moves the output away from its target. Check the sign.
The step is twice too long `rate *` -> `2 * rate *`
Rate ignored `rate *` -> `1 *`  The steps are the same whatever `rate` is.
Output thresholded `w @ x` -> `(1 if w @ x >= 0 else -1)`
    You measure each miss from the decision, not from the weighted sum.
Products not summed `w @ x` -> `w * x`
One averaged update an epoch `rate *` -> `rate / len(X) *` `w @ x` -> `history[-1] @ x`
    You take the mean of the examples' updates. This rule makes each update in full, at once.
Divided by the number of examples `rate *` -> `rate / len(X) *`
    Each update is made in full, however many examples there are.
The later rows are all the same `(history)` -> `(history[:1] + [w] * (len(history) - 1))`  After the
    first, all equal the final weights. One cause: `+=` changes an array that the list holds.
The old weights are added twice `w + rate` -> `2 * w + rate`  Each update doubles the weights as
    well. One cause: a step returns the new weights, and you add them to the old.
The change replaces the weights `w + rate` -> `0 + rate`  Add each change to the weights so far.
Outputs found only once `w @ x` -> `history[0] @ x`
    Every miss is measured with the starting weights. Find f anew for each update.
One example in each epoch `X, d, strict` -> `X[[_ % len(X)]], d[[_ % len(X)]], strict`
    An epoch is a pass through all the rows, not a single update.
Only the first example counts `* x` -> `* x; break`
    Each epoch learns from the first row alone. One cause: the loop over the rows ends too soon.
One target for a whole epoch `target - w` -> `d[_ % len(d)] - w`
    Each row has its own target. One cause: the epoch's counter picks it.
The rate shrinks `append(w)` -> `append(w); rate = rate / 2`  Here every epoch uses the same rate.
Learns only from wrong decisions `* x` -> `* x * ((w @ x >= 0) != (target > 0))`
Input left out of the step `* x` -> `* 1`
Bias not updated `* x` -> `* np.append(x[:-1], 0)`

[least_squares]
Equations not solved `np.linalg.solve(X.T @ X, X.T @ d)` -> `X.T @ d`
    This is the right-hand side of the normal equations. W* is what XᵀX turns into it.
Multiplied, not solved `np.linalg.solve` -> `np.matmul`
    You multiply by XᵀX, but it stands on the same side as W*, so it has to be undone.
Divided entry by entry `np.linalg.solve(X.T @ X, X.T @ d)` -> `X.T @ d / (X.T @ X)`
    You divide by each entry of XᵀX alone. Undoing a matrix product means solving linear equations.
The matrix is not square `X.T @ X, X.T @ d` -> `X, d`  Only a square matrix, as in the normal
    equations, can be solved or inverted. One cause: you solve XW = d, but no W hits every target.
The matrix is too large `X.T @ X` -> `X @ X.T`
    It needs a row for each weight. One cause: XXᵀ, which has one for each example.
The right-hand side is too long `X.T @ d` -> `d`
    It needs an entry for each weight. One cause: Xᵀ multiplies only the left-hand side.
A vector where a matrix belongs `X, X.T @ d` -> `d, X.T @ X`
    One cause: the arguments of `solve` are swapped. It takes the matrix first.
Augmented twice `np.linalg.solve(X.T @ X, X.T @ d)` -> `np.linalg.pinv(augment(X)) @ d`
    You have one weight too many. `X` already ends in a column of ones.
Inverted entry by entry `np.linalg.solve(X.T @ X, X.T @ d)` -> `1 / (X.T @ X) @ (X.T @ d)`
    You invert each entry of XᵀX alone. Undoing a matrix product means solving equations.
Every sign is reversed `return` -> `return -`
    You return −W*. One cause: the gradient's minus, which goes when you set it to zero.
Outputs for weights `return` -> `return X @`
    These are outputs, one for each example. Return the weights themselves.
Each weight is fitted alone `X.T @ X` -> `np.diag(np.diag(X.T @ X))`  You treat each column as if it
    were the only input. The weights share the work, so their equations have to be solved together.
Constant input dropped `return` -> `X = X[:, :-1]; return`
    The bias is a weight too, and needs its column of ones.
Only the first examples `return` -> `X, d = X[: X.shape[1]], d[: X.shape[1]]; return`
    Your weights fit a few rows exactly and ignore the rest. Every example counts in E.
Mean on one side only `X.T @ X` -> `X.T @ X / len(X)`
    Dividing by the number of examples changes the equations, unless both sides are divided.
Mean on one side only `X.T @ d` -> `X.T @ d / len(X)`
The inverse multiplied entry by entry `np.linalg.solve(X.T @ X, X.T @ d)` -> `np.linalg.inv(X.T @ X)
    * (X.T @ d)`  The products stay apart. A matrix acts on a vector through a matrix product.
A column, not a vector `@ d` -> `@ d[:, None]`  Give one axis. One cause: `d` is made a column.
More than the weights `np.linalg.solve(X.T @ X, X.T @ d)` -> `np.linalg.lstsq(X, d, rcond=None)`
    `lstsq` returns four things, and the weights are only one of them.
Also right -> `np.linalg.pinv(X) @ d`

[largest_stable_rate]
Overshooting is not yet diverging `return 2` -> `return 1`
    At your rate the steepest factor is 0. It may go negative: how far, before the gap grows?
Smallest eigenvalue `max` -> `min`  That limit holds along the flattest axis of the bowl. Which axis
    becomes unstable first? (`eigvalsh` lists the eigenvalues in rising order.)
Mean for sum `X.T @ X` -> `X.T @ X / len(X)`
    This is the limit for a rule that averages over the examples. Ours adds them up.
The incremental bound `np.linalg.eigvalsh(X.T @ X).max()` -> `np.sum(X**2, axis=1).max()`
    That is the bound for one example at a time. In a batch the examples' pulls add up, and the
    eigenvalues of XᵀX decide.
An eigenvalue, not a rate `return 2 /` -> `return`
    That is an eigenvalue. Now find the rate at which its factor reaches −1.
The matrix is not square `X.T @ X` -> `X`
    Only a square one has eigenvalues. Which multiplies the gap? One cause: you use X itself.
Eigenvalue squared `()` -> `() ** 2`  λ takes the place of the whole of ‖X‖², square included.
Square root of the eigenvalue `.max()` -> `.max() ** 0.5`
    Your denominator equals √λ, a singular value of X. The factor holds λ itself.
A limit for each axis `.max()` -> ``
    Each axis has its limit, but there is one rate. Which limit keeps them all stable?
The sum of the eigenvalues `max` -> `sum`  Your denominator equals that sum, as the trace of XᵀX
    does. Each axis has its own λ and its own factor. Which fails first?
Eigenvalues averaged `max` -> `mean`  An average axis is stable then, but every axis has to be.
Upside down `2 / np.linalg.eigvalsh(X.T @ X).max()` -> `1 / (2 / np.linalg.eigvalsh(X.T @ X).max())`
    A steeper bowl needs a smaller rate, and yours grows with λ. Solve for c again.
An entry for an eigenvalue `np.linalg.eigvalsh` -> `np.array`
    Your denominator equals the largest entry of XᵀX. Its eigenvalues are other numbers.
The fastest rate, not the largest `.max()` -> `[[0, -1]].sum()`
    Only one axis decides where divergence begins. The flattest has no say.
Constant input left out `X.T @ X` -> `X[:, :-1].T @ X[:, :-1]`
    The bias weight moves too, so its column belongs in XᵀX.
Augmented twice `return` -> `X = augment(X); return`  `X` already ends in a column of ones.
Covariance for XᵀX `X.T @ X` -> `np.cov(X.T)`  The rule neither centres nor averages the inputs.
Sign lost `return 2` -> `return -2`
Also right -> `2 / np.linalg.norm(X, 2) ** 2`

[count_errors]
A tie does not fire `w >= 0` -> `w > 0`  An output of exactly 0 counts as the decision +1.
A tie is always wrong `np.where(X @ w >= 0, 1, -1)` -> `np.sign(X @ w)`  An output of exactly 0
    counts as wrong for either target. It is the decision +1. One cause: `np.sign` gives 0 there.
A tie is never wrong `1, -1)` -> `1, -1) * (X @ w != 0) + d * (X @ w == 0)`
    An output of exactly 0 is the decision +1, which is wrong when the target is −1.
Every target of −1 is an error `-1` -> `0`  It counts even when the decision is right. One cause:
    your decisions are 0 and 1, or False and True.
Counts the right ones `!=` -> `==`
    This is the number of right decisions. One cause: the count, or the decision, is turned round.
A share, not a count `!= d))` -> `!= d)) / len(d)`
    This is the fraction of wrong decisions. The exercise asks how many there are.
Each error counts twice `return` -> `return 2 *`  Count each once. One cause: you add up the sizes
    of the differences, and a wrong decision lies 2 from its target.
Errors cancel `decisions != d` -> `d - decisions`
    You add signed differences, so errors of the two kinds cancel. Count where they differ.
Errors cancel `decisions != d` -> `decisions - d`
No threshold `np.where(X @ w >= 0, 1, -1)` -> `X @ w`
    You compare the output f with the target, and they are seldom equal. Make the decision first.
Everything is counted `np.sum` -> `len`
    You return the number of rows. One cause: the `len` of a mask, which counts False too.
Only the mask `int(np.sum(decisions != d))` -> `decisions != d`
    This says which decisions are wrong. Now count them.
Bias left out `X @ w` -> `X[:, :-1] @ w[:-1]`
    Your f leaves out the last weight. `X` already ends in ones, so every column joins the sum.
Threshold at one half `>= 0` -> `>= 0.5`
    With targets of ±1, the point of decision is midway between them, not at 0.5.
Only the first example `decisions != d` -> `(decisions != d)[0]`
    Only the first row is judged. One cause: a `return` inside the loop.
Only the last example `decisions != d` -> `(decisions != d)[-1]`
    Only the last row is judged. One cause: each row replaces the count.
One kind of error only `!=` -> `>`  There are two kinds: +1 for a −1, and −1 for a +1.
One kind of error only `!=` -> `<`
Squared misses for a count `int(np.sum(decisions != d))` -> `np.sum((d - X @ w) ** 2) / 2`
    This is E. A count asks only on which side of 0 each output lies.
Each error counts four times `return` -> `return 4 *`
    Count each once. One cause: a wrong decision lies 2 from its target, and that squares to 4.
Output rounded, not thresholded `np.where(X @ w >= 0, 1, -1)` -> `np.round(X @ w)`
    An output of 3, or of 0.2, is the decision +1 too.
One class of decisions is counted `!= d` -> `!= 1`  Your count is the same whatever the targets are.
One class of decisions is counted `!= d` -> `!= -1`
Bias subtracted `X @ w` -> `X @ w - 2 * w[-1]`
Also right -> `len([1 for x, target in zip(X, d, strict=True) if (x @ w >= 0) != (target == 1)])`

[far_point]
On the wrong side -> `[-10, 0]`
All eight are still right -> `[4, 0]`
Not a pair -> `[25, 0, 1]`
Also right -> `(30, 2)`

[mpg_rate]
Too slow -> `0.0001`
Too jumpy -> `0.1`
The weights blow up -> `2`
Also right -> `0.005`
""")


@mistake("widrow_hoff_step", "Output recomputed between weights")
def moving_output(w, x, d, rate):
    """Your later weights see an f that has already moved. One miss serves the whole update."""
    w = w.copy()
    for i in range(len(w)):
        w[i] += rate * (d - w @ x) * x[i]
    return w


@hidden("widrow_hoff_step")
@hidden("normalised_step")
def examples(rng):
    for inputs, d in [(1, 1.0), (2, -1.0), (5, 1.0), (8, -1.0), (3, rng.uniform(10, 40))]:
        w, x = rng.normal(size=inputs + 1), augment(rng.normal(size=inputs))
        yield {"w": w, "x": x, "d": d, "setting": rng.uniform(0.01, 0.9)}


@also_right("widrow_hoff")
def preallocated(w, X, d, rate, epochs):
    history = np.tile(w, (epochs + 1, 1))
    for epoch in range(1, epochs + 1):
        history[epoch] = history[epoch - 1]
        for i in range(X.shape[0]):
            history[epoch] -= rate * (np.dot(X[i], history[epoch]) - d[i]) * X[i]
    return history


def training_set(rng, rows, inputs):
    return {"X": augment(rng.normal(size=(rows, inputs))), "d": rng.choice([-1.0, 1.0], rows)}


@hidden("widrow_hoff")
def training_runs(rng):
    for rows, inputs, epochs in [(1, 2, 3), (7, 1, 1), (12, 4, 6)]:
        w, rate = rng.normal(size=inputs + 1), rng.uniform(0.01, 0.1)
        yield {"w": w, **training_set(rng, rows, inputs), "rate": rate, "epochs": epochs}


@hidden("least_squares")
def tables(rng):
    for rows, inputs in [(6, 1), (15, 3), (30, 6)]:
        yield {"X": training_set(rng, rows, inputs)["X"], "d": rng.normal(size=rows)}


@hidden("largest_stable_rate")
def matrices(rng):
    for table in tables(rng):
        yield {"X": table["X"]}


@hidden("count_errors")
def decisions(rng):
    for rows, inputs in [(9, 1), (25, 2), (40, 4), (60, 3)]:
        # Halves are exact in binary, so a tie is a tie however the sum is ordered.
        X = augment(rng.integers(-2, 3, (rows, inputs)))
        w = rng.choice([-1, -0.5, 0.5, 1], inputs + 1)
        yield {"w": w, "X": X, "d": rng.choice([-1.0, 1.0], rows)}
