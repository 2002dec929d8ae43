"""Brackets that are missing, or that close in the wrong place."""

import ast
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from string import ascii_uppercase

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, rewrite, saying
from nnkit.checks.diagnose.search.program import Program

BRACKETS = Kind(
    "Brackets are missing or misplaced",
    "Python works out powers first, then `*`, `/` and `@` from left to right, then `+` and `-`. "
    "Read {it} that way: is it the formula that you meant?",
    slight=True,
)
INSIDE = Kind(
    "Two steps are in the wrong order",
    "In {it}, what should happen inside the brackets of {name}, and what after them?",
)
LATE = Kind(
    "A bracket closes too late",
    "In {it}, {name} is given the True or False of the comparison, and not the number.",
    telling=True,
)
OPERATOR = Kind("The wrong operation", "Check the {sign} after {left} against the formula.")
CARET = Kind(
    "`^` is not a power",
    "In Python it is an exclusive or of bits, and it is worked out after `+` and `*`.",
    telling=True,
)
SYMBOLS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.MatMult: "@",
    ast.Pow: "**", ast.Mod: "%",
}  # fmt: skip
MOST_OPERANDS = 8


def edits(program: Program) -> Iterator[Edit]:
    for node in program.values():
        if _is_operation(node) and not _is_operation(program.parent[node]):
            yield from _regrouped(node)
        yield from _across_a_call(node)
        match node:
            case ast.BinOp(op=ast.BitXor()):
                yield from _as_a_power(program, node)
            case ast.Call(args=[ast.Compare() as test]) if syntax.called(node) in ("abs", "len"):
                meant = partial(syntax.but, test, left=syntax.but(node, args=[test.left]))
                yield Edit(LATE, 0.8, [(node, meant)], [node], {"name": node.func})
            case ast.UnaryOp(op=ast.USub(), operand=ast.BinOp(op=ast.Pow()) as power):
                yield rewrite(BRACKETS, 1.6, node, "(-B) ** C", B=power.left, C=power.right)
            case ast.BinOp(op=ast.Pow(), left=ast.UnaryOp(op=ast.USub()) as left):
                yield rewrite(BRACKETS, 1.6, node, "-B ** C", B=left.operand, C=node.right)
            case ast.BinOp(op=ast.Add() | ast.Sub(), left=ast.UnaryOp(op=ast.USub()) as left):
                inner = syntax.but(node, left=left.operand)
                yield rewrite(BRACKETS, 1.3, node, "-B", B=inner)


def _as_a_power(program: Program, node: ast.BinOp) -> Iterator[Edit]:
    """From the text, as `**` binds tighter than `^` and the tree has lost the brackets."""
    cell = "".join(program.definition[program.home[node]].cell)
    meant = syntax.parsed(f"({ast.get_source_segment(cell, node)})".replace("^", "**"))
    if syntax.text(meant) == syntax.text(syntax.but(node, op=ast.Pow())):
        edit = alter(CARET, 0.5, node, op=ast.Pow())  # so that edits inside it still apply
    else:
        edit = Edit(CARET, 0.5, [(node, lambda: meant)], [node])
    edit.twin = "^"
    yield edit


