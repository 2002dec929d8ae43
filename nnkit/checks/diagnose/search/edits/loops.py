"""Faults in what a loop runs over, and values that should or should not change with each pass."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, put, rewrite
from nnkit.checks.diagnose.search.program import Program, Sample

RANGE = Kind(
    "The loop starts or stops in the wrong place",
    "List what {it} gives on a tiny case. A `range` stops before its second number.",
    slight=True,
)
UPWARDS = Kind(
    "The `range` has no step, so it cannot count down",
    "{it} starts above its end, and is empty.",
    telling=True,
)
STEP = Kind(
    "The loop moves on by one", "{it} visits every position. How far should each pass move?"
)
DIRECTION = Kind(
    "The loop runs in the wrong direction", "Which end of {it} has to be dealt with first?"
)
UNCOUNTED = Kind(
    "`range` needs a count", "{it} is given the entries, and not how many there are.", telling=True
)
ITEMS = Kind(
    "Positions and items are mixed up",
    "Does the loop over {it} give you entries, or their indices? Which does its body use?",
    telling=True,
)
NUMBER = Kind(
    "A loop cannot go through a number",
    "{it} is a count. `for` needs the numbers up to it, one after another.",
    telling=True,
)
ZIPPED = Kind(
    "The lists are not paired off",
    "{it} goes through the lists themselves, not their entries.",
    telling=True,
)
CROSSED = Kind(
    "Every entry meets every other",
    "The second `for` goes through all of {B} for each entry of {A}. They should go in step.",
    telling=True,
)
WHOLE = Kind(
    "The whole of {it}, where one entry is meant", "Each pass of the loop deals with just one."
)
SPENT = Kind(
    "An iterator is used up",
    "{it} can be gone through only once. The second time, it is empty.",
    telling=True,
)
SHRINKING = Kind(
    "{it} is changed while the loop goes through it",
    "When an entry is taken out, the next one moves into its place, and the loop passes over it.",
    telling=True,
)
LOOP_ELSE = Kind(
    "The `else` belongs to the loop, not to the `if`",
    "It is indented like {it}, so it runs once, when that loop is over.",
    telling=True,
)
EACH_TIME = Kind(
    "{name} is added in every pass", "It is the same each time, and belongs in the total only once."
)
SAME = Kind(
    "The same {it} is used in every pass",
    "Each pass of the loop has an entry of its own, and needs that one.",
)
SHADOW = Kind(
    "{name} is used for two things",
    "This line gives the name a new meaning, while its old value is still needed.",
    telling=True,
)
MOVING = Kind(
    "Worked out again after its inputs have moved",
    "{it} changes from pass to pass, because the loop changes {name}. One value should serve all.",
)
UPDATED = Kind(
    "{it} has been updated already",
    "This line needs the value from before the update, and gets the new one.",
)
STALE = Kind(
    "{it} is out of date", "It is worked out before the loop, and not again when {name} changes."
)
LOOP_VARIABLE = Kind(
    "Assigning to the loop's variable changes nothing",
    "{it} gets a new value, and {name} keeps the old one.",
    telling=True,
)
NO_LOOP = Kind("A loop too many", "What is under {it} should happen only once.")
REPEAT = Kind("{name} is left out", "Your code runs through once, however large {name} is.")

RANGES = {
    1: ["range(A + 1)", "range(A - 1)", "range(1, A + 1)", "range(1, A)"],
    2: ["range(B)", "range(A + 1, B)", "range(A - 1, B)", "range(A, B + 1)", "range(A, B - 1)",
        "range(A - 1, B - 1)", "range(A + 1, B + 1)"],
    3: ["range(A - 1, B, C)", "range(A + 1, B, C)", "range(A, B + 1, C)", "range(A, B - 1, C)",
        "range(A - 1, B - 1, C)", "range(A + 1, B + 1, C)", "range(A, B + C, C)"],
}  # fmt: skip


def edits(program: Program) -> Iterator[Edit]:
    for loop in program.nodes(ast.For, ast.comprehension):
        yield from _iterated(program, loop)
        yield from _in_step(program, loop)
    for loop in program.nodes(*syntax.LOOPS):
        yield from _timing(program, loop)
        yield from _worked_out_once(program, loop)
        yield from _written_back(loop)
        yield from _misplaced_else(loop)
        yield from _added_each_time(loop)
        once = syntax.but(loop, body=[*loop.body, *syntax.statement("break")])
        yield Edit(NO_LOOP, 2.8, [put(loop, once)], [loop], destroys=True)
    for node in program.nodes(ast.For, *syntax.COMPREHENSIONS):
        yield from _crossed(node)
    for name in program.nodes(ast.Name):
        if isinstance(name.ctx, ast.Store):
            yield from _shadowed(program, name)
    yielding = {program.home[node].name for node in program.nodes(ast.Yield)}
    lazy = tuple(
        f"{name}(" for name in ("zip", "map", "filter", "enumerate", "reversed", *yielding)
    )
    for node in program.nodes(ast.Assign, ast.AugAssign):
        yield from _overwritten(program, node)
        if isinstance(node.value, ast.GeneratorExp) or syntax.text(node.value).startswith(lazy):
            yield rewrite(SPENT, 0.8, node.value, "list(A)")
    for function in program.functions:
        counts = [a.arg for a in function.args.args if a.arg not in program.read[function]]
        for node in function.body if counts else ():
            again = syntax.statement("for _ in range(A): pass", A=counts[0])[0]
            patch = put(node, syntax.but(again, body=[node]))
            yield Edit(REPEAT, 2.2, [patch], [node], {"name": f"`{counts[0]}`"})


def _iterated(program: Program, loop: Any) -> Iterator[Edit]:
    over = loop.iter
    yield rewrite(DIRECTION, 1.8, over, "list(A)[::-1]")
    is_pair = isinstance(loop.target, ast.Tuple)
    if (sample := program.sample(over)) and sample.kind == "int":
        yield rewrite(NUMBER, 0.7, over, "range(A)")
    yield rewrite(ITEMS, 1.2, over, "enumerate(A)" if is_pair else "range(len(A))")
    if isinstance(loop, ast.For) and isinstance(over, ast.Name):
        for use in syntax.names(loop, ast.Load) if isinstance(loop.target, ast.Name) else ():
            if use.id == over.id and use is not over:
                yield rewrite(WHOLE, 1.5, use, "B", B=syntax.text(loop.target))
        resizes = rf"\b{over.id}\.(remove|pop|insert)\(|del {over.id}\["
        if re.search(resizes, syntax.text(loop)):
            yield rewrite(SHRINKING, 0.7, over, "list(A)")
    if isinstance(over, ast.Tuple):
        yield rewrite(ZIPPED, 0.8, over, "zip(*A)")
    for node in ast.walk(over):
        if isinstance(node, ast.Call) and syntax.called(node) == "range":
            holes = dict(zip("ABC", node.args, strict=False))
            for template in RANGES.get(len(node.args), []):
                yield rewrite(RANGE, _range_cost(node, template), node, template, **holes)
            if len(node.args) == 2 and program.sample(node) == Sample.of([]):
                yield rewrite(UPWARDS, 1.1, node, "range(A, B, -1)", **holes)
            if found := syntax.matched("range(len(B))", node):
                yield rewrite(ITEMS, 1.3, node, "B", **found)
            elif len(node.args) == 1:
                yield rewrite(UNCOUNTED, 1.3, node, "range(len(A))", **holes)
            for name in program.scope(node) if len(node.args) < 3 else ():
                if (step := program.variables.get(name)) and step.kind == "int":
                    template = "range(A, B, C)" if len(node.args) == 2 else "range(0, A, C)"
                    yield rewrite(STEP, 1.9, node, template, C=name, **holes)


def _crossed(node: Any) -> Iterator[Edit]:
    """Two loops where one should go through two lists in step."""
    match node:
        case ast.For(body=[ast.For() as inner]):
            outer = node
        case _ if len(getattr(node, "generators", ())) == 2:
            outer, inner = node.generators
        case _:
            return
    header = "for A, B in zip(C, D): pass"
    (both,) = syntax.statement(header, A=outer.target, B=inner.target, C=outer.iter, D=inner.iter)
    one = syntax.but(inner, target=both.target, iter=both.iter)  # type: ignore[attr-defined]
    made = one if outer is node else syntax.but(node, generators=[one])
    words = {"A": outer.iter, "B": inner.iter}
    yield Edit(CROSSED, 1.1, [(node, lambda: made)], [outer.iter, inner.iter], words)


def _range_cost(node: ast.Call, template: str) -> float:
    """A slip in a range most often shows as a 1 that should not be there."""
    start, *rest = map(syntax.text, node.args)
    stop = rest[0] if rest else start
    undone = [
        template == "range(B)" and start == "1",
        template in ("range(A + 1)", "range(A, B + 1)") and stop.endswith("- 1"),
        template in ("range(A - 1)", "range(A, B - 1)") and stop.endswith("+ 1"),
    ]
    return 0.9 if any(undone) else 1.25 if template.count("1") < 2 else 1.45


def _added_each_time(loop: Any) -> Iterator[Edit]:
    changing = syntax.written(loop)
    for node in loop.body:
        for pattern in ("A += B + C", "A += C + B", "A += B - C", "A = A + B + C"):
            found = syntax.matched(pattern, node)
            if found and not changing & {name.id for name in syntax.names(found["C"])}:
                once = syntax.statement("A -= C" if "-" in pattern else "A += C", **found)
                patches = [put(node, *syntax.statement("A += B", **found)), put(loop, loop, *once)]
                yield Edit(EACH_TIME, 1.0, patches, [node], {"name": found["C"]})


def _misplaced_else(loop: Any) -> Iterator[Edit]:
    if loop.orelse:
        last = loop.body[-1]
        if isinstance(last, ast.If) and not last.orelse:
            patches = [
                put(last, syntax.but(last, orelse=loop.orelse)),
                put(loop, syntax.but(loop, orelse=[])),
            ]
            yield Edit(LOOP_ELSE, 0.6, patches, loop.orelse[:1], {"it": loop})


def _in_step(program: Program, loop: Any) -> Iterator[Edit]:
    """Put, for a value that is the same in every pass, each entry of a list in turn."""
    owner = program.parent[loop] if isinstance(loop, ast.comprehension) else loop
    changing = syntax.written(owner)
    for node in program.values():
        sample = program.sample(node)
        inside = owner in program.ancestors(node) and loop.iter not in (
            node,
            *program.ancestors(node),
        )
        if not (
            inside and isinstance(node, ast.Name | ast.Subscript) and sample and sample.is_numeric
        ):
            continue
        if changing & {name.id for name in syntax.names(node)} or program.is_index(node):
            continue
        for name in program.scope(loop.iter):
            if (listed := program.variables.get(name)) and listed.kind == "list":
                target = syntax.statement("A, _each = 0", A=loop.target)[0].targets[0]  # type: ignore[attr-defined]
                patches = [
                    (loop.target, partial(syntax.but, target)),
                    (loop.iter, partial(syntax.fill, "zip(A, B)", A=loop.iter, B=name)),
                    (node, partial(syntax.fill, "_each")),
                ]
                origins = [
                    one
                    for one in program.nodes(ast.Assign)
                    if syntax.text(one.targets[0]) == syntax.text(node)
                ]
                yield Edit(SAME, 2.0, patches, [node, *origins[:1]])


def _timing(program: Program, loop: Any) -> Iterator[Edit]:
    """Values that are taken too late, after an update, or too early, before one."""
    changing, own = (
        syntax.written(loop),
        {name.id for name in syntax.names(getattr(loop, "target", loop.body[0]), ast.Store)},
    )
    own = own if isinstance(loop, ast.For) else set()
    for node in program.values():
        if loop not in program.loops(node) or program.is_callee(node):
            continue
        used = {name.id for name in syntax.names(node)}
        moved = sorted(used & changing & set(program.scope(loop)))
        if not moved or used & own:
            continue
        word = {"name": f"`{moved[0]}`"}
        early = syntax.statement("_early = deepcopy(A)", A=syntax.parsed(syntax.text(node)))
        later = node, partial(syntax.fill, "_early")
        if not isinstance(node, ast.Name):
            yield Edit(MOVING, 1.9, [put(loop, *early, loop), later], [node], word)
        else:
            yield Edit(UPDATED, 2.1, [put(loop, *early, loop), later], [node])
            first = loop.body[0]
            yield Edit(UPDATED, 2.0, [put(first, *early, first), later], [node])
    for node in program.nodes(ast.Assign):
        moved = sorted({name.id for name in syntax.names(node.value)} & changing)
        if moved and node.lineno < loop.lineno and program.home[node] is program.home[loop]:
            again, words = syntax.but(node), {"name": f"`{moved[0]}`", "it": node.targets[0]}
            at = [node, *syntax.writers(loop, moved[0])[:1]]
            yield Edit(STALE, 1.35, [put(loop.body[0], again, loop.body[0])], at, words)
            yield Edit(STALE, 1.5, [put(loop.body[-1], loop.body[-1], again)], at, words)


def _worked_out_once(program: Program, loop: Any) -> Iterator[Edit]:
    """A call before the loop, on the start, that each pass should make on its own entry."""
    moving = {
        syntax.text(one): one
        for one in program.values()
        if isinstance(one, ast.Subscript) and loop in program.loops(one)
    }
    for node in program.nodes(ast.Assign):
        call, above = (
            node.value,
            program.home[node] is program.home[loop] and node.lineno < loop.lineno,
        )
        if above and isinstance(call, ast.Call) and len(call.args) == 1:
            for words in moving:
                again = syntax.but(node, value=syntax.but(call, args=[syntax.parsed(words)]))
                said, at = {"it": node.targets[0], "name": moving[words]}, [node, moving[words]]
                yield Edit(STALE, 1.8, [put(loop.body[0], again, loop.body[0])], at, said)


def _written_back(loop: Any) -> Iterator[Edit]:
    for item, listed in _items(loop.target, loop.iter) if isinstance(loop, ast.For) else ():
        stores = (one for line in loop.body for one in syntax.names(line, ast.Store))
        if changes := [one for one in stores if one.id == item]:
            header = "for _place, A in enumerate(B): pass"
            counted = syntax.statement(header, A=loop.target, B=loop.iter)[0]
            kept, last = syntax.statement("B[_place] = A", A=item, B=listed), loop.body[-1]
            patches = [put(loop, syntax.but(counted, body=loop.body)), put(last, last, *kept)]
            yield Edit(LOOP_VARIABLE, 1.0, patches, changes[:1], {"name": f"`{listed}`"})


def _items(target: ast.expr, over: ast.expr) -> Iterator[tuple[str, str]]:
    """Each of a loop's variables, with the list that it goes through."""
    match target, over:
        case ast.Name(id=item), ast.Name(id=listed):
            yield item, listed
        case ast.Tuple(elts=targets), ast.Call(func=ast.Name(id="zip"), args=lists):
            for pair in zip(targets, lists, strict=False):
                yield from _items(*pair)
        case ast.Tuple(elts=[_, inner]), ast.Call(func=ast.Name(id="enumerate"), args=[listing]):
            yield from _items(inner, listing)


