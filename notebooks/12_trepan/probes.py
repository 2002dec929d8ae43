"""What the checks of notebook 12 try. Keep this file beside the notebook."""

import itertools

import numpy as np

from nnkit import plain_trepan, trepan
from nnkit.checks import Fault, every_fault, function, value


def arrays(**lists):
    return {name: np.array(items) for name, items in lists.items()}


SCORING = [
    arrays(predictions=[1, 1, 0, 0, 1], answers=[1, 1, 0, 0, 0], labels=[0, 0, 1, 0, 0]),
    arrays(
        predictions=[2, 0, 1, 1, 2, 0, 2, 1],
        answers=[2, 0, 1, 2, 0, 0, 2, 0],
        labels=[1, 0, 1, 2, 0, 2, 2, 1],
    ),
    arrays(predictions=[0, 1, 2, 2, 1], answers=[1, 1, 2, 0, 2], labels=[2, 1, 0, 2, 1]),
]

SPLITS = [
    arrays(passed=[3, 1], failed=[2, 6]),
    arrays(passed=[0, 3], failed=[4, 1]),
    arrays(passed=[0, 0], failed=[3, 2]),
    arrays(passed=[4, 1], failed=[0, 0]),
    arrays(passed=[5, 1, 2], failed=[1, 7, 3]),
    arrays(passed=[3, 0, 2], failed=[1, 4, 1]),
]

TRUTHS = np.array([[1, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0], [0, 1, 1]], dtype=bool)
APART = np.array([[1, 0, 1], [0, 1, 0]], dtype=bool)

MOVING = [
    {"test": (1, [(0, 1)]), "features": [0, 1]},
    {"test": (1, [(2, 0), (0, 1)]), "features": [0, 2, 4]},
    {"test": (2, [(1, 1), (3, 0), (4, 1)]), "features": [0, 1, 5]},
    {"test": (1, [(3, 1)]), "features": [3]},
]


def in_order(moves, test, features):
    found = moves(test, features)
    try:
        return sorted([m, sorted(map(list, conditions))] for m, conditions in found)
    except (TypeError, ValueError):
        if isinstance(found, list):
            raise TypeError("each move should be (m, [(feature, value), ...])") from None
        return found


def hill(test, neighbours, **score):
    return {"test": test, "neighbours": {k: list(v) for k, v in neighbours.items()}, "score": score}


HILLS = [
    hill("a", {"a": "bc", "b": "d", "c": "e", "e": "f"}, a=1, b=2, c=3, d=9, e=4, f=5),
    hill("g", {"g": "h", "h": "i"}, g=2, h=1, i=3),
    hill("j", {"j": "k"}, j=2, k=2),
    hill("p", {"p": "qr"}, p=1, q=2, r=2),
    hill("s", {"s": "t", "t": "u"}, s=1, t=3, u=2),
    hill("v", {"v": "wxy"}, v=1, w=2, x=4, y=3),
    hill("l", {"l": "mn"}, l=2, m=3, n=1),
    hill("d", {"d": "ef"}, d=2, e=1, f=3),
]


def on_a_map(climb, test, neighbours, score):
    return climb(test, lambda here: list(neighbours.get(here, [])), lambda here: score[here])


def asking(chances, *path, n=2000):
    return {"chances": np.array(chances), "path": list(path), "n": n}


EITHER = (1, [(0, 1), (1, 1)])
ASKING = [
    asking([0.8, 0.3]),
    asking([0.6, 0.4], (EITHER, True)),
    asking([0.7, 0.4, 0.8], ((2, [(0, 1), (1, 0), (2, 1)]), False)),
    asking([0.5, 0.4, 0.7, 0.2], (EITHER, True), ((1, [(2, 0)]), False)),
    asking([0.4, 0.6, 0.7], ((2, [(0, 1), (1, 1), (2, 1)]), True), ((1, [(0, 1)]), False), n=200),
    asking([0.3, 0.6], (EITHER, False)),
]


