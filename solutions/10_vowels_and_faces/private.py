"""Known mistakes, other right answers and hidden cases of notebook 10. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import network

MISTAKES = mistakes("""
[vowel_weights]
Biases left out -> `84`
    That counts the links between units. Each hidden and output unit has one more weight.
Output biases left out -> `91`  The hidden layer is right. The output units have bias weights too.
Hidden biases left out -> `94`  The output layer is right. The hidden units have bias weights too.
One bias for a whole layer -> `86`
    The constant 1 is shared, but every unit has a weight of its own from it.
Biases for the inputs -> `103`
    An input only passes its value on. It forms no weighted sum, so it has no bias.
Layer sizes multiplied -> `140`
    That counts paths through the network. Count each layer's matrix, and add.
Also right -> `sum(W.size for W in network.random_weights([2, 7, 10]))`

[face_weights]
Biases left out -> `2892`
Output biases left out -> `2895`
Hidden biases left out -> `2896`
Biases for the inputs -> `3859`
One bias for a whole layer -> `2894`
Layer sizes multiplied -> `11520`

[sum_needed]
Logarithm to base 10 -> `0.954`
    The sigmoid is built on e, so it is undone by the natural logarithm.
The sum for 0.1 -> `-2.197`
    A negative sum gives an output below one half. Which way up is your fraction?
The sigmoid of 0.9 -> `0.711`
    That is the output when the sum is 0.9. The question runs the other way.

[overshoot_delta]
The other sign of δ -> `-0.002375`
    Some books define δ as −∂E/∂s. Ours is ∂E/∂s: when f is too high, does raising s raise E?
Slope left out -> `0.05`  That is ∂E/∂f. The chain rule has one more link, from s to f.
Slope taken at the target -> `0.0045`
    The sigmoid's slope is taken where the unit is now, not where it should be.
A factor 2 from ε = (d − f)² -> `0.00475`  The ½ in E cancels the 2 that comes from the square.
Also right -> `0.00238`

[make_targets]
Always 0 and 1 `float(low)` -> `0.0` `= high` -> `= 1`
    The right entries are picked out, but `low` and `high` are not used.
The low target is 0 `float(low)` -> `0.0`  The other classes' columns should hold `low`.
High added to low `= high` -> `= low + high`
    An example's own column holds `low` and `high` together. It should hold just `high`.
Whole columns set `np.arange(len(labels)), labels` -> `:, labels`
    Every class that occurs is high in every row, but a row has just one label. One cause: a `:` for
    the row's number. Another: one list serves as every row.
Classes counted from the labels `classes), float` -> `labels.max() + 1), float`
    A class that does not occur among these labels still has an output, so it needs a column.
Labels counted from 1 `labels] =` -> `labels - 1] =`
    Every high target is one column too far left. The labels already start at 0.
Low and high swapped `D = np` -> `low, high = high, low; D = np`
    An example's own class should get the high target, and all the others the low one.
Whole rows set `np.arange(len(labels)), labels` -> `labels`
    Each high target needs a row and a column. One cause: a single index, which picks a whole row.
Only the first row set `np.arange(len(labels)), labels` -> `np.arange(len(labels))[0], labels[0]`
    The later rows have no high target. One cause: a `return` inside the loop.
The high target is 1 `= high` -> `= 1`  An example's own column should hold `high`.
The high target is 1 − low `= high` -> `= 1 - low`  The two targets need not add up to 1.
The low target is 1 − high `float(low)` -> `1 - high`  The two targets need not add up to 1.
Low shared among the other classes `float(low)` -> `float(low) / (classes - 1)`
    Targets are not probabilities that share a total. Each of the other classes gets all of `low`.
A column for each example `return D` -> `return D.T`  Examples go in rows, and classes in columns.
Fractions cut off `return D` -> `return D.astype(int)`  Your targets are whole numbers. One cause:
    an array of integers, which cuts off whatever you store in it.
