"""What the checks of notebook 06 try. Keep this file beside the notebook."""

import math

import numpy as np

from nnkit import network, training
from nnkit.checks import Fault, expression, function, value
from nnkit.checks.data import close
from nnkit.checks.show import show


def output_point(w, x, r, d):
    """Values for the symbols that agree with each other, so that any equivalent form passes."""
    s = w * x + r
    return {"d": d, "f": 1 / (1 + math.exp(-s)), "s": s, "w": w, "x": x, "r": r}


def hidden_point(w, x, r, v, delta):
    s_h = w * x + r
    point = {"h": 1 / (1 + math.exp(-s_h)), "s_h": s_h, "w": w, "x": x, "r": r}
    for name, numbers in [("v", v), ("delta", delta)]:
        point |= {f"{name}[{k}]": number for k, number in enumerate(numbers, 1)}
    return point


OUTPUT = [
    output_point(0.5, 3, -0.25, 1),
    output_point(-1.5, 0.4, 2, 0),
    output_point(2, -0.7, 1, 0.9),
]
HIDDEN = [
    hidden_point(0.5, 3, -0.25, [2, -3, 0.5], [0.1, 0.2, -0.3]),
    hidden_point(-1.5, 0.4, 2, [-0.7, 1.2, 4], [0.05, -0.15, 0.25]),
    hidden_point(2, -0.7, 1, [1.5, 0.3, -2], [-0.2, 0.4, 0.07]),
]
# The last step may use δₕ or spell it out, so each point gives δₕ a value that fits the rest.
WITH_DELTA = [
    {**point, "delta_h": delta_h}
    for point, delta_h in zip(
        HIDDEN, [-0.0952076328459, 0.1245676445341, -0.0768834386373], strict=True
    )
]


def layer_by_layer(what, output_advice, hidden_advice):
    """A judge that names the first wrong layer from the output, where the mistake has to be."""

    def judge(got, expected, case):
        if close(got, expected):
            return None
        layers = len(expected)
        if got and not any(isinstance(entry, list) for entry in got):
            return Fault("Numbers, not arrays", "Return a list that holds an array for each layer.")
        if len(got) != layers:
            return Fault(
                "Not one entry for each layer",
                f"This network has {layers} weight matrices, and your result has {len(got)} "
                "entries. One cause: a loop that starts or ends at the wrong layer.",
            )
        j = max(j for j in range(layers) if not close(got[j], expected[j]))
        mine, right = np.array(got[j], dtype=float), np.array(expected[j])
        if mine.shape != right.shape:
            said = f"Its {what} should have shape {right.shape}, not {mine.shape}."
            return Fault(f"Layer {j + 1} of {layers} has the wrong shape", said)
        at = np.unravel_index(np.argmax(np.abs(mine - right)), right.shape)
        said = (
            f"Entry {list(map(int, at))} of its {what} is {show(mine[at].item())}; "
            f"expected {show(right[at].item())}."
        )
        if right.ndim == 2 and close(got[j][:-1], expected[j][:-1]):
            return Fault(
                f"In layer {j + 1}, only the biases are wrong",
                f"{said} A bias is a weight whose input is 1: treat it just like the rest.",
            )
        if j == layers - 1:
            return Fault(f"The output layer is wrong (layer {layers})", f"{said} {output_advice}")
        return Fault(
            f"Layer {j + 1} of {layers} is the first wrong one from the output",
            f"{said} Every later layer is right. {hidden_advice}",
        )

    return judge


TINY = [np.array([[0.5, -1.0], [1.5, 0.25], [-0.5, 1.0]]), np.array([[2.0], [-1.5], [0.5]])]
DEEP = [W.round(2) for W in network.random_weights([3, 4, 4, 2], seed=6, spread=1.5)]
SQUARE = [W.round(2) for W in network.random_weights([2, 2, 2, 2], seed=7, spread=1.5)]

EXAMPLES = [
    {"weights": TINY, "x": np.array([2.0, -0.5]), "d": np.array([0.0])},
    {"weights": DEEP, "x": np.array([0.8, -1.3, 0.4]), "d": np.array([1.0, 0.0])},
]
PASSES = [
    {"weights": e["weights"], "outputs": network.forward(e["weights"], e["x"]), "d": e["d"]}
    for e in [*EXAMPLES, {"weights": SQUARE, "x": np.array([0.6, -1.2]), "d": np.array([0.0, 1.0])}]
]
NUDGES = [
    {"weights": [np.array([[0.5], [-1.0]])], "x": np.array([3.0]), "d": np.array([1.0]), "h": 0.1},
    {**EXAMPLES[0], "h": 0.01},
]
TABLES = [
    {"weights": TINY, "X": np.array([[2.0, -0.5], [0.5, 1.0]]), "D": np.array([[0.0], [1.0]])},
    {
        "weights": DEEP,
        "X": np.array([[0.8, -1.3, 0.4], [-0.5, 0.2, 1.1], [1.5, 0.7, -0.9]]),
        "D": np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),
    },
]

BY_HAND = "Work out that entry by hand, and compare each of its terms with your code's."
WHOLE_JOB = [network.gradient, network.weight_gradients, network.numerical_gradient, training.train]

EXERCISES = {
    "links": [
        expression("dE_df", OUTPUT, label="∂E/∂f"),
        expression("df_ds", OUTPUT, label="∂f/∂s"),
        expression("ds_dw", OUTPUT, label="∂s/∂w"),
    ],
    "output_unit": [
        expression("delta_output", OUTPUT, label="output δ"),
        expression("dE_dw_output", OUTPUT, label="∂E/∂w"),
    ],
    "hidden_unit": [
        expression("ds2_dsh", HIDDEN, label="∂s₂/∂sₕ"),
        expression("delta_hidden", HIDDEN, label="hidden δ", weight=1.5),
        expression("dE_dw_hidden", WITH_DELTA, label="∂E/∂w", weight=0.5),
    ],
    "hand_step": [
        value("hand_delta_output"),
        value("hand_delta_hidden"),
        value("new_output_weights"),
        value("new_hidden_weights"),
    ],
    "backward": function(
        "backward",
        PASSES,
        judge=layer_by_layer(
            "deltas",
            "Compare your output δ with exercise 2, before you look at the other layers.",
            "Which matrix, which deltas and which outputs should that layer use?",
        ),
        forbid=[network.backward, *WHOLE_JOB],
    ),
    "backprop_step": function(
        "backprop_step",
        [{**example, "rate": rate} for example, rate in zip(EXAMPLES, [0.5, 0.3], strict=True)],
        judge=layer_by_layer(
            "new weights",
            BY_HAND,
            BY_HAND,
        ),
        forbid=WHOLE_JOB,
    ),
    "numerical_gradient": function(
        "numerical_gradient", NUDGES, forbid=[network.backward, *WHOLE_JOB]
    ),
    "gradient": function(
        "gradient",
        TABLES,
        judge=layer_by_layer(
            "slopes",
            "Each example gives an outer product of its own, and those are added up.",
            BY_HAND,
        ),
        forbid=WHOLE_JOB,
    ),
    "fading_ratios": value("fading_ratios", atol=0.6),
    "input_gradient": function("input_gradient", EXAMPLES),
}
