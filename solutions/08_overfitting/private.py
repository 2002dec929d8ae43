"""Known mistakes, other right answers and hidden cases of notebook 08. Never released."""

import copy

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import polynomials, rules

# Exercise 1


@mistake("functions_left", "Rows, not functions")
def unseen_rows():
    """That many rows are unseen. In how many ways can their targets be filled in?"""
    return 6


@mistake("functions_left", "Choices added")
def choices_added():
    """Each unseen row is a separate choice between two targets, and separate choices multiply."""
    return 12


@mistake("functions_left", "Base and power swapped")
def six_squared():
    """How many choices has one unseen row? Two rows? Three?"""
    return 36


@mistake("functions_left", "The seen rows counted")
def seen_rows():
    """The targets that you have seen are fixed. Only the other rows leave a choice."""
    return 1024


@mistake("functions_left", "Every function counted")
def all_functions():
    """These are all the functions of four inputs. Most disagree with one of the 10 rows."""
    return 65536


@mistake("functions_left", "The rows of the table")
def all_rows():
    """That is the number of rows. A function is one way of filling in the targets of all of
    them."""
    return 16


@mistake("weight_count", "Biases left out")
def no_biases():
    """Training adjusts the biases too. Each hidden unit and each output unit has one."""
    return 35


@mistake("weight_count", "One bias a layer")
def shared_biases():
    """A layer shares its constant input, but each unit has its own weight from it."""
    return 37


@mistake("weight_count", "Output biases left out")
def hidden_biases_only():
    """The output units have biases too."""
    return 40


@mistake("weight_count", "Inputs given biases")
def input_biases():
    """An input only passes on a number. It has no weights and no bias."""
    return 47


@mistake("weight_count", "Units, not weights")
def units():
    """Count the connections between the units, and the biases."""
    return 12


@mistake("weight_count", "Hidden biases left out")
def output_biases_only():
    """The hidden units have biases too."""
    return 38


@mistake("weight_count", "Layer sizes multiplied")
def paths():
    """That counts the paths through the network. Count each layer's weights, and add."""
    return 60


@also_right("weight_count")
def by_layer():
    return (4 + 1) * 5 + (5 + 1) * 3


# Exercise 2


@mistake("parabola", "Bias first")
def rising_powers():
    """The right parabola, in the wrong order: the weight of x² comes first."""
    return [1, -1, 2]


@mistake("parabola", "A sign slip at x = −1")
def sign_slip():
    """Try your weights at x = −1. What are x² and x there?"""
    return [0, 3, 1]


@mistake("parabola", "The sign of the middle weight")
def middle_sign():
    """Put all three points back into your parabola: two of them miss."""
    return [2, 1, 1]


@mistake("change_at_5", "Old minus new")
def old_minus_new():
    """The size is right. Raising the middle point bends the parabola: which way do its far ends
    go?"""
    return 9


@mistake("change_at_5", "The new output, not the change")
def new_output():
    """This is the new output at x = 5. Compare it with the old one."""
    return 37


@mistake("change_at_5", "Only the bias changed")
def shifted():
    """The parabola must still pass through the other two points, so it cannot simply move up. Which
    Lᵢ does the misread target multiply?"""
    return 1


@mistake("change_at_5", "The old output, not the change")
def old_output():
    """This is the old output at x = 5. What does it become with the misread target?"""
    return 46


@mistake("change_at_5", "The denominator left out")
def numerator():
    """Lᵢ must be 1 at its own point. Divide each factor as the formula says."""
    return 18


@also_right("change_at_5")
def by_lagrange():
    return (5 + 1) * (5 - 2) / ((0 + 1) * (0 - 2))


# Exercise 3


@mistake("fit_polynomial", "Bias first")
def increasing(x, d, degree):
    """The weights are right but reversed. The highest power comes first, and the constant last."""
    return rules.least_squares(np.vander(x, degree + 1, increasing=True), d)


@mistake("fit_polynomial", "One degree too low")
def degree_columns(x, d, degree):
    """The highest power is missing. How many weights has a polynomial of degree k?"""
    return rules.least_squares(np.vander(x, degree), d)


