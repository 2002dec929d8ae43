"""A verdict, with advice beside it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from nnkit.checks.diagnose.diagnosis import Diagnosis, Inspection, Inspector
from nnkit.checks.diagnose.resolve import diagnose, diagnose_hidden
from nnkit.checks.exercise import Exercise, Part
from nnkit.checks.judge import MISMATCH, Verdict, failures, judge
from nnkit.checks.key import ExerciseKey, PartKey
from nnkit.checks.probe import Outcome


@dataclass(frozen=True)
class Assessment(Verdict):
    diagnoses: list[Diagnosis | None]  # None for a part that passed


def assess(
    exercise: Exercise,
    key: ExerciseKey,
    outcomes: Sequence[Sequence[Outcome]],
    inspector: Inspector | None = None,
) -> Assessment:
    """The visible cases. Only an `inspector` looks at the student's code."""
    verdict = judge(exercise, key, outcomes)
    said: list[Diagnosis | None] = []
    for place, (part, own) in enumerate(zip(exercise, key.parts, strict=True)):
        waiting = verdict.earned[place + 1 :].count(False)
        inspect = (
            partial(inspector, part, own, outcomes[place], waiting) if inspector else Inspection
        )
        said.append(None if verdict.earned[place] else _advice(part, own, outcomes[place], inspect))
    for place, (part, own) in enumerate(zip(exercise, key.parts, strict=True)):
        if inspector and (seen := inspector.revised(part)):
            said[place] = _advice(part, own, outcomes[place], partial(replace, seen))
    return Assessment(exercise, verdict.earned, verdict.out_of, said)


def assess_hidden(
    visible: Assessment, key: ExerciseKey, outcomes: Sequence[Sequence[Outcome]]
) -> Assessment:
    """`visible`, less the parts that fail a hidden case. Nothing of those cases is repeated."""
    earned, said = list(visible.earned), list(visible.diagnoses)
    for place, (part, own, did) in enumerate(
        zip(visible.exercise, key.parts, outcomes, strict=True)
    ):
        if earned[place] and (failed := failures(part, own, did)):
            earned[place], said[place] = False, diagnose_hidden(part, failed[0])
    return Assessment(visible.exercise, earned, visible.out_of, said)


def _advice(
    part: Part, key: PartKey, outcomes: Sequence[Outcome], inspect: Callable[[], Inspection]
) -> Diagnosis:
    # An answer can be odd enough to trip the advice. It must not take the marks with it.
    for look in (inspect, Inspection):
        with suppress(Exception):
            return diagnose(part, key, outcomes, look)
    return Diagnosis(MISMATCH.name)
