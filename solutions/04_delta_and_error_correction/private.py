"""Known mistakes, other right answers and hidden cases of notebook 04. Never released."""

import math

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import rules, units
from nnkit.units import augment

# Exercise 1


@mistake("sigmoid", "The exponent's sign")
def mirrored(s):
    """Your curve falls from 1 to 0. For a large positive s the denominator should be close to 1:
    what does that ask of the exponent?"""
    return 1 / (1 + np.exp(s))


@mistake("sigmoid", "Overflow to nan")
def overflowing(s):
    """Your formula is right on paper, but at s = 1000 it divides inf by inf. Which of the two forms
    is safe for a positive s?"""
    return np.exp(s) / (1 + np.exp(s))


@mistake("sigmoid", "Brackets missing")
def unbracketed(s):
    """Division comes before addition, so you divide 1 by 1 and then add. The whole sum belongs in
    the denominator."""
    return 1 / 1 + np.exp(-s)


@mistake("sigmoid", "A minus in the denominator")
def minus(s):
    """Your denominator is 0 at s = 0, where the output should be ½. Check the sign between its two
    terms."""
    return 1 / (1 - np.exp(-s))


@mistake("sigmoid", "Negative sums mirrored")
def folded(s):
    """You give −s the same output as s. Using the size of s keeps exp safe, but negative sums then
    need the other form."""
    return 1 / (1 + np.exp(-np.abs(s)))


@mistake("sigmoid", "One `if` for a whole array")
def branching(s):
    """`if` needs a single truth value, and `s` holds many sums. Choose entry by entry, with a mask
    or `np.where`."""
    if s >= 0:
        return 1 / (1 + np.exp(-s))
    return np.exp(s) / (1 + np.exp(s))


@mistake("sigmoid", "math.exp takes one number")
def scalar_only(s):
    """`s` is an array. NumPy's own exp works on every entry at once."""
    return 1 / (1 + math.exp(-s))


@mistake("sigmoid", "Positive sums mirrored")
def folded_down(s):
    """You give s the same output as −s, so yours never rises above ½. Each sign of s needs its own
    form."""
    return 1 / (1 + np.exp(np.abs(s)))


@mistake("sigmoid", "The two forms mixed")
def mixed_forms(s):
    """Your output can pass 1. In the second form, the top and the bottom have the same exponent."""
    return np.exp(s) / (1 + np.exp(-s))


@mistake("sigmoid", "Negative sums mirrored, then negated")
def odd(s):
    """The sigmoid is never negative. The outputs at s and −s add up to 1, not to 0."""
    return np.where(s >= 0, 1, -1) / (1 + np.exp(-np.abs(s)))


@mistake("sigmoid", "Sums clipped too tightly")
def clipped_tightly(s):
    """Your curve goes flat while the true one is still measurably short of 0 and 1. How large an
    exponent can a computer take?"""
    return 1 / (1 + np.exp(-np.clip(s, -10, 10)))


@also_right("sigmoid")
def with_a_warning(s):
    return 1 / (1 + np.exp(-s))


@also_right("sigmoid")
def clipped(s):
    return 1 / (1 + np.exp(-np.clip(s, -500, 500)))


@also_right("sigmoid")
def two_forms(s):
    small = np.exp(-np.abs(s))
    return np.where(s >= 0, 1 / (1 + small), small / (1 + small))


@hidden("sigmoid", "moderate sums")
def moderate_sums(rng):
    for shape in [(1,), (9,), (3, 4), (2, 2, 2)]:
        yield {"s": rng.uniform(-8, 8, shape)}


@hidden("sigmoid", "huge sums too")
def huge_sums(rng):
    yield {"s": np.outer([-1, 1], [*rng.uniform(750, 1000, 2), *rng.uniform(0, 12, 3)])}


# Exercise 2


@mistake("f_now", "The sum, not the output")
def hand_sum():
    """That is the weighted sum s. The output is its sigmoid."""
    return 2


@mistake("f_now", "The exponent's sign")
def hand_mirrored():
    """The sum is positive, so the output must be above ½. Check the sign in the exponent."""
    return 0.1192


@mistake("f_now", "Bias left out")
def hand_no_bias():
    """The example is augmented with a constant 1, so the third weight joins the sum."""
    return 0.8176


@mistake("f_now", "The decision, not the output")
def hand_decision():
    """A TLU would put out 1. A sigmoid unit puts out a number between 0 and 1."""
    return 1


@mistake("f_now", "Bias subtracted")
def hand_bias_subtracted():
    """The third weight is already −θ. Add it like the others."""
    return 0.7311


@mistake("f_now", "A weight's minus sign lost")
def hand_lost_minus():
    """The second weight is negative, so its input lowers the sum."""
    return 0.9526


@mistake("slope_now", "s (1 − s)")
def hand_slope_of_sum():
    """The sigmoid always rises, so its slope is positive. The formula takes the output f, not the
    sum s."""
    return -2


@mistake("slope_now", "Sigmoid applied twice")
def hand_twice():
    """f has already been through the sigmoid. Put it into the slope as it is."""
    return 0.2072


@mistake("slope_now", "Follows from a sum without the bias")
def hand_slope_no_bias():
    """This is the slope at a sum that leaves out the third weight."""
    return 0.1491


@mistake("slope_now", "Follows from a subtracted bias")
def hand_slope_bias_subtracted():
    """This is the slope at a sum that takes the third weight away."""
    return 0.1966


@mistake("slope_now", "Half of the slope missing")
def hand_half_slope():
    """The slope is a product of two factors, and you have only the second."""
    return 0.1192


@mistake("slope_now", "δ, not the slope")
def hand_delta():
    """You have multiplied by the miss already. The slope is the middle link alone."""
    return 0.0925


@mistake("slope_now", "δ, not the slope")
def hand_minus_delta():
    """You have multiplied by the miss already. The slope is the middle link alone."""
    return -0.0925


