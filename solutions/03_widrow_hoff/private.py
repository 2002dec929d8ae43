"""Known mistakes, other right answers and hidden cases of notebook 03. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import rules
from nnkit.units import augment

# Exercise 1


@mistake("f_before", "Bias left out")
def sum_without_bias():
    """The example is augmented with a constant 1, so the third weight joins the sum."""
    return 0.0


@mistake("f_before", "Output thresholded")
def decision_for_output():
    """That is the decision. An Adaline's output f is the weighted sum itself."""
    return 1


@mistake("f_before", "Bias subtracted")
def bias_subtracted():
    """The last weight is already −θ, so it is added like the others."""
    return -0.5


@mistake("f_before", "Bias taken first")
def bias_first():
    """The constant 1 comes last in X, and meets the last weight."""
    return -1


@mistake("w_after", "Uphill")
def hand_uphill():
    """These weights move f away from the target. Is d − f positive or negative here?"""
    return [0.8, -0.85, 0.65]


@mistake("w_after", "Output thresholded")
def hand_thresholded():
    """You measured the miss from the decision, +1. The rule measures it from the weighted sum."""
    return [0.1, -1.2, 0.3]


@mistake("w_after", "Bias not updated")
def hand_fixed_bias():
    """The first two are right. The bias weight learns too: its input is the constant 1."""
    return [0.2, -1.15, 0.5]


@mistake("w_after", "A factor 2 from ε = (d − f)²")
def hand_doubled():
    """Your step is twice ours. Books that differentiate (d − f)² fold that 2 into the rate c."""
    return [-0.1, -1.3, 0.2]


@mistake("w_after", "Sign lost in the miss")
def hand_small_miss():
    """Your step fits a miss of −0.5. Work out d − f again, minding both signs."""
    return [0.4, -1.05, 0.45]


@mistake("w_after", "Target taken as +1")
def hand_positive_target():
    """Your step fits a miss of +0.5. The target here is negative."""
    return [0.6, -0.95, 0.55]


@mistake("w_after", "A miss of −1")
def hand_unit_miss():
    """Your step fits a miss of −1. Is f in your d − f, with the bias weight in its sum?"""
    return [0.3, -1.1, 0.4]


@mistake("w_after", "Rate ignored")
def hand_no_rate():
    """Your step is ten times too long. Where is c?"""
    return [-2.5, -2.5, -1]


@mistake("w_after", "The ½ survived")
def hand_halved():
    """Your step is half ours. Differentiating the square uses up the ½ in E."""
    return [0.35, -1.075, 0.425]


@mistake("w_after", "Input left out of the step")
def hand_no_input():
    """All three weights moved equally. Each moves in proportion to its own input."""
    return [0.35, -1.15, 0.35]


@mistake("w_after", "Only the change")
def hand_change():
    """This is the right change. The exercise asks for the weights after it."""
    return [-0.3, -0.15, -0.15]


@mistake("w_after", "Bias moved the wrong way")
def hand_bias_reversed():
    """The first two are right. The last entry is −θ, and follows the same rule with an input of
    +1."""
    return [0.2, -1.15, 0.65]


@mistake("f_after", "Follows from uphill weights")
def after_uphill():
    """This is farther from the target than before. Check the sign of your update."""
    return 1.4


@mistake("f_after", "Old bias")
def after_fixed_bias():
    """The new output uses all three new weights, the new bias weight included."""
    return -0.25


@mistake("f_after", "Bias left out")
def after_no_bias():
    """The example still ends in a constant 1, so the new bias weight joins the sum."""
    return -0.75


@mistake("f_after", "Output thresholded")
def after_decision():
    """That is the decision. An Adaline's output f is the weighted sum itself."""
    return -1


@mistake("f_after", "Follows from a wrong miss")
def after_small_miss():
    """This is the output after a step for a miss of −0.5. Mend the weights first."""
    return 0.2


@mistake("f_after", "Follows from a thresholded miss")
def after_thresholded():
    """This is the output after a step measured from the decision. Mend the weights first."""
    return -0.7


@mistake("f_after", "Follows from a doubled step")
def after_doubled():
    """This is the output after a step twice ours. Mend the weights first."""
    return -1.3


@also_right("w_after")
def hand_as_array():
    return np.array([0.5, -1, 0.5]) - 0.15 * np.array([2, 1, 1])