@mistake("fit_polynomial", "One degree too low, and bias first")
def range_of_degree(x, d, degree):
    """`range` stops before its end, so the highest power is missing. The columns should also run
    from the highest power down."""
    return rules.least_squares(np.column_stack([x**k for k in range(degree)]), d)


@mistake("fit_polynomial", "No bias")
def no_constant(x, d, degree):
    """The constant column, x to the power 0, is missing, so your curve must pass through the
    origin."""
    return rules.least_squares(np.column_stack([x**k for k in range(degree, 0, -1)]), d)


@mistake("fit_polynomial", "Augmented twice")
def two_constants(x, d, degree):
    """There is one weight too many. The power 0 is already a column of ones."""
    return rules.least_squares(np.c_[np.vander(x, degree + 1), np.ones(len(x))], d)


@mistake("fit_polynomial", "Multiples, not powers")
def multiples(x, d, degree):
    """Your columns are multiples of x. In Python a power is written `**`."""
    return rules.least_squares(np.column_stack([x * k for k in range(degree, -1, -1)]), d)


@mistake("fit_polynomial", "Outputs, not weights")
def fitted_outputs(x, d, degree):
    """These are the polynomial's outputs on the examples. Return its weights."""
    X = np.vander(x, degree + 1)
    return X @ rules.least_squares(X, d)


@mistake("fit_polynomial", "Degree ignored")
def always_interpolates(x, d, degree):
    """You always use enough weights to pass through every point. Their number should follow
    `degree`."""
    return rules.least_squares(np.vander(x), d)


@mistake("fit_polynomial", "Powers in rising order")
def rising_then_bias(x, d, degree):
    """The bias is in its place, but the other weights are reversed. The highest power comes
    first."""
    return rules.least_squares(np.roll(np.vander(x, degree + 1, increasing=True), -1, axis=1), d)


@mistake("fit_polynomial", "Multiples, not powers")
def multiples_and_bias(x, d, degree):
    """Your columns are multiples of x. In Python a power is written `**`."""
    columns = [x * k for k in range(degree, 0, -1)]
    return rules.least_squares(np.column_stack([*columns, np.ones(len(x))]), d)


@mistake("fit_polynomial", "The same power in every column")
def one_power(x, d, degree):
    """Every column but the bias is x to the power `degree`. The power should fall from one column
    to the next."""
    return rules.least_squares(np.column_stack([x**degree] * degree + [np.ones(len(x))]), d)


@mistake("fit_polynomial", "One degree too high")
def extra_power(x, d, degree):
    """There is one weight too many. The highest power should be `degree` itself."""
    return rules.least_squares(np.vander(x, degree + 2), d)


@mistake("fit_polynomial", "No bias, and powers in rising order")
def from_one(x, d, degree):
    """The constant column is missing, and the columns should run from the highest power down."""
    return rules.least_squares(np.column_stack([x**k for k in range(1, degree + 1)]), d)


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


# Exercise 4


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def curves(x, d, x_new, d_new, degrees, measure=rms):
    fits = [polynomials.fit_polynomial(x, d, degree) for degree in degrees]
    old = [measure(d - np.polyval(w, x)) for w in fits]
    return old, [measure(d_new - np.polyval(w, x_new)) for w in fits]


@mistake("error_curves", "Fitted again to the new examples")
def refitted(x, d, x_new, d_new, degrees):
    """Your second curve is a training error too: its polynomials have seen the new examples. Fit
    once for each degree, and measure twice."""
    return curves(x, d, x, d, degrees)[0], curves(x_new, d_new, x, d, degrees)[0]


@mistake("error_curves", "Fitted to both sets")
def pooled(x, d, x_new, d_new, degrees):
    """The new examples took part in the fit, so they are no longer new."""
    both = np.append(x, x_new), np.append(d, d_new)
    return curves(*both, x, d, degrees)[1], curves(*both, x_new, d_new, degrees)[1]


@mistake("error_curves", "Scored on the training rows")
def training_twice(x, d, x_new, d_new, degrees):
    """Both of your curves are the training error. The second should use the new inputs and
    targets."""
    return curves(x, d, x, d, degrees)


