"""Known mistakes, other right answers and hidden cases of notebook 10. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import network

# Exercise 1


@mistake("vowel_weights", "Biases left out")
def vowels_unbiased():
    """That counts the links between units. Each hidden and output unit has one more weight."""
    return 84


@mistake("vowel_weights", "Output biases left out")
def vowels_hidden_biases():
    """The hidden layer is right. The output units have bias weights too."""
    return 91


@mistake("vowel_weights", "Hidden biases left out")
def vowels_output_biases():
    """The output layer is right. The hidden units have bias weights too."""
    return 94


@mistake("vowel_weights", "One bias for a whole layer")
def vowels_shared_bias():
    """The constant 1 is shared, but every unit has a weight of its own from it."""
    return 86


@mistake("vowel_weights", "Biases for the inputs")
def vowels_input_biases():
    """An input only passes its value on. It forms no weighted sum, so it has no bias."""
    return 103


@mistake("vowel_weights", "Layer sizes multiplied")
def vowels_paths():
    """That counts paths through the network. Count each layer's matrix, and add."""
    return 140


@mistake("face_weights", "Biases left out")
def faces_unbiased():
    """That counts the links between units. Each hidden and output unit has one more weight."""
    return 2892


@mistake("face_weights", "Output biases left out")
def faces_hidden_biases():
    """The hidden layer is right. The output units have bias weights too."""
    return 2895


@mistake("face_weights", "Hidden biases left out")
def faces_output_biases():
    """The output layer is right. The hidden units have bias weights too."""
    return 2896


@mistake("face_weights", "Biases for the inputs")
def faces_input_biases():
    """An input only passes its value on. It forms no weighted sum, so it has no bias."""
    return 3859


@mistake("face_weights", "One bias for a whole layer")
def faces_shared_bias():
    """The constant 1 is shared, but every unit has a weight of its own from it."""
    return 2894


@mistake("face_weights", "Layer sizes multiplied")
def faces_paths():
    """That counts paths through the network. Count each layer's matrix, and add."""
    return 11520


@also_right("vowel_weights")
def from_the_matrices():
    return sum(W.size for W in network.random_weights([2, 7, 10]))


# Exercise 2


@mistake("sum_needed", "Logarithm to base 10")
def common_logarithm():
    """The sigmoid is built on e, so it is undone by the natural logarithm."""
    return 0.954


@mistake("sum_needed", "The sum for 0.1")
def low_sum():
    """A negative sum gives an output below one half. Which way up is your fraction?"""
    return -2.197


@mistake("sum_needed", "The sigmoid of 0.9")
def forwards():
    """That is the output when the sum is 0.9. The question runs the other way."""
    return 0.711


@mistake("overshoot_delta", "The other sign of δ")
def other_sign():
    """Some books define δ as −∂E/∂s. Ours is ∂E/∂s: when f is too high, does raising s raise E?"""
    return -0.002375


@mistake("overshoot_delta", "Slope left out")
def no_slope():
    """That is ∂E/∂f. The chain rule has one more link, from s to f."""
    return 0.05


@mistake("overshoot_delta", "Slope taken at the target")
def slope_at_target():
    """The sigmoid's slope is taken where the unit is now, not where it should be."""
    return 0.0045


@mistake("overshoot_delta", "A factor 2 from ε = (d − f)²")
def doubled_delta():
    """The ½ in E cancels the 2 that comes from the square."""
    return 0.00475


@also_right("overshoot_delta")
def five_places():
    return 0.00238


# Exercise 3


def target_rows(labels, classes, low, high):
    return np.where(np.eye(classes)[labels], high, low)


@mistake("make_targets", "Always 0 and 1")
def plain_targets(labels, classes, low, high):
    """The right entries are picked out, but `low` and `high` are not used."""
    return np.eye(classes)[labels]


@mistake("make_targets", "The low target is 0")
def zero_low(labels, classes, low, high):
    """Each example's own class is right. The other columns should hold `low`."""
    return high * np.eye(classes)[labels]


@mistake("make_targets", "High added to low")
def added(labels, classes, low, high):
    """An example's own column holds `low` and `high` together. It should hold just `high`."""
    return low + high * np.eye(classes)[labels]


