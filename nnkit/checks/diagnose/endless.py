"""Why a loop does not end. Only for an answer that hung: a call can change a variable unseen."""

import ast
import re
from collections.abc import Iterator

from nnkit.checks.diagnose.diagnosis import Slip
from nnkit.checks.diagnose.scopes import read
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.source import Definition

IDLE_CALLS = {"print", "append"}  # they change none of their arguments
HARMLESS = {"dot", "sum", "mean", "max", "min", "any", "all", "copy"}
SIZE = r"\blen\(\w+\)|\b\w+\.(shape|size)\b"
EXITS = ast.Break, ast.Return, ast.Raise


def notice(definition: Definition) -> Iterator[Slip]:
    if syntax.holds(definition.node, ast.Nonlocal, ast.Global):
        return
    for node in ast.walk(definition.node):
        if isinstance(node, ast.While):
            yield from _stands_still(definition, node)
            yield from _skips_its_step(definition, node)
        elif isinstance(node, ast.For):
            yield from _feeds_itself(definition, node)


def _stands_still(definition: Definition, loop: ast.While) -> Iterator[Slip]:
    def with_late_step(test: ast.expr) -> list[int]:
        steps = (one for one in ast.walk(definition.node) if isinstance(one, ast.AugAssign))
        late = (one for one in steps if one.lineno > (loop.end_lineno or 0))
        lines = [one.lineno for one in late if syntax.root(one.target) in read(test)]
        return [test.lineno, *lines[:1]]

    can_leave = syntax.holds(loop, *EXITS)
    if read(loop.test) and not can_leave and _is_frozen(loop.test, loop, definition):
        yield definition.evident(
            "The loop's condition never changes",
            "No line in the loop gives a new value to anything that it tests. "
            "Once it starts, it cannot end.",
            *with_late_step(loop.test),
        )
        return
    exits = (one for one in loop.body if isinstance(one, ast.If) and syntax.holds(one, *EXITS))
    tests = [loop.test, *(one.test for one in exits)]
    for test in (one for whole in tests for one in ast.walk(whole) if isinstance(one, ast.Compare)):
        sides = {ast.unparse(side) for side in (test.left, *test.comparators)}
        counters = sides & _counters(definition)
        if len(counters) == 1 and _is_frozen(test, loop, definition):
            yield definition.evident(
                f"`{counters.pop()}` stands still",
                f"No line in the loop changes it, so {syntax.quoted(test)} is the same every time.",
                *with_late_step(test),
            )


def _skips_its_step(definition: Definition, loop: ast.While) -> Iterator[Slip]:
    for name in sorted(read(loop.test) & _counters(definition)):
        steps = syntax.writers(loop, name)
        if len(steps) != 1 or steps[0] not in loop.body:
            continue
        for earlier in loop.body[: loop.body.index(steps[0])]:
            if not (isinstance(earlier, ast.If) and isinstance(earlier.body[-1], ast.Continue)):
                continue
            branch = ast.Module(earlier.body, [])
            if name in read(earlier.test) and _is_frozen(earlier.test, branch, definition):
                yield definition.evident(
                    f"`continue` skips the line that moves `{name}` on",
                    "A `while` loop does not count by itself, so it takes the same pass again.",
                    earlier.body[-1].lineno,
                    steps[0].lineno,
                )


def _feeds_itself(definition: Definition, loop: ast.For) -> Iterator[Slip]:
    name = re.sub(r"^enumerate\((\w+)\)$", r"\1", ast.unparse(loop.iter))
    if syntax.holds(loop, ast.Continue, *EXITS):
        return
    for statement in loop.body:
        if ast.unparse(statement).startswith(f"{name}.append("):
            yield definition.evident(
                f"The loop adds to `{name}` while it runs over it",
                "Each pass makes one more pass to do, so the end is never reached.",
                statement.lineno,
            )


def _counters(definition: Definition) -> set[str]:
    """The variables that start at 0 or 1."""
    found = set()
    for node in (one for one in ast.walk(definition.node) if isinstance(one, ast.Assign)):
        names, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
        pairs = zip(map(ast.unparse, names), map(ast.unparse, values), strict=False)
        found |= {name for name, value in pairs if name.isidentifier() and value in ("0", "1")}
    return found


def _is_frozen(test: ast.expr, body: ast.AST, definition: Definition) -> bool:
    """Whether `body` leaves `test` as it was. Writing an entry changes no size but a dict's."""
    resized = {name.id for name in syntax.names(body, ast.Store)}
    for node in [*ast.walk(test), *ast.walk(body)]:
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method not in HARMLESS:
                resized |= {syntax.root(owner)} - {"np"}
            case ast.Expr(value=ast.Call() as call) if syntax.called(call) not in IDLE_CALLS:
                resized |= read(node)  # a call by itself is there for its effect
            case ast.Subscript(ctx=ast.Del()) | ast.Subscript(ctx=ast.Store(), slice=ast.Slice()):
                resized.add(syntax.root(node))
    valued = set(re.findall(r"\w+", re.sub(SIZE, "", ast.unparse(test))))
    valued |= set(re.findall(r"(\w+) = (?:\{|\w*dict\(|Counter\()", ast.unparse(definition.node)))
    return not (read(test) & (resized | (valued & syntax.written(body))))
