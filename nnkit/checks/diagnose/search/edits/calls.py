"""Faults in a call: the function, its axis, its options and the order of its arguments."""

import ast
import itertools
from collections.abc import Iterator

import numpy as np

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, rewrite, saying
from nnkit.checks.diagnose.search.edits.state import INTEGERS
from nnkit.checks.diagnose.search.edits.variables import short_values
from nnkit.checks.diagnose.search.program import Program

FUNCTION = Kind(
    "{name} is the wrong function here", "What does {name} give? The task needs {need}."
)
SCALAR = Kind(
    "{name} does not work entry by entry",
    "It takes one number, or reduces a whole array. NumPy has one that pairs entries off.",
    telling=True,
)
AXIS = Kind(
    "The wrong axis",
    "`axis=0` runs down each column, and `axis=1` along each row. Which does {it} need?",
)
NO_AXIS = Kind(
    "The axis is missing",
    "Without `axis`, {it} treats the whole array as one flat list.",
    slight=True,
)
DEFAULT_AXIS = Kind(
    "The wrong axis", "Without `axis`, {it} picks one for itself, and not the one that you need."
)
NEVER_CALLED = Kind(
    "{it} is never called",
    "Without brackets after it, this is the function itself and not its result.",
    telling=True,
)
BUILTIN = Kind(
    "The wrong axis", "Python's own {name} goes through the rows of an array, not its entries."
)
SPARE_AXIS = Kind("An axis too many", "{it} should take in every entry at once.")
LOST = Kind(
    "A reduced axis is lost, so the result lines up wrongly",
    "{it} is flat. NumPy lines a flat array up with the last axis, so its numbers go to the "
    "columns, where each belongs to a row. Print its shape.",
)
KEEP = Kind(
    "A column where a flat array is needed",
    "{it} keeps an axis of length 1. Shapes (n, 1) and (n,) broadcast to (n, n): print them.",
    telling=True,
)
SHAPE = Kind("A reduced axis is lost", "{it} has one axis fewer than is needed. Print its shape.")
SPREAD = Kind(
    "The spread divides by the wrong count", "Does the task want n, or n − 1, in {it}?", slight=True
)
OPTION = Kind("The option {option} does not belong here", "Look up what it makes {name} do.")
OUT = Kind(
    "An array is changed in place", "`out` makes {name} write into that array.", telling=True
)
LETTER = Kind(
    "A letter of `einsum` is wrong",
    "Axes with the same letter are paired, and a letter that the result lacks is summed over. "
    "Say that of each letter in {it}.",
)
LACKS = Kind(
    "An option is missing", "By default {it} does something else than you need. Look it up."
)
ORDER = Kind("Two things are in each other's place", "Check the order within {it}.")
PACKING = Kind(
    "Arguments are bracketed wrongly",
    "Does {name} take these as separate arguments, or together in one tuple or list?",
    telling=True,
)
UNSPREAD = Kind(
    "A list is given as one argument",
    "In {it}, each entry of the last should be an argument of its own.",
    telling=True,
    stops=True,
)
SPARE = Kind("{name} should not be applied here", "{B} is already what this line needs.")
ARGUMENT = Kind("An argument too many or too few", "Check what {name} takes.")

JOINS = ["vstack", "hstack", "column_stack", "concatenate"]
# What each function is for, in groups whose members are taken for each other.
FAMILIES = [
    (1.05, {"sum": "a total", "mean": "an average"}),
    (1.1, {"max": "the largest", "min": "the smallest"}),
    (1.1, {"argmax": "the place of the largest", "argmin": "the place of the smallest"}),
    (1.2, {"max": "the value", "argmax": "the position"}),
    (1.2, {"min": "the value", "argmin": "the position"}),
    (1.1, {"maximum": "the larger", "minimum": "the smaller"}),
    (1.1, {"any": "“at least one”", "all": "“every one”"}),
    (1.1, {"std": "a standard deviation", "var": "a variance"}),
    (1.1, {"log": "another base", "log2": "another base", "log10": "another base"}),
    (1.3, {"exp2": "", "expm1": "", "exp": "a power of e, and no more"}),
    (1.3, {"zeros": "0s", "ones": "1s", "eye": "an identity matrix"}),
    (1.3, {"zeros_like": "0s", "ones_like": "1s"}),
    (1.0, {"empty": "", "zeros": "0s to start from"}),
    (1.0, {"empty_like": "", "zeros_like": "0s to start from"}),
    (1.2, dict.fromkeys(JOINS, "a way of joining that suits the shapes of these pieces")),
    *((1.7, {"array": "each piece as one entry", name: "the pieces joined up"}) for name in JOINS),
    (1.2, {"split": "", "array_split": "pieces that may differ in size"}),
    (1.4, {"sin": "the other ratio", "cos": "the other ratio"}),
    (1.5, {"floor": "rounding down", "ceil": "rounding up", "round": "the nearest"}),
    (1.5, {"sort": "", "sorted": "", "unique": "each value once"}),
    (1.5, {"intersect1d": "what both hold", "setdiff1d": "what only the first holds"}),
    (1.9, {"any": "", "all": "", "mean": "a share"}),
    (1.5, {"delete": "positions removed", "setdiff1d": "values removed"}),
    (1.5, {"sort": "the values in order", "argsort": "their positions"}),
    (1.5, {"tile": "the whole repeated", "repeat": "each entry repeated"}),
    (1.6, {"uniform": "an even spread", "normal": ""}),
    (1.8, {"outer": "every pair", "dot": "a plain product"}),
    (1.8, {"diff": "differences", "cumsum": "running totals"}),
    (1.8, {"abs": "a size", "square": "a square", "sqrt": "a root"}),
    (2.2, {"sum": "a total", "cumsum": "", "max": "the largest", "prod": "",
           "any": "“at least one”", "all": "“every one”"}),
    (2.2, {"mean": "an average", "median": "", "max": "the largest", "min": "the smallest",
           "std": "a spread"}),
    (2.3, {"exp": "an exponential", "log": "a logarithm"}),
]  # fmt: skip
REDUCING = {
    "sum", "mean", "std", "var", "max", "min", "amax", "amin", "argmax", "argmin", "any", "all",
    "norm", "count_nonzero", "average", "cumsum", "diff",
}  # fmt: skip
JOINING = {"append", "concatenate", "insert", "delete", "stack", "unique", "flip", "take"}
BUILTINS = {"sum", "max", "min", "any", "all", "abs", "round"}
OPTIONS = {"meshgrid": ["indexing='ij'"], "choice": ["replace=False"], "sorted": ["reverse=True"]}