@mistake("make_targets", "Whole columns set")
def whole_columns(labels, classes, low, high):
    """Indexing with `:` and the labels sets those columns in every row. Each row should be paired
    with its own label alone."""
    D = np.full((len(labels), classes), low)
    D[:, labels] = high
    return D


@mistake("make_targets", "Classes counted from the labels")
def present_classes(labels, classes, low, high):
    """A class that does not occur among these labels still has an output, so it needs a column."""
    return target_rows(labels, labels.max() + 1, low, high)


@mistake("make_targets", "Labels counted from 1")
def from_one(labels, classes, low, high):
    """Every high target is one column too far left. The labels already start at 0."""
    return target_rows(labels - 1, classes, low, high)


@mistake("make_targets", "Low and high swapped")
def inverted(labels, classes, low, high):
    """An example's own class should get the high target, and all the others the low one."""
    return target_rows(labels, classes, high, low)


@mistake("make_targets", "Whole rows set")
def whole_rows(labels, classes, low, high):
    """A single index picks a whole row. Each high target needs a row and a column."""
    D = np.full((len(labels), classes), low)
    D[labels] = high
    return D


@mistake("make_targets", "Only the first row set")
def first_target(labels, classes, low, high):
    """The later rows have no high target. Is your `return` inside the loop?"""
    D = target_rows(labels, classes, low, high)
    D[1:] = low
    return D


@also_right("make_targets")
def by_comparison(labels, classes, low, high):
    return [[high if k == label else low for k in range(classes)] for label in labels]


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


# Exercise 4


def descend(weights, X, D, rate, momentum, batch_size, epochs, slip=""):
    """The training loop, with one slip in it."""
    history, changes = [weights], [0 * W for W in weights]
    for _ in range(epochs):
        if slip == "reset":
            changes = [0 * W for W in weights]
        end = len(X) - len(X) % batch_size if slip == "remainder" else len(X)
        for i in range(0, end, 1 if slip == "overlap" else batch_size):
            x, d = X[i : i + batch_size], D[i : i + batch_size]
            x, d = {"all rows": (X, D), "one row": (x[:1], d[:1])}.get(slip, (x, d))
            slopes = network.gradient(history[-1] if slip == "stale" else weights, x, d)
            steps = [-rate * g / (len(x) if slip == "mean" else 1) for g in slopes]
            changes = [momentum * c + step for c, step in zip(changes, steps, strict=True)]
            if slip != "late" or i + batch_size >= end:
                weights = [W + c for W, c in zip(weights, changes, strict=True)]
            changes = steps if slip == "short memory" else changes
            if slip == "every batch":
                history.append(weights)
        if slip != "every batch":
            history.append(weights)
    return history


@mistake("train_network", "Uphill")
def uphill(weights, X, D, rate, momentum, batch_size, epochs):
    """Your weights climb the error. `network.gradient` gives ∂E/∂W, which points uphill. Check
    that the minus sign appears exactly once between it and the weights."""
    return descend(weights, X, D, -rate, momentum, batch_size, epochs)


@mistake("train_network", "No momentum")
def no_momentum(weights, X, D, rate, momentum, batch_size, epochs):
    """This is plain gradient descent. Is each change kept, so that the next batch can use it, or
    does it go back to zero?"""
    return descend(weights, X, D, rate, 0, batch_size, epochs)


@mistake("train_network", "Momentum forgotten at each epoch")
def reset_each_epoch(weights, X, D, rate, momentum, batch_size, epochs):
    """The first epoch is right. ΔW should be set to zero once, before all the epochs."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "reset")


@mistake("train_network", "Momentum remembers only one gradient")
def short_memory(weights, X, D, rate, momentum, batch_size, epochs):
    """What carries over is the whole of the last change, its own momentum included, and not
    only the last gradient step."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "short memory")


@mistake("train_network", "Gradient scaled by 1 − momentum")
def running_average(weights, X, D, rate, momentum, batch_size, epochs):
    """Some libraries keep a running average of the gradients. Our rule adds each step in full."""
    return descend(weights, X, D, rate * (1 - momentum), momentum, batch_size, epochs)


