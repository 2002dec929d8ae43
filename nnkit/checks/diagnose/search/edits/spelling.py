"""Things that are written as they would be on paper, or in another language."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, put
from nnkit.checks.diagnose.search.program import Program

COMMAS = r"(?<=\d),(?=\d)"
DOUBLED = r"(?<!\*)\*(?= ?2(?![\d.]))"
COMMA = Kind("A comma is not a decimal point", "Python reads it as two numbers.", telling=True)
SQUARE = Kind("Doubled, not squared", "One star multiplies by 2. It is not a power.", telling=True)
TEXT = Kind("Text is not a number", "{it} is in quotes, so it equals no number.", telling=True)
FIELD = Kind(
    "Square brackets, where a dot is needed",
    "{it} treats {owner} as a dict, and it is not one.",
    telling=True,
    stops=True,
)
ENTRY = Kind(
    "A dot, where square brackets are needed",
    "{it} treats a key of {owner} as an attribute.",
    telling=True,
    stops=True,
)


def edits(program: Program) -> Iterator[Edit]:
    for function in program.functions:
        cell = program.definition[function].cell
        for line in syntax.simple_statements(function):
            text = "".join(cell[line.lineno - 1 : line.end_lineno])
            if re.search(COMMAS, text) or re.search(DOUBLED, text):
                yield from _retyped(line, ast.get_source_segment("".join(cell), line) or "")
    for node in program.values():
        match node:
            case ast.Constant(value=str() as text) if re.fullmatch(r"-?\d+(\.\d*)?", text):
                yield alter(TEXT, 0.7, node, value=float(text))
            case ast.Subscript(value=owner, slice=ast.Constant(value=str() as name)):
                if name.isidentifier():
                    yield _looked_up(FIELD, node, owner, f"A.{name}")
            case ast.Attribute(value=ast.Name() as owner) if node not in program.samples:
                if owner.id in program.scope(node) and not program.is_callee(node):
                    yield _looked_up(ENTRY, node, owner, f"A['{node.attr}']")


def _retyped(node: ast.stmt, text: str) -> Iterator[Edit]:
    """From the text, as these change how Python groups what stands round them."""
    for kind, cost, pattern, new in ((COMMA, 0.7, COMMAS, "."), (SQUARE, 1.3, DOUBLED, "**")):
        alone = (text[: at.start()] + new + text[at.end() :] for at in re.finditer(pattern, text))
        for meant in sorted({*alone, re.sub(pattern, new, text)} - {text}):
            with suppress(SyntaxError):
                yield Edit(kind, cost, [put(node, *ast.parse(meant).body)], [node], twin=kind)


def _looked_up(kind: Kind, node: ast.expr, owner: ast.expr, template: str) -> Edit:
    patch = node, partial(syntax.fill, template, A=owner)
    return Edit(kind, 0.7, [patch], [node], {"owner": owner}, twin=(kind, syntax.text(owner)))