@mistake("w_next", "Uphill")
def hand_uphill():
    """These weights raise f, and the target is 0. Is d − f positive or negative here?"""
    return [1.0925, -0.4538, 0.5462]


@mistake("w_next", "Slope left out")
def hand_no_slope():
    """Your step is nearly ten times too long. The chain has three links: did you use the middle
    one?"""
    return [0.1192, -0.9404, 0.0596]


@mistake("w_next", "Bias not updated")
def hand_fixed_bias():
    """The first two are right. The bias weight learns too: its input is the constant 1."""
    return [0.9075, -0.5462, 0.5]


@mistake("w_next", "Rate ignored, or a factor 2")
def hand_doubled():
    """Your step is twice ours. Did you multiply by c? No 2 belongs in the rule."""
    return [0.8150, -0.5925, 0.4075]


@mistake("w_next", "Only the change")
def hand_change():
    """This is the right change. Add it to the old weights."""
    return [-0.0925, -0.0462, -0.0462]


@mistake("w_next", "Follows from a sum without the bias")
def hand_next_no_bias():
    """The update is right for your f. Put the third weight into the sum, and do it again."""
    return [0.8781, -0.561, 0.439]


@mistake("w_next", "Follows from a subtracted bias")
def hand_next_bias_subtracted():
    """The update is right for your f. Add the third weight to the sum, and do it again."""
    return [0.8563, -0.5719, 0.4281]


@mistake("w_next", "Follows from the exponent's sign")
def hand_next_mirrored():
    """The update is right for an output below ½. But the sum is positive."""
    return [0.9875, -0.5063, 0.4937]


@mistake("w_next", "Miss left out, or taken from the decision")
def hand_whole_miss():
    """You use a miss of −1. Measure it from the sigmoid's output."""
    return [0.895, -0.5525, 0.4475]


@mistake("w_next", "Miss measured from the sum")
def hand_miss_of_sum():
    """The miss compares the target with the output f, not with s."""
    return [0.79, -0.605, 0.395]


@mistake("w_next", "Input left out of the step")
def hand_no_input():
    """All three weights moved by the same amount. Each moves in proportion to its own input."""
    return [0.9538, -0.5462, 0.4538]


@also_right("w_next")
def rounded_on_the_way():
    return np.round(np.array([1, -0.5, 0.5]) - 0.5 * 0.881 * 0.105 * np.array([2, 1, 1]), 3)


# Exercise 3


def slope(s):
    return units.sigmoid(s) * units.sigmoid(-s)


def miss(w, x, d):
    return d - units.sigmoid(w @ x)


@mistake("delta_step", "f (1 − f) missing")
def no_slope(w, x, d, rate):
    """Your step is at least four times too long. The weight acts on E through s and then f: which
    link of the chain have you left out?"""
    return w + rate * miss(w, x, d) * x


@mistake("delta_step", "Sigmoid applied twice")
def twice(w, x, d, rate):
    """You take the slope at f as if f were a sum. It has already been through the sigmoid, and goes
    into the formula as it is."""
    return w + rate * miss(w, x, d) * slope(units.sigmoid(w @ x)) * x


@mistake("delta_step", "s (1 − s)")
def slope_of_sum(w, x, d, rate):
    """You put the weighted sum into the formula for the slope. That formula is written in terms of
    the output."""
    return w + rate * miss(w, x, d) * (w @ x) * (1 - w @ x) * x


@mistake("delta_step", "No sigmoid at all")
def never_squashed(w, x, d, rate):
    """Your f is the weighted sum, as in an Adaline. This unit passes the sum through the sigmoid
    first."""
    return w + rate * (d - w @ x) * (w @ x) * (1 - w @ x) * x


@mistake("delta_step", "The Widrow-Hoff rule")
def adaline(w, x, d, rate):
    """This is notebook 3's rule. A sigmoid unit has another output, and one more link in its
    chain."""
    return w + rate * (d - w @ x) * x


@mistake("delta_step", "Miss measured from the sum")
def miss_of_sum(w, x, d, rate):
    """The slope is right, but the miss should compare the target with the output f, not with s."""
    return w + rate * (d - w @ x) * slope(w @ x) * x


@mistake("delta_step", "Output thresholded")
def decided(w, x, d, rate):
    """You measure the miss from the 0/1 decision. The delta rule measures it from the sigmoid's
    output."""
    return w + rate * (d - (w @ x >= 0)) * slope(w @ x) * x


@mistake("delta_step", "The exponent's sign")
def mirrored_output(w, x, d, rate):
    """Your f falls as the sum rises. Check the exponent, or call `units.sigmoid`."""
    return w + rate * (d - units.sigmoid(-w @ x)) * slope(w @ x) * x


@mistake("delta_step", "Uphill")
def uphill(w, x, d, rate):
    """Your step moves the output away from the target. When f is too low, should the weights gain
    some of x, or lose it?"""
    return w - rate * miss(w, x, d) * slope(w @ x) * x


@mistake("delta_step", "A factor 2 from ε = (d − f)²")
def doubled(w, x, d, rate):
    """Your step is twice as long as it should be. The ½ in E cancels the 2 from the square."""
    return w + 2 * rate * miss(w, x, d) * slope(w @ x) * x


@mistake("delta_step", "Rate ignored")
def no_rate(w, x, d, rate):
    """The direction is right, but the step is the same length whatever `rate` is."""
    return w + miss(w, x, d) * slope(w @ x) * x


@mistake("delta_step", "Input left out of the step")
def no_input(w, x, d, rate):
    """Every weight moves by the same amount. The last link, ∂s/∂wᵢ, is different for each."""
    return w + rate * miss(w, x, d) * slope(w @ x)


@mistake("delta_step", "Only the change returned")
def change_only(w, x, d, rate):
    """This is the right change, but the exercise asks for the weights after it."""
    return rate * miss(w, x, d) * slope(w @ x) * x


@mistake("delta_step", "Half of the slope missing")
def half_slope(w, x, d, rate):
    """The slope is a product of two factors, and you have only the second."""
    return w + rate * miss(w, x, d) * units.sigmoid(-w @ x) * x


