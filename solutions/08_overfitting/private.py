"""Known mistakes, other right answers and hidden cases of notebook 08. Never released."""

import copy

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import polynomials, rules

MISTAKES = mistakes("""
[functions_left]
Rows, not functions -> `6`
    That many rows are unseen. In how many ways can their targets be filled in?
Choices added -> `12`
    Each unseen row is a separate choice between two targets, and separate choices multiply.
Base and power swapped -> `36`  How many choices has one unseen row? Two rows? Three?
The seen rows counted -> `1024`
    The targets that you have seen are fixed. Only the other rows leave a choice.
Every function counted -> `65536`
    These are all the functions of four inputs. Most disagree with one of the 10 rows.
The rows of the table -> `16`
    That is the number of rows. A function is one way of filling in the targets of all of them.

[weight_count]
Biases left out -> `35`
    Training adjusts the biases too. Each hidden unit and each output unit has one.
One bias a layer -> `37`
    A layer shares its constant input, but each unit has its own weight from it.
Output biases left out -> `40`  The output units have biases too.
Inputs given biases -> `47`  An input only passes on a number. It has no weights and no bias.
Units, not weights -> `12`  Count the connections between the units, and the biases.
Hidden biases left out -> `38`  The hidden units have biases too.
Layer sizes multiplied -> `60`
    That counts the paths through the network. Count each layer's weights, and add.
Also right -> `(4 + 1) * 5 + (5 + 1) * 3`

[parabola]
Bias first -> `[1, -1, 2]`  The right parabola, in the wrong order: the weight of x² comes first.
A sign slip at x = −1 -> `[0, 3, 1]`  Try your weights at x = −1. What are x² and x there?
The sign of the middle weight -> `[2, 1, 1]`
    Put all three points back into your parabola: two of them miss.

[change_at_5]
Old minus new -> `9`
    The size is right. Raising the middle point bends the parabola: which way do its far ends go?
The new output, not the change -> `37`
    This is the new output at x = 5. Compare it with the old one.
Only the bias changed -> `1`  The parabola must still pass through the other two points, so it
    cannot simply move up. Which Lᵢ does the misread target multiply?
The old output, not the change -> `46`
    This is the old output at x = 5. What does it become with the misread target?
The denominator left out -> `18`
    Lᵢ must be 1 at its own point. Divide each factor as the formula says.
Also right -> `(5 + 1) * (5 - 2) / ((0 + 1) * (0 - 2))`

[fit_polynomial]
Bias first `[::-1]` -> `[::1]`
    The weights are reversed. The highest power comes first, and the constant last.
One degree too low `np.column_stack(` -> `np.reshape(` `degree + 1` -> `degree` `-1])` -> `-1], (-1,
    len(x))).T`  The highest power is missing. How many weights has a polynomial of degree k?
One degree too low `degree + 1` -> `degree`
One degree too low `degree + 1` -> `max(degree, 1)`
No bias `range(` -> `range(1,`
    The constant column, x to the power 0, is missing, so your curve must pass through the origin.
Augmented twice `(X, d)` -> `(np.c_[X, np.ones(len(x))], d)`
    There is one weight too many. The power 0 is already a column of ones.
Multiples, not powers `x**power` -> `x * power`
    Your columns are multiples of x. One cause: `*` for `**`.
Outputs, not weights `return` -> `return X @`
    These are the polynomial's outputs on the examples. Return its weights.
Degree ignored `degree + 1` -> `len(x)`
    You always use enough weights to pass through every point. Their number should follow `degree`.
Powers in rising order `range(degree + 1)` -> `[0, *range(degree + 1)[:0:-1]]`
    The bias is in its place, but the other weights are reversed. The highest power comes first.
Multiples, not powers `x**power` -> `x * power + (power == 0)`
The same power in every column `x**power` -> `x**(power and degree)`  Every column but the bias is x
    to the power `degree`. The power should fall from one column to the next.
One degree too high `degree + 1` -> `degree + 2`  The highest power should be `degree` itself.
Each power is fitted by itself `rules.least_squares(X, d)` -> `d @ X / np.sum(X**2, axis=0)`
    Each of your weights tries to explain the targets alone. The powers overlap, so they must be
    fitted together.
Only the first points are fitted `(X, d)` -> `(X[: degree + 1], d[: degree + 1])`  Your curve passes
    through as many points as it has weights, and ignores the rest. Every example counts.
Inputs and targets swapped `X =` -> `x, d = d, x; X =`  You fit x as a polynomial in d.
Always a straight line `degree + 1` -> `2`  The number of weights should follow `degree`.
The lower powers are missing `range(degree + 1)` -> `(0, degree)`
    A polynomial has a weight for every power from `degree` down, and not just for the two ends.
Examples in columns `np.column_stack` -> `np.array`
    Each example is a row of X, and each power a column.
The matrix, not the weights `rules.least_squares(X, d)` -> `X`  This is X. The fit is still to do.

[error_curves]
Fitted again to the new examples `w, x_new` -> `polynomials.fit_polynomial(x_new, d_new, degree),
    x_new`  Your second curve is a training error too: its polynomials have seen the new examples.
    Fit once for each degree, and measure twice.
The training error twice `d_new - np.polyval(w, x_new)` -> `d - np.polyval(w, x)`
    The second curve should hold the errors on the new examples.
The two curves swapped `return on_training, on_new` -> `return (on_training, on_new)[::-1]`
    The training errors come first.
No square root `on_training.append(np.sqrt` -> `on_training.append(float` `on_new.append(np.sqrt`
    -> `on_new.append(float`  These are mean squared errors. One more step gives the RMS error.
Sum for mean `mean((d -` -> `sum((d -` `mean((d_new` -> `sum((d_new`
    Your errors grow with the number of examples, so sets of different sizes cannot be compared.
The mean size of the misses `sqrt(np.mean((d -` -> `mean(np.sqrt((d -` `sqrt(np.mean((d_new` ->
    `mean(np.sqrt((d_new`  That is not the RMS error. Square, then average, and take the root last.
Misses cancel `np.mean((d -` -> `(np.mean(d -` `np.mean((d_new` -> `(np.mean(d_new`
    Yours is the size of the mean miss. Square each miss before you average.
Position used as the degree `in degrees` -> `in range(len(degrees))`
    You fit degrees 0, 1, 2 and so on. Use the numbers that `degrees` holds.
A pair for each degree `return on_training, on_new` -> `return np.transpose((on_training, on_new))`
    Return two sequences: all the training errors, then all the others.
Divided by the training size `x_new)) ** 2` -> `x_new)) ** 2 * len(x_new) / len(x)`
    Your second curve is divided by the number of training examples. The two sets differ in size.
Divided after the root `x)) ** 2` -> `x)) ** 2 / len(x)` `x_new)) ** 2`
    -> `x_new)) ** 2 / len(x_new)`  The division by the number of examples belongs under the root.
A ½ in the error `x)) ** 2` -> `x)) ** 2 / 2` `x_new)) ** 2` -> `x_new)) ** 2 / 2`
    The ½ belongs to E. The RMS error has none.
Only the first degree `in degrees` -> `in degrees[:1]`
    Each degree needs its two errors. One cause: a `return` inside the loop.
Only the last degree `in degrees` -> `in degrees[-1:]`  Each degree needs its two errors. One cause:
    the lists are started inside the loop, or added to outside it.
Degrees sorted `in degrees` -> `in sorted(degrees)`  Keep the errors in the order of `degrees`.
Fitted to both sets `(x, d, degree)` -> `(np.r_[x, x_new], np.r_[d, d_new], degree)`
    The new examples took part in the fit, so they are no longer new.
Fitted to the new examples `(x, d, degree)` -> `(x_new, d_new, degree)`
    Only the training examples may shape the polynomial.
One fit for every degree `d, degree)` -> `d, max(degrees))`  Each degree needs a fit of its own.
The highest fit, cut short `d, degree)` -> `d, max(degrees))[-degree - 1 :]`
    Without the high powers, the best weights for the others change. Fit each degree afresh.
Every degree up to the highest `in degrees` -> `in range(max(degrees) + 1)`
    Use just the numbers that `degrees` holds, in their order.
One degree too high `d, degree)` -> `d, degree + 1)`
    `fit_polynomial` takes the degree, and not the number of weights.
The weights are read backwards `d, degree)` -> `d, degree)[::-1]`
    The fit gives the highest power first, which is just what `np.polyval` wants.
The spread of the misses `x_new)) ** 2` -> `x_new) - np.mean(d_new - np.polyval(w, x_new))) ** 2`
    A standard deviation forgives a curve that is too high everywhere. RMS measures from 0.
The fit fails `degree in` -> `d in` `d, degree)` -> `d, d)`  It needs the inputs, a target for each,
    and one degree. One cause: a loop has taken over the name `d`.

[expected_mse]
Degree taken for p -> `0.09`  p counts the weights, the bias included.
That is σ² -> `0.08`
    You have found the variance of the noise. The fit's error on new targets is larger still.
Training MSE taken for σ² -> `0.075`
    The training MSE is below σ². Use the first formula to find σ², then the second.
Degree taken for p, and training MSE for σ² -> `0.072`
    p counts the bias too. And the training MSE is below σ²: find σ² from the first formula.
The training MSE again -> `0.06`
    That is the error on the targets that were fitted. New targets bring new noise.
Also right -> `0.06 / (1 - 5 / 20) * (1 + 5 / 20)`

[examples_needed]
Degree taken for p -> `180`
Measured from the training MSE -> `410`  Compare the new MSE with σ², not with the training MSE.
50% for 5% -> `20`  With so few examples, how large is p/n? It should be 5%.
5 for 5% -> `2`  As a share, 5% is 0.05.

[simplest_good]
No razor `sizes[good].min()` -> `sizes[errors.argmin()]`
    You return the candidate with the lowest error. A smaller one that is nearly as good should win.
No razor `1 + tolerance` -> `1`
First, not smallest `sizes[good].min()` -> `sizes[good][0]`  You return the first good candidate,
    but the sizes may come in any order. One cause: the search ends there.
Largest, not smallest `sizes[good].min` -> `sizes[good].max`
    You find the good candidates, then take the largest. Occam would take the other end.
Tolerance added `(1 + tolerance) *` -> `tolerance +`
    The tolerance is a share of the lowest error: 0.1 allows 10% more, not 0.1 more.
The limit itself is left out `errors <= (1 + tolerance)` -> `errors < (1 + tolerance)`
    An error exactly at the limit is good: the task says "at most".
A position, not a size `sizes[good].min` -> `np.where(good, sizes, np.inf).argmin`
    This is where the winner stands in the array. Return its size.
The first position, not the smallest size `sizes[good].min()` -> `np.flatnonzero(good)[0]`  This is
    where the first good candidate stands. Compare the good candidates' sizes, and return a size.
Last, not smallest `sizes[good].min()` -> `sizes[good][-1]`  You return the last good candidate, but
    the sizes may come in any order. One cause: each replaces the one before.
An error, not a size `sizes[good].min()` -> `errors[good][sizes[good].argmin()]`
    This is the winner's error. Return its size.
Every good size `sizes[good].min()` -> `sizes[good]`
    These are the good candidates. Return just the smallest of their sizes.
The poor candidates are kept `errors <= (1 + tolerance)` -> `errors >= (1 + tolerance)`
    You choose among the candidates above the limit. A good error is a low one.
A position in the wrong array `sizes[good].min()` -> `sizes[sizes[good].argmin()]`
    You find a position among the good candidates, then look it up among all of them.
Stops with a ValueError `1 + tolerance` -> `tolerance`  The limit should lie above the lowest error,
    by a share of it. One cause: no candidate counts as good, because yours lies below.
The limit is out of proportion `(1 + tolerance)` -> `1 + tolerance`
    The whole of 1 + tolerance multiplies the lowest error. One cause: missing brackets.
Measured from the mean error `errors.min` -> `errors.mean`  The limit is set by the lowest error.
Measured from the first error `errors.min()` -> `errors[0]`
    The limit is set by the lowest error of all, so find that before you judge any candidate.
A share of the candidate's own error `(1 + tolerance)` -> `1 / (1 - tolerance)`
    The tolerance is a share of the lowest error, and not of the one that is being judged.
The answer is always 0 `sizes[good]` -> `(sizes * good)`  Return a good candidate's size. One cause:
    a mask multiplies where it should select, and a 0 wins every minimum.
The worst good error `sizes[good].min()` -> `sizes[good][errors[good].argmax()]`
    The simplest good candidate need not have the highest error. Compare the sizes.
The errors play no part `errors.min` -> `errors.max`  You return the smallest size of all, good or
    not. One cause: a limit that is not set by the lowest error.

[fit_with_decay]
The bias is charged too `charged[-1, -1] = 0` -> `pass`
    Your decay pulls the bias towards zero as well. Which entry of the matrix belongs to it?
The first weight goes free `-1, -1` -> `0, 0`
    You spare the first weight. In this course the bias comes last.
Large weights rewarded `X + decay` -> `X - decay`
    Your decay makes the weights grow. Check its sign as you move terms across the equation.
Decay added to every entry `decay * charged` -> `decay`  Adding a number to a matrix adds it to
    every entry. The charge on wᵢ appears only in equation i, multiplying wᵢ.
Half the decay `charged, X.T` -> `charged / 2, X.T`
    Your decay is half as strong as it should be. Differentiating the square uses up the ½.
A factor 2 in the decay `charged, X.T` -> `charged * 2, X.T`
    Your decay is twice as strong as it should be. The ½ in the charge cancels the 2 of the square.
The decay is n times too strong `* charged` -> `* (len(X) * charged)`  E adds up the squared misses,
    and charges the weights once. One cause: you average the misses.
Decay ignored `decay *` -> `0 *`  These are the plain least-squares weights, whatever `decay` is.
    One cause: the charges never reach the matrix that you solve with.
Decay added to every row `charged, X.T` -> `charged.sum(axis=0), X.T`  A vector added to a matrix is
    added to each of its rows. The charge on wᵢ appears only in equation i.
Decay squared `X + decay` -> `X + decay**2`  The charge squares the weights, not β.
A charge of 1 `decay * charged` -> `charged`  Your charge is the same whatever `decay` is.
Decay on the right-hand side
    `X + decay * charged, X.T @ d` -> `X, X.T @ d - decay * np.diag(charged)`  The gradient of the
    charge is proportional to the weight, so it belongs in the matrix that multiplies W.
Decay added to a whole block `return` -> `charged[:-1, :-1] = 1; return`
    Adding a number to a block of a matrix adds it to every entry there. The charge on wᵢ appears
    only in equation i, multiplying wᵢ.
Shrunk after the fit `X + decay * charged, X.T @ d)` -> `X, X.T @ d) / (1 + decay *
    np.diag(charged))`  You scale down the plain least-squares weights. The charge is part of E, so
    it belongs in the equations: when one weight shrinks, the others must adjust.
Shrunk after the fit
    `X + decay * charged, X.T @ d)` -> `X, X.T @ d) * (1 - decay * np.diag(charged))`
Only the bias is charged `return` -> `charged = np.eye(len(charged)) - charged; return`
    The bias is the one weight that goes free.
Decay divided by n `* charged` -> `* (charged / len(X))`
    The charge is made once, and is not shared among the examples.
The root of the decay `X + decay` -> `X + decay**0.5`  β multiplies the squared weights as it is.
The diagonal is scaled `X + decay * charged` -> `X * (1 + decay * charged)`
    The charge is a term of its own in E, so its gradient is added, whatever the inputs are.
The bias's own equation is wiped `X.T @ X + decay * charged` -> `(X.T @ X + decay * charged) * (1 -
    np.eye(len(charged)) + charged)`  Spare the bias its charge only. Its entry of XᵀX has to stay.
Augmented twice `charged = np` -> `X = np.c_[X, np.ones(len(X))]; charged = np`
    `X` has its column of ones already.
Matrices of two sizes `X.shape[1]` -> `len(X)`  One has a row for each weight, and the other for
    each example. One cause: the charges are counted by the rows of `X`.

[good_decay]
Still overfits -> `1e-4`
Now it underfits -> `10`
Not a positive decay -> `0`
Also right -> `0.1`

[last_epoch]
Patience never reset -> `5`
    You count every epoch without a record. They must come in a row: a record restarts the count.
A tie taken for a record -> `9`  Equalling the record does not beat it.
One epoch too patient -> `8`
    Stop as soon as the count reaches the patience; do not wait for it to be passed.
Never stops -> `11`
    The rule cannot see ahead. Go from left to right, and count the epochs since the last record.
One epoch too hasty -> `6`  The epoch that sets a record does not count against the patience.
Stops at the first rise -> `2`  One epoch without a record is not enough. The patience is 3.
Also right -> `4 + 3`

[kept_epoch]
Last weights for best -> `7`
    The weights that are returned are those that hold the record, not those at the stop.
A tie taken for a record -> `6`
An epoch that is never reached -> `10`
    That is the lowest error in the table, but does training get so far?
An old record -> `1`  That record is beaten before the patience runs out.
An error, not an epoch -> `5`
    That is the record's error. Which epoch set it? The table starts at epoch 0.

[early_stopping]
Last weights for best `return best` -> `return weights`  You return the weights of the last epoch
    that you trained. One cause: the weights are not set aside when they set a record.
Patience never reset `error, 0` -> `error, waited`  You stop too soon, because you count every epoch
    without a record. They must come in a row: what should a new record do to the count?
A tie taken for a record `error < record` -> `error <= record`
    An error that only equals the record must not restart the wait, or replace the best weights.
Compared with the previous epoch `+= 1` -> `+= 1; record = error`
    A fall from one epoch to the next is not yet a record. Compare with the lowest error so far.
The record is never updated `weights, error, 0` -> `weights, record, 0`
    You compare every epoch with the starting error. A new record should become the one to beat.
Starting weights not measured `tuning_error(weights), 0` -> `np.inf, 0`  Your first epoch always
    sets a record, even when it makes things worse. Epoch 0 holds the first record.
One epoch too patient `== patience` -> `== patience + 1`  You train one epoch after the patience has
    run out. One cause: you wait for the count to pass `patience`, not to reach it.
Stops at the first rise `== patience` -> `== 1`  You stop at the first epoch without a record,
    whatever `patience` is. One cause: a `break` that ignores the count.
Never stops early `waited += 1` -> `waited -= 1`  You always train for `max_epochs`. One cause: your
    count never reaches `patience`. Another: the loop goes on when it does.
One epoch short of the limit `range(max_epochs)` -> `range(1, max_epochs)`  When the patience lasts,
    you train one epoch fewer than `max_epochs`. One cause: a range that starts at 1.
No epoch limit `range(max_epochs)` -> `range(max_epochs**2)`  While the error keeps falling, you
    train past `max_epochs`. One cause: only the patience can end your loop.
Not the weights `return best` -> `return record`
    Return the weights that set the record. One cause: you return its error or its epoch.
No record after the first epoch `one_epoch(weights)` -> `one_epoch(start)`
    `weights, tuning_error(weights)` -> `(start := weights), tuning_error(weights)`
    It acts as if no later epoch did better. One cause: each call of `one_epoch` gets the starting
    weights, and not the latest. Another: a `return` inside the loop.
Trains on from the best weights `one_epoch(weights)` -> `one_epoch(best)`
    After an epoch without a record you go back, and so repeat that epoch. Training carries on from
    the latest weights; the best are only set aside.
One epoch too hasty `== patience` -> `>= patience - 1`  You stop one epoch early. One cause: the
    epoch that sets a record is counted against the patience.
One epoch past the limit `range(max_epochs)` -> `range(max_epochs + 1)`  When the patience lasts,
    you train one epoch more than `max_epochs`. One cause: epoch 0 is trained too.
The highest error is the record `error < record` -> `error > record`
    You treat a rise in the error as progress. Which way should the comparison go?
More than the weights `return best` -> `return best, record`
    Return the best weights alone. One cause: their error, or their epoch, comes with them.
Always the starting weights `= weights, error` -> `= best, error`  A new record should replace them.
    One cause: its weights are not kept. Another: the trained weights are never measured.
No weights are kept at the start `weights, tuning_error(weights)` -> `None, tuning_error(weights)`
    If no epoch beats the starting weights, those are the best.
Nothing is returned at the limit `break` -> `return best` `return best` -> `return None`
    When `max_epochs` runs out before the patience, the best weights are still wanted.
A record only takes one off the count `error, 0` -> `error, max(waited - 1, 0)`
    A new record starts the wait afresh.
A tie is not counted `+= 1` -> `+= error > record`
    An epoch that only equals the record sets none, so it uses up patience too.
Only rises are counted `+= 1` -> `= waited + 1 if error > last else 0`
    `weights = one_epoch` -> `last = tuning_error(weights); weights = one_epoch`
    The patience counts the epochs since the record, even those in which the error falls.
Always stops after `patience` epochs `waited == patience` -> `_ + 1 == patience`  Only the epochs
    since the last record count. One cause: you count them all. Another: no record is ever set.
Measured before the epoch `weights = one_epoch(weights)` -> `error = tuning_error(weights)`
    `error = tuning_error(weights)` -> `weights = one_epoch(weights)`
    Each error is credited to the weights of the epoch after it. Train first, and then measure.
Each epoch is trained twice `error = tuning_error(weights)` -> `one_epoch(weights); error =
    tuning_error(weights)`  Call `one_epoch` once for each epoch, and keep what it returns.
""")