@mistake("train_network", "Mean for sum")
def batch_mean(weights, X, D, rate, momentum, batch_size, epochs):
    """You divide the gradient by the rows in the batch. Here E is their sum."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "mean")


@mistake("train_network", "Last batch dropped")
def drops_remainder(weights, X, D, rate, momentum, batch_size, epochs):
    """When the batch size does not divide n, your last rows are never used. They form a shorter
    batch of their own."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "remainder")


@mistake("train_network", "One update an epoch")
def whole_set(weights, X, D, rate, momentum, batch_size, epochs):
    """`batch_size` has no effect: you update once, from all the rows. Update after each batch."""
    return descend(weights, X, D, rate, momentum, len(X), epochs)


@mistake("train_network", "Every batch is the whole set")
def unsliced(weights, X, D, rate, momentum, batch_size, epochs):
    """The number of updates is right, but each gradient is taken over all of X and D."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "all rows")


@mistake("train_network", "Gradients from old weights")
def stale(weights, X, D, rate, momentum, batch_size, epochs):
    """Each batch should meet the weights that the batch before it left, not those from the start
    of the epoch."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "stale")


@mistake("train_network", "A network for every batch")
def every_batch(weights, X, D, rate, momentum, batch_size, epochs):
    """The updates are right, but you record after each batch. Record once in each epoch."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "every batch")


@mistake("train_network", "Starting network missing")
def no_start(weights, X, D, rate, momentum, batch_size, epochs):
    """The training is right, but the list should open with the network before any training."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs)[1:]


@mistake("train_network", "Only the final network")
def final_only(weights, X, D, rate, momentum, batch_size, epochs):
    """The training is right. The exercise asks for a list, with a network for every epoch."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs)[-1]


@mistake("train_network", "Every entry is the same network")
def aliased(weights, X, D, rate, momentum, batch_size, epochs):
    """All your entries equal the final network. You change one list, or its matrices, in place
    and store it many times. Copying a list does not copy the arrays inside it."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs)[-1:] * (epochs + 1)


@mistake("train_network", "Later epochs overwrite earlier ones")
def aliased_after_start(weights, X, D, rate, momentum, batch_size, epochs):
    """The start is safe, but every later entry equals the final network. What you store at the
    end of an epoch must be a copy, matrix by matrix, if you go on to change it in place."""
    return [weights] + descend(weights, X, D, rate, momentum, batch_size, epochs)[-1:] * epochs


@mistake("train_network", "Weights changed only after the last batch")
def late(weights, X, D, rate, momentum, batch_size, epochs):
    """You work out ΔW for every batch, but add it to the weights only once in an epoch. Look at the
    indentation."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "late")


@mistake("train_network", "Batches overlap")
def overlapping(weights, X, D, rate, momentum, batch_size, epochs):
    """Each of your batches starts one row after the last. It should start where the last ended."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "overlap")


@mistake("train_network", "One row from each batch")
def first_rows(weights, X, D, rate, momentum, batch_size, epochs):
    """You step through the rows rightly, but use only the first row of each batch."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs, "one row")


@mistake("train_network", "An update for every row")
def row_at_a_time(weights, X, D, rate, momentum, batch_size, epochs):
    """`batch_size` has no effect: you update after each row. A batch's rows share one update."""
    return descend(weights, X, D, rate, momentum, 1, epochs)


@mistake("train_network", "Rate and momentum swapped")
def swapped_settings(weights, X, D, rate, momentum, batch_size, epochs):
    """The rate scales the new gradient, and the momentum scales the last change."""
    return descend(weights, X, D, momentum, rate, batch_size, epochs)


@mistake("train_network", "Rate left out")
def no_rate(weights, X, D, rate, momentum, batch_size, epochs):
    """Your steps are the gradients themselves. `rate` has no effect."""
    return descend(weights, X, D, 1, momentum, batch_size, epochs)


@mistake("train_network", "Stopped after one epoch")
def one_epoch(weights, X, D, rate, momentum, batch_size, epochs):
    """The first epoch is right. Is your `return` inside the loop over the epochs?"""
    return descend(weights, X, D, rate, momentum, batch_size, 1)