Only the last row set `D[np.arange(len(labels)), labels]` -> `D[-1, labels[-1]]`  The earlier rows
    have no high target. One cause: a line outside the loop, or the table made afresh in it.
Also right -> `[[high if k == label else low for k in range(classes)] for label in labels]`

[train_network]
Uphill `W + c` -> `W - c`  Your weights climb the error. `network.gradient` gives ∂E/∂W, which
    points uphill. Check that the minus sign appears exactly once between it and the weights.
No momentum `rows =` -> `changes = [np.zeros_like(W) for W in weights]; rows =`
    This is plain gradient descent: no change carries over to the next batch. One cause: the changes
    are not kept, or go back to zero.
Momentum forgotten at each epoch `history.append(weights)` -> `history.append(weights); changes =
    [np.zeros_like(W) for W in weights]`  ΔW should be set to zero once, before all the epochs.
Momentum remembers only one gradient `zip(weights, changes, strict=True)]` -> `zip(weights, changes,
    strict=True)]; changes = [-rate * g for g in slopes]`  What carries over is the whole of the
    last change, its own momentum included, and not only the last gradient step.
Gradient scaled by 1 − momentum `rate * g` -> `rate * g * (1 - momentum)`
    Some libraries keep a running average of the gradients. Our rule adds each step in full.
Mean for sum `rate * g` -> `rate * g / len(X[rows])`
    You divide the gradient by the rows in the batch. Here E is their sum.
Mean for sum `rate * g` -> `rate * g / batch_size`
    Your steps are `batch_size` times too short. Here E is the sum over the batch.
Mean for sum `rate * g` -> `rate * g / len(X)`
    Your steps are n times too short. Here E is the sum over the batch.
Last batch dropped `0, len(X)` -> `0, len(X) - batch_size + 1`
    When the batch size does not divide n, your last rows are never used. They form a shorter batch.
    One cause: the number of batches is rounded down.
One update an epoch `history = [` -> `batch_size = len(X); history = [`
    `batch_size` has no effect: you update once, from all the rows. Update after each batch.
Every batch is the whole set `X[rows], D[rows]` -> `X, D`
    Each gradient is taken over all of X and D, not over one batch.
Gradients from old weights `weights, X[rows]` -> `history[-1], X[rows]`  Each batch should meet the
    weights that the batch before it left, not those from the start of the epoch.
A network for every batch `history.append(weights)` -> `pass` `zip(weights, changes, strict=True)]`
    -> `zip(weights, changes, strict=True)]; history.append(weights)`
    You record after each batch. Record once in each epoch.
Starting network missing `history = [weights]` -> `history = []`
    The list should open with the network before any training. One cause: it starts empty.
Only the final network `return history` -> `return weights`  The exercise asks for a list, with a
    network for every epoch. One cause: the wrong name is returned.
Every entry is the same network `return history` -> `return history[-1:] * len(history)`
    All your entries equal the final network. One cause: one list, or its matrices, is changed in
    place and stored many times. Copying a list does not copy the arrays inside it.
Later epochs overwrite earlier ones `return` -> `history[-epochs:] = history[-1:] * epochs; return`
    The start is safe, but every later entry equals the final network. One cause: what you store is
    not a copy, matrix by matrix, and you go on to change it in place.
Weights changed only after the last batch `weights = [W + c for W, c in zip(weights, changes,
    strict=True)]` -> `pass` `history.append` -> `weights = [W + c for W, c in zip(weights, changes,
    strict=True)]; history.append`  You work out ΔW for every batch, but add it to the weights only
    once in an epoch. One cause: that line is outside the loop over the batches.
Batches overlap `len(X), batch_size` -> `len(X)`
    Each of your batches starts one row after the last. It should start where the last ended.
One row from each batch `first + batch_size` -> `first + 1`
    You use only the first row of each batch. One cause: a slice that is one row long.
