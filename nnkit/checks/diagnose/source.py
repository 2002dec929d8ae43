"""Find the student's own code: the answer, the helpers that it calls, and their lines."""

import ast
import dis
import inspect
import linecache
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from nnkit.checks.diagnose.diagnosis import Line, Slip

MAX_NODES = 3000  # code that is longer than this is not searched


@dataclass(frozen=True)
class Definition:
    node: ast.FunctionDef
    cell: list[str]
    skipped: int  # blank lines above the code, which the editor numbers and IPython drops
    helper: str  # its name, unless it is the answer
    owner: ast.ClassDef | None = None  # if it is a method

    def line(self, number: int) -> Line:
        return Line(self.helper, number + self.skipped, self.cell[number - 1].strip())

    def evident(self, name: str, hint: str, *numbers: int) -> Slip:
        """A fault that these lines show by themselves."""
        return Slip(name, hint, tuple(map(self.line, numbers)), telling=True)


@dataclass
class Code:
    """All that it takes to run an answer somewhere else."""

    answer: str
    definitions: dict[str, Definition] = field(default_factory=dict)  # the answer comes first
    values: dict[str, Any] = field(default_factory=dict)  # every other name that they use


def gather(
    answer: str, namespace: Mapping[str, object], is_right: Callable[[str], bool]
) -> Code | None:
    """None if the answer's source is not to be had. A helper that `is_right` is not opened."""
    code, waiting, met = Code(answer), [(answer, namespace.get(answer))], set[str]()
    while waiting:
        name, value = waiting.pop()
        if name in met:
            continue
        met.add(name)
        if isinstance(value, type) and (used := _open_class(code, name, value, namespace)):
            waiting += used
            continue
        function = _students(value)
        node = _parsed(function) if function and (name == answer or not is_right(name)) else None
        if function is None or node is None:
            code.values[name] = value
            continue
        node.name, cell = name, linecache.getlines(function.__code__.co_filename)
        helper = "" if name == answer else name
        code.definitions[name] = Definition(node, cell, _skipped(cell, namespace), helper)
        waiting += _mentioned(function, node)
    nodes = sum(len(list(ast.walk(one.node))) for one in code.definitions.values())
    return code if code.definitions and nodes <= MAX_NODES else None


def _open_class(
    code: Code, name: str, made: type, namespace: Mapping[str, object]
) -> list[tuple[str, object]]:
    """Add its methods, and give all that it takes from outside; nothing if it is left closed.

    A class from another cell than the student's functions is most likely given, and right.
    """
    method = next(filter(None, map(_students, vars(made).values())), None)
    cell = linecache.getlines(method.__code__.co_filename) if method else []
    is_own = name == code.answer or any(one.cell == cell for one in code.definitions.values())
    if not (method and is_own):
        return []
    nodes = (node for node in _statements("".join(cell)) if isinstance(node, ast.ClassDef))
    if not (owner := {node.name: node for node in nodes}.get(name)):
        return []
    skipped = _skipped(cell, namespace)
    names = {name, *_globals(compile(ast.Module([owner], []), name, "exec"))}
    for node in (one for one in owner.body if isinstance(one, ast.FunctionDef)):
        own = Definition(_bare(node), cell, skipped, node.name, owner)
        code.definitions[f"{name}.{node.name}:{node.lineno}"] = own
    return [(one, method.__globals__[one]) for one in sorted(names & method.__globals__.keys())]


def _statements(cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(cell).body
    except SyntaxError:
        return []


def assignment(name: str, namespace: Mapping[str, object]) -> tuple[Line | None, str]:
    """The line that last gave `name` a value in this kernel, and that cell."""
    for cell in history(namespace):
        for node in reversed(_statements(cell)):
            targets = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            if isinstance(node, ast.Assign) and any(
                n.id == name and isinstance(n.ctx, ast.Store) for n in targets
            ):
                return Line("", node.lineno, cell.splitlines()[node.lineno - 1].strip()), cell
    return None, ""


def _students(value: Any) -> FunctionType | None:
    function = inspect.unwrap(value) if callable(value) else None
    own = isinstance(function, FunctionType) and function.__globals__.get("__name__") == "__main__"
    return function if own else None


def _parsed(function: FunctionType) -> ast.FunctionDef | None:
    code = function.__code__
    tree = ast.Module(_statements("".join(linecache.getlines(code.co_filename))), [])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if code.co_firstlineno in [node.lineno, *(one.lineno for one in node.decorator_list)]:
                return _bare(node)
        elif isinstance(node, ast.Lambda) and (code.co_name, code.co_firstlineno) == (
            "<lambda>",
            node.lineno,
        ):
            (made,) = ast.parse("def _(): pass").body
            assert isinstance(made, ast.FunctionDef)
            made.args, made.body = node.args, [ast.copy_location(ast.Return(node.body), node.body)]
            return ast.copy_location(made, node)
    return None


def _bare(node: ast.FunctionDef) -> ast.FunctionDef:
    if ast.get_docstring(node) is not None and len(node.body) > 1:
        node.body = node.body[1:]
    node.returns = None
    _OneByOne().visit(node)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return node


class _OneByOne(ast.NodeTransformer):
    """`a, b = 0, []` as two statements, where that means the same, so that either can be moved."""

    def visit_Assign(self, node: ast.Assign) -> ast.Assign | list[ast.Assign]:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)) if (
                len(targets) == len(values)
                and all(isinstance(target, ast.Name) for target in targets)
                and not any(isinstance(value, ast.Starred) for value in values)
                and not any(_uses(values[n:], targets[:n]) for n in range(len(values)))
            ):
                pairs = zip(targets, values, strict=True)
                return [ast.copy_location(ast.Assign([a], b), node) for a, b in pairs]
        return node


def _uses(values: list[ast.expr], targets: list[ast.expr]) -> bool:
    read = {n.id for value in values for n in ast.walk(value) if isinstance(n, ast.Name)}
    return any(ast.unparse(target) in read for target in targets)


def _mentioned(function: FunctionType, node: ast.FunctionDef) -> Iterator[tuple[str, object]]:
    """What the function takes from outside, and not the namesakes of its own variables."""
    enclosed = inspect.getclosurevars(function).nonlocals
    header = [node.args, *node.decorator_list]
    in_header = {n.id for tree in header for n in ast.walk(tree) if isinstance(n, ast.Name)}
    names = (in_header | set(_globals(function.__code__))) & function.__globals__.keys()
    yield from ((name, function.__globals__[name]) for name in sorted(names))
    yield from enclosed.items()


def _globals(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals(step.argval)


def history(namespace: Mapping[str, object]) -> list[str]:
    """The cells that IPython has run, as they were typed, the latest first."""
    numbers = [int(name[2:]) for name in list(namespace) if re.fullmatch(r"_i\d+", name)]
    return [str(namespace[f"_i{number}"]) for number in sorted(numbers, reverse=True)]


def _skipped(cell: list[str], namespace: Mapping[str, object]) -> int:
    for typed in map(str.splitlines, history(namespace)):
        blank = next((n for n, line in enumerate(typed) if line.strip()), 0)
        if "\n".join(typed).split() == "".join(cell).split():
            return blank - next(n for n, line in enumerate(cell) if line.strip())
    return 0
