"""What the checks of notebook 09 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import folds
from nnkit.checks import Fault, every_fault, function, value

LIBRARY_FOLDS = ["nnkit.folds", "sklearn.model_selection", folds.holdout, folds.k_folds]
UNSHUFFLED = Fault(
    "Not shuffled by rng",
    "Different generators give the same split. Let `rng` decide which rows go where. "
    "One cause: a shuffled order that is never used. Another: a generator of your own.",
)
SWAPPED = Fault("Training and test rows swapped", "The fold is the second of each pair.")
LEAK = Fault(
    "Test rows among the training rows",
    "A pair has rows on both sides. One cause: you remove positions, and not row numbers.",
)
WRONG_SIZE = "Test set of the wrong size"
UNMATCHED = "Rows and targets do not match"
CHANGED = "The rows are changed"
UNTESTED = "Some rows are never tested"


def with_generators(answer, *arguments):
    """What the answer gives with each of two generators, or None if it returns nothing."""
    one, other = (answer(*arguments, np.random.default_rng(seed)) for seed in range(2))
    return None if one is None else {"with one rng": one, "with another": other}


def numbered(n):
    """A table in which a row's first input and its target both tell which row it is."""
    return {"X": np.c_[np.arange(n), np.arange(n) % 2] * 1.0, "d": 100.0 + np.arange(n)}


def two_splits(answer, X, d):
    return with_generators(answer, X, d)


def miscounted(train, test, n):
    """What is wrong with these row numbers as a split. One slip can upset several counts."""
    if len(set(train)) == n and test:
        return Fault(
            "Trained on every row",
            "The test rows are in the training set too. One cause: they are never taken out.",
        )
    if len(set(train + test)) < len(train + test):
        advice = "Each row belongs to just one set, once. One cause: a draw that can repeat a row."
        return Fault("A row is used twice", advice)
    if len(train + test) < n:
        return Fault(
            "Rows dropped",
            "Every row that is not tested should be trained on. "
            "One cause: a gap between the two slices.",
        )
    if len(test) == n // 3:
        return None
    said = f"Of {n} rows you hold out {len(test)}, not {n // 3}."
    if len(train) == n // 3:
        return Fault(SWAPPED.name, f"{said} The third is the test set.")
    return Fault(WRONG_SIZE, f"{said} One cause: the third is worked out or rounded another way.")


def faults_in_split(split, X, d):
    X_train, d_train, X_test, d_test = split
    if np.ndim(d_train) == 2 and np.ndim(X_test) == 1:
        yield Fault("Results in another order", "Return both training arrays first.")
        d_train, X_test = X_test, d_train
        if len(X_train) < len(X_test):
            return  # the order may be wrong in that way too
    if any(row not in X and len(row) == len(X[0]) for row in X_train + X_test):
        yield Fault(
            "Rows that are not in X",
            "Each row should come through whole and unchanged. "
            "One cause: single entries are shuffled, and not rows.",
        )
        return
    train, test = ([X.index(row) for row in rows] for rows in (X_train, X_test))
    if len(test) != len(d_test) or [d[row] for row in train + test] != d_train + d_test:
        yield Fault(
            UNMATCHED,
            "Some rows do not come with their own target. "
            "One cause: X and d are not put in the same random order.",
        )
        if (len(train), len(test)) != (len(d_train), len(d_test)):
            return
    if fault := miscounted(train, test, len(d)):
        yield fault


@every_fault
def is_a_split(got, expected, case):
    X, d = case["X"].tolist(), case["d"].tolist()
    one, other = got.values()
    faults = [*faults_in_split(one, X, d)] or [*faults_in_split(other, X, d)]
    if len(one[2]) != len(other[2]) and faults[-1].name in (SWAPPED.name, WRONG_SIZE):
        advice = (
            "Different generators hold out different numbers of rows. "
            "One cause: a coin is tossed for each row."
        )
        faults[-1] = Fault("The test set's size is left to chance", advice)
    yield from faults
    same = one == other and 0 < len(one[3]) < len(d) if faults else {*one[3]} == {*other[3]}
    if len(d) > 20 and same:
        yield UNSHUFFLED
    elif len(d) > 20 and not faults and is_a_block(one[3]) and is_a_block(other[3]):
        yield Fault(
            "One block is held out",
            "Your test rows are neighbours. In a sorted table they would all be alike: "
            "each row should be drawn by itself.",
        )
    elif len(d) > 20 and not faults and is_a_comb(one[3]) and is_a_comb(other[3]):
        yield Fault(
            "Evenly spaced rows are held out",
            "Few such splits exist, and a table that repeats with that period would fool them. "
            "Each row should be drawn by itself.",
        )