# Exercise 2


@mistake("widrow_hoff_step", "Uphill")
def uphill(w, x, d, rate):
    """Your step moves the output away from the target. The gradient has a minus sign and so has
    the step against it: when f is too low, should the weights gain some of x, or lose it?"""
    return w - rate * (d - w @ x) * x


@mistake("widrow_hoff_step", "A factor 2 from ε = (d − f)²")
def doubled(w, x, d, rate):
    """Your step is twice as long as it should be. Books that differentiate (d − f)² get a 2 and
    fold it into the rate c; here the ½ in E cancels it."""
    return w + 2 * rate * (d - w @ x) * x


@mistake("widrow_hoff_step", "The ½ survived")
def halved(w, x, d, rate):
    """Your step is half as long as it should be. Differentiating the square uses up the ½ in E."""
    return w + 0.5 * rate * (d - w @ x) * x


@mistake("widrow_hoff_step", "Output thresholded")
def thresholded(w, x, d, rate):
    """You measure the miss from the ±1 decision, so a correct example teaches nothing. An Adaline
    learns from the weighted sum, before any threshold."""
    return w + rate * (d - (1 if w @ x >= 0 else -1)) * x


@mistake("widrow_hoff_step", "Output thresholded to 0 or 1")
def fired(w, x, d, rate):
    """You measure the miss from a TLU's output. An Adaline learns from the weighted sum itself."""
    return w + rate * (d - (w @ x >= 0)) * x


@mistake("widrow_hoff_step", "Targets turned into 0 and 1")
def zero_one(w, x, d, rate):
    """A target of −1 is being treated as 0. Widrow-Hoff uses d just as it is given."""
    return w + rate * (max(d, 0) - w @ x) * x


@mistake("widrow_hoff_step", "Rate ignored")
def no_rate(w, x, d, rate):
    """The direction is right, but the step is the same length whatever `rate` is."""
    return w + (d - w @ x) * x


@mistake("widrow_hoff_step", "Input left out of the step")
def no_input(w, x, d, rate):
    """Every weight moves by the same amount. The chain rule has a second link, ∂f/∂wᵢ: a weight
    should move in proportion to its own input."""
    return w + rate * (d - w @ x)


@mistake("widrow_hoff_step", "Only the change returned")
def change_only(w, x, d, rate):
    """This is the right change, but the exercise asks for the weights after it."""
    return rate * (d - w @ x) * x


@mistake("widrow_hoff_step", "Products not summed")
def elementwise(w, x, d, rate):
    """`w * x` is an array of products. The output f is one number: their sum."""
    return w + rate * (d - w * x) * x


@mistake("widrow_hoff_step", "Output recomputed between weights")
def moving_output(w, x, d, rate):
    """Only the first weight is right: the later ones see an f that has already moved. One miss
    serves the whole update."""
    w = w.copy()
    for i in range(len(w)):
        w[i] += rate * (d - w @ x) * x[i]
    return w


@mistake("widrow_hoff_step", "Bias not updated")
def fixed_bias(w, x, d, rate):
    """All but the last weight are right. The bias weight learns too: its input is the constant
    1."""
    return np.append((w + rate * (d - w @ x) * x)[:-1], w[-1])


@mistake("widrow_hoff_step", "Bias left out of the output")
def no_bias(w, x, d, rate):
    """Your f leaves out the last weight. `x` already ends in 1, so the whole of it joins the
    sum."""
    return w + rate * (d - w[:-1] @ x[:-1]) * x


@mistake("widrow_hoff_step", "Brackets missing round the miss")
def unbracketed(w, x, d, rate):
    """Only f is multiplied by the input. The whole miss, d − f, should be."""
    return w + rate * d - w @ x * x


@mistake("widrow_hoff_step", "Brackets closed too late")
def late_bracket(w, x, d, rate):
    """Only f is multiplied by the input, and d is not. The whole miss should be."""
    return w + rate * (d - w @ x * x)


@mistake("widrow_hoff_step", "Step along the weights")
def along_w(w, x, d, rate):
    """You add a little of the weights. What is ∂f/∂wᵢ?"""
    return w + rate * (d - w @ x) * w


