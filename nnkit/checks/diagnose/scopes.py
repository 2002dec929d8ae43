"""Faults that can be read off the names in an answer: which one holds what, and for how long."""

import ast
import builtins
import re
from collections.abc import Iterator

from nnkit.checks.diagnose.diagnosis import Slip
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.source import Code, Definition


def notice(code: Code) -> Iterator[Slip]:
    readers = (
        _shared_default, _hidden_argument, _hidden_function, _assigned_twice, _left_over,
        _loop_variable_assigned, _unpacked_twice, _named_together,
    )  # fmt: skip
    for reader in readers:
        for definition in code.definitions.values():
            yield from reader(definition)
    yield from _kept_in_helper(code)


def read(tree: ast.AST) -> set[str]:
    return {name.id for name in syntax.names(tree, ast.Load)}


def fills(tree: ast.AST, pattern: str, start: str) -> bool:
    """Whether what `pattern` finds starts as an empty container, and `tree` adds to it in place."""
    changes = rf"{pattern}(\.(append|add|extend|insert|update)\(| \+=|\[.*\] =)"
    return start in ("[]", "{}", "set()") and bool(re.search(changes, ast.unparse(tree)))


def _shared_default(definition: Definition) -> Iterator[Slip]:
    given = definition.node.args
    for argument, default in zip(given.args[::-1], given.defaults[::-1], strict=False):
        if fills(definition.node, rf"\b{argument.arg}", ast.unparse(default)):
            yield definition.evident(
                f"The default of `{argument.arg}` is shared between calls",
                "Python makes a default value once, so each call finds what the last one left.",
                default.lineno,
            )


def _hidden_argument(definition: Definition) -> Iterator[Slip]:
    unread = {argument.arg for argument in definition.node.args.args}
    for statement in definition.node.body:
        if isinstance(statement, ast.For):
            bound = {name.id for name in syntax.names(statement.target)}
            for name in sorted(bound & unread - read(statement.iter)):
                yield definition.evident(
                    f"`{name}` is used for two things",
                    "The loop's variable has the name of an argument, which is lost before any "
                    "line has read it.",
                    statement.lineno,
                )
        unread -= read(statement)


def _hidden_function(definition: Definition) -> Iterator[Slip]:
    names = list(syntax.names(definition.node))
    given = {node.arg for node in ast.walk(definition.node) if isinstance(node, ast.arg)}
    called = {ast.unparse(n.func) for n in ast.walk(definition.node) if isinstance(n, ast.Call)}
    for node in ast.walk(definition.node):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in given:
                calls = (one for one in ast.walk(node) if isinstance(one, ast.Call))
                is_first = all(one.lineno >= node.lineno for one in names if one.id == name)
                is_own = is_first and any(ast.unparse(call.func) == name for call in calls)
                is_value = not isinstance(node.value, ast.Lambda | ast.Attribute)
                if is_own or (is_value and name in called & vars(builtins).keys()):
                    called.discard(name)
                    yield definition.evident(
                        f"`{name}` is used for two things",
                        "To assign to a name anywhere in a function makes it a local variable, "
                        "which hides the function of that name.",
                        node.lineno,
                    )


def _assigned_twice(definition: Definition) -> Iterator[Slip]:
    unread: dict[str, int] = {}
    for statement in definition.node.body:
        unread = {name: line for name, line in unread.items() if name not in read(statement)}
        if not isinstance(statement, ast.Assign):
            continue
        stored = (n for n in ast.walk(statement.targets[0]) if isinstance(n, ast.Name))
        own = {n.id: n.lineno for n in stored if isinstance(n.ctx, ast.Store) and n.id[0] != "_"}
        for name in sorted(own.keys() & unread.keys())[:1]:
            yield definition.evident(
                f"`{name}` is overwritten before it is used",
                "The second of these lines takes the same name, and the first value is lost.",
                statement.lineno,
                unread[name],
            )
        is_blank = not read(statement.value) - {"np"}  # a placeholder, such as [] or 0
        unread |= {} if is_blank or "zeros" in ast.unparse(statement.value) else own


def _named_together(definition: Definition) -> Iterator[Slip]:
    code = ast.unparse(definition.node)
    stores = (one for one in ast.walk(definition.node) if isinstance(one, ast.Subscript))
    filled = {syntax.root(one) for one in stores if isinstance(one.ctx, ast.Store)}
    for node in (one for one in ast.walk(definition.node) if isinstance(one, ast.Assign)):
        names = [one.id for one in node.targets if isinstance(one, ast.Name)]
        changed = [one for one in names if one in filled or re.search(rf"\b{one}\.append", code)]
        if len(changed) > 1:
            yield definition.evident(
                "Two names for one object",
                f"`{changed[0]}` and `{changed[1]}` are the same list or array, so whatever "
                "changes one changes the other.",
                node.lineno,
            )


