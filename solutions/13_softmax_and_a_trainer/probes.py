"""What the checks of notebook 13 try. Keep this file beside the notebook."""

import math
from functools import cache
from itertools import pairwise, product

import numpy as np

from nnkit import datasets, network, stopping, trainer, training
from nnkit.checks import Fault, every_fault, expression, function, value
from nnkit.checks.data import close


def point(sums, targets):
    """Values for the symbols that agree with each other, so that any equivalent form passes."""
    total = sum(map(math.exp, sums))
    columns = {"s": sums, "f": [math.exp(s) / total for s in sums], "d": targets}
    return {f"{name}[{k}]": x for name, xs in columns.items() for k, x in enumerate(xs, 1)}


POINTS = [
    point([1, 0, -0.5], [0, 1, 0]),
    point([-0.5, 0.3, 1.2], [1, 0, 0]),
    point([0.4, 1.5, -1], [0.2, 0.3, 0.5]),
]
SUMS = [
    {"S": np.array([[1.0, 3.0]]), "labels": np.array([0])},
    {"S": np.array([[2.0, 0.0, -1.0], [0.5, 1.5, 1.0]]), "labels": np.array([1, 2])},
    {"S": np.array([[0.0, 1.0], [3.0, -1.0]]), "labels": np.array([1, 1])},
    {"S": np.array([[1000.0, 999.0, 0.0], [-1000.0, -998.0, -999.0]]), "labels": np.array([2, 1])},
    {"S": np.array([[-1000.0, 1000.0, -999.0]]), "labels": np.array([0])},
]


def thrice(draw, seed):
    """What `draw` gives for a generator, and whether it follows that generator."""
    first, again, other = (draw(np.random.default_rng(one)) for one in (seed, seed, seed + 1))
    return first, repr(first) == repr(again) != repr(other)


UNSEEDED = Fault(
    "The result does not follow rng",
    "The same seed should give the same result, and another seed a different one. "
    "One cause: you draw from another generator. Another: the draws are not used.",
)


def survey_start(relu_start, sizes, seed):
    start, seeded = thrice(lambda rng: [np.array(W, float) for W in relu_start(sizes, rng)], seed)
    return {
        "shapes": [W.shape for W in start],
        "means": [W[:-1].mean() for W in start],
        "deviations": [W[:-1].std() for W in start],
        "largest": [np.abs(W[:-1]).max() for W in start],
        "largest bias": max(np.abs(W[-1]).max() for W in start),
        "first rows are zero": not any(W[0].any() for W in start),
        "rows repeat": any(len(W) > 2 and W[0].any() and (W[0] == W[1]).all() for W in start),
        "seeded": seeded,
    }


def wrong_scales(sizes):
    """(slips, each layer's deviation) for the usual wrong formulas. A slip is (name, hint)."""
    p, m = np.array(sizes[:-1]), np.array(sizes[1:])
    tops = {
        2: None,
        1: ("No allowance for the ReLU", "A ReLU halves the mean square."),
        4: ("The variance is doubled", "One cause: the 2 stands outside the root."),
    }
    counts = [
        (p, None),
        (p + 1, ("The bias is counted", "Here p counts the real inputs alone.")),
        (m, ("Scaled by the units", "It is the number of inputs that sets a sum's size.")),
    ]
    if len(p) > 1:
        counts.append((p[0] + 0 * p, ("The same p for every layer", "Each has its own inputs.")))
    powers = {0.5: None, 1: ("Variance given for deviation", "The deviation is its root.")}
    for top, (count, slip), power in product(tops, counts, powers):
        slips = [one for one in (powers[power], slip, tops[top]) if one]
        # One layer's deviation is a single number, which two slips could fit by luck.
        if 0 < len(slips) <= min(2, len(p)) and (top, power) != (4, 1):
            yield slips, (top / count) ** power