@mistake("widrow_hoff_step", "Miss squared")
def squared_miss(w, x, d, rate):
    """The square belongs to E. Its derivative holds the miss itself, whose sign says which way to
    go."""
    return w + rate * (d - w @ x) ** 2 * x


@mistake("widrow_hoff_step", "Sign of the miss lost")
def absolute_miss(w, x, d, rate):
    """Your step always raises f. The sign of the miss says which way to go."""
    return w + rate * abs(d - w @ x) * x


@mistake("widrow_hoff_step", "Output left out of the miss")
def target_only(w, x, d, rate):
    """Your step depends on the target alone. It should shrink as f nears d."""
    return w + rate * d * x


@mistake("widrow_hoff_step", "Weights unchanged")
def unchanged(w, x, d, rate):
    """These are the weights that you were given. Do you return the new array, or the old one?"""
    return w


@also_right("widrow_hoff_step")
def weight_by_weight(w, x, d, rate):
    miss = d - sum(wi * xi for wi, xi in zip(w, x, strict=True))
    return [wi + rate * miss * xi for wi, xi in zip(w, x, strict=True)]


@hidden("widrow_hoff_step")
@hidden("normalised_step")
def examples(rng):
    for inputs, d in [(1, 1.0), (2, -1.0), (5, 1.0), (8, -1.0), (3, rng.uniform(10, 40))]:
        w, x = rng.normal(size=inputs + 1), augment(rng.normal(size=inputs))
        yield {"w": w, "x": x, "d": d, "setting": rng.uniform(0.01, 0.9)}


# Exercise 3


@mistake("exact_rate", "Constant input left out")
def exact_unaugmented():
    """‖X‖² is taken over the augmented vector: the bias weight moves too."""
    return 1 / 5


@mistake("exact_rate", "Length not squared")
def exact_unsquared():
    """The factor holds X·X, the squared length of X."""
    return 1 / 6**0.5


@mistake("exact_rate", "Constant left out, length not squared")
def exact_bare_length():
    """The factor holds the squared length of the augmented vector."""
    return 1 / 5**0.5


@mistake("exact_rate", "Inputs not squared")
def exact_summed():
    """‖X‖² adds up the squares of the entries, not the entries."""
    return 1 / 4


@mistake("exact_rate", "A factor of −1")
def exact_at_limit():
    """At this rate the miss changes sign and keeps its size. Which factor makes it zero?"""
    return 1 / 3


@mistake("exact_rate", "Upside down")
def exact_inverted():
    """That is ‖X‖². Set the factor to zero, and solve for c."""
    return 6


@mistake("limit_rate", "Constant input left out")
def limit_unaugmented():
    """‖X‖² is taken over the augmented vector: the bias weight moves too."""
    return 2 / 5


@mistake("limit_rate", "Overshooting is not yet growing")
def limit_at_overshoot():
    """Just above this rate the step passes the target, but still lands nearer than it started.
    Which negative factor leaves the size of the miss as it was?"""
    return 1 / 6


@mistake("limit_rate", "Length not squared")
def limit_unsquared():
    """The factor holds X·X, the squared length of X."""
    return 2 / 6**0.5


@mistake("limit_rate", "Constant left out, length not squared")
def limit_bare_length():
    """The factor holds the squared length of the augmented vector."""
    return 2 / 5**0.5


@mistake("limit_rate", "Inputs not squared")
def limit_summed():
    """‖X‖² adds up the squares of the entries, not the entries."""
    return 1 / 2


@mistake("limit_rate", "No step at all")
def limit_zero():
    """A factor of +1 means no update. Which other factor keeps the size of the miss?"""
    return 0


@mistake("limit_rate", "Sign lost")
def limit_negative():
    """A negative rate goes uphill. Solve for c again, minding the signs."""
    return -1 / 3


@also_right("exact_rate")
def three_places():
    return 0.167


# Exercise 4


@mistake("normalised_step", "Length not squared")
def by_length(w, x, d, fraction):
    """You divide by the length of x. Look at which power of it multiplies c in the factor."""
    return w + fraction * (d - w @ x) * x / np.linalg.norm(x)


@mistake("normalised_step", "Not normalised")
def plain_rule(w, x, d, fraction):
    """This is the plain rule with c = `fraction`, which removes more of the miss when x is long."""
    return w + fraction * (d - w @ x) * x