An update for every row `history = [` -> `batch_size = 1; history = [`
    `batch_size` has no effect: you update after each row. A batch's rows share one update.
Rate and momentum swapped `momentum * c - rate` -> `rate * c - momentum`
    The rate scales the new gradient, and the momentum scales the last change.
Rate left out `rate * g` -> `g`  Your steps are the gradients themselves. `rate` has no effect.
Stopped after one epoch `range(epochs)` -> `range(0, epochs, epochs)`
    Train for all of `epochs`. One cause: a `return` inside the loop over the epochs.
One epoch too many `range(epochs)` -> `range(epochs + 1)`  The list should hold the start and one
    network for each of `epochs`. One cause: the loop counts the start as an epoch to train.
Recorded before training `return history` -> `return [history[0], *history[:-1]]`
    The start appears twice, and the last network is lost. One cause: you record as an epoch begins.
The last network is missing `range(epochs)` -> `range(epochs - 1)`
    One cause: you run one epoch too few. Another: you record only before each epoch's training.
Momentum subtracted `momentum * c` -> `-(momentum * c)`
    The last change carries over in its own direction. Only the gradient is reversed.
Rate applied twice `W + c` -> `W + rate * c`  ΔW holds the rate already.
The change comes one batch late `rows =` -> `old = changes; rows =` `weights, changes` ->
    `weights, old`  Each batch moves the weights by the last batch's ΔW. Work out the new one first.
Only the first batch `len(X), batch_size)` -> `len(X), batch_size)[:1]`
    An epoch should learn from all the batches. One cause: the slice never moves on.
Only the last batch `len(X), batch_size)` -> `len(X), batch_size)[-1:]`  An epoch should learn from
    all the batches. One cause: the gradient is found outside the loop over them.
`batch_size` taken for the number of batches `history = [`
    -> `batch_size = -(-len(X) // batch_size); history = [`  It says how many rows a batch holds.
Only the output layer learns `D[rows])` -> `D[rows]); slopes = [0 * g for g in slopes[:-1]] +
    slopes[-1:]`  The hidden layers never change, but each has a ΔW of its own. One cause: an update
    outside the loop over layers.
Only the first layer learns `D[rows])` -> `D[rows]); slopes = slopes[:1] + [0 * g for g in
    slopes[1:]]`
    The later layers never change, but each has a ΔW of its own. One cause: a fixed index.
The weights never change `W + c` -> `W`  Every entry is the starting network. One cause: the new
    matrices are never stored. Assigning to a loop's variable does not change its list.
Each batch is a row short `first + batch_size` -> `first + batch_size - 1`
    One cause: 1 is taken off the end of a slice, which already stops before its end.

[classify]
An answer for each output `axis=1` -> `axis=0`
    You find the best example for each output, not the best output for each example.
One answer for the whole table `, axis=1` -> ``
    Each row needs its own. One cause: without an axis, `argmax` searches all the rows at once.
The output, not its number `np.argmax` -> `np.max`
    These say how high the highest outputs are. The class is which output that was.
Outputs thresholded `predict(weights, X)` -> `predict(weights, X) >= 0.5`
    Several outputs may be above one half, or none. Compare the outputs with each other.
The last of a tie `predict(weights, X)` -> `predict(weights, X) + 1e-12 *
    np.arange(weights[-1].shape[1])`  When outputs tie for the lead, the first of them should win.
Classes counted from 1 `axis=1)` -> `axis=1) + 1`
    Each answer is one too high. The classes are numbered from 0.
The lowest output wins `np.argmax` -> `np.argmin`  You pick the class that is favoured least.
No class chosen `np.argmax(network.predict(weights, X), axis=1)` -> `network.predict(weights, X)`
    These are all the outputs. Each row needs one answer: which of them is highest?
The inputs compared, not the outputs `network.predict(weights, X)` -> `X`
    This is each row's largest input. Run the network first.
