"""The search for a faulty line: what it finds, and what it leaves alone."""

import linecache
import os
import random
import sys

import numpy as np
import pytest

from nnkit.checks import function
from nnkit.checks.assess import assess
from nnkit.checks.card import Card
from nnkit.checks.diagnose import resolve
from nnkit.checks.diagnose.inspector import CodeInspector
from nnkit.checks.diagnose.search import process
from nnkit.checks.key import ExerciseKey, Key, KnownMistake, PartKey
from nnkit.checks.probe import probe, probe_part
from tests.course.marked import UNHURRIED, run_cell

CASES = [
    {"xs": np.array([1.5, -2.25]), "decay": 0.3},
    {"xs": np.array([0.7, 3.1, -1.3, 2.9]), "decay": 0.85},
]
PART = function("smooth", CASES)
RIGHT = """\
def smooth(xs, decay):
    level, levels = 0, []
    for x in xs:
        level = decay * level + (1 - decay) * x
        levels.append(level)
    return levels
"""


def typed(*cells, **given):
    names = {"__name__": "__main__", "np": np, **given}
    for cell in cells:
        run_cell(cell, names)
    return names


def outcomes(source):
    return probe_part(PART, typed(source), CASES)


SWAPPED = KnownMistake(
    "Decay reversed", "a hint", outcomes(RIGHT.replace("    for", "    decay = 1 - decay\n    for"))
)
ONCE = KnownMistake(
    "Only the last level",
    "Each x has one. One cause: a stray slice.",
    outcomes(RIGHT.replace("return levels", "return levels[-1:]")),
)
KEY = ExerciseKey(1, [PartKey(CASES, [o.value for o in outcomes(RIGHT)], [SWAPPED, ONCE])])


def assessed(names, seconds=UNHURRIED):
    inspector = CodeInspector(names, {"smooth": [PART]}, Key("a", {"smooth": KEY}), seconds)
    return assess([PART], KEY, probe([PART], names, KEY.cases), inspector)


def said(*cells, **given):
    return assessed(typed(*cells, **given)).diagnoses[0]


def numbers(diagnosis):
    return [line.number for line in diagnosis.lines]


@pytest.mark.parametrize(
    ("old", "new", "name", "line"),
    [
        ("level + (1", "level - (1", "A sign is reversed", 4),
        ("(1 - decay)", "1 - decay", "Brackets are missing or misplaced", 4),
        ("        levels.append", "    levels.append", "Only the last level: a line is outside", 5),
        ("    return", "        return", "`return` is inside the loop", 6),
        ("levels.append(level)", "levels = levels.append(level)", "A method that works in", 5),
        ("return levels", "print(levels)", "Printed, not returned", 6),
        ("in xs", "in xs[1:]", "An entry is left out", 3),
        ("* x\n", "* xx\n", "`xx` is not defined", 4),
        ("(1 - decay) * x", "(1 - decay)(x)", "Round brackets call a function", 4),
        ("0, []", "1, []", "The wrong starting value", 2),
        ("(1 - decay)", "(1,0 - decay)", "A comma is not a decimal point", 4),
        ("* x\n", "* xs\n", "The whole of `xs`, where one entry is meant", 4),
        ("levels.append(level)", "levels.append[level]", "Square brackets do not call", 5),
        ("return levels", "return np.array(iter(levels))", "NumPy does not go through", 6),
    ],
)
def test_a_new_exercise_gets_located_cards_with_no_catalogue(old, new, name, line):
    diagnosis = said(RIGHT.replace(old, new))
    assert diagnosis.name.startswith(name)
    assert line in numbers(diagnosis)


def test_both_of_two_slips_are_named_and_the_mended_line_is_not_shown():
    source = RIGHT.replace("decay * level + (1 - decay)", "(1 - decay) * level + decay")
    found = assessed(typed(source.replace("return levels", "return levels[::-1]")))
    assert found.diagnoses[0].name == "Back to front; Decay reversed"
    assert "line 6: return levels[::-1]" in repr(Card(found))
    assert "(1 - decay) * x" not in repr(Card(found))


