"""Known mistakes, other right answers and hidden cases of notebook 02. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit.units import augment

# Exercise 1


@mistake("linear_misses", "f − d")
def misses_reversed():
    """The miss is the target minus the output: positive when the output is too low."""
    return [-1.5, 0, 0.5]


@mistake("linear_misses", "Outputs, not misses")
def outputs_only():
    """These are the outputs f. Compare each with its target."""
    return [-1.5, 0, 1.5]


@mistake("linear_misses", "Bias left out")
def misses_without_bias():
    """Each example is augmented with a constant 1, so the second weight joins the sum."""
    return [1, -0.5, -1]


@mistake("linear_misses", "Bias taken away")
def misses_bias_flipped():
    """The last weight is the bias, not the threshold. It is added to the sum as it stands."""
    return [0.5, -1, -1.5]


@mistake("linear_misses", "Signs dropped")
def misses_unsigned():
    """A miss keeps its sign, which says whether the output is too low or too high."""
    return [1.5, 0, 0.5]


@mistake("linear_misses", "Bias first")
def misses_bias_first():
    """The first weight multiplies the input. The bias comes last."""
    return [-1.5, 0, 2.5]


@mistake("linear_misses", "Squares, not misses")
def misses_squared():
    """A miss is d − f itself. The squaring comes later, in E."""
    return [2.25, 0, 0.25]


@mistake("linear_misses", "A TLU's misses")
def misses_thresholded():
    """A linear unit has no threshold: its output is the sum itself."""
    return [0, -1, 0]


@also_right("linear_misses")
def misses_by_numpy():
    return np.array([0, 0, 1]) - augment([[-2], [1], [4]]) @ [0.5, -0.5]


@mistake("linear_error", "The ½ is missing")
def hand_unhalved():
    """That is the sum of the squares. Look at what stands before the sum in E."""
    return 2.5


@mistake("linear_error", "Mean for sum")
def hand_mean():
    """E adds up the examples. It does not divide by their number."""
    return 1.25 / 3


@mistake("linear_error", "Squared after adding")
def hand_cancelled():
    """Square each miss before you add, or misses of opposite sign cancel."""
    return 0.5


@mistake("linear_error", "Not squared")
def hand_unsquared():
    """You added the sizes of the misses. E adds their squares."""
    return 1


@mistake("linear_error", "Follows from taking the bias away")
def hand_bias_flipped():
    """E is formed correctly, but from sums that subtract the last weight. A bias is added."""
    return 1.75


@mistake("linear_error", "Follows from leaving out the bias")
def hand_no_bias():
    """E is formed correctly, but from sums that lack the last weight."""
    return 1.125


@mistake("linear_error", "Follows from putting the bias first")
def hand_bias_first():
    """E is formed correctly, but the two weights have changed places."""
    return 4.25


@mistake("linear_error", "Mean squared error")
def hand_mse():
    """That is the mean of the squares. E is half of their sum."""
    return 2.5 / 3


@mistake("linear_error", "The ½ is squared too")
def hand_quartered():
    """The ½ stands outside the square, and is used once."""
    return 0.625


@mistake("linear_error", "Targets forgotten")
def hand_outputs_squared():
    """You squared the outputs. E squares the misses."""
    return 2.25


@also_right("linear_error")
def as_a_fraction():
    return 5 / 4


@mistake("tlu_error", "A tie does not fire")
def hand_strict():
    """Look at the second example's sum. What does a TLU do there?"""
    return 0


@mistake("tlu_error", "The ½ is missing")
def hand_count():
    """That is the number of errors. E has a factor before its sum."""
    return 1


@mistake("tlu_error", "Mean for sum")
def hand_tlu_mean():
    """E adds up the examples. It does not divide by their number."""
    return 1 / 6


@mistake("tlu_error", "The linear unit's error")
def hand_unthresholded():
    """A TLU turns each sum into 0 or 1 before the miss is taken."""
    return 1.25


@mistake("tlu_error", "Not squared")
def hand_tlu_unsquared():
    """An error is never negative. Square each miss."""
    return -0.5


# Exercise 2


@mistake("squared_error", "The ½ is missing")
def unhalved(w, X, d, activation):
    """Your error is twice ours. Some books define it so; this course puts ½ before the sum."""
    return np.sum((d - activation(X @ w)) ** 2)


@mistake("squared_error", "Mean for sum")
def mean_error(w, X, d, activation):
    """You divide by the number of examples. E adds them up."""
    return 0.5 * np.mean((d - activation(X @ w)) ** 2)


@mistake("squared_error", "Mean squared error")
def mse(w, X, d, activation):
    """That is the mean of the squares. E is half of their sum."""
    return np.mean((d - activation(X @ w)) ** 2)


@mistake("squared_error", "Squared after adding")
def cancelling(w, X, d, activation):
    """Misses of opposite sign cancel in your sum. Is the square inside it, or outside?"""
    return 0.5 * np.sum(d - activation(X @ w)) ** 2


@mistake("squared_error", "Not squared")
def unsquared(w, X, d, activation):
    """Your error can be negative. Each miss has to be squared."""
    return 0.5 * np.sum(d - activation(X @ w))


