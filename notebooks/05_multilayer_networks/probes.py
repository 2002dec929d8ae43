"""What the checks of notebook 05 try. Keep this file beside the notebook."""

from functools import cache
from itertools import product

import numpy as np

from nnkit import datasets, network
from nnkit.checks import Fault, every_fault, function, value
from nnkit.units import augment, threshold

LAYOUT = "A matrix has a column for each unit, and a row for each input and then for the bias."


def corners(inputs):
    return np.array(list(product([0, 1], repeat=inputs)))


def fire(W, X):
    # Rounded, so that a tie made of tenths is a tie on every machine.
    return threshold(np.round(augment(X) @ np.array(W, dtype=float), 12))


def bias_negated(W):
    return np.vstack([W[:-1], np.negative(W[-1])])


def badly_formed(got, shape, name):
    W = np.array(got, dtype=float)
    if not np.isfinite(W).all():
        return Fault("Not a finite number", f"{name} holds nan or inf.")
    if W.shape == shape:
        return None
    said = f"{name} has shape {W.shape}, not {shape}. {LAYOUT}"
    if W.shape == shape[::-1]:
        return Fault("Units in rows", said)
    if W.shape == (shape[0] - 1, shape[1]):
        return Fault("One row short", f"{said} One cause: the row of biases is missing.")
    is_flat = (*W.shape, 1) == shape and name != "W1"  # W1 is a column only with one hidden unit
    return Fault("A flat array for a column" if is_flat else "Wrong shape", said)


def badly_formed_pair(got, inputs, hidden):
    if len(got) != 2:
        return Fault("Not two matrices", "Give a list of the hidden layer's and the output's.")
    first = badly_formed(got[0], (inputs + 1, hidden), "W1")
    return first or badly_formed(got[1], (hidden + 1, 1), "W2")


def over_budget(got, inputs):
    hidden = np.size(got[-1]) - 1
    if fault := badly_formed_pair(got, inputs, hidden):
        return fault
    if hidden > 4:
        return Fault("Too many hidden units", f"You have {hidden}, and may have four.")
    return None


def misfires(got, X, wanted, layer):
    """Why the TLUs `got` do not put out `wanted` on the rows of X, if they do not."""
    W, wanted = np.array(got, dtype=float), np.array(wanted)
    wrong = np.argwhere(fire(W, X) != wanted)
    if not len(wrong):
        return None
    row, k = wrong[0]
    s = augment(X[row]) @ W[:, k]
    where = f"the inputs {X[row].tolist()}, hidden unit {k + 1}"
    if layer == "output":
        where = f"the hidden outputs {X[row].tolist()}, the output unit"
    said = f"On {where} has the sum {s:g}, but should put out {int(wanted[row, k])}."
    if np.array_equal(fire(bias_negated(W), X), wanted):
        return Fault("θ for −θ", f"{said} The last row holds minus the threshold.")
    if np.array_equal(1 - fire(-W, X), wanted):
        return Fault("A tie fires", f"{said} A sum of exactly 0 gives 1.")
    if np.array_equal(fire(W[:, ::-1], X), wanted):
        return Fault("Units in the other order", f"{said} The columns are right, but reversed.")
    if np.array_equal(fire(np.roll(W, -1, axis=0), X), wanted):
        # In a small unit, reversing the signs can give the same numbers as moving the bias.
        if any(np.array_equal(fire(V, X), wanted) for V in (-W, bias_negated(-W))):
            ask = "Is the bias in the last row, and has each weight the sign that its input needs?"
            return Fault("Bias first, or signs reversed", f"{said} {ask}")
        return Fault("Bias first", f"{said} The biases belong in the last row.")
    if np.array_equal(fire(W.reshape(W.shape[::-1]).T, X), wanted):
        return Fault("Reshaped, not transposed", f"{said} Each unit's weights go down one column.")
    if np.array_equal(1 - fire(W, X), wanted):
        return Fault("Every output is the opposite", f"{said} One cause: every sign is reversed.")
    if wanted[row, k]:
        return Fault("A unit fails to fire", f"{said} Look at its threshold, and at the signs.")
    return Fault("A unit fires wrongly", f"{said} What should hold it back on this input?")


def or_then_and(got, expected, case):
    wanted = [[0, 0], [1, 0], [1, 0], [1, 1]]
    return badly_formed(got, (3, 2), "It") or misfires(got, corners(2), wanted, "hidden")


