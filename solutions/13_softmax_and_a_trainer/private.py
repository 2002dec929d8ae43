"""Known mistakes, other right answers and hidden cases of notebook 13. Never released."""

from itertools import pairwise

import numpy as np
import sympy as sp

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import network, trainer
from nnkit.units import augment

MISTAKES = mistakes("""
[three_probabilities]
Three sigmoids -> `[0.8808, 0.5, 0.2689]`
    These do not add up to 1. Softmax divides each exponential by the total of all three.
Not divided by the total -> `[7.3891, 1, 0.3679]`
    These are the exponentials themselves. Probabilities add up to 1.
The exponent's sign -> `[0.0351, 0.2595, 0.7054]`
    The highest sum should get the highest probability.
Also right -> `np.exp([2, 0, -1]) / np.exp([2, 0, -1]).sum()`

[one_loss]
The wrong class -> `0.1698`  The classes are numbered from 0, so the label 1 is the middle one.
Sign lost -> `-2.1698`
    A probability's logarithm is negative, and the loss has a minus sign in front.
Logarithm to base 10 -> `0.9423`  Use the natural logarithm: ln on a calculator, `np.log` in NumPy.
Divided by the classes -> `0.7233`  The mean is over the examples, and there is one.

[blank_loss]
A probability, not a loss -> `0.1`  That is the probability of each class. What loss does it give?
The logarithm to base 10 -> `1`  The loss uses the natural logarithm, `np.log`.
Three classes -> `1.0986`  This network has ten classes.

[softmax]
Overflow `S - S.max(axis=1, keepdims=True)` -> `S`
    Large sums give nan, as e¹⁰⁰⁰ is `inf`. One cause: the rows are not shifted first.
A row of low sums is lost `S.max(axis=1, keepdims=True)` -> `S.max()`  Its exponentials all round to
    0. Which shift keeps one of them at 1? One cause: one shift serves all the rows.
Down the columns `max(axis=1,` -> `max(axis=0,` `sum(axis=1,` -> `sum(axis=0,`
    Your columns add up to 1. It is one example's classes that compete, and an example is a row.
One total for all the rows `raised.sum(axis=1, keepdims=True)` -> `raised.sum()`
    Your whole table adds up to 1. Each row should. One cause: a sum with no axis.
Totals lined up with the columns `sum(axis=1, keepdims=True)` -> `sum(axis=1)`  Each total belongs
    to a row. One cause: without keepdims, the totals have shape (n,), which NumPy takes for a row.
Shifted down the columns `max(axis=1,` -> `max(axis=0,`
    Only a shift that is the same for all of an example's sums cancels.
Totals down the columns `sum(axis=1,` -> `sum(axis=0,`
    Your columns add up to 1. It is one example's classes that compete, and an example is a row.
Shifts lined up with the columns `S.max(axis=1, keepdims=True)` -> `S.max(axis=1)`
    Each shift belongs to a row. One cause: without keepdims, the largest sums have shape (n,).
An exponent is still huge `S.max` -> `S.min`
    It overflows. Which shift leaves none positive? One cause: a shift by the least sum.
Large sums are cut off `S - S.max(axis=1, keepdims=True)` -> `np.clip(S, -500, 500)`
    That changes the probabilities. Only a shift, the same for a whole row, leaves them alone.
Divided by the largest sum `S - S.max` -> `S / S.max`
    Adding to all the sums changes nothing, but scaling them does.
Not divided by the total `raised.sum(axis=1, keepdims=True)` -> `1`  Probabilities add up to 1.
Only the top is shifted `raised.sum` -> `np.exp(S).sum`
    The shift cancels only if it is in both the top and the bottom.
Only the bottom is shifted `return raised` -> `return np.exp(S)`
    The shift cancels only if it is in both the top and the bottom.
Sigmoids, normalised `np.exp(S - S.max(axis=1, keepdims=True))` -> `1 / (1 + np.exp(-S))`
    A sigmoid levels off, so a large lead counts for little. Softmax shares out exponentials.
No exponential `np.exp(S - S.max(axis=1, keepdims=True))` -> `S`
    Sums may be negative, so their shares are no probabilities. What makes each one positive first?
The exponent's sign `raised =` -> `S = -S; raised =`  The highest sum should be the likeliest.
Also right -> `[np.exp(s - np.logaddexp.reduce(s)) for s in S]`

[cross_entropy]
Sum for mean `np.mean` -> `np.sum`  This loss is a mean, unlike the squared error.
Overflow `S - S.max(axis=1, keepdims=True)` -> `S`
The logarithm of zero `np.log(totals) - shifted[np.arange(len(S)), labels]`
    -> `-np.log(np.exp(shifted[np.arange(len(S)), labels]) / totals)`  A very wrong answer gets an
    infinite loss. Use the formula in the sums. One cause: its probability rounds to 0 first.
A row of low sums is lost `S.max(axis=1, keepdims=True)` -> `S.max()`
A tiny number hides the logarithm of zero `np.log(totals) - shifted[np.arange(len(S)), labels]`
    -> `-np.log(np.exp(shifted[np.arange(len(S)), labels]) / totals + 1e-12)`
    That caps the loss of a very wrong answer. Use the formula in the sums, which needs no such aid.
A tiny number hides the logarithm of zero `np.log(totals) - shifted[np.arange(len(S)), labels]`
    -> `-np.log(np.exp(shifted[np.arange(len(S)), labels]) / totals + 1e-15)`
A tiny number hides the logarithm of zero `np.log(totals) - shifted[np.arange(len(S)), labels]`
    -> `-np.log(np.exp(shifted[np.arange(len(S)), labels]) / totals + 1e-8)`
Only one term is shifted `- shifted[` -> `- S[`  The shift cancels only if it is in both terms.
Only one term is shifted `exp(shifted)` -> `exp(S)`
Every label for every row `np.arange(len(S)), labels` -> `:, labels`  You want one entry from each
    row. One cause: `[:, labels]` takes all those columns from every row.
Sign lost `return np.mean` -> `return -np.mean`
    A loss is never negative: it is minus the logarithm of a probability.
A loss for each example `np.mean` -> `np.array`  Return one number. One cause: no mean is taken.
Divided by the classes too `labels])` -> `labels]) / S.shape[1]`  Average over the examples alone.
No logarithm of the total `np.log(totals)` -> `totals`
    The first term is the logarithm of the exponentials' total.
The total is left out `np.log(totals)` -> `0`
    The label's own sum is not yet a log-probability. It competes with the other classes.
The label's sum is added `- shifted[` -> `+ shifted[`  A higher one should lower the loss.
One total for all the rows `sum(axis=1)` -> `sum()`  Each example needs its own total.
Totals down the columns `sum(axis=1)` -> `sum(axis=0)`  An example is a row, and has its own total.
Shifted down the columns `max(axis=1,` -> `max(axis=0,`
The network's choice for the label `labels]` -> `S.argmax(axis=1)]`
    The loss asks about the true class, not the one that the network favours.
Labels counted from 1 `labels]` -> `labels - 1]`  The classes are numbered from 0.
Sums taken for probabilities `np.log(totals) - shifted[np.arange(len(S)), labels]`
    -> `-np.log(S[np.arange(len(S)), labels])`  `S` has not been through the softmax.
Softmax applied twice `shifted =` -> `S = trainer.softmax(S); shifted =`
    The formula in the sums has the softmax built in. Give it sums, not probabilities.
Logarithm to base 2 `labels])` -> `labels]) / np.log(2)`  This loss uses the natural logarithm.
Also right -> `sum(np.logaddexp.reduce(s) - s[k] for s, k in zip(S, labels, strict=True)) / len(S)`

[df1_ds1]
The denominator held still -> `f[1]`  s₁ is in the denominator too. Use the quotient rule.
The numerator held still -> `-f[1] ** 2`  s₁ is in the numerator too. Use the quotient rule.
Also right -> `sp.diff(sp.exp(s[1]) / (sp.exp(s[1]) + sp.exp(s[2]) + sp.exp(s[3])), s[1])`

[df2_ds1]
No road through the denominator -> `0`
    That holds for separate sigmoids. Here raising s₁ enlarges the total by which f₂ is divided.
Sign lost -> `f[1] * f[2]`  The outputs add up to 1. If f₁ rises, which way must f₂ go?
The slope along s₂ -> `f[2] * (1 - f[2])`
    You differentiated f₂ by its own sum. This step asks about s₁.

[dE_df2]
Sign lost -> `d[2] / f[2]`  More probability for the right class lowers the loss.
The target is missing -> `-1 / f[2]`  The term is d₂ times the logarithm, and d₂ may be 0.
Notebook 4's two terms -> `-d[2] / f[2] + (1 - d[2]) / (1 - f[2])`
    There is no ln(1 − f) in this E: the other classes have outputs of their own.

[delta_1]
The other book's δ -> `d[1] - f[1]`  Here δ = ∂E/∂s, which is positive when the output is too high.
One road only -> `-d[1] * (1 - f[1])`  That is the road through f₁. Add those through f₂ and f₃.
The squared error's δ -> `(f[1] - d[1]) * f[1] * (1 - f[1])`
    This E is the cross-entropy, whose 1/f cancels a factor of each slope.
Also right -> `-d[1] * (1 - f[1]) + d[2] * f[1] + d[3] * f[1]`

[relu_start]
Variance given for deviation `np.sqrt(2 / p)` -> `2 / p`
The bias is counted `2 / p` -> `2 / (p + 1)`
No allowance for the ReLU `2 / p` -> `1 / p`
Scaled by the units `2 / p` -> `2 / m`
Biases are not zero `np.zeros(m)` -> `rng.normal(size=m)`
Not a normal distribution `normal(0, np.sqrt(2 / p)` -> `uniform(-np.sqrt(6 / p), np.sqrt(6 / p)`
A row short `np.zeros(m)` -> `np.zeros((0, m))`
The biases are in the first row `np.zeros(m)])` -> `np.zeros(m)])[::-1]`
Rows and columns swapped `np.zeros(m)])` -> `np.zeros(m)]).T`
The same p for every layer `2 / p` -> `2 / sizes[0]`
The variance is doubled `np.sqrt(2 / p)` -> `2 / np.sqrt(p)`
Not centred on zero `normal(0` -> `normal(1`

[gradient]
Sum for mean `) / len(X)` -> `)`
    This loss is a mean, so the output's deltas are divided by the number of examples.
The loss's slopes are reversed `F - np.eye(F.shape[1])[labels]` -> `np.eye(F.shape[1])[labels] - F`
    They should point uphill. One cause: your δ is d − f. Here δ is ∂E/∂s.
No softmax `trainer.softmax(outputs[-1])` -> `outputs[-1]`
    The last entry of `trainer.forward` holds sums. The delta needs probabilities.
A slope at the output `) / len(X)` -> `) * F * (1 - F) / len(X)`
    Under the cross-entropy the output's slope has cancelled: exercise 3.
No ReLU slope `) * (outputs[j] > 0)` -> `)`  A ReLU that is off passes no blame back. One cause: a
    test of `>= 0`, which every output passes. Off means exactly 0.
The output for the slope `(outputs[j] > 0)` -> `outputs[j]`
    You multiply by the ReLU's output. Its slope is 1 or 0.
The sigmoid's slope `(outputs[j] > 0)` -> `outputs[j] * (1 - outputs[j])`
    The hidden units are ReLUs now.
The biases decay `slope[:-1] += decay * weights[j][:-1]` -> `slope += decay * weights[j]`
    The last row goes free, as in notebook 8.
Decay left out `decay * weights` -> `0 * weights`
    The charge ½ β w² has a slope too. One cause: it is worked out, but not added.
Decay divided by n `decay * weights` -> `decay / len(X) * weights`
    The charge is added once, after the mean over the examples has been taken.
The decay's sign `+= decay` -> `-= decay`
    This is a gradient, which points uphill. It is the update that subtracts.
Divided by n in every layer `(outputs[j] > 0)` -> `(outputs[j] > 0) / len(X)`
    The 1/n travels back with the deltas, so it goes in only once.
Divided by the classes `len(X)` -> `F.shape[1]`  The mean is over the examples, which are the rows.
Divided by the classes too `len(X)` -> `F.size`  The mean is over the examples alone.
Labels for targets `np.eye(F.shape[1])[labels]` -> `labels[:, None]`
    A label is a class's number. The delta needs a target for each output.
Classes counted from the labels `F.shape[1]` -> `labels.max() + 1`
    A class may be missing from a batch. It still has an output.
Every label for every row `np.eye(F.shape[1])[labels]` -> `np.eye(F.shape[1])[labels].max(axis=0)`
    Each example has one class. One cause: the index `[:, labels]` marks them all in every row.
The targets are left out `np.eye(F.shape[1])[labels]` -> `0`
    Your delta is the output itself. It should be how far the output is from its target.
The layers come last first `return slopes` -> `return slopes[::-1]`
    You walk backwards, but the list runs forwards, like `weights`.
Each matrix is a row short `insert(0, slope)` -> `insert(0, slope[:-1])`  The last row is for the
    biases, the weights from the constant 1. One cause: the inputs are not augmented.
The biases' slopes are 0 `slopes.insert` -> `slope[-1] = 0; slopes.insert`
    The biases are spared the decay, but they still learn. One cause: their row is cleared too late.
The biases' slopes divided twice `slopes.insert` -> `slope[-1] /= len(X); slopes.insert`
    The deltas hold the 1/n already, so a bias adds them up.
The wrong row dropped `[:-1].T` -> `[1:].T`
    On the way back, leave out the biases. They are the last row, not the first.
The ReLU's slope is reversed `> 0` -> `<= 0`  Blame passes through the units that are on.
The deltas are rectified `(outputs[j] > 0)` -> `(delta @ weights[j][:-1].T > 0)`
    A delta may be negative. What decides is whether the unit's own output was positive.
Decay doubled `decay *` -> `2 * decay *`  The ½ in the charge cancels the 2 from the square.
Decay halved `decay *` -> `0.5 * decay *`  The ½ in the charge cancels the 2 from the square.
The charge for its slope `* weights[j][:-1]` -> `* weights[j][:-1] ** 2 / 2`
    ½ β w² is what is added to the loss. The gradient needs its derivative.
Only the output layer decays `decay * weights` -> `decay * (not slopes) * weights`
    Every layer's weights are charged.
Decay replaces the slope `+=` -> `=`  The charge's slope is added to the loss's.

[batches]
A batch is missing `range(0, n, size)` -> `range(0, n - size + 1, size)`
Neighbours stay together `rng.permutation(n)` -> `np.arange(n)`
A row comes twice `order[first` -> `rng.permutation(order)[first`
Wrong batch sizes `[order[first : first + size] for first in range(0, n, size)]`
    -> `np.array_split(order, -(-n // size))`
`size` taken for the number of batches
    `[order[first : first + size] for first in range(0, n, size)]` -> `np.array_split(order, size)`
An empty batch `0, n,` -> `0, n + 1,`
Rows counted from 1 `permutation(n)` -> `permutation(n) + 1`
Batches overlap `0, n, size` -> `n`
Rows drawn with replacement `permutation(n)` -> `integers(n, size=n)`
    Some rows come twice and others never. An epoch deals every row once.

[adam_step]
No correction for the zero start `mean / (1 - 0.9**t)` -> `mean` `square / (1 - 0.999**t)`
    -> `square`  You step with a and q, which start too small. Divide out their factors first.
Only the mean is corrected `square / (1 - 0.999**t)` -> `square`
    q started at zero too, and has a factor of its own.
The hats are returned `1e-8), mean, square` -> `1e-8), fair_mean, fair_square`
    You hand on the corrected means, which the next step would correct again.
No square root `np.sqrt(fair_square)` -> `fair_square`
    q is a mean of squares. Its root is the size of a slope.
10⁻⁸ under the root `np.sqrt(fair_square) + 1e-8` -> `np.sqrt(fair_square + 1e-8)`
    Add it after taking the root. Inside, it acts like 10⁻⁴, and stifles small slopes.
Division by zero `) + 1e-8` -> `)`  A weight whose slope has always been 0, as for a blank pixel,
    gets nan. One cause: 0 / 0, as the 10⁻⁸ is not under the fraction line.
Uphill `W - rate` -> `W + rate`  The weights move against the slope.
Times t for the power t `0.9**t` -> `0.9 * t` `0.999**t` -> `0.999 * t`
    The factors are 0.9 and 0.999 to the power t, written `**`.
t counted from 0 `9**t` -> `9**(t + 1)` `999**t` -> `999**(t + 1)`
    `t` is already 1 for the first update. Use it as it is.
Only the square is corrected `mean / (1 - 0.9**t)` -> `mean`
    a started at zero too, and has a factor of its own.
q is corrected with 0.9 `0.999**t` -> `0.9**t`  Each mean's correction uses its own number.
a is corrected with 0.999 `0.9**t` -> `0.999**t`  Each mean's correction uses its own number.
The correction ignores t `0.9**t` -> `0.9` `0.999**t` -> `0.999`
    The zero start matters less and less as t grows.
The corrections shrink with t `(1 - 0.9**t)` -> `(1 - 0.9) ** t` `(1 - 0.999**t)` -> `(1 - 0.999) **
    t`  They should rise towards 1. One cause: the power covers too much.
Multiplied by the corrections `mean / (1` -> `mean * (1` `square / (1` -> `square * (1`
    The means start too small, and that makes them smaller still.
Old and new swapped in a `0.9 * mean + 0.1` -> `0.1 * mean + 0.9`  Most of the old value is kept.
Old and new swapped in q `0.999 * square + 0.001` -> `0.001 * square + 0.999`
    A running mean keeps most of its old value.
The slope is added in full `0.1 * G` -> `G`
    That is notebook 7's momentum. In a mean, the two weights add up to 1.
The slope is not squared `G**2` -> `G`  q follows the square of the slope, so that its root exists.
The mean is squared, not the slope `G**2` -> `mean**2`  q is a mean of the slope's squares.
One q for the whole layer `G**2` -> `np.sum(G**2)`  Each weight has its own q, from its own slope.
q forgets as fast as a `0.999 * square + 0.001` -> `0.9 * square + 0.1` `0.999**t` -> `0.9**t`
    The two means have different memories: about ten updates, and about a thousand.
The step follows the slope, not its mean `rate * fair_mean` -> `rate * G`  The fraction's top is â.
The old means are returned `mean = 0.9` -> `old = mean, square; mean = 0.9` `1e-8), mean, square`
    -> `1e-8), old[0], old[1]`
    The next step needs the means that include this slope. One cause: they have other names.
The means are swapped `1e-8), mean, square` -> `1e-8), square, mean`  Return a before q.
Rate left out `rate * fair_mean` -> `fair_mean`
    The fraction is about ±1. The rate says how far that moves a weight.
10⁻⁷ for 10⁻⁸ `1e-8` -> `10e-8`  Tiny slopes are damped too much. One cause: `10e-8` is 10 × 10⁻⁸.
The step, not the new weights `W - rate` -> `0 - rate`  Return the weights after the change.

[fit]
t starts again in each epoch `weights = list` -> `t = 0; weights = list`
    Adam's means carry on from epoch to epoch, so the count of updates must too.
t counts layers `t += 1` -> `pass` `stepped =` -> `t += 1; stepped =`
    `t` goes up once for each batch. All the layers share it.
t counts epochs `t += 1` -> `t = len(losses)`  `t` counts Adam's updates: one for each batch.
Training gives nan `t, waited = 0, 0` -> `t, waited = -1, 0`
    Print the first step. One cause: Adam divides by zero at t = 0. The first update is number 1.
Adam's means are forgotten `= stepped` -> `= stepped[0], means[j], squares[j]`
    A layer's next step needs the two means from its last. One cause: they are not stored.
Every step sees all the rows `X[rows], labels[rows]` -> `X, labels`
    Give the gradient only the rows of this batch.
The training loss is watched `weights, *tuning)]` -> `weights, *training)]`
    `= parts.loss(weights, *tuning)` -> `= parts.loss(weights, *training)`
    The losses that you return, and stop on, are those of the tuning set.
The last weights for the best `return best` -> `return weights`  Return the weights that hold the
    record. One cause: a list whose entries you go on replacing changes under both its names.
Patience is never reset `best, waited = weights, 0` -> `best, waited = weights, waited`
    A new record starts the wait again from zero.
A tie counts as a record `loss < min` -> `loss <= min`
    A record is strictly lower than every earlier loss.
Compared with the last epoch `min(losses)` -> `losses[-1]`
    A record must beat every earlier loss, not only the latest.
The record is never lowered `min(losses)` -> `losses[0]`
    A record must beat every earlier loss. One cause: each is compared with the starting one.
Waits one epoch too long `waited == plan` -> `waited > plan`
    Stop as soon as `patience` epochs in a row have brought no record.
Epoch 0 is left out `return best, losses` -> `return best, losses[1:]`
    The list begins with the tuning loss of the starting weights. One cause: it starts empty.
Later weights for the best `list(weights)` -> `list(weights) if len(losses) == 1 else weights`
    You return the last weights, unless the start holds the record. One cause: the record is a
    second name for the list whose entries you go on replacing.
The same batches in every epoch `0, 0` -> `0, 0; dealt = parts.batches(len(X), plan.size, rng)`
    `parts.batches(len(X), plan.size, rng)` -> `dealt`
    Shuffle afresh for each. One cause: they are dealt once, before the loop.
The rows are not shuffled `parts.batches(len(X), plan.size, rng)`
    -> `np.split(np.arange(len(X)), range(plan.size, len(X), plan.size))`
    Your batches are consecutive rows. `parts.batches` deals random ones.
Adam's means start again in each epoch `weights = list`
    -> `means, squares = ([0 * W for W in weights] for _ in "aq"); weights = list`
    They are set to zero once, before all the epochs.
t never rises `t += 1` -> `t = 1`  It should rise with each batch. One cause: a reset in the loop.
t starts at 2 `= 0, 0` -> `= 1, 0`  The first update is number 1.
Decay left out `plan.decay` -> `0`  The gradient should be given the plan's decay.
A new gradient for each layer `[j], G,`
    -> `[j], parts.gradient(weights, X[rows], labels[rows], plan.decay)[j],`
    All the layers step from one gradient.
Epoch 0 is no record `min(losses)` -> `min(losses[1:], default=np.inf)`
    The starting weights hold the first record, and the first epoch has to beat it.
The start is always returned `min(losses)` -> `min(*losses, loss)`
    Either no epoch lowers the loss, or its weights are not kept. One cause: the new loss is
    compared with a list that already holds it. Another: the updates are never stored.
Never stops early `break` -> `pass`  `patience` has no effect. Stop when that many epochs in a row
    have brought no record. One cause: the count starts afresh in every epoch.
Stops one epoch too soon `waited == plan.patience` -> `waited >= max(plan.patience - 1, 1)`
    Only epochs after the record count towards `patience`.
The last loss is left out `return best, losses`
    -> `return best, losses[: -1 if waited == plan.patience else None]`
    The epoch that exhausts the patience was run too. One cause: you stop before you record it.
One epoch too many `plan.max_epochs` -> `plan.max_epochs + 1`
    Epoch 0 is only a measurement. At most `max_epochs` epochs train. One cause: the loop's bound.
One epoch too few `plan.max_epochs` -> `plan.max_epochs - 1`
    Epoch 0 is only a measurement, and uses up none of `max_epochs`. One cause: the loop's bound.

[dropout]
Not rescaled `kept / (1 - chance)` -> `kept`
Enlarged by the share dropped `/ (1 - chance)` -> `* (1 + chance)`
Kept with that chance `>= chance` -> `< chance`
Whole rows or columns dropped `H.shape` -> `H.shape[1]`
Shrunk, not enlarged `/ (1 - chance)` -> `* (1 - chance)`
Divided by the chance of dropping `(1 - chance)` -> `(chance or 1)`
Always doubled `(1 - chance)` -> `0.5`
Wrong factor `(1 - chance)` -> `(1 - chance) ** 2`
Scaled by the share that survived `(1 - chance)` -> `kept.mean()`
The survivors' factors differ `H * kept` -> `kept`
Nothing is dropped `H * kept` -> `H`
Wrong share dropped `rng.random` -> `rng.standard_normal`
Also right -> `np.where(rng.binomial(1, chance, H.shape), 0, H / (1 - chance))`

[zero_start]
Another run -> `"B"`  If all the sums are 0, what exactly is the first loss? And can a ReLU whose
    output is 0 pass any blame back?
Another run -> `"C"`
Another run -> `"D"`

[unscaled_pixels]
Another run -> `"A"`
    Which of the three checks depends on the size of the inputs, before any step is taken?
Another run -> `"B"`
Another run -> `"D"`

[mixed_up_labels]
Another run -> `"A"`  The network and the steps are healthy, so it can learn by heart. What would
    that do for the tuning images?
Another run -> `"B"`
Another run -> `"C"`

[huge_rate]
Another run -> `"A"`
    The rate plays no part in the first loss. What do steps of 3 do to weights of about 0.2?
Another run -> `"C"`
Another run -> `"D"`
Also right -> `"b"`
""")


