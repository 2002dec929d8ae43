"""Every small change that might mend an answer. No edit knows any exercise."""

import ast
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, partial

from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.edits import (
    arithmetic,
    arrays,
    brackets,
    calls,
    loops,
    omissions,
    python,
    rules,
    signatures,
    spelling,
    state,
    statements,
    variables,
)
from nnkit.checks.diagnose.search.edits.edit import Edit
from nnkit.checks.diagnose.search.program import Program

RULES = rules.Index([*arithmetic.RULES, *arrays.RULES, *python.RULES, *signatures.RULES])
MAKERS = [RULES.edits] + [
    one.edits for one in (brackets, calls, variables, omissions, statements, loops, state, spelling)
]


def menu(program: Program, reached: Set[ast.AST], crashed: bool) -> list[Edit]:
    """The likeliest first."""
    found = [edit for make in MAKERS for edit in make(program)]
    found = [edit for edit in found if crashed or not edit.kind.stops]
    found += _together(program, found)
    if crashed:
        _aim_at_crash(program, reached, found)
    return sorted(found, key=lambda edit: edit.cost)


def _aim_at_crash(program: Program, reached: Set[ast.AST], edits: Sequence[Edit]) -> None:
    ran = {program.statement(node) for node in reached}
    ran |= {one for one in program.nodes(ast.Break, ast.Continue) if program.parent[one] in ran}
    stuck = {program.statement(node) for node in reached if node not in program.samples}
    for edit in edits:
        places = [program.statement(node) for node, _ in edit.patches]
        edit.early = any(one in ran or isinstance(one, ast.FunctionDef) for one in places)
        edit.cost -= 0.3 * any(one in stuck for one in places)


def _ways(program: Program, node: ast.AST) -> tuple[object, object]:
    """What places must share to be edited together: their text, or their line and role too."""
    around = node, *program.ancestors(node)
    picks = any(program.is_index(one) for one in around if isinstance(one, ast.expr))
    return syntax.text(node), (syntax.text(node), program.statement(node), picks)


def _together(program: Program, edits: Sequence[Edit]) -> Iterator[Edit]:
    """A misunderstanding makes the same slip wherever it can."""
    groups: dict[object, list[Edit]] = {}
    ways = cache(partial(_ways, program))
    for edit in filter(lambda edit: edit.twin, edits):
        for way in [*ways(edit.at[0]), None] if edit.cost <= 2.6 else ways(edit.at[0]):
            groups.setdefault((edit.twin, way), []).append(edit)
    line = cache(program.line)
    ordered = [
        sorted(group, key=lambda edit: line(edit.at[0])) for group in groups.values() if group[1:]
    ]
    # A slip may also begin half way, as when the training rows are used for the test too.
    tails = [
        group[n:]
        for group in ordered
        for n in range(1, len(group) - 1)
        if group[0].kind in variables.VALUES
    ]
    for group in dict.fromkeys(tuple(one) for one in ordered + tails if 2 <= len(one) <= 5):
        patches = [patch for edit in group for patch in edit.patches]
        first, at = group[0], [edit.at[0] for edit in group]
        cost = max(edit.cost for edit in group) + 0.3 + 0.1 * len(group)
        yield replace(first, cost=cost, patches=patches, at=at, twin=None, repeats=True)