def first_but_not_second(got, expected, case):
    H = np.array([[0, 0], [1, 0], [1, 1]])  # AND never fires without OR
    return badly_formed(got, (3, 1), "It") or misfires(got, H, [[0], [1], [0]], "output")


def detector_fault(W, rows):
    """Why detectors misfire, as far as their weights show it."""
    weights, biases = W[:-1].T, W[-1]
    if (rows == 0).any() and np.array_equal(np.sign(weights), rows):
        return Fault("Zeros ignored", "An input that should be off has to count against the unit.")
    if not np.array_equal(np.sign(weights), 2 * rows - 1):
        advice = "Which inputs should count for the unit, and which against it?"
        if np.any(weights * (2 * rows - 1) < 0):
            return Fault("A detector's weights have the wrong signs", advice)
        return Fault("A detector ignores an input", f"Some weights are 0. {advice}")
    if np.any(np.sum(weights * rows, axis=1) + biases < 0):
        return Fault("A detector's threshold is too high", "What does its own row score?")
    return Fault("A detector's threshold is too low", "How near can another row come to its own?")


def output_fault(W):
    if W[-1, 0] >= 0:
        return Fault("The output fires with no detector on", "Its bias is minus its threshold.")
    if W.sum() >= 0 and np.all(W.sum() - W[:-1] < 0):
        return Fault("AND for OR", "No two detectors ever fire together. One should be enough.")
    return Fault("The output misses a detector", "Any one of them should be enough to fire it.")


def sharpened(fault, cause):
    """The cause, where `misfires` could only say what happens."""
    if not fault.name.startswith("A unit"):
        return fault
    return Fault(cause.name, f"{fault.hint.partition('. ')[0]}. {cause.hint}")


@every_fault
def detects_its_rows(got, expected, case):
    rows = np.array(case["rows"])
    if fault := badly_formed_pair(got, rows.shape[1], len(rows)):
        yield fault
        return
    W1, W2 = (np.array(W, dtype=float) for W in got)
    X = corners(rows.shape[1])
    H = np.all(X[:, None] == rows, axis=2).astype(int)
    wanted = H.any(axis=1, keepdims=True)
    if fault := misfires(W1, X, H, "hidden"):
        yield sharpened(fault, detector_fault(W1, rows))
        # The output unit may share the detectors' layout, or make up for their fault.
        if fault.name.startswith("Bias first") or np.array_equal(fire(W2, fire(W1, X)), wanted):
            return
    if fault := misfires(W2, H, wanted, "output"):
        yield sharpened(fault, output_fault(W2))


def is_even_parity(got, expected, case):
    if fault := over_budget(got, 4):
        return fault
    X = corners(4)
    H, even = fire(got[0], X), X.sum(axis=1) % 2 == 0
    f = fire(got[1], H)[:, 0]
    if np.array_equal(f, even):
        return None
    if np.array_equal(f, ~even):
        return Fault("Odd parity", "Every output is the opposite. Zero is an even number.")
    W1, W2 = (np.array(W, dtype=float) for W in got)
    for output in (W2, bias_negated(W2)):
        if np.array_equal(fire(output, fire(bias_negated(W1), X))[:, 0], even):
            return Fault("θ for −θ", "The last row of each matrix holds minus the thresholds.")
    for hidden in (H, 1 - fire(-W1, X)):
        if np.array_equal(1 - fire(-W2, hidden)[:, 0], even):
            return Fault("A tie fires", "It would work if a sum of exactly 0 gave 0. It gives 1.")
    if {*map(tuple, H[even])} & {*map(tuple, H[~even])}:
        return Fault(
            "The hidden layer loses the count",
            "An even input and an odd one give the same hidden outputs, so no output weights "
            "can tell them apart. A counting unit fires at its own count and at every higher one, "
            "and a tie fires. Does some unit change at every step of the count?",
        )
    row = np.argmax(f != even)
    return Fault(
        "The output unit is wrong",
        f"On {X[row].tolist()} the hidden outputs are {H[row].tolist()}, and the network gives "
        f"{f[row]:g}. Each time one more input comes on, the output has to flip.",
    )


@cache
def recordings():
    spoken = datasets.vowels()
    return spoken[["f1", "f2"]].to_numpy() / 1000, (spoken["word"] == "hid").to_numpy()


