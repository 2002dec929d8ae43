"""Known mistakes, other right answers and hidden cases of notebook 04. Never released."""

import math

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import rules, units
from nnkit.units import augment

MISTAKES = mistakes("""
[sigmoid]
The curve falls `s, 0` -> `-s, 0`  Yours runs from 1 down to 0, as the sigmoid of −s would. A large
    positive s should give nearly 1. One cause: the exponent's sign.
Overflow to nan -> `np.exp(s) / (1 + np.exp(s))`  At s = 1000 you get nan. Which of the two forms is
    safe for a positive s? One cause: inf is divided by inf.
Only the denominator -> `1 / 1 + np.exp(-s)`  This is 1 + e⁻ˢ, which is never below 1. That whole
    sum belongs under the line. One cause: missing brackets, as division comes before addition.
A minus in the denominator -> `1 / (1 - np.exp(-s))`  Your denominator is 0 at s = 0, where the
    output should be ½. Check the sign between its two terms.
Negative sums mirrored `np.exp(np.minimum(s, 0))` -> `1`  You give −s the same output as s. Using
    the size of s keeps exp safe, but negative sums then need the other form.
An array where one number belongs -> `1 / (1 + math.exp(-s))`
    `s` holds many sums. One cause: `math.exp`. NumPy's own works on every entry at once.
Positive sums mirrored -> `1 / (1 + np.exp(np.abs(s)))`  You give s the same output as −s, so yours
    never rises above ½. Each sign of s needs its own form.
The two forms mixed `np.minimum(s, 0)` -> `np.minimum(s, 0) + s`
    Your output can pass 1. In the second form, the top and the bottom have the same exponent.
The two forms mixed -> `np.where(s >= 0, 1, np.exp(s)) / (1 + np.exp(-s))`
    For negative sums, the top and the bottom should have the same exponent.
Negative sums mirrored, then negated `np.exp(np.minimum(s, 0))` -> `np.where(s >= 0, 1, -1)`
    The sigmoid is never negative. The outputs at s and −s add up to 1, not to 0.
Sums clipped too tightly -> `1 / (1 + np.exp(-np.clip(s, -10, 10)))`  Your curve goes flat while the
    true one is still measurably short of 0 and 1. How large an exponent can a computer take?
The output has no ceiling -> `1 / np.exp(-s)`  This is eˢ, which grows without limit. A sigmoid
    stays below 1. One cause: the 1 is missing from the denominator.
A sum of 0 is left out `return` -> `return (s != 0) *`  It should give ½. One cause: no case for 0.
Also right -> `1 / (1 + np.exp(-s))`
Also right -> `1 / (1 + np.exp(-np.clip(s, -500, 500)))`
Also right `np.exp(np.minimum(s, 0))` -> `np.where(s >= 0, 1, np.exp(-np.abs(s)))`

[f_now]
The sum, not the output -> `2`  That is the weighted sum s. The output is its sigmoid.
The exponent's sign -> `0.1192`
    The sum is positive, so the output must be above ½. Check the sign in the exponent.
Bias left out -> `0.8176`
    The example is augmented with a constant 1, so the third weight joins the sum.
The decision, not the output -> `1`
    A TLU would put out 1. A sigmoid unit puts out a number between 0 and 1.
Bias subtracted -> `0.7311`  The third weight is already −θ. Add it like the others.
A weight's minus sign lost -> `0.9526`  The second weight is negative, so its input lowers the sum.

[slope_now]
s (1 − s) -> `-2`  The sigmoid always rises, so its slope is positive. The formula takes the output
    f, not the sum s.
Sigmoid applied twice -> `0.2072`
    f has already been through the sigmoid. Put it into the slope as it is.
Follows from a sum without the bias -> `0.1491`
    This is the slope at a sum that leaves out the third weight.
Follows from a subtracted bias -> `0.1966`
    This is the slope at a sum that takes the third weight away.
Half of the slope missing -> `0.1192`
    The slope is a product of two factors, and you have only the second.
δ, not the slope -> `0.0925`
    You have multiplied by the miss already. The slope is the middle link alone.
δ, not the slope -> `-0.0925`

[w_next]
Uphill -> `[1.0925, -0.4538, 0.5462]`
    These weights raise f, and the target is 0. Is d − f positive or negative here?
Slope left out -> `[0.1192, -0.9404, 0.0596]`
    Your step is nearly ten times too long. The chain has three links: did you use the middle one?
Bias not updated -> `[0.9075, -0.5462, 0.5]`
    The first two are right. The bias weight learns too: its input is the constant 1.
Rate ignored, or a factor 2 -> `[0.8150, -0.5925, 0.4075]`
    Your step is twice ours. Did you multiply by c? No 2 belongs in the rule.
Only the change -> `[-0.0925, -0.0462, -0.0462]`
    This is the right change. Add it to the old weights.
Follows from a sum without the bias -> `[0.8781, -0.561, 0.439]`
    The update is right for your f. Put the third weight into the sum, and do it again.
Follows from a subtracted bias -> `[0.8563, -0.5719, 0.4281]`
    The update is right for your f. Add the third weight to the sum, and do it again.
Follows from the exponent's sign -> `[0.9875, -0.5063, 0.4937]`
    The update is right for an output below ½. But the sum is positive.
Miss left out, or taken from the decision -> `[0.895, -0.5525, 0.4475]`
    You use a miss of −1. Measure it from the sigmoid's output.
Miss measured from the sum -> `[0.79, -0.605, 0.395]`
    The miss compares the target with the output f, not with s.
Input left out of the step -> `[0.9538, -0.5462, 0.4538]`
    All three weights moved by the same amount. Each moves in proportion to its own input.
Also right -> `np.round(np.array([1, -0.5, 0.5]) - 0.5 * 0.881 * 0.105 * np.array([2, 1, 1]), 3)`

[delta_step]
f (1 − f) missing `f * (1 - f)` -> `1 * 1`
    The weight acts on E through s and then f: which link of the chain have you left out?
Sigmoid applied twice `f * (1 - f)` -> `units.sigmoid(f) * (1 - units.sigmoid(f))`
    You take the slope at f as if f were a sum. It has been through the sigmoid, so use it as it is.
s (1 − s) `f * (1 - f)` -> `(w @ x) * (1 - w @ x)`  You put the weighted sum into the formula for
    the slope. That formula is written in terms of the output.
No sigmoid at all `units.sigmoid(w @ x)` -> `w @ x`  Your f is the weighted sum, as in an Adaline.
    This unit passes the sum through the sigmoid first.
The Widrow-Hoff rule `units.sigmoid(w @ x)` -> `w @ x` `f * (1 - f)` -> `1 * 1`
    This is notebook 3's rule. A sigmoid unit has another output, and one more link in its chain.
Miss measured from the sum `d - f` -> `d - w @ x`
    The miss should compare the target with the output f, not with s.
Output thresholded `d - f` -> `d - (w @ x >= 0)`  You measure the miss from the 0/1 decision. The
    delta rule measures it from the sigmoid's output.
The output falls as the sum rises `w @ x` -> `-(w @ x)`
    Your f is the sigmoid of −s. You may call `units.sigmoid`. One cause: the exponent's sign.
Uphill `w + rate` -> `w - rate`  Your step moves the output away from the target. When f is too low,
    should the weights gain some of x, or lose it?
The step is twice too long `rate *` -> `2 * rate *`
    The ½ in E cancels the 2 from the square. One cause: that 2 is kept.
Rate ignored `rate *` -> `1 *`  The step is the same length whatever `rate` is.
Input left out of the step `* x` -> `* 1`
    Every weight moves by the same amount. The last link, ∂s/∂wᵢ, is different for each.
Only the change returned `w + rate` -> `0 + rate`  This is the change. Return the weights after it.
Half of the slope missing `* f *` -> `* 1 *`
Products not summed `w @ x` -> `w * x`  Each weight sees only its own product with its input. The
    sum s is one number. One cause: `*`, where a dot product belongs.
Half of the slope missing `(1 - f)` -> `1`
    The slope is a product of two factors, and you have only the first.
Miss left out `(d - f)` -> `1`  Your step ignores the target. Which link of the chain holds d?
Only f meets the slope `(d - f) * f * (1 - f)` -> `(d - f * f * (1 - f))`
    The whole miss should be multiplied by it. One cause: no brackets round d − f.
Weights in place of the input `* x` -> `* w`  Your step is a multiple of `w`. What is ∂s/∂wᵢ?
Bias not updated `* x` -> `* np.append(x[:-1], 0)`
    The last weight never moves. It learns like the others, from its constant input.
A vector is one entry too long `w @ x` -> `w @ augment(x)`  `w` and `x` have the same length. One
    cause: `x` already ends in its constant 1, and gets another.
The weights never move `rate *` -> `0 *`  You get the weights back as they were. One cause: the
    slope is taken at a 0 or a 1, where it is 0. Another: the new weights are not returned.
The step is half as long as it should be `rate *` -> `0.5 * rate *`
    The 2 from the square uses up the ½ in E. One cause: that ½ is kept.
Another activation's slope `f * (1 - f)` -> `1 * (1 - f**2)`
    1 − f² is the slope of tanh. The sigmoid's is 0 at both f = 0 and f = 1.
The step falls into two terms `(1 - f) * x` -> `1 - f * x`  It should be one product, but the f of 1
    − f stands apart. One cause: missing brackets, as `*` acts before `-`.
Miss squared `(d - f)` -> `(d - f) ** 2`
    The square belongs to E. Its derivative holds the miss itself, with its sign.
Sign of the miss lost `(d - f)` -> `abs(d - f)`
    Your step always raises f. The sign of the miss says which way to go.
Targets turned into ±1 `d - f` -> `2 * d - 1 - f`  A sigmoid never reaches −1. Use `d` as it is.
Learns only from wrong decisions `(d - f)` -> `((d - f) * ((f >= 0.5) != d))`
    The delta rule learns from every miss, even when f is on the right side of ½.
The bias has no effect on the sum `w @ x` -> `w[:-1] @ x[:-1]`
    It should count like any weight: its input is the final 1.
Sigmoid applied to the inputs `units.sigmoid(w @ x)` -> `w @ units.sigmoid(x)`
    Form the weighted sum first. The sigmoid acts on that.
Also right `units.sigmoid(w @ x)` -> `1 / (1 + (e := math.exp(-np.dot(w, x))))`
    `f * (1 - f)` -> `e / (1 + e) ** 2`

[cross_entropy_step]
Still the delta rule `(d - f)` -> `((d - f) * f * (1 - f))`  This descends the squared error. Work
    out ∂E/∂f for the new E, put it over one denominator, and then multiply by the slope.
A saturated unit gives nan `(d - f)` -> `((d - f) / (f * (1 - f)) * f * (1 - f))`
    That happens when f rounds to 0 or 1. One cause: you divide by a factor that cancels on paper.
Middle link missing `(d - f)` -> `((d - f) / (f * (1 - f)))`
    You have ∂E/∂f and ∂s/∂w. The sigmoid is still between them.
Uphill `w + rate` -> `w - rate`  You step along the gradient, which raises E. Step against it.
The step always raises f `(d - f)` -> `abs(d - f)`  It should lower f when d = 0.
    Differentiating ln(1 − f) brings out a minus sign from the inside.
No sigmoid at all `units.sigmoid(w @ x)` -> `w @ x`  Your f is the sum. This is a sigmoid unit.
Nothing is learnt when d = 0 `(d - f)` -> `(d * (d - f))`  Both targets should teach the unit.
    E has a term for each, and both have a derivative.
Rate ignored `rate *` -> `1 *`
Input left out of the step `* x` -> `* 1`
Only the change returned `w + rate` -> `0 + rate`
Products not summed `w @ x` -> `w * x`
Output thresholded `units.sigmoid(w @ x)` -> `1 * (w @ x >= 0)`
    Your f is the 0/1 decision. This is still a sigmoid unit.
The step always lowers f `(d - f)` -> `-abs(d - f)`
    It should raise f when d = 1. Follow the minus sign at the front of E.
A saturated unit does not move `(d - f)` -> `((d - f) / (f * (1 - f) + 1e-12) * f * (1 - f))`
    A wrong one should. One cause: a small number is added to a denominator that cancels on paper.
Nothing is learnt when d = 1 `(d - f)` -> `((1 - d) * (d - f))`  Both targets should teach the unit.
    E has a term for each, and both have a derivative.
Half of the slope is left over `(d - f)` -> `((d - f) * f)`
    Put ∂E/∂f over one denominator. How much of the slope does that denominator cancel?
Half of the slope is left over `(d - f)` -> `((d - f) * (1 - f))`
The error in place of its slope `(d - f)` -> `(d * np.log(f) + (1 - d) * np.log(1 - f))`
    Your step holds E itself. Descent needs its derivative, in which no logarithm is left.
The step is twice too long `rate *` -> `2 * rate *`  This E has no square, so no 2 comes down.
The output falls as the sum rises `w @ x` -> `-(w @ x)`
Weights in place of the input `* x` -> `* w`
Bias not updated `* x` -> `* np.append(x[:-1], 0)`
The bias has no effect on the sum `w @ x` -> `w[:-1] @ x[:-1]`
Targets turned into ±1 `d - f` -> `2 * d - 1 - f`
Also right `units.sigmoid(w @ x)` -> `1 / (1 + np.exp(-w @ x))`
    `d - f` -> `d * (1 - f) - (1 - d) * f`

[four_outputs]
A tie does not fire -> `[0, 0, 1, 1]`  The first sum is exactly 0, and a tie fires.
Stale predictions -> `[1, 1, 1, 1]`  You judged all four with the starting weights. Each example
    meets the weights that the one before it left.
Outputs after the update -> `[0, 1, 0, 1]`  These are the targets. Give what the unit put out when
    it met each example, before any correction.
Bias left out -> `[1, 1, 0, 1]`
    The first correction changes the bias weight too, and that decides the second output.
Sums, not outputs -> `[0, -1, 0, 5]`  These are the weighted sums. A TLU turns each into 0 or 1.
Misses, not outputs -> `[-1, 1, -1, 0]`  These are the values of d − f. Give f itself.
The second tie does not fire -> `[1, 0, 0, 1]`  Work out the third sum again. What does a tie do?
f − d -> `[1, 1, 1, 0]`
    When the unit fires and should not, the weights must lose the example, not gain it.

[w_end]
A tie does not fire, or no bias -> `[-1, -2, 0]`  Two slips end here. Did the first example, whose
    sum is exactly 0, fire? And did each correction change the bias weight too?
Stale predictions -> `[-4, -3, -2]`
Updating on a correct example -> `[-3, -5, 0]`
    The unit gets the last example right, so that one changes nothing.
Bias not updated -> `[-2, -4, 0]`
    The bias weight is corrected with the others: its input is the constant 1.
f − d -> `[5, 4, 1]`
The third example not corrected -> `[1, -3, 0]`
    These are the weights after two examples. Work out the third sum again: what does a tie do?
Bias first -> `[-1, -2, -4]`  The numbers are right, but the bias weight goes last.
Also right -> `-augment([1, 2]) + augment([2, -1]) - augment([3, 1])`

[error_correction_step]
Corrected until right `rate *` -> `rate * np.ceil((abs(w @ x) + 1e-9 * f) / (rate * x @ x)) *`
    Your step is as long as it takes to put this example right. The rule makes just one step.
f − d `w + rate` -> `w - rate`  Your correction pushes the sum farther the wrong way. If the unit
    should have fired and did not, must the sum rise or fall?
A tie does not fire `>=` -> `>`  A sum of exactly 0 gives the output 1.
Updating on correct examples `d - f` -> `2 * d - 1`
    The weights change even when the output is right. What is the miss then?
No threshold `1 if w @ x >= 0 else 0` -> `w @ x`  You measure the miss from the weighted sum, which
    is the Widrow-Hoff rule. Here f is the TLU's output.
A sigmoid for the threshold `1 if w @ x >= 0 else 0` -> `units.sigmoid(w @ x)`  Your f lies between
    0 and 1, so a correct example still moves the weights. A TLU puts out exactly 0 or 1.
Outputs of ±1 `else 0` -> `else -1`
    Your unit puts out −1 when it does not fire, which never equals a target of 0.
Three outputs, not two `1 if w @ x >= 0 else 0` -> `np.sign(w @ x)`
    Yours is −1, 0 or 1. A TLU gives 0 for a negative sum and 1 otherwise. One cause: `np.sign`.
Fires too late `>= 0` -> `>= 0.5`  Your unit stays silent on small sums, but should fire from 0 up.
    One cause: the sum is compared with ½, where a sigmoid's output decides.
Only ever raises `(d - f)` -> `(d * (d != f))`  With a target of 0 your correction is zero.
    One cause: you multiply by the target, which suits only targets of ±1.
Always adds `d - f` -> `d != f`
    You add the example for both kinds of mistake. A unit that fired wrongly needs a lower sum.
The bias moves too far `* x` -> `* np.append(x[:-1], len(x) - 1)`  With several inputs it outruns
    the other weights. One cause: its update is inside the loop over the features.
Bias not updated `* x` -> `* np.append(x[:-1], 0)`
    The last weight never moves. It learns like the others, from its constant input.
Rate ignored `rate *` -> `1 *`
Input left out of the step `* x` -> `* 1`
    Every weight moves by the same amount. Each should move in proportion to its own input.
Nothing returned when right `* x` -> `* x if d != f else None`
    Give the weights back then too. One cause: only the branch for a mistake has a `return`.
Only the change returned `w + rate` -> `0 + rate`
Products not summed `1 if w @ x >= 0 else 0` -> `1 * (w * x >= 0)`
    You threshold each weighted input alone. The sum s is one number.
The weights never move `rate *` -> `0 *`  Even a mistake leaves them as they were. One cause: the
    slope f (1 − f), which is 0 for a TLU. Another: the new weights are not returned.
Always subtracts `(d - f)` -> `-int(d != f)`  You subtract the example for both kinds of mistake. A
    unit that failed to fire needs a higher sum.
Every tie is corrected `f =` -> `f = 1 - d if w @ x == 0 else`
    A sum of exactly 0 fires, so with a target of 1 it is no mistake.
Moves at the wrong times `>=` -> `<`  Your weights move when the output is right, and stay when it
    is wrong. One cause: your unit fires on the negative sums.
No tie is corrected `f =` -> `f = d if w @ x == 0 else`
    A sum of exactly 0 fires, so with a target of 0 it is a mistake.
Rate missing from one correction `rate *` -> `(rate if d else 1) *`
    Raising and lowering the weights both go by `rate`, and only one of yours does.
Rate missing from one correction `rate *` -> `(1 if d else rate) *`
Corrects by the sum's miss `(d - f)` -> `((d - w @ x) * (d != f))`  Your correction depends on how
    far off the sum is. This rule makes the same step for every mistake.
Corrects by the sum's miss `(d - f)` -> `((d - f) * abs(w @ x))`
Only ever lowers `(d - f)` -> `min(d - f, 0)`
    A unit that failed to fire needs a correction too. One cause: no branch covers that mistake.
Corrections twice too large `rate *` -> `2 * rate *`  With d and f both 0 or 1, a miss is ±1.
Weights in place of the input `* x` -> `* w`
    Your correction is a multiple of `w`. It is the example that is added or taken away.
Bias moved the wrong way `* x` -> `* np.append(x[:-1], -1)`
    The last weight is −θ, and follows the same rule as the others, with an input of +1.
The bias has no effect on the sum `w @ x` -> `w[:-1] @ x[:-1]`
Also right -> `w if units.threshold(w @ x) == d else w + rate * x if d == 1 else w - rate * x`

[error_correction]
Signed errors cancel `+= 1` -> `+= 2 * target - 1`  A miss of +1 and a miss of −1 add up to 0, so
    you stop while the unit is still wrong. Count mistakes of either sign.
Signed errors cancel `+= 1` -> `+= 1 - 2 * target`
No stop at the epoch limit `range(max_epochs)` -> `range(10**9)`  It stops on separable data, but on
    XOR every epoch has mistakes. One cause: the epochs are not counted against `max_epochs`.
Never stops early `break` -> `continue`
    You carry on after a clean epoch, when nothing can change. One cause: no test ends the loop.
One epoch too many `range(max_epochs)` -> `range(max_epochs + 1)`
    When the limit ends the run, you have made one epoch more than `max_epochs`.
One epoch too few `range(max_epochs)` -> `range(1, max_epochs)`
    When the limit ends the run, you have made one epoch fewer than `max_epochs`.
Counted at the end of the epoch
    `mistakes.append` -> `wrong = np.sum((X @ w >= 0) != d); mistakes.append`
    You count what the epoch's final weights get wrong. Count the mistakes as they happen.
A tie does not fire `>= 0` -> `> 0`
    `rules.error_correction_step(w, x, target, rate)` -> `w + rate * (2 * target - 1) * x`
    A sum of exactly 0 gives the output 1. From zero weights, the very first sum is a tie.
Rate ignored `target, rate` -> `target, 1`  Your corrections are the same size whatever `rate` is.
Starts from zero `[]` -> `[]; w = 0 * w`  Training should begin from the `w` that it is given.
Only the weights returned `w, mistakes` -> `w`  Return a pair: the weights and the list of counts.
Returns after one epoch `wrong == 0` -> `wrong >= 0`  You stop after the first epoch, even with
    mistakes. One cause: a `return` or `break` wrongly indented. Another: a test turned round.
The weights never move `target, rate` -> `target, 0`
    Every epoch meets the starting weights. One cause: a step returns new ones, which are not kept.
The starting weights returned `[]` -> `[]; start = w` `return w` -> `return start`
    The weights are those that you were given. Return the trained ones.
The pair is the wrong way round `w, mistakes` -> `(w, mistakes)[::-1]`
    The weights come first, and then the counts.
Only the last count `w, mistakes` -> `w, mistakes[-1]`  List the count of every epoch.
Right answers counted `mistakes.append` -> `wrong = len(X) - wrong; mistakes.append`
    You count the rows on which the output equals the target. Count the others.
A tie does not fire in your count `(w @ x >= 0) != target` -> `True` `+= 1` -> `+= (w @ x > 0) !=
    target`  Your corrections and your count disagree about a sum of exactly 0, which fires.
A tie does not fire in your count `>= 0` -> `> 0`
Right outputs count as mistakes `(w @ x >= 0) != target` -> `True` `+= 1` -> `+= w @ x != target`
    Only a wrong 0 or 1 should count. One cause: the sum is not thresholded first.
Right outputs count as mistakes `(w @ x >= 0)` -> `w @ x`
Every target of 0 is a mistake `w @ x` -> `w @ x * target`
    It counts even when the unit is right. One cause: an output of −1, which never equals 0.
Stale predictions `wrong = 0` -> `wrong = 0; old = w` `w @ x` -> `old @ x`
    `rules.error_correction_step(w, x, target, rate)` -> `w + rate * (2 * target - 1) * x`
    You compute all the outputs at the start of the epoch. Each example should meet the weights that
    the one before it left.
Stale predictions `wrong = 0` -> `wrong = 0; old = w` `w @ x` -> `old @ x`
The clean epoch is not recorded `w, mistakes` -> `w, [count for count in mistakes if count]`
    Its count of 0 belongs in the list. One cause: you stop before you record it.
Counted after the update `+= 1` -> `+= (rules.error_correction_step(w, x, target, rate) @ x >= 0) !=
    target`  You test each example after its correction, which has often fixed it. Test it first.
The counts only grow `wrong = 0` -> `wrong = sum(mistakes[-1:])`
    So they never reach 0. One cause: the count is set to 0 only once.
Every epoch starts again `[]` -> `[]; start = w` `wrong = 0` -> `wrong = 0; w = start`
    All your epochs are the same. One cause: the weights are not carried over.
One total for the list `w, mistakes` -> `w, sum(mistakes)`  List the count of each epoch.
Nothing returned at the limit `w, mistakes` -> `None if wrong else (w, mistakes)`
    You give None when `max_epochs` runs out. One cause: the only `return` follows a clean epoch.
The epoch ends at its first mistake `target, rate)` -> `target, rate); break`
    After a correction, go on to the next row. An epoch meets them all.
Whether, not how many `wrong += 1` -> `wrong = 1`
    Your counts never pass 1. One cause: a mistake sets the count, and does not add to it.
A share, not a count `append(wrong)` -> `append(wrong / len(X))`
    The list holds how many rows were wrong, not what fraction.
The number of epochs for the list `w, mistakes` -> `w, len(mistakes)`
    Give a list with a count for each epoch, not its length.
Stops when the count does not fall
    `wrong == 0` -> `wrong == 0 or wrong >= min(mistakes[:-1], default=np.inf)`  The count may stay
    level, or rise, on the way to 0. Only a clean epoch or the limit ends the run.
Stops when the weights come back `wrong = 0` -> `wrong = 0; old = w` `wrong == 0` ->
    `(w == old).all()`  An epoch's corrections can cancel. That is no clean epoch: go by the count.
Only the last row is counted `(w @ x >= 0) != target` -> `True` `+= 1` -> `= (w @ x >= 0) != target`
    The count should run through the epoch. One cause: it is set afresh for every row.
The old weights are added twice `w = rules` -> `w = w + rules`
    Each correction doubles the weights as well. One cause: you add the step's new ones to the old.
f − d `target, rate` -> `target, -rate`
Always adds `rules.error_correction_step(w, x, target, rate)` -> `w + rate * x`
Only ever raises `target, rate` -> `target, rate * target`
The last example is skipped `X, d, strict` -> `X[:-1], d[:-1], strict`
    Each epoch stops one row early. One cause: 1 is taken off the end of the `range`.

[margin]
v not scaled `np.linalg.norm(v)` -> `1`
    Doubling `v` doubles your result, though the hyperplane is the same. Scale it to length 1.
Bias left out of the length `np.linalg.norm(v)` -> `np.linalg.norm(v[:-1])`
    That is notebook 1's distance, among the inputs. The proof works with augmented vectors, so the
    bias counts towards the length of `v`.
Length squared `np.linalg.norm(v)` -> `np.linalg.norm(v) ** 2`
    You divide by v·v, which is the square of the length.
Targets used as signs `2 * d - 1` -> `d`
    A target of 0 wipes out its example. Turn the targets into signs of −1 and +1 first.
Side ignored `signs * (X @ v)` -> `abs(signs * (X @ v))`  An example on the wrong side counts as
    safe in your margin. Its sign has to come from its target.
Targets ignored `2 * d - 1` -> `1`  An example of class 0 should have a negative sum, and is then on
    its own side. Bring in the sign y.
The best example, not the worst `np.min` -> `np.max`  Every example has to reach the margin.
Measured on the wrong side `2 * d - 1` -> `1 - 2 * d`  An example counts as safe on the other
    class's side. One cause: the signs y, which should be +1 for the target 1, and −1 for 0.
One value for each example `np.min` -> `np.array`  The margin is one number: which of these?
The average, not the worst `np.min` -> `np.mean`  Every example has to reach the margin.
The position, not the distance `np.min` -> `np.argmin` `np.linalg.norm(v)` -> `1`
    This is which example is worst. Return how far it lies on its own side.
The sign is dropped at the end `np.min(signs * (X @ v))` -> `abs(np.min(signs * (X @ v)))`
    When an example is on the wrong side, the margin should be negative.
Half the margin `2 * d - 1` -> `d - 0.5`  Yours is half the true one. One cause: signs y of ±½.
The examples are scaled too `X @ v` -> `X @ v / np.linalg.norm(X, axis=1)`
    Only `v` is scaled to length 1. The examples keep their lengths.
The total, not the worst `np.min` -> `np.sum`  Every example has to reach the margin.
Cut off at 0 `np.min(signs * (X @ v))` -> `max(np.min(signs * (X @ v)), 0)`
    A margin may be negative, and yours is 0 then. One cause: negative values are clipped.
Only one class is measured `signs * (X @ v)` -> `(signs * (X @ v))[d == 1]`  The worst may be a 0.
The gap between the classes
    `np.min(signs * (X @ v))` -> `(np.min((X @ v)[d == 1]) - np.max((X @ v)[d == 0]))`
    The margin is measured from the hyperplane to one example, not from class to class.
Only the first example `signs * (X @ v)` -> `(signs * (X @ v))[0]`
    Every row has to be measured. One cause: a `return` inside the loop.
The bias has no effect on the sum `X @ v` -> `X[:, :-1] @ v[:-1]`
Entries added up for the length `np.linalg.norm(v)` -> `abs(v).sum()`
    The length of a vector comes from Pythagoras: square, add, and take the root.
Also right -> `min((x if t else -x) @ (v / math.sqrt(v @ v)) for x, t in zip(X, d, strict=True))`

[mistake_bound]
Not squared `** 2` -> `** 1`  R/γ limits √k. The exercise asks for the limit on k.
Margin not squared `2` -> `2 * gamma`  The square covers the margin as well as the radius.
Radius squared twice `()` -> `() ** 2`  A sum of squares is already the square of a length.
Length of the whole matrix `X, axis=1` -> `X`  Your R pools all the rows. It is the length of the
    longest one. One cause: `np.linalg.norm` without an axis.
Columns for rows `axis=1` -> `axis=0`  You measure the columns. An example is a row.
Constant input left out `X, axis` -> `X[:, :-1], axis`
    A correction adds the whole augmented example, so its final 1 counts towards R.
Largest entry for longest row `np.linalg.norm(X, axis=1)` -> `np.abs(X)`
    R is the length of a whole example, not the size of one input.
Upside down `radius / gamma` -> `1 / (radius / gamma)`
    A wider margin should allow fewer mistakes, and yours allows more.
Radius not squared `(radius /` -> `(radius**0.5 /`
    The square covers the radius as well as the margin. One cause: missing brackets.
The shortest example `max` -> `min`  R has to cover every correction, so it is the greatest length.
The average length `max` -> `mean`  R has to cover every correction, so it is the greatest length.
One value for each example `.max()` -> ``  Every row has a length. R is one number: which of them?
R² is 1 too large `X, axis` -> `augment(X), axis`
    The rows of `X` already end in their constant 1. One cause: they get another.
Rounded `(radius / gamma) ** 2` -> `np.floor((radius / gamma) ** 2 + 1e-9)`
    The exercise asks for the bound as it is, with its fraction.
Rounded `(radius / gamma) ** 2` -> `np.ceil((radius / gamma) ** 2 - 1e-9)`
Lengths added up `max` -> `sum`  R is one example's length. More examples do not raise the bound.
Times the number of examples `return` -> `return len(X) *`
    The bound counts the corrections of the whole run, and the number of examples is not in it.
Entries added up for the length `np.linalg.norm(X, axis=1)` -> `abs(X).sum(axis=1)`
Measured from the examples' centre `X, axis` -> `X - X.mean(axis=0), axis`
    R is measured from the origin, since a correction adds the example as it is.
Largest entries of different rows `X, axis` -> `X.max(axis=0)[None], axis`
    You measure a row made of each column's largest entry. Measure the examples, and then pick one.
Also right -> `max(x @ x for x in X) / gamma / gamma`

[slow_pair]
Not both on one side of zero -> `[-0.5, 0.5]`
Too close together -> `[5, 5.01]`
Not slow enough yet -> `[1, 2]`
Out of bounds -> `[100, 101]`
Also right -> `(-8.9, -9.9)`

[pocket]
The last of the best `np.argmin(wrong)` -> `-1 - np.argmin(wrong[::-1])`  When two rows are equally
    good you keep the later one. One cause: a row that only equals the best replaces it.
The worst row `np.argmin` -> `np.argmax`  This row makes the most wrong decisions. One cause: you
    count the right ones. Another: you take the largest count.
The position, not the weights `path[` -> `range(len(path))[`  Return the row, not its place.
The count, not the weights `path[` -> `wrong[`  Return the row itself, not its number of errors.
A tie does not fire `X.T >= 0` -> `X.T > 0`  A sum of exactly 0 gives the output 1.
The row that fires most `(path @ X.T >= 0) != d` -> `d - (path @ X.T >= 0)`
    Go by its wrong decisions instead. One cause: you add up misses of +1 and −1, which cancel.
The row that fires least `!= d` -> `- d`
    Go by its wrong decisions instead. One cause: you add up misses of +1 and −1, which cancel.
Signed errors cancel `np.argmin(wrong)` -> `np.argmin(abs(wrong))` `!= d` -> `- d`
    Misses of +1 and −1 cancel in your total. Count mistakes of either sign.
Always the last row `np.argmin(wrong)` -> `-1`
    You return the final weights, however bad. One cause: the best count is never updated.
Always the first row `np.argmin(wrong)` -> `0`  No later row ever wins. One cause: every row gets
    the same count. Another: the count is not started afresh for each row.
Chosen by the size of the misses `(path @ X.T >= 0) != d` -> `(d - path @ X.T) ** 2`  You choose by
    how far the sums are from the targets. Threshold them, and count the wrong decisions.
Fires too late `>= 0` -> `>= 0.5`
Only one class counts `(path @ X.T >= 0)` -> `2 * (path @ X.T >= 0) - 1`
    You choose by the examples of class 1 alone. One cause: an output of −1, which never equals 0.
A row of X returned `path[` -> `X[`  Use a row of `path`. One cause: indexing the wrong array.
Stops at the first worse row `(wrong)` -> `(wrong[: np.argmax(np.diff([*wrong, np.inf]) > 0) + 1])`
    The count goes up and down along the path, and a better row may come later. Look at them all.
Stops at the first better row `np.argmin(wrong)` -> `np.argmax(wrong < wrong[0])`
    A still better row may come later. Look at them all.
Compared with the row before `np.argmin(wrong)` -> `np.flatnonzero(np.diff([np.inf, *wrong]) <
    0)[-1]`  A row has to beat the best so far, not just its neighbour.
Compared with the first row only `np.argmin(wrong)` -> `max([0, *np.flatnonzero(wrong < wrong[0])])`
    You keep the last row that beats the first. One cause: the count to beat is never updated.
The first row is skipped `np.argmin(wrong)` -> `1 + np.argmin(wrong[1:])`  Row 0 may be the best.
The last row is skipped `(wrong)` -> `(wrong[:-1])`  The final weights may be the best.
All the best rows `np.argmin(wrong)` -> `wrong == wrong.min()`  Return one row: the earliest.
Counted for each example `axis=1` -> `axis=0`
    You count how many rows of `path` get each example wrong. Each row of `path` needs a count.
The bias has no effect on the sum `path @ X.T` -> `path[:, :-1] @ X.T[:-1]`
Right outputs count as mistakes `(path @ X.T >= 0)` -> `path @ X.T`
Also right -> `min(path, key=lambda w: np.count_nonzero((X @ w >= 0) != d))`
""")


