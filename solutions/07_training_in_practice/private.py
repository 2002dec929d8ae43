"""Known mistakes, other right answers and hidden cases of notebook 07. Never released."""

from itertools import pairwise

import numpy as np

from autograde.answers import also_right, hidden, mistakes
from nnkit import network

MISTAKES = mistakes("""
[shared_output]
Halfway between the targets -> `0.5`
    Three examples pull towards 0 and only one towards 1. E has a term for each of the four.
The majority's target -> `0`
    That makes the fewest mistakes, but E charges for the square of the one large miss.
The targets swapped -> `0.75`
    This would be best for three targets of 1 and one of 0. Which way do the three pull?
An example left out -> `1 / 3`  The derivative has four terms, and f appears in every one of them.

[shared_error]
The ½ left out -> `0.75`  This is the sum of the squared misses. E is half of that.
Mean for sum -> `0.09375`  This is the error per example. E adds up all four.
Error at another output -> `0.5`
    This is E at f = 0.5, or at f = 0. Another output does better than both.
Equal targets counted once -> `0.3125`
    Three examples have the target 0, and each adds a term of its own to E.
Only the large miss -> `0.28125`
    The three examples with the target 0 are missed too, if only by a little.
Mean for sum, and no ½ -> `0.1875`  This is the mean squared miss. E is half of their sum.
Misses cancel -> `0`  The misses add up to 0 at the best output. E squares each one before adding.
Also right -> `3 / 8`

[small_start]
No bias row `fan_in, sizes[j + 1]` -> `fan_in - 1, sizes[j + 1]`
    Each matrix needs one more row, for the biases.
Rows and columns swapped `fan_in, sizes[j + 1]` -> `sizes[j + 1], fan_in`
    A matrix has one column for each of its units.
Equal weights `rng.uniform(-limit, limit,` -> `rng.uniform(-limit, limit) * np.ones(`
Weights of one sign `-limit` -> `0`  Your range starts at 0. It should be centred on 0.
The bias is not counted `np.sqrt(fan_in)` -> `np.sqrt(fan_in - 1)`
    Your range is a little too wide. The fan-in counts the bias weight too.
No square root `np.sqrt` -> `np.abs`
    You divide by the fan-in itself, but a sum of n random terms grows only like its root.
The bias is counted outside the root `np.sqrt(fan_in)` -> `(np.sqrt(fan_in - 1) + 1)`
    The bias weight is part of the fan-in, so it belongs under the root.
One fan-in for every layer `np.sqrt(fan_in)` -> `np.sqrt(sizes[0] + 1)`
    Every layer gets the first layer's range. Each has a fan-in of its own.
The layer's size for its fan-in `np.sqrt(fan_in)` -> `np.sqrt(sizes[j + 1])`
    You count the units of the layer. The fan-in counts the weights into one of them.
The layer's size for its fan-in `np.sqrt(fan_in)` -> `np.sqrt(sizes[j + 1] + 1)`
Multiplied by the root `limit = 1` -> `limit = fan_in`
    The more weights a unit has, the smaller each must be. Yours grow with the fan-in.
The range is not scaled `1 / np.sqrt(fan_in)` -> `1`
    Your weights run from −1 to 1, whatever the fan-in.
Normal, not uniform `uniform(-limit` -> `normal(0`  A normal draw has no limits. Draw uniformly.
Normal, not uniform `uniform` -> `normal`
Only the first layer returned `return weights` -> `return weights[:1]`
    Each layer needs its matrix. One cause: a `return` inside the loop.
The weights do not follow rng `weights = []` -> `weights, rng = [], np.random.default_rng(0)`
The bias is forgotten `sizes[j] + 1` -> `sizes[j]`
    Each unit has a bias weight, which takes a row and counts in the fan-in.
Half the range `-limit, limit` -> `-limit / 2, limit / 2`
    1/√n is the distance from 0 to each end of the range, and not its width.
The whole layer's weights counted `np.sqrt(fan_in)` -> `np.sqrt(fan_in * sizes[j + 1])`
    The fan-in counts the weights into one unit.
Biases of zero `sizes[j + 1])))` -> `sizes[j + 1]))); weights[-1][-1] = 0`
    Here the biases are drawn like all the other weights.
A column for the constant `sizes[j + 1]` -> `sizes[j + 1] + 1`  Each matrix has a column too many.
    One cause: the constant 1 is counted as a unit, but no weight leads to it.
The last layer is missing `len(sizes) - 1` -> `len(sizes) - 2`
    Each two neighbours in `sizes` need a matrix between them. One cause: a loop that stops early.
Also right -> `[(1 - 2 * rng.random((m, p + 1)).T) * (p + 1)**-0.5 for p, m in pairwise(sizes)]`

[chance_of_three]
All three succeed -> `0.216`  This is the chance that every run succeeds. One is enough.
All three fail -> `0.064`
    This is the chance that every run fails. The question asks for the opposite.
Success and failure swapped -> `0.784`
    0.6 is the chance that a run succeeds. Which chance multiplies when all of them fail?
Exactly one succeeds -> `0.288`
    Two successes, or three, count as well. What is the only way to get none?
One order of events -> `0.096`  This is the chance that one given run succeeds and the other two
    fail. What is the only way to get no success?
Chances added -> `1.8`
    A probability cannot exceed 1. Chances of success do not add up: work with the failures.
A percentage -> `93.6`  Give a number between 0 and 1.
Also right -> `1 - 0.4**3`

[runs_needed]
Rounded down -> `5`  Work out the chance for this many runs to four places. Does it reach 0.99?
Chances added -> `2`  Chances of success do not add up: two runs can both fail.
Success and failure swapped -> `10`
Not a whole number -> `np.log(0.01) / np.log(0.4)`
    There is no such thing as part of a run. Which whole number is enough?
One run more than is needed -> `7`
    That is enough, but it is not the fewest. Work out the chance for one run less.

[momentum_step]
Uphill `old - rate` -> `old + rate`  The gradient points uphill, and your change follows it.
Momentum ignored `momentum * old` -> `0 * old`
    This is plain gradient descent. The last change plays no part.
The last change reversed `* old` -> `* -old`
    The last change points downhill already, so a share of it is kept as it is.
Rate applied to both terms `* old` -> `* (rate * old)`
    The last change holds the rate already. Only the new gradient is multiplied by it.
A running average `* slope` -> `* ((1 - momentum) * slope)`
    Some books multiply the gradient by 1 − α. Our rule does not, so its steps build up.
Old changes returned `changes = [` -> `last = changes; changes = [` `)], changes` -> `)], last`
    You return the changes that you were given. The next step needs those that this one made.
Change subtracted `W + change` -> `W - change`
    The minus sign is inside ΔW already, so ΔW is added to the weights.
The pair is reversed `return` -> `return (` `)], changes` -> `)], changes)[::-1]`
    Return the weights first, and the changes second.
Only the weights returned `return` -> `return (` `)], changes` -> `)], changes)[0]`
    The next step needs the changes too. Return both lists.
Rate and momentum swapped `momentum * old - rate` -> `rate * old - momentum`
    The momentum is the share of the last change that is kept. The rate scales the gradient.
Rate ignored `rate * slope` -> `slope`
    The gradient goes into your change at its full size, whatever `rate` is.
The whole last change is kept `momentum * old` -> `old`
    Only a share of the last change is kept, and `momentum` says how much.
Only the first layer returned `return` -> `return [one[:1] for one in (` `)], changes` ->
    `)], changes)]`  Both lists need every layer. One cause: a `return` inside the loop.
Only the last layer returned `return` -> `return [one[-1:] for one in (` `)], changes` ->
    `)], changes)]`  Both lists need every layer. One cause: you add to them outside the loop.
Moved by the old change `changes = [` -> `last = changes; changes = [` `zip(weights, changes`
    -> `zip(weights, last`  The weights move by the old changes. Find the new change first.
Only the gradient's step is remembered `)], changes` -> `)], [-rate * slope for slope in slopes]`
    The change to remember is the whole of it, momentum included.
Lists joined, not added `[W + change for W, change in zip(weights, changes, strict=True)]` ->
    `weights + changes`  Your list holds the old weights and then the changes. Add the arrays layer
    by layer. One cause: `+` between two lists.
Arithmetic on whole lists -> `momentum * changes - rate * slopes`  The arguments are lists of
    arrays, and a list cannot be multiplied by a fraction. Work layer by layer.
Rate applied again `+ change` -> `+ rate * change`
    The changes hold the rate already. The weights move by the whole of them.
A pair for each layer `return` -> `return list(zip(*(` `)], changes` -> `)], changes)))`
    Return two lists: every layer's weights, then every layer's change.
Momentum never reaches the weights `zip(weights, changes` -> `zip(weights, [-rate * g for g in
    slopes]`  Your weights take a plain gradient step. They should move by the whole new change.
Momentum shrinks the weights `W + change` -> `momentum * W + change`
    α scales the last change. The weights themselves are kept whole.
Momentum applied to both terms `* slope` -> `* (momentum * slope)`  α scales only the last change.
The other share is kept `momentum * old` -> `(1 - momentum) * old`
    α is the share of the last change that is kept, and not the share that is lost.
The weights for the last change `zip(changes, slopes` -> `zip(weights, slopes`
    Momentum remembers how the weights last moved, and not where they are.
A sum of gradients is remembered `- rate * slope` -> `+ slope` `W + change` -> `W - rate * change`
    Some libraries keep that. Here ΔW is the step itself, with its rate and its sign.
The weights come back unchanged `W + change` -> `W`  They should move by the new changes. One cause:
    the new matrices are not the ones that you return.

[tanh_slope]
Output taken for the sum `f**2` -> `np.tanh(f) ** 2`  This would be right if the argument were s. It
    is the output f, which has been through the function already.
The sigmoid's slope `1 - f**2` -> `f * (1 - f)`
    That is the sigmoid's slope. tanh runs from −1 to 1, and is steepest where its output is 0.
Square misplaced `1 - f` -> `(1 - f)`
    The slope of tanh is the same at f and at −f. Check what is squared.
The slope grows as the unit saturates `1 - f` -> `1 + f`
    tanh is flat near ±1. The quotient rule subtracts its second term.
Square missing `f**2` -> `f`  The slope of tanh is the same at f and at −f. The quotient rule gives
    squares above and below the line.
Sign reversed `1 - f**2` -> `-(1 - f**2)`  tanh rises everywhere, but your slopes are negative. One
    cause: the order of the terms in the quotient rule.
A quarter of the slope `1 - f**2` -> `(1 - f**2) / 4`
    Your slope at 0 is the sigmoid's ¼. But tanh is a sigmoid twice as tall and half as wide.
A factor 2 is lost `1 - f**2` -> `(1 - f**2) / 2`  Near 0, tanh s ≈ s. What is its slope there?
Not differentiated -> `f`  This is the output itself. Return how fast it changes with the sum.
The 1 is lost `1 - f**2` -> `f**2`  tanh is steepest where its output is 0, and flat near ±1.
Upside down `1 - f**2` -> `1 / (1 - f**2)`  This is ∂s/∂f. The slope is how far f moves when s does.
The sum in the place of the output `f**2` -> `np.arctanh(f)**2`
    The short form is written in the output, so there is no need to recover the sum.
`^` is not a power `**` -> `^`  In Python, `^` works on the bits of whole numbers.
Also right -> `(1 - f) * (1 + f)`

[softplus_slope]
Output taken for the sum `1 - np.exp(-f)` -> `1 / (1 + np.exp(-f))`
    This would be right if the argument were s. It is the output f, which has been through the
    function already. Solve f = ln(1 + eˢ) for eˢ.
The slope falls as the output rises `1 - np.exp(-f)` -> `1 - (1 - np.exp(-f))`
    Softplus gets steeper. One cause: the 1 + eˢ inside the logarithm is not differentiated.
    Another: the wrong sign in a sigmoid's exponent.
The slopes fall without limit `-f` -> `f`  Softplus rises everywhere, but your slopes are negative.
    Dividing by an exponential negates its exponent.
Denominator missing `1 - np.exp(-f)` -> `(1 - np.exp(-f)) * np.exp(f)`
    This is eˢ. The derivative of a logarithm also divides by its argument.
The sigmoid's slope `1 - np.exp(-f)` -> `f * (1 - f)`
    That is the sigmoid's slope. Softplus has another: differentiate the logarithm.
Sign reversed `1 - np.exp(-f)` -> `-(1 - np.exp(-f))`  Softplus rises everywhere, but yours are
    minus its slopes. One cause: a subtraction the wrong way round.
The slope is always 1 `1 - np.exp(-f)` -> `np.ones_like(f)`  Softplus flattens as its output nears
    0. One cause: a lost 1. Undoing the logarithm gives 1 + eˢ, and not eˢ.
The slope does not vanish with f `np.exp(-f)` -> `1 / (np.exp(f) + 2)`
    Softplus flattens as f nears 0. One cause: a wrong sign when you solve f = ln(1 + eˢ) for eˢ.
The slope does not vanish with f `1 -` -> `1 +`
Upside down `1 - np.exp(-f)` -> `1 / (1 - np.exp(-f))`
    Yours are ds/df, which is above 1. One cause: a logarithm's argument belongs below the line.
eˢ taken for s `1 - np.exp(-f)` -> `1 / (1 + np.exp(1 - np.exp(f)))`
    You have solved for eˢ, and then used it as the sum. Which of the two does your formula need?
Not differentiated -> `f`  This is the output itself. Return how fast it changes with the sum.
Softplus applied again -> `np.log(1 + np.exp(f))`  This is the function, and not its slope.
The sum, not the slope -> `np.log(np.exp(f) - 1)`  You have recovered s. What is the slope there?
The output for the logarithm's argument `1 - np.exp(-f)` -> `(np.exp(f) - 1) / f`
    The derivative of ln u divides by u, and f is ln u.

[backward]
The other book's δ `outputs[-1] - D` -> `D - outputs[-1]`
    Every sign is reversed. Here δ = ∂E/∂s, which is positive when the output is too high.
No f′ at the output `output_slope(` -> `np.ones_like(`
    Only a linear output has the slope 1. Use the slope that you are given for the output layer.
No f′ in the hidden layer `hidden_slope(` -> `np.ones_like(`
    The blame passes through each hidden unit's own activation, and that slope is missing.
The sigmoid's slope is built in
    `deltas = [` -> `hidden_slope = output_slope = sigmoid_slope; deltas = [`
    You still use f(1 − f). The units may be of any kind: call the functions that you are given.
The sigmoid's slope is built in `hidden_slope(` -> `sigmoid_slope(`
    Your hidden layers still use f(1 − f). Call the function that you are given for them.
The hidden slope at the output `output_slope(outputs[-1])` -> `hidden_slope(outputs[-1])`
    The output layer has a slope function of its own.
The output slope in hidden layers `hidden_slope(` -> `output_slope(`
    The hidden layers have a slope function of their own.
Raw error passed back `(outputs[-1] - D)` -> `(miss := outputs[-1] - D)`
    `deltas[0]` -> `(deltas[0] if deltas[1:] else miss)`
    What travels back from the output is its δ, slope included. You pass back the bare f − d.
Wrong bias row dropped `[:-1]` -> `[1:]`
    You leave out the first row of the matrix. The biases are in the last.
One column too many for the layer `[j][:-1]` -> `[j]`  The last row of the matrix belongs to the
    constant 1, which takes no blame. One cause: that row is not dropped.
Transpose missing `[:-1].T` -> `[:-1]`  The sum runs over the units of the next layer: the columns
    of the deltas, and the columns of the matrix too. Write down both shapes.
Deltas treated as columns `deltas[0] @ weights[j][:-1].T` -> `weights[j][:-1] @ deltas[0]`  This is
    the product for one example's vector. Each example is now a row, so the deltas go on the left.
No sum over the next layer `deltas[0]` -> `(deltas[0] * np.eye(deltas[0].shape[1])[0])`
    A hidden unit feeds every unit of the next layer; you follow only one. One cause: a fixed index.
Averaged over the batch `output_slope(outputs[-1])` -> `output_slope(outputs[-1]) / len(D)`
    Each row holds one example's own deltas. Nothing is divided by the number of examples.
Last layer first `return deltas` -> `return deltas[::-1]`  The first layer's deltas come first.
One hidden layer only `return deltas` -> `return deltas[-2:]`  A deeper network needs the backward
    step once for each hidden layer. One cause: a `return` inside the loop, or no loop.
The slope of the blame `(deltas[0] @` -> `hidden_slope(deltas[0] @`
    `* hidden_slope(outputs[j])` -> ``  You hand the blame to the slope function. It takes a layer's
    outputs, and its result multiplies the blame.
The slope of the miss
    `(outputs[-1] - D) * output_slope(outputs[-1])` -> `output_slope(outputs[-1] - D)`  You hand f −
    d to the slope function. It takes the layer's outputs, and its result multiplies f − d.
A slope function is not called `output_slope(outputs[-1])` -> `output_slope`
    The slopes are given as functions. Call each on a layer's outputs, to get numbers.
The slope functions swapped `output_slope(` -> `hidden_slope(` `hidden_slope(` -> `output_slope(`
    The hidden layers get the output's slope function, and the output gets theirs.
The sigmoid's slope is built in `output_slope(` -> `sigmoid_slope(`
    Your output layer still uses f(1 − f). Call the function that you are given for it.
The slope of the wrong layer `outputs[j]` -> `outputs[j - 1]`  You take each slope from the layer
    before. `outputs` begins with the inputs, so it is one longer than `weights`.
The slope of the wrong layer `outputs[j]` -> `outputs[j + 1]`
    You take each slope from the layer after. A layer's deltas hold the slopes of its own units.
A delta for the inputs `0, -1)` -> `-1, -1)`
    The inputs have no weighted sums, and so no deltas. One cause: the loop goes one layer too far.
A product is one unit short `[:-1].T` -> `.T[:-1]`  Each unit of the next layer passes blame back.
    One cause: you drop a unit for the biases, which are the last column of the transpose.
Always the output's deltas `deltas[0]` -> `deltas[-1]`  Every hidden layer takes its blame straight
    from the output. It should come from the layer just after it: the deltas that you found last.
Slopes do not travel back `(deltas[0]` -> `(back := (back if deltas[1:] else deltas[0])`  Each layer
    gets its own slope, but the blame that you hand on lacks it. Pass back the finished δ.
The examples' blame is pooled `deltas[0]` -> `deltas[0].sum(axis=0)`
    Each example passes back its own deltas. They are added up only later, in the gradient.
The examples' blame is pooled `deltas[0]` -> `deltas[0].mean(axis=0)`
Added up over the batch `return deltas` -> `return [delta.sum(axis=0) for delta in deltas]`
    Keep one row of deltas for each example.
Examples in columns `return deltas` -> `return [delta.T for delta in deltas]`
    Each example should be a row of the deltas, as it is of the outputs.
The slope of the target `output_slope(outputs[-1])` -> `output_slope(D)`
    The slope is taken where the unit is, and not where it should be.
The matrix of the wrong layer `weights[j]` -> `weights[j - 1]`
    The blame comes back through the weights that leave a layer. You use those that enter it.
No deltas for the first layer `0, -1)` -> `1, -1)`
    Every layer of weights needs its deltas. One cause: the loop stops a layer early.
Deltas twice too large `(outputs[-1] - D)` -> `2 * (outputs[-1] - D)`
    The ½ in E cancels the 2 from the square. One cause: that 2 is kept.

[one_hot]
Columns sorted `in categories` -> `in sorted(categories)`
    Your columns are in sorted order. Keep the order of `categories`.
Categories taken from the values `in categories` -> `in np.unique(values)`  A few examples need not
    show every category, and the network's inputs must not change. Use the list that you are given.
Categories taken from the values `in categories` -> `in dict.fromkeys(values)`
Rows and columns swapped `np.array` -> `np.column_stack`
    Each example is a row, and each category a column.
An unknown value is an error `in values` -> `in values if categories.index(value) >= 0`
    Your code stops at a value that is not in the list. Such a value should get a row of zeros.
An unknown value is an error `in values` -> `in values if dict.fromkeys(categories, 1)[value]`
An unknown value gets a category `value ==` -> `(value if value in categories else categories[0])
    ==`  A value that is not in the list lands in the first column. Its row should be all zeros.
Unknown values dropped `in values` -> `in values if value in categories`
    An unknown value keeps its row, with no 1 in it. One cause: a row is added only after a match.
Every entry is 0 `in values` -> `in enumerate(values)`  A known value needs a 1 under its category.
    One cause: a whole list is compared with one value. Another: the 1 is never stored.
A repeated value is marked once `== category` -> `== category and values.index(value) == n`
    `value in values` -> `n, value in enumerate(values)`  Only the first of several equal values
    gets its 1. One cause: the row comes from `values.index`, which finds only the first.
Whole columns are set `value == category` -> `category in values`  A 1 that belongs in one row shows
    in all of them. One cause: one list serves as every row. Another: a `:` for the row's number.
An unknown value gets a category
    `value ==` -> `(value if value in categories else categories[-1]) ==`  A value that is not in
    the list lands in the last column, which is index −1. Its row should be all zeros.
Only the first value is coded `in values` -> `in values[:1] + [None] * (len(values) - 1)`
    Only the first row has its 1. One cause: a `return` inside the loop.
Unknown values close up `in values` -> `in sorted(values, key=lambda v: v not in categories)`
    The rows after an unknown value have moved up. Each value keeps its own row.
A column for unknown values `in categories]` -> `in categories] + [value not in categories]`
    There is one column for each category, and no more. An unknown value has no 1.
A category is left out `in categories` -> `in categories[1:]`
    The first category has no column, but here every one needs its own. One cause: counting from 1.
Zeros and ones swapped `==` -> `!=`  A row has a single 1, under its own category.
−1 for 0 `float(value == category)` -> `2 * float(value == category) - 1`
    The inputs that are off should be 0.
Positions, not rows `in values])` -> `in values]).argmax(axis=1)`
    One number for each value puts the categories in an order. Give each value a whole row.
One long row `in values])` -> `in values]).ravel()`
    Each value needs a row of its own. One cause: the rows are joined end to end.
Also right -> `(np.array(values)[:, None] == np.array(categories)).astype(int)`

[standardise]
Scaled by the new examples `deviation = X_train` -> `X_train = X_new; deviation = X_train`
    You take the mean and deviation from `X_new`. One example would then get different inputs in
    different company.
One scale for all columns `std(axis=0)` -> `std(axis=None)` `mean(axis=0)` -> `mean(axis=None)`
    You take one mean and one deviation over the whole table. Each column needs its own.
Divided by the variance `X_train.std` -> `X_train.var`
    The variance is the square of the standard deviation.
Deviation with n − 1 `X_train.std(axis=0)` -> `X_train.std(axis=0, ddof=1)`
    You divide by n − 1 inside the deviation. `np.std` divides by n.
A constant column divides by zero `0, 1` -> `0, 0`
    A column that never varies has a deviation of 0. Shift it, but do not divide.
A constant column is wiped out `0, 1` -> `0, np.inf`
    A column that was constant in training is still shifted, so a new value in it shows.
The training set returned `X_new - X_train.mean(axis=0)` -> `X_train - X_train.mean(axis=0)`
    The numbers come from `X_train`, but the table to convert is `X_new`.
Not shifted `(X_new - X_train.mean(axis=0))` -> `X_new`  The mean has not been subtracted.
The deviation of the new examples `X_train.std(axis=0)` -> `X_new.std(axis=0)`  Your mean comes from
    `X_train`, but your deviation from `X_new`. Both belong to the training set.
The mean of the new examples `X_train.mean(axis=0)` -> `X_new.mean(axis=0)`  Your deviation comes
    from `X_train`, but your mean from `X_new`. Both belong to the training set.
Only the mean is divided `(X_new - X_train.mean(axis=0))` -> `X_new - X_train.mean(axis=0)`
    Divide the whole difference. One cause: no brackets, so Python divides first.
One constant column stops all division `deviation == 0` -> `(deviation == 0).sum()`
    Only the constant column goes undivided. Decide for each column separately.
A constant column is not shifted `X_train.mean(axis=0)` -> `X_train.mean(axis=0) * (deviation > 0)`
    A column that never varies is not divided, but it is still shifted.
A tiny deviation for a constant column `0, 1` -> `0, 1e-08`  You divide it by a tiny number, which
    makes new values enormous. Do not divide that column at all.
Not divided `deviation == 0` -> `deviation >= 0`  No column has been divided by its deviation.
The wrong axis `std(axis=0)` -> `std(axis=1)` `mean(axis=0)` -> `mean(axis=1)`
    You take the mean and deviation of each example. Each column needs its own.
One deviation for all columns `std(axis=0)` -> `std(axis=None)`  Each column has its own units.
One mean for all columns `mean(axis=0)` -> `mean(axis=None)`  Each column has its own centre.
Scaled by both sets
    `deviation = X_train` -> `X_train = np.vstack([X_train, X_new]); deviation = X_train`
    The new examples have helped to make your mean and deviation. Those are fixed in training.
Divided by the range `X_train.std(` -> `np.ptp(X_train,`
    The distance between a column's extremes is not its standard deviation.
Shifted by the lowest value `X_train.mean` -> `X_train.min`  Centre each column on its mean.
Shifted by the median `X_train.mean(` -> `np.median(X_train,`  Centre each column on its mean.
The mean distance for the deviation `X_train.std(` -> `abs(X_train - X_train.mean(0)).mean(`
    The standard deviation is the root of the mean squared distance from the mean.
Divided before the shift `(X_new - X_train.mean(axis=0))` -> `X_new` `deviation)` -> `deviation) -
    X_train.mean(axis=0)`  The mean is in the column's own units, so subtract it first.
Small deviations are not divided by `deviation == 0` -> `deviation < 1`
    A column that varies only a little is stretched. Only a deviation of exactly 0 is an exception.

[accuracy]
A count, not a share `np.mean` -> `np.sum`
    This is how many are right. Accuracy is their share of all the examples.
A percentage `return` -> `return 100 *`  Return a share between 0 and 1.
The error rate `==` -> `!=`  This is the share that is wrong.
A winner for each class `axis=1` -> `axis=0`
    You find the best example for each class. Each example, a row, needs its best class.
One winner for the whole table `axis=1` -> `axis=None`
    Each row needs its own. One cause: `argmax` without an axis.
The accuracy is always 0 `np.argmax` -> `np.max`  Some of these rows are right. One cause: the label
    is compared with the highest output, and not with its position.
Outputs thresholded `np.argmax(F, axis=1) == labels` -> `F[np.arange(len(F)), labels] >= 0.5`
    The right class need not pass 0.5. It has to beat the other outputs.
Outputs thresholded `np.argmax(F, axis=1) == labels` -> `F[np.arange(len(F)), labels] > 0.5`
Outputs thresholded
    `np.argmax(F, axis=1) == labels` -> `((F > 0.5) == np.eye(F.shape[1])[labels]).all(1)`
Every tie counts as right `np.argmax(F, axis=1) == labels` -> `F[np.arange(len(F)), labels] ==
    F.max(axis=1)`  In a tie, only the first of the highest outputs wins.
Divided by the number of classes `== labels)` -> `== labels) * len(F) / F.shape[1]`
    The share is of the examples, which are the rows of `F`.
Divided by the number of outputs `== labels)` -> `== labels) / F.shape[1]`  The share is of the
    examples, which are the rows of `F`. One cause: `size`, which counts every entry.
The last of a tie wins `np.argmax(F, axis=1)` -> `F.shape[1] - 1 - F[:, ::-1].argmax(axis=1)`  The
    first of the highest outputs should win. One cause: an equal output replaces the best so far.
The lowest wins `np.argmax` -> `np.argmin`  You pick the lowest output of each row.
Each output scored by itself `np.argmax(F, axis=1) == labels` -> `(F > 0.5) ==
    np.eye(F.shape[1])[labels]`  An example is right or wrong as a whole, by its highest output.
Each output scored by itself
    `np.argmax(F, axis=1) == labels` -> `(F >= 0.5) == np.eye(F.shape[1])[labels]`
The winner must pass 0.5 `== labels` -> `== np.where(F.max(axis=1) > 0.5, labels, -1)`
    The highest output wins, however low it is.
The right class's mean output `np.argmax(F, axis=1) == labels` -> `F[np.arange(len(F)), labels]`
    An example scores 1 or 0, however narrowly it wins or loses.
Classes counted from 1 `== labels` -> `== labels - 1`  The labels start at 0, as positions do.
Every guess meets every label `== labels` -> `== labels[:, None]`  Each guess should meet only its
    own. One cause: a column is compared with a row, which gives a whole table.
Also right -> `sum(list(f).index(max(f)) == k for f, k in zip(F, labels, strict=True)) / len(F)`

[quick_settings]
Too slow -> `{"rate": 0.0003, "momentum": 0.5}`
Steps too large -> `{"rate": 0.1, "momentum": 0.9}`
Too much momentum -> `{"rate": 0.002, "momentum": 0.99}`
Out of range -> `{"rate": 0.002, "momentum": 1}`
The rate alone is not enough -> `{"rate": 0.0035, "momentum": 0}`
Also right -> `{"rate": 0.003, "momentum": 0.8}`
""")