@mistake("normalised_step", "Keeps the fraction")
def keeps_fraction(w, x, d, fraction):
    """Your update leaves `fraction` of the miss. It should remove that much."""
    return w + (1 - fraction) * (d - w @ x) * x / (x @ x)


@mistake("normalised_step", "Constant input left out")
def unaugmented_length(w, x, d, fraction):
    """The bias weight moves too, so the final 1 of x counts towards its length."""
    return w + fraction * (d - w @ x) * x / (x[:-1] @ x[:-1])


@mistake("normalised_step", "Squares not summed")
def by_each_square(w, x, d, fraction):
    """`x * x` is an array, so each weight gets its own rate. ‖X‖² is one number."""
    return w + fraction * (d - w @ x) * x / (x * x)


@mistake("normalised_step", "Brackets missing round the length")
def loose_division(w, x, d, fraction):
    """`/` and `@` are taken from left to right, so you divide by `x` before any product is
    formed."""
    return w + (fraction / x @ x) * (d - w @ x) * x


@mistake("normalised_step", "Summed, then squared")
def square_of_sum(w, x, d, fraction):
    """You square the sum of the entries. ‖X‖² is the sum of their squares."""
    return w + fraction * (d - w @ x) * x / x.sum() ** 2


@mistake("normalised_step", "Number of entries for length")
def by_count(w, x, d, fraction):
    """`len(x)` counts the entries. The length ‖X‖ depends on how large they are."""
    return w + fraction * (d - w @ x) * x / len(x) ** 2


@mistake("normalised_step", "Squared twice")
def by_fourth_power(w, x, d, fraction):
    """The dot product of x with itself is already the squared length."""
    return w + fraction * (d - w @ x) * x / (x @ x) ** 2


@mistake("normalised_step", "Multiplied by the length")
def times_length(w, x, d, fraction):
    """Your rate grows with the length of x. A long input needs a smaller one."""
    return w + fraction * (d - w @ x) * x * (x @ x)


@mistake("normalised_step", "Length of the weights")
def by_weights(w, x, d, fraction):
    """You divide by the squared length of w. Which vector stands in the factor?"""
    return w + fraction * (d - w @ x) * x / (w @ w)


@mistake("normalised_step", "Fraction ignored")
def whole_miss(w, x, d, fraction):
    """Your update removes the whole miss, whatever `fraction` is."""
    return w + (d - w @ x) * x / (x @ x)


@mistake("normalised_step", "Twice the fraction")
def twice_fraction(w, x, d, fraction):
    """The 2 belongs to the rate at which the miss starts to grow. Here it removes double the
    share."""
    return w + 2 * fraction * (d - w @ x) * x / (x @ x)


@mistake("normalised_step", "Uphill")
def normalised_uphill(w, x, d, fraction):
    """The rate has the right size, but the miss grows by `fraction`. Check your signs."""
    return w - fraction * (d - w @ x) * x / (x @ x)


@mistake("normalised_step", "Only the change returned")
def normalised_change(w, x, d, fraction):
    """This is the right change, but the exercise asks for the weights after it."""
    return fraction * (d - w @ x) * x / (x @ x)


@mistake("normalised_step", "Only the rate returned")
def rate_only(w, x, d, fraction):
    """This is the right rate. Now make the update with it."""
    return fraction / (x @ x)


@also_right("normalised_step")
def through_the_library(w, x, d, fraction):
    return rules.widrow_hoff_step(w, x, d, fraction / np.linalg.norm(x) ** 2)


# Exercise 5


def every_update(w, X, d, rate, epochs, step=rules.widrow_hoff_step):
    path = [w]
    for row in list(range(len(X))) * epochs:
        path.append(step(path[-1], X[row], d[row], rate))
    return np.array(path)


def every_epoch(w, X, d, rate, epochs, step=rules.widrow_hoff_step):
    return every_update(w, X, d, rate, epochs, step)[:: len(X)]


@mistake("widrow_hoff", "Batch, not incremental")
def batch(w, X, d, rate, epochs):
    """All the examples of an epoch are judged by the same weights. Each one should meet the
    weights that the example before it left."""
    history = [w]
    for _ in range(epochs):
        history.append(history[-1] + rate * X.T @ (d - X @ history[-1]))
    return np.array(history)


