"""A statement too many, too few, or in the wrong place."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, put, rewrite, saying
from nnkit.checks.diagnose.search.program import Patch, Program

JUMPS = ast.Return, ast.Break, ast.Continue

SPARE = Kind("This line does harm", "Without it the result is right. What did you mean it to do?")
ORDER = Kind(
    "Two steps are in the wrong order",
    "This line runs too {when}. Follow the variables through by hand: does it see old values, or "
    "new?",
)
INSIDE = Kind(
    "A line is inside a loop, and should not be",
    "It runs in every pass of {block}, where it should run once. Look at its indentation and its "
    "place.",
)
OUTSIDE = Kind(
    "A line is outside a loop, and should be in it",
    "It runs once, where it is needed afresh in every pass of {block}.",
)
GUARDED = Kind(
    "A line is under the wrong condition", "Should it depend on {block}? Look at its indentation."
)
EARLY = Kind(
    "`return` is inside the loop",
    "It ends the function before the other passes happen.",
    telling=True,
)
CONDITION = Kind("A condition too many", "What is under {it} should not depend on it.")
FILTER = Kind("A condition too many", "{it} leaves out entries that the task keeps.")
CASE = Kind(
    "A special case does harm",
    "Without {it} and what is under it, the result is right. Does the task call for it, and what "
    "does it give?",
)
ONCE = Kind(
    "Done once, where it should be repeated", "After {it} has run, its condition may still hold."
)
JUMP = Kind(
    "The loop is left in the wrong way", "`break` ends the loop, and `continue` only this pass."
)
STOPS = Kind("The loop stops too soon", "What comes after this `break` has to be looked at too.")
NO_STOP = Kind("The loop does not stop", "Nothing ends it when {it} holds.")
NO_RETURN = Kind(
    "Nothing returned",
    "A path through the function ends without `return`, so the caller gets None.",
    telling=True,
)
UNRETURNED = Kind(
    "A result is not passed on",
    "{it} gives a value, but this line neither returns nor keeps it.",
    telling=True,
)
PRINTED = Kind(
    "Printed, not returned", "`print` shows a value, and gives the caller nothing.", telling=True
)
DROPPED = Kind(
    "A result is thrown away",
    "{it} makes a new value, and changes nothing. It has to be given a name.",
    telling=True,
)
WHOLE_ARRAY = Kind(
    "`if` cannot test a whole array",
    "It takes one branch for all, and each entry needs its own.",
    telling=True,
)
FALSY = Kind("Zero counts as false", "As a condition, {it} cannot tell 0 from None.", telling=True)
EMPTY = Kind(
    "An array is not one truth value",
    "Unlike a list, {it} does not tell as a condition whether it is empty.",
    telling=True,
)
COMPARED = Kind("`==` compares, and does not assign", "This line changes nothing.", telling=True)
TWO_SIGNS = Kind(
    "Python has no `++` or `--`", "{it} is only two signs, and changes nothing.", telling=True
)
BACKWARDS = Kind(
    "An assignment is the wrong way round",
    "`=` gives the name on its left the value on its right. Which of the two should change?",
)
RESULTS = Kind(
    "The wrong number of results", "Check what the task asks you to return, and in what order."
)
PLACE = Kind("The wrong entry is written", "Check the index on the left of this line.")
BIASES = Kind(
    "Biases never trained", "This line leaves the bias row as it was. Its input is always 1."
)


def edits(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.stmt):
        if node in program.parent and not isinstance(
            node, ast.FunctionDef | ast.Import | ast.ImportFrom
        ):
            yield from filter(None, _moved(program, node))
            yield from _changed(program, node)
            yield from _written_into(program, node)
    for clause in program.nodes(ast.comprehension):
        for test in clause.ifs:
            kept = partial(syntax.but, clause, ifs=[one for one in clause.ifs if one is not test])
            yield Edit(FILTER, 2.0, [(clause, kept)], [test], cuts=True)
    for function in program.nodes(ast.FunctionDef):
        last = function.body[-1]
        if not isinstance(last, ast.Return | ast.Raise):
            stored = list(dict.fromkeys(name.id for name in syntax.names(function, ast.Store)))
            pairs = [f"{a}, {b}" for a in stored[:6] for b in stored[:6] if a != b]
            given = [argument.arg for argument in function.args.args]
            lines = (one for one in ast.walk(last) if isinstance(one, ast.stmt))
            at = [max(lines, key=lambda one: one.lineno), last]
            for words in dict.fromkeys([*reversed(stored), *given, *pairs]):
                added = syntax.statement("return A", A=syntax.parsed(words))
                yield Edit(NO_RETURN, 2.0 if "," in words else 0.9, [put(last, last, *added)], at)


def _moved(program: Program, node: ast.stmt) -> Iterator[Edit | None]:
    block, above = program.block(node), program.parent[node]
    place, copy, is_guarded = block.index(node), syntax.but(node), isinstance(above, ast.If)

    def move(kind: Kind, cost: float, anchor: Any, after: bool, **words: Any) -> Edit | None:
        """None if it leaves code that cannot run: that is a deletion under a false name."""
        around = (anchor, copy) if after else (copy, anchor)
        follows = not after or anchor is not program.block(anchor)[-1]
        empties = isinstance(above, syntax.LOOPS) and len(block) == 1
        if (
            empties
            or isinstance(around[0], JUMPS)
            or (isinstance(node, JUMPS) and follows and kind is not EARLY)
        ):
            return None
        at = (
            [node, anchor] if block[place + 1 : place + 2] == [anchor] and kind is ORDER else [node]
        )
        return Edit(kind, cost, [put(node), put(anchor, *around)], at, words)

    for other, sibling in enumerate(block):
        if other != place and other != place - 1 and abs(other - place) <= 4:
            when = "early" if other > place else "late"
            yield move(ORDER, 1.6 + 0.2 * abs(other - place), sibling, other > place, when=when)
    for depth, outer in enumerate(
        n for n in program.ancestors(node) if isinstance(n, (*syntax.LOOPS, ast.If))
    ):
        kind = (
            GUARDED
            if isinstance(outer, ast.If)
            else EARLY
            if isinstance(node, ast.Return)
            else INSIDE
        )
        # A line under an `if` does not run in every pass, so the `if` is what to speak of.
        kind, named = (GUARDED, above) if kind is INSIDE and is_guarded else (kind, outer)
        yield move(kind, (0.7 if kind is EARLY else 1.3) + 0.5 * depth, outer, True, block=named)
        yield move(kind, 1.4 + 0.5 * depth, outer, False, block=named)
    if isinstance(above, (*syntax.LOOPS, ast.If)) and 0 < place < len(block) - 1:
        rest, kind = block[place:], GUARDED if isinstance(above, ast.If) else INSIDE
        patches = [*map(put, rest), put(above, above, *map(syntax.but, rest))]
        yield Edit(kind, 1.7, patches, rest, {"block": above})
    for sibling in block:
        # To move a starting value into a loop is to reset it, which has an edit of its own.
        is_start = isinstance(node, ast.Assign) and not list(syntax.names(node.value))
        is_reset = is_start and bool(syntax.written(node) & syntax.written(sibling))
        is_movable = not (sibling is node or is_reset or isinstance(node, ast.Return))
        for depth, outer, inner in _blocks(sibling) if is_movable else ():
            kind = GUARDED if isinstance(outer, ast.If) else OUTSIDE
            cost = 1.4 + 0.4 * depth + 0.4 * (kind is GUARDED)
            for anchor in inner if block.index(sibling) > place else ():
                yield move(kind, cost + 0.4 * (anchor is not inner[0]), anchor, False, block=outer)
            yield move(
                kind, cost + 0.2 * (block.index(sibling) > place), inner[-1], True, block=outer
            )
            if kind is OUTSIDE and block.index(sibling) == place - 1 and place < len(block) - 2:
                both = block[place : place + 2]
                patches = [*map(put, both), put(inner[-1], inner[-1], *map(syntax.but, both))]
                yield Edit(kind, cost + 0.5, patches, both, {"block": outer})
            if kind is OUTSIDE and block.index(sibling) == place + 2:
                both = block[place : place + 2]
                patches = [*map(put, both), put(inner[0], *map(syntax.but, both), inner[0])]
                yield Edit(kind, cost + 0.5, patches, both, {"block": outer})


def _blocks(node: ast.stmt, depth: int = 0) -> Iterator[tuple[int, Any, list[ast.stmt]]]:
    if isinstance(node, (*syntax.LOOPS, ast.If)) and depth <= 2:
        for block in filter(None, [node.body, node.orelse]):
            yield depth, node, block
            for inner in block:
                yield from _blocks(inner, depth + 1)


def _changed(program: Program, node: ast.stmt) -> Iterator[Edit]:
    unguarded = WHOLE_ARRAY if _tests_an_array(program, node) else CONDITION
    removed = (
        SPARE if not isinstance(node, ast.If) else CASE if unguarded is CONDITION else unguarded
    )
    if not (isinstance(node, ast.Return) and node is program.home[node].body[-1]):
        kind = STOPS if isinstance(node, ast.Break) else removed
        yield Edit(kind, 2.0, [put(node)], [node], destroys=True, cuts=True)
    match node:
        case ast.If():
            yield from _entry_by_entry(program, node)
            tested = program.sample(node.test)
            is_value = isinstance(node.test, ast.Name | ast.Call | ast.Subscript)
            if is_value and tested and tested.kind == "array" and not tested.truths:
                yield rewrite(EMPTY, 1.1, node.test, "len(A) > 0")
            elif is_value and not (tested and tested.truths):
                yield rewrite(FALSY, 1.1, node.test, "A is not None")
            yield Edit(unguarded, 2.0, [put(node, *node.body)], [node], cuts=True)
            if node.orelse:
                otherwise, at = [put(node, *node.orelse)], [node, node.body[0]]
                yield Edit(removed, 2.3, otherwise, at, destroys=True, cuts=True)
                apart = put(node, syntax.but(node, orelse=[]), *node.orelse)
                yield Edit(GUARDED, 2.0, [apart], node.orelse[:1], {"block": node})
            else:
                loop = syntax.but(syntax.statement("while A: pass", A=node.test)[0], body=node.body)
                yield Edit(ONCE, 1.4, [put(node, loop)], [node])
            if program.loops(node):
                last = node.body[-1]
                stop = put(last, last, *syntax.statement("break"))
                yield Edit(NO_STOP, 2.2, [stop], [node, last])
        case ast.Assign(targets=[ast.Name() as left], value=ast.Name() as right):
            yield rewrite(BACKWARDS, 1.2, node, "C = B", B=left, C=right)
        case ast.Break() | ast.Continue() | ast.Pass() | ast.Return() if program.loops(node):
            for word in {"break", "continue"} - {syntax.text(node)}:
                yield rewrite(JUMP, 2.2 if isinstance(node, ast.Return) else 1.2, node, word)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, shown])):
            returns = (one for one in ast.walk(program.home[node]) if isinstance(one, ast.Return))
            if not any(one.value and one.lineno > node.lineno for one in returns):
                yield rewrite(PRINTED, 0.7, node, "return B", B=shown)
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield rewrite(COMPARED, 0.6, node, "B = C", B=left, C=right)
        case ast.Expr(value=ast.UnaryOp(operand=ast.UnaryOp(op=sign, operand=counter))):
            step = "B += 1" if isinstance(sign, ast.UAdd) else "B -= 1"
            yield rewrite(TWO_SIGNS, 0.6, node, step, B=counter)
        case ast.Expr(value=value):
            sample = program.sample(value)
            is_own = (
                isinstance(value, ast.Call) and syntax.called(value) in program.code.definitions
            )
            if is_own or not sample or sample.kind != "other" or "reversed" in syntax.text(value):
                is_last = node is program.block(node)[-1]
                ends = isinstance(program.home[node].body[-1], ast.Return)
                kind = UNRETURNED if ends else NO_RETURN
                yield rewrite(kind, 0.7 if is_last else 1.6, node, "return B", B=value)
                for name in dict.fromkeys(n.id for n in syntax.names(value)):
                    if name in program.scope(node):
                        yield rewrite(DROPPED, 0.8, node, "B = C", B=name, C=value)
    if isinstance(node, ast.Return):
        yield from _results(program, node)


def _tests_an_array(program: Program, node: ast.stmt) -> bool:
    test = program.sample(node.test) if isinstance(node, ast.If) else None
    return bool(test and test.kind == "array" and max(test.shape) > 1)


def _entry_by_entry(program: Program, node: ast.If) -> Iterator[Edit]:
    block, first = program.block(node), node.body[0]
    second = next(iter(node.orelse or block[block.index(node) + 1 :]), None)
    if _tests_an_array(program, node) and isinstance(first, ast.Return | ast.Assign):
        other = getattr(second, "value", None)
        if isinstance(first, ast.Assign) and not node.orelse:  # then it keeps its value
            other = syntax.parsed(syntax.text(first.targets[0]))
        chosen = syntax.fill("np.where(A, B, C)", A=node.test, B=first.value, C=other)
        yield Edit(WHOLE_ARRAY, 0.9, [put(node, syntax.but(first, value=chosen))], [node])


def _results(program: Program, node: ast.Return) -> Iterator[Edit]:
    if node.value is None:
        for name in program.scope(node):
            yield rewrite(NO_RETURN, 1.0, node, "return B", B=name)
    elif isinstance(node.value, ast.Tuple):
        for spare in node.value.elts:
            kept = [one for one in node.value.elts if one is not spare]
            yield alter(
                RESULTS,
                1.8,
                node,
                value=syntax.but(node.value, elts=kept) if kept[1:] else (kept or [spare])[0],
            )
    else:
        for name in program.scope(node):
            for template in ("return B, C", "return C, B"):
                yield rewrite(RESULTS, 2.4, node, template, B=node.value, C=name)


def _written_into(program: Program, node: ast.stmt) -> Iterator[Edit]:
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    if not isinstance(target := targets[0], ast.Subscript):
        return
    value = syntax.fill("A", A=target.value)
    whole = syntax.fill("A[...]", A=value)
    whole = syntax.but(whole, ctx=ast.Store())
    yield Edit(PLACE, 2.2, [(target, lambda: whole)], [target])
    index = target.slice
    if (
        isinstance(index, ast.Tuple)
        and isinstance(index.elts[0], ast.Slice)
        and len(index.elts) == 2
    ):
        rows = syntax.fill("np.arange(len(A)), B", A=value, B=index.elts[1])
        yield saying(alter(PLACE, 1.4, target, slice=rows))
    elif not isinstance(index, ast.Slice | ast.Tuple):
        for template in ("A[:, B]", "A[B, B]", "A[np.arange(len(A)), B]"):
            yield alter(PLACE, 1.9, target, slice=syntax.fill(template, A=value, B=index).slice)
    if syntax.text(index) in (":-1", "(:-1, :)"):
        for given in program.values():
            sample = program.sample(given)
            if (
                node in program.ancestors(given)
                and sample
                and sample.kind == "array"
                and target not in program.ancestors(given)
            ):
                patches: list[Patch] = [
                    (target, lambda: whole),
                    (given, partial(syntax.fill, "augment(A)", A=given)),
                ]
                yield Edit(BIASES, 1.9, patches, [node])
