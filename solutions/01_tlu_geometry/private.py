"""Known mistakes, other right answers and hidden cases of notebook 01. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit.units import augment

# Exercise 1


@mistake("sums", "Threshold left out")
def sums_without_theta():
    """These are the dot products. The weighted sum s also takes the threshold into account."""
    return [3, -1, 1]


@mistake("sums", "Threshold added")
def sums_plus_theta():
    """A higher threshold should make the unit harder to fire. Which way does it move s?"""
    return [4, 0, 2]


@mistake("sums", "A weight's sign lost")
def sums_unsigned():
    """The second weight is negative: that input inhibits the unit."""
    return [4, 4, 2]


@mistake("sums", "Weights swapped")
def sums_swapped():
    """The first weight multiplies the first input, and the second the second."""
    return [-1, 4, 0]


@mistake("sums", "θ − w·x")
def sums_reversed():
    """Every sign is reversed. The threshold is taken from the weighted inputs."""
    return [-2, 2, 0]


@mistake("sums", "Threshold taken from every term")
def sums_theta_each():
    """θ comes off the whole sum, once."""
    return [1, -3, -1]


@mistake("sums", "Outputs, not sums")
def sums_as_outputs():
    """These are the outputs f. The first list holds s, before it is compared with 0."""
    return [1, 0, 1]


@also_right("sums")
def sums_by_numpy():
    return np.array([[2, 1], [1, 3], [1, 1]]) @ [2, -1] - 1


@mistake("outputs", "A tie does not fire")
def outputs_strict():
    """Look at the third example. What does a unit do when s is exactly 0?"""
    return [1, 0, 0]


@mistake("outputs", "Outputs of ±1")
def outputs_signed():
    """A TLU that does not fire gives 0."""
    return [1, -1, 1]


@mistake("outputs", "Every example fires")
def outputs_all():
    """One of the sums is negative. Is the threshold added, or taken away?"""
    return [1, 1, 1]


@mistake("outputs", "Fires on the wrong side")
def outputs_opposite():
    """A unit fires when s is 0 or more."""
    return [0, 1, 0]


@mistake("outputs", "The sign of the sum")
def outputs_by_sign():
    """A TLU has only two outputs, 0 and 1, and a tie fires."""
    return [1, -1, 0]


@also_right("outputs")
def outputs_as_truths():
    return [True, False, True]


# Exercise 2


@mistake("tlu", "A tie does not fire")
def strict(w, theta, X):
    """Your unit stays silent when s is exactly 0. In this course a tie fires."""
    return X @ w - theta > 0


@mistake("tlu", "Threshold added")
def plus_theta(w, theta, X):
    """In your unit a higher threshold makes firing easier. It should make it harder."""
    return X @ w + theta >= 0


@mistake("tlu", "Threshold ignored")
def no_theta(w, theta, X):
    """Your outputs are the same whatever `theta` is."""
    return X @ w >= 0


@mistake("tlu", "Threshold used twice")
def theta_twice(w, theta, X):
    """Once θ has been taken away, what should the sum be compared with?"""
    return X @ w - theta >= theta


@mistake("tlu", "Threshold added, and a tie does not fire")
def plus_and_strict(w, theta, X):
    """Two slips: a higher threshold should make firing harder, and s = 0 should fire."""
    return X @ w + theta > 0


@mistake("tlu", "Threshold taken from every term")
def theta_in_each(w, theta, X):
    """θ comes off once for each input. It should come off the whole sum, once."""
    return np.sum(X * w - theta, axis=1) >= 0


@mistake("tlu", "Sums, not outputs")
def sums_only(w, theta, X):
    """These are the weighted sums s. The unit goes one step further, and answers 0 or 1."""
    return X @ w - theta


@mistake("tlu", "Outputs of ±1")
def signed_outputs(w, theta, X):
    """The right rows fire, but a TLU that does not fire gives 0."""
    return np.where(X @ w >= theta, 1, -1)


@mistake("tlu", "The sign of the sum")
def sign_outputs(w, theta, X):
    """`np.sign` gives −1, 0 or 1. A TLU gives 0 below the threshold, and 1 from the threshold
    up."""
    return np.sign(X @ w - theta)


@mistake("tlu", "Fires on the wrong side")
def reversed_outputs(w, theta, X):
    """Every output is the opposite of the right one. A unit fires when its sum is large."""
    return X @ w < theta


@mistake("tlu", "Products not summed")
def unsummed(w, theta, X):
    """`X * w` keeps every product apart. Each row needs the sum of its products."""
    return X * w - theta >= 0


@mistake("tlu", "One answer for all the rows")
def all_in_one(w, theta, X):
    """You add up the whole table. Each row is an example, with a sum and an output of its own."""
    return np.sum(X * w) - theta >= 0


@mistake("tlu", "Only the first row")
def first_row(w, theta, X):
    """You return after the first example. Is the `return` inside a loop?"""
    return X[0] @ w >= theta


@mistake("tlu", "Only two inputs")
def two_inputs(w, theta, X):
    """This is right for two inputs, but `X` may have any number of columns."""
    return w[0] * X[:, 0] + w[1] * X[:, 1] >= theta


@mistake("tlu", "Only the last row")
def last_row(w, theta, X):
    """Each row's output replaces the one before. Collect them all."""
    return X[-1] @ w >= theta