@mistake("widrow_hoff", "One averaged update an epoch")
def batch_mean(w, X, d, rate, epochs):
    """You take the mean of the examples' updates. This rule makes each update in full, at once."""
    history = [w]
    for _ in range(epochs):
        history.append(history[-1] + rate * X.T @ (d - X @ history[-1]) / len(X))
    return np.array(history)


@mistake("widrow_hoff", "Starting weights missing")
def no_start(w, X, d, rate, epochs):
    """The rows are right, but the history should open with the weights before any training."""
    return every_update(w, X, d, rate, epochs)[len(X) :: len(X)]


@mistake("widrow_hoff", "A row for every example")
def too_many_rows(w, X, d, rate, epochs):
    """The updates are right, but you record after each example. Record once in each epoch."""
    return every_update(w, X, d, rate, epochs)


@mistake("widrow_hoff", "Only the final weights")
def final_only(w, X, d, rate, epochs):
    """The training is right. The exercise asks for the whole history, one row for each epoch."""
    return every_update(w, X, d, rate, epochs)[-1]


@mistake("widrow_hoff", "Each epoch starts afresh")
def forgetful(w, X, d, rate, epochs):
    """The first epoch is right, and the later ones repeat it. Carry the weights over."""
    return np.array([w] + [every_update(w, X, d, rate, 1)[-1]] * epochs)


@mistake("widrow_hoff", "Every row is the same array")
def aliased(w, X, d, rate, epochs):
    """All your rows equal the final weights. `+=` changes an array in place, so the list holds
    one array many times. Store a copy, or make a new array at each update."""
    w = w.copy()
    history = [w]
    for _ in range(epochs):
        for x, target in zip(X, d, strict=True):
            w += rate * (target - w @ x) * x
        history.append(w)
    return np.array(history)


@mistake("widrow_hoff", "Starts from zero")
def from_zero(w, X, d, rate, epochs):
    """Training should begin from the `w` that it is given."""
    return every_epoch(np.zeros(len(w)), X, d, rate, epochs)


@mistake("widrow_hoff", "The weights never move")
def discarded(w, X, d, rate, epochs):
    """Every row is the starting `w`. A step returns new weights and leaves the old ones alone: do
    you keep what it returns?"""
    return [w] * (epochs + 1)


@mistake("widrow_hoff", "Every step starts from the first weights")
def never_carried(w, X, d, rate, epochs):
    """Each update is made from the original `w`, so only the last example counts. Feed each result
    into the next step."""
    return [w] + [rules.widrow_hoff_step(w, X[-1], d[-1], rate)] * epochs


@mistake("widrow_hoff", "Only the last example counts")
def last_example(w, X, d, rate, epochs):
    """Each epoch learns from the last row alone. Is the update inside the loop over the rows, and
    does it start from the one before?"""
    return every_epoch(w, X[-1:], d[-1:], rate, epochs)


@mistake("widrow_hoff", "The last example is skipped")
def skips_last(w, X, d, rate, epochs):
    """Each epoch stops one row early. `range` already leaves out its end."""
    return every_epoch(w, X[:-1], d[:-1], rate, epochs)


@mistake("widrow_hoff", "Columns counted for rows")
def by_columns(w, X, d, rate, epochs):
    """You take as many examples as there are weights. Which axis of X counts the examples?"""
    return every_epoch(w, X[: len(w)], d[: len(w)], rate, epochs)


@mistake("widrow_hoff", "The last epoch is missing")
def one_short(w, X, d, rate, epochs):
    """The rows are right, but stop one short. Count your epochs, and record after each, not
    before."""
    return every_epoch(w, X, d, rate, epochs)[:-1]


@mistake("widrow_hoff", "An epoch too many")
def one_over(w, X, d, rate, epochs):
    """The history has one more row than there are epochs, but that row is the start, not more
    training."""
    return every_epoch(w, X, d, rate, epochs + 1)


@mistake("widrow_hoff", "Recorded before the epoch")
def one_behind(w, X, d, rate, epochs):
    """The start appears twice and the final weights never. Train first, then record."""
    return [w, *every_epoch(w, X, d, rate, epochs)[:-1]]