@mistake("train_network", "One epoch too many")
def extra_epoch(weights, X, D, rate, momentum, batch_size, epochs):
    """The list has `epochs + 1` entries because it holds the start, not because of more
    training."""
    return descend(weights, X, D, rate, momentum, batch_size, epochs + 1)


@mistake("train_network", "Recorded before training")
def start_twice(weights, X, D, rate, momentum, batch_size, epochs):
    """The starting network appears twice, and the last is lost. Record at the end of each epoch."""
    return [weights, *descend(weights, X, D, rate, momentum, batch_size, epochs)[:-1]]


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


# Exercise 5


@mistake("classify", "Along the wrong axis")
def best_example(weights, X):
    """This finds the best example for each output. We want the best output for each example."""
    return network.predict(weights, X).argmax(axis=0)


@mistake("classify", "No axis")
def flat_position(weights, X):
    """Without an axis, `argmax` searches the whole table at once. Each row needs its answer."""
    return network.predict(weights, X).argmax()


@mistake("classify", "The output, not its number")
def highest_value(weights, X):
    """These say how high the highest outputs are. The class is which output that was."""
    return network.predict(weights, X).max(axis=1)


@mistake("classify", "Outputs thresholded")
def thresholded(weights, X):
    """Several outputs may be above one half, or none. Compare the outputs with each other."""
    return (network.predict(weights, X) >= 0.5).argmax(axis=1)


@mistake("classify", "The last of a tie")
def last_of_tie(weights, X):
    """When outputs tie for the lead, the first of them should win."""
    outputs = network.predict(weights, X)
    return outputs.shape[1] - 1 - outputs[:, ::-1].argmax(axis=1)


@mistake("classify", "Classes counted from 1")
def one_based(weights, X):
    """Each answer is one too high. The classes are numbered from 0."""
    return network.predict(weights, X).argmax(axis=1) + 1


@mistake("classify", "The lowest output wins")
def lowest(weights, X):
    """You pick the class that the network favours least."""
    return network.predict(weights, X).argmin(axis=1)


@mistake("classify", "No class chosen")
def all_outputs(weights, X):
    """These are all the outputs. Each row needs one answer: which of them is highest?"""
    return network.predict(weights, X)


@also_right("classify")
def row_by_row(weights, X):
    return [list(f).index(max(f)) for f in network.predict(weights, X)]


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


# Exercise 6


def region_map(weights, xs, ys):
    return np.array([network.predict(weights, [[x, y] for x in xs]).argmax(axis=1) for y in ys])


@mistake("decision_regions", "A row for each x")
def transposed(weights, xs, ys):
    """Your map is transposed. The first index should run over `ys`, and the second over `xs`."""
    return region_map(weights, xs, ys).T


@mistake("decision_regions", "Inputs swapped")
def swapped_inputs(weights, xs, ys):
    """The shape is right, but the network is asked about (y, x). Only the indices put y first."""
    return region_map(weights, ys, xs).T


@mistake("decision_regions", "Listed in one order, folded in the other")
def folded_wrongly(weights, xs, ys):
    """You list the points with y changing fastest, but `reshape` fills one row at a time, and
    along a row it is x that changes."""
    return region_map(weights, xs, ys).T.reshape(len(ys), len(xs))


@mistake("decision_regions", "Rows of the wrong length")
def wrong_lengths(weights, xs, ys):
    """The classes are in the right order, but a row should hold one for each value in `xs`."""
    return region_map(weights, xs, ys).reshape(len(xs), len(ys))


@mistake("decision_regions", "Left as one long list")
def flat_map(weights, xs, ys):
    """The classes are right. Fold them back into the shape of the grid."""
    return region_map(weights, xs, ys).ravel()


@mistake("decision_regions", "Upside down")
def flipped(weights, xs, ys):
    """Row 0 belongs to `ys[0]`. The drawing code puts it at the bottom for you."""
    return region_map(weights, xs, ys)[::-1]


@mistake("decision_regions", "The grid has x and y swapped")
def swapped_grid(weights, xs, ys):
    """The network is asked about (y, x), with y changing fastest. The result's shape puts `ys`
    first, but `np.meshgrid` sees to that: it wants the first input's values first."""
    return region_map(weights, ys, xs).reshape(len(ys), len(xs))