@mistake("squared_error", "Sizes, not squares")
def absolute(w, X, d, activation):
    """You add the sizes of the misses. E adds their squares."""
    return 0.5 * np.sum(np.abs(d - activation(X @ w)))


@mistake("squared_error", "The ½ is squared too")
def quartered(w, X, d, activation):
    """Your error is half of ours. The ½ stands outside the square."""
    return np.sum((0.5 * (d - activation(X @ w))) ** 2)


@mistake("squared_error", "Activation ignored")
def always_linear(w, X, d, activation):
    """This is right for a linear unit only. The output is what `activation` makes of the sum."""
    return 0.5 * np.sum((d - X @ w) ** 2)


@mistake("squared_error", "Output thresholded")
def always_threshold(w, X, d, activation):
    """This is right for a TLU only. Use the `activation` that you are given."""
    return 0.5 * np.sum((d - (X @ w >= 0)) ** 2)


@mistake("squared_error", "Not added up")
def each_error(w, X, d, activation):
    """These are the errors of the single examples. E is one number for them all."""
    return 0.5 * (d - activation(X @ w)) ** 2


@mistake("squared_error", "Squared before subtracting")
def output_squared(w, X, d, activation):
    """`**` acts before `-`. It is the whole miss that is squared."""
    return 0.5 * np.sum(d - activation(X @ w) ** 2)


@mistake("squared_error", "Length not squared")
def miss_length(w, X, d, activation):
    """`np.linalg.norm` takes a square root, and E has none."""
    return 0.5 * np.linalg.norm(d - activation(X @ w))


@mistake("squared_error", "Activation applied to the miss")
def activated_miss(w, X, d, activation):
    """The activation turns the sum into the output. The target comes in after that."""
    return 0.5 * np.sum(activation(d - X @ w) ** 2)


@mistake("squared_error", "Activation applied to the inputs")
def activated_inputs(w, X, d, activation):
    """Form the weighted sum first. The activation acts on that."""
    return 0.5 * np.sum((d - activation(X) @ w) ** 2)


@mistake("squared_error", "Only the first example")
def first_error(w, X, d, activation):
    """You stop after one example. Is the `return` inside the loop?"""
    return 0.5 * (d[0] - activation(X[0] @ w)) ** 2


@mistake("squared_error", "Only the last example")
def last_error(w, X, d, activation):
    """Each example's error replaces the one before. Add them up."""
    return 0.5 * (d[-1] - activation(X[-1] @ w)) ** 2


@mistake("squared_error", "Bias taken away")
def bias_subtracted(w, X, d, activation):
    """The last weight is the bias, not the threshold. It is added like any other term."""
    return 0.5 * np.sum((d - activation(X[:, :-1] @ w[:-1] - w[-1])) ** 2)


@also_right("squared_error")
def example_by_example(w, X, d, activation):
    return sum((t - activation(x @ w)) ** 2 for x, t in zip(X, d, strict=True)) / 2


def training_sets(rng):
    for rows, inputs in [(1, 3), (3, 2), (7, 1), (12, 4)]:
        X, d = augment(rng.normal(size=(rows, inputs))), rng.integers(0, 2, rows).astype(float)
        yield {"w": rng.normal(size=inputs + 1), "X": X, "d": d}


@hidden("squared_error")
def three_kinds(rng):
    for name in ("linear", "threshold", "cube"):
        yield from ({**case, "activation": name} for case in training_sets(rng))


# Exercise 3


@mistake("hand_gradient", "Product term left out")
def no_product():
    """The term w₁w₂ depends on both weights, so it adds to both slopes."""
    return [-4, 8]


@mistake("hand_gradient", "Product term mixed up")
def own_weight():
    """When you differentiate w₁w₂ by w₁, the other weight is the constant that remains."""
    return [-3, 10]


@mistake("hand_gradient", "Downhill, not the gradient")
def downhill():
    """That is the way down. The gradient itself points uphill."""
    return [2, -9]


@mistake("hand_gradient", "Sign of w₁ − 3")
def bracket_sign():
    """The second slope is right. At w₁ = 1, is w₁ − 3 positive or negative?"""
    return [6, 9]


@mistake("hand_gradient", "A 2 lost")
def two_lost():
    """The first slope is right. 2w₂² has a 2 already, and differentiating brings down another."""
    return [-2, 5]


@mistake("hand_gradient", "Product term in the first slope only")
def product_first():
    """The first slope is right. w₁w₂ changes with w₂ as well."""
    return [-2, 8]


@mistake("hand_gradient", "Product term in the second slope only")
def product_second():
    """The second slope is right. w₁w₂ changes with w₁ as well."""
    return [-4, 9]


@mistake("hand_gradient", "The bracket's 2 lost")
def bracket_two():
    """The second slope is right. Differentiating (w₁ − 3)² brings down a 2, and no ½ cancels it
    here."""
    return [0, 9]


@mistake("hand_gradient", "Slopes swapped")
def slopes_swapped():
    """The slope along w₁ comes first."""
    return [9, -2]


@also_right("hand_gradient")
def gradient_in_full():
    return (2 * (1 - 3) + 2, 4 * 2 + 1)


