"""Faults that are read off the code, and the harmless code that looks like them."""

import pytest

from nnkit.checks.diagnose import reading, source
from tests.nnkit.checks.test_search import typed


def noticed(code, idle=(), hung=True):
    found = reading.notice(source.gather("f", typed(code), lambda name: False), idle, hung)
    return [(slip.name, [line.number for line in slip.lines][:1]) for slip in found]


HELPER = """\
def f(w, xs):
    total = w
    for x in xs:
        add(total, x)
    return total
def add(total, x):
    total = total + x
"""
FROZEN = "The loop's condition never changes"
COUNTING = "def f(xs, ys):\n    i, seen = 0, []\n    while "
PAIRS = [
    *(
        (f"{COUNTING}{test}:\n        {body}", (body, other), (FROZEN, [3]))
        for test, body, other in [
            ("i < len(xs)", "xs[i] += 1", "del xs[i]"),
            ("i < xs.size", "xs[i] = xs.dot(ys)", "xs = xs[1:]"),
            ("i != xs.shape[0]", "seen.append(xs[i])", "shorten(xs)"),
            ("len(seen) < 3", "seen[i] = 1", "seen[i:] = ys"),
            ("xs[i] > 0", "print(xs[i])", "xs[i] -= 1"),
        ]
    ),
    (
        "def f(xs):\n    ys = [0]\n    while len(ys) < 3:\n        ys[xs.pop()] = 1",
        ("[0]", "{}"),
        (FROZEN, [3]),
    ),
    (
        "def f(xs):\n    ys = {}\n    while len(ys) < 3:\n        xs[0] = xs.pop()",
        ("xs[0]", "ys[len(xs)]"),
        (FROZEN, [3]),
    ),
    (
        "class f:\n    seen = []\n    def add(self, x):\n        type(self).seen.append(x)",
        ("[]", "None"),
        ("Every `f` shares one `seen`", [2]),
    ),
    (
        COUNTING + "i < 9 and xs.sum() > 0:\n        xs = xs - ys",
        ("xs = xs - ys", "xs, i = xs - ys, i + 1"),
        ("`i` stands still", [3]),
    ),
    (
        COUNTING + "True:\n        if i == len(xs):\n            return ys\n        ys[i] = xs[i]",
        ("= xs[i]", "= xs.pop()"),
        ("`i` stands still", [4]),
    ),
    (
        COUNTING + "i < 9:\n        if xs[i] < 0:\n            continue\n        i += 1",
        ("continue", "xs[i] += 1\n            continue"),
        ("`continue` skips the line that moves `i` on", [5]),
    ),
    (
        "def f(xs):\n    for x in xs:\n        xs.append(x / 2)\n    return xs",
        ("xs.append", "if x > 1: xs.append"),
        ("The loop adds to `xs` while it runs over it", [3]),
    ),
    (
        "def f(xs):\n    i = 0\n    while i < len(xs):\n        last = xs[i]\n    return last",
        ("last = xs[i]", "last = xs.pop()"),
        (FROZEN, [3]),
    ),
    (
        "def f(a, b):\n    s = a\n    + b\n    return s",
        ("a\n    + b", "(a\n    + b)"),
        ("The statement ends at the line break", [3]),
    ),
    (
        "def f(x):\n    ys = []\n    ys[0] = x\n    return ys",
        ("    ys[0]", "    ys.append(0)\n    ys[0]"),
        ("`ys` is empty, and an index cannot add to it", [3]),
    ),
    (
        "def f(xs):\n    return xs.sort()",
        ("xs.sort()", "np.sort(xs)"),
        ("A method that works in place gives None", [2]),
    ),
    (
        "def f(xs):\n    min = xs[0]\n    return min(xs) - min",
        ("min(xs)", "np.min(xs)"),
        ("`min` is used for two things", [2]),
    ),
    (
        "def f(xs):\n    for i in range(3):\n        xs[i] = 0\n"
        "    for j in range(3):\n        xs[j] = xs[i]\n    return xs",
        ("xs[i] = 0", "if xs[i]: break"),
        ("`i` is left over from an earlier loop", [5]),
    ),
    (
        "def f(xs):\n    for x in xs:\n        x = x + 1\n    return xs",
        ("x + 1\n", "x + 1\n        print(x)\n"),
        ("Assigning to the loop's variable changes nothing", [3]),
    ),
    (
        HELPER,
        ("total + x\n", "total + x\n    return total\n"),
        ("The new `total` stays inside `add`", [7]),
    ),
]


@pytest.mark.parametrize(("code", "change", "fault"), PAIRS, ids=[one[2][0] for one in PAIRS])
def test_a_fault_is_noticed_and_its_harmless_neighbour_is_not(code, change, fault):
    assert noticed(code)[0] == fault
    assert fault[0] not in dict(noticed(code.replace(*change)))


def test_a_loop_that_ended_is_not_called_endless():
    code = "def f(xs):\n    while len(xs):\n        last = take(xs)\n    return last"
    assert [name for name, _ in noticed(code)] == [FROZEN]
    assert noticed(code, hung=False) == []


def test_an_unused_argument_is_a_clue_only_if_a_right_answer_needs_it():
    code = "def f(g, out, table):\n    return g * len(table)"
    clues = ["`out` is never used", "Only the size of `table` is used"]
    assert [name for name, _ in noticed(code)] == clues
    assert noticed(code, idle=["out", "table"]) == []