@hidden("softmax")
def softmax_cases(rng):
    for case in sums_cases(rng):
        yield {"S": case["S"]}


@hidden("cross_entropy")
def sums_cases(rng):
    for n, m, size in [(1, 5, 1), (4, 4, 3), (7, 3, 400)]:
        yield {"S": rng.normal(0, size, (n, m)), "labels": rng.integers(m, size=n)}


@hidden("df1_ds1")
@hidden("df2_ds1")
@hidden("dE_df2")
@hidden("delta_1")
def points(rng):
    for sums in rng.normal(size=(3, 3)):
        columns = {"s": sums, "f": trainer.softmax(sums[None])[0], "d": rng.dirichlet([2, 2, 2])}
        yield {f"{name}[{k}]": x for name, xs in columns.items() for k, x in enumerate(xs, 1)}


@also_right("relu_start")
def draw_then_clear(sizes, rng):
    weights = [rng.standard_normal((p + 1, m)) * (2 / p) ** 0.5 for p, m in pairwise(sizes)]
    for W in weights:
        W[-1] = 0
    return weights


@hidden("relu_start")
def start_cases(rng):
    yield {"sizes": [int(rng.integers(4, 9)), 300, 20, 100], "seed": int(rng.integers(1000))}


@also_right("gradient")
def gradient_by_example(weights, X, labels, decay):
    slopes = [decay * np.vstack([W[:-1], 0 * W[-1]]) for W in weights]
    for x, label in zip(X, labels, strict=True):
        *inputs, S = trainer.forward(weights, x[None])
        delta = trainer.softmax(S)[0]
        delta[label] -= 1
        for j in range(len(weights) - 1, -1, -1):
            slopes[j] += np.outer(augment(inputs[j][0]), delta) / len(X)
            delta = np.where(inputs[j][0] > 0, weights[j][:-1] @ delta, 0)
    return slopes


