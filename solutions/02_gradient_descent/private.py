"""Known mistakes, other right answers and hidden cases of notebook 02. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit.units import augment

MISTAKES = mistakes("""
[linear_misses]
f − d -> `[-1.5, 0, 0.5]`
    The miss is the target minus the output: positive when the output is too low.
Outputs, not misses -> `[-1.5, 0, 1.5]`  These are the outputs f. Compare each with its target.
Bias left out -> `[1, -0.5, -1]`
    Each example is augmented with a constant 1, so the second weight joins the sum.
Bias taken away -> `[0.5, -1, -1.5]`
    The last weight is the bias, not the threshold. It is added to the sum as it stands.
Signs dropped -> `[1.5, 0, 0.5]`
    A miss keeps its sign, which says whether the output is too low or too high.
Bias first -> `[-1.5, 0, 2.5]`  The first weight multiplies the input. The bias comes last.
Squares, not misses -> `[2.25, 0, 0.25]`  A miss is d − f itself. The squaring comes later, in E.
A TLU's misses -> `[0, -1, 0]`  A linear unit has no threshold: its output is the sum itself.
Also right -> `np.array([0, 0, 1]) - augment([[-2], [1], [4]]) @ [0.5, -0.5]`

[linear_error]
The ½ is missing -> `2.5`  That is the sum of the squares. Look at what stands before the sum in E.
Mean for sum -> `1.25 / 3`  E adds up the examples. It does not divide by their number.
Squared after adding -> `0.5`  Square each miss before you add, or misses of opposite sign cancel.
Not squared -> `1`  You added the sizes of the misses. E adds their squares.
Follows from taking the bias away -> `1.75`
    E is formed correctly, but from sums that subtract the last weight. A bias is added.
Follows from leaving out the bias -> `1.125`
    E is formed correctly, but from sums that lack the last weight.
Follows from putting the bias first -> `4.25`
    E is formed correctly, but the two weights have changed places.
Mean squared error -> `2.5 / 3`  That is the mean of the squares. E is half of their sum.
The ½ is squared too -> `0.625`  The ½ stands outside the square, and is used once.
Targets forgotten -> `2.25`  You squared the outputs. E squares the misses.
Also right -> `5 / 4`

[tlu_error]
A tie does not fire -> `0`  Look at the second example's sum. What does a TLU do there?
The ½ is missing -> `1`  That is the number of errors. E has a factor before its sum.
Mean for sum -> `1 / 6`
The linear unit's error -> `1.25`  A TLU turns each sum into 0 or 1 before the miss is taken.
Not squared -> `-0.5`  An error is never negative. Square each miss.

[squared_error]
The ½ is missing `0.5` -> `1`  Some books define E without it. This course puts ½ before the sum.
Mean for sum `np.sum` -> `np.mean`  You divide by the number of examples. E adds them up.
Mean squared error `0.5 * np.sum` -> `np.mean`
Misses cancel `np.sum((d - f) ** 2)` -> `np.sum(d - f) ** 2`  Yours is half the square of the total
    miss, in which opposite signs cancel. Each miss needs its own square.
Not squared `(d - f) ** 2` -> `d - f`  Your error can be negative. Each miss has to be squared.
Sizes, not squares `(d - f) ** 2` -> `np.abs(d - f)`  You add the misses' sizes. E adds the squares.
¼ in place of ½ `0.5` -> `0.25`  E is halved again. One cause: the ½ is squared too, or used twice.
Activation ignored `activation(X @ w)` -> `X @ w`
    Your outputs are the sums. The output is what `activation` makes of the sum.
Output thresholded `activation(X @ w)` -> `1 * (X @ w >= 0)`
    Your outputs are always a TLU's. Use the `activation` that you are given.
Not added up `np.sum` -> `np.array`  These are the examples' errors. E is one number for them all.
Squared before subtracting `(d - f)` -> `d - f`
    It is the whole miss that is squared, not f alone or d and f apart.
Length not squared `np.sum((d - f) ** 2)` -> `np.linalg.norm(d - f)`  This is half the root of the
    summed squares, and E has no root. One cause: `np.linalg.norm`, which takes one.
Activation applied to the miss `activation(X @ w)` -> `d - activation(d - X @ w)`
    The activation turns the sum into the output. The target comes in after that.
Activation applied to the inputs `activation(X @ w)` -> `activation(X) @ w`
    Form the weighted sum first. The activation acts on that.