@mistake("decision_regions", "`xs` and `ys` swapped throughout")
def swapped_lists(weights, xs, ys):
    """You have a row for each x, and ask about (y, x). `xs` holds the network's first input, and
    runs along each row."""
    return region_map(weights, ys, xs)


@mistake("decision_regions", "Asked about the indices")
def at_indices(weights, xs, ys):
    """The network is asked about (j, i). Those only say where to look in `xs` and `ys`."""
    return region_map(weights, range(len(xs)), range(len(ys)))


@mistake("decision_regions", "Coordinates paired wrongly")
def reshaped_pairs(weights, xs, ys):
    """`reshape` pairs each x with the next x. A point needs one x and one y, so the two lists must
    stand side by side as columns."""
    points = np.reshape(np.meshgrid(xs, ys), (-1, 2))
    return network.predict(weights, points).argmax(axis=1).reshape(len(ys), len(xs))


@mistake("decision_regions", "The grids are not flattened")
def unravelled(weights, xs, ys):
    """The network wants one point in each row. Make each grid a flat list before you pair them."""
    first, second = np.meshgrid(xs, ys)
    points = np.column_stack([first, second])
    return network.predict(weights, points).argmax(axis=1).reshape(first.shape)


@also_right("decision_regions")
def point_by_point(weights, xs, ys):
    return [[network.predict(weights, [x, y]).argmax() for x in xs] for y in ys]


@hidden("decision_regions")
def grids(rng):
    for classes, across, up in [(10, 6, 4), (4, 1, 5), (5, 4, 4)]:
        xs, ys = np.linspace(-2, 2, across), np.linspace(-1.5, 2.5, up)
        yield {"weights": compass(rng, classes), "xs": xs + rng.uniform(-0.3, 0.3), "ys": ys}


# Exercise 7


def held_out_share(learn, X, labels, people, strangers):
    test = np.isin(people, strangers)
    return share_right(learn, X, labels, ~test, test)


def share_right(learn, X, labels, taught, tested):
    return np.mean(learn(X[taught], labels[taught])(X[tested]) == labels[tested])


@mistake("stranger_accuracy", "Tested on rows that it learned")
def leaky(learn, X, labels, people, strangers):
    """A perfect score, because every row that you test was also given to `learn`. It should
    get only the other people's rows, and be tested only on the strangers'."""
    return share_right(learn, X, labels, slice(None), np.isin(people, strangers))


@mistake("stranger_accuracy", "Training and test swapped")
def learns_from_strangers(learn, X, labels, people, strangers):
    """You learn from the strangers and test on everybody else. Which rows does your mask pick?"""
    test = np.isin(people, strangers)
    return share_right(learn, X, labels, test, ~test)


@mistake("stranger_accuracy", "Tested on everybody")
def tests_all(learn, X, labels, people, strangers):
    """The training is right, but the score includes the training rows, which flatter it."""
    return share_right(learn, X, labels, ~np.isin(people, strangers), slice(None))


@mistake("stranger_accuracy", "Only one stranger held out")
def first_stranger(learn, X, labels, people, strangers):
    """This is right for one stranger, but the list may name several. Hold them all out."""
    return held_out_share(learn, X, labels, people, strangers[:1])


@mistake("stranger_accuracy", "Strangers held out one at a time")
def one_at_a_time(learn, X, labels, people, strangers):
    """While you test one stranger, the others are in the training set. Train once, without any."""
    return np.mean([share_right(learn, X, labels, people != p, people == p) for p in strangers])


@mistake("stranger_accuracy", "A mean over people, not rows")
def by_person(learn, X, labels, people, strangers):
    """People have different numbers of rows. Every test row should count the same."""
    taught = ~np.isin(people, strangers)
    return np.mean([share_right(learn, X, labels, taught, people == p) for p in strangers])


@mistake("stranger_accuracy", "People taken for row numbers")
def as_rows(learn, X, labels, people, strangers):
    """`strangers` lists people, not positions. Look in `people` to find their rows."""
    return held_out_share(learn, X, labels, np.arange(len(X)), strangers)