@mistake("delta_step", "Products not summed")
def elementwise(w, x, d, rate):
    """`w * x` is an array of products. The sum s is one number."""
    return w + rate * (d - units.sigmoid(w * x)) * slope(w * x) * x


@mistake("delta_step", "Half of the slope missing")
def other_half_slope(w, x, d, rate):
    """The slope is a product of two factors, and you have only the first."""
    return w + rate * miss(w, x, d) * units.sigmoid(w @ x) * x


@mistake("delta_step", "Miss left out")
def no_miss(w, x, d, rate):
    """Your step is the same whatever the target is. Which link of the chain holds d?"""
    return w + rate * slope(w @ x) * x


@mistake("delta_step", "Brackets missing round the miss")
def loose_miss(w, x, d, rate):
    """Only f is multiplied by the slope. The whole miss should be."""
    return w + rate * (d - units.sigmoid(w @ x) * slope(w @ x)) * x


@mistake("delta_step", "Weights in place of the input")
def times_w(w, x, d, rate):
    """Your step is a multiple of `w`. What is ∂s/∂wᵢ?"""
    return w + rate * miss(w, x, d) * slope(w @ x) * w


@mistake("delta_step", "Bias not updated")
def soft_fixed_bias(w, x, d, rate):
    """The last weight never moves. It learns like the others, from its constant input."""
    return w + rate * miss(w, x, d) * slope(w @ x) * np.append(x[:-1], 0)


@mistake("delta_step", "Augmented twice")
def augmented_again(w, x, d, rate):
    """`x` already ends in its constant 1, so another makes it longer than `w`."""
    return w + rate * miss(w, augment(x), d) * augment(x)


@mistake("delta_step", "Output recomputed for each weight")
def weight_by_weight(w, x, d, rate):
    """Only your first weight is right: the later ones see an output from half-updated weights.
    Find f once, before any weight moves."""
    for axis in np.eye(len(w)):
        w = w + rate * miss(w, x, d) * slope(w @ x) * x * axis
    return w


@also_right("delta_step")
def through_delta(w, x, d, rate):
    e = math.exp(-np.dot(w, x))
    delta = (1 / (1 + e) - d) * e / (1 + e) ** 2
    return [wi - rate * delta * xi for wi, xi in zip(w, x, strict=True)]


@hidden("delta_step")
def examples(rng):
    for inputs, d in [(1, 1.0), (2, 0.0), (5, 1.0), (8, 0.0)]:
        w, x = rng.normal(size=inputs + 1) / 2, augment(rng.normal(size=inputs))
        yield {"w": w, "x": x, "d": d, "rate": rng.uniform(0.1, 0.9)}


# Exercise 4


def first_link(w, x, d):
    f = units.sigmoid(w @ x)
    return (f - d) / (f * (1 - f))


@mistake("cross_entropy_step", "Still the delta rule")
def still_delta(w, x, d, rate):
    """This descends the squared error. Work out ∂E/∂f for the new E, put it over one denominator,
    and then multiply by the slope."""
    return rules.delta_step(w, x, d, rate)


@mistake("cross_entropy_step", "Not simplified")
def uncancelled(w, x, d, rate):
    """The derivation is right, but when f rounds to 0 or 1 you divide by zero. Something cancels:
    do that on paper."""
    f = units.sigmoid(w @ x)
    return w - rate * first_link(w, x, d) * f * (1 - f) * x


@mistake("cross_entropy_step", "Middle link missing")
def first_link_only(w, x, d, rate):
    """You have ∂E/∂f and ∂s/∂w. The sigmoid is still between them."""
    return w - rate * first_link(w, x, d) * x


@mistake("cross_entropy_step", "Uphill")
def entropy_uphill(w, x, d, rate):
    """You step along the gradient, which raises E. Step against it."""
    return w - rate * miss(w, x, d) * x


@mistake("cross_entropy_step", "Sign of the second logarithm")
def inner_sign(w, x, d, rate):
    """It is right for d = 1 and backwards for d = 0. Differentiating ln(1 − f) brings out a minus
    sign from the inside."""
    return w + rate * np.abs(miss(w, x, d)) * x


@mistake("cross_entropy_step", "No sigmoid at all")
def entropy_linear(w, x, d, rate):
    """The form is right, but your f is the weighted sum. This is still a sigmoid unit."""
    return w + rate * (d - w @ x) * x


@mistake("cross_entropy_step", "Only the first term")
def first_term(w, x, d, rate):
    """An example with d = 0 teaches your unit nothing. E has two terms: differentiate both."""
    return w + rate * d * miss(w, x, d) * x


@mistake("cross_entropy_step", "Rate ignored")
def entropy_no_rate(w, x, d, rate):
    """The direction is right, but the step is the same length whatever `rate` is."""
    return w + miss(w, x, d) * x


@mistake("cross_entropy_step", "Input left out of the step")
def entropy_no_input(w, x, d, rate):
    """Every weight moves by the same amount. The last link, ∂s/∂wᵢ, is different for each."""
    return w + rate * miss(w, x, d)


@mistake("cross_entropy_step", "Only the change returned")
def entropy_change_only(w, x, d, rate):
    """This is the right change, but the exercise asks for the weights after it."""
    return rate * miss(w, x, d) * x


@mistake("cross_entropy_step", "Products not summed")
def entropy_elementwise(w, x, d, rate):
    """`w * x` is an array of products. The sum s is one number."""
    return w + rate * (d - units.sigmoid(w * x)) * x


@mistake("cross_entropy_step", "Output thresholded")
def entropy_decided(w, x, d, rate):
    """The form is right, but your f is the 0/1 decision. This is still a sigmoid unit."""
    return w + rate * (d - (w @ x >= 0)) * x


@mistake("cross_entropy_step", "Sign of the first logarithm")
def outer_sign(w, x, d, rate):
    """It is right for d = 0 and backwards for d = 1. Follow the minus sign at the front of E."""
    return w - rate * np.abs(miss(w, x, d)) * x