def tally(draw_queries, chances, path, n):
    """The shape of the queries, and how often each row occurs."""
    drawn = draw_queries(chances, path, n, np.random.default_rng(12))
    if drawn is None:
        return None
    rows, width = np.asarray(drawn), len(chances)
    if rows.shape[1:] != (width,) or not np.isin(rows, (0, 1)).all():
        return {"shape": rows.shape}
    counts = np.bincount(rows.astype(int) @ 2 ** np.arange(width)[::-1])
    seen = {f"{code:0{width}b}": count for code, count in enumerate(counts) if count}
    return {"shape": rows.shape, "counts": seen}


def odds(rows, chances):
    return np.where(rows, chances, 1 - chances).prod(axis=1)


def shares(weights, allowed):
    weights = weights * allowed
    return weights / max(weights.sum(), 1e-300)


def wrong_laws(rows, chances, path):
    """(faults, each row's share) for the usual ways of drawing wrongly, alone and in pairs."""
    held = np.reshape(
        [sum(rows[:, f] == v for f, v in test[1]) for test, _ in path], (-1, len(rows))
    )
    m = np.reshape([test[0] for test, _ in path], (-1, 1))
    outcomes = np.reshape([outcome for _, outcome in path], (-1, 1))
    follows = (held >= m) == outcomes
    keeping = [
        (
            "Queries ignore the path",
            "These rows suit the root, but not all of them reach this node. "
            "One cause: the rejected rows are never removed.",
            1,
        ),
        (
            "Always the yes branch",
            "Your rows pass every test. On a no branch they have to fail it. "
            "One cause: the outcome is not used.",
            (held >= m).all(axis=0),
        ),
        (
            "The wrong rows kept",
            "You keep the rows that leave the path, and reject those that follow it.",
            (~follows).all(axis=0),
        ),
        (
            "Exactly m, not at least m",
            "A row that meets more than m conditions passes the test too.",
            ((held == m) == outcomes).all(axis=0),
        ),
        (
            "Only the last test obeyed",
            "A row has to survive every test. One cause: each verdict overwrites the one before.",
            follows[-1:].all(axis=0),
        ),
        (
            "Only the first test obeyed",
            "A row has to survive every test. One cause: the loop ends early.",
            follows[:1].all(axis=0),
        ),
        (
            "One test is taken as enough",
            "Your rows follow some test of the path. They have to follow all of them. "
            "One cause: the verdicts are joined by OR.",
            follows.any(axis=0),
        ),
    ]
    together = np.where(rows, chances, 1).min(axis=1) - np.where(rows, 0, chances).max(axis=1)
    drawing = [
        (
            "Chances ignored",
            "Each feature comes out 1 half the time, whatever its chance.",
            odds(rows, 0.5),
        ),
        (
            "Chances reversed",
            "`chances` holds the chance of a 1, and you use it for 0.",
            odds(rows, 1 - chances),
        ),
        (
            "One random number for a whole row",
            "Your features rise and fall together. Each needs a draw of its own.",
            together.clip(0),
        ),
    ]
    for *fault, allowed in keeping:
        yield [Fault(*fault)], shares(odds(rows, chances), allowed)
    for *fault, weights in drawing:
        yield [Fault(*fault)], shares(weights, follows.all(axis=0))
        for *second, allowed in keeping:
            yield [Fault(*fault), Fault(*second)], shares(weights, allowed)