@mistake("stranger_accuracy", "The error rate")
def error_rate(learn, X, labels, people, strangers):
    """This is the share of wrong answers. Accuracy is the share of right ones."""
    return 1 - held_out_share(learn, X, labels, people, strangers)


@mistake("stranger_accuracy", "Divided by all the rows")
def over_everybody(learn, X, labels, people, strangers):
    """The count is right. It should be a share of the rows that were tested."""
    test = np.isin(people, strangers)
    return share_right(learn, X, labels, ~test, test) * test.mean()


@mistake("stranger_accuracy", "A count, not a share")
def counted(learn, X, labels, people, strangers):
    """This is how many answers were right. Out of how many?"""
    test = np.isin(people, strangers)
    return share_right(learn, X, labels, ~test, test) * test.sum()


@mistake("stranger_accuracy", "Divided by the number of people")
def over_people(learn, X, labels, people, strangers):
    """The count is right, but `strangers` lists people, and each has several rows. How many rows
    were tested?"""
    return counted(learn, X, labels, people, strangers) / len(strangers)


@mistake("stranger_accuracy", "Divided by the training rows")
def over_training_rows(learn, X, labels, people, strangers):
    """The count is right. It should be a share of the rows that were tested."""
    return counted(learn, X, labels, people, strangers) / np.sum(~np.isin(people, strangers))


@mistake("stranger_accuracy", "`np.isin` the wrong way round")
def mask_of_strangers(learn, X, labels, people, strangers):
    """Your mask has an entry for each stranger, and it needs one for each row. `np.isin` gives an
    answer for each entry of its first argument."""
    test = np.isin(strangers, people)
    return share_right(learn, X, labels, ~test, test)


@mistake("stranger_accuracy", "A learner of your own")
def own_neighbour(learn, X, labels, people, strangers):
    """You find the nearest row yourself. The model must come from `learn`, whatever that is."""
    new = np.isin(people, strangers)
    nearest = np.linalg.norm(X[new][:, None] - X[~new], axis=2).argmin(axis=1)
    return np.mean(labels[~new][nearest] == labels[new])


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


# Exercise 8


def tally(labels, answers, classes):
    return np.bincount(labels * classes + answers, minlength=classes**2).reshape(classes, classes)


@mistake("confusion_matrix", "Rows and columns swapped")
def answers_in_rows(labels, answers, classes):
    """The true class should pick the row, and the network's answer the column."""
    return tally(answers, labels, classes)


@mistake("confusion_matrix", "Repeats counted once")
def once(labels, answers, classes):
    """No count gets past 1. Either you set an entry instead of adding to it, or you use `+=` with
    whole arrays as indices, which adds only once to a position that is named twice."""
    return tally(labels, answers, classes).clip(0, 1)


@mistake("confusion_matrix", "Classes counted from the labels")
def too_small(labels, answers, classes):
    """A class that never occurs still has its row and its column, filled with zeros."""
    return tally(labels, answers, max(*labels, *answers) + 1)


@mistake("confusion_matrix", "Right answers left out")
def errors_only(labels, answers, classes):
    """Your diagonal is empty. It should count the examples that were answered rightly."""
    return tally(labels, answers, classes) * (1 - np.eye(classes))


@mistake("confusion_matrix", "Only the right answers")
def diagonal_only(labels, answers, classes):
    """The diagonal is right. The wrong answers belong in the other entries."""
    return tally(labels, answers, classes) * np.eye(classes)


@mistake("confusion_matrix", "Every row is the same list")
def shared_rows(labels, answers, classes):
    """Multiplying a list of lists repeats one inner list, so each count lands in every row."""
    return [np.bincount(answers, minlength=classes)] * classes


@mistake("confusion_matrix", "Only the first example counted")
def first_example(labels, answers, classes):
    """Your counts add up to 1. Is your `return` inside the loop?"""
    return tally(labels[:1], answers[:1], classes)


@mistake("confusion_matrix", "Only the last example counted")
def last_example(labels, answers, classes):
    """Your counts add up to 1. Is the counting outside the loop, or the table made afresh in it?"""
    return tally(labels[-1:], answers[-1:], classes)