def wrong_draws(got, sizes, is_first):
    """The faults of the ordinary weights."""
    p, m = np.array(sizes[:-1]), np.array(sizes[1:])
    means, deviations = np.array(got["means"]), np.array(got["deviations"])
    noise = 1 / np.sqrt(p * m)
    off_centre = np.abs(means) > 6 * deviations * noise
    off_scale = ~(np.abs(deviations / np.sqrt(2 / p) - 1) < 4.5 * noise)
    if off_centre.any():
        j = off_centre.argmax()
        yield Fault("Not centred on zero", f"Layer {j + 1} has the mean {means[j]:.2g}.")
    elif (got["largest"] < 2 * deviations).any():
        yield Fault("Not a normal distribution", "No weight lies two deviations from zero.")
        return  # another distribution has another variance
    if not off_scale.any():
        return
    j = off_scale.argmax()
    said = (
        f"Layer {j + 1} has p = {p[j]}, and its weights have the variance {deviations[j] ** 2:.3g}."
    )
    misfit, slips = min(
        (np.max(np.abs(deviations / scale - 1) / noise), slips)
        for slips, scale in wrong_scales(sizes)
    )
    is_far = abs(deviations[j] / np.sqrt(2 / p[j]) - 1) > 0.25  # misplaced zeros move it a little
    if is_first and got["first rows are zero"]:
        yield Fault("The first input has no weights", "Only the bias row should hold zeros.")
    elif misfit < 3 and (len(p) > 1 or (is_first and not off_centre.any())):
        yield from (Fault(name, f"{said} {hint}") for name, hint in slips)
    elif not off_centre.any() and (is_first or (is_far and len(p) > 1)):
        yield Fault("Wrong variance", f"{said} Expected about {2 / p[j]:.3g}.")


@every_fault
def suits_relus(got, expected, case):
    shapes = [[p + 1, m] for p, m in pairwise(case["sizes"])]
    said = f"With their bias rows, the matrices have shapes {shapes}."
    if got["shapes"] == [[rows - 1, m] for rows, m in shapes]:
        yield Fault("A row short", f"{said} One cause: there is no row for the biases.")
    elif got["shapes"] != shapes:
        turned = got["shapes"] == [shape[::-1] for shape in shapes]
        cause = "the units are counted first" if turned else "a layer takes the wrong two sizes"
        name = "Rows and columns swapped" if turned else "Wrong shapes"
        yield Fault(name, f"{said} One cause: {cause}.")
        return
    elif got["largest bias"] != 0 and got["first rows are zero"] and all(got["deviations"]):
        yield Fault("The biases are in the first row", "They belong in the last.")
        return
    elif got["largest bias"] != 0:
        hint = "The last row of each matrix starts at zero. One cause: it is drawn with the rest."
        yield Fault("Biases are not zero", hint)
    if max(got["deviations"]) < 1e-12:
        hint = (
            "Units that start alike stay alike, so each weight should be random. "
            "One cause: one number fills the matrix. Another: the draws are not stored."
        )
        yield Fault("All the weights are alike", hint)
        return
    if got["rows repeat"]:
        yield Fault("One row of draws serves every input", "Each weight needs a draw of its own.")
        return
    yield from wrong_draws(got, case["sizes"], got["shapes"] == shapes and not got["largest bias"])
    if not got["seeded"]:
        yield UNSEEDED


def first_wrong_layer(got, expected, case):
    if close(got, expected):
        return None
    layers = len(expected)
    if len(got) != layers:
        hint = f"Expected {layers}, and got {len(got)}. One cause: the loop's bounds."
        return Fault("Not one entry for each layer", hint)
    j = max(j for j in range(layers) if not close(got[j], expected[j]))
    mine, right = np.array(got[j], dtype=float), np.array(expected[j])
    said = f"Its slopes should have shape {right.shape}, not {mine.shape}."
    if mine.shape == right.shape:
        i, k = np.unravel_index(np.argmax(np.abs(mine - right)), right.shape)
        said = f"Entry [{i}, {k}] of its slopes is {mine[i, k]:.6g}; expected {right[i, k]:.6g}."
    return Fault(f"Layer {j + 1} of {layers} is the first wrong one from the output", said)


def batch(sizes, labels, decay):
    rng = np.random.default_rng(11)
    weights = [W.round(2) for W in network.random_weights(sizes, rng, spread=1.5)]
    X = rng.normal(size=(len(labels), sizes[0])).round(1)
    return {"weights": weights, "X": X, "labels": np.array(labels), "decay": decay}


def batches_at(decay):
    shapes = [([1, 2], [1]), ([2, 3, 2], [1, 0]), ([3, 4, 4, 3], [1, 0, 1, 1])]
    return [batch(sizes, labels, decay) for sizes, labels in shapes]