Only the first example `(d - f) ** 2` -> `((d - f) ** 2)[0]`
    E adds up all the examples. One cause: a `return` inside the loop.
Only the last example `(d - f) ** 2` -> `((d - f) ** 2)[-1]`
    E adds up all the examples. One cause: each error replaces the one before.
Bias taken away `@ w` -> `@ np.append(w[:-1], -w[-1])`
    The last weight is the bias, not the threshold. It is added like any other term.
Bias left out `@ w` -> `@ np.append(w[:-1], 0)`
    `X` already ends in the constant 1, so every weight joins the sum.
Targets forgotten `d - f` -> `0 - f`
Wrong outputs are counted `(d - f)` -> `(d != f)`
    Every miss counts as 1 in your E. A large miss should cost more than a small one.
Every target meets every output `d - f` -> `d[:, None] - f`
    Each example has one miss. One cause: a column minus a row, which makes a whole table.
Activation applied to each product `activation(X @ w)` -> `activation(X * w).sum(axis=1)`
    Add up the weighted inputs first. The activation acts once, on their sum.
Also right -> `sum((t - activation(x @ w)) ** 2 for x, t in zip(X, d, strict=True)) / 2`

[hand_gradient]
Product term left out -> `[-4, 8]`
    The term w₁w₂ depends on both weights, so it adds to both slopes.
Product term mixed up -> `[-3, 10]`
    When you differentiate w₁w₂ by w₁, the other weight is the constant that remains.
Downhill, not the gradient -> `[2, -9]`  That is the way down. The gradient itself points uphill.
Sign of w₁ − 3 -> `[6, 9]`  The second slope is right. At w₁ = 1, is w₁ − 3 positive or negative?
A 2 lost -> `[-2, 5]`
    The first slope is right. 2w₂² has a 2 already, and differentiating brings down another.
Product term in the first slope only -> `[-2, 8]`
    The first slope is right. w₁w₂ changes with w₂ as well.
Product term in the second slope only -> `[-4, 9]`
    The second slope is right. w₁w₂ changes with w₁ as well.
The bracket's 2 lost -> `[0, 9]`
    The second slope is right. Differentiating (w₁ − 3)² brings down a 2, and no ½ cancels it here.
Slopes swapped -> `[9, -2]`  The slope along w₁ comes first.
Also right -> `(2 * (1 - 3) + 2, 4 * 2 + 1)`

[hand_weights]
Uphill -> `[0.8, 2.9]`  Work out E there: it has risen. Descent steps against the gradient.
Rate ignored -> `[3, -7]`  You took away the whole gradient. The rate says how much of it to take.
Only the change -> `[0.2, -0.9]`  That is the step. The exercise asks for the weights after it.
Follows from leaving out w₁w₂ -> `[1.4, 1.2]`
    The step is made correctly, but from a gradient that lacks the last term of E.
One weight at a time -> `[1.2, 1.08]`
    You found the second slope after moving w₁. Both slopes are taken at the old weights.
Both weights lowered -> `[0.8, 1.1]`
    The first slope is negative. What does taking away a negative number do?
Follows from mixing up the product term -> `[1.3, 1]`
    The step is made correctly, but from a wrong gradient. Mend that first.
Follows from the sign of w₁ − 3 -> `[0.4, 1.1]`
    The step is made correctly, but from a wrong gradient. Mend that first.
Follows from losing a 2 -> `[1.2, 1.5]`
    The step is made correctly, but from a wrong gradient. Mend that first.

[descend]
Uphill `w - rate` -> `w + rate`  Your path climbs away from the bottom. The gradient points uphill.
Rate ignored `rate *` -> `1 *`  Your steps are the same whatever `rate` is.
One weight moves at a time -> `[*one_at_a_time(gradient, w, rate, steps)]`  Each slope is
    found after the earlier weights have moved. One gradient serves all the weights of a step.
Gradient found only once `gradient(w)` -> `gradient(path[0])`  Every step repeats the first, but the
    slope changes as you move. One cause: `gradient` is given only the starting weights.
Each step starts afresh `path.append(w)` -> `path.append(w); w = path[0]`
    The later steps land where the first did. One cause: the weights are not carried over.
Starting weights missing `np.array(path)` -> `np.array(path)[1:]`
    The path should open with the weights before any step. One cause: it starts empty.