@mistake("tlu", "Added along the wrong axis")
def down_the_columns(w, theta, X):
    """You have an output for each input. Add across each row, to leave one for each example."""
    return np.sum(X * w, axis=0) >= theta


@mistake("tlu", "The sum carries over")
def running_sum(w, theta, X):
    """Each row's sum includes the rows before it. Start from 0 for every example."""
    return np.cumsum(X @ w) >= theta


@mistake("tlu", "Weights ignored")
def unweighted(w, theta, X):
    """You add up the inputs as they are. Each is multiplied by its weight first."""
    return X.sum(axis=1) >= theta


@mistake("tlu", "Compared with 1")
def at_least_one(w, theta, X):
    """The output is 0 or 1, but what is s compared with?"""
    return X @ w - theta >= 1


@also_right("tlu")
def row_by_row(w, theta, X):
    return [1 if sum(w * x) >= theta else 0 for x in X]


@hidden("tlu")
@hidden("signed_distance")
def units_and_rows(rng):
    for rows, inputs in [(6, 1), (3, 3), (20, 2), (30, 5)]:
        # Halves are exact in binary, so the first row is a tie however its sum is ordered.
        w = rng.choice([-2, -1.5, -0.5, 0.5, 1, 2], inputs)
        X = rng.integers(-6, 7, (rows, inputs)) / 2
        yield {"w": w, "theta": float(X[0] @ w), "X": X}


# Exercise 3