@mistake("widrow_hoff", "Stops after one epoch")
def one_epoch(w, X, d, rate, epochs):
    """The first epoch is right, and there is no other. Is your `return` inside the loop?"""
    return every_epoch(w, X, d, rate, 1)


@mistake("widrow_hoff", "Only the start and the end")
def ends_only(w, X, d, rate, epochs):
    """The training is right, but you record once, after it. Record after every epoch."""
    return every_epoch(w, X, d, rate, epochs)[[0, -1]]


@mistake("widrow_hoff", "Row 0 never filled")
def blank_start(w, X, d, rate, epochs):
    """The training is right, but row 0 is all zeros. It should hold the starting weights."""
    return [np.zeros(len(w)), *every_epoch(w, X, d, rate, epochs)[1:]]


@mistake("widrow_hoff", "Uphill")
def trained_uphill(w, X, d, rate, epochs):
    """The loops are right, but each step moves the output away from its target. Check the sign."""
    return every_epoch(w, X, d, rate, epochs, uphill)


@mistake("widrow_hoff", "A factor 2 from ε = (d − f)²")
def trained_doubled(w, X, d, rate, epochs):
    """The loops are right, but each step is twice too long. The ½ in E cancels that 2."""
    return every_epoch(w, X, d, rate, epochs, doubled)


@mistake("widrow_hoff", "Rate ignored")
def trained_without_rate(w, X, d, rate, epochs):
    """The loops are right, but the steps are the same whatever `rate` is."""
    return every_epoch(w, X, d, rate, epochs, no_rate)


@mistake("widrow_hoff", "Output thresholded")
def trained_on_decisions(w, X, d, rate, epochs):
    """The loops are right, but you measure each miss from the decision, not from the weighted
    sum."""
    return every_epoch(w, X, d, rate, epochs, thresholded)


@mistake("widrow_hoff", "Products not summed")
def trained_elementwise(w, X, d, rate, epochs):
    """The loops are right, but `w * x` is an array of products. The output f is their sum."""
    return every_epoch(w, X, d, rate, epochs, elementwise)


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


# Exercise 6


@mistake("least_squares", "Equations not solved")
def right_hand_side(X, d):
    """This is the right-hand side of the normal equations. W* is what XᵀX turns into it."""
    return X.T @ d


@mistake("least_squares", "Multiplied, not solved")
def multiplied(X, d):
    """You multiply by XᵀX, but it stands on the same side as W*, so it has to be undone."""
    return (X.T @ X) @ (X.T @ d)


@mistake("least_squares", "Divided entry by entry")
def divided(X, d):
    """`/` divides entries one by one. Undoing a matrix product means solving linear equations."""
    return (X.T @ d) / (X.T @ X)


@mistake("least_squares", "Solves XW = d")
def exact_fit(X, d):
    """With more examples than weights, no W hits every target. Solve the normal equations, whose
    matrix is square."""
    return np.linalg.solve(X, d)


@mistake("least_squares", "Transpose on the wrong side")
def outer_matrix(X, d):
    """XXᵀ has a row for each example. The normal equations have one for each weight."""
    return np.linalg.solve(X @ X.T, X.T @ d)


@mistake("least_squares", "Right-hand side not multiplied")
def bare_targets(X, d):
    """`d` has an entry for each example. Xᵀ multiplies both sides of the normal equations."""
    return np.linalg.solve(X.T @ X, d)


@mistake("least_squares", "Arguments of solve swapped")
def swapped(X, d):
    """`solve` takes the matrix first, and then the right-hand side."""
    return np.linalg.solve(X.T @ d, X.T @ X)


@mistake("least_squares", "Augmented twice")
def augmented_again(X, d):
    """You have one weight too many. `X` already ends in a column of ones."""
    return np.linalg.pinv(augment(X)) @ d


@mistake("least_squares", "Inverted entry by entry")
def reciprocals(X, d):
    """`** -1` and `1 /` invert each entry alone. Undoing a matrix product means solving
    equations."""
    return (1 / (X.T @ X)) @ (X.T @ d)


@mistake("least_squares", "The gradient's minus sign kept")
def negated(X, d):
    """Every sign is reversed. The minus in the gradient goes when you set it to zero."""
    return -pseudoinverse(X, d)


@mistake("least_squares", "Outputs for weights")
def fitted(X, d):
    """These are the outputs of the best weights. Return the weights themselves."""
    return X @ pseudoinverse(X, d)