def survey_batches(batches, n, size, seed):
    dealt, seeded = thrice(
        lambda rng: [np.asarray(b).tolist() for b in batches(n, size, rng)], seed
    )
    return {"batches": dealt, "seeded": seeded}


@every_fault
def one_shuffled_epoch(got, expected, case):
    n, size, dealt = case["n"], case["size"], got["batches"]
    rows = [row for group in dealt for row in group]
    lengths, wanted = (list(map(len, one["batches"])) for one in (got, expected))
    said = f"Yours hold {lengths} rows; expected {wanted}."
    if not all(isinstance(row, int) for row in rows):
        hint = "Row numbers must be integers, to serve as an index. One cause: an array of floats."
        yield Fault("Not whole numbers", hint)
        return
    if repeats := len(set(rows)) < len(rows):
        if (
            size > 1
            and len(dealt) > 2
            and all(a[1:] == b[: len(a) - 1] for a, b in pairwise(dealt))
        ):
            hint = "Each should start where the one before it ended. One cause: a step of 1."
            yield Fault("Batches overlap", hint)
        else:
            hint = "An epoch deals every row once. One cause: a new shuffle for each batch."
            yield Fault("A row comes twice", hint)
    if lengths == wanted[:-1]:
        yield Fault("A batch is missing", f"{said} One cause: the loop stops before the last rows.")
    elif repeats:
        return  # they may well have upset the sizes
    elif sorted(rows) == list(range(1, n + 1)):
        yield Fault("Rows counted from 1", f"An epoch holds each of 0 to {n - 1}.")
    elif sorted(rows) != list(range(n)):
        hint = f"An epoch holds each of 0 to {n - 1}. One cause: the bounds of a slice or a range."
        yield Fault("Not every row once", hint)
    elif lengths == [*wanted, 0]:
        hint = "When no rows are left over, there is no further batch. One cause: the loop's bound."
        yield Fault("An empty batch", hint)
    elif len(lengths) == size != len(wanted) and max(lengths) - min(lengths) <= 1:
        yield Fault("`size` taken for the number of batches", said)
    elif lengths != wanted:
        yield Fault("Wrong batch sizes", f"{said} One cause: the rows are shared out evenly.")
    # Among few rows, or in batches of other sizes, neighbours may stay together by luck.
    groups = sorted(map(sorted, dealt)) if lengths == wanted else sorted(dealt)
    in_order = [row for group in groups for row in group] == sorted(rows)
    is_whole = lengths == wanted and not repeats
    if in_order and 1 < size < n and (is_whole or (len(rows) > 7 and max(lengths) > 2)):
        hint = (
            "Your batches hold consecutive rows, not random ones. "
            "One cause: the shuffled order is not used. Another: you shuffle only after cutting."
        )
        yield Fault("Neighbours stay together", hint)
    elif not got["seeded"] and (is_whole or (len(rows) > 7 and not in_order)):
        yield UNSEEDED


def update(W, G, mean, square, t, rate):
    arrays = {"W": W, "G": G, "mean": mean, "square": square}
    return {**{name: np.array(A, dtype=float) for name, A in arrays.items()}, "t": t, "rate": rate}


def toy_run(fit, weights, X, labels, tuning_X, tuning_labels, seed, **plan):
    sets = (X, labels), (tuning_X, tuning_labels)
    return fit(trainer.Parts(), trainer.Plan(**plan), weights, *sets, np.random.default_rng(seed))


def losses_of(fit, **case):
    return toy_run(fit, **case)[1]


def toy(sizes, rows, **plan):
    rng = np.random.default_rng(2)
    weights = [W.round(1) for W in network.random_weights(sizes, rng)]
    X, labels = rng.normal(size=(rows + 2, sizes[0])).round(1), np.arange(rows + 2) % 2
    sets = {"X": X[2:], "labels": labels[2:], "tuning_X": X[:2], "tuning_labels": labels[:2]}
    return {"weights": weights, **sets, "seed": 0, **plan, "patience": 9}