@mistake("cross_entropy_step", "A small number added, in place of simplifying")
def padded(w, x, d, rate):
    """The derivation is right, but a saturated unit that is wrong does not move: your slope has
    rounded to 0. Something cancels: do that on paper."""
    f = units.sigmoid(w @ x)
    return w + rate * (d - f) / (f * (1 - f) + 1e-12) * f * (1 - f) * x


@also_right("cross_entropy_step")
def term_by_term(w, x, d, rate):
    f = 1 / (1 + np.exp(-w @ x))
    return w + rate * (d * (1 - f) - (1 - d) * f) * x


@hidden("cross_entropy_step")
def saturated_too(rng):
    for case in examples(rng):
        yield case
        yield {**case, "w": case["w"] * 200 / (case["w"] @ case["x"])}


# Exercise 5


@mistake("four_outputs", "A tie does not fire")
def hand_strict():
    """The first sum is exactly 0, and a tie fires."""
    return [0, 0, 1, 1]


@mistake("four_outputs", "Stale predictions")
def hand_stale():
    """You judged all four with the starting weights. Each example meets the weights that the one
    before it left."""
    return [1, 1, 1, 1]


@mistake("four_outputs", "Outputs after the update")
def hand_targets():
    """These are the targets. Give what the unit put out when it met each example, before any
    correction."""
    return [0, 1, 0, 1]


@mistake("four_outputs", "Bias left out")
def hand_outputs_no_bias():
    """The first correction changes the bias weight too, and that decides the second output."""
    return [1, 1, 0, 1]


@mistake("four_outputs", "Sums, not outputs")
def hand_sums():
    """These are the weighted sums. A TLU turns each into 0 or 1."""
    return [0, -1, 0, 5]


@mistake("four_outputs", "Misses, not outputs")
def hand_misses():
    """These are the values of d − f. Give f itself."""
    return [-1, 1, -1, 0]


@mistake("four_outputs", "The second tie does not fire")
def hand_second_tie():
    """Work out the third sum again. What does a tie do?"""
    return [1, 0, 0, 1]


@mistake("four_outputs", "f − d")
def hand_outputs_reversed():
    """When the unit fires and should not, the weights must lose the example, not gain it."""
    return [1, 1, 1, 0]


@mistake("w_end", "A tie does not fire, or no bias")
def hand_end_strict():
    """Two slips end here. Did the first example, whose sum is exactly 0, fire? And did each
    correction change the bias weight too?"""
    return [-1, -2, 0]


@mistake("w_end", "Stale predictions")
def hand_end_stale():
    """You judged all four with the starting weights. Each example meets the weights that the one
    before it left."""
    return [-4, -3, -2]


@mistake("w_end", "Updating on a correct example")
def hand_end_always():
    """The unit gets the last example right, so that one changes nothing."""
    return [-3, -5, 0]


@mistake("w_end", "Bias not updated")
def hand_end_bias():
    """The bias weight is corrected with the others: its input is the constant 1."""
    return [-2, -4, 0]


@mistake("w_end", "f − d")
def hand_end_reversed():
    """When the unit fires and should not, the weights must lose the example, not gain it."""
    return [5, 4, 1]


@mistake("w_end", "The third example not corrected")
def hand_end_second_tie():
    """These are the weights after two examples. Work out the third sum again: what does a tie
    do?"""
    return [1, -3, 0]


@mistake("w_end", "Bias first")
def hand_end_bias_first():
    """The numbers are right, but the bias weight goes last."""
    return [-1, -2, -4]


@also_right("w_end")
def hand_as_sum():
    return -augment([1, 2]) + augment([2, -1]) - augment([3, 1])


# Exercise 6


@mistake("error_correction_step", "f − d")
def reversed_miss(w, x, d, rate):
    """Your correction pushes the sum farther the wrong way. If the unit should have fired and did
    not, must the sum rise or fall?"""
    return w + rate * ((w @ x >= 0) - d) * x


@mistake("error_correction_step", "A tie does not fire")
def strict(w, x, d, rate):
    """A sum of exactly 0 gives the output 1."""
    return w + rate * (d - (w @ x > 0)) * x


@mistake("error_correction_step", "Updating on correct examples")
def always(w, x, d, rate):
    """The weights change even when the output is right. What is the miss then?"""
    return w + rate * (2 * d - 1) * x


@mistake("error_correction_step", "No threshold")
def unthresholded(w, x, d, rate):
    """You measure the miss from the weighted sum, which is the Widrow-Hoff rule. Here f is the
    TLU's output."""
    return w + rate * (d - w @ x) * x


@mistake("error_correction_step", "A sigmoid for the threshold")
def softened(w, x, d, rate):
    """Your f lies between 0 and 1, so a correct example still moves the weights. A TLU puts out
    exactly 0 or 1."""
    return w + rate * miss(w, x, d) * x


@mistake("error_correction_step", "Outputs of ±1")
def signed_output(w, x, d, rate):
    """Your unit puts out −1 when it does not fire, which never equals a target of 0."""
    return w + rate * (d - (1 if w @ x >= 0 else -1)) * x


@mistake("error_correction_step", "np.sign for the threshold")
def by_sign(w, x, d, rate):
    """`np.sign` gives −1, 0 or 1. A TLU gives 0 for a negative sum and 1 otherwise."""
    return w + rate * (d - np.sign(w @ x)) * x


@mistake("error_correction_step", "Sum compared with ½")
def at_a_half(w, x, d, rate):
    """½ is where a sigmoid's output decides. The weighted sum decides at 0."""
    return w + rate * (d - (w @ x >= 0.5)) * x


@mistake("error_correction_step", "Target used as the sign")
def times_target(w, x, d, rate):
    """With a target of 0 your correction is zero. The form that multiplies by the target is for
    targets of ±1."""
    return w + rate * d * x * ((w @ x >= 0) != d)