@mistake("error_curves", "The two curves swapped")
def swapped(x, d, x_new, d_new, degrees):
    """Both curves are right. The training errors come first."""
    return curves(x, d, x_new, d_new, degrees)[::-1]


@mistake("error_curves", "No square root")
def mean_square(x, d, x_new, d_new, degrees):
    """These are mean squared errors. One more step gives the RMS error."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: np.mean(misses**2))


@mistake("error_curves", "Sum for mean")
def root_sum(x, d, x_new, d_new, degrees):
    """Your errors grow with the number of examples, so sets of different sizes cannot be
    compared."""
    return curves(x, d, x_new, d_new, degrees, np.linalg.norm)


@mistake("error_curves", "Root taken before the mean")
def mean_size(x, d, x_new, d_new, degrees):
    """This is the mean size of the misses. Square, then average, and take the root last."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: np.mean(np.abs(misses)))


@mistake("error_curves", "Mean taken before the square")
def squared_mean(x, d, x_new, d_new, degrees):
    """Your misses cancel before they are squared. Check the brackets."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: abs(np.mean(misses)))


@mistake("error_curves", "Position used as the degree")
def by_position(x, d, x_new, d_new, degrees):
    """You fit degrees 0, 1, 2 and so on. Use the numbers that `degrees` holds."""
    return curves(x, d, x_new, d_new, range(len(degrees)))


@mistake("error_curves", "A pair for each degree")
def pairs(x, d, x_new, d_new, degrees):
    """The numbers are right. Return two sequences: all the training errors, then all the others."""
    return np.transpose(curves(x, d, x_new, d_new, degrees))


@mistake("error_curves", "Divided by the training size")
def one_size(x, d, x_new, d_new, degrees):
    """Your second curve is divided by the number of training examples. The two sets differ in
    size."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: np.sqrt(misses @ misses / len(x)))


@mistake("error_curves", "Divided after the root")
def root_then_divide(x, d, x_new, d_new, degrees):
    """The division by the number of examples belongs under the root."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: rms(misses) / len(misses) ** 0.5)


@mistake("error_curves", "A ½ in the error")
def with_a_half(x, d, x_new, d_new, degrees):
    """The ½ belongs to E. The RMS error has none."""
    return curves(x, d, x_new, d_new, degrees, lambda misses: rms(misses) / np.sqrt(2))


@mistake("error_curves", "Only the first degree")
def first_degree(x, d, x_new, d_new, degrees):
    """You return after one degree. Is your `return` inside the loop?"""
    return curves(x, d, x_new, d_new, degrees[:1])


@mistake("error_curves", "Only the last degree")
def last_degree(x, d, x_new, d_new, degrees):
    """Only the last degree's errors survive. Start the lists before the loop, and add to them
    inside it."""
    return curves(x, d, x_new, d_new, degrees[-1:])


@mistake("error_curves", "Degrees sorted")
def in_rising_order(x, d, x_new, d_new, degrees):
    """The errors are right. Keep them in the order of `degrees`."""
    return curves(x, d, x_new, d_new, sorted(degrees))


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


# Exercise 5


@mistake("expected_mse", "Degree taken for p")
def degree_for_p():
    """p counts the weights, the bias included."""
    return 0.09


@mistake("expected_mse", "That is σ²")
def noise_only():
    """You have found the variance of the noise. The fit's error on new targets is larger still."""
    return 0.08


@mistake("expected_mse", "Training MSE taken for σ²")
def flattered():
    """The training MSE is below σ². Use the first formula to find σ², then the second."""
    return 0.075


@mistake("expected_mse", "Degree taken for p, and training MSE for σ²")
def both_slips():
    """p counts the bias too. And the training MSE is below σ²: find σ² from the first formula."""
    return 0.072


@mistake("expected_mse", "The training MSE again")
def no_gap():
    """That is the error on the targets that were fitted. New targets bring new noise."""
    return 0.06


@mistake("examples_needed", "Degree taken for p")
def nine_weights():
    """p counts the weights, the bias included."""
    return 180