A row of targets, not a number `np.argmax` -> `np.eye(weights[-1].shape[1])[np.argmax`
    `axis=1)` -> `axis=1)]`  The right outputs are marked. Give each one's number.
Also right -> `[list(f).index(max(f)) for f in network.predict(weights, X)]`

[decision_regions]
A row for each x `(first.shape)` -> `(first.shape).T`
    Your map is transposed. The first index should run over `ys`, and the second over `xs`.
Inputs swapped `first, second` -> `second, first`
    The network is asked about (y, x). Only the indices put y first.
The classes are in the wrong places `first.ravel(), second.ravel()` -> `first.T.ravel(),
    second.T.ravel()`  Your points come with y changing fastest, but along a row it is x that
    changes. One cause: `reshape` fills one row at a time.
Rows of the wrong length `first.shape` -> `first.T.shape`
    A row should hold one class for each value in `xs`. One cause: the two lengths are swapped.
Left as one long list `first.shape` -> `first.ravel().shape`
    The classes need the shape of the grid. One cause: they are never folded back into rows.
Upside down `(first.shape)` -> `(first.shape)[::-1]`
    Row 0 belongs to `ys[0]`. The drawing code puts it at the bottom for you.
The grid has x and y swapped `meshgrid(xs, ys)` -> `meshgrid(ys, xs)` `first.shape` ->
    `first.shape[::-1]`
    The network is asked about (y, x), with y changing fastest. One cause: `np.meshgrid` gets `ys`
    first. It wants the first input's values first, and sees to the result's shape itself.
Asked about the indices `first, second =`
    -> `xs, ys = range(len(xs)), range(len(ys)); first, second =`
    The network is asked about (j, i). Those only say where to look in `xs` and `ys`.
Too many inputs in a row `first.ravel(), second.ravel()` -> `first, second`
    `recognition.classify(weights, points).reshape(first.shape)` -> `network.predict(weights,
    points).argmax(axis=1).reshape(first.shape)`  The network wants one point in each row.
    One cause: the grids are paired before each is made flat.
`xs` and `ys` swapped throughout `meshgrid(xs, ys)` -> `meshgrid(ys, xs)`  You have a row for each
    x, and ask about (y, x). `xs` holds the network's first input, and runs along each row.
Coordinates paired wrongly `second.ravel()])` -> `second.ravel()]).T.reshape(-1, 2)`
    Each x is paired with the next x, but a point needs one x and one y. One cause: `reshape` on two
    lists that should stand side by side as columns.
Only the diagonal -> `recognition.classify(weights, np.array([*zip(xs, ys)]))`  You pair each x with
    the y at the same position. A grid pairs every x with every y. One cause: `zip`.
Every row is the last row `(first.shape)` -> `(first.shape)[[-1] * len(ys)]`
    All your rows belong to the last y. One cause: one list serves as every row.
Outputs, not classes `recognition.classify(weights, points)` -> `network.predict(weights,
    points).max(axis=1)`  These are the winning outputs. The map shows which one wins.
Also right -> `[[network.predict(weights, [x, y]).argmax() for x in xs] for y in ys]`

[stranger_accuracy]
Tested on rows that it learned `X[~test], labels[~test]` -> `X, labels`
    The score is that of a model which has seen the strangers' rows. `learn` should get only the
    other people's rows, and be tested only on the strangers'.
Training and test swapped `np.isin` -> `~np.isin`
    You learn from the strangers and test on everybody else. One cause: a reversed mask.
Tested on everybody `X[test]) == labels[test]` -> `X) == labels`
    The score includes the training rows, which flatter it.
Only one stranger held out `isin(people, strangers)` -> `isin(people, strangers[:1])`  The list may
    name several. Hold them all out. One cause: a mask that is made from one name alone.
Only one stranger held out `isin(people, strangers)` -> `isin(people, strangers[-1:])`
Strangers held out one at a time `np.mean(answer`
    -> `np.mean([np.mean(learn(X[~test], labels[~test])` `labels[test])`
    -> `labels[test]) for test in people == np.c_[strangers]])`
    While you test one stranger, the others are in the training set. Train once, without any.