def edits(program: Program) -> Iterator[Edit]:
    for node in program.values():
        if isinstance(node, ast.Call):
            if syntax.text(node.func) in BUILTINS & _bound(program, node):
                continue  # NumPy's namesake would work, but only as it is not hidden
            for edit in [*_functions(node), *_options(program, node), *_arguments(program, node)]:
                yield saying(edit, name=f"`{syntax.called(node)}`")
            yield from _letters(node)
        elif isinstance(node, ast.Name):
            yield from _never_called(program, node)
        elif isinstance(node, ast.Tuple | ast.List) and 2 <= len(node.elts) <= 4:
            yield from (alter(ORDER, 1.4, node, elts=swapped) for swapped in _swaps(node.elts))
    for node in program.nodes(ast.Tuple):
        if (isinstance(node.ctx, ast.Store) or program.is_index(node)) and len(node.elts) <= 4:
            yield from (alter(ORDER, 1.5, node, elts=swapped) for swapped in _swaps(node.elts))


def _bound(program: Program, node: ast.AST) -> set[str]:
    return {name.id for name in syntax.names(program.home[node], ast.Store)}


def _never_called(program: Program, name: ast.Name) -> Iterator[Edit]:
    sample, above = program.sample(name), program.parent[name]
    if sample and sample.kind == "function" and isinstance(above, ast.Compare | ast.BinOp):
        for piece in dict.fromkeys(map(syntax.text, short_values(program))):
            edit = rewrite(NEVER_CALLED, 1.1, name, "A(B)", B=syntax.parsed(piece))
            edit.twin = name.id, piece
            yield edit


def _functions(call: ast.Call) -> Iterator[Edit]:
    name = syntax.called(call)
    for cost, family in FAMILIES:
        for other, need in family.items() if name in family else ():
            if other != name and need:
                edit = saying(_renamed(FUNCTION, cost, call, other), need=need)
                edit.twin = name, other
                yield edit
    if name in ("max", "min") and len(call.args) == 2:
        yield alter(SCALAR, 0.9, call, func=syntax.fill(f"np.{name}imum"))
    if syntax.root(call.func) == "math" and hasattr(np, name):
        edit = alter(SCALAR, 0.8, call, func=syntax.fill(f"np.{name}"))
        edit.twin = "math"
        yield edit
    if name in BUILTINS and isinstance(call.func, ast.Name) and not _is_lazy(call):
        yield alter(BUILTIN, 1.5, call, func=syntax.fill(f"np.{name}"))
    if name == "list" and len(call.args) == 1:
        yield saying(_renamed(FUNCTION, 2.0, call, "sorted"), need="the entries in order")
    if name == "norm" and call.args:
        squares = rewrite(FUNCTION, 2.0, call, "A ** 2")
        yield saying(squares, need="a squared length")
    if name in ("sum", "mean", "abs") and len(call.args) == 1:
        yield saying(
            alter(FUNCTION, 2.5, call, func=syntax.fill("np.linalg.norm")), need="a length"
        )


def _is_lazy(call: ast.Call) -> bool:
    """NumPy's namesake would hand a generator back untouched."""
    return any(isinstance(one, ast.GeneratorExp) for one in call.args)


