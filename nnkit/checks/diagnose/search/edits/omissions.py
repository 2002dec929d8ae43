"""A variable that is left out of a formula."""

import ast
import itertools
from collections.abc import Iterator

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, rewrite
from nnkit.checks.diagnose.search.edits.rules import can_wrap, is_whole_product
from nnkit.checks.diagnose.search.edits.variables import END, offers, short_values
from nnkit.checks.diagnose.search.program import Program, Sample

FACTOR = Kind("A factor is missing", "{it} lacks one of the formula's factors.")
DIVISOR = Kind("A division is missing", "{it} has still to be divided by something.")
TERM = Kind("A term is missing", "Something has still to be added to {it}, or taken from it.")
UNUSED = Kind("{B} is left out", "Your code never uses {B}, yet the result depends on it.")
SLOPE = Kind(
    "The sigmoid's slope is missing", "{it} lacks the slope of the unit that it passes through."
)
APPLY = Kind("{B} is not applied", "{it} is used as it is, where the function's result is needed.")
PICK = Kind("An index is missing", "All of {it} is used, where only a part of it is meant.")
POSITION = Kind(
    "A position, where the value is needed", "{it} is a place in a list. What is at that place?"
)
POSITIONS = Kind("Row numbers, where the rows are needed", "{it} only tells which rows are meant.")
UNCUT = Kind("Too many entries", "{it} can be longer than what is asked for.")

UNDOES: dict[type, Kind] = {
    ast.Mult: DIVISOR, ast.Div: FACTOR, ast.Add: TERM, ast.Sub: TERM, ast.Compare: TERM,
}  # fmt: skip

Way = tuple[Kind, float, str]  # the fault, an extra cost, and how A and the missing B combine


def edits(program: Program) -> Iterator[Edit]:
    pieces = short_values(program)
    for node in filter(lambda node: can_wrap(program, node), program.values()):
        mine, is_term = program.sample(node), is_whole_product(program, node)
        # A term is likelier to be short of a factor than a name is.
        base = (2.5 if isinstance(node, ast.BinOp | ast.Call) else 3.2) + 0.6 * (mine is None)
        undoing = set(_undoing(program, node))
        for extra, other, sample in offers(program, node, pieces):
            if sample is None or extra == END:
                continue
            is_name = isinstance(other, ast.Name)
            unused = is_name and syntax.text(other) not in program.read[program.home[node]]
            ways = list(_in_a_term(mine, sample, is_name) if is_term else ())
            ways += _in_an_index(program, node, mine, sample) if mine else ()
            ways += _brought_in(program, node, mine, sample) if unused else ()
            for kind, more, template in ways:
                if (kind, syntax.text(other)) in undoing:
                    continue
                cost = base + extra + more - 1.1 * unused
                edit = rewrite(UNUSED if unused else kind, cost, node, template, B=other)
                is_repeated = kind in (PICK, POSITION, POSITIONS) or program.is_index(node)
                edit.twin = is_repeated and (template, syntax.text(other))
                yield edit
        yield from _weight(program, node) if is_term and mine and mine.kind == "float" else ()


def _undoing(program: Program, node: ast.AST) -> Iterator[tuple[Kind, str]]:
    """What would only cancel an operand, here or further out. That operand is then the fault."""
    around = node, *program.ancestors(node)
    for above, inner in zip(around, (None, *around), strict=False):
        kind = UNDOES.get(type(getattr(above, "op", above)))
        if kind and (inner or kind is DIVISOR):  # a / b may lack a factor b, and a + b a second b
            others = (one for one in ast.iter_child_nodes(above) if one is not inner)
            yield from ((kind, syntax.text(one)) for one in others if one._fields)


def _in_a_term(mine: Sample | None, other: Sample, is_name: bool) -> Iterator[Way]:
    if mine and not mine.is_numeric:
        return
    sizes = zip(reversed(mine.shape if mine else ()), reversed(other.shape), strict=False)
    if other.is_numeric and all(a == b or 1 in (a, b) for a, b in sizes):
        yield from [(FACTOR, 0, "A * B"), (DIVISOR, 0.4, "A / B"), (SLOPE, 0.3, "A * B * (1 - B)")]
        yield from [(TERM, 0.5, "A + B"), (TERM, 0.5, "A - B"), (TERM, 1.1, "B - A")]
    if other.is_sequence and is_name:
        yield from [(DIVISOR, 0.5, "A / len(B)"), (FACTOR, 1.3, "A * len(B)")]
    if other.kind == "array" and is_name:
        yield from [(DIVISOR, 1.0, "A / np.linalg.norm(B)"), (FACTOR, 1.2, "A @ B")]
        yield from [(FACTOR, 0.8, "A * B.mean()")] if other.whole else []
    if other.kind == "function":
        yield APPLY, -0.4, "B(A)"


def _in_an_index(program: Program, node: ast.expr, mine: Sample, other: Sample) -> Iterator[Way]:
    if mine.is_sequence and isinstance(node, ast.Name | ast.Subscript):
        yield from [(PICK, -1.0, "A[B]")] if other.kind == "int" or other.whole else []
        yield from [(PICK, -0.8, "A[~B]")] if other.whole else []
        yield from [(UNCUT, -0.2, "A[:B]")] if other.kind == "int" else []
    if mine.kind == other.kind == "int" and program.is_index(node):
        yield from [(TERM, -0.9, "A + B"), (TERM, -0.3, "A - B"), (FACTOR, -0.6, "A * B")]
    if mine.kind == other.kind == "int" and _starts_a_slice(program, node):
        yield FACTOR, -1.5, "A * B"
    if mine.kind == "int" and other.is_sequence and isinstance(node, ast.Name | ast.Call):
        yield POSITION, -0.9, "B[A]"
    if mine.whole and not mine.truths and other.kind == "array" and isinstance(node, ast.Name):
        yield POSITIONS, -1.5, "B[A]"


def _starts_a_slice(program: Program, node: ast.expr) -> bool:
    """By way of a variable."""
    found = syntax.matched("A = B", program.parent[node])
    starts = (syntax.text(one.lower) for one in program.nodes(ast.Slice) if one.lower)
    return bool(found) and syntax.text(found["A"]) in starts


def _brought_in(
    program: Program, node: ast.expr, mine: Sample | None, other: Sample
) -> Iterator[Way]:
    """Further uses for a variable that the code never reads."""
    if other.kind == "function" and is_whole_product(program, node):
        inside = (syntax.text(one) for one in ast.walk(node) if isinstance(one, ast.Subscript))
        yield from ((UNUSED, 0.2, f"A * B({name})") for name in [*program.scope(node), *inside])
    if mine and (mine.whole or mine.kind == "bool"):
        yield from [(UNUSED, 0, "A == B"), (UNUSED, 0.3, "A != B")]
    if mine and mine.kind == other.kind == "array":
        yield UNUSED, 0.2, "np.concatenate([A, B])"


def _weight(program: Program, node: ast.expr) -> Iterator[Edit]:
    """In code that goes unit by unit, the missing factor is one entry of one matrix."""
    counters = program.named(node, lambda s: s.kind == "int")[-3:]
    if len(program.loops(node)) < 2 or not isinstance(program.parent[node], ast.AugAssign):
        return
    for name in program.named(node, lambda s: bool(s.item and len(s.item.shape) == 2)):
        for layer, row, column in itertools.permutations(counters, 3):
            entry = syntax.parsed(f"{name}[{layer}][{row}, {column}]")
            yield rewrite(FACTOR, 2.4, node, "A * B", B=entry)