def wrong_rows(counts, chances, path):
    """What the proportions of the rows show, however many were drawn."""
    n = sum(counts.values())
    rows = np.array(list(itertools.product((0, 1), repeat=len(chances))))
    seen = np.array([counts.get("".join(map(str, row)), 0) for row in rows]) / n
    allowed = np.ones(len(rows), dtype=bool)
    for test, outcome in path:
        allowed &= plain_trepan.passes(test, rows) == outcome

    def gap(law):
        if seen[law == 0].any():
            return np.inf
        return np.abs([*(seen - law), *((seen - law) @ rows)]).max()

    # By Hoeffding's inequality, a right answer's share strays this far with a chance below 1e-17.
    slack = np.sqrt(20 / n)
    if gap(shares(odds(rows, chances), allowed)) <= slack:
        return []
    strays = seen[~allowed].any()
    if not strays and len(counts) > 1 and np.ptp(list(counts.values())) <= 1:
        hint = "Chance would not deal them so evenly. A likely row should come more often."
        return [Fault("Every kind of row comes equally often", hint)]
    near = np.clip(slack / 2, 0.03, 0.08)
    fitting = [
        (faults, gap(law))
        for faults, law in wrong_laws(rows, chances, path)
        if gap(law) <= near and (len(faults) == 1 or (strays and len(counts) > 1))
    ]
    astray = Fault(
        "Some queries leave the path",
        "Try `passes` on your rows, test by test. "
        "One cause: rows are changed or replaced after they are tested.",
    )
    if fitting:
        best, _ = min(fitting, key=lambda fit: (len(fit[0]), fit[1]))
        # On a short path, two ways of keeping rows can come to the same.
        return best if len(best) == 1 or len(fitting) == 1 else [best[0], astray]
    if strays:
        return [astray]
    if len(counts) == 1:
        hint = (
            "The rows should vary, as their chances say. One cause: one draw is repeated. "
            "Another: the rows that you return are not those that you drew."
        )
        return [Fault("Every query is the same", hint)]
    hint = (
        "The rows follow the path, but some kinds are too common. One cause: features or rows "
        "share a random number. Another: failures are mended or copied over, not thrown away."
    )
    return [Fault("Wrong proportions", hint)]


@every_fault
def follows_the_path(got, expected, case):
    chances, path, n = np.array(case["chances"]), case["path"], case["n"]
    if got["shape"][1:] != [len(chances)]:
        said = f"Return one query in each row: shape ({n}, {len(chances)})."
        yield Fault("Wrong shape", f"{said} One cause: the rows are joined along the wrong axis.")
        return
    if got["shape"][0] < n:
        yield Fault(
            "Too few queries",
            "Return exactly n rows. One cause: rejected rows are not made up for.",
        )
    if got["shape"][0] > n:
        yield Fault(
            "Too many queries", "Return exactly n rows. One cause: the last batch overshoots."
        )
    if "counts" not in got:
        yield Fault(
            "Not 0s and 1s",
            "Each entry is a vote. One cause: the random numbers are returned as they are.",
        )
    elif got["shape"][0] >= min(n, 200):  # a handful of survivors would fit any law
        yield from wrong_rows(got["counts"], chances, path)


def leaf(answers, labels, asked, column=0):
    """The oracle's answer to a row is the row's entry in `column`."""
    X, queries = (np.insert(np.ones((len(a), 1), int), column, a, axis=1) for a in (answers, asked))
    return {"X": X, "labels": np.array(labels), "queries": queries, "column": column}


LEAVES = [
    leaf([1, 1, 0], [0, 0, 0], [1, 1]),
    leaf([1, 1, 0], [1, 0, 1], [0, 0, 0, 1]),
    leaf([2, 1, 2, 1, 0], [2, 2, 1, 2, 0], []),
    leaf([0, 2, 2], [2, 1, 1], [2, 1, 1, 2, 1, 0, 2], column=1),
    leaf([2, 1, 2, 2], [2, 1, 2, 2], [1, 2]),
    leaf([0, 1, 1, 0], [0, 0, 1, 0], [1, 0]),
    leaf([1, 0, 2], [1, 1, 2], [1, 0, 1]),  # no query is of the last class
]


def with_an_oracle(describe_leaf, X, labels, queries, column):
    return describe_leaf(lambda rows: np.asarray(rows)[:, column].astype(int), X, labels, queries)


