"""What the checks of notebook 07 try. Keep this file beside the notebook."""

from functools import cache
from itertools import pairwise

import numpy as np

from nnkit import activations, datasets, network, training
from nnkit.checks import Fault, every_fault, function, value
from nnkit.checks.data import close


def survey(small_start, sizes, seed):
    """What the drawn matrices look like, and whether they follow the generator."""
    first, again, other = (
        [np.asarray(W, dtype=float) for W in small_start(sizes, np.random.default_rng(one))]
        for one in (seed, seed, seed + 1)
    )
    return {
        "shapes": [W.shape for W in first],
        "ranges": [[W.min(), W.max()] for W in first],
        "distinct": all(np.unique(W).size == W.size for W in first),
        "seeded": all(map(np.array_equal, first, again))
        and not any(map(np.array_equal, first, other)),
    }


ADVICE = "Draw uniformly, and take the root of each layer's own fan-in, its bias included."


def shape_fault(got, shapes):
    if got == [[rows - 1, m] for rows, m in shapes]:
        return Fault("No bias row", "Each matrix needs one more row, for the biases.")
    if got == [shape[::-1] for shape in shapes]:
        return Fault("Rows and columns swapped", "A matrix has one column for each of its units.")
    return Fault(
        "Wrong shapes",
        f"These sizes need matrices of the shapes {shapes}. "
        "One cause: a layer's two sizes are read from the wrong places in `sizes`.",
    )


def reach_fault(got, shapes, said, wide):
    """Too wide or too narrow, with a cause if just one explains every layer's reach."""
    n, m = np.transpose(shapes)
    causes = {
        "the bias is not counted": (n - 1) ** -0.5,
        "no square root is taken": 1 / n,
        "the range is not scaled": n / n,
        "you multiply by the root": n**0.5,
        "the layer's size is taken for its fan-in": m**-0.5,
        "1/√n is taken for the whole width of the range": 0.5 * n**-0.5,
    }
    reach = np.abs(got["ranges"]).max(axis=1)
    names = [name for name, limit in causes.items() if np.all(abs(reach / limit - 0.985) < 0.016)]
    cause = f" One cause: {names[0]}." if len(names) == 1 else ""
    return Fault("Range too wide" if wide else "Range too narrow", f"{said} {ADVICE}{cause}")


@every_fault
def small_and_random(got, expected, case):
    shapes = [[p + 1, m] for p, m in pairwise(case["sizes"])]
    if misshapen := got["shapes"] != shapes:
        yield shape_fault(got["shapes"], shapes)
    if not got["distinct"]:
        yield Fault(
            "Equal weights",
            "Some weights of one layer are equal, and all should differ. "
            "One cause: one draw serves several weights. Another: some are left at 0.",
        )
        return
    if got["shapes"] and not got["seeded"]:
        yield Fault(
            "The weights do not follow rng",
            "The same seed should give the same weights, and another seed other weights. "
            "One cause: you draw from `np.random`, or from a generator of your own.",
        )
    for j, ((fan_in, _), (low, high)) in enumerate(zip(shapes, got["ranges"], strict=True), 1):
        size, width = np.array([max(-low, high), high - low]) * np.sqrt(fan_in)
        said = f"Layer {j} has a fan-in of {fan_in}; its weights run from {low:.3g} to {high:.3g}."
        if one_sign := not low < 0 < high:
            if misshapen and np.prod(got["shapes"][j - 1]) < 50:
                return  # a few draws can be so by chance
            yield Fault("Weights of one sign", f"{said} The range should be centred on 0.")
        # A wrong shape may bring a wrong fan-in, and a range of the right width is only shifted.
        if misshapen or (one_sign and (0.9 < width < 1.01 or 1.8 < width < 2.01)):
            return
        if not 0.9 <= size <= 1 + 1e-9:
            yield reach_fault(got, shapes, said, wide=size > 1)
            return
        if not one_sign and min(-low, high) < 0.7 * max(-low, high):
            yield Fault("Range not centred on 0", f"{said} It should reach as far on both sides.")
            return


def with_slopes(backward, weights, outputs, D, hidden, output):
    slopes = activations.unit(hidden).slope, activations.unit(output).slope
    return backward(weights, outputs, D, *slopes)