@hidden("small_start")
def layer_sizes(rng):
    for sizes in ([2, int(rng.integers(100, 150))], [int(rng.integers(20, 40)), 15, 20, 14]):
        yield {"sizes": sizes, "seed": int(rng.integers(1000))}


@also_right("momentum_step")
def reordered(weights, changes, slopes, rate, momentum):
    new = [-(slopes[j] * rate - changes[j] * momentum) for j in range(len(weights))]
    return [list(map(np.add, weights, new)), new]


@hidden("momentum_step")
def updates(rng):
    for sizes, momentum in [([2, 3], 0.0), ([2, 2, 3, 1], rng.uniform(0.3, 0.95))]:
        lists = {
            name: network.random_weights(sizes, rng) for name in ("weights", "changes", "slopes")
        }
        yield {**lists, "rate": rng.uniform(0.01, 1), "momentum": momentum}


@also_right("softplus_slope")
def softplus_through_s(f):
    s = np.log(np.exp(f) - 1)
    return 1 / (1 + np.exp(-s))


@hidden("tanh_slope")
@hidden("softplus_slope")
def unit_outputs(rng):
    for shape in [(5,), (3, 2)]:
        yield {"f": rng.uniform(0.05, 0.95, shape)}


def sigmoid_slope(f):
    return f * (1 - f)