@mistake("error_correction_step", "Always adds")
def only_adds(w, x, d, rate):
    """You add the example for both kinds of mistake. A unit that fired wrongly needs a lower
    sum."""
    return w + rate * x * ((w @ x >= 0) != d)


@mistake("error_correction_step", "Bias updated once for each feature")
def bias_in_loop(w, x, d, rate):
    """The bias moves too far when there are several inputs. Is its update inside the loop over the
    features? It is one weight like the others."""
    return w + rate * (d - (w @ x >= 0)) * np.append(x[:-1], len(x) - 1)


@mistake("error_correction_step", "Bias not updated")
def fixed_bias(w, x, d, rate):
    """The last weight never moves. It learns like the others, from its constant input."""
    return w + rate * (d - (w @ x >= 0)) * np.append(x[:-1], 0)


@mistake("error_correction_step", "Rate ignored")
def correction_no_rate(w, x, d, rate):
    """The direction is right, but the step is the same length whatever `rate` is."""
    return w + (d - (w @ x >= 0)) * x


@mistake("error_correction_step", "Input left out of the step")
def correction_no_input(w, x, d, rate):
    """Every weight moves by the same amount. Each should move in proportion to its own input."""
    return w + rate * (d - (w @ x >= 0))


@mistake("error_correction_step", "Nothing returned when right")
def silent(w, x, d, rate):
    """When the output is right, your function ends without a `return`. Give the weights back then
    too."""
    return w + rate * (2 * d - 1) * x if (w @ x >= 0) != d else None


@mistake("error_correction_step", "Only the change returned")
def correction_change_only(w, x, d, rate):
    """This is the right change, but the exercise asks for the weights after it."""
    return rate * (d - (w @ x >= 0)) * x


@mistake("error_correction_step", "Products not summed")
def correction_elementwise(w, x, d, rate):
    """You threshold each product in `w * x`. The sum s is one number."""
    return w + rate * (d - (w * x >= 0)) * x


@mistake("error_correction_step", "The weights never move")
def slope_kept(w, x, d, rate):
    """Have you kept the slope f (1 − f)? It is 0 for both outputs of a TLU, and this rule has none.
    If not, do you return the new weights or the old?"""
    return w


@mistake("error_correction_step", "Always subtracts")
def only_subtracts(w, x, d, rate):
    """You subtract the example for both kinds of mistake. A unit that failed to fire needs a higher
    sum."""
    return w - rate * x * ((w @ x >= 0) != d)


@mistake("error_correction_step", "Every tie is corrected")
def tie_is_wrong(w, x, d, rate):
    """A sum of exactly 0 fires, so with a target of 1 it is no mistake."""
    return w + rate * (2 * d - 1) * x * ((2 * d - 1) * (w @ x) <= 0)


@mistake("error_correction_step", "The threshold is backwards")
def fires_below(w, x, d, rate):
    """Your unit fires on the negative sums."""
    return w + rate * (d - (w @ x < 0)) * x


@also_right("error_correction_step")
def by_cases(w, x, d, rate):
    if units.threshold(w @ x) == d:
        return w
    return w + rate * x if d == 1 else w - rate * x


def halves(rng, size):
    # Halves are exact in binary, so a tie is a tie however the sum is ordered.
    return rng.integers(-4, 5, size) / 2


@hidden("error_correction_step")
def every_outcome(rng):
    for inputs, s in [(1, -0.25), (3, 0.0), (6, 0.25), (2, -3.0)]:
        w, x = halves(rng, inputs), halves(rng, inputs)
        for d in (0.0, 1.0):
            yield {"w": np.append(w, s - w @ x), "x": augment(x), "d": d, "rate": rng.random()}


# Exercise 7


def epochs(w, X, d, rate, limit, *, count=None, fires=np.greater_equal, stop=True):
    """The rule, with one piece or another replaceable."""
    counts = []
    while len(counts) < limit and not (stop and counts and counts[-1] == 0):
        misses = []
        for x, target in zip(X, d, strict=True):
            misses.append(target - fires(w @ x, 0))
            w = w + rate * misses[-1] * x
        counts.append(count(misses, w) if count else np.count_nonzero(misses))
    return w, counts


def judged_by(output, w, X, d, rate, limit):
    """The right corrections, with the mistakes counted by another `output` of the sums."""
    counts = []
    while len(counts) < limit and 0 not in counts:
        path = rules.updates(rules.error_correction_step, w, X, d, rate, 1)
        w = path[-1]
        counts.append(np.sum(output(np.sum(path[:-1] * X, axis=1)) != d))
    return w, counts


@mistake("error_correction", "Signed errors cancel")
def cancelling(w, X, d, rate, max_epochs):
    """A miss of +1 and a miss of −1 add up to 0, so you stop while the unit is still wrong. Count
    mistakes of either sign."""
    return epochs(w, X, d, rate, max_epochs, count=lambda misses, w: sum(misses))


@mistake("error_correction", "Stale predictions")
def stale(w, X, d, rate, max_epochs):
    """You compute all the outputs at the start of the epoch. Each example should meet the weights
    that the one before it left."""
    counts = []
    while len(counts) < max_epochs and 0 not in counts:
        misses = d - (X @ w >= 0)
        w = w + rate * misses @ X
        counts.append(np.count_nonzero(misses))
    return w, counts


@mistake("error_correction", "No epoch limit")
def endless(w, X, d, rate, max_epochs):
    """It stops on separable data, but on XOR no epoch is ever free of mistakes. What else should
    end the loop?"""
    return epochs(w, X, d, rate, math.inf)


@mistake("error_correction", "Never stops early")
def full_term(w, X, d, rate, max_epochs):
    """You carry on after an epoch with no mistakes. Nothing can change after that, so stop
    there."""
    return epochs(w, X, d, rate, max_epochs, stop=False)


@mistake("error_correction", "One epoch too many")
def overrun(w, X, d, rate, max_epochs):
    """When the limit ends the run, you have made one epoch more than `max_epochs`."""
    return epochs(w, X, d, rate, max_epochs + 1)