One step short `np.array(path)` -> `np.array(path)[:-1]`
    The last row is missing: a path has one more row than steps. One cause: the loop ends early.
Only the final weights `np.array(path)` -> `np.array(path)[-1]`
    The exercise asks for a row for each step. One cause: you return the weights, not the path.
Every row is the same `(path)` -> `([w] * len(path))`  All your rows equal the final weights.
    One cause: `-=` changes an array in place, so the list holds one array many times.
The later rows are all the same `(path)` -> `(path[:1] + [w] * (len(path) - 1))`
    After the first, all equal the final weights. One cause: `-=` changes an array in the list.
One step too many `range(steps)` -> `range(steps + 1)`
    The path has one row too many. One cause: a step is made for every row, even the start.
Row 0 is already a step `path = [w]` -> `w = w - rate * gradient(w); path = [w]`
    Your path opens after the first step, and goes one step too far.
The start appears twice `w = w` -> `path.append(w); w = w` `path.append(w)` -> `pass`
    The last step is lost. One cause: the weights are recorded before they change.
Row 0 left empty `[w]` -> `[0 * w]`  Row 0 holds zeros. It should hold the starting weights.
The step replaces the weights `w - rate` -> `0 - rate`
    Your new weights are just the step. It has to be taken from the old weights.
The weights never move `rate *` -> `0 *`  One cause: the step's result is not kept.
Returns after one step `range(steps)` -> `range(1)`
    Your path has one step, whatever `steps` is. One cause: a `return` inside the loop.
Only the start and the end `np.array(path)` -> `np.array(path)[[0, -1]]`
    Every step needs a row. One cause: you record once, after the loop.
Starts from zero `path = [w]` -> `w = 0 * w; path = [w]`  The path should begin at the given `w`.
Steps recorded, not weights `append(w)` -> `append(w - old)` `w = w` -> `old = w; w = w`
    After the start, your rows are the changes. Record where each one leads.
Every step has the same length `gradient(w)` -> `(gradient(w) / np.linalg.norm(gradient(w)))`
    The gradient gives the size of the step as well as its direction. Use it unscaled.
Only the gradient's sign `gradient(w)` -> `np.sign(gradient(w))`
    Every weight moves by `rate`. A steeper slope should move its weight farther.
The rate scales the weights too `w - rate` -> `rate * w - rate`
    It should multiply the gradient alone. One cause: brackets round both terms.
Flattened `np.array(path)` -> `np.array(path).ravel()`
    Each step needs a row. One cause: `np.append` flattens unless it is given an axis.

[error_gradient]
Downhill, not the gradient `-(d` -> `+(d`  Every sign is reversed. The gradient points uphill:
    differentiating d − f by f gives a minus sign.
Slopes twice too large `slope(s)` -> `slope(s) * 2`  The ½ in E cancels the 2 from the square. One
    cause: an error without its ½, as some books define it.
Slopes half as large as they should be `slope(s)` -> `slope(s) / 2`
    The 2 from the square uses up the ½ in E. One cause: that ½ is kept.
Mean for sum `blame @ X` -> `blame @ X / len(X)`
    You divide by the number of examples. E is a sum, so its gradient is one too.
f′(s) left out `slope(s)` -> `1`  You take the slope to be 1. The chain has three links.
Slope taken at the output `slope(s)` -> `slope(activation(s))`
    You give `slope` the outputs f. It wants the sums s.
Miss measured from the sum `activation(s)` -> `s`
    You compare the target with s. The miss compares it with the output.
Output thresholded `activation(s)` -> `(s >= 0)`
    You measure the miss from a TLU's output. Use the `activation` that you are given.
Targets turned into ±1 `(d -` -> `(2 * d - 1 -`
    A target of 0 is being treated as −1. Use `d` just as it is given.
Input left out `blame @ X` -> `blame.sum()`
    You have one number, but each weight has a slope of its own. What is the third link, ∂s/∂wᵢ?
Weights in place of inputs `blame @ X` -> `blame.sum() * w`
    The third link is ∂s/∂wᵢ. What multiplies wᵢ in the weighted sum?
Not added up `blame @ X` -> `blame[:, None] * X`
    Each row is one example's gradient. The gradient of E is their sum.
Added along the wrong axis `blame @ X` -> `blame * X.sum(axis=1)`
    You have a number for each example. Add over the examples, to leave one for each weight.
Only the last example `blame @ X` -> `blame[-1:] @ X[-1:]`
    The gradient of E adds up all the examples. One cause: each replaces the one before.