@mistake("examples_needed", "Measured from the training MSE")
def whole_gap():
    """Compare the new MSE with σ², not with the training MSE."""
    return 410


@mistake("examples_needed", "50% for 5%")
def half():
    """With so few examples, how large is p/n? It should be 5%."""
    return 20


@mistake("examples_needed", "5 for 5%")
def five():
    """As a share, 5% is 0.05."""
    return 2


@also_right("expected_mse")
def in_steps():
    return 0.06 / (1 - 5 / 20) * (1 + 5 / 20)


# Exercise 6


@mistake("simplest_good", "No razor")
def lowest_error(sizes, errors, tolerance):
    """You return the candidate with the lowest error. A smaller one that is nearly as good should
    win."""
    return sizes[errors.argmin()]


@mistake("simplest_good", "First, not smallest")
def first_good(sizes, errors, tolerance):
    """You return the first good candidate, but the sizes may come in any order."""
    return sizes[errors <= (1 + tolerance) * errors.min()][0]


@mistake("simplest_good", "Largest, not smallest")
def largest_good(sizes, errors, tolerance):
    """You find the good candidates, then take the largest. Occam would take the other end."""
    return sizes[errors <= (1 + tolerance) * errors.min()].max()


@mistake("simplest_good", "Tolerance added")
def absolute(sizes, errors, tolerance):
    """The tolerance is a share of the lowest error: 0.1 allows 10% more, not 0.1 more."""
    return sizes[errors <= errors.min() + tolerance].min()


@mistake("simplest_good", "The limit itself is left out")
def strictly(sizes, errors, tolerance):
    """An error exactly at the limit is good: the task says "at most"."""
    return sizes[errors < (1 + tolerance) * errors.min()].min()


@mistake("simplest_good", "A position, not a size")
def position(sizes, errors, tolerance):
    """This is where the winner stands in the array. Return its size."""
    return np.where(errors <= (1 + tolerance) * errors.min(), sizes, np.inf).argmin()


@mistake("simplest_good", "Measured from the worst error")
def from_worst(sizes, errors, tolerance):
    """Every candidate passes your test. The limit is set by the lowest error."""
    return sizes[errors <= (1 + tolerance) * errors.max()].min()


@mistake("simplest_good", "The first position, not the smallest size")
def first_position(sizes, errors, tolerance):
    """This is where the first good candidate stands. Compare the good candidates' sizes, and return
    a size."""
    return np.flatnonzero(errors <= (1 + tolerance) * errors.min())[0]


@mistake("simplest_good", "Last, not smallest")
def last_good(sizes, errors, tolerance):
    """You return the last good candidate. Compare their sizes: they may come in any order."""
    return sizes[errors <= (1 + tolerance) * errors.min()][-1]


@mistake("simplest_good", "An error, not a size")
def its_error(sizes, errors, tolerance):
    """This is the winner's error. Return its size."""
    return errors[position(sizes, errors, tolerance)]


@mistake("simplest_good", "Every good size")
def all_good(sizes, errors, tolerance):
    """These are the good candidates. Return just the smallest of their sizes."""
    return sizes[errors <= (1 + tolerance) * errors.min()]


@mistake("simplest_good", "The comparison is reversed")
def bad_ones(sizes, errors, tolerance):
    """You choose among the candidates above the limit. A good error is a low one."""
    return sizes[errors >= (1 + tolerance) * errors.min()].min()


@mistake("simplest_good", "A position in the wrong array")
def filtered_position(sizes, errors, tolerance):
    """You find a position among the good candidates, then look it up among all of them."""
    return sizes[sizes[errors <= (1 + tolerance) * errors.min()].argmin()]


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


# Exercise 7


def all_but_bias(X):
    return np.diag([1.0] * (X.shape[1] - 1) + [0.0])


@mistake("fit_with_decay", "The bias is charged too")
def charged_bias(X, d, decay):
    """Your decay pulls the bias towards zero as well. Which entry of the matrix belongs to it?"""
    return np.linalg.solve(X.T @ X + decay * np.eye(X.shape[1]), X.T @ d)


