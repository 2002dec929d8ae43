"""Edits that can be written as `pattern -> replacement`.

A letter stands for a piece of code, and for the kind of value that it must have had. One that
is only in the replacement stands for each variable of that kind in turn.
"""

import ast
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits.edit import Edit, Kind, rewrite
from nnkit.checks.diagnose.search.program import Program, Sample

LETTERS: dict[str, Callable[[Sample], bool]] = {
    "X": lambda s: s.is_numeric,
    "T": lambda s: (
        s.is_numeric and not s.truths
    ),  # and a whole product, so that a factor is tried once
    "Y": lambda s: s.is_numeric and not s.truths,
    "N": lambda s: s.is_number,
    "K": lambda s: s.is_number,
    "I": lambda s: s.kind == "int",
    "J": lambda s: s.kind == "int" and s.negative,
    "Q": lambda s: s.kind == "bool" or s.whole,
    "P": lambda s: s.truths,
    "O": lambda s: s.truths,
    "V": lambda s: s.kind == "array",
    "W": lambda s: s.kind == "array",
    "U": lambda s: s.kind == "array" and len(s.shape) == 1,
    "M": lambda s: s.kind == "array" and len(s.shape) > 1,
    "H": lambda s: s.whole and not s.truths,
    "Z": lambda s: s.kind == "array" and len(s.shape) == 2 and 1 in s.shape,
    "G": lambda s: s.frozen,
    "L": lambda s: s.kind == "list",
    "S": lambda s: s.is_sequence,
    "E": lambda s: s.kind in ("list", "other", "int"),  # it may be empty, or 0
    "F": lambda s: s.kind == "function",
    "R": lambda s: s.kind == "generator",
}  # A, B, C and D are anything
MOST_CHOICES = 25
UNSEEN = 0.6  # the extra cost of a guess about code that has not run


@dataclass(frozen=True)
class Rule:
    kind: Kind
    cost: float
    pattern: Any
    template: str

    @property
    def wraps(self) -> bool:
        return isinstance(self.pattern, ast.Name) and self.pattern.id.isupper()


def fault(name: str, hint: str, costs: dict[float, str], **traits: Any) -> list[Rule]:
    return mending(Kind(name, hint, **traits), costs)


def mending(kind: Kind, costs: dict[float, str]) -> list[Rule]:
    """The rules that mend one kind of fault, by cost. `||` separates them."""
    found = []
    for cost, texts in costs.items():
        for pattern, template in (text.split(" -> ") for text in texts.split(" || ")):
            tree = syntax.parsed(pattern.strip())
            found.append(Rule(kind, cost, tree[0] if isinstance(tree, list) else tree, template))
    return found


class Index:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._wrapping = [rule for rule in rules if rule.wraps]
        self._by_node: dict[object, list[Rule]] = {}
        for rule in rules:
            if not rule.wraps:
                self._by_node.setdefault(_head(rule.pattern), []).append(rule)

    def edits(self, program: Program) -> Iterator[Edit]:
        for node in [*program.values(), *program.nodes(ast.stmt)]:
            rules = self._by_node.get(_head(node), [])
            for rule in rules + self._wrapping if can_wrap(program, node) else rules:
                holes: dict[str, Any] = {}
                if syntax.match(rule.pattern, node, holes):
                    yield from _edits(program, rule, node, holes)


def can_wrap(program: Program, node: ast.AST) -> bool:
    above = program.parent.get(node)
    if not isinstance(node, ast.expr) or isinstance(above, ast.Expr) or program.is_callee(node):
        return False
    is_module = isinstance(above, ast.Attribute) and syntax.root(above) in ("np", "numpy")
    is_number = isinstance(getattr(node, "operand", node), ast.Constant)
    is_measured = getattr(above, "attr", "") in ("shape", "size")  # sizes have their own rules
    return not (is_module or is_number or is_measured)


def is_whole_product(program: Program, node: ast.AST) -> bool:
    above = program.parent[node]
    if program.is_index(node) or isinstance(above, ast.UnaryOp):
        return False
    if isinstance(above, ast.Attribute | ast.Subscript) and not program.is_callee(above):
        return False
    if isinstance(above, ast.Call) and syntax.called(above) in ("len", "range", "zip", "enumerate"):
        return False
    return not isinstance(getattr(above, "op", None), ast.Mult | ast.MatMult | ast.Div)


def _edits(program: Program, rule: Rule, node: ast.AST, holes: dict[str, Any]) -> Iterator[Edit]:
    cost, letters = rule.cost, set(re.findall(r"(?<!\.)\b[A-Z]\b", rule.template))
    for letter in holes.keys() & LETTERS.keys():
        sample = program.sample(holes[letter])
        if sample is None and letter not in "POJEZGH":  # too special to guess
            cost += UNSEEN
        elif sample is None or not LETTERS[letter](sample):
            return
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and program.is_index(node):
        return  # not a sign, but a count from the end
    if rule.kind.spelt and not re.search(rule.kind.spelt, program.line(node).text):
        return
    if "T" in holes and not is_whole_product(program, holes["T"]):
        return
    is_effect = isinstance(program.parent.get(node), ast.Expr)
    if is_effect and not re.match(r"(F|[\w.]+\.\w+)\(", rule.template.strip()):
        return  # its value goes unread, so only another effect can stand in for it
    lost = sum(len(list(syntax.names(holes[letter]))) for letter in holes.keys() - letters)
    free = sorted(letters - holes.keys())
    choices = [program.named(node, LETTERS[letter]) for letter in free]
    for chosen in itertools.islice(itertools.product(*choices), MOST_CHOICES):
        filled = holes | dict(zip(free, chosen, strict=True))
        edit = rewrite(rule.kind, cost + 0.25 * min(lost, 5), node, rule.template, **filled)
        edit.destroys, edit.twin = lost > 1, (id(rule), chosen)
        edit.cuts = len(rule.template.strip()) == 1
        yield edit


def _head(node: ast.AST) -> object:
    return type(node), type(getattr(node, "op", None))