Only the first example `blame @ X` -> `blame[:1] @ X[:1]`  One cause: a `return` in the loop.
Added over the weights too `blame @ X` -> `np.sum(blame @ X)`
    You have one number. Add over the examples only, to leave a slope for each weight.
One number for each example `blame @ X` -> `blame`
    These are the first two links of the chain. What is the third, ∂s/∂wᵢ?
The miss is squared `(d - activation(s))` -> `(d - activation(s)) ** 2`
    The square belongs to E. What is left of it after differentiating?
Every miss meets every input `blame @ X` -> `blame.sum() * X.sum(axis=0)`
    Each example's miss should multiply only its own input. One cause: adding up before multiplying.
Target and output added `d - activation` -> `d + activation`
    Your slopes hold d + f, but a miss is a difference. One cause: a minus that reaches only d.
The bias has no slope `blame @ X` -> `(blame @ X)[:-1]`
    The bias is a weight like the others, and its input is the last column of `X`.
Each link is added up alone `slope(s)` -> `slope(s).sum()`
    `blame @ X` -> `blame.sum() * X.sum(axis=0)`
    The chain rule holds for one example at a time. Multiply its three links, and then add up.
The miss is left out `(d - activation(s))` -> `np.ones(len(d))`
    Your gradient is the same whatever the targets are. What is the first link, ∂E/∂f?
Sign of the miss lost `(d - activation(s))` -> `abs(d - activation(s))`
    The sign of a miss says which way its example pulls.
The output for its slope `slope(s)` -> `activation(s)`  The middle link is how fast f changes.
A sigmoid's slope written in `slope(s)` -> `(activation(s) * (1 - activation(s)))`
    f (1 − f) fits one activation only. Use the `slope` that you are given.
Bias left out `@ w` -> `@ np.append(w[:-1], 0)`
The weights are mixed in `blame @ X` -> `w - blame @ X`  You return the weights minus the gradient.
    The exercise asks for the slopes alone. One cause: you take a step.

[numerical_gradient]
One-sided difference `w - nudge` -> `w` `(2 * h)` -> `h`
    You compare w + h with w itself. That is close, but a central difference looks both ways.
Slopes twice too steep `(2 * h)` -> `h`
    How far apart are the two points that you compare? One cause: you divide by h.
Multiplied by h `2 * h` -> `2 / h`
    You should divide by it. One cause: Python reads `/ 2 * h` as halving, then multiplying by h.
Not divided `(2 * h)` -> `1`  That is the rise. A slope is the rise divided by the distance.
Every sign is reversed `np.array(slopes)` -> `-np.array(slopes)`  Where the error grows with a
    weight, its slope should be positive. One cause: the errors are subtracted the wrong way round.
All the weights nudged at once `np.eye(len(w))` -> `np.ones((1, len(w)))` `(slopes)`
    -> `(slopes[0])`  You move every weight together, and get one slope. Nudge one weight at a time.
The same slope for every weight `np.eye` -> `np.ones`
    You move every weight at once. Each slope needs a nudge to its own weight alone.
Every slope is zero `np.eye` -> `np.zeros`  One cause: `up = w` makes a second name, not a copy, so
    the nudges undo each other. Another: an array of whole numbers drops the nudge.
The second point is not nudged `w - nudge` -> `w`
    It is w itself, and should lie h below. One cause: taking h away only undoes adding it.
Nudges pile up `np.eye` -> `np.tri`  Later slopes nudge the earlier weights too. Start each afresh.
h ignored `slopes = []` -> `slopes = []; h = 1e-5`
    You use a tiny nudge of your own. The exercise asks for the estimate with the given `h`.
Divided by 2 only `(2 * h)` -> `2`  The two points are not 2 apart. How far apart are they?
One-sided, looking back `w + nudge` -> `w` `(2 * h)` -> `h`
    You compare w with w − h. A central difference looks both ways.
Only the second error is divided `(error(w + nudge) - error(w - nudge))` -> `error(w + nudge) -
    error(w - nudge)`  Divide the whole difference. One cause: no brackets, so Python divides first.
Errors added `- error` -> `+ error`  A slope comes from the difference between the two errors.
The other weights set to 0 `w + nudge` -> `w * (nudge != 0) + nudge` `w - nudge`
    -> `w * (nudge != 0) - nudge`  While one weight is nudged, the others keep their given values.