def scripted_run(fit, losses, patience, max_epochs):
    """Each epoch is one step that adds 1 to a lone weight, whose value then picks the loss."""
    parts = trainer.Parts(
        gradient=lambda weights, X, labels, decay: [np.zeros((1, 1))],
        adam_step=lambda W, G, mean, square, t, rate: (W + 1, mean, square),
        loss=lambda weights, X, labels: losses[min(int(weights[0].item()), len(losses) - 1)],
    )
    plan = trainer.Plan(size=2, max_epochs=max_epochs, patience=patience)
    examples = np.zeros((1, 1)), np.zeros(1, dtype=int)
    best, seen = fit(parts, plan, [np.zeros((1, 1))], examples, examples, np.random.default_rng(0))
    return {"epoch of the weights returned": best[0].item(), "losses returned": seen}


@cache
def digits():
    images, labels = datasets.digits()
    return images / 16, labels


def read_digits(fit, hidden, seed):
    rng, (X, labels) = np.random.default_rng(seed), digits()
    labels = rng.permutation(10)[labels]  # so that no remembered network can pass
    start, plan = trainer.relu_start([64, hidden, 10], rng), trainer.Plan(max_epochs=8)
    sets = (X[:1000], labels[:1000]), (X[1000:1100], labels[1000:1100])
    best, losses = fit(trainer.Parts(), plan, start, *sets, rng)
    accuracy = round(trainer.accuracy(best, X[-500:], labels[-500:]), 2)
    return {"accuracy": accuracy, "a loss is nan": "nan" in repr(losses)}


def reads_nine_in_ten(got, expected, case):
    read = got["accuracy"]
    if read >= min(0.9, expected["accuracy"]):  # a rare start is unlucky for any trainer
        return None
    return Fault(
        "Below 90% on the test digits", f"It reads {read:.0%}. Mend the other parts first."
    )


def survey_dropout(dropout, rows, columns, chance, seed):
    H = np.random.default_rng(seed + 2).uniform(1, 2, (rows, columns))
    given = H.copy()
    result, seeded = thrice(lambda rng: np.array(dropout(given, chance, rng), float).tolist(), seed)
    factors = np.reshape(result, H.shape) / H
    kept = factors != 0
    return {
        "share dropped": 1 - kept.mean(),
        "factors": [factors[kept].min(), factors[kept].max()] if kept.any() else [0, 0],
        "rows alike": (kept == kept[:1]).all() or (kept == kept[:, :1]).all(),
        "H changed": not np.array_equal(given, H),
        "seeded": seeded,
    }


def wrong_factor(low, high, chance, share):
    if not close(low, high):
        hint = (
            "Every survivor should be its entry of H, times one and the same factor. "
            "One cause: the values of H are left out."
        )
        return Fault("The survivors' factors differ", hint)
    factors = {
        "Not rescaled": 1,
        "Shrunk, not enlarged": 1 - chance,
        "Enlarged by the share dropped": 1 + chance,
        "Divided by the chance of dropping": 1 / (chance or 1),
        "Always doubled": 2,
        "Scaled by the share that survived": 1 / (1 - share),
    }
    name = next((name for name in factors if close(high, factors[name])), "Wrong factor")
    hint = (
        f"With the chance {chance:g}, you multiply the survivors by {high:.4g}. An entry's "
        "average is its chance of surviving, times its value when it does."
    )
    if name == "Shrunk, not enlarged":
        hint += " One cause: you multiply where you should divide. Another: missing brackets."
    return Fault(name, hint)


@every_fault
def drops_and_rescales(got, expected, case):
    chance, share, (low, high) = case["chance"], got["share dropped"], got["factors"]
    room = 6 * math.sqrt(chance * (1 - chance) / (case["rows"] * case["columns"]))
    said = f"With the chance {chance:g}, you drop {share:.0%} of the entries."
    if got["H changed"]:
        yield Fault("Changed its input", "The backward pass still needs H. Make a new array.")
    if chance and share in (0, 1):
        name = "Everything is dropped" if share else "Nothing is dropped"
        yield Fault(name, f"{said} One cause: one draw decides for all. Another: a wrong mask.")
        return
    is_off = False
    if chance and got["rows alike"]:
        hint = "Each entry is dropped on its own. One cause: the draws do not have the shape of H."
        yield Fault("Whole rows or columns dropped", hint)
    elif is_off := abs(share - chance) > room:
        if abs(1 - share - chance) <= room:
            yield Fault("Kept with that chance", said)
        else:
            hint = f"{said} One cause: the draws are not uniform from 0 to 1."
            yield Fault("Wrong share dropped", hint)
    # A factor that makes up for the share which was in fact dropped is no second fault.
    follows = (is_off or (chance and got["rows alike"])) and abs(high * (1 - share) - 1) < 0.2
    if share < 1 and not follows and not close([low, high], expected["factors"]):
        yield wrong_factor(low, high, chance, share)
    if chance and not (got["seeded"] or got["H changed"] or got["rows alike"]):
        yield UNSEEDED