@mistake("sigmoid", "One truth value for a whole array")
def branching(s):
    """`s` holds many sums. Choose entry by entry, with a mask or `np.where`. One cause: an `if`,
    or Python's own `min` or `max`."""
    if s >= 0:
        return 1 / (1 + np.exp(-s))
    return np.exp(s) / (1 + np.exp(s))


@hidden("sigmoid", "moderate sums")
def moderate_sums(rng):
    for shape in [(1,), (9,), (3, 4), (2, 2, 2)]:
        yield {"s": rng.uniform(-8, 8, shape)}


@hidden("sigmoid", "huge sums too")
def huge_sums(rng):
    yield {"s": np.outer([-1, 1], [*rng.uniform(750, 1000, 2), *rng.uniform(0, 12, 3)])}


@mistake("delta_step", "Output recomputed for each weight")
def weight_by_weight(w, x, d, rate):
    """Your later weights see an output from half-updated ones. Find f once, before any moves."""
    for axis in np.eye(len(w)):
        f = units.sigmoid(w @ x)
        w = w + rate * (d - f) * f * (1 - f) * x * axis
    return w


@hidden("delta_step")
def examples(rng):
    for inputs, d in [(1, 1.0), (2, 0.0), (5, 1.0), (8, 0.0)]:
        w, x = rng.normal(size=inputs + 1) / 2, augment(rng.normal(size=inputs))
        yield {"w": w, "x": x, "d": d, "rate": rng.uniform(0.1, 0.9)}