def _overwritten(program: Program, node: ast.stmt) -> Iterator[Edit]:
    """A later line of the same block that wants what a variable held before this one."""
    block = program.block(node)
    for name in sorted(syntax.written(node) & set(program.scope(node))):
        before = syntax.statement("_before = deepcopy(A)", A=name)
        for later in block[block.index(node) + 1 :][:3]:
            if uses := [one for one in syntax.names(later, ast.Load) if one.id == name]:
                patches = [(one, partial(syntax.fill, "_before")) for one in uses]
                yield Edit(UPDATED, 1.7, [put(node, *before, node), *patches], [uses[0], node])


def _shadowed(program: Program, name: ast.Name) -> Iterator[Edit]:
    """Give a name that is bound again a fresh spelling, for some of the lines that follow."""
    binder = program.statement(name)
    clause = next((n for n in program.ancestors(name) if isinstance(n, ast.comprehension)), None)
    is_builtin = name.id in ("sum", "max", "min", "len", "list", "range", "abs")
    if not (name.id in program.scope(binder) or is_builtin) or isinstance(binder, ast.AugAssign):
        return
    reaches: list[list[ast.AST]]
    if is_builtin:
        reaches = [[program.home[name]]]
    elif clause:
        reaches = [[program.parent[clause]]]
    elif isinstance(binder, ast.For):
        reaches = [list(binder.body)]
    else:
        block = program.block(binder)
        rest = block[block.index(binder) + 1 :]
        reaches = [list(rest[:count]) for count in range(1, min(len(rest), 3) + 1)]
    for reach in reaches:
        inside = (one for tree in reach for one in syntax.names(tree) if one.id == name.id)
        uses = {name, *(one for one in inside if not (is_builtin and program.is_callee(one)))}
        uses -= set(syntax.names(clause.iter)) if clause else set()
        patches = [(one, partial(syntax.but, one, id="_fresh")) for one in uses]
        cost = 0.9 if is_builtin or isinstance(binder, ast.For) else 2.0
        yield Edit(SHADOW, cost, patches, [name], {"name": f"`{name.id}`"})
        # Within a loop, one mention may be meant for the namesake outside.
        for outer in uses - {name} if clause or isinstance(binder, ast.For) else ():
            if others := [patch for patch in patches if patch[0] is not outer and len(uses) > 2]:
                yield Edit(SHADOW, 1.1, others, [name, outer], {"name": f"`{name.id}`"})