@mistake("fit_with_decay", "The first weight goes free")
def bias_first(X, d, decay):
    """You spare the first weight. In this course the bias comes last."""
    return np.linalg.solve(X.T @ X + decay * all_but_bias(X)[::-1, ::-1], X.T @ d)


@mistake("fit_with_decay", "Large weights rewarded")
def negative(X, d, decay):
    """Your decay makes the weights grow. Check its sign as you move terms across the equation."""
    return np.linalg.solve(X.T @ X - decay * all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "Decay added to every entry")
def everywhere(X, d, decay):
    """Adding a number to a matrix adds it to every entry. The charge on wᵢ appears only in equation
    i, multiplying wᵢ."""
    return np.linalg.solve(X.T @ X + decay, X.T @ d)


@mistake("fit_with_decay", "The ½ survived")
def halved(X, d, decay):
    """Your decay is half as strong as it should be. Differentiating the square uses up the ½."""
    return np.linalg.solve(X.T @ X + decay / 2 * all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "A factor 2 in the decay")
def doubled(X, d, decay):
    """Your decay is twice as strong as it should be. The ½ in the charge cancels the 2 of the
    square."""
    return np.linalg.solve(X.T @ X + 2 * decay * all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "Mean for sum")
def averaged(X, d, decay):
    """Your decay is n times too strong. E adds up the squared misses; it does not average them."""
    return np.linalg.solve(X.T @ X + len(X) * decay * all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "Decay ignored")
def no_decay(X, d, decay):
    """These are the plain least-squares weights, whatever `decay` is."""
    return rules.least_squares(X, d)


@mistake("fit_with_decay", "Decay added to a whole block")
def whole_block(X, d, decay):
    """Adding a number to a block of a matrix adds it to every entry there. The charge on wᵢ appears
    only in equation i, multiplying wᵢ."""
    charged = np.diag(all_but_bias(X))
    return np.linalg.solve(X.T @ X + decay * np.outer(charged, charged), X.T @ d)


@mistake("fit_with_decay", "Decay added to every row")
def broadcast(X, d, decay):
    """A vector added to a matrix is added to each of its rows. The charge on wᵢ appears only in
    equation i."""
    return np.linalg.solve(X.T @ X + decay * np.diag(all_but_bias(X)), X.T @ d)


@mistake("fit_with_decay", "Decay squared")
def squared_decay(X, d, decay):
    """The charge squares the weights, not β."""
    return np.linalg.solve(X.T @ X + decay**2 * all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "A charge of 1")
def unit_decay(X, d, decay):
    """Your charge is the same whatever `decay` is."""
    return np.linalg.solve(X.T @ X + all_but_bias(X), X.T @ d)


@mistake("fit_with_decay", "Large weights rewarded, and the bias too")
def negative_on_all(X, d, decay):
    """Check the decay's sign as you move terms across the equation. Then spare the bias."""
    return np.linalg.solve(X.T @ X - decay * np.eye(X.shape[1]), X.T @ d)


@mistake("fit_with_decay", "Decay on the right-hand side")
def constant_charge(X, d, decay):
    """The gradient of the charge is proportional to the weight, so it belongs in the matrix that
    multiplies W."""
    return np.linalg.solve(X.T @ X, X.T @ d - decay * np.diag(all_but_bias(X)))


@also_right("fit_with_decay")
def extra_examples(X, d, decay):
    rows = np.sqrt(decay) * all_but_bias(X)
    return rules.least_squares(np.vstack([X, rows]), np.append(d, np.zeros(len(rows))))


@hidden("fit_with_decay")
def tables(rng):
    for n, m, decay in [(8, 2, 0.0), (3, 6, rng.uniform(0.1, 1)), (15, 4, rng.uniform(1, 9))]:
        X = np.c_[rng.normal(size=(n, m - 1)), np.ones(n)]
        yield {"X": X, "d": rng.normal(2, 1, n), "decay": decay}


# Exercise 8: its judge gives the hints.


@mistake("good_decay", "Still overfits")
def feeble():
    return 1e-4