@also_right("fit_polynomial")
def normal_equations(x, d, degree):
    X = x[:, None] ** np.arange(degree, -1, -1)
    return np.linalg.solve(X.T @ X, X.T @ d)


def points(rng, n):
    return np.linspace(-1, 1, n) + rng.uniform(-0.05, 0.05, n), rng.normal(size=n)


@hidden("fit_polynomial")
def samples(rng):
    for n, degree in [(4, 0), (4, 3), (9, 2), (15, 5)]:
        x, d = points(rng, n)
        yield {"x": x, "d": d, "degree": degree}


@also_right("error_curves")
def as_one_array(x, d, x_new, d_new, degrees):
    fits = [np.polyfit(x, d, degree) for degree in degrees]
    sets = (x, d), (x_new, d_new)
    return np.array([[polynomials.rms_error(w, *examples) for w in fits] for examples in sets])


@hidden("error_curves")
def two_samples(rng):
    for n, new, degrees in [(5, 9, [4]), (12, 4, [0, 2, 5, 1])]:
        (x, d), (x_new, d_new) = points(rng, n), points(rng, new)
        yield {"x": x, "d": d, "x_new": x_new, "d_new": d_new, "degrees": degrees}


@mistake("simplest_good", "Stopped at the first small gain")
def until_no_gain(sizes, errors, tolerance):
    """You compare each size with the next, but the error may fall again later. Judge every
    candidate against the lowest error of all."""
    sizes, errors = np.sort(sizes), errors[np.argsort(sizes)]
    return sizes[np.append(errors[:-1] <= (1 + tolerance) * errors[1:], True)].min()