def fences_hid(got, expected, case):
    if fault := over_budget(got, 2):
        return fault
    X, hid = recordings()
    H = fire(got[0], X)
    said = fire(got[1], H)[:, 0] == 1
    if np.sum(said != hid) <= 75:
        return None
    score = f"It misses {np.sum(hid & ~said)} and lets in {np.sum(said & ~hid)}."
    if np.all(H[0] == H):
        return Fault(
            "The fence is off the map",
            f"{score} No side passes through the data. Give each corner in kHz, with the first "
            "formant first.",
        )
    inwards = H[hid].mean(axis=0) >= 0.5
    # Sides may face outwards if the output unit allows for it.
    if said.any() and np.array_equal(said, np.all(inwards == H, axis=1)):
        return Fault("The fence needs moving", f"{score} The strip slants: do your sides?")
    if not inwards.all():
        return Fault(
            "A side faces outwards",
            f"{score} Hidden unit {inwards.argmin() + 1} is off for most of the vowel. Take the "
            "corners in order, and walk round the fence anticlockwise.",
        )
    return Fault(
        "The output is not an AND",
        f"{score} It should fire when every hidden unit does, and only then. Look at its bias: "
        "that is minus the threshold, and a tie fires.",
    )


def tenths(seed, *shapes):
    rng = np.random.default_rng(seed)
    return [rng.integers(-15, 16, shape) / 10 for shape in shapes]


ONE_UNIT = np.array([[2.0], [-0.5]])
LAYERS = [
    {"W": ONE_UNIT, "X": np.array([[1.5]])},
    dict(zip("WX", tenths(1, (3, 3), (3, 2)), strict=True)),
    dict(zip("WX", tenths(2, (4, 2), (5, 3)), strict=True)),
]
NETWORKS = [
    {"weights": [ONE_UNIT, np.array([[-1.0], [3.0]])], "X": np.array([[1.5]])},
    {"weights": tenths(3, (3, 2)), "X": tenths(4, (3, 2))[0]},
    {"weights": tenths(5, (3, 4), (5, 3), (4, 2)), "X": tenths(6, (2, 2))[0]},
]
PAIRS = [
    {"W1": np.array([[2.0], [3.0]]), "W2": np.array([[5.0], [7.0]])},
    dict(zip(["W1", "W2"], tenths(7, (3, 4), (5, 2)), strict=True)),
    dict(zip(["W1", "W2"], tenths(8, (3, 2), (3, 2)), strict=True)),
]
TABLES = [
    {"rows": np.array([[1, 0]])},
    {"rows": np.array([[0, 0], [1, 1]])},
    {"rows": np.array([[0, 0, 1], [1, 1, 0], [0, 1, 0], [1, 1, 1]])},
]
STAIRS = [
    {"edges": np.array([2.0]), "levels": np.array([1.0, 4.0]), "steepness": 10.0},
    {"edges": np.array([-1, 0.5, 3]), "levels": np.array([2, -1, 0.5, 4]), "steepness": 6.0},
]


@every_fault
def same_staircase(got, expected, case):
    if fault := badly_formed_pair(got, 1, len(case["edges"])):
        yield fault
        return
    (weights, biases), heights = np.array(got[0]), np.array(got[1])
    if not np.allclose(got[0], expected[0]):
        if weights.all() and np.allclose(weights * case["edges"], -biases):
            yield Fault("Wrong steepness", "The steps stand at the edges. Check the input weights.")
        else:
            advice = "Check each unit's weight, and its sum at its edge."
            yield Fault("Steps in the wrong place", advice)
        if not np.allclose(weights, expected[0][0]):
            return  # units that are laid out or face another way need other heights
    if not np.allclose(heights[:-1], expected[1][:-1]):
        yield Fault("Wrong heights", "Find the output far to the left, then after each edge.")
    elif not np.allclose(heights, expected[1]):
        advice = "The rises are right. What is the output when every hidden unit is off?"
        yield Fault("Starts at the wrong level", advice)


EXERCISES = {
    "sizes": [value("second_shape"), value("weight_count")],
    "xor": [
        value("xor_hidden", judge=or_then_and),
        value("xor_output", judge=first_but_not_second),
    ],
    "hand_forward": [value("hidden_outputs"), value("final_output")],
    "layer": function("layer", LAYERS, forbid=[network.forward, network.predict]),
    "forward": function("forward", NETWORKS, forbid=[network.forward, network.predict]),
    "collapse": function("collapse", PAIRS),
    "table_network": function("table_network", TABLES, judge=detects_its_rows),
    "small_parity": value("small_parity", judge=is_even_parity),
    "staircase": function("staircase", STAIRS, judge=same_staircase),
    "hid_network": value("hid_network", judge=fences_hid),
}
