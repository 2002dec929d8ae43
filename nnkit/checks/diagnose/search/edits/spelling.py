"""Things that are written as they would be on paper, or in another language."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, alter, put
from nnkit.checks.diagnose.search.program import Program

COMMA = Kind(
    "A comma is not a decimal point", "Python reads {number} as two numbers.", telling=True
)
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
        cell = "".join(program.definition[function].cell)
        for line in syntax.simple_statements(function) if re.search(r"\d,\d", cell) else ():
            yield from _decimal_commas(line, ast.get_source_segment(cell, line) or "")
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


def _decimal_commas(node: ast.stmt, text: str) -> Iterator[Edit]:
    numbers = dict.fromkeys(re.findall(r"(?<![\w.])\d+,\d+(?![\w.])", text))
    for number in numbers:
        with suppress(SyntaxError):
            meant = ast.parse(text.replace(number, number.replace(",", "."))).body
            yield Edit(COMMA, 0.7, [put(node, *meant)], [node], {"number": f"`{number}`"}, twin=",")


def _looked_up(kind: Kind, node: ast.expr, owner: ast.expr, template: str) -> Edit:
    patch = node, partial(syntax.fill, template, A=owner)
    return Edit(kind, 0.7, [patch], [node], {"owner": owner}, twin=(kind, syntax.text(owner)))