def _renamed(kind: Kind, cost: float, call: ast.Call, name: str) -> Edit:
    if isinstance(call.func, ast.Attribute):
        return alter(kind, cost, call, func=syntax.but(call.func, attr=name))
    return alter(
        kind, cost, call, func=syntax.fill(name if name in {*BUILTINS, "sorted"} else f"np.{name}")
    )


def _options(program: Program, call: ast.Call) -> Iterator[Edit]:
    name, given = syntax.called(call), {word.arg: word for word in call.keywords}

    def with_(kind: Kind, cost: float, text: str) -> Edit:
        added = syntax.parsed(f"f({text})").keywords
        kept = [word for word in call.keywords if word.arg not in {one.arg for one in added}]
        func = syntax.fill(f"np.{name}") if syntax.text(call.func) in BUILTINS else call.func
        edit = alter(kind, cost, call, func=func, keywords=kept + added)
        edit.twin = kind, text
        return edit

    if name in REDUCING and _is_lazy(call):
        return
    if name in REDUCING | JOINING:
        kind = AXIS if "axis" in given or syntax.text(call.func) in BUILTINS else NO_AXIS
        kind = (
            DEFAULT_AXIS if kind is NO_AXIS and name in ("diff", "concatenate", "stack") else kind
        )
        for axis in (0, 1):
            yield with_(kind, 1.0 if name in REDUCING else 1.2, f"axis={axis}")
            if name in REDUCING:
                yield with_(kind, 1.7, f"axis={axis}, keepdims=True")
    if name in REDUCING and "keepdims" not in given:
        yield with_(LOST if _is_broadcast(program, call) else SHAPE, 1.1, "keepdims=True")
    if name in ("std", "var"):
        yield with_(SPREAD, 1.1, "ddof=0" if "ddof" in given else "ddof=1")
    yield from (with_(LACKS, 1.5, option) for option in OPTIONS.get(name, ()))
    for word in call.keywords:
        kind = {"axis": SPARE_AXIS, "keepdims": KEEP, "out": OUT}.get(word.arg or "", OPTION)
        kind = INTEGERS if word.arg == "dtype" and "int" in syntax.text(word.value) else kind
        edit = alter(kind, 1.5, call, keywords=[one for one in call.keywords if one is not word])
        edit.twin = kind, word.arg
        yield saying(edit, option=f"`{word.arg}`")


def _letters(call: ast.Call) -> Iterator[Edit]:
    match call.args:
        case [ast.Constant(value=str() as text) as node, *_] if syntax.called(call) == "einsum":
            for place, letter in enumerate(text):
                for other in sorted({*filter(str.isalpha, text), ""}) if letter.isalpha() else ():
                    meant = text[:place] + other + text[place + 1 :]
                    yield alter(LETTER, 1.3, node, value=meant)
            if "->" in text:
                given, result = text.split("->")
                extras = (result + letter for letter in sorted(filter(str.isalpha, set(given))))
                for meant in [result[::-1], *extras]:
                    yield alter(LETTER, 1.3, node, value=f"{given}->{meant}")


def _is_broadcast(program: Program, call: ast.Call) -> bool:
    """Whether its result goes into arithmetic, at once or by way of a variable."""
    statement = program.statement(call)
    stored = {name.id for name in syntax.names(statement, ast.Store)}
    uses = [call, *(one for one in syntax.names(program.home[call]) if one.id in stored)]
    above = (node for use in uses for node in program.ancestors(use))
    return any(isinstance(node, ast.BinOp | ast.AugAssign) for node in above)


def _arguments(program: Program, call: ast.Call) -> Iterator[Edit]:
    args = call.args
    for number, swapped in enumerate(_swaps(args) if len(args) <= 6 else ()):
        edit = alter(ORDER, 1.35, call, args=swapped)
        edit.twin = syntax.text(call.func), number
        yield edit
    if len(args) >= 2:
        for first in {0, len(args) - 2}:
            packed = syntax.but(syntax.parsed("()"), elts=args[first:])
            yield alter(PACKING, 1.2, call, args=[*args[:first], packed])
        yield alter(ARGUMENT, 2.4, call, args=args[:-1])
    elif args and isinstance(args[0], ast.Tuple | ast.List):
        yield alter(PACKING, 1.4, call, args=args[0].elts)
    if args and (last := program.sample(args[-1])) and last.kind == "list":
        spread = syntax.fill("[*A]", A=args[-1]).elts
        yield alter(UNSPREAD, 1.3, call, args=[*args[:-1], *spread])
    if isinstance(program.parent[call], ast.Expr):
        return
    subjects = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    for subject in [*subjects, *args[:2]]:
        sample = program.sample(subject)
        if sample is None or sample.kind not in ("other", "generator"):
            edit = rewrite(SPARE, 1.7 if len(args) < 2 else 2.3, call, "B", B=subject)
            edit.twin, edit.cuts = ("spare", syntax.called(call)), True
            yield edit


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield swapped
