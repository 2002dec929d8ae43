"""What the checks of notebook 14 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import autodiff
from nnkit.autodiff import Node
from nnkit.checks import Fault, every_fault, expression, function, value
from nnkit.checks.data import close
from nnkit.formulas import trace

PAIRS = [{"a": (2.0, 3.0), "b": (5.0, 7.0)}, {"a": (-1.5, 0.5), "b": (4.0, 0.0)}]
QUOTIENTS = [{"g": 3.0, "a": 2.0, "b": 5.0}, {"g": -0.5, "a": 7.0, "b": -2.0}]


def entries(**matrices):
    """Values for the symbols A[1, 1], A[1, 2] and so on."""
    return {
        f"{name}[{i + 1}, {k + 1}]": float(x)
        for name, matrix in matrices.items()
        for (i, k), x in np.ndenumerate(matrix)
    }


PRODUCTS = [
    entries(A=[[2, 3], [5, 7]], B=[[1, -2, 4], [6, 0.5, -3]], G=[[0.1, 2, -1], [3, -0.4, 1.5]]),
    entries(A=[[-1, 4], [2, 0.5]], B=[[3, 1, 2], [-2, 5, 7]], G=[[2, -3, 0.5], [1, 4, -2]]),
]


def crossing(op, g, *inputs):
    """The arguments of the rule for `op`."""
    inputs = [np.array(x, dtype=float) for x in inputs]
    out = autodiff.apply(op, *inputs).value
    return {"g": np.array(g, dtype=float), "out": out, **dict(zip("ab", inputs, strict=False))}


def call_rule(rule, **case):
    shares = rule(*case.values())
    if isinstance(shares, np.ndarray | float):
        raise TypeError("a rule returns a list of shares, even if there is only one: [share]")
    return shares


def rule(op, *cases):
    arguments = [crossing(op, *case) for case in cases]
    return function(f"{op}_back", arguments, probe=call_rule, forbid=["nnkit.autodiff"])


def repeated(g_shape, shape):
    return {"g": np.arange(1.0, 1 + np.prod(g_shape)).reshape(g_shape), "shape": shape}


def order_of(sweep_order, inputs):
    """The names in the order given. `inputs` maps a node's name to its inputs' names."""
    nodes = {}

    def node(name):
        if name not in nodes:
            sources = [node(source) for source in inputs.get(name, "").split()]
            nodes[name] = Node(0, "add" if sources else "input", sources, name)
        return nodes[name]

    output = node(next(iter(inputs)))
    sweep_order(output)  # the first call must leave nothing behind
    return [one.name for one in sweep_order(output)]


def as_met(inputs, depth_first):
    """The names in the order in which a search from the output first meets them."""
    met, waiting = [], [next(iter(inputs))]
    while waiting:
        if (name := waiting.pop(0)) not in met:
            met.append(name)
            sources = inputs.get(name, "").split()
            waiting = sources + waiting if depth_first else waiting + sources
    return met


def too_early(got, inputs, user, name):
    title = "A node comes before its user"
    hint = (
        f"{name} comes before {user}, which uses it, so its gradient is sent before it is complete."
    )
    mirrored = {one: " ".join(names.split()[::-1]) for one, names in inputs.items()}
    fitting = []
    for depth_first, cause, why in [
        (False, "nearest first", "A node may be near the output by one road, and far by another."),
        (True, "listed when first met", "Another of its users may be yet to come."),
    ]:
        searches = (as_met(graph, depth_first) for graph in (inputs, mirrored))
        if any(got == [one for one in met if one in got] for met in searches):
            fitting.append(Fault(f"{title}: {cause}", f"{hint} {why}"))
    guess = "One cause: a node is listed without waiting for all its users."
    return fitting[0] if len(fitting) == 1 else Fault(title, f"{hint} {guess}")


@every_fault
def users_first(got, expected, case):
    inputs = case["inputs"]
    if any(name not in expected for name in got):
        hint = (
            "List only the output and what it depends on. "
            "One cause: your list survives from one call to the next."
        )
        yield Fault("Nodes of another graph", hint)
        return
    if repeats := [name for name in got if got.count(name) > 1]:
        hint = (
            f"{repeats[0]} comes more than once, so it would send its gradient on more than once. "
            "One cause: it is listed for each user. Another: the list survives between calls."
        )
        yield Fault("A node comes twice", hint)
    if missing := [name for name in expected if name not in got]:
        hint = f"{missing[0]} belongs in the list too."
        if missing == expected[:1]:
            yield Fault(
                "The output is missing", f"{hint} One cause: only inputs of nodes are listed."
            )
        elif missing == [name for name in expected if name not in inputs]:
            hint += " It has no inputs, but it is a node. One cause: such nodes are passed over."
            yield Fault("The inputs are missing", hint)
        else:
            yield Fault("A node is missing", f"{hint} One cause: the search stops short.")
            return  # a search that stops short says little about the order
    arrows = [(user, name) for user, names in inputs.items() for name in names.split()]
    arrows = [(user, name) for user, name in arrows if user in got and name in got]
    early = [(user, name) for user, name in arrows if got.index(name) < got.index(user)]
    if len(early) == len(arrows) > 0:
        hint = "This is the order of computing. The sweep runs back. One cause: no reversal."
        yield Fault("The forward order", hint)
    elif early and not repeats:  # a repeat is early by its nature
        yield too_early(got, inputs, *early[0])


def swept(sweep, formula, **values):
    """The gradient at the output and at each variable. A text is a formula of those before it."""
    variables = {}
    for name, x in values.items():
        variables[name] = trace(x, variables) if isinstance(x, str) else Node(x, name=name)
    order = autodiff.sweep_order(trace(formula, variables))
    found = sweep(order, dict(autodiff.RULES), autodiff.unbroadcast)
    if not isinstance(found, dict) or not all(node in found for node in variables.values()):
        raise TypeError("sweep should return a dictionary whose keys are the nodes themselves")
    return {name: found[node] for name, node in {"the output": order[0], **variables}.items()}


def sweeps(label, *cases):
    forbid = [autodiff.sweep, autodiff.gradients]
    return function("sweep", cases, label=label, probe=swept, forbid=forbid)


def loss_and_slopes(bell_loss, mean, log_spread, d):
    nodes = Node(mean), Node(log_spread)
    loss = bell_loss(*nodes, d)
    if not isinstance(loss, Node) or loss.value.size != 1:
        raise TypeError("bell_loss should return a node that holds one number, as `total` does")
    at_mean, at_log_spread = autodiff.gradients(loss, nodes)
    return {"loss": loss.value.item(), "at mean": at_mean, "at log_spread": at_log_spread}


def whole_graph(got, expected, case):
    if close(got, expected):
        return None
    if close(got["loss"], expected["loss"]):
        hint = (
            "The loss is right, but not its gradient. What you take from a `.value` is a constant."
        )
        return Fault("The graph is cut", hint)
    return Fault("Not this loss", f"Yours is {got['loss']:.6g}; expected {expected['loss']:.6g}.")


def bells(*rows):
    mean, log_spread, d = np.hsplit(np.array(rows, dtype=float), 3)
    return {"mean": mean, "log_spread": log_spread, "d": d}


def lookup(g, k, rows):
    g = np.array(g, dtype=float)
    return {"g": g, "table": np.full((k, g.shape[1]), 0.5), "rows": np.array(rows)}


EXERCISES = {
    "duals": [
        function("dual_product", PAIRS),
        function("dual_quotient", PAIRS),
        function("dual_exp", [*({"a": case["a"]} for case in PAIRS), {"a": (1, 2)}]),
    ],
    "hand_sweep": [value("at_v"), value("at_u"), value("at_y"), value("at_x")],
    "sweeps_needed": [value("for_the_loss"), value("for_the_simulation")],
    "shares": [
        expression("share_b", QUOTIENTS, label="to b"),
        expression("share_A12", PRODUCTS, label="to A₁₂"),
        expression("share_B23", PRODUCTS, label="to B₂₃"),
    ],
    "rules": [
        rule("multiply", ([2], [3], [5]), ([[1, -2]], [[0, 4]], [[3, 0.5]])),
        rule(
            "matmul",
            ([[2]], [[1, 3]], [[4], [5]]),
            ([[1, 2], [0, -1]], [[1, 3], [2, 5]], [[4, 0], [-1, 2]]),
            ([[1, 2, 3]], [[2, -1]], [[4, 0, 1], [-1, 2, 3]]),
        ),
        rule("sigmoid", ([3], [1]), ([[1, -2], [0.5, 4]], [[0, 2], [-1, -3]])),
        rule("total", (3, [1, 5]), (-0.5, [[1, 2, 3], [4, 5, 6]])),
    ],
    "unbroadcast": function(
        "unbroadcast",
        [
            repeated((2,), (2,)),
            repeated((3, 2), (2,)),
            repeated((3, 2), (3, 1)),
            repeated((2, 2), (2,)),
            repeated((2, 2), (1, 2)),
            repeated((3, 2), ()),
            repeated((2, 3, 2), (3, 1)),
            repeated((2, 3), (1, 1)),
        ],
        forbid=["nnkit.autodiff"],
    ),
    "sweep_order": function(
        "sweep_order",
        [
            {"inputs": {"E": "u", "u": "x"}},
            {"inputs": {"E": "x x"}},
            {"inputs": {"E": "u", "u": "x y"}},
            {"inputs": {"E": "u v", "v": "u x", "u": "x y"}},
            {"inputs": {"E": "v u", "v": "x u", "u": "x y"}},
            {"inputs": {"E": "p s", "s": "r", "r": "q", "q": "p", "p": "x"}},
        ],
        probe=order_of,
        judge=users_first,
        forbid=[autodiff.sweep_order, "graphlib"],
    ),
    "sweep": [
        sweeps(
            "each value used once",
            {"formula": "exp(x)", "x": 1.0},
            {"formula": "(w * x - d) ** 2", "w": 2.0, "x": 3.0, "d": 1.0},
        ),
        sweeps(
            "values used twice",
            {"formula": "x * x", "x": 3.0},
            {"formula": "x * y + x", "x": 3.0, "y": -2.0},
            {"formula": "total(x + y + x * x)", "x": np.array([1.0, 2]), "y": np.array([3.0, 4])},
            {"formula": "u * y + u", "x": 3.0, "y": -4.0, "u": "x * x"},
        ),
        sweeps(
            "broadcasting",
            {"formula": "total(c * x)", "c": 2.0, "x": np.array([1.0, 3.0])},
            {
                "formula": "total(tanh(X @ W + b))",
                "X": np.array([[1.0], [-2.0], [0.5]]),
                "W": np.array([[0.3, -0.4]]),
                "b": np.array([0.1, 0.2]),
            },
        ),
    ],
    "bell_loss": function(
        "bell_loss",
        [bells([1, 0.5, 4]), bells([0, -1, 0.5], [2, 0.3, -1], [1, 0, 1.5])],
        probe=loss_and_slopes,
        judge=whole_graph,
    ),
    "lookup_back": function(
        "lookup_back",
        [
            lookup([[3]], 2, [1]),
            lookup([[1], [2], [4]], 2, [0, 1, 0]),
            lookup([[1, 2], [3, 4], [5, 6], [7, 9]], 4, [2, 0, 2, 2]),
        ],
    ),
}