@also_right("backward")
def row_by_row(weights, outputs, D, hidden_slope, output_slope):
    deltas = [(outputs[-1] - D) * output_slope(outputs[-1])]
    for W, h in zip(weights[:0:-1], outputs[-2:0:-1], strict=True):
        deltas.append(np.array([W[:-1] @ row for row in deltas[-1]]) * hidden_slope(h))
    return deltas[::-1]


@hidden("backward")
def batches(rng):
    for sizes, rows, kinds in [
        ([2, 3], 2, ("linear", "tanh")),
        ([3, 4, 4, 2], 2, ("tanh", "linear")),
        ([1, 2, 1, 2, 2], 3, ("sigmoid", "tanh")),
    ]:
        weights = network.random_weights(sizes, rng)
        outputs = network.forward(weights, rng.normal(size=(rows, sizes[0])), *kinds)
        D = rng.normal(size=(rows, sizes[-1]))
        units = {"hidden": kinds[0], "output": kinds[1]}
        yield {"weights": weights, "outputs": outputs, "D": D, **units}


@hidden("one_hot")
def columns(rng):
    for pool, rows in [(list("acgtn"), 9), ([3, 4, 5, 6, 8, 12], 6), (["usa", "japan"], 1)]:
        categories = rng.permutation(pool)[1:].tolist()
        yield {"values": rng.choice(pool, rows).tolist(), "categories": categories}


@also_right("standardise")
def each_column(X_train, X_new):
    pairs = zip(X_train.T, X_new.T, strict=True)
    return np.transpose([(new - old.mean()) / (old.std() or 1) for old, new in pairs])


@hidden("standardise")
def tables(rng):
    for rows, new, width, widest in [(6, 1, 3, 50), (4, 5, 4, 50), (5, 2, 3, 0.2)]:
        X_train = rng.normal(size=(rows, width)) * rng.uniform(0.1, widest, width)
        X_train[:, rng.integers(width)] = rng.integers(1, 9)  # whole, so its deviation is exactly 0
        yield {"X_train": X_train, "X_new": rng.normal(size=(new, width))}


@hidden("accuracy")
def answers(rng):
    for rows, classes in [(7, 2), (13, 4), (23, 3), (97, 3)]:
        F = rng.integers(0, 5, (rows, classes)) / 4
        yield {"F": F, "labels": np.append(rng.integers(classes, size=rows - 1), F[-1].argmax())}