def networks(rng):
    for sizes, n in [([4, 3], 5), ([2, 5, 4], 1), ([3, 5, 5, 4, 2], 6)]:
        weights, X = network.random_weights(sizes, rng), rng.normal(size=(n, sizes[0]))
        yield {"weights": weights, "X": X, "labels": rng.integers(sizes[-1], size=n)}


@hidden("gradient", "without decay")
def plain_cases(rng):
    return [{**case, "decay": 0.0} for case in networks(rng)]


@hidden("gradient", "with decay")
def decay_cases(rng):
    return [{**case, "decay": rng.uniform(0.1, 1)} for case in networks(rng)]


@also_right("batches")
def batches_by_splitting(n, size, rng):
    rows = np.arange(n)
    rng.shuffle(rows)
    return np.split(rows, np.arange(size, n, size))


@hidden("batches")
def batches_cases(rng):
    for n, size in [(20, 1), (24, 8), (int(rng.integers(30, 50)), 7), (15, 15)]:
        yield {"n": n, "size": size, "seed": int(rng.integers(1000))}


@also_right("adam_step")
def adam_by_differences(W, G, mean, square, t, rate):
    a, q = mean + (G - mean) / 10, square + (G * G - square) / 1000
    return [W - rate / (1 - 0.9**t) * a / ((q / (1 - 0.999**t)) ** 0.5 + 1e-8), a, q]


