"""What the operation that raised was given: what an assistant would ask a student to print."""

import ast
from collections.abc import Mapping

import numpy as np

from nnkit.checks.diagnose.search import syntax

MOST_OPERANDS = 3


def operands(node: ast.AST, values: Mapping[ast.AST, str]) -> str:
    """`values` holds each expression's latest value, as `described`."""
    pieces = {
        syntax.quoted(one): values[one]
        for one in _pieces(node)
        if values.get(one) and any(syntax.names(one))
    }
    said = [f"{name} is {what}" for name, what in pieces.items()][:MOST_OPERANDS]
    return f"In {syntax.quoted(node)}: {'; '.join(said)}." if said else ""


def described(value: object) -> str:
    match value:
        case np.ndarray(ndim=ndim) if ndim:
            sort = {"b": "a Boolean ", "i": "an integer "}.get(value.dtype.kind, "an ")
            return f"{sort}array of shape {value.shape}"
        case bool() | np.bool_() | None:
            return str(value)
        case int() | np.integer():
            return f"the integer {value}" if abs(int(value)) < 10**9 else "a huge integer"
        case float() | np.floating():
            return f"the float {float(value):g}"
        case list() | tuple() | set() | dict():
            return f"a {type(value).__name__} of length {len(value)}"
        case str():
            return "text"
    name = type(value).__name__
    return "a function" if callable(value) else "" if name == "module" else f"of type `{name}`"


def _pieces(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Call(func=ast.Attribute(value=owner)):
            return [*([] if syntax.root(owner) == "np" else [owner]), *_pieces_of(node.args)]
        case ast.Call(func=callee):
            return [callee, *_pieces_of(node.args)]
        case ast.Subscript(value=whole, slice=index):
            return [whole, *_pieces_of([index])]
    return list(ast.iter_child_nodes(node))


def _pieces_of(nodes: list[ast.expr]) -> list[ast.AST]:
    packed = ast.Tuple, ast.List, ast.Slice
    return [
        piece
        for node in nodes
        for piece in (ast.iter_child_nodes(node) if isinstance(node, packed) else [node])
    ]