def test_a_helper_in_another_cell_is_quoted_by_its_own_numbers():
    helper = "# a comment\ndef mix(old, new, share):\n    return share * old + (1 + share) * new\n"
    answer = RIGHT.replace("decay * level + (1 - decay) * x", "mix(level, x, decay)")
    (line,) = said(helper, answer).lines
    assert (str(line), line.text) == ("line 3, in mix", "return share * old + (1 + share) * new")


def test_lines_are_numbered_as_the_editor_numbers_them():
    wrong = RIGHT.replace("level + (1", "level - (1")
    assert numbers(said(wrong, _i7=f"\n\n{wrong}")) == [6]


def test_a_namesake_of_a_local_variable_is_not_copied():
    wrong = RIGHT.replace("return levels", "return [-one for one in levels]")
    either_sign = [4, 6]
    assert numbers(said(wrong, one=(n for n in "a generator cannot be pickled"))) == either_sign


def test_a_lambda_is_searched():
    diagnosis = said("smooth = lambda xs, decay: [(1 - decay) * sum(x * decay ^ (n - k)"
                     " for k, x in enumerate(xs[: n + 1])) for n in range(len(xs))]")  # fmt: skip
    assert numbers(diagnosis) == [1]
    assert "`^`" in diagnosis.name or "Brackets" in diagnosis.name


SMOOTHER = """\
class Smoother:
    def __init__(self, decay):
        super().__init__()
        self.decay, self.level = decay, 0

    def step(self, x):
        self.level = self.decay * self.level + (1 - self.decay) * x
        return self.level
"""


@pytest.mark.parametrize(
    ("old", "new", "name", "where"),
    [
        ("level + (1", "level - (1", "A sign is reversed", "line 7, in step"),
        ("1 - self.decay", "1 - self.level", "`self.level` stands where", "line 7, in step"),
        ("decay, 0", "decay, 1", "The number `1` is wrong", "line 4, in __init__"),
    ],
)
def test_the_methods_of_a_class_are_searched(old, new, name, where):
    wrong = SMOOTHER.replace(old, new)
    helped = said(f"{wrong}def smooth(xs, decay):\n    return list(map(Smoother(decay).step, xs))")
    part = function("Smoother", CASES, probe=lambda it, xs, decay: list(map(it(decay).step, xs)))
    names, own = typed(wrong), ExerciseKey(1, [PartKey(CASES, KEY.parts[0].expected)])
    inspector = CodeInspector(names, {"it": [part]}, Key("a", {"it": own}), UNHURRIED)
    (asked,) = assess([part], own, probe([part], names, own.cases), inspector).diagnoses
    for diagnosis in (helped, asked):
        assert diagnosis.name.startswith(name)
        assert where in map(str, diagnosis.lines)


@pytest.mark.parametrize(
    ("old", "new", "name", "line"),
    [
        ("self.level = self.d", "self.levl = self.d", "`levl` is misspelt", 7),
        ("self.level = self.d", "level = self.d", "`level` is not `self.level`", 7),
    ],
)
def test_a_value_that_misses_its_field_is_named(old, new, name, line):
    answer = "def smooth(xs, decay):\n    return [2 + it for it in map(Smoother(decay).step, xs)]"
    diagnosis = said(SMOOTHER.replace(old, new) + answer)
    assert name in diagnosis.name
    assert line in numbers(diagnosis)


def test_a_crash_that_no_edit_mends_tells_what_the_operation_was_given():
    diagnosis = said("def smooth(xs, decay):\n    table = np.ones((3, 5))\n    return table @ xs")
    given = "In `table @ xs`: `table` is an array of shape (3, 5); `xs` is an array of shape (2,)."
    assert ["given", given] in diagnosis.details


def test_another_place_that_would_mend_a_slip_is_told():
    diagnosis = said(RIGHT.replace("return levels", "return -np.array(levels)"))
    assert diagnosis.hint.startswith("Look at the signs in `return -np.array(levels)`")
    assert diagnosis.hint.endswith("would mend it too.")
    assert numbers(diagnosis) == [4, 6]