@also_right("least_squares")
def pseudoinverse(X, d):
    return np.linalg.pinv(X) @ d


@hidden("least_squares")
def tables(rng):
    for rows, inputs in [(6, 1), (15, 3), (30, 6)]:
        yield {"X": training_set(rng, rows, inputs)["X"], "d": rng.normal(size=rows)}


# Exercise 7


@mistake("largest_stable_rate", "Overshooting is not yet diverging")
def no_overshoot(X):
    """At your rate the steepest factor is 0. It may go negative: how far, before the gap grows?"""
    return 1 / np.linalg.eigvalsh(X.T @ X).max()


@mistake("largest_stable_rate", "Smallest eigenvalue")
def smallest(X):
    """That limit holds along the flattest axis of the bowl. Which axis becomes unstable first?
    (`eigvalsh` lists the eigenvalues in rising order.)"""
    return 2 / np.linalg.eigvalsh(X.T @ X).min()


@mistake("largest_stable_rate", "Mean for sum")
def averaged(X):
    """This is the limit for a rule that averages over the examples. Ours adds them up."""
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()


@mistake("largest_stable_rate", "The incremental bound")
def longest_example(X):
    """That is the bound for one example at a time. In a batch the examples' pulls add up, and
    the eigenvalues of XᵀX decide."""
    return 2 / np.sum(X**2, axis=1).max()


@mistake("largest_stable_rate", "An eigenvalue, not a rate")
def eigenvalue(X):
    """That is the eigenvalue that matters. Now find the rate at which its factor reaches −1."""
    return np.linalg.eigvalsh(X.T @ X).max()


@mistake("largest_stable_rate", "Eigenvalues of X itself")
def of_the_table(X):
    """X is not square, so it has no eigenvalues. Which matrix multiplies the gap?"""
    return 2 / np.linalg.eigvalsh(X).max()


@mistake("largest_stable_rate", "Eigenvalue squared")
def squared(X):
    """λ takes the place of the whole of ‖X‖², square included."""
    return 2 / np.linalg.eigvalsh(X.T @ X).max() ** 2


@mistake("largest_stable_rate", "Square root of the eigenvalue")
def rooted(X):
    """The factor holds λ itself, not its root."""
    return 2 / np.linalg.eigvalsh(X.T @ X).max() ** 0.5


@mistake("largest_stable_rate", "A limit for each axis")
def every_limit(X):
    """Each axis has its limit, but there is one rate. Which limit keeps them all stable?"""
    return 2 / np.linalg.eigvalsh(X.T @ X)


@mistake("largest_stable_rate", "Eigenvalues added up")
def trace(X):
    """That rate is safe, but not the largest. Each axis has its own factor: which fails first?"""
    return 2 / np.linalg.eigvalsh(X.T @ X).sum()


@mistake("largest_stable_rate", "Eigenvalues averaged")
def mean_eigenvalue(X):
    """An average axis is stable at that rate, but every axis has to be."""
    return 2 / np.linalg.eigvalsh(X.T @ X).mean()


@mistake("largest_stable_rate", "Smallest eigenvalue, and a factor of 0")
def smallest_no_overshoot(X):
    """Two things: which axis becomes unstable first, and how negative may its factor go?"""
    return 1 / np.linalg.eigvalsh(X.T @ X).min()


@mistake("largest_stable_rate", "Upside down")
def inverted(X):
    """A steeper bowl needs a smaller rate, and yours grows with λ. Solve for c again."""
    return np.linalg.eigvalsh(X.T @ X).max() / 2


@mistake("largest_stable_rate", "An entry for an eigenvalue")
def largest_entry(X):
    """You take the largest entry of XᵀX. Its eigenvalues are other numbers."""
    return 2 / (X.T @ X).max()


@also_right("largest_stable_rate")
def singular_value(X):
    return 2 / np.linalg.norm(X, 2) ** 2


@hidden("largest_stable_rate")
def matrices(rng):
    for table in tables(rng):
        yield {"X": table["X"]}


# Exercise 8


@mistake("count_errors", "A tie does not fire")
def strict(w, X, d):
    """An output of exactly 0 counts as the decision +1."""
    return np.sum(np.where(X @ w > 0, 1, -1) != d)