@mistake("simplest_good", "The limit drifts")
def drifting(sizes, errors, tolerance):
    """Each smaller candidate is judged against the last one that you accepted, so the allowances
    pile up. The limit is set once, by the lowest error."""
    best = errors.argmin()
    for i in np.argsort(-sizes):
        best = i if sizes[i] < sizes[best] and errors[i] <= (1 + tolerance) * errors[best] else best
    return sizes[best]


@also_right("simplest_good")
def smallest_first(sizes, errors, tolerance):
    for size, error in sorted(zip(sizes, errors, strict=True)):
        if error / min(errors) - 1 <= tolerance:
            return size


@hidden("simplest_good")
def contests(rng):
    for m, tolerance in [(1, 0.1), (5, 0.0), (8, 0.15), (9, 0.35), (12, 0.55)]:
        errors = rng.uniform(0.1, 5) * (1 + rng.permutation(m) / 10)
        sizes = rng.choice(np.arange(1, 100), m, replace=False)
        yield {"sizes": sizes, "errors": errors, "tolerance": tolerance}
    errors = np.array([1, 1.08, 1.105, 1.26, 8.9, 9]) / 10  # a gentle slope, and a plateau
    yield {"sizes": 60 - np.cumsum(rng.integers(1, 9, 6)), "errors": errors, "tolerance": 0.1}