@mistake("boundary_line", "Slope's sign")
def rising(w, theta):
    """The intercept is right. What happens to w₁x₁ when it crosses to the other side of the
    equation?"""
    return (None, theta / w[0]) if w[1] == 0 else (w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Intercept's sign")
def lowered(w, theta):
    """The slope is right. The boundary is w₁x₁ + w₂x₂ − θ = 0: θ is taken away, not added."""
    return (None, theta / w[0]) if w[1] == 0 else (-w[0] / w[1], -theta / w[1])


@mistake("boundary_line", "Both signs")
def mirrored(w, theta):
    """Both numbers have the wrong sign. Get w₂x₂ alone on one side before you divide."""
    return (None, theta / w[0]) if w[1] == 0 else (w[0] / w[1], -theta / w[1])


@mistake("boundary_line", "Intercept not divided")
def undivided(w, theta):
    """The slope is right. Dividing an equation by w₂ divides every term of it."""
    return (None, theta / w[0]) if w[1] == 0 else (-w[0] / w[1], theta)


@mistake("boundary_line", "Slope upside down")
def inverted(w, theta):
    """Your slope is the change in x₁ for a step in x₂. Which weight do you divide by to get x₂
    alone?"""
    return (None, theta / w[0]) if w[1] == 0 else (-w[1] / w[0], theta / w[1])


@mistake("boundary_line", "Intercept on the wrong axis")
def other_axis(w, theta):
    """That is where the line crosses the x₁ axis. The intercept is the value of x₂ when x₁ is 0."""
    return (None, theta / w[0]) if w[1] == 0 else (-w[0] / w[1], theta / w[0])


@mistake("boundary_line", "Intercept first")
def swapped(w, theta):
    """The numbers are right. Return the slope first."""
    return (None, theta / w[0]) if w[1] == 0 else (theta / w[1], -w[0] / w[1])


@mistake("boundary_line", "Level taken for vertical")
def level(w, theta):
    """With w₁ = 0 the line is level, and a level line has a slope like any other."""
    if w[0] == 0:
        return None, theta / w[1]
    return (None, theta / w[0]) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Divides by zero")
def never_vertical(w, theta):
    """When w₂ is 0, x₂ drops out of the equation, and you cannot solve for it. Test for that first.
    (NumPy gives inf here, and raises no error.)"""
    return -w[0] / w[1], theta / w[1]


@mistake("boundary_line", "Crossing not divided")
def vertical_at_theta(w, theta):
    """The boundary is w₁x₁ = θ. You want x₁ alone."""
    return (None, theta) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Crossing's sign")
def vertical_mirrored(w, theta):
    """Put your a into w₁x₁ − θ. Does it give 0?"""
    return (None, -theta / w[0]) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Crossing upside down")
def vertical_inverted(w, theta):
    """Solve w₁x₁ = θ for x₁: which number is divided by which?"""
    return (None, w[0] / theta) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "An infinite slope")
def vertical_infinite(w, theta):
    """The crossing is right. The exercise asks for `None` in place of the slope."""
    return (np.inf, theta / w[0]) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Slope not divided")
def slope_undivided(w, theta):
    """The intercept is right. Dividing an equation by w₂ divides every term of it."""
    return (None, theta / w[0]) if w[1] == 0 else (-w[0], theta / w[1])


@mistake("boundary_line", "Solved for x₁")
def solved_for_x1(w, theta):
    """Your line gives x₁ in terms of x₂. `w[0]` is w₁, and `w[1]` is w₂."""
    return (None, theta / w[1]) if w[0] == 0 else (-w[1] / w[0], theta / w[0])


@mistake("boundary_line", "Crossing first")
def vertical_swapped(w, theta):
    """The crossing is right. `None` stands in the slope's place, which is first."""
    return (theta / w[0], None) if w[1] == 0 else (-w[0] / w[1], theta / w[1])


@mistake("boundary_line", "Crossing divided by w₂")
def vertical_over_zero(w, theta):
    """On a vertical line w₂ is 0. Which weight is left in the equation?"""
    return (None if w[1] == 0 else -w[0] / w[1]), theta / w[1]


@also_right("boundary_line")
def from_two_points(w, theta):
    if abs(w[1]) < 1e-12:
        return [None, theta / w[0]]
    at_0, at_1 = theta / w[1], (theta - w[0]) / w[1]
    return [at_1 - at_0, at_0]


@hidden("boundary_line", "sloping lines")
def sloping(rng):
    for mask in ([1, 1], [-1, 1], [1, -1], [0, -1]):
        yield {"w": rng.uniform(0.2, 3, 2) * mask, "theta": rng.normal()}
    yield {"w": rng.uniform(0.2, 3, 2), "theta": 0.0}


@hidden("boundary_line", "vertical lines")
def vertical(rng):
    for mask in ([1, 0], [-1, 0]):
        yield {"w": rng.uniform(0.2, 3, 2) * mask, "theta": rng.normal()}


# Exercise 4


@mistake("signed_distance", "Not divided by ‖w‖")
def plain_sum(w, theta, X):
    """This is s, which doubles when the weights and threshold do. A distance would stay the
    same."""
    return X @ w - theta


@mistake("signed_distance", "θ inside the norm")
def theta_in_norm(w, theta, X):
    """You divide by the length of a vector that includes θ. The normal is made of the weights
    alone."""
    return (X @ w - theta) / np.linalg.norm([*w, theta])