@hidden("cross_entropy_step")
def saturated_too(rng):
    for case in examples(rng):
        yield case
        yield {**case, "w": case["w"] * 200 / (case["w"] @ case["x"])}


def halves(rng, size):
    # Halves are exact in binary, so a tie is a tie however the sum is ordered.
    return rng.integers(-4, 5, size) / 2


@hidden("error_correction_step")
def every_outcome(rng):
    for inputs, s in [(1, -0.25), (3, 0.0), (6, 0.25), (2, -3.0)]:
        w, x = halves(rng, inputs), halves(rng, inputs)
        for d in (0.0, 1.0):
            yield {"w": np.append(w, s - w @ x), "x": augment(x), "d": d, "rate": rng.random()}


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


@hidden("margin")
def hyperplanes(rng):
    for rows, inputs, side in [(1, 1, 1), (8, 2, 1), (20, 5, 1), (6, 3, -1)]:
        v, X = rng.normal(size=inputs + 1), augment(rng.normal(size=(rows, inputs)))
        yield {"v": v, "X": X, "d": units.threshold(side * X @ v)}


@hidden("mistake_bound")
def radii(rng):
    for case in hyperplanes(rng):
        yield {"X": case["X"], "gamma": rng.uniform(0.05, 0.9)}


@hidden("pocket")
def visits(rng):
    for visited, rows, inputs in [(1, 4, 2), (7, 7, 1), (30, 6, 2), (12, 25, 4)]:
        X, d = augment(halves(rng, (rows, inputs))), rng.choice([0.0, 1.0], rows)
        yield {"path": halves(rng, (visited, inputs + 1)), "X": X, "d": d}
    # A row makes one error for each step that its boundary lies from 2. The best comes late.
    cuts = 1.5 + np.array([3, 4, 2, 5, 1, 2, 5, 4])
    path = np.column_stack([np.ones(8), -cuts]) * rng.uniform(0.5, 2, (8, 1))
    yield {"path": path, "X": augment(np.arange(8)[:, None]), "d": 1.0 * (np.arange(8) >= 2)}