@mistake("hand_weights", "Uphill")
def hand_uphill():
    """Work out E there: it has risen. Descent steps against the gradient."""
    return [0.8, 2.9]


@mistake("hand_weights", "Rate ignored")
def hand_full_step():
    """You took away the whole gradient. The rate says how much of it to take."""
    return [3, -7]


@mistake("hand_weights", "Only the change")
def hand_change():
    """That is the step. The exercise asks for the weights after it."""
    return [0.2, -0.9]


@mistake("hand_weights", "Follows from leaving out w₁w₂")
def hand_no_product():
    """The step is made correctly, but from a gradient that lacks the last term of E."""
    return [1.4, 1.2]


@mistake("hand_weights", "One weight at a time")
def hand_staggered():
    """You found the second slope after moving w₁. Both slopes are taken at the old weights."""
    return [1.2, 1.08]


@mistake("hand_weights", "Both weights lowered")
def hand_both_down():
    """The first slope is negative. What does taking away a negative number do?"""
    return [0.8, 1.1]


@mistake("hand_weights", "Follows from mixing up the product term")
def hand_mixed_up():
    """The step is made correctly, but from a wrong gradient. Mend that first."""
    return [1.3, 1]


@mistake("hand_weights", "Follows from the sign of w₁ − 3")
def hand_bracket_sign():
    """The step is made correctly, but from a wrong gradient. Mend that first."""
    return [0.4, 1.1]


@mistake("hand_weights", "Follows from losing a 2")
def hand_two_lost():
    """The step is made correctly, but from a wrong gradient. Mend that first."""
    return [1.2, 1.5]


# Exercise 4


def walk(gradient, w, rate, steps):
    return [w, *walk(gradient, w - rate * gradient(w), rate, steps - 1)] if steps else [w]


@mistake("descend", "Uphill")
def ascend(gradient, w, rate, steps):
    """Your path climbs away from the bottom. The gradient points uphill."""
    return walk(gradient, w, -rate, steps)


@mistake("descend", "Rate ignored")
def no_rate(gradient, w, rate, steps):
    """Your steps are the same whatever `rate` is."""
    return walk(gradient, w, 1, steps)


@mistake("descend", "Gradient found only once")
def stale(gradient, w, rate, steps):
    """Every step repeats the first. The slope changes as you move: ask for it again at the new
    weights."""
    return walk(lambda at: gradient(w), w, rate, steps)


@mistake("descend", "Each step starts afresh")
def afresh(gradient, w, rate, steps):
    """The first step is right, and the later ones land in the same place. Carry the weights
    over."""
    return [w] + [w - rate * gradient(w)] * steps


@mistake("descend", "Starting weights missing")
def no_start(gradient, w, rate, steps):
    """The steps are right, but the path should open with the weights before any step."""
    return walk(gradient, w, rate, steps)[1:]


@mistake("descend", "One step short")
def short(gradient, w, rate, steps):
    """The last row is missing. A path of `steps` steps has one row more than that."""
    return walk(gradient, w, rate, steps)[:-1]


@mistake("descend", "Only the final weights")
def final_only(gradient, w, rate, steps):
    """The descent is right. The exercise asks for the whole path."""
    return walk(gradient, w, rate, steps)[-1]


@mistake("descend", "Every row is the same array")
def aliased(gradient, w, rate, steps):
    """All your rows equal the final weights. `-=` changes an array in place, so the list holds one
    array many times. Make a new array at each step."""
    return [walk(gradient, w, rate, steps)[-1]] * (steps + 1)


@mistake("descend", "The later rows are one array")
def aliased_after_start(gradient, w, rate, steps):
    """After the first, all your rows equal the final weights. `-=` changes an array in place, so
    the list holds one array many times. Make a new array at each step."""
    return [w] + [walk(gradient, w, rate, steps)[-1]] * steps


@mistake("descend", "One step too many")
def long(gradient, w, rate, steps):
    """The path has one row too many. The starting weights are a row, but not a step."""
    return walk(gradient, w, rate, steps + 1)


@mistake("descend", "Row 0 is already a step")
def shifted_path(gradient, w, rate, steps):
    """Your path has the right length, but it opens after the first step."""
    return walk(gradient, w, rate, steps + 1)[1:]


@mistake("descend", "Recorded before the step")
def start_twice(gradient, w, rate, steps):
    """The start appears twice, and the last step is lost. Record the weights after they change."""
    return [w, *walk(gradient, w, rate, steps)[:-1]]


@mistake("descend", "Row 0 left empty")
def zero_start(gradient, w, rate, steps):
    """The steps are right, but row 0 still holds zeros. It should hold the starting weights."""
    return [0 * w, *walk(gradient, w, rate, steps)[1:]]


@mistake("descend", "The step replaces the weights")
def step_only(gradient, w, rate, steps):
    """Your new weights are just the step. It has to be taken from the old weights."""
    return walk(lambda at: gradient(at) + at / rate, w, rate, steps)


@mistake("descend", "The weights never move")
def standing(gradient, w, rate, steps):
    """Every row is the starting `w`. Is the result of the step kept?"""
    return [w] * (steps + 1)