@mistake("signed_distance", "Length squared")
def squared_norm(w, theta, X):
    """You divide by w·w, which is the square of the length of w."""
    return (X @ w - theta) / (w @ w)


@mistake("signed_distance", "Sign lost")
def unsigned(w, theta, X):
    """The sizes are right. The sign should say which side of the boundary the example is on."""
    return np.abs(X @ w - theta) / np.linalg.norm(w)


@mistake("signed_distance", "Threshold added")
def distance_plus_theta(w, theta, X):
    """A point on the boundary should be at distance 0. There w·x equals θ: what does your formula
    give?"""
    return (X @ w + theta) / np.linalg.norm(w)


@mistake("signed_distance", "Threshold ignored")
def distance_no_theta(w, theta, X):
    """You measure from a parallel boundary through the origin. Where has θ gone?"""
    return X @ w / np.linalg.norm(w)


@mistake("signed_distance", "Only θ is divided")
def theta_divided(w, theta, X):
    """Python divides before it subtracts. The whole of s has to be divided."""
    return X @ w - theta / np.linalg.norm(w)


@mistake("signed_distance", "θ is not divided")
def theta_undivided(w, theta, X):
    """You scale the weights to length 1 but leave θ as it was, and that moves the boundary."""
    return X @ w / np.linalg.norm(w) - theta


@mistake("signed_distance", "Weights added up for the length")
def taxicab(w, theta, X):
    """The length of a vector comes from Pythagoras, not from adding the sizes of its entries."""
    return (X @ w - theta) / np.abs(w).sum()


@mistake("signed_distance", "Divided by the input's length")
def input_norm(w, theta, X):
    """You divide by the length of the example. Which length stands beside r in the derivation?"""
    return (X @ w - theta) / np.linalg.norm(X, axis=1)


@mistake("signed_distance", "Multiplied by ‖w‖")
def times_norm(w, theta, X):
    """The derivation ends in s = r ‖w‖, and it is r that you want."""
    return (X @ w - theta) * np.linalg.norm(w)


@mistake("signed_distance", "The output in place of s")
def output_over_norm(w, theta, X):
    """You divide the 0 or 1 that the unit answers. The distance comes from the sum, before that."""
    return (X @ w >= theta) / np.linalg.norm(w)


@mistake("signed_distance", "Positive on the silent side")
def inside_out(w, theta, X):
    """Every sign is reversed. The distance has the sign of s."""
    return (theta - X @ w) / np.linalg.norm(w)


@mistake("signed_distance", "Divided by the length of the table")
def table_norm(w, theta, X):
    """You take the norm of `X`. Which length stands beside r in the derivation?"""
    return (X @ w - theta) / np.linalg.norm(X)


@mistake("signed_distance", "Root taken twice")
def root_of_norm(w, theta, X):
    """`np.linalg.norm` has already taken the square root."""
    return (X @ w - theta) / np.sqrt(np.linalg.norm(w))


@mistake("signed_distance", "Divided by the sum of the weights")
def weight_sum(w, theta, X):
    """The length of a vector comes from Pythagoras: square, add, and take the root."""
    return (X @ w - theta) / w.sum()


@mistake("signed_distance", "Only two weights in the length")
def planar_norm(w, theta, X):
    """This is right for two inputs, but `w` may have any number of entries."""
    return (X @ w - theta) / np.linalg.norm(w[:2])


@mistake("signed_distance", "Products not summed")
def distance_unsummed(w, theta, X):
    """`X * w` keeps every product apart. Each row needs the sum of its products."""
    return (X * w - theta) / np.linalg.norm(w)


@mistake("signed_distance", "One answer for all the rows")
def one_distance(w, theta, X):
    """You add up the whole table. Each row has a distance of its own."""
    return (np.sum(X * w) - theta) / np.linalg.norm(w)


@also_right("signed_distance")
def unit_normal(w, theta, X):
    length = sum(wi**2 for wi in w) ** 0.5
    return [np.dot(x, w / length) - theta / length for x in X]