Nudged by 1 `h * np.eye(len(w))` -> `np.eye(len(w))`  You divide by 2h, but move the weight by 1.
Nudges left in place `(2 * h))` -> `(2 * h)); w = w - nudge`
    The later slopes are measured with the earlier weights still nudged.
Nudges left in place `(2 * h))` -> `(2 * h)); w = w + nudge`
Only the first weight `np.array(slopes)` -> `np.array(slopes)[0]`
    Every weight has a slope. One cause: a `return` inside the loop.
Only the last weight `np.array(slopes)` -> `np.array(slopes)[-1]`
    Every weight has a slope. One cause: each replaces the one before.
Half a nudge each way `slopes = []` -> `slopes = []; h = h / 2`
    Your two points are h apart. Each should lie a whole h from `w`.
Nudged in proportion to the weight `h * np.eye(len(w))` -> `h * np.eye(len(w)) * w`
    h is added to the weight, whatever its size.
The error is nudged, not the weight `error(w + nudge)` -> `error(w) + h`
    `error(w - nudge)` -> `(error(w) - h)`  Move a weight, and see how the error responds.

[careful_step]
An equal error accepted `>=` -> `>`
    A step that lands exactly as high as it started has gained nothing. It must be strictly lower.
The halving stops early `rate / 2` -> `rate / 2; break`  The step that you return may still raise
    the error. One cause: an `if` for a loop. Another: comparing with the last try.
Never halved `while error` -> `while False and error`  You take the first step even when the error
    rises. One cause: the test does not compare the error there with the error at `w`.
Rate halved once too often `uphill, rate` -> `uphill, rate / 2`  You give half the rate that worked.
Only the weights returned `uphill, rate` -> `uphill`  Return a pair: the weights and the rate.
The step is not taken `return w - rate` -> `return w - 0`
    These are the old weights. One cause: the step that worked is tried, but not kept.
The loop never ends `uphill = gradient(w)` -> `trial = w - rate * gradient(w)`
    `error(w - rate * uphill)` -> `error(trial)` `rate = rate / 2` -> `rate /= 2`
    `w - rate * uphill, rate` -> `(trial, rate)`  When the first try fails, no later one is
    accepted. One cause: the step is not worked out again. Another: the rate stays the same.
The test is the wrong way round `>=` -> `<`
    You halve the rate while the step helps, and accept it when it does not.
The rate first `w - rate * uphill, rate` -> `(w - rate * uphill, rate)[::-1]`  Weights come first.
The failed step returned `gradient(w)` -> `gradient(w); first = rate` `return w - rate`
    -> `return w - first`  Your weights come from the first try, even when that one failed.
Halved before the first try `gradient(w)` -> `gradient(w); rate /= 2`
    The rate that you are given may be fine. Try it before you halve it.
The first rate returned `gradient(w)` -> `gradient(w); first = rate` `uphill, rate` ->
    `uphill, first`  Return the rate that produced the new weights, not the one that you were given.
Tries again from the failed step `gradient(w)` -> `gradient(w); before = error(w)` `error(w):`
    -> `before:` `rate / 2` -> `rate / 2; w = w - 2 * rate * uphill; uphill = gradient(w)`
    You carry on from where the bad step landed. Throw that step away, and start again from `w`.
No step is ever accepted `gradient(w)` -> `-gradient(w)`  A small enough step downhill lowers the
    error. One cause: your step follows the gradient, which points uphill.
The error returned for the rate `uphill, rate` -> `uphill, error(w - rate * uphill)`
    The second of the pair is the rate that worked.
Looks for the best rate `error(w):` -> `error(w) or error(w - rate / 2 * uphill) < error(w - rate *
    uphill):`  You go on halving after a step has lowered the error. Take the first one that does.
Gives up after one try `rate / 2` -> `rate / 2; return w, rate`  When the step fails you hand back
    the old weights. Try again with the smaller rate, until one works.
The step is halved twice over `rate / 2` -> `rate / 2; uphill = uphill / 2`  Each try is a quarter
    of the last, and should be half. One cause: the gradient is halved as well as the rate.
Shrunk by another factor `rate / 2` -> `rate / 10`  After a failed try the rate should be halved.
Only the change returned `return w` -> `return 0`  That is the step. Return the weights after it.

[one_epoch]
Batch, not incremental `len(X), size` -> `len(X), size := len(X)`  All the examples are judged by
    the starting weights. Each group should meet the weights that the group before it left.
