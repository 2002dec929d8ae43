"""Faults that can be read off a student's class: what its objects keep, share and lose."""

import ast
import difflib
import re
from collections.abc import Iterator
from dataclasses import replace

from nnkit.checks.diagnose.diagnosis import Slip
from nnkit.checks.diagnose.scopes import fills, read
from nnkit.checks.diagnose.source import Code, Definition


def notice(code: Code) -> Iterator[Slip]:
    everything = [node for one in code.definitions.values() for node in ast.walk(one.node)]
    attributes = [node for node in everything if isinstance(node, ast.Attribute)]
    stored = {one.attr for one in attributes if isinstance(one.ctx, ast.Store)}
    loaded = {one.attr for one in attributes if isinstance(one.ctx, ast.Load)}
    for method in code.definitions.values():
        if method.owner:
            yield from _shared(method, method.owner, stored)
        if method.owner and method.node.name != "__init__":
            yield from _lost(method, stored & loaded, loaded)


def _shared(method: Definition, owner: ast.ClassDef, stored: set[str]) -> Iterator[Slip]:
    for line in owner.body:
        name, _, value = ast.unparse(line).partition(" = ")
        if name not in stored and fills(method.node, re.escape(f".{name}"), value):
            yield Slip(
                f"Every `{owner.name}` shares one `{name}`",
                "It is made once, with the class, so each new object finds what the others left.",
                (replace(method.line(line.lineno), helper=owner.name),),
                telling=True,
            )


def _lost(method: Definition, fields: set[str], loaded: set[str]) -> Iterator[Slip]:
    """A value that is meant for one of the object's `fields`, and goes somewhere else."""
    for node in ast.walk(method.node):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in fields - read(method.node):
                title = f"`{name}` is not `self.{name}`"
                hint = "It is a variable of this method, and is gone when the method ends."
            case ast.Assign(targets=[ast.Attribute(attr=name)]) if name not in loaded and (
                difflib.get_close_matches(name, fields, cutoff=0.85)
            ):
                title = f"`{name}` is misspelt"
                hint = "To assign to a new name makes a new attribute, and nothing reads this one."
            case _:
                continue
        yield method.evident(title, hint, node.lineno)