People taken for row numbers `isin(people` -> `isin(range(len(X))`
    `strangers` lists people, not positions. Look in `people` to find their rows.
The error rate `==` -> `!=`  This is the share of wrong answers, not of right ones.
Divided by all the rows `np.mean` -> `np.sum` `labels[test])` -> `labels[test]) / len(X)`
    Accuracy is a share of the rows that were tested.
A count, not a share `np.mean` -> `np.sum`  This is how many answers were right. Out of how many?
Divided by the number of people `np.mean` -> `np.sum` `labels[test])`
    -> `labels[test]) / len(strangers)`
    `strangers` lists people, and each has several rows. How many rows were tested?
Divided by the training rows `np.mean` -> `np.sum` `labels[test])`
    -> `labels[test]) / np.sum(~test)`  Accuracy is a share of the rows that were tested.
Trained on the strangers `X[~test], labels[~test]` -> `X[test], labels[test]`
    The score is that of a model which learned from the very rows that test it. Who should teach it?
Tested on the training rows `X[test]) == labels[test]` -> `X[~test]) == labels[~test]`
    The score comes from the rows that the model learned. Only the strangers can test it.
A mean over people, not rows `np.mean` -> `np.mean([np.mean` `labels[test])`
    -> `labels[test]) for test in people == np.c_[strangers]])`
    People have different numbers of rows. Every test row should count the same.
A mask of the wrong length `isin(people, strangers)` -> `isin(strangers, people)`
    Your mask has an entry for each stranger, and it needs one for each row. One cause: `np.isin`
    the wrong way round. It gives an answer for each entry of its first argument.
A learner of your own `learn(X[~test], labels[~test])`
    -> `lambda new: labels[~test][np.linalg.norm(new[:, None] - X[~test], axis=2).argmin(axis=1)]`
    You find the nearest row yourself. The model must come from `learn`, whatever that is.
A percentage `np.mean` -> `100 * np.mean`  A share runs from 0 to 1.
Classes held out, not people `isin(people` -> `isin(labels`
    `strangers` lists people. Which array says whose each row is?
A verdict for each row `np.mean` -> `np.array`  Return one number: the share that is true.
Learns from the wrong rows `np.isin(people, strangers)` ->
    `np.flatnonzero(np.isin(people, strangers))`
    It should learn from all but the strangers' rows. One cause: `~` on row numbers turns i into −i
    − 1. It gives the other rows only for a mask of True and False.

[confusion_matrix]
Rows and columns swapped `return counts` -> `return counts.T`
    The true class should pick the row, and the network's answer the column.
Repeats counted once `counts[label, answer] += 1` -> `counts[label, answer] = 1`
    No count gets past 1. One cause: an entry is set, and not added to. Another: `+=` with whole
    arrays as indices, which adds only once to a position that is named twice.
Classes counted from the labels `counts = np` -> `classes = max(*labels, *answers) + 1; counts = np`
    A class that never occurs still has its row and its column, filled with zeros.
Right answers left out `+= 1` -> `+= 1 * (label != answer)`
    Your diagonal is empty. It should count the examples that were answered rightly.
Only the right answers `+= 1` -> `+= 1 * (label == answer)`
    The wrong answers count too, off the diagonal.
Every row is the same `[label, answer]` -> `[:, answer]`  Each count lands in every row. One cause:
    a list of lists is multiplied, which repeats one inner list.
Only the first example counted `+= 1` -> `+= 1; break`
    Your counts add up to 1. One cause: a `return` inside the loop.
Only the last example counted `zip(labels, answers, strict=True)` ->
    `[*zip(labels, answers, strict=True)][-1:]`  Your counts add up to 1. One cause: the counting is
    outside the loop. Another: the table is made afresh in it.