def first_wrong_layer(got, expected, case):
    if close(got, expected):
        return None
    layers = len(expected)
    if len(got) != layers:
        return Fault(
            "Not one entry for each layer",
            f"Expected {layers}, and got {len(got)}. "
            "One cause: a loop that starts or ends at the wrong layer.",
        )
    j = max(j for j in range(layers) if not close(got[j], expected[j]))
    mine, right = np.array(got[j], dtype=float), np.array(expected[j])
    said = f"Its deltas should have shape {right.shape}, not {mine.shape}."
    if mine.shape == right.shape:
        n, k = np.unravel_index(np.argmax(np.abs(mine - right)), right.shape)
        said = f"Entry [{n}, {k}] of its deltas is {mine[n, k]:.6g}; expected {right[n, k]:.6g}."
    return Fault(f"Layer {j + 1} of {layers} is the first wrong one from the output", said)


def batch(sizes, rows, hidden, output):
    rng = np.random.default_rng(7)
    weights = [W.round(1) for W in network.random_weights(sizes, rng, spread=1.5)]
    X, D = rng.normal(size=(rows, sizes[0])).round(1), rng.uniform(size=(rows, sizes[-1])).round(1)
    outputs = network.forward(weights, X, hidden, output)
    return {"weights": weights, "outputs": outputs, "D": D, "hidden": hidden, "output": output}


@cache
def vowels():
    table = datasets.vowels()
    labels = np.unique(table["word"], return_inverse=True)[1]
    tune, hertz = table["speaker"].to_numpy() % 4 == 0, table[["f1", "f2"]].to_numpy(float)
    X = (hertz - hertz[~tune].mean(axis=0)) / hertz[~tune].std(axis=0)
    return X[~tune], np.eye(10)[labels[~tune]], X[tune], labels[tune]


OUT_OF_RANGE = "Use a rate between 0 and 1000, and a momentum from 0 to below 1."


def learns_in_five_epochs(got):
    rate, momentum = got
    if not (0 < rate < 1000 and 0 <= momentum < 1):
        return Fault("Out of range", OUT_OF_RANGE)
    X, D, tuning_X, labels = vowels()
    start = network.random_weights([2, 10, 10], seed=0)
    run = training.train(start, X, D, rate=rate, momentum=momentum, epochs=5, batch_size=20)
    score = np.mean(network.predict(run.weights, tuning_X).argmax(axis=1) == labels)
    if score >= 0.6:
        return None
    said = f"The accuracy after five epochs is {score:.1%}."
    if momentum > 0.8 and rate / (1 - momentum) < 1:
        advice = "With this much momentum, a low rate crawls and a higher one overshoots."
        return Fault("Too much momentum", f"{said} {advice}")
    if rate / (1 - momentum) < 0.28:
        return Fault(
            "Too slow", f"{said} The epochs run out before the steps have gone far enough."
        )
    boost = " Momentum multiplies the steps by up to 1 / (1 − α)." if momentum else ""
    return Fault("Steps too large", f"{said} Try a lower rate.{boost}")


@cache
def cars():
    table = datasets.auto_mpg().sample(frac=1, random_state=0)[:300]
    numbers = table[["weight", "horsepower", "model_year", "mpg"]].to_numpy(float)
    Z = (numbers - numbers.mean(axis=0)) / numbers.std(axis=0)
    return np.c_[Z[:, :3], np.eye(3)[table["origin"] - 1]], Z[:, 3:], numbers[:, 3].std()


def learns_in_a_hundred_steps(got, expected, case):
    if isinstance(got, list):  # the answer to this exercise as notebooks of release 1.0.0 set it
        return learns_in_five_epochs(got)
    rate, momentum = got["rate"], got["momentum"]
    if not (0 < rate < 1000 and 0 <= momentum < 1):
        return Fault("Out of range", OUT_OF_RANGE)
    X, D, mpg = cars()
    start, batch = network.random_weights([6, 5, 1]), {"batch_size": None, "output": "linear"}
    try:
        run = training.train(start, X, D, rate=rate, momentum=momentum, epochs=100, **batch)
    except training.DivergenceError:
        return Fault("Steps too large", "The run diverged. The gradient is a sum over 300 cars.")
    error = np.sqrt(2 * run.training_error[-1]) * mpg
    if error <= 2.72:
        return None
    said = f"The RMS error after 100 steps is {error:.3f} mpg."
    if rate > 0.0042:
        return Fault("Steps too large", f"{said} It bounces between the walls of the valley.")
    if momentum > 0.93:
        return Fault("Too much momentum", f"{said} The ball is still swinging when time is up.")
    if momentum < 0.3 and rate > 0.002:
        advice = "The walls allow little more rate than this, and the floor is long."
        return Fault("The rate alone is not enough", f"{said} {advice}")
    return Fault("Too slow", f"{said} The steps run out before they have gone far enough.")


