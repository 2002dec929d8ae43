"""What a diagnosis is made of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from nnkit.checks.exercise import Part
from nnkit.checks.key import PartKey
from nnkit.checks.probe import Outcome

UNANSWERED = "Not answered yet"
HIDDEN = "Fails on inputs that the notebook does not show"


@dataclass(frozen=True, order=True)
class Line:
    """One of the student's lines, numbered within its cell."""

    helper: str  # the function that holds it, unless that is the answer
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}" + (f", in {self.helper}" if self.helper else "")


@dataclass(frozen=True)
class Slip:
    """One fault in an answer."""

    name: str  # empty if only its place is known
    hint: str = ""
    lines: tuple[Line, ...] = ()
    telling: bool = False  # the code itself shows this cause, so it outranks a likeness of results
    vague: bool = False  # its name tells little more than its place
    piece: str = ""  # of the student's code, quoted: what the edit changes
    cost: float = math.inf  # of the edit that mends it


@dataclass(frozen=True)
class Inspection:
    """What the student's own code shows."""

    slips: tuple[Slip, ...] = ()  # what was mended, one for each edit
    complete: bool = False  # with those mended, every case passes
    leaves: int | None = None  # or the answer then makes this known mistake
    sure: bool = False  # the cases could hardly have fitted by luck
    masked: bool = False  # of two slips, one shows only once the other is mended
    spare: tuple[Outcome, ...] = ()  # what the answer did on the key's spare cases
    noticed: tuple[Slip, ...] = ()  # read from the code, without running it
    has_code: bool = False
    operands: str = ""  # of the operation that raised
    mends_too: tuple[str, ...] = ()  # the labels of other parts that the repair puts right
    body: tuple[Line, ...] = ()  # all of the answer, if it is one statement

    @property
    def is_explained(self) -> bool:
        return self.complete and all(slip.name for slip in self.slips)


class Inspector(Protocol):
    def __call__(
        self, part: Part, key: PartKey, did: Sequence[Outcome], waiting: int
    ) -> Inspection:
        """`waiting` counts the failed parts that are still to be looked at."""

    def revised(self, part: Part) -> Inspection | None:
        """In the light of a later part, whose repair mends this one too and more besides."""


@dataclass(frozen=True)
class Diagnosis:
    name: str
    hint: str = ""
    details: list[list[str]] = field(default_factory=list)  # [label, text] rows
    lines: tuple[Line, ...] = ()