@mistake("error_correction", "One epoch too few")
def underrun(w, X, d, rate, max_epochs):
    """When the limit ends the run, you have made one epoch fewer than `max_epochs`."""
    return epochs(w, X, d, rate, max_epochs - 1)


@mistake("error_correction", "The clean epoch is not recorded")
def no_zero(w, X, d, rate, max_epochs):
    """You stop before you record the last epoch. Its count of 0 belongs in the list."""
    w, counts = epochs(w, X, d, rate, max_epochs)
    return w, [count for count in counts if count]


@mistake("error_correction", "Counted at the end of the epoch")
def recounted(w, X, d, rate, max_epochs):
    """You count what the epoch's final weights get wrong. Count the mistakes as they happen."""
    return epochs(w, X, d, rate, max_epochs, count=lambda misses, w: np.sum((X @ w >= 0) != d))


@mistake("error_correction", "Counted after the update")
def too_late(w, X, d, rate, max_epochs):
    """You test each example after its own correction, which has often fixed it. Test it first."""
    counts = []
    while len(counts) < max_epochs and 0 not in counts:
        path = rules.updates(rules.error_correction_step, w, X, d, rate, 1)[1:]
        w = path[-1]
        counts.append(np.sum((np.sum(path * X, axis=1) >= 0) != d))
    return w, counts


@mistake("error_correction", "Count never reset")
def running_total(w, X, d, rate, max_epochs):
    """Your counts only grow, so they never reach 0. Each epoch needs a fresh count."""
    w, counts = epochs(w, X, d, rate, max_epochs, stop=False)
    return w, np.cumsum(counts)


@mistake("error_correction", "A tie does not fire")
def strict_training(w, X, d, rate, max_epochs):
    """A sum of exactly 0 gives the output 1. From zero weights, the very first sum is a tie."""
    return epochs(w, X, d, rate, max_epochs, fires=np.greater)


@mistake("error_correction", "Rate ignored")
def training_no_rate(w, X, d, rate, max_epochs):
    """Your corrections are the same size whatever `rate` is."""
    return epochs(w, X, d, 1, max_epochs)


@mistake("error_correction", "Starts from zero")
def from_zero(w, X, d, rate, max_epochs):
    """Training should begin from the `w` that it is given."""
    return epochs(0 * w, X, d, rate, max_epochs)


@mistake("error_correction", "Only the weights returned")
def weights_only(w, X, d, rate, max_epochs):
    """The weights are right. Return the list of counts with them, as a pair."""
    return epochs(w, X, d, rate, max_epochs)[0]


@mistake("error_correction", "Returns after one epoch")
def first_epoch(w, X, d, rate, max_epochs):
    """The first epoch is right, and then you stop. Is the `return` or the `break` indented too
    far?"""
    return epochs(w, X, d, rate, 1)


@mistake("error_correction", "The step's result is thrown away")
def never_learns(w, X, d, rate, max_epochs):
    """Your weights never change. A step returns new weights and leaves the old ones alone: do you
    keep what it returns?"""
    return epochs(w, X, d, 0, max_epochs)


@mistake("error_correction", "The starting weights returned")
def returns_start(w, X, d, rate, max_epochs):
    """The counts are right, but the weights are those that you were given."""
    return w, epochs(w, X, d, rate, max_epochs)[1]


@mistake("error_correction", "Every epoch starts again")
def restarts(w, X, d, rate, max_epochs):
    """All your epochs are the same. Each should go on from the weights that the last one left."""
    w, counts = epochs(w, X, d, rate, 1)
    return w, counts * max_epochs


@mistake("error_correction", "The pair is the wrong way round")
def swapped(w, X, d, rate, max_epochs):
    """Both are right. The weights come first, and then the counts."""
    return epochs(w, X, d, rate, max_epochs)[::-1]


@mistake("error_correction", "One total for the list")
def one_total(w, X, d, rate, max_epochs):
    """The weights are right. Give a list with a count for each epoch, not their sum."""
    w, counts = epochs(w, X, d, rate, max_epochs)
    return w, sum(counts)


@mistake("error_correction", "Only the last count")
def last_count(w, X, d, rate, max_epochs):
    """The weights are right. Give a list with a count for every epoch, not just the last."""
    w, counts = epochs(w, X, d, rate, max_epochs)
    return w, counts[-1]


@mistake("error_correction", "Nothing returned at the limit")
def silent_at_limit(w, X, d, rate, max_epochs):
    """You return only after a clean epoch. What happens when `max_epochs` runs out first?"""
    w, counts = epochs(w, X, d, rate, max_epochs)
    return None if counts[-1] else (w, counts)


@mistake("error_correction", "Right answers counted")
def counts_right(w, X, d, rate, max_epochs):
    """You count the rows on which the output equals the target. Count the others."""
    return epochs(w, X, d, rate, max_epochs, count=lambda misses, w: misses.count(0))


@mistake("error_correction", "A tie does not fire in your count")
def strict_count(w, X, d, rate, max_epochs):
    """Your corrections and your count disagree about a sum of exactly 0. It gives the output 1."""
    return judged_by(lambda s: s > 0, w, X, d, rate, max_epochs)


@mistake("error_correction", "Sums compared with targets")
def unthresholded_count(w, X, d, rate, max_epochs):
    """You count a mistake whenever the weighted sum differs from the target. Threshold it first."""
    return judged_by(lambda s: s, w, X, d, rate, max_epochs)


@mistake("error_correction", "Outputs of ±1 in your count")
def signed_count(w, X, d, rate, max_epochs):
    """An output of −1 never equals a target of 0, so no epoch looks clean."""
    return judged_by(lambda s: np.where(s >= 0, 1, -1), w, X, d, rate, max_epochs)


