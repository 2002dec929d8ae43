"""Faults in what a variable remembers: totals, resets, starting values, and shared arrays."""

import ast
import re
from collections.abc import Iterator

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, put, rewrite, saying
from nnkit.checks.diagnose.search.program import Program

PILES_UP = Kind(
    "{name} is added up and never reset",
    "Each pass adds to what the passes before it left in {name}. It should start afresh.",
    telling=True,
)
OVERWRITES = Kind(
    "{name} is overwritten, not added to",
    "Each time this line runs it forgets what {name} held, so only the last one counts.",
)
ADDED = Kind(
    "{name} is added to, not replaced", "The right-hand side is the whole new value already."
)
NO_RESET = Kind(
    "{name} is never reset",
    "It goes on from where it was, when it should start again.",
    telling=True,
)
WIPED = Kind("{name} is reset too often", "This line wipes out what {name} has gathered so far.")
NO_UPDATE = Kind(
    "{name} is never brought up to date", "It keeps its first value, while the loop goes on."
)
IN_PLACE = Kind(
    "An array is changed in place",
    "This line writes into the array that {name} stands for. The caller, or a list that you put "
    "it in, holds that same array and sees the change. Make a new one.",
    telling=True,
)
LIST_CHANGED = Kind(
    "The caller's list is changed", "{it} works on the very list that you were given.", telling=True
)
SHARED = Kind(
    "Two names for one {thing}",
    "{it} is not a copy, so a later change to the one shows in the other. "
    "Copying or slicing a list does not copy the arrays in it, and a slice of an array is a view.",
    telling=True,
)
COPIED = Kind(
    "Written into a copy",
    "With a mask or an array as its index, {it} is a copy. What you do to it stays there.",
    telling=True,
)
TRUTHS = Kind(
    "A Boolean array cannot hold numbers",
    "{it} holds True and False. Any number but 0 that is stored in it becomes True.",
    telling=True,
)
INTEGERS = Kind(
    "An array of integers cuts off fractions",
    "{it} holds whole numbers, and stays so whatever is stored in it.",
    telling=True,
)
LATE = Kind(
    "Every function made in the loop sees the last {name}",
    "It looks {name} up when it is called, and not when it is made. By then the loop is over.",
    telling=True,
)
KEPT = Kind(
    "{name} keeps its contents from call to call",
    "It is made once, outside the function's body, so each call adds to what the last one left.",
    telling=True,
)
LOCAL = Kind(
    "{it} is a new variable inside {name}",
    "To assign to a name inside a function leaves its namesake outside as it was.",
    telling=True,
)
UNSET = Kind(
    "{name} gets a value on some paths only",
    "What is it when the condition is false?",
    telling=True,
)
NO_START = Kind(
    "The starting value is missing", "The task wants {name} to begin with the start itself."
)
SPARE_START = Kind("A starting value too many", "{name} should begin empty.")
START = Kind(
    "The wrong starting value", "Try the first pass by hand: what should {name} hold before it?"
)


def edits(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Assign, ast.AugAssign):
        target = node.target if isinstance(node, ast.AugAssign) else node.targets[0]
        for edit in [*_totals(program, node, target), *_starts(program, node, target)]:
            edit.words = {"name": target, **edit.words}
            yield edit
    for function in program.functions:
        yield from _arguments(program, function)
        yield from _enclosed(function)
    for inner in program.nodes(ast.Lambda, ast.FunctionDef):
        yield from _bound_late(program, inner)
    for node in program.nodes(ast.Assign):
        yield from _picked_out(program, node)
        yield from _filled_with_fractions(program, node)
    for node in program.values():
        sample, above = program.sample(node), program.parent[node]
        is_kept = isinstance(above, ast.Assign | ast.List | ast.Tuple | ast.ListComp) or (
            isinstance(above, ast.Call) and syntax.called(above) in ("append", "insert")
        )
        if is_kept and sample and sample.is_sequence and not isinstance(node, ast.BinOp):
            holds_arrays = sample.kind == "array" or (sample.item and sample.item.kind == "array")
            edit = rewrite(SHARED, 1.1, node, "deepcopy(A)")
            edit.words = {"thing": "array" if holds_arrays else "list"}
            changes = syntax.writers(program.home[node], syntax.root(node))
            edit.twin, edit.at = "copy", [node, *[n for n in changes if n.lineno > node.lineno][:1]]
            yield edit


