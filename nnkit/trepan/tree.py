"""A grown tree: how it classifies, and how it reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nnkit.arrays import Indices
from nnkit.trepan.splits import Codes, Split

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Fork(NamedTuple):
    """A split, and the subtrees for the examples that pass and fail it."""

    split: Split
    yes: "Node"
    no: "Node"


@dataclass(frozen=True, repr=False)
class Node:
    """A node and everything below it. The figures are estimates from the node's own sample."""

    number: int  # in order of creation: the root is 0, and expansion k makes 2k − 1 and 2k
    label: Any  # the oracle's commonest answer here
    class_index: int  # where `label` stands in `classes_`
    reach: float  # the share of all examples that come here
    fidelity: float  # the share of those to which the oracle gives `label`
    priority: float
    closed: bool  # never to be expanded: it passed the stopping test, or no split helps
    fork: Fork | None = None

    @property
    def size(self) -> int:
        """The number of internal nodes."""
        return len(self.splits())

    def leaves(self) -> list["Node"]:
        return [self] if self.fork is None else self.fork.yes.leaves() + self.fork.no.leaves()

    def splits(self) -> list[Split]:
        if self.fork is None:
            return []
        return [self.fork.split, *self.fork.yes.splits(), *self.fork.no.splits()]

    def draw(self, ax: "Axes | None" = None, *, details: bool = False) -> "Figure":
        """Draw into `ax`, or a new figure. `details` adds reach, fidelity and priority."""
        from nnkit.trepan.drawing import draw_tree

        return draw_tree(self, ax, details)

    def __repr__(self) -> str:
        return "\n".join(_rules(self))


def classify(node: Node, X: Codes) -> Indices:
    """The class index of the leaf that each row reaches."""
    classes = np.full(len(X), node.class_index, dtype=np.intp)
    if node.fork is not None:
        passed = node.fork.split.passes(X)
        classes[passed] = classify(node.fork.yes, X[passed])
        classes[~passed] = classify(node.fork.no, X[~passed])
    return classes


def prune(node: Node) -> Node:
    """Merge every subtree whose leaves all agree. No prediction changes."""
    if node.fork is None:
        return node
    yes, no = prune(node.fork.yes), prune(node.fork.no)
    if yes.fork is None and no.fork is None and yes.class_index == no.class_index:
        # The leaves saw more examples than their parent did, so their estimates are better.
        wrong = yes.priority + no.priority
        return replace(
            yes,
            number=node.number,
            reach=node.reach,
            fidelity=1 - wrong / node.reach,
            priority=wrong,
            closed=yes.closed and no.closed,
        )
    return replace(node, fork=Fork(node.fork.split, yes, no))


def _rules(node: Node, keyword: str = "if") -> Iterator[str]:
    if node.fork is None:
        yield f"predict {node.label}  (reach {node.reach:.1%}, fidelity {node.fidelity:.1%})"
        return
    split, yes, no = node.fork
    heading, *conditions = split.lines()
    if conditions:
        yield f"{keyword} {heading} {{"
        yield from (f"      {condition}" for condition in conditions)
        yield "}:"
    else:
        yield f"{keyword} {heading}:"
    yield from (f"    {line}" for line in _rules(yes))
    if no.fork is None:
        yield "else:"
        yield from (f"    {line}" for line in _rules(no))
    else:
        yield from _rules(no, "else if")