@also_right("error_correction")
def by_watching_the_weights(w, X, d, rate, max_epochs):
    counts = []
    for _ in range(max_epochs):
        path = rules.updates(rules.error_correction_step, w, X, d, rate, 1)
        w = path[-1]
        counts.append(np.diff(path, axis=0).any(axis=1).sum())
        if not counts[-1]:
            break
    return [w, np.array(counts)]


@hidden("error_correction")
def training_runs(rng):
    for rows, inputs, limit, separable in [
        (1, 2, 6, True),
        (6, 1, 12, True),
        (9, 3, 1, False),
        (8, 2, 5, False),
    ]:
        X = augment(halves(rng, (rows, inputs)))
        d = units.threshold(X @ rng.normal(size=inputs + 1) if separable else rng.normal(size=rows))
        w, rate = halves(rng, inputs + 1), rng.choice([0.25, 0.5, 2.0])
        yield {"w": w, "X": X, "d": d, "rate": rate, "max_epochs": limit}


# Exercise 8


def own_side(v, X, d):
    return np.where(d == 1, X @ v, -X @ v)


@mistake("margin", "v not scaled")
def unscaled(v, X, d):
    """Doubling `v` doubles your result, though the hyperplane is the same. Scale it to length 1."""
    return own_side(v, X, d).min()


@mistake("margin", "Bias left out of the length")
def input_space(v, X, d):
    """That is notebook 1's distance, among the inputs. The proof works with augmented vectors, so
    the bias counts towards the length of `v`."""
    return own_side(v, X, d).min() / np.linalg.norm(v[:-1])


@mistake("margin", "Length squared")
def by_square(v, X, d):
    """You divide by v·v, which is the square of the length."""
    return own_side(v, X, d).min() / (v @ v)


@mistake("margin", "Targets used as signs")
def zero_one_signs(v, X, d):
    """A target of 0 wipes out its example. Turn the targets into signs of −1 and +1 first."""
    return np.min(d * (X @ v)) / np.linalg.norm(v)


@mistake("margin", "Side ignored")
def unsigned(v, X, d):
    """You take the size of each distance, so an example on the wrong side counts as safe. Use its
    target to give it a sign."""
    return np.abs(X @ v).min() / np.linalg.norm(v)


@mistake("margin", "Targets ignored")
def no_signs(v, X, d):
    """An example of class 0 should have a negative sum, and is then on its own side. Bring in the
    sign y."""
    return np.min(X @ v) / np.linalg.norm(v)


@mistake("margin", "The best example, not the worst")
def farthest(v, X, d):
    """The proof needs a distance that every example reaches."""
    return own_side(v, X, d).max() / np.linalg.norm(v)


@mistake("margin", "Signs the wrong way round")
def flipped(v, X, d):
    """y is +1 for the target 1, and −1 for the target 0."""
    return own_side(v, X, 1 - d).min() / np.linalg.norm(v)


@mistake("margin", "One value for each example")
def all_margins(v, X, d):
    """These are right for the single examples. The margin is one number: which of them?"""
    return own_side(v, X, d) / np.linalg.norm(v)


@mistake("margin", "The average, not the worst")
def average(v, X, d):
    """The proof needs a distance that every example reaches."""
    return own_side(v, X, d).mean() / np.linalg.norm(v)


@mistake("margin", "The position, not the distance")
def worst_position(v, X, d):
    """This is which example is worst. Return how far it lies on its own side."""
    return own_side(v, X, d).argmin()


@mistake("margin", "The sign is dropped at the end")
def size_of_worst(v, X, d):
    """When an example is on the wrong side, the margin should be negative."""
    return abs(own_side(v, X, d).min()) / np.linalg.norm(v)


@mistake("margin", "Signs of ±½")
def half_signs(v, X, d):
    """Your margin is half the true one. y is −1 or +1."""
    return np.min((d - 0.5) * (X @ v)) / np.linalg.norm(v)


@mistake("margin", "The examples are scaled too")
def cosines(v, X, d):
    """Only `v` is scaled to length 1. The examples keep their lengths."""
    return np.min(own_side(v, X, d) / np.linalg.norm(X, axis=1)) / np.linalg.norm(v)


@also_right("margin")
def row_by_row(v, X, d):
    unit = v / math.sqrt(v @ v)
    return min(x @ unit if target else -x @ unit for x, target in zip(X, d, strict=True))


@mistake("mistake_bound", "Not squared")
def unsquared(X, gamma):
    """R/γ limits √k. The exercise asks for the limit on k."""
    return np.linalg.norm(X, axis=1).max() / gamma


@mistake("mistake_bound", "Margin not squared")
def half_squared(X, gamma):
    """The square covers the margin as well as the radius."""
    return np.sum(X**2, axis=1).max() / gamma


@mistake("mistake_bound", "Radius squared twice")
def fourth_power(X, gamma):
    """A sum of squares is already the square of a length."""
    return (np.sum(X**2, axis=1).max() / gamma) ** 2


@mistake("mistake_bound", "Length of the whole matrix")
def whole_matrix(X, gamma):
    """Without an axis, `np.linalg.norm` pools all the rows. R is the length of the longest one."""
    return (np.linalg.norm(X) / gamma) ** 2


@mistake("mistake_bound", "Columns for rows")
def columns(X, gamma):
    """You measure the columns. An example is a row."""
    return (np.linalg.norm(X, axis=0).max() / gamma) ** 2


@mistake("mistake_bound", "Constant input left out")
def unaugmented(X, gamma):
    """A correction adds the whole augmented example, so its final 1 counts towards R."""
    return (np.linalg.norm(X[:, :-1], axis=1).max() / gamma) ** 2


@mistake("mistake_bound", "Largest entry for longest row")
def largest_entry(X, gamma):
    """R is the length of a whole example, not the size of one input."""
    return (np.abs(X).max() / gamma) ** 2


@mistake("mistake_bound", "Upside down")
def inverted(X, gamma):
    """A wider margin should allow fewer mistakes, and yours allows more."""
    return (gamma / np.linalg.norm(X, axis=1).max()) ** 2


