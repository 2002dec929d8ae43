"""An edit: where it changes the code, how likely it is, and the fault that it mends."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nnkit.checks.diagnose.diagnosis import Slip
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.program import Patch, Program

RARE = 2.95  # an edit that costs more mostly works for another reason than its own


@dataclass(frozen=True)
class Kind:
    """A kind of fault. Its {fields} quote the student's code, and never the mended code."""

    name: str
    hint: str
    telling: bool = False  # see Slip
    spelt: str = ""  # a pattern that the faulty line holds, where the tree does not show it
    stops: bool = False  # such a fault raises an exception, so it is not in code that runs through
    vague: bool = False  # see Slip
    slight: bool = False  # a sign, a bound or an order: to mend it throws nothing away


@dataclass(eq=False, slots=True)
class Edit:
    kind: Kind
    cost: float  # about 1 for a slip that students make daily, and 5 for a rare one
    patches: Sequence[Patch]
    at: Sequence[ast.AST]  # the nodes whose lines are quoted
    words: Mapping[str, ast.AST | str] = field(default_factory=dict)
    destroys: bool = False  # it may hide a fault by cutting it out, so only a full repair counts
    cuts: bool = False  # it only takes code away
    twin: object = None  # edits with the same twin are also tried all together
    repeats: bool = False  # it is such a set of twins
    early: bool = True  # the code that it changes has run

    def slip(self, program: Program, rivals: Sequence["Edit"] = ()) -> Slip:
        """`rivals` mend the answer as well as this edit does."""
        words = {
            name: word if isinstance(word, str) else syntax.quoted(word)
            for name, word in {"it": self.at[0], **self.words}.items()
        }
        lines = tuple(dict.fromkeys(map(program.line, self.at)))
        if self.cost > RARE and not self.cuts:
            return Slip("", lines=lines, piece=words["it"], cost=self.cost)
        name, hint = (text.format(**words) for text in (self.kind.name, self.kind.hint))
        if twins := self._apart(program, self.at[1:] if self.repeats else ()):
            hint += f" The same goes for {twins[0]}."
        elif not self.kind.telling and (others := self._apart(program, [r.at[0] for r in rivals])):
            hint += f" A change to {others[0]} would mend it too."
        return Slip(name, hint, lines, self.kind.telling, self.kind.vague, words["it"], self.cost)

    def _apart(self, program: Program, nodes: Sequence[ast.AST]) -> list[str]:
        """Those that are other code than this edit's own, quoted."""
        own = self.at[0]
        return [
            syntax.quoted(node)
            for node in nodes
            if syntax.quoted(node) != syntax.quoted(own)
            and own not in program.ancestors(node)
            and node not in program.ancestors(own)
        ]


def rewrite(kind: Kind, cost: float, node: ast.AST, template: str, **holes: Any) -> Edit:
    """`node` becomes the template, in which A is the node itself unless `holes` says otherwise."""
    holes.setdefault("A", node)
    make = syntax.statement if isinstance(node, ast.stmt) else syntax.fill
    words = {name: f"`{hole}`" if isinstance(hole, str) else hole for name, hole in holes.items()}
    return Edit(kind, cost, [(node, partial(make, template, **holes))], [node], words)


def alter(kind: Kind, cost: float, node: ast.AST, **fields: Any) -> Edit:
    return Edit(kind, cost, [(node, partial(syntax.but, node, **fields))], [node])


def put(node: ast.AST, *statements: ast.stmt) -> Patch:
    return node, lambda: list(statements)


def saying(edit: Edit, **words: ast.AST | str) -> Edit:
    edit.words = {**edit.words, **words}
    return edit
