"""An assignment's `private.py`: known mistakes, other right answers and hidden inputs."""

import ast
import inspect
import runpy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from autograde.convert import PRIVATE_FILE
from autograde.course import CourseError
from nnkit.checks import exercise
from nnkit.checks.data import Case

__all__ = ["also_right", "hidden", "mistake"]

F = TypeVar("F", bound=Callable[..., Any])
Draw = Callable[[np.random.Generator], Iterable[Case]]


def mistake(answer: str, name: str) -> Callable[[F], F]:
    """Mark a function as a wrong `answer`. Its docstring is the student's hint.

    It needs no docstring if the part's own judge finds a `Fault` called `name`.
    Where the answer is a value or an expression, the function returns it, and its parameters
    name whatever it needs from the notebook.
    """
    return _marker("mistake", answer, name)


def also_right(answer: str) -> Callable[[F], F]:
    """Mark a function as another way to write `answer`, which the check must accept."""
    return _marker("right", answer, None)


def hidden(answer: str, label: str | None = None) -> Callable[[F], F]:
    """Mark a function of a random generator that yields hidden cases for `answer`.

    With `label` it serves that part alone.
    """
    return _marker("hidden", answer, label)


@dataclass(frozen=True)
class Answer:
    answer: str  # the name that it defines
    name: str
    hint: str
    source: str  # code that a student could have typed at the end of the answer cell


@dataclass
class Private:
    mistakes: list[Answer] = field(default_factory=list)
    right: list[Answer] = field(default_factory=list)
    hidden: dict[tuple[str, str | None], Draw] = field(default_factory=dict)


def load(folder: Path) -> Private:
    path = folder / PRIVATE_FILE
    if not path.is_file():
        raise CourseError(f"{folder.name} has probes but no {PRIVATE_FILE}.")
    kinds = {part.answer: part.kind for parts in exercise.load(folder).values() for part in parts}
    statements = _definitions(path)
    private = Private()
    for function in runpy.run_path(str(path)).values():
        for role, answer, name in getattr(function, "__dict__", {}).get("_roles", ()):
            if answer not in kinds:
                raise CourseError(f"{path}: no exercise asks for {answer!r}.")
            if role == "hidden":
                private.hidden[answer, name] = function
                continue
            source = _typed(function, answer, kinds[answer] == "function", statements)
            hint = " ".join((function.__doc__ or "").split())
            group = private.mistakes if role == "mistake" else private.right
            group.append(Answer(answer, name or function.__name__, hint, source))
    return private


def _marker(*role: str | None) -> Callable[[F], F]:
    def mark(function: F) -> F:
        vars(function).setdefault("_roles", []).insert(0, role)
        return function

    return mark


def _definitions(path: Path) -> dict[str, ast.stmt]:
    """Each top-level name of the file, and its statement as a student would have written it."""
    found: dict[str, ast.stmt] = {}
    tree = ast.parse(path.read_bytes())
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.decorator_list = []
            node.body = node.body[1:] if ast.get_docstring(node) else node.body
            if node.name in found:
                raise CourseError(f"{path}: {node.name} is defined twice, so one is lost.")
            found[node.name] = node
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                alone = type(node)(**{**vars(node), "names": [alias]})
                found[alias.asname or alias.name.partition(".")[0]] = alone
        elif isinstance(node, ast.Assign):
            found |= dict.fromkeys(_names(*node.targets), node)
    if {"mistake", "also_right"} & _names(tree):  # the proper uses have just been removed
        raise CourseError(f"{path}: @mistake and @also_right belong on top-level functions only.")
    return found


def _typed(
    function: Callable[..., Any], answer: str, is_function: bool, statements: dict[str, ast.stmt]
) -> str:
    """The function's source, with the imports and helpers that it uses, bound to `answer`."""
    needed, waiting = set(), {function.__name__}
    while waiting:
        needed.add(name := waiting.pop())
        waiting |= (_names(statements[name]) & statements.keys()) - needed
    used = dict.fromkeys(node for name, node in statements.items() if name in needed)
    call = "" if is_function else f"({', '.join(inspect.signature(function).parameters)})"
    return "\n".join([*map(ast.unparse, used), f"{answer} = {function.__name__}{call}"])


def _names(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