@hidden("adam_step")
def adam_cases(rng):
    for shape, t in [((3, 3), 1), ((5, 2), 7), ((4,), 900)]:
        W, G, mean, root = rng.normal(size=(4, *shape))
        yield {"W": W, "G": G, "mean": mean, "square": root**2, "t": t, "rate": rng.uniform(0.1, 1)}


@also_right("fit")
def fit_by_history(parts, plan, weights, training, tuning, rng):
    state, t = [(W, 0 * W, 0 * W) for W in weights], 0
    history, losses = [weights], [parts.loss(weights, *tuning)]
    while len(losses) <= min(plan.max_epochs, np.argmin(losses) + plan.patience):
        for rows in parts.batches(len(training[1]), plan.size, rng):
            slopes = parts.gradient(weights, training[0][rows], training[1][rows], plan.decay)
            t, pairs = t + 1, zip(state, slopes, strict=True)
            state = [parts.adam_step(W, G, a, q, t, plan.rate) for (W, a, q), G in pairs]
            weights = [layer[0] for layer in state]
        history.append(weights)
        losses.append(parts.loss(weights, *tuning))
    return history[np.argmin(losses)], np.array(losses)


@hidden("fit", "the losses of a short run")
def short_runs(rng):
    for case, tuning in zip(networks(rng), networks(rng), strict=True):
        held = {"tuning_X": tuning["X"], "tuning_labels": tuning["labels"], "seed": 1}
        plan = {"rate": rng.uniform(0.01, 0.1), "decay": 0.05, "size": 4, "max_epochs": 2}
        yield {**case, **held, **plan, "patience": 9}


@hidden("fit", "stopping and keeping the best")
def scripts(rng):
    for patience in (1, 2, 3, 20):
        losses = (rng.integers(0, 6, 13) + np.arange(13, 0, -1) // 2).tolist()
        yield {"losses": losses, "patience": patience, "max_epochs": 12}


@hidden("fit", "the test digits")
def another_start(rng):
    yield {"hidden": 90, "seed": int(rng.integers(1, 10**6))}


@hidden("dropout")
def dropout_cases(rng):
    yield {"rows": 70, "columns": 30, "chance": rng.uniform(0.3, 0.7), "seed": 5}
