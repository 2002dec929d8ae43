"""Wrong answers that no known mistake describes get a true card, with the faulty line on it."""

import pytest

from nnkit.checks.card import Card
from tests.course import marked

REPORTED = marked.read(marked.FOLDER / "reported.txt")
TITLES = [
    "`change` is added up and never reset",
    "The step is twice too long; Step along the weights",
    "A line is inside a loop, and should not be",
    "A tie does not fire; f − d",
    "Raw error passed back; Slopes do not travel back",
    "Biases never trained; The sigmoid's slope is missing",
    "A method that works in place gives None",
    "The same `last` is used in every pass",
    "`make_model` is never called",
    "Sides not weighted; An absent class gives nan",
    "Duplicates are removed",
]


def faults(titles):
    return {fault for title in titles for fault in title.split("; ")}


@pytest.mark.parametrize(
    ("wrong", "title"),
    list(zip(REPORTED, TITLES, strict=True)),
    ids=[one.fault for one in REPORTED],
)
def test_reported_mistakes(wrong, title):
    found = marked.check(wrong, marked.UNHURRIED)
    assert faults(marked.titles(found)) == faults([title])
    assert wrong.faulty & set(marked.quoted(found))
    rows = [line.split()[0] for line in repr(Card(found)).splitlines()]
    assert {"line", "right", "input", "got", "expected"} <= set(rows)


FRESH = [
    pair
    for path in (marked.FOLDER / "fresh.txt", marked.FOLDER / "unusual.txt")
    for pair in zip(marked.read(path), marked.stored(path), strict=True)
]
# Those that a search finds soon, to keep this quick.
QUICK = [(w, card) for w, card in FRESH if card["label"] == "named" and card["seconds"] < 0.3]
# The stored cards are the record of a first run, so a title that must differ stands here.
RETITLED = {("fit_with_decay", "`ones` is the wrong function here"): ["Decay added to every row"]}


@pytest.mark.parametrize("notebook", sorted({wrong.notebook for wrong, _ in QUICK}))
def test_blind_answers_keep_their_cards(notebook):
    for wrong, card in (one for one in QUICK if one[0].notebook == notebook):
        found = marked.check(wrong, marked.UNHURRIED)
        titles = RETITLED.get((wrong.function, *card["titles"]), card["titles"])
        assert marked.titles(found) == titles, wrong.fault
        if wrong.faulty & set(card["lines"]):
            assert wrong.faulty & set(marked.quoted(found)), wrong.fault


TUNED = marked.read(marked.FOLDER / "tuned.txt")
BLIND = [wrong for wrong, _ in FRESH]
EVERY = [*TUNED, *BLIND]


@pytest.mark.parametrize("notebook", sorted({wrong.notebook for wrong in EVERY}))
def test_no_wrong_answer_passes_the_visible_check(notebook):
    answers = [one for one in EVERY if one.notebook == notebook]
    assert [wrong.fault for wrong in answers if marked.passes(wrong)] == []


@pytest.mark.parametrize(
    ("fault", "title"),
    [
        ("minimum taken before the sum", "A different ideal for each unit"),
        ("only examples in the wrong class add", "A condition too many"),
        ("standardises the grid points", "This line does harm"),
        ("divides the right labels by the size", "Accuracy divided by the whole sample"),
        ("the zip is used up after the first epoch", "An iterator is used up"),
        ("the comparison chains, so it does not", "Comparisons in a chain"),
        ("assigning to the name sigmoid", "`sigmoid` is used for two things"),
        ("@ on two Boolean arrays", "Truth values do not add up"),
        ("the failing side's entropy is weighted by q", "Not the expected result"),
        ("averages the fidelity on the real rows", "Not the expected result"),
        ("sums over the inputs instead of over the units", "The wrong axis"),
        ("the recursive call's result is not returned", "A result is not passed on"),
        ("f * 1 - f has no", "The weights never move: brackets are missing or misplaced"),
        ("& binds before the comparisons, so every", "`&` and `|` bind before a comparison"),
        ("np.isin is given a set", "NumPy does not look inside a set"),
        ("np.insert at -1 puts the bias row", "Inserted before the last entry, not after it"),
        ("the lambdas bind i late", "Every function made in the loop sees the last `i`"),
        ("adds up the examples first, and gives b", "Not the expected result"),
        ("each jump is taken from level i - 1", "Wrong heights: off by one"),
        ("the weights are indexed from 1", "The wrong entry is picked"),
        ("a variable named min hides", "`min` is used for two things"),
        ("loops over a number, with no range", "A loop cannot go through a number"),
        ("the new weights are preallocated as a (1, m)", "An axis of length 1 too many"),
        ("the unused zeros of the preallocated array", "Your code raised IndexError"),
        ("subtracts two NumPy booleans", "Truth values are not numbers"),
        ("fidelity is counted only where the oracle is", "Fidelity only where the oracle is right"),
        ("sorts the years first and returns positions", "Rows of a sorted table"),
        ("sums over the ideals' axis and takes", "The wrong axis"),
        ("pop empties the caller's list of outputs", "The caller's list is changed"),
        ("[:][k] picks a row where the column of unit", "Two pairs of brackets pick rows twice"),
        ("the threshold is subtracted once for every", "θ counts once for each input"),
        ("the change multiplies the weights", "The output layer is wrong (layer 2)"),
        ("the zeros are turned to -1 through a transpose", "Two names for one array"),
        ("the decisions are stored in a Boolean array", "A Boolean array cannot hold numbers"),
        ("limits the wheel by scaling all the steerings", "Not the expected result"),
        ("keeps a separate momentum for each batch", "Not the expected result"),
        ("keeps the weights with the least perceptron loss", "Not the expected result"),
        ("starts the biases at zero", "Equal weights"),
        ("the second term stands on a line of its own", "The statement ends at the line break"),
        ("times 2 for the square", "Doubled, not squared"),
        ("any in place of a share", "The share is always 1"),
        ("row numbers given to the tree", "Row numbers, where the rows are needed"),
        ("the history is a class attribute", "Every `Agent` shares one `history`"),
        ("two for clauses pair every quantity", "Every entry meets every other"),
        ("an array is used as a truth value", "An array is not one truth value"),
        ("assigns into a copy made by fancy indexing, so the hidden", "Written into a copy"),
    ],
)
def test_no_cause_is_named_that_the_code_rules_out(fault, title):
    *_, wrong = (one for one in (*BLIND, *TUNED) if one.fault.startswith(fault))
    assert marked.titles(marked.check(wrong, marked.UNHURRIED)) == [title]


def test_two_slips_are_found_though_neither_edit_alone_shows_a_gain():
    wrong = next(one for one in TUNED if one.fault.startswith("each step starts from the first w"))
    assert wrong.faulty <= set(marked.quoted(marked.check(wrong, marked.UNHURRIED)))