@mistake("descend", "Returns after one step")
def one_step(gradient, w, rate, steps):
    """Your path has one step, whatever `steps` is. Is the `return` inside the loop?"""
    return walk(gradient, w, rate, 1)


@also_right("descend")
def preallocated(gradient, w, rate, steps):
    path = np.tile(w, (steps + 1, 1))
    for k in range(steps):
        path[k + 1] = path[k] - gradient(path[k]) * rate
    return path


def bowl(rng, size):
    bottom, w = rng.normal(size=(2, size))
    return {"curvature": rng.uniform(0.5, 4, size), "bottom": bottom, "w": w}


@hidden("descend")
def descents(rng):
    for size, steps in [(1, 1), (3, 2), (5, 9), (2, 0)]:
        yield {**bowl(rng, size), "rate": rng.uniform(0.02, 0.4), "steps": steps}


# Exercise 5


def chain_rule(w, X, d, activation, slope):
    return X.T @ ((activation(X @ w) - d) * slope(X @ w))


@mistake("error_gradient", "Downhill, not the gradient")
def negated(w, X, d, activation, slope):
    """Every sign is reversed. The gradient points uphill: differentiating d − f by f gives a minus
    sign."""
    return -chain_rule(w, X, d, activation, slope)


@mistake("error_gradient", "A factor 2 from ε = (d − f)²")
def doubled(w, X, d, activation, slope):
    """That is the gradient of the error without its ½, as some books define it. Here the ½ cancels
    the 2."""
    return 2 * chain_rule(w, X, d, activation, slope)


@mistake("error_gradient", "The ½ survived")
def halved(w, X, d, activation, slope):
    """Differentiating the square brings down a 2, which uses up the ½."""
    return 0.5 * chain_rule(w, X, d, activation, slope)


@mistake("error_gradient", "Mean for sum")
def averaged(w, X, d, activation, slope):
    """You divide by the number of examples. E is a sum, so its gradient is one too."""
    return chain_rule(w, X, d, activation, slope) / len(X)


@mistake("error_gradient", "f′(s) left out")
def no_slope(w, X, d, activation, slope):
    """This is right only when the activation's slope is 1. The chain has three links."""
    return -(d - activation(X @ w)) @ X


@mistake("error_gradient", "Slope taken at the output")
def slope_of_f(w, X, d, activation, slope):
    """You give `slope` the outputs f. It wants the sums s."""
    return -((d - activation(X @ w)) * slope(activation(X @ w))) @ X


@mistake("error_gradient", "Miss measured from the sum")
def miss_of_s(w, X, d, activation, slope):
    """You compare the target with s. The miss compares it with the output."""
    return -((d - X @ w) * slope(X @ w)) @ X


@mistake("error_gradient", "Output thresholded")
def thresholded(w, X, d, activation, slope):
    """You measure the miss from a TLU's output. Use the `activation` that you are given."""
    return -((d - (X @ w >= 0)) * slope(X @ w)) @ X


@mistake("error_gradient", "Targets turned into ±1")
def signed_targets(w, X, d, activation, slope):
    """A target of 0 is being treated as −1. Use `d` just as it is given."""
    return chain_rule(w, X, 2 * d - 1, activation, slope)


@mistake("error_gradient", "Input left out")
def no_input(w, X, d, activation, slope):
    """You have one number, but each weight has a slope of its own. What is the third link,
    ∂s/∂wᵢ?"""
    return -np.sum((d - activation(X @ w)) * slope(X @ w))


@mistake("error_gradient", "Weights in place of inputs")
def times_w(w, X, d, activation, slope):
    """The third link is ∂s/∂wᵢ. What multiplies wᵢ in the weighted sum?"""
    return -np.sum((d - activation(X @ w)) * slope(X @ w)) * w


@mistake("error_gradient", "Not added up")
def each_gradient(w, X, d, activation, slope):
    """Each row is one example's gradient. The gradient of E is their sum."""
    return -((d - activation(X @ w)) * slope(X @ w))[:, None] * X


@mistake("error_gradient", "Added along the wrong axis")
def wrong_axis(w, X, d, activation, slope):
    """You have a number for each example. Add over the examples, to leave one for each weight."""
    return np.sum(-((d - activation(X @ w)) * slope(X @ w))[:, None] * X, axis=1)


@mistake("error_gradient", "Only the last example")
def last_only(w, X, d, activation, slope):
    """Each example's gradient replaces the one before. Add them up."""
    return chain_rule(w, X[-1:], d[-1:], activation, slope)


@mistake("error_gradient", "Only the first example")
def first_only(w, X, d, activation, slope):
    """You stop after one example. Is the `return` inside the loop?"""
    return chain_rule(w, X[:1], d[:1], activation, slope)


@mistake("error_gradient", "Added over the weights too")
def all_added(w, X, d, activation, slope):
    """You have one number. Add over the examples only, to leave a slope for each weight."""
    return np.sum(chain_rule(w, X, d, activation, slope))


@mistake("error_gradient", "One number for each example")
def blame_only(w, X, d, activation, slope):
    """These are the first two links of the chain. What is the third, ∂s/∂wᵢ?"""
    return -(d - activation(X @ w)) * slope(X @ w)