def _unpacked_twice(definition: Definition) -> Iterator[Slip]:
    for node in ast.walk(definition.node):
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            names = [one.id for one in node.elts if isinstance(one, ast.Name) and one.id[0] != "_"]
            for name in sorted({one for one in names if names.count(one) > 1}):
                yield definition.evident(
                    f"`{name}` is used for two things",
                    "It stands twice among these names, and only the later value is kept.",
                    node.lineno,
                )


def _left_over(definition: Definition) -> Iterator[Slip]:
    function = definition.node
    loops = [node for node in ast.walk(function) if isinstance(node, ast.For)]
    given = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    for loop in loops:
        # After a `break`, a loop's variable tells where it stopped, and may well be wanted.
        over = (one for one in loops if (one.end_lineno or 0) < loop.lineno)
        spent = {
            name
            for one in over
            if not syntax.holds(one, ast.Break)
            for name in syntax.names(one.target, ast.Store)
        }
        bound = given | {one.id for one in syntax.names(function, ast.Store) if one not in spent}
        stale = {one.id for one in spent} - bound
        for name in [
            n for line in loop.body for n in syntax.names(line, ast.Load) if n.id in stale
        ][:1]:
            yield definition.evident(
                f"`{name.id}` is left over from an earlier loop",
                "That loop has ended, so every pass of this one sees its last value.",
                name.lineno,
                loop.lineno,
            )


def _loop_variable_assigned(definition: Definition) -> Iterator[Slip]:
    for loop in (node for node in ast.walk(definition.node) if isinstance(node, ast.For)):
        own = {name.id for name in syntax.names(loop.target, ast.Store)} - {"_"}
        for line in (one for one in loop.body if isinstance(one, ast.Assign)):
            stored = {name.id for name in syntax.names(line, ast.Store)}
            later = (n for n in syntax.names(definition.node, ast.Load) if n.lineno > _end(line))
            for name in sorted((stored & own & read(line)) - {one.id for one in later})[:1]:
                yield definition.evident(
                    "Assigning to the loop's variable changes nothing",
                    f"`{name}` gets a new value, but the list that it came from keeps the old one.",
                    line.lineno,
                )


def _kept_in_helper(code: Code) -> Iterator[Slip]:
    """A helper moves its argument on and does not hand it back, to a caller that waits for it."""
    functions = {
        node.name: (node, one)
        for one in code.definitions.values()
        for node in ast.walk(one.node)
        if isinstance(node, ast.FunctionDef)
    }
    for caller in (one.node for one in code.definitions.values()):
        for call in (node for node in ast.walk(caller) if isinstance(node, ast.Call)):
            helper, home = functions.get(ast.unparse(call.func), (None, None))
            if helper is None or home is None or helper is caller:
                continue
            for given, own in zip(call.args, helper.args.args, strict=False):
                line = _moves_on(helper, own.arg)
                if line and _awaits(caller, helper, given) and own.arg not in _results(helper):
                    yield home.evident(
                        f"The new `{own.arg}` stays inside `{helper.name}`",
                        "To assign to an argument leaves the caller's variable as it was, and "
                        "the helper does not return it.",
                        line.lineno,
                    )


def _moves_on(function: ast.FunctionDef, name: str) -> ast.stmt | None:
    """The line that makes `name` anew from itself. On an array, `+=` would reach the caller."""
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets=[ast.Name(id=own)]) if own == name and name in read(node):
                return node
            case ast.AugAssign(target=ast.Name(id=own), value=ast.Constant(1)) if own == name:
                return node
    return None


def _awaits(caller: ast.FunctionDef, helper: ast.FunctionDef, given: ast.expr) -> bool:
    """Whether `given` stands still in a loop of calls, and is read afterwards."""
    inside = set(ast.walk(helper))
    stores, loads = (
        [n for n in syntax.names(caller, context) if n.id == ast.unparse(given) and n not in inside]
        for context in (ast.Store, ast.Load)
    )
    loops = (node for node in ast.walk(caller) if isinstance(node, ast.For | ast.While))
    around = [set(ast.walk(loop)) for loop in loops if given in ast.walk(loop)]
    stands_still = any(loop.isdisjoint(stores) for loop in around)
    return stands_still and any(one.lineno > given.lineno for one in loads)


def _results(function: ast.FunctionDef) -> set[str]:
    """The variables whose values can reach the caller, by a `return` or through an object."""
    lines = syntax.simple_statements(function)
    plain = [one for one in lines if any(syntax.names(one, ast.Store))]
    found = {name for one in lines if one not in plain for name in read(one)}
    flows = [(read(one), {name.id for name in syntax.names(one, ast.Store)}) for one in plain]
    loops = (node for node in ast.walk(function) if isinstance(node, ast.For))
    flows += [
        (read(one.iter), {n.id for n in syntax.names(one.target, ast.Store)}) for one in loops
    ]
    for _ in flows:
        found |= {name for sources, targets in flows if targets & found for name in sources}
    return found


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