@mistake("confusion_matrix", "Every label paired with every answer")
def all_pairs(labels, answers, classes):
    """Your counts add up to n². Each label belongs with one answer, the one at the same
    position."""
    return np.outer(*(np.bincount(a, minlength=classes) for a in (labels, answers)))


@mistake("confusion_matrix", "Classes counted from 1")
def shifted_classes(labels, answers, classes):
    """Every count is one row and one column out. The classes already start at 0."""
    return np.roll(tally(labels, answers, classes), -1, axis=(0, 1))


@mistake("confusion_matrix", "Each mistake counted both ways")
def symmetric(labels, answers, classes):
    """Taking i for j is not taking j for i. An example adds to one entry only."""
    return tally(labels, answers, classes) + tally(answers, labels, classes)


@also_right("confusion_matrix")
def by_product(labels, answers, classes):
    return np.eye(classes)[labels].T @ np.eye(classes)[answers]


@hidden("confusion_matrix")
def answer_lists(rng):
    for n, classes in [(1, 2), (30, 4), (12, 7)]:
        labels, answers = rng.integers(classes, size=(2, n))
        yield {"labels": labels, "answers": answers, "classes": classes}


# Exercise 9


def each_speaker(X, speakers, change, kind=float):
    result = np.zeros(X.shape, kind)
    for speaker in set(speakers):
        result[speakers == speaker] = change(X[speakers == speaker])
    return result


def z_scores(rows, **options):
    return (rows - rows.mean(axis=0)) / rows.std(axis=0, **options)


@mistake("standardise_by_speaker", "Everybody standardised together")
def pooled(X, speakers):
    """One mean and spread for the whole table leave the voices as different as they were."""
    return z_scores(X)


@mistake("standardise_by_speaker", "Moved but not scaled")
def centred(X, speakers):
    """Each speaker's mean is now 0, but a wide voice is still wider than a narrow one."""
    return each_speaker(X, speakers, lambda rows: rows - rows.mean(axis=0))


@mistake("standardise_by_speaker", "Everybody's spread")
def pooled_spread(X, speakers):
    """The mean is the speaker's own, but the standard deviation is that of the whole table."""
    return each_speaker(X, speakers, lambda rows: rows - rows.mean(axis=0)) / X.std(axis=0)


@mistake("standardise_by_speaker", "Columns mixed")
def no_axis(X, speakers):
    """Without an axis, `mean` and `std` pool all the columns. Each formant needs its own."""
    return each_speaker(X, speakers, lambda rows: (rows - rows.mean()) / rows.std())


@mistake("standardise_by_speaker", "Divided by the variance")
def variance(X, speakers):
    """The variance is the square of the standard deviation, so the stretch does not cancel."""
    return each_speaker(X, speakers, lambda rows: z_scores(rows) / rows.std(axis=0))


@mistake("standardise_by_speaker", "Divided by n − 1")
def sample_spread(X, speakers):
    """Your standard deviation divides by n − 1, as pandas does. NumPy's default divides by n."""
    return each_speaker(X, speakers, lambda rows: z_scores(rows, ddof=1))


@mistake("standardise_by_speaker", "Rows regrouped")
def regrouped(X, speakers):
    """The numbers are right, but now sorted by speaker, so they no longer match their labels.
    Put each row back where it came from."""
    return np.vstack([z_scores(X[speakers == speaker]) for speaker in np.unique(speakers)])


@mistake("standardise_by_speaker", "Fractions cut off")
def whole_numbers(X, speakers):
    """When X holds integers, so do `X.copy()` and `np.zeros_like(X)`, and they cut off whatever
    you store in them. Start from an array of floats."""
    return each_speaker(X, speakers, z_scores, X.dtype)


@mistake("standardise_by_speaker", "Only the mean is divided")
def no_brackets(X, speakers):
    """Python divides before it subtracts. The whole difference from the mean should be scaled."""
    return each_speaker(X, speakers, lambda rows: rows - rows.mean(axis=0) / rows.std(axis=0))


@mistake("standardise_by_speaker", "Scaled but not moved")
def scaled(X, speakers):
    """Each speaker's spread is now 1, but a high voice is still higher than a low one."""
    return each_speaker(X, speakers, lambda rows: rows / rows.std(axis=0))


