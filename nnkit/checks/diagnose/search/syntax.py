"""Patterns and templates of Python, in which a lone capital letter stands for any piece."""

import ast
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypeVar

N = TypeVar("N", bound=ast.AST)

# What a template may use, whatever the student has imported or given these names to.
TOOLS = ("np", "augment", "sigmoid", "deepcopy", "floats")
LOOPS = (ast.For, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def but(node: N, **fields: Any) -> N:
    copy = type(node).__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


@cache
def parsed(text: str) -> Any:
    """An expression if it is one, else a list of statements."""
    body = ast.parse(text).body
    return body[0].value if len(body) == 1 and isinstance(body[0], ast.Expr) else body


def fill(template: str, **holes: Any) -> Any:
    """The template with its letters replaced by nodes, or by names given as text."""

    def build(node: Any) -> Any:
        if type(node) is ast.Name:
            if (piece := holes.get(node.id)) is None:
                return but(node, id=f"_edit_{node.id}") if node.id in TOOLS else node
            if isinstance(piece, str):
                return but(node, id=piece)
            fits = type(node.ctx) is type(getattr(piece, "ctx", node.ctx))
            return piece if fits else _as(piece, node.ctx)
        if type(node) is list:
            return [build(item) for item in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        return but(node, **{name: build(getattr(node, name, None)) for name in node._fields})

    return build(parsed(template))


def statement(template: str, **holes: Any) -> list[ast.stmt]:
    made = fill(template, **holes)
    return made if isinstance(made, list) else [ast.copy_location(ast.Expr(made), made)]


def match(pattern: Any, node: Any, found: dict[str, ast.expr]) -> bool:
    """Whether `node` has the pattern's form. What its letters stand for goes into `found`."""
    if type(pattern) is ast.Name and len(pattern.id) == 1 and pattern.id.isupper():
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
            return False
        first = found.setdefault(pattern.id, node)
        return first is node or text(first) == text(node)
    if isinstance(pattern, int | float):
        return bool(pattern == node)
    if type(pattern) is not type(node):
        return isinstance(pattern, ast.expr_context)
    if type(pattern) is list:
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(match(a, b, found) for a, b in pairs)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node or (pattern, node) == ("np", "numpy"))
    return all(
        match(getattr(pattern, f, None), getattr(node, f, None), found) for f in pattern._fields
    )


def matched(pattern: str, node: ast.AST) -> dict[str, ast.expr]:
    """What the pattern's letters stand for; empty if `node` has another form."""
    found: dict[str, ast.expr] = {}
    tree = parsed(pattern)
    return found if match(tree[0] if isinstance(tree, list) else tree, node, found) else {}


def text(node: ast.AST) -> str:
    if "_text" not in vars(node):
        vars(node)["_text"] = node, ast.unparse(node)
    owner, known = vars(node)["_text"]
    return str(known) if owner is node else ast.unparse(node)  # `but` copies the note too


def quoted(node: ast.AST) -> str:
    """The student's own words, cut short."""
    words = text(node).partition("\n")[0]
    return f"`{words}`" if len(words) <= 32 else f"`{words[:29].rstrip()}…`"


def names(tree: ast.AST, context: type = ast.expr_context) -> Iterator[ast.Name]:
    return (name for name in _names(tree) if isinstance(name.ctx, context))


def holds(tree: ast.AST, *kinds: type[ast.AST]) -> bool:
    return any(isinstance(node, kinds) for node in ast.walk(tree))


def root(node: ast.AST) -> str:
    """The variable that `a[i].b` belongs to."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def written(tree: ast.AST) -> set[str]:
    """The variables that are assigned, written into or appended to."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            found.add(root(node))
        elif isinstance(node, ast.Call) and called(node) in ("append", "extend", "insert", "clear"):
            found.add(root(node.func))
    return found - {"", "np"}


def simple_statements(tree: ast.AST) -> list[ast.stmt]:
    return [n for n in ast.walk(tree) if isinstance(n, ast.stmt) and not hasattr(n, "body")]


def writers(tree: ast.AST, name: str) -> list[ast.stmt]:
    """The simple statements that change this variable."""
    return [one for one in simple_statements(tree) if name in written(one)]


@lru_cache(maxsize=4096)
def _names(tree: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)]


def _as(node: Any, context: ast.expr_context) -> Any:
    if isinstance(node, ast.Tuple | ast.List):
        return but(node, ctx=context, elts=[_as(part, context) for part in node.elts])
    return but(node, ctx=context) if hasattr(node, "ctx") else node