@mistake("error_gradient", "The miss is squared")
def squared_miss(w, X, d, activation, slope):
    """The square belongs to E. What is left of it after differentiating?"""
    return -((d - activation(X @ w)) ** 2 * slope(X @ w)) @ X


@mistake("error_gradient", "Added up too early")
def summed_first(w, X, d, activation, slope):
    """Each example's miss multiplies its own input. Multiply first, and add afterwards."""
    return -np.sum((d - activation(X @ w)) * slope(X @ w)) * X.sum(axis=0)


@mistake("error_gradient", "The minus reaches only d")
def minus_d(w, X, d, activation, slope):
    """The minus sign stands before the whole of d − f."""
    return ((-d - activation(X @ w)) * slope(X @ w)) @ X


@mistake("error_gradient", "The bias has no slope")
def no_bias_slope(w, X, d, activation, slope):
    """The bias is a weight like the others, and its input is the last column of `X`."""
    return chain_rule(w, X, d, activation, slope)[:-1]


@also_right("error_gradient")
def in_a_loop(w, X, d, activation, slope):
    total = np.zeros(len(w))
    for x, target in zip(X, d, strict=True):
        s = np.dot(w, x)
        total += (activation(s) - target) * slope(s) * x
    return total


@hidden("error_gradient", "a linear unit")
def linear_units(rng):
    return [{**case, "activation": "linear"} for case in training_sets(rng)]


@hidden("error_gradient", "a curved activation")
def curved_units(rng):
    return [{**case, "activation": "cube"} for case in training_sets(rng)]


# Exercise 6


def rises(error, w, up, down):
    return np.array([error(w + up * axis) - error(w - down * axis) for axis in np.eye(len(w))])


@mistake("numerical_gradient", "One-sided difference")
def forward(error, w, h):
    """You compare w + h with w itself. That is close, but a central difference looks both ways."""
    return rises(error, w, h, 0) / h


@mistake("numerical_gradient", "Divided by h")
def over_h(error, w, h):
    """Your slopes are twice too steep. How far apart are the two points that you compare?"""
    return rises(error, w, h, h) / h


@mistake("numerical_gradient", "Multiplied by h")
def times_h(error, w, h):
    """Python reads `/ 2 * h` from left to right: it halves, and then multiplies by h."""
    return rises(error, w, h, h) / 2 * h


@mistake("numerical_gradient", "Not divided")
def undivided(error, w, h):
    """That is the rise. A slope is the rise divided by the distance."""
    return rises(error, w, h, h)


@mistake("numerical_gradient", "Subtracted the wrong way round")
def backwards(error, w, h):
    """Every sign is reversed. Where the error grows with a weight, its slope should be positive."""
    return -rises(error, w, h, h) / (2 * h)


@mistake("numerical_gradient", "All the weights nudged at once")
def together(error, w, h):
    """`w + h` moves every weight, and gives one slope. Nudge one weight at a time."""
    return (error(w + h) - error(w - h)) / (2 * h)


@mistake("numerical_gradient", "The same slope for every weight")
def together_repeated(error, w, h):
    """`w + h` moves every weight at once. Each slope needs a nudge to its own weight alone."""
    return np.full(len(w), (error(w + h) - error(w - h)) / (2 * h))


@mistake("numerical_gradient", "Up and down are one array")
def same_array(error, w, h):
    """Your two errors are equal. `up = w` makes a second name for the array, not a copy, so the two
    nudges undo each other."""
    return np.zeros(len(w))


@mistake("numerical_gradient", "Down only undoes up")
def half_way(error, w, h):
    """Your second point is w itself. After adding h, taking h away only returns to the start."""
    return rises(error, w, h, 0) / (2 * h)


@mistake("numerical_gradient", "Nudges left in place")
def unrestored(error, w, h):
    """The first slope is right. The later ones are measured with the earlier weights still
    nudged."""
    at, slopes = w.copy(), []
    for i in range(len(w)):
        slopes.append(rises(error, at, h, h)[i] / (2 * h))
        at[i] -= h
    return slopes


@mistake("numerical_gradient", "Nudges pile up")
def piled_up(error, w, h):
    """The first slope is right. The later ones nudge the earlier weights too: start afresh for
    each."""
    return [(error(w + n) - error(w - n)) / (2 * h) for n in h * np.tri(len(w))]


@mistake("numerical_gradient", "h ignored")
def own_h(error, w, h):
    """This is very near the true gradient, but the exercise asks for the estimate with the given
    `h`."""
    return rises(error, w, 1e-5, 1e-5) / 2e-5


@mistake("numerical_gradient", "Divided by 2 only")
def over_two(error, w, h):
    """The two points are not 2 apart. How far apart are they?"""
    return rises(error, w, h, h) / 2


@mistake("numerical_gradient", "One-sided, looking back")
def backward(error, w, h):
    """You compare w with w − h. A central difference looks both ways."""
    return rises(error, w, 0, h) / h