def test_a_class_from_another_cell_is_taken_to_be_right():
    answer = "def smooth(xs, decay):\n    return list(map(Smoother(1 - decay).step, xs))"
    assert [str(line) for line in said(SMOOTHER, answer).lines] == ["line 2"]


def test_without_the_source_known_mistakes_are_still_named():
    names = typed(RIGHT.replace("    for", "    decay = 1 - decay\n    for"))
    del linecache.cache[names["smooth"].__code__.co_filename]
    (diagnosis,) = assessed(names).diagnoses
    assert (diagnosis.name, diagnosis.lines) == ("Decay reversed", ())


def test_a_guess_gives_way_to_the_code():
    found = said(RIGHT.replace("        levels.append", "    levels.append"))
    assert found.hint.startswith("Each x has one. It runs once, where it is needed afresh")
    unfound = said("def smooth(xs, decay):\n    n = len(xs)\n"
                   "    return [(1 - decay) * np.polyval(xs, decay)] + [0] * (n - n)")  # fmt: skip
    assert (unfound.name, unfound.hint) == (ONCE.name, "Each x has one.")


def test_without_the_source_a_guess_stands():
    names = typed(RIGHT.replace("        levels.append", "    levels.append"))
    del linecache.cache[names["smooth"].__code__.co_filename]
    assert assessed(names).diagnoses[0].hint == ONCE.hint


def test_the_search_leaves_variables_chance_files_and_output_alone(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log = tmp_path / "log.txt"
    effects = f"""\
    calls.append(np.random.rand() + random.random())
    print("called")
    if len(calls) > 2:
        with open("log.txt", "a") as near:
            near.write("x")
        try:
            os.remove({str(log)!r})
        except OSError:
            pass
    level,"""
    log.write_text("mine")
    names = typed(
        RIGHT.replace("    level,", effects).replace("+ (1", "- (1"), calls=[], random=random, os=os
    )
    did = probe([PART], names, KEY.cases)
    before = list(names["calls"]), random.getstate(), dict(names), np.random.get_state()[1].copy()  # noqa: NPY002
    inspector = CodeInspector(names, {"smooth": [PART]}, Key("a", {"smooth": KEY}), UNHURRIED)
    assert assess([PART], KEY, did, inspector).diagnoses[0].name == "A sign is reversed"
    assert (names["calls"], random.getstate(), names) == before[:3]
    assert np.array_equal(np.random.get_state()[1], before[3])  # noqa: NPY002
    assert (log.read_text(), capfd.readouterr()) == ("mine", ("", ""))


@pytest.mark.parametrize(
    "danger",
    [
        "sum(range(10**14))",  # where no signal reaches
        "[bytearray(b'x' * 10**8) for _ in range(10**4)]",
        "os._exit(1)",
        "time.sleep(1000)",
    ],
)
def test_an_edit_that_hangs_swells_or_dies_costs_only_the_advice(danger):
    trap = f"    if decay > 1:\n        {danger}\n    return [17, 4]\n"
    names = typed("import os, time", RIGHT.replace("    return levels\n", trap))
    found = assessed(names, seconds=1.5)
    assert found.points == 0
    assert dict(found.diagnoses[0].details)["got"] == "[17, 4]"
    assert numbers(said(RIGHT.replace("level + (1", "level - (1"))) == [4]


def test_no_fork_is_needed(monkeypatch):
    process._stop()
    monkeypatch.delattr(os, "fork", raising=False)
    assert numbers(said(RIGHT.replace("level + (1", "level - (1"))) == [4]


def test_where_no_process_can_start_the_card_tells_what_was_measured(monkeypatch):
    process._stop()
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    diagnosis = said(RIGHT.replace("return levels", "return levels[::-1]"))
    assert (diagnosis.name, diagnosis.lines) == ("Back to front", ())


def test_marks_do_not_depend_on_the_diagnosis(monkeypatch):
    monkeypatch.setattr(resolve, "find", None)
    wrong, right = (assessed(typed(source)) for source in (RIGHT.replace("0, [", "1, ["), RIGHT))
    assert (wrong.points, wrong.diagnoses[0].name, right.points) == (
        0,
        "Not the expected result",
        1,
    )