def all_but_bias(X):
    return np.diag([1.0] * (X.shape[1] - 1) + [0.0])


@also_right("fit_with_decay")
def extra_examples(X, d, decay):
    rows = np.sqrt(decay) * all_but_bias(X)
    return rules.least_squares(np.vstack([X, rows]), np.append(d, np.zeros(len(rows))))


@hidden("fit_with_decay")
def tables(rng):
    for n, m, decay in [(8, 2, 0.0), (3, 6, rng.uniform(0.1, 1)), (15, 4, rng.uniform(1, 9))]:
        X = np.c_[rng.normal(size=(n, m - 1)), np.ones(n)]
        yield {"X": X, "d": rng.normal(2, 1, n), "decay": decay}


@also_right("early_stopping")
def whole_history(weights, one_epoch, tuning_error, patience, max_epochs):
    history, errors = [copy.deepcopy(weights)], [tuning_error(weights)]
    while len(errors) <= max_epochs and len(errors) - 1 - np.argmin(errors) < patience:
        history.append(one_epoch([W.copy() for W in history[-1]]))
        errors.append(tuning_error(history[-1]))
    return history[np.argmin(errors)]


@hidden("early_stopping", "when it stops")
def bumpy_runs(rng):
    for patience, max_epochs in [(1, 20), (2, 20), (3, 20), (4, 20), (6, 20), (30, 11)]:
        errors = np.abs(np.arange(21) - rng.integers(4, 12)) + rng.integers(1, 5, 21)
        yield {"errors": (errors / 8).tolist(), "patience": patience, "max_epochs": max_epochs}
    yield {"errors": [9, 6, 8, 7, 5, 8, 5, 9, 9, 9, 9], "patience": 3, "max_epochs": 10}


@hidden("early_stopping", "what it returns")
def early_records(rng):
    for best in (0, rng.integers(1, 4), rng.integers(4, 8), rng.integers(8, 12)):
        errors = [*np.linspace(3, 1, best + 1)[:-1], 0.5, *rng.uniform(1, 3, 8)]
        yield {"errors": errors, "patience": 5, "max_epochs": len(errors) - 1}