def _totals(program: Program, node: ast.stmt, target: ast.expr) -> Iterator[Edit]:
    sample, found = program.variables.get(syntax.root(target)), {}
    if isinstance(node, ast.AugAssign):
        made = ast.copy_location(ast.BinOp(syntax.fill("A", A=target), node.op, node.value), node)
        if sample is None or sample.is_sequence:
            yield rewrite(IN_PLACE, 0.8, node, "B = C", B=target, C=made)
        found = {"C": node.value}
    elif not (found := syntax.matched("B = B + C", node) or syntax.matched("B = C + B", node)):
        assert isinstance(node, ast.Assign)
        is_kept = _is_term(target, node.value)
        for template in (
            ("B = B + C", "B = B - C", "B = B & C", "B.append(C)") if program.loops(node) else ()
        ):
            if syntax.root(target) in program.scope(node) and not is_kept:
                is_likely = template == "B = B + C" and _starts_empty(program, target)
                cost = (
                    0.85
                    if is_likely and isinstance(target, ast.Name)
                    else 1.2
                    if is_likely
                    else 1.5
                )
                yield rewrite(OVERWRITES, cost, node, template, B=target, C=node.value)
        return
    piles_up = _starts_empty(program, target) and program.loops(node)
    kind, cost = (PILES_UP, 1.2) if piles_up else (ADDED, 1.7)
    yield rewrite(kind, cost, node, "B = C", B=target, C=found["C"])


def _is_term(target: ast.expr, value: ast.expr) -> bool:
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add | ast.Sub):
        return _is_term(target, value.left) or _is_term(target, value.right)
    return syntax.text(target) == syntax.text(value)


def _starts_empty(program: Program, target: ast.expr) -> bool:
    own = (
        one
        for one in program.nodes(ast.Assign)
        if syntax.text(one.targets[0]) == syntax.root(target)
    )
    return any(re.fullmatch(r"0(\.0)?|np\.zeros.*", syntax.text(one.value)) for one in own)


def _is_used(program: Program, loop: ast.stmt, name: str, updates: list[ast.stmt]) -> bool:
    """Within the loop, other than to update it. If not, a reset would only throw work away."""
    reads = (one for one in syntax.names(loop, ast.Load) if one.id == name)
    return any(program.statement(one) not in updates for one in reads)


def _starts(program: Program, node: ast.stmt, target: ast.expr) -> Iterator[Edit]:
    if not isinstance(node, ast.Assign) or not isinstance(target, ast.Name):
        return
    name, scope = target.id, program.scope(node)
    later = [
        loop
        for loop in program.nodes(*syntax.LOOPS)
        if loop.lineno > node.lineno and program.home[loop] is program.home[node]
    ]
    if syntax.text(node.value) == "[]":
        for other in scope:
            yield rewrite(NO_START, 1.6, node, "B = [deepcopy(C)]", B=name, C=other)
    elif isinstance(node.value, ast.List):
        yield rewrite(SPARE_START, 1.6, node, "B = []", B=name)
    for loop in later:
        updates = syntax.writers(loop, name)
        again, branches = (
            syntax.but(node),
            [one for one in ast.walk(loop) if isinstance(one, ast.If)],
        )
        if updates:
            is_inner = program.loops(updates[0])[0] is not loop
            is_fixed = syntax.written(loop).isdisjoint(one.id for one in syntax.names(node.value))
            can_reset = is_fixed and name not in scope and _is_used(program, loop, name, updates)
            if can_reset:
                first, at = loop.body[0], [updates[0], node]
                cost = 0.9 if is_inner else 1.25
                yield Edit(NO_RESET, cost, [put(first, again, first)], at, twin=loop)
            for branch in branches if can_reset else ():
                yield Edit(
                    NO_RESET,
                    1.5,
                    [put(branch.body[0], again, branch.body[0])],
                    [branch, branch.body[-1], updates[0]],
                )
                if not branch.orelse:
                    yield Edit(
                        NO_RESET,
                        1.6,
                        [put(branch, syntax.but(branch, orelse=[again]))],
                        [branch, updates[0]],
                    )
            for update in updates:
                if isinstance(update, ast.Assign) and isinstance(update.value, ast.Name):
                    yield from _first_value(program, node, loop, update.value.id)
        elif name in {one.id for one in syntax.names(loop)}:
            for end in [loop.body[-1], *(branch.body[-1] for branch in branches)]:
                steps = [syntax.statement("A = A + 1", A=name)]
                steps += [
                    syntax.statement("A = B", A=name, B=other)
                    for other in sorted(syntax.written(loop))
                ]
                steps += [
                    syntax.statement("A = B", A=name, B=syntax.parsed(syntax.text(side)))
                    for test in ast.walk(loop)
                    if isinstance(test, ast.Compare) and name in syntax.text(test)
                    for side in (test.left, *test.comparators)
                ]
                yield from (
                    Edit(NO_UPDATE, 2.0, [put(end, end, *step)], [node, end]) for step in steps
                )
    if isinstance(guard := program.parent[node], ast.If) and name not in scope:
        for other in scope:
            first = syntax.statement("A = B", A=name, B=other)
            yield Edit(
                UNSET,
                1.0,
                [put(guard, *first, guard)],
                [guard, node, *_reads(program, guard, name)],
            )
    if program.loops(node) and not list(syntax.names(node.value)):
        outer = program.loops(node)[0]
        yield Edit(WIPED, 1.2, [put(node), put(outer, syntax.but(node), outer)], [node])