@mistake("numerical_gradient", "Only the second error is divided")
def half_divided(error, w, h):
    """Python divides before it subtracts. The whole difference has to be divided."""
    return [error(w + n) - error(w - n) / (2 * h) for n in h * np.eye(len(w))]


@mistake("numerical_gradient", "Errors added")
def errors_added(error, w, h):
    """A slope comes from the difference between the two errors."""
    return [(error(w + n) + error(w - n)) / (2 * h) for n in h * np.eye(len(w))]


@mistake("numerical_gradient", "The other weights set to 0")
def others_zero(error, w, h):
    """While one weight is nudged, the others keep their given values."""
    return [(error((w + h) * axis) - error((w - h) * axis)) / (2 * h) for axis in np.eye(len(w))]


@mistake("numerical_gradient", "Nudged by 1")
def unit_nudge(error, w, h):
    """You divide by 2h, but move the weight by 1."""
    return rises(error, w, 1, 1) / (2 * h)


@also_right("numerical_gradient")
def nudge_and_restore(error, w, h):
    slopes = np.zeros_like(w)
    for i in range(len(w)):
        w[i] += h
        above = error(w)
        w[i] -= 2 * h
        slopes[i] = (above - error(w)) / h / 2
        w[i] += h
    return slopes


@hidden("numerical_gradient")
def cubics(rng):
    for size, h in [(1, 1 / 2), (4, 1 / 8), (7, 1 / 64)]:
        yield {"a": rng.normal(size=size), "w": rng.integers(-16, 17, size) / 8, "h": h}


# Exercise 7


def working_rate(error, gradient, w, rate):
    while not error(w - rate * gradient(w)) < error(w):
        rate /= 2
    return rate


@mistake("careful_step", "An equal error accepted")
def accepts_ties(error, gradient, w, rate):
    """A step that lands exactly as high as it started has gained nothing. It must be strictly
    lower."""
    while error(w - rate * gradient(w)) > error(w):
        rate /= 2
    return w - rate * gradient(w), rate


@mistake("careful_step", "Halved only once")
def once(error, gradient, w, rate):
    """Half the rate may still be too much. Keep trying until the error falls."""
    if error(w - rate * gradient(w)) >= error(w):
        rate /= 2
    return w - rate * gradient(w), rate


@mistake("careful_step", "Never halved")
def never(error, gradient, w, rate):
    """You take the first step even when the error rises. Compare the error there with the error at
    `w`."""
    return w - rate * gradient(w), rate


@mistake("careful_step", "Halved before the first try")
def eager(error, gradient, w, rate):
    """The rate that you are given may be fine. Try it before you halve it."""
    used = working_rate(error, gradient, w, rate / 2)
    return w - used * gradient(w), used


@mistake("careful_step", "Rate halved once too often")
def late_rate(error, gradient, w, rate):
    """The weights are right, but you halve the rate again after the step that worked."""
    used = working_rate(error, gradient, w, rate)
    return w - used * gradient(w), used / 2


@mistake("careful_step", "The first rate returned")
def first_rate(error, gradient, w, rate):
    """The weights are right. Return the rate that produced them."""
    used = working_rate(error, gradient, w, rate)
    return w - used * gradient(w), rate


@mistake("careful_step", "Only the weights returned")
def weights_only(error, gradient, w, rate):
    """The weights are right. The exercise asks for a pair: the weights and the rate."""
    return w - working_rate(error, gradient, w, rate) * gradient(w)


@mistake("careful_step", "The step is not taken")
def stays(error, gradient, w, rate):
    """The rate is right, but these are the old weights."""
    used = working_rate(error, gradient, w, rate)
    return w, used


@mistake("careful_step", "Tries again from the failed step")
def wanders(error, gradient, w, rate):
    """You carry on from where the bad step landed. Throw that step away, and start again from
    `w`."""
    at = w - rate * gradient(w)
    while error(at) >= error(w):
        rate /= 2
        at = at - rate * gradient(at)
    return at, rate


@mistake("careful_step", "The same step is tried for ever")
def stuck(error, gradient, w, rate):
    """When the first try fails, your loop never ends. Is the rate halved inside it, and the step
    worked out again?"""
    trial = w - rate * gradient(w)
    while error(trial) >= error(w):
        rate /= 2
    return trial, rate


@mistake("careful_step", "Uphill")
def climbs(error, gradient, w, rate):
    """No rate ever works, however small. Do you step along the gradient, or against it?"""
    used = working_rate(error, gradient, w, -rate)
    return w - used * gradient(w), -used


@mistake("careful_step", "The test is the wrong way round")
def halves_good_steps(error, gradient, w, rate):
    """You halve the rate while the step helps, and accept it when it does not."""
    while error(w - rate * gradient(w)) < error(w):
        rate /= 2
    return w - rate * gradient(w), rate


@mistake("careful_step", "The rate first")
def rate_first(error, gradient, w, rate):
    """Both are right. Return the weights first."""
    used = working_rate(error, gradient, w, rate)
    return used, w - used * gradient(w)


@mistake("careful_step", "The failed step returned")
def first_trial(error, gradient, w, rate):
    """The rate is right, but the weights come from your first try."""
    return w - rate * gradient(w), working_rate(error, gradient, w, rate)