Always incremental `len(X), size` -> `len(X), size := 1`
    You step after every example, whatever `size` is. A group shares one step.
Uphill `w - rate` -> `w + rate`  Your steps follow the gradient, which points uphill.
Rate ignored `rate *` -> `1 *`
Mean for sum `d[group])` -> `d[group]) / len(X[group])`
    You divide by the number of rows in the group. Its gradient is used just as it comes.
Divided by size `rate *` -> `rate / size *`
    You divide by `size`. A group's gradient is a sum, and is used just as it comes.
Groups evened out `slice(first, first + size)` ->
    `np.array_split(np.arange(len(X)), -(-len(X) // size))[first // size]`
    Your groups are nearly equal. Each should have `size` rows, and only the last may be short.
Groups overlap `len(X), size` -> `len(X), 1`
    Each group starts one row after the last one did. It should start where the last one ended.
Only the first group `len(X)` -> `size`  Only your first step has any effect. One cause: a `return`
    inside the loop. Another: the later slices are empty, as their end does not move on.
Groups one row short `first + size` -> `first + size - 1`
    Each group lacks its last row. One cause: 1 is taken off the end of the slice.
Groups one row long `first + size` -> `first + size + 1`
    Each group takes a row of the next. A slice from i to i + k holds k rows.
Stops a group early `range(0, len(X), size)` -> `range(0, len(X), size)[:-1]`
    The last group gets no step. One cause: something is taken off the end of the `range`.
Counts the weights, not the examples `len(X)` -> `X.shape[1]`
    Your loop runs to the number of columns of `X`. The examples are its rows.
Last group dropped `len(X)` -> `len(X) // size * size`
    When `size` does not divide the number of rows, the rows left over still get a step.
Every step uses all the rows `slice(first, first + size)` -> `slice(None)`
    Each step should see only its own group of examples.
Only the last step kept `len(X), size)` -> `len(X), size)[-1:]`
    Only the last group counts. One cause: a step after the loop. Another: each starts from `w`.
Only the first row of each group `first + size` -> `first + 1`
    Each step sees only one example. It should see its whole group.
Group number used as a row number `0, len(X), size` -> `0, len(X) // size, 1`
    Group 1 does not start at row 1. How many rows come before it?
size taken for the number of groups `slice(first, first + size)` -> `first`
    `range(0, len(X), size)` -> `np.array_split(np.arange(len(X)), size)`
    `size` is the number of examples in a group, not the number of groups.
A linear unit written in
    `gradient(w, X[group], d[group])` -> `((X[group] @ w - d[group]) @ X[group])`
    You work out a linear unit's gradient yourself. Call `gradient`: the unit may be another.
Earlier rows are used again `slice(first` -> `slice(0`
    Each of your groups begins at row 0. A row belongs to one group.
Groups run to the end `first + size` -> `None`
    Each of your groups takes all the remaining rows. It should stop after `size` of them.
The last group is filled up `slice(first, first + size)` -> `np.arange(first, first + size) %
    len(X)`  You use the first rows again. The last group may simply be smaller.
Targets out of step with the rows `d[group]` -> `d[: len(X[group])]`
    Every group meets the first targets. Cut `d` in the same places as `X`.
Divided by the number of examples `rate *` -> `rate / len(X) *`
    A group's gradient is used just as it comes, however large the training set.
The step replaces the weights `w - rate` -> `0 - rate`

[standardise]
One mean for the whole table `mean(axis=0)` -> `mean()` `std(axis=0)` -> `std()`
    Your columns keep their different scales. Each needs its own mean and standard deviation.
One deviation for the whole table `X.std(axis=0)` -> `X.std()`
    The columns are all divided by the same number. Each needs its own.
Rows, not columns `mean(axis=0)` -> `mean(axis=1)[:, None]` `std(axis=0)` -> `std(axis=1)[:, None]`
    You standardise each example. An input is a column, so average down the rows.
Divided by the variance `X.std` -> `X.var`
    That is the mean squared distance. The standard deviation is its square root.
Not centred `X.mean(axis=0)` -> `0`  The columns' means are not 0. Shift them as well.
Not scaled `X.std(axis=0)` -> `1`  The columns keep their old spread. Scale them as well.
Only the mean is divided `(X - X.mean(axis=0))` -> `X - X.mean(axis=0)`
    Divide the whole difference. One cause: no brackets, so Python divides first.