Every label paired with every answer `zip(labels, answers, strict=True)`
    -> `[(i, j) for i in labels for j in answers]`
    Your counts add up to n². Each label belongs with one answer, the one at the same position.
Classes counted from 1 `[label, answer]` -> `[label - 1, answer - 1]`
    Every count is one row and one column out. The classes already start at 0.
Each mistake counted both ways `+= 1` -> `+= 1; counts[answer, label] += 1`
    Taking i for j is not taking j for i. An example adds to one entry only.
Each mistake counted both ways `+= 1` -> `+= 1; counts[answer, label] += label != answer`
Shares, not counts `return counts` -> `return counts / len(labels)`
    Each entry is a number of examples, so they add up to n.
Shares, not counts `return counts`
    -> `return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)`
The answers are ignored `[label, answer]` -> `[label, label]`
    Everything lands on the diagonal, as if no answer were wrong. The answer picks the column.
The last example is missed `zip(labels, answers, strict=True)` -> `[*zip(labels, answers,
    strict=True)][:-1]`  Your counts add up to n − 1. One cause: a loop that stops early.
Also right -> `np.eye(classes)[labels].T @ np.eye(classes)[answers]`

[standardise_by_speaker]
Everybody standardised together `speakers == speaker` -> `speakers == speakers`
    One mean and spread for the whole table leave the voices as different as they were.
Moved but not scaled `/ X[own].std(axis=0)` -> `/ 1`
    Each speaker's mean is now 0, but a wide voice is still wider than a narrow one.
Everybody's spread `X[own].std(axis=0)` -> `X.std(axis=0)`
    The mean is the speaker's own, but the standard deviation is that of the whole table.
Columns mixed `mean(axis=0)` -> `mean()` `std(axis=0)` -> `std()`
    Each formant needs its own mean and spread. One cause: `mean` and `std` have no axis.
Divided by the variance `X[own].std` -> `X[own].var`
    The variance is the square of the standard deviation, so the stretch does not cancel.
Divided by n − 1 `X[own].std(axis=0)` -> `X[own].std(axis=0, ddof=1)`
    Your standard deviation divides by n − 1, as pandas does. NumPy's default divides by n.
Rows regrouped `return result` -> `return result[np.argsort(speakers, kind="stable")]`
    Your rows are sorted by speaker, so they no longer match their labels. Put each row back where
    it came from.
Fractions cut off `X.shape` -> `X.shape, X.dtype`  When X holds integers, so does your result.
    One cause: `X.copy()` and `np.zeros_like(X)` keep X's type, and so cut off what you store.
Only the mean is divided `(X[own] - X[own].mean(axis=0))` -> `X[own] - X[own].mean(axis=0)`
    The whole difference from the mean should be scaled. One cause: missing brackets.
Scaled but not moved `(X[own] - X[own].mean(axis=0))` -> `X[own]`
    Each speaker's spread is now 1, but a high voice is still higher than a low one.
Everybody's mean `X[own].mean(axis=0)` -> `X.mean(axis=0)`
    The standard deviation is the speaker's own, but the mean is that of the whole table.
One spread for all the columns `X[own].std(axis=0)` -> `X[own].std()`
    Each formant needs its own. One cause: without an axis, `std` pools all the columns.
Only the first speaker done `np.empty` -> `np.zeros` `unique(speakers)` -> `unique(speakers)[:1]`
    The other speakers' rows are zero. One cause: a `return` inside the loop.
Only the last speaker done `np.empty` -> `np.zeros` `unique(speakers)` -> `unique(speakers)[-1:]`
    The other speakers' rows are zero. One cause: a line outside the loop, or the result made in it.
Speakers taken to be 0, 1, 2, … `np.empty` -> `np.zeros` `np.unique(speakers)`
    -> `range(len(np.unique(speakers)))`
    The speakers' numbers are arbitrary, so some are never done.