def is_a_block(targets):
    return max(targets) - min(targets) == len(targets) - 1


def is_a_comb(targets):
    return len(set(np.diff(sorted(targets)))) == 1


def evenly_dealt(got, expected, case):
    if len(got) != 5:
        return Fault("Not five folds", "The rows left over do not get a fold of their own.")
    if sum(got) < 23:
        return Fault("Remainder dropped", "Add up your sizes. Every row must be in a fold.")
    if sum(got) > 23:
        return Fault("Folds overlap", "Add up your sizes. No row may be in two folds.")
    if max(got) - min(got) <= 1 and all(size % 1 == 0 for size in got):
        return None
    return Fault("Not as even as possible", "Sizes are whole, and need differ by only one row.")


def two_deals(answer, n, k):
    return with_generators(answer, n, k)


def not_row_numbers(pairs):
    if all(type(row) is int for pair in pairs for rows in pair for row in rows):
        return None
    return Fault(
        "Not row numbers",
        "Each set should be a flat array of integers. One cause: True and False. Another: floats.",
    )


def fault_in_folds(pairs, n, k):
    if pairs and all(type(item) is int for pair in pairs for item in pair):
        return Fault(
            "Not a list of pairs",
            "Each fold needs a pair: the rows to train on, then the fold. "
            "One cause: you return the folds alone. Another: you return just one pair.",
        )
    if len(pairs) != k:
        cause = "the rows left over get a fold." if len(pairs) > k else "a loop that ends early."
        return Fault(
            "Not k folds", f"Your list has {len(pairs)} entries for k = {k}. One cause: " + cause
        )
    tested = [row for _, test in pairs for row in test]
    if fault := not_row_numbers(pairs):
        return fault
    if not set(tested) <= set(range(n)):
        return Fault("No such row", "Row numbers run from 0 to n − 1. One cause: counting from 1.")
    if len({frozenset(test) for _, test in pairs}) == 1:
        return Fault(
            "The folds never rotate",
            "Every pair tests the same rows. One cause: an index that never moves.",
        )
    trained = [row for train, _ in pairs for row in train]
    small = k > 2 and all(0 < len(train) < len(test) for train, test in pairs)
    if len(tested) > n and len(set(trained)) == len(trained) and (small or len(trained) == n):
        return SWAPPED
    if len(set(tested)) < len(tested):
        return Fault(
            "Folds overlap",
            "Some rows are tested more than once, but the folds should share none. "
            "One cause: a new shuffle for each fold. Another: slices that overlap.",
        )
    if len(tested) < n:
        is_remainder = n - len(tested) == n % k
        cause = "when k does not divide n, the rest are dropped" if is_remainder else "short slices"
        return Fault(UNTESTED, f"Only {len(tested)} of {n} rows are in a fold. One cause: {cause}.")
    for train, test in pairs:
        if set(train) & set(test):
            return LEAK
        if not train:
            return Fault(
                "No training rows",
                "A pair has nothing to train on. One cause: a set difference the wrong way round.",
            )
        if sorted(train + test) != list(range(n)):
            return Fault(
                "The wrong training rows",
                "Train on every row outside the fold, once. "
                "One cause: only some of the other folds are joined.",
            )
        if len(test) < n // k:
            return Fault(
                "A fold is too small",
                f"Each needs at least {n // k} rows. One cause: the others' size is rounded up.",
            )
    return None


@every_fault
def are_folds(got, expected, case):
    faults = ((pairs, fault_in_folds(pairs, **case)) for pairs in got.values())
    pairs, fault = next((found for found in faults if found[1]), (None, None))
    one, other = got.values()
    if not fault:
        deals = {frozenset(frozenset(test) for _, test in pairs) for pairs in (one, other)}
        if case["n"] > 20 and len(deals) == 1:
            yield UNSHUFFLED
        return
    yield fault
    if case["n"] > 20 and one == other and any(0 < len(test) < case["n"] for _, test in one):
        yield UNSHUFFLED
    if fault.name == UNTESTED and any(set(train) & set(test) for train, test in pairs):
        yield LEAK


def spy_on(answer, X, d, folds):
    """Run the answer with models that note their rows, and predict from the second input."""
    rounds = []

    class Spy:
        fits, rows, targets = 0, (), ()

        def fit(self, X, d):
            self.fits += 1
            self.rows, self.targets = np.array(X)[:, 0], np.array(d)
            return self

        def predict(self, X):
            seen = {"fits": self.fits, "trained on": self.rows, "targets": self.targets}
            rounds.append({**seen, "tested on": np.array(X)[:, 0]})
            return np.array(X)[:, 1].astype(int)

    return {"errors": answer(Spy, X, d, folds), "the spy saw": rounds}


