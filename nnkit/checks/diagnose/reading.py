"""What an assistant notices on reading a wrong answer, without running it."""

import ast
import inspect
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial

from nnkit.checks.diagnose import classes, endless, scopes
from nnkit.checks.diagnose.diagnosis import Line, Slip
from nnkit.checks.diagnose.scopes import read
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.source import Code, Definition

IDLE = r"\[\]|\{\}|[\d.]+|None|len\(\w+\)|\w+\.(size|shape.*)"
IN_PLACE = {"sort", "reverse", "append", "extend", "insert", "fill", "shuffle", "at", "update"}


def notice(code: Code, idle: Collection[str] = (), hung: bool = False) -> tuple[Slip, ...]:
    """The surest first. A right answer has no use for the numbers in the `idle` arguments."""
    modules = {name for name, value in code.values.items() if inspect.ismodule(value)}
    readers: tuple[Callable[[Definition], Iterator[Slip]], ...] = (
        _returns_in_loop, *[endless.notice] * hung, _cut_short, _never_grows,
        partial(_none_is_used, modules=modules), _discarded, partial(_unused_argument, idle=idle),
        _loop_ignores_item, _chained, _skips_nothing,
    )  # fmt: skip
    found = [slip for look in readers for one in code.definitions.values() for slip in look(one)]
    return tuple(
        sorted(
            [*found, *scopes.notice(code), *classes.notice(code)], key=lambda slip: not slip.telling
        )
    )


def idle_arguments(function: ast.FunctionDef) -> list[str]:
    """Those that are not used at all, or only for their size."""
    code = ast.unparse(ast.Module(function.body, []))
    beyond_sizes = re.sub(r"len\(\w+(\[[^][]*\])?\)|\w+(\[[^][]*\])?\.(shape|size)", "", code)
    used = read(function) & set(re.findall(r"\w+", beyond_sizes))
    return [one.arg for one in function.args.args if one.arg not in used]


def whole_body(code: Code) -> tuple[Line, ...]:
    """An answer of one or two plain statements has nowhere else to hold its fault."""
    answer, *helpers = code.definitions.values()
    body = answer.node.body
    plain = all(isinstance(one, ast.Assign | ast.Return | ast.Expr) for one in body)
    numbers = sorted({n for one in body for n in range(one.lineno, (one.end_lineno or 0) + 1)})
    short = len(numbers) <= (3 if len(body) == 1 else 2)
    return tuple(map(answer.line, numbers)) if plain and short and not helpers else ()


def _returns_in_loop(definition: Definition) -> Iterator[Slip]:
    for loop in ast.walk(definition.node):
        if not isinstance(loop, ast.For | ast.While):
            continue
        if isinstance(last := loop.body[-1], ast.Return) and not syntax.holds(loop, ast.Continue):
            yield definition.evident(
                "`return` is inside the loop",
                "It ends the function in the first pass, so no other pass happens.",
                last.lineno,
            )


def _cut_short(definition: Definition) -> Iterator[Slip]:
    for node in ast.walk(definition.node):
        match node:
            case ast.Expr(value=ast.UnaryOp(operand=ast.UnaryOp())):
                pass  # `++n`, which an edit mends
            case ast.Expr() if ast.unparse(node)[0] in "+-":
                yield definition.evident(
                    "The statement ends at the line break",
                    "This line is not a part of the one above, and its value is thrown away. "
                    "Only an open bracket carries a formula over.",
                    node.lineno,
                )