One spread for all the speakers `/ X[own].std(axis=0)` -> `/ 1` `return result`
    -> `return result / result.std(axis=0)`  Each speaker is centred, but all are scaled alike, so a
    wide voice is still wider than a narrow one.
Each row standardised `mean(axis=0)` -> `mean(axis=1)[:, None]`
    `std(axis=0)` -> `std(axis=1)[:, None]`
    Compare each formant with the speaker's other words, not with the other formants.
Divided by the range `X[own].std(axis=0)` -> `np.ptp(X[own], axis=0)`
    The distance from the least to the greatest is not the standard deviation.
Scaled from 0 to 1 `X[own].mean` -> `X[own].min` `X[own].std(axis=0)` -> `np.ptp(X[own], axis=0)`
    That fixes each column's ends. Standardising fixes its mean and its standard deviation.
One mean for all the columns `mean(axis=0)` -> `mean()`
    Each formant needs its own. One cause: without an axis, `mean` pools all the columns.

[weight_images]
Units mixed together `W[:-1].T.` -> `W[:-1].`  Each picture holds pieces of every unit. One unit's
    weights run down a column of W. One cause: `reshape` reads along the rows.
Wrong row dropped `W[:-1].` -> `W[1:].`
    Every pixel is one place out. The biases are in the last row of W, not the first.
Biases left in `W[:-1].` -> `W.`
    Each unit has one weight more than there are pixels. The bias is no part of the picture.
Biases left in `W[:-1].T.reshape(W.shape[1], rows, columns)` -> `W.T.reshape(-1, rows, columns)`
    The weights do not fill a whole number of pictures. Which row of W comes from no pixel?
Biases left in -> `[unit.reshape(rows, columns) for unit in W.T]`
    A column of W is one entry too long for a picture. Which entry comes from no pixel?
A unit dropped, not the biases `W[:-1].T.reshape(W.shape[1], rows, columns)`
    -> `W.T[:-1].reshape(-1, rows, columns)`
    The biases are the last row of W. You drop its last column, which is a whole unit.
Filled column by column `W[:-1].T.reshape(W.shape[1], rows, columns)`
    -> `W[:-1].T.reshape(W.shape[1], columns, rows).swapaxes(1, 2)`
    The pixels were read row by row, so the first `columns` weights make the top row.
Each picture transposed `1], rows, columns)` -> `1], rows, columns).swapaxes(1, 2)`
    Each picture's rows have become its columns. One cause: `.T`, which reverses all three axes.
Height and width swapped `1], rows, columns` -> `1], columns, rows`
    A picture's row should be `columns` long.
The unit comes last `1], rows, columns)` -> `1], rows, columns).transpose(1, 2, 0)`
    The first index should choose the unit.
Only the first unit `1], rows, columns)` -> `1], rows, columns)[0]`
    Every column of W has a picture of its own. One cause: a `return` inside the loop.
Biases added to the pixels `W[:-1]` -> `(W[:-1] + W[-1])`
    A bias comes from no pixel, so it is no part of the picture.
A row taken to be `rows` long `T.reshape`
    -> `T[:, np.add.outer(rows * np.arange(rows), np.arange(columns))].reshape`
    That works only for square pictures. How many pixels does a row hold?