def shown_wrong_rows(one, pairs, d):
    """What is wrong with the rows that one model was trained and tested on."""
    train, test = set(one["trained on"]), set(one["tested on"])
    if not one["fits"]:
        return Fault(
            "Model never trained",
            "A model predicts before it has been fitted. "
            "One cause: `fit` is called on another model, or not at all.",
        )
    if not train | test <= set(range(len(d))):
        return Fault(
            CHANGED,
            "The model should get the rows of X as they are. One cause: you scale them first.",
        )
    if one["targets"] != [d[int(row)] for row in one["trained on"]]:
        return Fault(
            UNMATCHED,
            "`fit` did not get its rows' own targets. One cause: X and d are indexed differently.",
        )
    if len(train) == len(d):
        return Fault("Trained on every row", "`fit` was shown the test rows too.")
    if train == test and test in [pair[1] for pair in pairs]:
        return Fault("Trained on the test rows", "`fit` got the fold, and not the other rows.")
    if train == test:
        return Fault("Scored on the training rows", "`predict` got the rows that `fit` got.")
    if (train, test) not in pairs and (test, train) in pairs:
        return Fault("Training and test rows swapped", "Training rows come first in a pair.")
    return None


def misscored(errors, tested, case):
    """The slips that give these errors on the `tested` rows: None if no known ones do."""
    gaps = [case["X"][rows, 1] - case["d"][rows] for rows in tested]
    sizes, n = np.array([len(rows) for rows in tested]), len(case["d"])
    subtracted = Fault("Labels subtracted", "Labels are names: an answer is simply right or wrong.")
    measures = [
        (lambda gap: gap != 0, None),
        (lambda gap: gap == 0, Fault("Accuracy, not error", "This counts the right answers.")),
        *((measure, subtracted) for measure in (np.abs, np.square, np.positive, np.negative)),
    ]
    divided = Fault("Divided by the wrong number of rows", "How many rows does each fold test?")
    divisors = [
        (sizes, None),
        (1, Fault("A count, not a share", "Folds differ in size, so counts do not compare.")),
        (sizes / 100, Fault("A percentage", "Give shares: 50% is 0.5.")),
        *((divisor, divided) for divisor in (n, len(tested), np.maximum(n - sizes, 1))),
    ]
    fitting = [
        [fault for fault in (one, other) if fault]
        for measure, one in measures
        for divisor, other in divisors
        if np.allclose(errors, np.array([measure(gap).sum() for gap in gaps]) / divisor)
    ]
    if len(set(errors)) == 1:  # two slips could fit one repeated number by luck
        fitting = [slips for slips in fitting if len(slips) < 2]
    return min(fitting, key=len, default=None)


@every_fault
def kept_apart(got, expected, case):
    rounds, errors, right = got["the spy saw"], got["errors"], np.array(expected["errors"])
    pairs = [(set(train), set(test)) for train, test in case["folds"]]
    seen = [(set(one["trained on"]), set(one["tested on"])) for one in rounds]
    if any(one["fits"] > 1 for one in rounds):
        yield Fault(
            "Model reused",
            "One model is fitted again and again. If it carries on from its old weights, it "
            "may have met this fold's test rows already. Each fold needs a new one, fitted once.",
        )
        if rounds[0]["fits"] > 1:
            return  # the spy noted only the last fit
    faults = (shown_wrong_rows(one, pairs, case["d"]) for one in rounds)
    stuck = len(seen) > 1 and all(one == seen[0] for one in seen)
    if wrong_rows := next(filter(None, faults), None):
        yield wrong_rows
    elif stuck:
        yield Fault(
            "The folds never rotate",
            "Every round uses the same pair. One cause: an index that never moves.",
        )
    elif len(seen) < len(pairs):
        yield Fault(
            "Some folds are skipped",
            f"Your models predict for {len(seen)} of the {len(pairs)} folds. "
            "One cause: a `return` inside the loop. Another: `predict` is called outside it.",
        )
    if len(seen) < len(pairs) or (wrong_rows and wrong_rows.name == CHANGED):
        return
    if errors is None:
        yield Fault("Nothing returned", "Your function gives None. One cause: it has no `return`.")
    elif np.shape(errors) != right.shape:
        yield Fault(
            "Not one error for each fold",
            f"These folds need a flat list of {len(pairs)} numbers. "
            "One cause: the errors are averaged. Another: only the last is kept.",
        )
    elif np.allclose(errors, right):
        if not (wrong_rows or all(train in [pair[0] for pair in pairs] for train, _ in seen)):
            yield Fault("Trained on other rows", "Give `fit` just the pair's training rows.")
    elif wrong_rows or stuck:
        # The arithmetic is judged on the rows that the models were really asked about.
        yield from misscored(errors, [[*map(int, test)] for _, test in seen], case) or ()
    elif slips := misscored(errors, [test for _, test in case["folds"]], case):
        yield from slips
    elif np.allclose(errors, np.mean(case["X"][:, 1] != case["d"])):
        yield Fault("Scored on every row", "The training rows count in your errors too.")
    else:
        yield Fault(
            "Right rows, wrong errors" if seen == pairs else "Wrong errors",
            "An error is the share of a fold's own rows whose prediction differs from the label, "
            "by however much.",
        )