FOLDS = [
    arrays(
        labels=[0, 1, 0, 1, 1, 0, 1],
        network_says=[1, 1, 0, 1, 0, 1, 1],
        tree_says=[1, 0, 1, 1, 0, 1, 0],
        train=[0, 2],
        test=[1, 3, 4, 5, 6],
    ),
    arrays(
        labels=[1, 0, 0, 1, 1, 0, 1, 0],
        network_says=[1, 0, 0, 0, 0, 1, 1, 1],
        tree_says=[0, 1, 0, 0, 0, 1, 1, 1],
        train=[4, 5, 6, 7],
        test=[0, 1, 2, 3],
    ),
    arrays(  # with three classes, two wrong answers need not agree
        labels=[0, 1, 2, 2, 1, 0, 2],
        network_says=[0, 1, 1, 2, 0, 0, 2],
        tree_says=[0, 1, 0, 1, 2, 0, 0],
        train=[0, 1],
        test=[2, 3, 4, 5, 6],
    ),
]


def with_spies(one_fold, labels, network_says, tree_says, train, test):
    """Each row of X holds its own number, so that the two learners can tell what they saw."""
    trained, extracted = [], []

    def numbers(rows):
        if np.ndim(rows) != 2:
            raise TypeError("this needs rows of X, as an array with two axes")
        return np.asarray(rows)[:, 0]

    def train_network(rows, their_labels):
        trained.append(sorted(zip(numbers(rows), their_labels, strict=True)))
        return lambda rows: network_says[numbers(rows)]

    def extract(oracle, rows):
        extracted.append(sorted(zip(numbers(rows), oracle(rows), strict=True)))
        return lambda rows: tree_says[numbers(rows)]

    result = one_fold(train_network, extract, np.arange(len(labels))[:, None], labels, train, test)
    if result is None:
        return None
    return {"result": result, "network saw (row, class)": trained, "tree saw": extracted}


EXERCISES = {
    "scores": function("scores", SCORING, forbid=[plain_trepan.scores]),
    "hand_gain": [value(name, atol=0.003) for name in ("node_entropy", "node_gain", "node_ratio")],
    "gain_ratio": function("gain_ratio", SPLITS, forbid=[trepan.gain_ratio], atol=1e-6),
    "m_of_n": function(
        "m_of_n",
        [
            {"m": 2, "truths": TRUTHS[:4]},
            {"m": 1, "truths": TRUTHS},
            {"m": 3, "truths": TRUTHS},
            {"m": 2, "truths": APART},
        ],
        forbid=[trepan.m_of_n],
    ),
    "hill_climb": [
        function("moves", MOVING, probe=in_order, forbid=[plain_trepan.moves]),
        function("climb", HILLS, probe=on_a_map, forbid=[plain_trepan.climb]),
    ],
    "draw_queries": function(
        "draw_queries",
        ASKING,
        probe=tally,
        judge=follows_the_path,
        forbid=[plain_trepan.draw_queries, trepan.draw_queries],
        seconds=6,  # one row at a time is slow, but right
    ),
    "leaves": [
        function("describe_leaf", LEAVES, probe=with_an_oracle, weight=2),
        function(
            "priority",
            [{"reach": r, "fidelity": f} for r, f in [(0.4, 0.9), (0.25, 0.6), (1.0, 0.7)]],
            forbid=[trepan.priority],
        ),
    ],
    "evidence": [value("smallest_sample"), value("fewest_agreeing")],
    "regression_leaf": function(
        "regression_leaf",
        [
            arrays(
                outputs=[10.0, 14.0, 30.0, 20.0, 21.0], arrives=[True, True, False, False, False]
            ),
            arrays(outputs=[1.0, 9.0, 2.0, 4.0, 6.0], arrives=[True, False, True, False, True]),
        ],
    ),
    "one_fold": function("one_fold", FOLDS, probe=with_spies, forbid=[plain_trepan.one_fold]),
}