def _is_operation(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and type(node.op) in SYMBOLS


def _regrouped(top: ast.expr) -> Iterator[Edit]:
    """The same operands and operators, with one pair of brackets added, removed or moved."""
    operands: list[ast.expr] = []

    def lettered(node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BinOp) and _is_operation(node):
            return syntax.but(node, left=lettered(node.left), right=lettered(node.right))
        operands.append(node)
        return ast.Name(ascii_uppercase[len(operands) % 26], ast.Load())

    written = ast.unparse(lettered(top))
    if not 3 <= len(operands) <= MOST_OPERANDS:
        return
    holes = dict(zip(ascii_uppercase[1:], operands, strict=False))
    tokens = written.replace("(", "( ").replace(")", " )").split()
    seen = {written}
    ones = "".join(letter for letter, one in holes.items() if syntax.text(one) == "1") or "A"
    for cost, base in [(1.35, tokens), *((1.6, fewer) for fewer in _opened(tokens))]:
        for variant in [base, *_closed(base)]:
            if (template := ast.unparse(syntax.parsed(" ".join(variant)))) not in seen:
                seen.add(template)
                edit = rewrite(BRACKETS, cost + 0.1 * len(operands), top, template, **holes)
                edit.twin = written, template
                if not re.search(
                    rf"[{ones}] \* | \* [{ones}](?! [/*])", template
                ):  # nobody means a·1
                    yield edit
    yield from _other_operators(top, tokens, holes)


def _other_operators(
    top: ast.expr, tokens: Sequence[str], holes: Mapping[str, ast.expr]
) -> Iterator[Edit]:
    """`*` typed for `+` or the reverse, which also changes what is worked out first."""
    for place, token in enumerate(tokens):
        for other in {"*": "+-", "+": "*", "-": "*"}.get(token, ""):
            template = " ".join([*tokens[:place], other, *tokens[place + 1 :]])
            left = next(one for one in reversed(tokens[:place]) if one.isalpha())
            edit = rewrite(OPERATOR, 2.5, top, template, **holes)
            yield saying(edit, sign=f"`{token}`", left=holes[left])


def _opened(tokens: Sequence[str]) -> Iterator[list[str]]:
    starts = []
    for place, token in enumerate(tokens):
        if token == "(":
            starts.append(place)
        elif token == ")":
            start = starts.pop()
            yield [one for n, one in enumerate(tokens) if n not in (start, place)]


def _closed(tokens: Sequence[str]) -> Iterator[list[str]]:
    for start, end in itertools.combinations(range(len(tokens)), 2):
        inside = tokens[start : end + 1]
        depths = list(itertools.accumulate((one == "(") - (one == ")") for one in inside))
        ends = (inside[0] == "(" or inside[0].isalpha()) and (
            inside[-1] == ")" or inside[-1].isalpha()
        )
        if ends and min(depths) >= 0 and depths[-1] == 0:
            yield [*tokens[:start], "(", *inside, ")", *tokens[end + 1 :]]


def _across_a_call(node: ast.expr) -> Iterator[Edit]:
    """f(a) + b for f(a + b) and back, and f(g(a)) for g(f(a))."""

    def edit(call: ast.Call, made: ast.expr) -> Edit:
        words = {"name": f"`{syntax.called(call)}`"}
        twin = syntax.called(call), type(node), type(made)
        return Edit(INSIDE, 1.9, [(node, lambda: made)], [node], words, twin=twin)

    if isinstance(node, ast.BinOp):
        for side in ("left", "right"):
            if subject := _subject(call := getattr(node, side)):
                yield edit(call, _on(call, syntax.but(node, **{side: subject})))
    elif isinstance(node, ast.UnaryOp) and isinstance(call := node.operand, ast.Call):
        if subject := _subject(call):
            yield edit(call, _on(call, syntax.but(node, operand=subject)))
    elif isinstance(node, ast.Call) and (inner := _subject(node)):
        if isinstance(inner, ast.BinOp):
            for side in ("left", "right"):
                yield edit(node, syntax.but(inner, **{side: _on(node, getattr(inner, side))}))
        elif isinstance(inner, ast.Call) and (subject := _subject(inner)):
            yield edit(node, _on(inner, _on(node, subject)))


def _is_method(call: ast.Call) -> bool:
    is_reduction = syntax.called(call) in ("sum", "mean", "max", "min", "std")
    return (
        is_reduction
        and isinstance(call.func, ast.Attribute)
        and syntax.text(call.func.value) != "np"
    )


def _subject(call: ast.AST) -> ast.expr | None:
    if not isinstance(call, ast.Call):
        return None
    if _is_method(call) and isinstance(call.func, ast.Attribute):
        return call.func.value
    return call.args[0] if call.args else None


def _on(call: ast.Call, subject: ast.expr) -> ast.Call:
    if _is_method(call):
        return syntax.but(call, func=syntax.but(call.func, value=subject))
    return syntax.but(call, args=[subject, *call.args[1:]])