@mistake("mistake_bound", "Radius not squared")
def other_half_squared(X, gamma):
    """The square covers the radius as well as the margin. Are the brackets there?"""
    return np.linalg.norm(X, axis=1).max() / gamma**2


@mistake("mistake_bound", "The shortest example")
def shortest(X, gamma):
    """R has to cover every correction, so it is the greatest length."""
    return (np.linalg.norm(X, axis=1).min() / gamma) ** 2


@mistake("mistake_bound", "The average length")
def mean_length(X, gamma):
    """R has to cover every correction, so it is the greatest length."""
    return (np.linalg.norm(X, axis=1).mean() / gamma) ** 2


@mistake("mistake_bound", "One value for each example")
def all_bounds(X, gamma):
    """You have a length for every row. R is one number: which of them?"""
    return (np.linalg.norm(X, axis=1) / gamma) ** 2


@mistake("mistake_bound", "Augmented twice")
def augmented_twice(X, gamma):
    """The rows of `X` already end in their constant 1."""
    return (np.linalg.norm(augment(X), axis=1).max() / gamma) ** 2


@mistake("mistake_bound", "Rounded")
def rounded_down(X, gamma):
    """The exercise asks for the bound as it is, with its fraction."""
    return math.floor(np.sum(X**2, axis=1).max() / gamma**2)


@mistake("mistake_bound", "Rounded")
def rounded_up(X, gamma):
    """The exercise asks for the bound as it is, with its fraction."""
    return math.ceil(np.sum(X**2, axis=1).max() / gamma**2)


@also_right("mistake_bound")
def without_roots(X, gamma):
    return max(x @ x for x in X) / gamma / gamma


@hidden("margin")
def hyperplanes(rng):
    for rows, inputs, side in [(1, 1, 1), (8, 2, 1), (20, 5, 1), (6, 3, -1)]:
        v, X = rng.normal(size=inputs + 1), augment(rng.normal(size=(rows, inputs)))
        yield {"v": v, "X": X, "d": units.threshold(side * X @ v)}


@hidden("mistake_bound")
def radii(rng):
    for case in hyperplanes(rng):
        yield {"X": case["X"], "gamma": rng.uniform(0.05, 0.9)}


# Exercise 9: its judge gives the hints.


@mistake("slow_pair", "Not both on one side of zero")
def straddling():
    return [-0.5, 0.5]


@mistake("slow_pair", "Too close together")
def touching():
    return [5, 5.01]


@mistake("slow_pair", "Not slow enough yet")
def near_the_origin():
    return [1, 2]


@mistake("slow_pair", "Out of bounds")
def far_away():
    return [100, 101]


@also_right("slow_pair")
def on_the_left():
    return (-8.9, -9.9)


# Exercise 10


def wrong_counts(path, X, d):
    return np.array([np.sum(units.threshold(X @ w) != d) for w in path])


@mistake("pocket", "The last of the best")
def latest(path, X, d):
    """When two rows are equally good you keep the later one. Replace what is in the pocket only
    with something strictly better."""
    return path[::-1][wrong_counts(path, X, d)[::-1].argmin()]


@mistake("pocket", "The worst row")
def worst(path, X, d):
    """This row makes the most wrong decisions. Are you counting the right ones, or taking the
    largest count?"""
    return path[wrong_counts(path, X, d).argmax()]


@mistake("pocket", "The position, not the weights")
def position(path, X, d):
    """This is where the best row is. Return the row itself."""
    return wrong_counts(path, X, d).argmin()


@mistake("pocket", "The count, not the weights")
def fewest(path, X, d):
    """This is how many decisions the best row gets wrong. Return the row itself."""
    return wrong_counts(path, X, d).min()


@mistake("pocket", "A tie does not fire")
def pocket_strict(path, X, d):
    """A sum of exactly 0 gives the output 1."""
    return path[np.sum((path @ X.T > 0) != d, axis=1).argmin()]


@mistake("pocket", "Signed errors cancel")
def pocket_signed(path, X, d):
    """Misses of +1 and −1 cancel in your total. Count mistakes of either sign."""
    return path[np.sum(d - (path @ X.T >= 0), axis=1).argmin()]


@mistake("pocket", "Always the last row")
def final_row(path, X, d):
    """You return the final weights. If you loop, do you update the best count as well as the best
    row?"""
    return path[-1]


@mistake("pocket", "Always the first row")
def first_row(path, X, d):
    """No later row ever wins. Are you comparing 0/1 decisions with the targets, and keeping the
    better row?"""
    return path[0]


@mistake("pocket", "Squared error for wrong decisions")
def least_squared(path, X, d):
    """You choose by how far the sums are from the targets. Threshold them, and count the wrong
    decisions."""
    return path[np.sum((d - path @ X.T) ** 2, axis=1).argmin()]


@mistake("pocket", "Sum compared with ½")
def pocket_at_a_half(path, X, d):
    """½ is where a sigmoid's output decides. The weighted sum decides at 0."""
    return path[np.sum((path @ X.T >= 0.5) != d, axis=1).argmin()]


@mistake("pocket", "Outputs of ±1")
def pocket_signs(path, X, d):
    """An output of −1 never equals a target of 0, so every example of class 0 counts as wrong."""
    return path[np.sum(np.where(path @ X.T >= 0, 1, -1) != d, axis=1).argmin()]


@mistake("pocket", "A row of X returned")
def example_returned(path, X, d):
    """You find the right position, and then look it up in the examples."""
    return X[wrong_counts(path, X, d).argmin()]


@also_right("pocket")
def as_it_goes(path, X, d):
    return min(path, key=lambda w: np.count_nonzero((X @ w >= 0) != d))


@hidden("pocket")
def visits(rng):
    for visited, rows, inputs in [(1, 4, 2), (7, 7, 1), (30, 6, 2), (12, 25, 4)]:
        X, d = augment(halves(rng, (rows, inputs))), rng.choice([0.0, 1.0], rows)
        yield {"path": halves(rng, (visited, inputs + 1)), "X": X, "d": d}