# Exercise 5


@mistake("augment_inputs", "Constant input first")
def ones_first(X):
    """Some books put it there. In this course the constant input comes last."""
    return np.c_[np.ones(len(X)), X]


@mistake("augment_inputs", "Constant input of 0")
def zeros_last(X):
    """An input that is always 0 would silence its weight, and the bias would do nothing."""
    return np.c_[X, np.zeros(len(X))]


@mistake("augment_inputs", "Constant input of −1")
def minus_ones(X):
    """The minus sign belongs to the last weight, not to the last input."""
    return np.c_[X, -np.ones(len(X))]


@mistake("augment_inputs", "A row, not a column")
def row_of_ones(X):
    """You added an example. Each existing example needs one more input."""
    return np.vstack([X, np.ones(X.shape[1])])


@mistake("augment_inputs", "Flattened")
def flattened(X):
    """`np.append` flattens a matrix unless it is given an axis. Every row needs a 1 of its own."""
    return np.append(X, 1)


@mistake("augment_inputs", "Flattened, with the ones at the end")
def flattened_ones(X):
    """`np.append` flattens a matrix unless it is given an axis. Put the ones beside `X`, as a
    column."""
    return np.append(X, np.ones(len(X)))


@mistake("augment_inputs", "Too many ones")
def block_of_ones(X):
    """You add a block of ones as large as `X`. Each row needs just one."""
    return np.c_[X, np.ones(X.shape)]


@mistake("augment_inputs", "Nothing added")
def unaugmented(X):
    """`X` is as it was. `np.column_stack` returns a new array: did you keep it?"""
    return X


@mistake("augment_inputs", "1 added to every input")
def plus_one(X):
    """With arrays, `+` does arithmetic on every entry. The constant input is a new column."""
    return X + 1


@mistake("augment_inputs", "The last input overwritten")
def overwritten(X):
    """The ones have replaced a column. They should stand after it."""
    return np.c_[X[:, :-1], np.ones(len(X))]


@also_right("augment_inputs")
def lists(X):
    return [[*x, 1] for x in X]


@mistake("augment_weights", "+θ for the bias")
def plus_theta_last(w, theta):
    """W·X adds the last weight to the sum, but the threshold has to be taken away."""
    return np.append(w, theta)


@mistake("augment_weights", "Bias first")
def bias_first(w, theta):
    """The bias has to line up with the constant input, which comes last."""
    return np.append(-theta, w)


@mistake("augment_weights", "+θ, and first")
def theta_first(w, theta):
    """The bias comes last, and W·X has to take the threshold away, not add it."""
    return np.append(theta, w)


@mistake("augment_weights", "Bias missing")
def no_bias(w, theta):
    """Your weights are as they were. `np.append` returns a new array: did you keep it?"""
    return w


@mistake("augment_weights", "A 1 for the bias")
def one_last(w, theta):
    """The 1 goes with the inputs. The weights get the number that stands in for the threshold."""
    return np.append(w, 1)


@mistake("augment_weights", "θ taken from every weight")
def shifted(w, theta):
    """With arrays, `+` and `-` do arithmetic on every entry. The bias is a new entry."""
    return w - theta


@mistake("augment_weights", "Every sign reversed")
def all_negated(w, theta):
    """Only the threshold changes its sign. The weights stay as they are."""
    return -np.append(w, theta)


@mistake("augment_weights", "The last weight overwritten")
def last_replaced(w, theta):
    """The bias has replaced a weight. It is a new entry, after them all."""
    return np.append(w[:-1], -theta)


@also_right("augment_weights")
def unpacked(w, theta):
    return [*w, -theta]


@hidden("augment_inputs")
def tables(rng):
    for shape in [(1, 4), (5, 1), (3, 3), (8, 2)]:
        yield {"X": rng.normal(size=shape)}


@hidden("augment_weights")
def weights(rng):
    for inputs in (1, 2, 6):
        yield {"w": rng.normal(size=inputs), "theta": rng.normal()}