def _reads(program: Program, branch: ast.If, name: str) -> list[ast.Name]:
    later = (one for one in syntax.names(program.home[branch], ast.Load) if one.id == name)
    return [one for one in later if one.lineno > (branch.end_lineno or 0)][:1]


def _first_value(program: Program, node: ast.Assign, loop: ast.stmt, source: str) -> Iterator[Edit]:
    """Start a record from what the loop would measure before its first pass."""
    if source in program.scope(node):
        yield rewrite(START, 1.6, node, "B = C", B=node.targets[0], C=source)
    for one in ast.walk(loop):
        if isinstance(one, ast.Assign) and syntax.text(one.targets[0]) == source:
            yield rewrite(
                START,
                1.6,
                node,
                "B = C",
                B=node.targets[0],
                C=syntax.parsed(syntax.text(one.value)),
            )


def _enclosed(outer: ast.FunctionDef) -> Iterator[Edit]:
    """What an inner function assigns is its own, unless it says `nonlocal`."""
    for inner in (one for one in outer.body if isinstance(one, ast.FunctionDef)):
        stores = list(syntax.names(inner, ast.Store))
        outside = {one.id for one in syntax.names(outer, ast.Store) if one not in stores}
        outside -= {argument.arg for argument in inner.args.args}
        if shared := [one for one in stores if one.id in outside]:
            names = ", ".join(dict.fromkeys(one.id for one in shared))
            patch = put(inner.body[0], *syntax.statement(f"nonlocal {names}"), inner.body[0])
            yield Edit(LOCAL, 0.8, [patch], shared[:2], {"name": f"`{inner.name}`"})


def _bound_late(program: Program, inner: ast.Lambda | ast.FunctionDef) -> Iterator[Edit]:
    loops = (
        n for n in program.ancestors(inner) if isinstance(n, (ast.For, *syntax.COMPREHENSIONS))
    )
    moving = {name for loop in loops for name in syntax.written(loop)} - syntax.written(inner)
    moving -= {argument.arg for argument in inner.args.args}
    if names := sorted(moving & {name.id for name in syntax.names(inner)}):
        own = syntax.parsed(f"lambda *, {', '.join(f'{name}={name}' for name in names)}: 0").args
        given = syntax.but(inner.args, kwonlyargs=own.kwonlyargs, kw_defaults=own.kw_defaults)
        yield saying(alter(LATE, 0.8, inner, args=given), name=f"`{names[0]}`")


def _filled_with_fractions(program: Program, node: ast.Assign) -> Iterator[Edit]:
    made, name = program.sample(node.value), syntax.text(node.targets[0])
    filled = (one for one in program.nodes(ast.Subscript) if isinstance(one.ctx, ast.Store))
    if made and made.whole and any(syntax.root(one) == name for one in filled):
        # Dearer than a copy, since it makes one too.
        yield rewrite(TRUTHS if made.truths else INTEGERS, 1.15, node.value, "floats(A)")


def _picked_out(program: Program, node: ast.Assign) -> Iterator[Edit]:
    """Rows that are picked by a mask, changed, and never put back."""
    found = syntax.matched("A = B[C]", node)
    if found and (index := program.sample(found["C"])) and index.kind == "array":
        block, name = program.block(node), syntax.text(found["A"])
        for line in [one for one in block[block.index(node) + 1 :] if name in syntax.written(one)]:
            back = syntax.statement("B[C] = A", **found)
            yield Edit(COPIED, 1.0, [put(line, line, *back)], [node.value, line])


def _arguments(program: Program, function: ast.FunctionDef) -> Iterator[Edit]:
    first, given = function.body[0], [argument.arg for argument in function.args.args]
    defaulted = given[len(given) - len(function.args.defaults) :]
    for call in (one for one in ast.walk(function) if isinstance(one, ast.Call)):
        if syntax.called(call) in ("pop", "remove", "reverse") and syntax.root(call.func) in given:
            copied = syntax.statement("A = list(A)", A=syntax.root(call.func))
            yield Edit(LIST_CHANGED, 0.9, [put(first, *copied, first)], [call])
    bound = {name.id for name in syntax.names(function, ast.Store)}
    for name in sorted(syntax.written(function)):
        writers = syntax.writers(function, name)
        words = {"name": f"`{name}`"}
        if writers and (name in defaulted or name not in {*given, *bound}):
            at = [function, writers[0]] if name in defaulted else writers[:1]
            yield Edit(
                KEPT, 0.7, [put(first, *syntax.statement("A = []", A=name), first)], at, words
            )
        elif writers and name in given:
            copied = syntax.statement("A = deepcopy(A)", A=name)
            yield Edit(IN_PLACE, 0.9, [put(first, *copied, first)], writers[:2], words)