def update(weights, changes, slopes, rate, momentum):
    lists = {"weights": weights, "changes": changes, "slopes": slopes}
    arrays = {name: [np.array(A, dtype=float) for A in layers] for name, layers in lists.items()}
    return {**arrays, "rate": rate, "momentum": momentum}


EXERCISES = {
    "stuck_network": [value("shared_output"), value("shared_error")],
    "small_start": function(
        "small_start",
        [
            {"sizes": [2, 200], "seed": 2},  # a fan-in of 3 tells the wrong ranges apart
            {"sizes": [1, 200], "seed": 0},
            {"sizes": [3, 80, 5], "seed": 1},
            {"sizes": [4, 60, 4, 50], "seed": 3},  # a size comes twice
        ],
        probe=survey,
        judge=small_and_random,
        forbid=[network.random_weights],
    ),
    "restarts": [value("chance_of_three"), value("runs_needed")],
    "momentum_step": function(
        "momentum_step",
        [
            update([[[1], [2]]], [[[0.5], [-1]]], [[[3], [4]]], 0.1, 0.8),
            update(
                [[[1, -1], [0, 2]], [[3], [-2], [1]]],
                [[[0.1, 0], [-0.2, 0.3]], [[0.4], [0], [-0.1]]],
                [[[2, 1], [-1, 0]], [[0.5], [-3], [1]]],
                0.25,
                0.6,
            ),
        ],
    ),
    "unit_slopes": [
        function(
            "tanh_slope",
            [{"f": np.array([0.0, 0.5, -0.8])}, {"f": np.array([[0.1, -0.3], [0.9, 0.7]])}],
            forbid=[activations.unit],
        ),
        function(
            "softplus_slope",
            [{"f": np.array([0.1, 0.5, 3.0])}, {"f": np.array([[0.2, 1.5], [0.9, 6.0]])}],
        ),
    ],
    "backward": function(
        "backward",
        [
            batch([1, 2, 1], 1, "tanh", "sigmoid"),
            batch([2, 2, 2, 2], 2, "sigmoid", "linear"),
            batch([3, 4, 4, 2], 3, "tanh", "sigmoid"),
        ],
        probe=with_slopes,
        judge=first_wrong_layer,
        forbid=[network.backward, "nnkit.explore._playground_runs.backward"],
    ),
    "one_hot": function(
        "one_hot",
        [
            {"values": ["red", "blue"], "categories": ["red", "green", "blue"]},
            {"values": ["y", "?", "n", "y"], "categories": ["y", "n"]},
            {"values": [8, 4, 4, 6], "categories": [4, 6, 8]},
            {"values": ["no", "none", "not"], "categories": ["none", "no"]},
        ],
        forbid=["sklearn.preprocessing"],
    ),
    "standardise": function(
        "standardise",
        [
            {"X_train": np.array([[1.0], [5.0]]), "X_new": np.array([[4.0], [9.0]])},
            {
                "X_train": np.array([[1.0, 100.0], [2.0, 400.0], [6.0, 700.0]]),
                "X_new": np.array([[0.0, 250.0], [4.0, 900.0]]),
            },
            {
                "X_train": np.array([[2.0, 7.0], [8.0, 7.0]]),
                "X_new": np.array([[3.0, 7.0], [5.0, 9.0], [0.0, 4.0]]),
            },
            {"X_train": np.array([[0.25], [0.75]]), "X_new": np.array([[1.0], [0.0], [0.5]])},
            {"X_train": np.c_[[1.0, 1.0, 7.0, 1.0, 1.0]], "X_new": np.array([[4.0], [0.0]])},
        ],
        forbid=["sklearn.preprocessing"],
    ),
    "accuracy": function(
        "accuracy",
        [
            {"F": np.array([[0.1, 0.3, 0.2], [0.1, 0.2, 0.15]]), "labels": np.array([1, 0])},
            {
                "F": np.array([[0.7, 0.8, 0.1], [0.4, 0.1, 0.4], [0.0, 0.2, 0.9]]),
                "labels": np.array([1, 0, 2]),
            },
            {
                "F": np.array([[0.5, 0.5], [0.9, 0.2], [0.1, 0.7], [0.3, 0.2], [0.8, 0.6]]),
                "labels": np.array([1, 0, 1, 0, 1]),
            },
            {
                "F": np.random.default_rng(3).integers(0, 10, (11, 3)) / 10,
                "labels": np.array([0, 1, 2, 0, 1, 2, 2, 1, 0, 2, 1]),
            },
        ],
        forbid=["sklearn.metrics"],
    ),
    "quick_settings": value("quick_settings", judge=learns_in_a_hundred_steps),
}