@mistake("good_decay", "Now it underfits")
def crushing():
    return 10


@mistake("good_decay", "Not a positive decay")
def nothing():
    return 0


@also_right("good_decay")
def a_little_more():
    return 0.1


# Exercise 9


@mistake("last_epoch", "Patience never reset")
def never_reset_by_hand():
    """You count every epoch without a record. They must come in a row: a record restarts the
    count."""
    return 5


@mistake("last_epoch", "A tie taken for a record")
def tie_by_hand():
    """Equalling the record does not beat it."""
    return 9


@mistake("last_epoch", "One epoch too patient")
def late_by_hand():
    """Stop as soon as the count reaches the patience; do not wait for it to be passed."""
    return 8


@mistake("last_epoch", "Never stops")
def whole_table():
    """The rule cannot see ahead. Go from left to right, and count the epochs since the last
    record."""
    return 11


@mistake("last_epoch", "One epoch too hasty")
def early_by_hand():
    """The epoch that sets a record does not count against the patience."""
    return 6


@mistake("last_epoch", "Stops at the first rise")
def first_rise_by_hand():
    """One epoch without a record is not enough. The patience is 3."""
    return 2


@mistake("kept_epoch", "Last weights for best")
def last_by_hand():
    """The weights that are returned are those that hold the record, not those at the stop."""
    return 7


@mistake("kept_epoch", "A tie taken for a record")
def kept_tie():
    """Equalling the record does not beat it."""
    return 6


@mistake("kept_epoch", "An epoch that is never reached")
def hindsight():
    """That is the lowest error in the table, but does training get so far?"""
    return 10


@mistake("kept_epoch", "An old record")
def old_record():
    """That record is beaten before the patience runs out."""
    return 1


@mistake("kept_epoch", "An error, not an epoch")
def record_by_hand():
    """That is the record's error. Which epoch set it? The table starts at epoch 0."""
    return 5


@also_right("last_epoch")
def record_plus_patience():
    return 4 + 3


# Exercise 10


def descend(weights, one_epoch, tuning_error, patience, max_epochs, slip=""):
    """Early stopping with one slip in it. Gives the best weights, the last, and the record."""
    best, waited = weights, 0
    record = np.inf if slip == "no epoch 0" else tuning_error(weights)
    for _ in range(max_epochs):
        weights = one_epoch(weights)
        error = tuning_error(weights)
        if error < record or (slip == "tie" and error == record):
            best, waited = weights, waited if slip == "no reset" else 0
            record = record if slip == "first record" else error
        else:
            waited += 1
        record = error if slip == "previous" else record
        weights = best if slip == "back to best" else weights
        if waited >= patience:
            break
    return best, weights, record


@mistake("early_stopping", "Last weights for best")
def last_weights(weights, one_epoch, tuning_error, patience, max_epochs):
    """You stop at the right time, but return the weights from `patience` epochs past the record.
    Keep the weights whenever a record is set."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs)[1]


@mistake("early_stopping", "Patience never reset")
def never_reset(weights, one_epoch, tuning_error, patience, max_epochs):
    """You stop too soon, because you count every epoch without a record. They must come in a row:
    what should a new record do to the count?"""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "no reset")[0]


@mistake("early_stopping", "A tie taken for a record")
def ties(weights, one_epoch, tuning_error, patience, max_epochs):
    """An error that only equals the record must not restart the wait, or replace the best
    weights."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "tie")[0]


@mistake("early_stopping", "Compared with the previous epoch")
def previous(weights, one_epoch, tuning_error, patience, max_epochs):
    """A fall from one epoch to the next is not yet a record. Compare with the lowest error so
    far."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "previous")[0]


@mistake("early_stopping", "The record is never updated")
def first_record(weights, one_epoch, tuning_error, patience, max_epochs):
    """You compare every epoch with the starting error. A new record should become the one to
    beat."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "first record")[0]