SOFTMAXES = [trainer.softmax, trainer.cross_entropy, "scipy.special", "sklearn.metrics"]
TRAINERS = [trainer.fit, training.train, stopping.early_stopping]

EXERCISES = {
    "hand_softmax": [
        value("three_probabilities"),
        value("one_loss", atol=5e-3),
        value("blank_loss"),
    ],
    "softmax": [
        function("softmax", [{"S": case["S"]} for case in SUMS], forbid=SOFTMAXES),
        function("cross_entropy", SUMS, forbid=SOFTMAXES[1:]),
    ],
    "softmax_delta": [
        expression("df1_ds1", POINTS, label="∂f₁/∂s₁"),
        expression("df2_ds1", POINTS, label="∂f₂/∂s₁"),
        expression("dE_df2", POINTS, label="∂E/∂f₂"),
        expression("delta_1", POINTS, label="δ₁"),
    ],
    "relu_start": function(
        "relu_start",
        [{"sizes": [3, 2000], "seed": 0}, {"sizes": [5, 600, 10], "seed": 1}],
        probe=survey_start,
        judge=suits_relus,
        forbid=[trainer.relu_start],
    ),
    "gradient": [
        function(
            "gradient",
            batches_at(decay),
            label=label,
            judge=first_wrong_layer,
            forbid=[trainer.gradient],
        )
        for label, decay in [("without decay", 0.0), ("with decay", 0.3)]
    ],
    "batches": function(
        "batches",
        [{"n": n, "size": size, "seed": 0} for n, size in [(10, 4), (12, 3), (9, 20)]],
        probe=survey_batches,
        judge=one_shuffled_epoch,
        forbid=[trainer.batches],
    ),
    "adam_step": function(
        "adam_step",
        [
            update([1], [2], [0], [0], 1, 0.1),
            update([1, -2], [3, -0.5], [0.4, 0.2], [0.02, 0.01], 3, 0.5),
            update(
                [[1, 2], [0, 3]], [[0, 1e-7], [4, -1]], [[0, 0], [1, 2]], [[0, 0], [3, 1]], 2, 1
            ),
        ],
        forbid=[trainer.adam_step],
    ),
    "fit": [
        function(
            "fit",
            [
                toy([1, 2], 2, rate=0.1, decay=0.0, size=2, max_epochs=1),
                toy([2, 3, 2], 5, rate=0.2, decay=0.1, size=2, max_epochs=3),
            ],
            label="the losses of a short run",
            probe=losses_of,
            forbid=TRAINERS,
        ),
        function(
            "fit",
            [
                {"losses": [5, 6, 7], "patience": 1, "max_epochs": 2},
                {"losses": [5, 4, 3, 2], "patience": 2, "max_epochs": 2},
                {"losses": [9, 6, 7, 5, 5, 6, 1, 1], "patience": 2, "max_epochs": 7},
                {"losses": [9, 4, 8, 7, 6, 5, 1, 1], "patience": 3, "max_epochs": 7},
            ],
            label="stopping and keeping the best",
            probe=scripted_run,
            forbid=TRAINERS,
        ),
        function(
            "fit",
            [{"hidden": 100, "seed": 0}],
            label="the test digits",
            probe=read_digits,
            judge=reads_nine_in_ten,
            forbid=TRAINERS,
            seconds=10,
        ),
    ],
    "dropout": function(
        "dropout",
        [{"rows": 40, "columns": 50, "chance": chance, "seed": 0} for chance in (0.2, 0.75, 0.0)],
        probe=survey_dropout,
        judge=drops_and_rescales,
    ),
    "sick_runs": [
        value(fault) for fault in ("zero_start", "unscaled_pixels", "mixed_up_labels", "huge_rate")
    ],
}