Also right -> `[W[: rows * columns, k].reshape(rows, columns) for k in range(W.shape[1])]`
""")


@hidden("make_targets")
def label_lists(rng):
    for n, classes in [(1, 3), (9, 2), (6, 10)]:
        low, high = rng.uniform(0, 0.3), rng.uniform(0.6, 1)
        yield {
            "labels": rng.integers(classes, size=n),
            "classes": classes,
            "low": low,
            "high": high,
        }


@also_right("train_network")
def in_place_on_copies(weights, X, D, rate, momentum, batch_size, epochs):
    now, velocity = [W.copy() for W in weights], [0.0] * len(weights)
    history, cuts = [weights], range(batch_size, len(X), batch_size)
    while len(history) <= epochs:
        for x, d in zip(np.split(X, cuts), np.split(D, cuts), strict=True):
            for j, slope in enumerate(network.gradient(now, x, d)):
                velocity[j] = momentum * velocity[j] + slope
                now[j] -= rate * velocity[j]
        history.append([W.copy() for W in now])
    return history


@hidden("train_network")
def training_runs(rng):
    for sizes, n, batch_size, epochs in [
        ([3, 2, 4], 7, 3, 2),
        ([1, 2, 2, 1], 3, 1, 1),
        ([2, 3], 4, 9, 3),
    ]:
        yield {
            "weights": network.random_weights(sizes, rng),
            "X": rng.normal(size=(n, sizes[0])),
            "D": rng.random((n, sizes[-1])),
            "rate": rng.uniform(0.1, 0.9),
            "momentum": rng.uniform(0.2, 0.9),
            "batch_size": batch_size,
            "epochs": epochs,
        }


def compass(rng, classes):
    """A network with two inputs, whose classes lie in different directions from the origin."""
    angles = rng.uniform(0, 2 * np.pi) + 2 * np.pi * rng.permutation(classes) / classes
    return [np.array([np.cos(angles), np.sin(angles), rng.uniform(-0.2, 0.2, classes)])]


@hidden("classify")
def networks(rng):
    yield {"weights": compass(rng, 10), "X": rng.normal(size=(20, 2))}
    for sizes, n in [([4, 3, 5], 1), ([5, 6, 3], 12)]:
        weights = network.random_weights(sizes, rng, spread=2)
        yield {"weights": weights, "X": rng.normal(size=(n, sizes[0]))}


@hidden("decision_regions")
def grids(rng):
    for classes, across, up in [(10, 6, 4), (4, 1, 5), (5, 4, 4)]:
        xs, ys = np.linspace(-2, 2, across), np.linspace(-1.5, 2.5, up)
        yield {"weights": compass(rng, classes), "xs": xs + rng.uniform(-0.3, 0.3), "ys": ys}


@also_right("stranger_accuracy")
def with_positions(learn, X, labels, people, strangers):
    taught = [i for i, person in enumerate(people) if person not in strangers]
    wrong = learn(X[taught], labels[taught])(X) != labels
    return 1 - np.delete(wrong, taught).mean()


@hidden("stranger_accuracy")
def crowds(rng):
    for n, count, held in [(23, 4, 1), (40, 6, 3), (57, 9, 4), (31, 5, 2)]:
        names = rng.choice(90, count, replace=False)
        labels = rng.integers(3, size=n)
        yield {
            "X": rng.normal(size=(n, 2)) + labels[:, None],
            "labels": labels,
            "people": rng.permutation(np.resize(names, n)),
            "strangers": names[:held].tolist(),
        }


@hidden("confusion_matrix")
def answer_lists(rng):
    for n, classes in [(1, 2), (30, 4), (12, 7)]:
        labels, answers = rng.integers(classes, size=(2, n))
        yield {"labels": labels, "answers": answers, "classes": classes}


@also_right("standardise_by_speaker")
def one_row_at_a_time(X, speakers):
    voices = [X[speakers == speaker] for speaker in speakers]
    return [(x - own.mean(0)) / np.sqrt(own.var(0)) for x, own in zip(X, voices, strict=True)]


@hidden("standardise_by_speaker")
def voices(rng):
    for n, m, count in [(5, 1, 1), (14, 3, 4), (11, 2, 3)]:
        speakers = rng.permutation(np.resize(rng.choice(80, count, replace=False), n))
        yield {"X": rng.uniform(200, 3000, (n, m)), "speakers": speakers}


@hidden("weight_images")
def layers(rng):
    for rows, columns, units in [(3, 2, 1), (4, 5, 3), (1, 4, 4)]:
        yield {"W": rng.normal(size=(rows * columns + 1, units)), "rows": rows, "columns": columns}