@mistake("early_stopping", "Starting weights not measured")
def no_epoch_0(weights, one_epoch, tuning_error, patience, max_epochs):
    """Your first epoch always sets a record, even when it makes things worse. Epoch 0 holds the
    first record."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "no epoch 0")[0]


@mistake("early_stopping", "One epoch too patient")
def too_patient(weights, one_epoch, tuning_error, patience, max_epochs):
    """You train one epoch too many. Stop when the count reaches `patience`, not when it passes
    it."""
    return descend(weights, one_epoch, tuning_error, patience + 1, max_epochs)[0]


@mistake("early_stopping", "Stops at the first rise")
def impatient(weights, one_epoch, tuning_error, patience, max_epochs):
    """You stop at the first epoch without a record, whatever `patience` is."""
    return descend(weights, one_epoch, tuning_error, 1, max_epochs)[0]


@mistake("early_stopping", "Never stops early")
def tireless(weights, one_epoch, tuning_error, patience, max_epochs):
    """You always train for `max_epochs`. Leave the loop when the patience runs out."""
    return descend(weights, one_epoch, tuning_error, np.inf, max_epochs)[0]


@mistake("early_stopping", "One epoch short of the limit")
def short(weights, one_epoch, tuning_error, patience, max_epochs):
    """When the patience lasts, you train one epoch fewer than `max_epochs`. Check the ends of your
    range."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs - 1)[0]


@mistake("early_stopping", "No epoch limit")
def unlimited(weights, one_epoch, tuning_error, patience, max_epochs):
    """While the error keeps falling, you train past `max_epochs`."""
    return descend(weights, one_epoch, tuning_error, patience, 1000)[0]


@mistake("early_stopping", "A number, not the weights")
def returns_record(weights, one_epoch, tuning_error, patience, max_epochs):
    """Return the weights that set the record, not its error or its epoch."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs)[2]


@mistake("early_stopping", "Every epoch starts afresh")
def afresh(weights, one_epoch, tuning_error, patience, max_epochs):
    """Each call of `one_epoch` gets the starting weights. Pass it the weights that the last call
    returned."""
    return descend(weights, lambda _: one_epoch(weights), tuning_error, patience, max_epochs)[0]


@mistake("early_stopping", "Trains on from the best weights")
def from_the_best(weights, one_epoch, tuning_error, patience, max_epochs):
    """After an epoch without a record you go back, and so repeat that epoch. Training carries on
    from the latest weights; the best are only set aside."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs, "back to best")[0]


@mistake("early_stopping", "One epoch too hasty")
def hasty(weights, one_epoch, tuning_error, patience, max_epochs):
    """You stop one epoch early. The epoch that sets a record does not count against the
    patience."""
    return descend(weights, one_epoch, tuning_error, patience - 1, max_epochs)[0]


@mistake("early_stopping", "One epoch past the limit")
def overrun(weights, one_epoch, tuning_error, patience, max_epochs):
    """When the patience lasts, you train one epoch more than `max_epochs`. Epoch 0 needs no
    training."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs + 1)[0]


@mistake("early_stopping", "The highest error is the record")
def highest(weights, one_epoch, tuning_error, patience, max_epochs):
    """You treat a rise in the error as progress. Which way should the comparison go?"""
    return descend(weights, one_epoch, lambda w: -tuning_error(w), patience, max_epochs)[0]


@mistake("early_stopping", "The best weights are never replaced")
def starting_weights(weights, one_epoch, tuning_error, patience, max_epochs):
    """You always return the starting weights. A new record should replace them."""
    descend(weights, one_epoch, tuning_error, patience, max_epochs)
    return weights


@mistake("early_stopping", "More than the weights")
def with_the_record(weights, one_epoch, tuning_error, patience, max_epochs):
    """Return the best weights alone, without their error or their epoch."""
    return descend(weights, one_epoch, tuning_error, patience, max_epochs)[::2]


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


@hidden("early_stopping", "what it returns")
def early_records(rng):
    for best in (0, rng.integers(1, 4), rng.integers(4, 8), rng.integers(8, 12)):
        errors = [*np.linspace(3, 1, best + 1)[:-1], 0.5, *rng.uniform(1, 3, 8)]
        yield {"errors": errors, "patience": 5, "max_epochs": len(errors) - 1}