def _chained(definition: Definition) -> Iterator[Slip]:
    for node in (one for one in ast.walk(definition.node) if isinstance(one, ast.Compare)):
        inner = (getattr(one, "op", None) for one in node.comparators[:-1])
        if any(isinstance(sign, ast.BitAnd | ast.BitOr) for sign in inner):
            yield definition.evident(
                "`&` and `|` bind before a comparison",
                f"Python works out that part of {syntax.quoted(node)} first. Each comparison "
                "needs brackets of its own.",
                node.lineno,
            )
        elif len({isinstance(sign, ast.Eq | ast.NotEq) for sign in node.ops}) == 2:
            yield definition.evident(
                "Comparisons in a chain",
                f"Python reads {syntax.quoted(node)} as separate tests, joined by “and”. It never "
                "compares the outcome of one with anything.",
                node.lineno,
            )


def _skips_nothing(definition: Definition) -> Iterator[Slip]:
    for node in ast.walk(definition.node):
        match node:
            case ast.For(body=[ast.If(body=[ast.Continue() as jump], orelse=[])]):
                yield definition.evident(
                    "This `continue` skips nothing",
                    "It goes on with the innermost loop, whose pass is over anyway.",
                    jump.lineno,
                )


def _never_grows(definition: Definition) -> Iterator[Slip]:
    code, nodes = ast.unparse(definition.node), list(ast.walk(definition.node))
    for name in re.findall(r"(?m)^ *(\w+) = (?:\[\]|np\.array\(\[\]\))$", code):
        stores = [n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)]
        stores = [
            n for n in stores if syntax.root(n) == name and not isinstance(n.slice, ast.Slice)
        ]
        may_grow = len(re.findall(rf"\b{name}( [+*]?=|\.(append|extend|insert))", code)) > 1
        if stores and not may_grow:
            yield definition.evident(
                f"`{name}` is empty, and an index cannot add to it",
                "Assigning to an index replaces an entry that is there already.",
                min(one.lineno for one in stores),
            )


def _none_is_used(definition: Definition, modules: Collection[str]) -> Iterator[Slip]:
    for node in ast.walk(definition.node):
        match node:
            case ast.Assign(value=call) | ast.Return(value=call) if _gives_none(call, modules):
                yield definition.evident(
                    "A method that works in place gives None",
                    "This line uses the result of a method that changes the list or array itself.",
                    node.lineno,
                )


def _gives_none(call: ast.expr | None, modules: Collection[str]) -> bool:
    match call:
        case ast.Call(func=ast.Attribute(value=owner, attr=name)):
            return name in IN_PLACE and ast.unparse(owner) not in modules
    return False


def _discarded(definition: Definition) -> Iterator[Slip]:
    used = read(definition.node)
    for node in ast.walk(definition.node):
        match node:
            # A size or an empty list that nothing reads is most often a harmless leftover.
            case ast.Assign(value=value) if re.fullmatch(IDLE, ast.unparse(value)):
                pass
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in used and name[0] != "_":
                yield Slip(
                    f"`{name}` is worked out but never used",
                    "Should a later line use it, in place of something else?",
                    (definition.line(node.lineno),),
                )


def _unused_argument(definition: Definition, idle: Collection[str]) -> Iterator[Slip]:
    advice = "Reread what the task says that it is for."
    for name in idle_arguments(definition.node):
        if name in idle or name[0] == "_" or definition.owner:
            continue
        if name in read(definition.node):
            yield Slip(f"Only the size of `{name}` is used", f"Its numbers play no part. {advice}")
        else:
            yield Slip(f"`{name}` is never used", f"Your result cannot depend on it. {advice}")


def _loop_ignores_item(definition: Definition) -> Iterator[Slip]:
    for loop in ast.walk(definition.node):
        if not isinstance(loop, ast.For) or ast.unparse(loop.iter).startswith("range("):
            continue
        is_counted = ast.unparse(loop.iter).startswith("enumerate(")
        for node in ast.walk(
            getattr(loop.target, "elts", [loop.target])[-1] if is_counted else loop.target
        ):
            if isinstance(node, ast.Name) and node.id not in read(loop) and node.id[0] != "_":
                yield Slip(
                    f"The loop never uses `{node.id}`",
                    "Each pass is given another one. What does the pass use instead?",
                )