@mistake("count_errors", "A tie is always wrong")
def by_sign(w, X, d):
    """An output of exactly 0 matches neither target in your count (`np.sign(0)` is 0). It should
    count as the decision +1."""
    return np.sum(np.sign(X @ w) != d)


@mistake("count_errors", "A tie is never wrong")
def by_product(w, X, d):
    """An output of exactly 0 is the decision +1, which is wrong when the target is −1."""
    return np.sum(d * (X @ w) < 0)


@mistake("count_errors", "Decisions of 0 and 1")
def zero_one_decisions(w, X, d):
    """Your decisions are 0 and 1 (or False and True), so none ever equals a target of −1."""
    return np.sum((X @ w >= 0) != d)


@mistake("count_errors", "Counts the right ones")
def correct(w, X, d):
    """This is the number of right decisions. Count the others."""
    return np.sum(np.where(X @ w >= 0, 1, -1) == d)


@mistake("count_errors", "A share, not a count")
def share(w, X, d):
    """This is the fraction of wrong decisions. The exercise asks how many there are."""
    return np.mean(np.where(X @ w >= 0, 1, -1) != d)


@mistake("count_errors", "Each error counts twice")
def distances(w, X, d):
    """A wrong decision lies 2 from its target. Count the differences; do not add up their sizes."""
    return np.abs(np.where(X @ w >= 0, 1, -1) - d).sum()


@mistake("count_errors", "Errors cancel")
def signed(w, X, d):
    """You add signed differences, so errors of the two kinds cancel. Count where they differ."""
    return np.sum(d - np.where(X @ w >= 0, 1, -1))


@mistake("count_errors", "No threshold")
def unthresholded(w, X, d):
    """You compare the output f with the target, and they are seldom equal. Make the decision
    first."""
    return np.sum(X @ w != d)


@mistake("count_errors", "Everything is counted")
def mask_length(w, X, d):
    """A mask is as long as the array, as `len` counts False too. Count only the True entries."""
    return len(d)


@mistake("count_errors", "Only the mask")
def mask(w, X, d):
    """This says which decisions are wrong. Now count them."""
    return np.where(X @ w >= 0, 1, -1) != d


@mistake("count_errors", "Bias left out")
def decided_without_bias(w, X, d):
    """Your f leaves out the last weight. `X` already ends in ones, so every column joins the
    sum."""
    return np.sum(np.where(X[:, :-1] @ w[:-1] >= 0, 1, -1) != d)


@mistake("count_errors", "Threshold at one half")
def at_a_half(w, X, d):
    """With targets of ±1, the point of decision is midway between them, not at 0.5."""
    return np.sum(np.where(X @ w >= 0.5, 1, -1) != d)


@mistake("count_errors", "Only the first example")
def first_only(w, X, d):
    """Only the first row is judged. Is your `return` inside the loop?"""
    return int((X[0] @ w >= 0) != (d[0] > 0))


@also_right("count_errors")
def one_by_one(w, X, d):
    return len([1 for x, target in zip(X, d, strict=True) if (x @ w >= 0) != (target == 1)])


@hidden("count_errors")
def decisions(rng):
    for rows, inputs in [(9, 1), (25, 2), (40, 4), (60, 3)]:
        # Halves are exact in binary, so a tie is a tie however the sum is ordered.
        X = augment(rng.integers(-2, 3, (rows, inputs)))
        w = rng.choice([-1, -0.5, 0.5, 1], inputs + 1)
        yield {"w": w, "X": X, "d": rng.choice([-1.0, 1.0], rows)}


# Exercises 9 and 10: their judges give the hints.


@mistake("far_point", "On the wrong side")
def misclassified():
    return [-10, 0]


@mistake("far_point", "All eight are still right")
def too_near():
    return [4, 0]


@mistake("far_point", "Not a pair")
def augmented_point():
    return [25, 0, 1]


@mistake("mpg_rate", "Too slow")
def timid():
    return 0.0001


@mistake("mpg_rate", "Too jumpy")
def hasty():
    return 0.1


@mistake("mpg_rate", "The weights blow up")
def reckless():
    return 2


@also_right("far_point")
def off_the_axis():
    return (30, 2)


@also_right("mpg_rate")
def a_little_slower():
    return 0.005