Divided by n − 1 `X.std(axis=0)` -> `X.std(axis=0, ddof=1)`
    Statisticians often divide by n − 1 inside the root. Here it is a plain mean over the n rows.
Squeezed between 0 and 1 `X.mean` -> `X.min` `X.std(axis=0)` -> `np.ptp(X, axis=0)`
    That is another way to scale. Standardising uses the mean and the standard deviation.
Centred on the whole table's mean `X.mean(axis=0)` -> `X.mean()`
    The same number is taken from every column. Each needs its own mean.
Divided before centring `X.mean(axis=0)` -> `X.mean(axis=0) * X.std(axis=0)`
    After you divide, the old mean is no longer the mean. Subtract it first.
Sum for mean inside the root `X.std(axis=0)` -> `(X.std(axis=0) * np.sqrt(len(X)))`
    The standard deviation is the root of the mean squared distance, not of the total.
Multiplied by the deviation `/` -> `*`  A wide column has become wider still. It should shrink.
Augmented too `(X - X.mean(axis=0)) / X.std(axis=0)` -> `augment((X - X.mean(axis=0)) /
    X.std(axis=0))`  Leave the constant input to `augment`, afterwards.
Mean distance for the deviation `X.std(axis=0)` -> `abs(X - X.mean(axis=0)).mean(axis=0)`
    You average the sizes of the distances. Average their squares, and take the root last.
Spread measured from 0 `X.std(axis=0)` -> `np.sqrt(np.mean(X**2, axis=0))`
    The standard deviation measures distances from the column's mean.
Divided by the range `X.std(axis=0)` -> `np.ptp(X, axis=0)`
    The range depends on two entries. The standard deviation takes in all of them.
Means of the rows `mean(axis=0)` -> `mean(axis=1)[:, None]`
    You subtract each example's mean. An input is a column.
Subtracted the wrong way round `(X - X.mean(axis=0))` -> `-(X - X.mean(axis=0))`
    An entry above its column's mean should end up positive.
Also right -> `np.transpose([c / np.sqrt(np.mean(c**2)) for c in (X - sum(X) / len(X)).T])`

[vowel_rate]
Too slow -> `0.01`
Overshoots onto flat ground -> `3`
Not a positive rate -> `-0.1`
Also right -> `0.1`
""")


def training_sets(rng):
    for rows, inputs in [(1, 3), (3, 2), (7, 1), (12, 4)]:
        X, d = augment(rng.normal(size=(rows, inputs))), rng.integers(0, 2, rows).astype(float)
        yield {"w": rng.normal(size=inputs + 1), "X": X, "d": d}


@hidden("squared_error")
def three_kinds(rng):
    for name in ("linear", "threshold", "cube"):
        yield from ({**case, "activation": name} for case in training_sets(rng))


@also_right("descend")
def preallocated(gradient, w, rate, steps):
    path = np.tile(w, (steps + 1, 1))
    for k in range(steps):
        path[k + 1] = path[k] - gradient(path[k]) * rate
    return path


def one_at_a_time(gradient, w, rate, steps):
    for unit in np.tile(np.eye(len(w)), (steps, 1)):
        yield from [w] if unit[0] else []
        w = w - rate * gradient(w) * unit
    yield w


def bowl(rng, size):
    bottom, w = rng.normal(size=(2, size))
    return {"curvature": rng.uniform(0.5, 4, size), "bottom": bottom, "w": w}


@hidden("descend")
def descents(rng):
    for size, steps in [(1, 1), (3, 2), (5, 9), (2, 0)]:
        yield {**bowl(rng, size), "rate": rng.uniform(0.02, 0.4), "steps": steps}
    yield {**bowl(rng, 3), "curvature": np.cov(rng.normal(size=(3, 9))), "rate": 0.2, "steps": 3}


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


@mistake("one_epoch", "Gradients pile up")
def piled_up(gradient, w, X, d, rate, size):
    """Each step includes the gradients of the groups before it. Start afresh for every group."""
    total = 0
    for first in range(0, len(X), size):
        group = slice(first, first + size)
        w = w - rate * (total := total + gradient(w, X[group], d[group]))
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


@hidden("standardise")
def tables(rng):
    for rows, columns in [(5, 1), (3, 3), (20, 4)]:
        yield {"X": rng.normal(50, 10, (rows, columns)) * rng.uniform(0.1, 30, columns)}