@mistake("careful_step", "The error returned for the rate")
def error_second(error, gradient, w, rate):
    """The weights are right. The second of the pair is the rate that worked."""
    new = w - working_rate(error, gradient, w, rate) * gradient(w)
    return new, error(new)


@also_right("careful_step")
def until_it_helps(error, gradient, w, rate):
    while True:
        trial = w - rate * gradient(w)
        if error(trial) < error(w):
            return [trial, rate]
        rate *= 0.5


@hidden("careful_step")
def leaps(rng):
    for size, rate in [(1, 0.1), (2, 3), (4, 40), (3, 5000)]:
        yield {**bowl(rng, size), "rate": rate * rng.uniform(0.5, 1)}


# Exercise 8


def by_groups(gradient, w, X, d, rate, size):
    for end in range(size, len(X) + size, size):
        w = w - rate * gradient(w, X[end - size : end], d[end - size : end])
    return w


@mistake("one_epoch", "Batch, not incremental")
def always_batch(gradient, w, X, d, rate, size):
    """All the examples are judged by the starting weights. Each group should meet the weights that
    the group before it left."""
    return w - rate * gradient(w, X, d)


@mistake("one_epoch", "Always incremental")
def always_incremental(gradient, w, X, d, rate, size):
    """You step after every example, whatever `size` is. A group shares one step."""
    return by_groups(gradient, w, X, d, rate, 1)


@mistake("one_epoch", "Uphill")
def epoch_uphill(gradient, w, X, d, rate, size):
    """Your steps follow the gradient, which points uphill."""
    return by_groups(gradient, w, X, d, -rate, size)


@mistake("one_epoch", "Rate ignored")
def epoch_no_rate(gradient, w, X, d, rate, size):
    """Your steps are the same whatever `rate` is."""
    return by_groups(gradient, w, X, d, 1, size)


@mistake("one_epoch", "Last group dropped")
def remainder_dropped(gradient, w, X, d, rate, size):
    """When `size` does not divide the number of rows, the rows left over still get a step."""
    whole = len(X) // size * size
    return by_groups(gradient, w, X[:whole], d[:whole], rate, size)


@mistake("one_epoch", "Mean for sum")
def group_mean(gradient, w, X, d, rate, size):
    """You divide by the number of rows in the group. Its gradient is used just as it comes."""
    return by_groups(lambda at, A, t: gradient(at, A, t) / len(A), w, X, d, rate, size)


@mistake("one_epoch", "Divided by size")
def over_size(gradient, w, X, d, rate, size):
    """You divide by `size`. A group's gradient is a sum, and is used just as it comes."""
    return by_groups(gradient, w, X, d, rate / size, size)


@mistake("one_epoch", "Groups overlap")
def overlapping(gradient, w, X, d, rate, size):
    """Each group starts one row after the last one did. It should start where the last one
    ended."""
    for i in range(len(X)):
        w = w - rate * gradient(w, X[i : i + size], d[i : i + size])
    return w


@mistake("one_epoch", "Every step uses all the rows")
def whole_table(gradient, w, X, d, rate, size):
    """The number of steps is right, but each should see only its own group of examples."""
    for _ in range(0, len(X), size):
        w = w - rate * gradient(w, X, d)
    return w


@mistake("one_epoch", "Only the first group")
def first_group(gradient, w, X, d, rate, size):
    """Only your first step has any effect. Is the `return` inside the loop? Or are the later slices
    empty, because their end does not move on with their start?"""
    return w - rate * gradient(w, X[:size], d[:size])


@mistake("one_epoch", "Only the last step kept")
def last_group(gradient, w, X, d, rate, size):
    """Every step starts from the original `w`, so only the last one counts. Carry the weights
    over."""
    first = (len(X) - 1) // size * size
    return w - rate * gradient(w, X[first:], d[first:])


@mistake("one_epoch", "Only the first row of each group")
def group_leaders(gradient, w, X, d, rate, size):
    """The groups start in the right places, but each step sees only one example."""
    for i in range(0, len(X), size):
        w = w - rate * gradient(w, X[i : i + 1], d[i : i + 1])
    return w


@mistake("one_epoch", "Groups one row short")
def short_groups(gradient, w, X, d, rate, size):
    """A slice already stops before its end, so there is no need to take 1 off."""
    for i in range(0, len(X), size):
        w = w - rate * gradient(w, X[i : i + size - 1], d[i : i + size - 1])
    return w


@mistake("one_epoch", "Groups one row long")
def long_groups(gradient, w, X, d, rate, size):
    """Each group takes a row of the next. A slice from i to i + k holds k rows."""
    for i in range(0, len(X), size):
        w = w - rate * gradient(w, X[i : i + size + 1], d[i : i + size + 1])
    return w


@mistake("one_epoch", "Stops a group early")
def early_stop(gradient, w, X, d, rate, size):
    """The last group gets no step. `range` already stops before its end."""
    for i in range(0, len(X) - size, size):
        w = w - rate * gradient(w, X[i : i + size], d[i : i + size])
    return w


