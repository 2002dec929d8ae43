"""The student's functions as trees, with what one run showed of each value in them."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, Literal, TypeAlias

import numpy as np

from nnkit.checks.diagnose.diagnosis import Line
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.source import Code

MOST_FIELDS = 12

Patch: TypeAlias = tuple[ast.AST, Callable[[], Any]]  # a node, and what makes its replacement


@dataclass(frozen=True)
class Sample:
    """The kind of thing that an expression came to."""

    kind: Literal["int", "float", "bool", "array", "list", "function", "generator", "other"]
    shape: tuple[int, ...] = ()
    whole: bool = False  # an array of integers or truth values
    item: "Sample | None" = None  # a list's last
    truths: bool = False  # a truth value, or an array of them
    negative: bool = False  # an integer that was below 0 at some time
    frozen: bool = False  # a tuple
    fields: tuple[str, ...] = ()  # a record's

    @classmethod
    def of(cls, value: object) -> "Sample":
        if isinstance(value, np.ndarray) and value.ndim:
            return cls("array", value.shape, value.dtype.kind in "biu", truths=value.dtype == bool)
        if isinstance(value, bool | np.bool_):
            return cls("bool", truths=True)
        if isinstance(value, int | np.integer):
            return cls("int", negative=bool(value < 0))
        if isinstance(value, float | np.floating | np.ndarray):
            return cls("float")
        if isinstance(value, list | tuple | range):
            last = cls.of(value[-1]) if value else None
            frozen, fields = isinstance(value, tuple), getattr(value, "_fields", ())
            return cls("list", (len(value),), item=last, frozen=frozen, fields=fields)
        if isinstance(value, np.random.Generator):
            return cls("generator")
        if callable(value) or isinstance(value, ModuleType):
            return cls("function" if callable(value) else "other")
        # With `/` it stands for a number, as a node of a graph does.
        fields = tuple(getattr(value, "__dict__", ()))[:MOST_FIELDS]
        return cls("float" if hasattr(value, "__truediv__") else "other", fields=fields)

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "float", "bool")

    @property
    def is_numeric(self) -> bool:
        return self.is_number or self.kind == "array"

    @property
    def is_sequence(self) -> bool:
        return self.kind in ("array", "list")


class Program:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.definition = {one.node: one for one in code.definitions.values()}
        self.functions = list(self.definition)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.home: dict[ast.AST, ast.FunctionDef] = {}
        for function in self.functions:
            for node in ast.walk(function):
                if node._fields or isinstance(node, ast.stmt):  # operators are shared objects
                    self.home[node] = function
                    self.parent |= dict.fromkeys(ast.iter_child_nodes(node), node)
        self.read = {
            one: {name.id for name in syntax.names(one, ast.Load)} for one in self.functions
        }
        self.defined = {node.name for node in self.nodes(ast.FunctionDef)}
        self.samples: dict[ast.AST, Sample] = {}
        self.variables: dict[str, Sample] = {}
        self.ancestors = cache(self._ancestors)
        self.scope = cache(self._scope)
        self.statement = cache(self._statement)
        self.values = cache(self._values)

    def nodes(self, *kinds: type) -> Iterator[Any]:
        return (node for node in self.home if isinstance(node, kinds))

    def sample(self, node: ast.AST) -> Sample | None:
        if isinstance(node, ast.Constant):
            return Sample.of(node.value)
        known = self.samples.get(node)
        return known or (self.variables.get(node.id) if isinstance(node, ast.Name) else None)

    def named(self, node: ast.AST, fits: Callable[[Sample], bool]) -> list[str]:
        """The variables of some kind that can have a value at this node."""
        return [name for name in self.scope(node) if (s := self.variables.get(name)) and fits(s)]

    def is_index(self, node: ast.AST) -> bool:
        above = self.parent[node]
        if isinstance(above, ast.Tuple | ast.Slice):
            return self.is_index(above)
        if isinstance(above, ast.Call) and syntax.called(above) == "slice":
            return node is not above.func
        return isinstance(above, ast.Subscript) and above.slice is node

    def is_callee(self, node: ast.AST) -> bool:
        return getattr(self.parent[node], "func", None) is node

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        fields = vars(self.parent[statement]).values()
        return next(one for one in fields if isinstance(one, list) and statement in one)

    def loops(self, node: ast.AST) -> list[Any]:
        """The loops that repeat this node, the innermost first."""
        inner, found = node, []
        for above in self.ancestors(node):
            if isinstance(above, syntax.LOOPS) and inner is not getattr(above, "iter", None):
                found.append(above)
            inner = above
        return found

    def line(self, node: Any) -> Line:
        return self.definition[self.home[node]].line(node.lineno)

    def patched(self, patches: Sequence[Patch]) -> list[ast.FunctionDef]:
        """The functions, sharing every node that the patches leave alone."""
        pending: dict[ast.AST, list[Callable[[], Any]]] = {}
        for node, make in patches:
            pending.setdefault(node, []).append(make)
        dirty = {above for node in pending for above in self.ancestors(node)}
        clean = self.home.keys() - dirty - pending.keys()
        done: dict[ast.AST, Any] = {}

        def rebuilt(node: Any) -> Any:
            if type(node) is list:
                flat: list[Any] = []
                for item in node:
                    made = (
                        rebuilt(item) if isinstance(item, ast.AST) and item not in clean else item
                    )
                    flat += made if type(made) is list else [made]
                return flat or syntax.statement("pass")
            if node in clean:
                return node
            if pending.get(node):  # a replacement may hold the node, which the next patch meets
                made = pending[node].pop(0)()
                done[node] = made and rebuilt(made)
            elif node not in done:
                done[node] = copy = syntax.but(node)
                for name in node._fields:
                    child = getattr(node, name, None)
                    if (type(child) is list and child) or getattr(child, "_fields", None):
                        setattr(copy, name, rebuilt(child))
            return done[node]

        return [rebuilt(function) for function in self.functions]

    def _values(self) -> list[ast.expr]:
        """The expressions that are read, less modules, messages and what is only printed."""
        return [
            node
            for node in self.nodes(ast.expr)
            for above in [self.ancestors(node)]
            if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
            and not isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr)
            and not (isinstance(node, ast.Tuple) and self.is_index(node))
            and not any(isinstance(n, ast.JoinedStr | ast.Assert | ast.Raise) for n in above)
            and not any(isinstance(n, ast.Call) and syntax.called(n) == "print" for n in above)
        ]

    def _statement(self, node: ast.AST) -> ast.stmt:
        return next(n for n in (node, *self.ancestors(node)) if isinstance(n, ast.stmt))

    def _ancestors(self, node: ast.AST) -> tuple[ast.AST, ...]:
        above = self.parent.get(node)
        return (above, *self.ancestors(above)) if above else ()

    def _scope(self, node: Any) -> list[str]:
        """The function's own variables that can have a value here."""
        above, found = self.ancestors(node), []
        for outer in above:
            if isinstance(outer, ast.FunctionDef | ast.Lambda):
                found += [argument.arg for argument in outer.args.args]
            for clause in getattr(outer, "generators", ()):
                found += [name.id for name in syntax.names(clause.target)]
        here = self.statement(node)
        for name in syntax.names(self.home[node], ast.Store):
            holder = self.statement(name)
            private = any(isinstance(n, ast.comprehension) for n in self.ancestors(name))
            if not private and holder.lineno < here.lineno:
                found.append(name.id)
        return list(dict.fromkeys(name for name in found if name != "_"))