# Exercises 6 and 7: their judges give the hints.


@mistake("or_weights", "Threshold in place of the bias")
def or_with_theta():
    return [1, 1, 0.5]


@mistake("or_weights", "A tie fires")
def or_tied():
    return [1, 1, 0]


@mistake("or_weights", "Bias missing")
def or_plain():
    return [1, 1]


@mistake("or_weights", "Bias first")
def or_bias_first():
    return [-0.5, 1, 1]


@mistake("or_weights", "Threshold too high")
def or_is_and():
    return [0.5, 0.5, -0.75]


@mistake("or_weights", "Silent when it should fire")
def or_of_one():
    return [1, 0, -0.5]


@also_right("or_weights")
def or_on_a_tie():
    return [2, 3, -2]


@mistake("not_weights", "Threshold in place of the bias")
def not_with_theta():
    return [-1, -0.5]


@mistake("not_weights", "Fires on the wrong side")
def not_is_same():
    return [1, -0.5]


@mistake("not_weights", "A tie fires")
def not_tied():
    return [-1, 1]


@mistake("not_weights", "Weights reversed, but not the bias")
def not_excited():
    return [1, 0.5]


@also_right("not_weights")
def not_without_bias():
    return [-1, 0]


@mistake("and_weights", "Threshold in place of the bias")
def and_with_theta():
    return [1, 1, 1, 2.5]


@mistake("and_weights", "Threshold too low")
def and_of_two():
    return [0.5, 0.5, 0.5, -0.75]


@mistake("and_weights", "A tie fires")
def and_tied():
    return [1, 1, 1, -2]


@also_right("and_weights")
def and_on_a_rounded_tie():
    return [0.3, 0.3, 0.3, -0.9]


@also_right("and_weights")
def and_on_a_tie():
    return (1, 2, 3, -6)


@mistake("m_of_n", "Threshold in place of the bias")
def count_with_theta(m, wanted):
    return np.append(2 * wanted - 1, m - np.sum(wanted == 0))


@mistake("m_of_n", "Bias first")
def count_bias_first(m, wanted):
    return np.append(np.sum(wanted == 0) - m, 2 * wanted - 1)


@mistake("m_of_n", "Bias missing")
def count_without_bias(m, wanted):
    return 2 * wanted - 1


@mistake("m_of_n", "A wanted 0 does not inhibit")
def zeros_ignored(m, wanted):
    return np.append(wanted, -m)


@mistake("m_of_n", "Bias ignores the wanted 0s")
def zeros_not_counted(m, wanted):
    return np.append(2 * wanted - 1, -m)


@mistake("m_of_n", "Needs more than m")
def one_late(m, wanted):
    return np.append(2 * wanted - 1, np.sum(wanted == 0) - m - 0.5)


@mistake("m_of_n", "Fires one too early")
def one_early(m, wanted):
    return np.append(2 * wanted - 1, np.sum(wanted == 0) - m + 1)


@mistake("m_of_n", "The wanted 0s count against firing")
def zeros_subtracted(m, wanted):
    return np.append(2 * wanted - 1, -np.sum(wanted == 0) - m)


@mistake("m_of_n", "Bias counts the wanted 1s")
def ones_counted(m, wanted):
    return np.append(2 * wanted - 1, np.sum(wanted) - m)


@mistake("m_of_n", "Threshold too low")
def m_forgotten(m, wanted):
    return np.append(2 * wanted - 1, np.sum(wanted == 0))


@also_right("m_of_n")
def in_the_gap(m, wanted):
    w = [2 if bit else -2 for bit in wanted]
    return [*w, 2 * (len(wanted) - sum(wanted) - m) + 1]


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


# Exercise 8


def flipped(X, where):
    return np.where(where[:, None], -X, X)


@mistake("constraints", "The wrong class is flipped")
def zeros_flipped(X, d):
    """Your weights would fire for the 0s. Which class's inequality already has ≤?"""
    return flipped(X, d == 0), -np.ones(len(X))