@mistake("one_epoch", "Group number used as a row number")
def group_numbers(gradient, w, X, d, rate, size):
    """Group 1 does not start at row 1. How many rows come before it?"""
    for i in range(len(X) // size):
        w = w - rate * gradient(w, X[i : i + size], d[i : i + size])
    return w


@mistake("one_epoch", "Counts the weights, not the examples")
def by_columns(gradient, w, X, d, rate, size):
    """Your loop runs to the number of columns of `X`. The examples are its rows."""
    for i in range(0, len(w), size):
        w = w - rate * gradient(w, X[i : i + size], d[i : i + size])
    return w


@mistake("one_epoch", "size taken for the number of groups")
def size_groups(gradient, w, X, d, rate, size):
    """`size` is the number of examples in a group, not the number of groups."""
    for group in np.array_split(np.arange(len(X)), size):
        w = w - rate * gradient(w, X[group], d[group])
    return w


@mistake("one_epoch", "A linear unit written in")
def own_gradient(gradient, w, X, d, rate, size):
    """You work out a linear unit's gradient yourself. Call `gradient`: the unit may be another."""
    for first in range(0, len(X), size):
        rows, targets = X[first : first + size], d[first : first + size]
        w = w + rate * (targets - rows @ w) @ rows
    return w


@also_right("one_epoch")
def eating_the_table(gradient, w, X, d, rate, size):
    w = w.copy()
    while len(X):
        w -= rate * gradient(w, X[:size], d[:size])
        X, d = X[size:], d[size:]
    return w


@hidden("one_epoch")
def epochs(rng):
    for case, size in zip(training_sets(rng), (4, 1, 3, 4), strict=True):
        yield {**case, "rate": rng.uniform(0.01, 0.1), "size": size}


# Exercise 9


@mistake("standardise", "One mean for the whole table")
def no_axis(X):
    """Your columns keep their different scales. Each needs its own mean and standard deviation."""
    return (X - X.mean()) / X.std()


@mistake("standardise", "One deviation for the whole table")
def one_deviation(X):
    """The columns are centred, but all divided by the same number. Each needs its own."""
    return (X - X.mean(axis=0)) / X.std()


@mistake("standardise", "Rows, not columns")
def by_rows(X):
    """You standardise each example. An input is a column, so average down the rows."""
    return (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)


@mistake("standardise", "Divided by the variance")
def variance(X):
    """That is the mean squared distance. The standard deviation is its square root."""
    return (X - X.mean(axis=0)) / X.var(axis=0)


@mistake("standardise", "Not centred")
def uncentred(X):
    """The spread is right, but the columns' means are not 0."""
    return X / X.std(axis=0)


@mistake("standardise", "Not scaled")
def unscaled(X):
    """The means are 0, but the columns keep their old spread."""
    return X - X.mean(axis=0)


@mistake("standardise", "Only the mean is divided")
def brackets(X):
    """Python divides before it subtracts. The whole difference has to be divided."""
    return X - X.mean(axis=0) / X.std(axis=0)


@mistake("standardise", "Divided by n − 1")
def sample_deviation(X):
    """Statisticians often divide by n − 1 inside the root. Here it is a plain mean over the n
    rows."""
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@mistake("standardise", "Squeezed between 0 and 1")
def min_max(X):
    """That is another way to scale. Standardising uses the mean and the standard deviation."""
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


@mistake("standardise", "Centred on the whole table's mean")
def one_mean(X):
    """The spread is right, but the same number is taken from every column. Each needs its own
    mean."""
    return (X - X.mean()) / X.std(axis=0)


@mistake("standardise", "Divided before centring")
def divided_first(X):
    """After you divide, the old mean is no longer the mean. Subtract it first."""
    return X / X.std(axis=0) - X.mean(axis=0)


@mistake("standardise", "Sum for mean inside the root")
def root_sum(X):
    """The standard deviation is the root of the mean squared distance, not of the total."""
    return (X - X.mean(axis=0)) / (X.std(axis=0) * np.sqrt(len(X)))


@mistake("standardise", "Multiplied by the deviation")
def times_deviation(X):
    """A wide column has become wider still. It should shrink."""
    return (X - X.mean(axis=0)) * X.std(axis=0)


@mistake("standardise", "Augmented too")
def with_ones(X):
    """The columns are right. Leave the constant input to `augment`, afterwards."""
    return augment((X - X.mean(axis=0)) / X.std(axis=0))


@also_right("standardise")
def column_by_column(X):
    centred = [column - sum(column) / len(column) for column in X.T]
    return np.transpose([column / np.sqrt(np.mean(column**2)) for column in centred])


@hidden("standardise")
def tables(rng):
    for rows, columns in [(5, 1), (3, 3), (20, 4)]:
        yield {"X": rng.normal(50, 10, (rows, columns)) * rng.uniform(0.1, 30, columns)}


# Exercise 10: its judge gives the hints.


@mistake("vowel_rate", "Too slow")
def timid():
    return 0.01


@mistake("vowel_rate", "Overshoots onto flat ground")
def reckless():
    return 3


@mistake("vowel_rate", "Not a positive rate")
def negative():
    return -0.1


@also_right("vowel_rate")
def a_little_slower():
    return 0.1