@mistake("standardise_by_speaker", "Everybody's mean")
def pooled_mean(X, speakers):
    """The standard deviation is the speaker's own, but the mean is that of the whole table."""
    return each_speaker(X, speakers, lambda rows: (rows - X.mean(axis=0)) / rows.std(axis=0))


@mistake("standardise_by_speaker", "One spread for all the columns")
def spread_without_axis(X, speakers):
    """The means are right, but without an axis `std` pools all the columns."""
    return each_speaker(X, speakers, lambda rows: (rows - rows.mean(axis=0)) / rows.std())


@mistake("standardise_by_speaker", "Only the first speaker done")
def first_speaker(X, speakers):
    """The other speakers' rows are still zero. Is your `return` inside the loop?"""
    return each_speaker(X, speakers, z_scores) * (speakers == speakers.min())[:, None]


@also_right("standardise_by_speaker")
def one_row_at_a_time(X, speakers):
    voices = [X[speakers == speaker] for speaker in speakers]
    return [(x - own.mean(0)) / np.sqrt(own.var(0)) for x, own in zip(X, voices, strict=True)]


@hidden("standardise_by_speaker")
def voices(rng):
    for n, m, count in [(5, 1, 1), (14, 3, 4), (11, 2, 3)]:
        speakers = rng.permutation(np.resize(rng.choice(80, count, replace=False), n))
        yield {"X": rng.uniform(200, 3000, (n, m)), "speakers": speakers}


# Exercise 10


@mistake("weight_images", "Units mixed together")
def not_transposed(W, rows, columns):
    """`reshape` reads along the rows of W, but one unit's weights run down a column. So each of
    your pictures holds pieces of every unit."""
    return W[:-1].reshape(-1, rows, columns)


@mistake("weight_images", "Wrong row dropped")
def first_row_dropped(W, rows, columns):
    """Every pixel is one place out. The biases are in the last row of W, not the first."""
    return W[1:].T.reshape(-1, rows, columns)


@mistake("weight_images", "Biases left in")
def with_biases(W, rows, columns):
    """Each unit has one weight more than there are pixels. The bias is no part of the picture."""
    return W.T.reshape(W.shape[1], rows, columns)


@mistake("weight_images", "Biases left in")
def with_biases_any_count(W, rows, columns):
    """The weights do not fill a whole number of pictures. Which row of W comes from no pixel?"""
    return W.T.reshape(-1, rows, columns)


@mistake("weight_images", "Biases left in")
def with_biases_unit_by_unit(W, rows, columns):
    """A column of W is one entry too long for a picture. Which entry comes from no pixel?"""
    return [unit.reshape(rows, columns) for unit in W.T]


@mistake("weight_images", "A unit dropped, not the biases")
def last_unit_dropped(W, rows, columns):
    """The biases are the last row of W. You drop its last column, which is a whole unit."""
    return W.T[:-1].reshape(-1, rows, columns)


@mistake("weight_images", "Filled column by column")
def column_major(W, rows, columns):
    """The pixels were read row by row, so the first `columns` weights make the top row."""
    return W[:-1].reshape(columns, rows, -1).T


@mistake("weight_images", "Each picture transposed")
def pictures_transposed(W, rows, columns):
    """`.T` reverses all three axes, so it also swaps each picture's rows with its columns."""
    return W[:-1].reshape(rows, columns, -1).T


@mistake("weight_images", "Height and width swapped")
def wrong_way_round(W, rows, columns):
    """The weights are in the right order, but a picture's row should be `columns` long."""
    return W[:-1].T.reshape(-1, columns, rows)


@mistake("weight_images", "The unit comes last")
def units_last(W, rows, columns):
    """The pictures are right, but the first index should choose the unit."""
    return W[:-1].reshape(rows, columns, -1)


@also_right("weight_images")
def unit_by_unit(W, rows, columns):
    return [W[: rows * columns, k].reshape(rows, columns) for k in range(W.shape[1])]


@hidden("weight_images")
def layers(rng):
    for rows, columns, units in [(3, 2, 1), (4, 5, 3), (1, 4, 4)]:
        yield {"W": rng.normal(size=(rows * columns + 1, units)), "rows": rows, "columns": columns}