def labelled(n, k, seed):
    rng = np.random.default_rng(seed)
    X, d = np.c_[np.arange(n), rng.integers(0, 3, n)] * 1.0, rng.integers(0, 3, n)
    # Rows need not come in the table's order, and a mask would lose theirs.
    pairs = [(train[::-1], test[::-1]) for train, test in folds.k_folds(n, k, rng)]
    return {"X": X, "d": d, "folds": pairs}


def fold_of(X, train_rows, test_rows, kind=float):
    rows = {"train_rows": np.array(train_rows), "test_rows": np.array(test_rows)}
    return {"X": np.array(X, dtype=kind), **rows}


def sorted_unless_mask(rows):
    return rows if np.asarray(rows).dtype == bool else np.sort(rows)


def in_row_order(answer, years):
    pairs = answer(years)
    return pairs and [[sorted_unless_mask(rows) for rows in pair] for pair in pairs]


ERRORS = [[[0.1, 0.2, 0.6]], [[0.1, 0.3, 0.2], [0.3, 0.5, 0.1]]]
SCALINGS = [
    fold_of([[1], [5], [7], [13]], [0, 1], [2, 3]),
    fold_of([[1, 10], [4, 30], [2, 80], [8, 20], [0, 50]], [3, 0, 2], [4, 1]),
    fold_of([[3, 20], [9, 70], [4, 10], [1, 40], [6, 90], [7, 30]], [5, 1, 2, 3], [4, 0], int),
]
CURVES = [
    {"tuning": np.array([[0.5, 0.2, 0.3]]), "test": np.array([[0.6, 0.4, 0.1]])},
    {
        "tuning": np.array([[0.5, 0.2, 0.2, 0.4], [0.1, 0.5, 0.3, 0.6]]),
        "test": np.array([[0.6, 0.3, 0.5, 0.2], [0.45, 0.05, 0.7, 0.9]]),
    },
    {
        "tuning": np.array([[0.3, 0.4, 0.1], [0.2, 0.3, 0.5], [0.6, 0.2, 0.4]]),
        "test": np.array([[0.35, 0.15, 0.25], [0.3, 0.45, 0.22], [0.5, 0.33, 0.4]]),
    },
    {"tuning": np.array([[0.4, 0.1, 0.3, 0.1]]), "test": np.array([[0.5, 0.45, 0.2, 0.35]])},
]
YEARS = [[70, 71, 72], [75, 70, 72, 70, 75, 71, 72]]

EXERCISES = {
    "how_sure": [value("standard_error"), value("rows_needed")],
    "split_table": function(
        "split_table",
        [numbered(4), numbered(23), numbered(62)],  # in the last, a draw is sure to repeat a row
        probe=two_splits,
        judge=is_a_split,
        forbid=LIBRARY_FOLDS,
    ),
    "hand_folds": [
        value("fold_sizes", judge=evenly_dealt),
        value("times_trained"),
        value("mean_error"),
    ],
    "make_folds": function(
        "make_folds",
        [{"n": 7, "k": 3}, {"n": 6, "k": 3}, {"n": 23, "k": 5}],
        probe=two_deals,
        judge=are_folds,
        forbid=LIBRARY_FOLDS,
    ),
    "fold_errors": function(
        "fold_errors",
        [labelled(7, 3, seed=1), labelled(23, 5, seed=0)],
        probe=spy_on,
        judge=kept_apart,
        forbid=["nnkit.validation", "sklearn.model_selection"],
    ),
    "mean_and_spread": function(
        "mean_and_spread",
        [{"errors": np.array(errors)} for errors in ERRORS],
        forbid=["nnkit.validation"],
    ),
    "standardise_fold": function("standardise_fold", SCALINGS, forbid=["sklearn.preprocessing"]),
    "stopped_errors": function("stopped_errors", CURVES),
    "speaker_leak": [value("error_by_row", atol=0.012), value("error_by_speaker", atol=0.012)],
    "forward_folds": function(
        "forward_folds", [{"years": np.array(years)} for years in YEARS], probe=in_row_order
    ),
}