@mistake("constraints", "Nothing is flipped")
def unflipped(X, d):
    """Your rows for the 1s say W·X ≤ 1, where they should say W·X ≥ 1. Turn them round."""
    return X, np.where(d == 1, 1, -1)


@mistake("constraints", "Only the right side is flipped")
def right_only(X, d):
    """Your rows ask every example to stay silent. Multiplying by −1 changes both sides."""
    return X, -np.ones(len(X))


@mistake("constraints", "Only the left side is flipped")
def left_only(X, d):
    """`A` is right. Multiplying an inequality by −1 changes its right side too."""
    return flipped(X, d == 1), np.where(d == 1, 1, -1)


@mistake("constraints", "b has the wrong sign")
def positive_b(X, d):
    """`A` is right, but W = 0 satisfies all your inequalities. Write out one for a 0, and read off
    b."""
    return flipped(X, d == 1), np.ones(len(X))


@mistake("constraints", "No gap")
def zero_b(X, d):
    """`A` is right, but W = 0 satisfies all your inequalities. That is why we asked for |s| ≥ 1."""
    return flipped(X, d == 1), np.zeros(len(X))


@mistake("constraints", "Facing the other way")
def at_least(X, d):
    """These are right for `A @ W >= b`. The solver wants ≤."""
    return flipped(X, d == 0), np.ones(len(X))


@mistake("constraints", "Multiplied by the labels")
def times_d(X, d):
    """Multiplying by a label of 0 wipes out that example. Its row is needed too."""
    return -d[:, None] * X, -np.ones(len(X))


@mistake("constraints", "Constant input not flipped")
def bias_unflipped(X, d):
    """The bias is part of W·X, so the last entry of a row changes sign with the others."""
    return augment(flipped(X[:, :-1], d == 1)), -np.ones(len(X))


@mistake("constraints", "Augmented twice")
def twice(X, d):
    """`X` already ends in the constant input."""
    return flipped(augment(X), d == 1), -np.ones(len(X))


@mistake("constraints", "Rows out of order")
def grouped(X, d):
    """The inequalities are right, but grouped by class. Keep the order of the examples."""
    return np.vstack([-X[d == 1], X[d == 0]]), -np.ones(len(X))


@mistake("constraints", "Labels used as row numbers")
def by_index(X, d):
    """`A[d]` picks the rows numbered 0 and 1. To pick rows by their label, make a mask with
    `==`."""
    A = X.copy()
    A[d] = -A[d]
    return A, -np.ones(len(X))


@mistake("constraints", "Every row is flipped")
def all_flipped(X, d):
    """Your rows ask every example to fire. One class's inequality already has ≤."""
    return -X, -np.ones(len(X))


@mistake("constraints", "b is +1 for the 0s")
def loose_zeros(X, d):
    """`A` is right. The inequality for a 0 is not turned round, so read its right side as it
    stands."""
    return flipped(X, d == 1), np.where(d == 1, -1, 1)


@mistake("constraints", "The labels for b")
def labels_as_b(X, d):
    """`A` is right. The right sides are the bounds on W·X, not the labels."""
    return flipped(X, d == 1), d


@mistake("constraints", "Minus the labels for b")
def minus_labels_as_b(X, d):
    """`A` is right, but a 0 may now have s = 0, which fires. What is its bound?"""
    return flipped(X, d == 1), -d


@mistake("constraints", "One number for b")
def scalar_b(X, d):
    """`A` is right. `b` needs an entry for each example, even if they are all alike."""
    return flipped(X, d == 1), -1


@mistake("constraints", "b has an entry for each weight")
def b_by_columns(X, d):
    """`A` is right. There is one inequality for each example, so count the rows."""
    return flipped(X, d == 1), -np.ones(X.shape[1])


@mistake("constraints", "b first")
def b_first(X, d):
    """Both are right. Return `A` first."""
    return -np.ones(len(X)), flipped(X, d == 1)


@also_right("constraints")
def one_at_a_time(X, d):
    rows = [-x if label else x for x, label in zip(X, d, strict=True)]
    return rows, [-1] * len(rows)


