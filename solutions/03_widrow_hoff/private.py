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


@mistake("f_after", "Follows from uphill weights")
def after_uphill():
    """This is farther from the target than before. Check the sign of your update."""
    return 1.4


@mistake("f_after", "Old bias, or none")
def after_fixed_bias():
    """The new output uses all three new weights, the new bias weight included."""
    return -0.25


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


@mistake("limit_rate", "Constant input left out")
def limit_unaugmented():
    """‖X‖² is taken over the augmented vector: the bias weight moves too."""
    return 2 / 5


@mistake("limit_rate", "Overshooting is not yet growing")
def limit_at_overshoot():
    """Just above this rate the step passes the target, but still lands nearer than it started.
    Which negative factor leaves the size of the miss as it was?"""
    return 1 / 6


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


@also_right("normalised_step")
def through_the_library(w, x, d, fraction):
    return rules.widrow_hoff_step(w, x, d, fraction / np.linalg.norm(x) ** 2)


# Exercise 5


def every_update(w, X, d, rate, epochs):
    path = [w]
    for row in list(range(len(X))) * epochs:
        path.append(rules.widrow_hoff_step(path[-1], X[row], d[row], rate))
    return np.array(path)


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
    return every_update(np.zeros(len(w)), X, d, rate, epochs)[:: len(X)]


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