@hidden("constraints")
def training_sets(rng):
    for rows, inputs in [(1, 2), (3, 2), (12, 4)]:
        yield {"X": augment(rng.normal(size=(rows, inputs))), "d": rng.integers(0, 2, rows)}
    yield {"X": augment(rng.normal(size=(4, 1))), "d": np.zeros(4)}


# Exercise 9


@mistake("in_a_row", "Constant labellings left out")
def row_without_constants():
    """A line can also pass by all the points, on either side of them."""
    return 8


@mistake("in_a_row", "One constant labelling left out")
def row_one_constant():
    """“All 0” and “all 1” are two labellings, and both count."""
    return 9


@mistake("in_a_row", "Cuts, not labellings")
def row_cuts():
    """Each way to cut the points gives two labellings, since either side may be the one that
    fires."""
    return 5


@mistake("in_a_row", "Only one side fires")
def row_one_side():
    """Each way to cut the points gives two labellings, since either side may be the one that
    fires."""
    return 6


@mistake("in_a_row", "Counts the impossible ones")
def row_impossible():
    """That many are not separable. Count the others."""
    return 22


@mistake("in_a_row", "Every labelling counted")
def row_all():
    """Can a line split 1, 0, 1 from three points in a row? In code, compare the result with
    `None`."""
    return 32


@mistake("in_a_row", "Constant labellings counted twice")
def row_twice():
    """A cut before the first point and a cut after the last give the same two labellings."""
    return 12


@mistake("in_a_row", "Only the cuts between points")
def row_gaps():
    """Either side of a cut may fire, and a line can also pass by all the points."""
    return 4


@also_right("in_a_row")
def row_by_cuts():
    return 2 * 4 + 2


@mistake("in_a_ring", "Constant labellings left out")
def ring_without_constants():
    """A line can also pass by all the points, on either side of them."""
    return 20


@mistake("in_a_ring", "Cuts, not labellings")
def ring_cuts():
    """Each way to cut the points gives two labellings, since either side may be the one that
    fires."""
    return 11


@mistake("in_a_ring", "Some cuts or sides left out")
def ring_corners():
    """A line can cut off two neighbouring points as well as one. And each cut gives two labellings,
    since either side may fire."""
    return 12


@mistake("in_a_ring", "Counts the impossible ones")
def ring_impossible():
    """That many are not separable. Count the others. In code, did you augment the points?"""
    return 10


@mistake("in_a_ring", "Every labelling counted")
def ring_all():
    """Pick four of the points, and label them like XOR. Can a line split those?"""
    return 32


@mistake("in_a_ring", "One constant labelling left out")
def ring_one_constant():
    """“All 0” and “all 1” are two labellings, and both count."""
    return 21


@mistake("in_a_ring", "Only the constant labellings ruled out")
def ring_all_but_constants():
    """“All 0” and “all 1” are separable. But can a line split four of the points labelled like
    XOR?"""
    return 30


@also_right("in_a_ring")
def ring_by_arcs():
    return 5 * 4 + 2


# Exercise 10: its judge gives the hints.


@mistake("vowel_weights", "Fires on the wrong side")
def fires_for_heed():
    return [-4, 1, -760]


@mistake("vowel_weights", "Threshold in place of the bias")
def vowels_with_theta():
    return [1, -0.25, -190]


@mistake("vowel_weights", "The line misses the data")
def tiny_bias():
    return [1, 1, -1]


@mistake("vowel_weights", "One formant is not enough")
def upright():
    return [1, 0, -430]


@mistake("vowel_weights", "Too many errors")
def rough():
    return [1, -0.25, 100]


@mistake("vowel_weights", "Weights swapped")
def formants_swapped():
    return [-1, 5, 200]


@mistake("vowel_weights", "Weights reversed, but not the bias")
def half_turned():
    return [-4, 1, 760]


@mistake("vowel_weights", "The line leans the wrong way")
def falling():
    return [4, 1, -4000]


@also_right("vowel_weights")
def another_line():
    return [5, -1, 475]
