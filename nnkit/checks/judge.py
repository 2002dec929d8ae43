"""Decide marks and a diagnosis from outcomes. No student code runs here."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field

from nnkit.checks import slips
from nnkit.checks.data import Case, Plain, close, plain, size
from nnkit.checks.exercise import Exercise, Fault, Part
from nnkit.checks.key import ExerciseKey, KnownMistake, PartKey
from nnkit.checks.probe import Outcome
from nnkit.checks.show import show, show_case

UNANSWERED = "Not answered yet"
MISMATCH = "Not the expected result"
HIDDEN = "Fails on inputs that the notebook does not show"


@dataclass(frozen=True)
class Diagnosis:
    name: str
    hint: str = ""
    details: list[list[str]] = field(default_factory=list)  # [label, text] rows


@dataclass(frozen=True)
class Verdict:
    """A diagnosis for each part of an exercise, or None where it passed."""

    exercise: Exercise
    diagnoses: list[Diagnosis | None]
    out_of: float

    @property
    def passed(self) -> bool:
        return not any(self.diagnoses)

    @property
    def points(self) -> float:
        if self.passed:
            return self.out_of
        parts = zip(self.exercise, self.diagnoses, strict=True)
        share = sum(p.weight for p, d in parts if not d) / sum(p.weight for p in self.exercise)
        return min(round(self.out_of * share, 2), self.out_of)


def judge(exercise: Exercise, key: ExerciseKey, outcomes: Sequence[Sequence[Outcome]]) -> Verdict:
    """The verdict on the visible cases. ValueError unless there is an outcome for every case."""
    parts = zip(exercise, key.parts, outcomes, strict=True)
    return Verdict(exercise, [_diagnose(*one) for one in parts], key.points)


def judge_hidden(
    visible: Verdict, key: ExerciseKey, outcomes: Sequence[Sequence[Outcome]]
) -> Verdict:
    """`visible`, less the parts that fail a hidden case. Nothing of those cases is repeated."""
    parts = zip(visible.exercise, key.parts, outcomes, visible.diagnoses, strict=True)
    diagnoses = [seen or _diagnose_hidden(part, own, did) for part, own, did, seen in parts]
    return Verdict(visible.exercise, diagnoses, visible.out_of)


def same_outcomes(part: Part, mine: Sequence[Outcome], theirs: Sequence[Outcome]) -> bool:
    """Whether two answers behaved alike on every case."""
    return all(
        (a.status, a.message) == (b.status, b.message)
        and close(a.value, b.value, part.rtol, part.atol)
        for a, b in zip(mine, theirs, strict=True)
    )


@dataclass(frozen=True)
class _Failure:
    case: Case
    expected: Plain
    outcome: Outcome
    fault: Fault


def _failures(part: Part, key: PartKey, outcomes: Sequence[Outcome]) -> list[_Failure]:
    trials = zip(key.cases, key.expected, outcomes, strict=True)
    return [_Failure(*trial, fault) for trial in trials if (fault := _fault(part, *trial))]


def _fault(part: Part, case: Case, expected: Plain, outcome: Outcome) -> Fault | None:
    if outcome.status != "returned":
        return _interruption(part, outcome)
    if fault := _wrong_value(part, case, expected, outcome.value):
        return fault
    if changed := [name for name in case if name in outcome.changed]:
        return Fault(
            "Changed its input",
            f"The result is right, but the caller's `{changed[0]}` is different afterwards. "
            "`+=`, `-=` and `a[i] = …` write into the array that you were given: make a new one. "
            "Copying a list does not copy the arrays in it.",
        )
    return None


def _wrong_value(part: Part, case: Case, expected: Plain, got: Plain) -> Fault | None:
    if part.judge is None:
        if close(got, expected, part.rtol, part.atol):
            return None
    else:
        try:
            return part.judge(got, expected, case)
        except Exception:  # a judge may assume the right structure; anything else is wrong
            pass
    return slips.malformed(got, expected, part) or Fault(MISMATCH)


def _interruption(part: Part, outcome: Outcome) -> Fault:
    match outcome.status:
        case "missing":
            return Fault(
                UNANSWERED,
                f"Nothing is called `{part.answer}`. Run the cell that defines it, "
                "and keep that name.",
            )
        case "blank" if part.kind == "function":
            return Fault(UNANSWERED, "Replace the `raise` line, run that cell, then this one.")
        case "blank":
            return Fault(UNANSWERED, "Replace each `...`, run that cell, then this one.")
        case "timeout":
            return Fault(
                "Did not finish",
                f"It was stopped after {part.seconds:g} seconds; a right answer needs far less. "
                "Is there a loop whose condition never changes?",
            )
        case "delegated":
            return Fault(
                "The library did the work",
                f"Your answer calls `{outcome.message}`, which is what this exercise asks "
                "you to write. Build it from NumPy's arithmetic.",
            )
    if not outcome.line:  # the error passed through no line of the student's
        return Fault(
            "The check could not use your answer",
            slips.explain(outcome.message)
            or "Compare what it takes and what it gives with the task: kinds, shapes and order.",
        )
    kind = outcome.message.partition(":")[0]
    # Only these: a class of the student's own could carry a hidden input out in its name.
    familiar = hasattr(builtins, kind) or kind in ("AxisError", "LinAlgError")
    name = f"Your code raised {kind if familiar else 'an error'}"
    return Fault(name, slips.explain(outcome.message))


def _diagnose(part: Part, key: PartKey, outcomes: Sequence[Outcome]) -> Diagnosis | None:
    failures = _failures(part, key, outcomes)
    if not failures:
        return None
    # Cases after a time-out never ran, so the first of them stands for all.
    hung = next((f for f in failures if f.outcome.status == "timeout"), None)
    failure = hung or min(failures, key=lambda f: size(plain(f.case)))
    fault, details = failure.fault, _details(part, failure)
    if known := _recognise(part, key, outcomes):
        if part.judge and failure.outcome.status == "returned" and fault.name != MISMATCH:
            details.insert(0, ["found", f"{fault.name}. {fault.hint}".strip()])
        return Diagnosis(known.name, known.hint, details)
    if fault.name == MISMATCH:
        fault = (
            slips.pattern([outcome.value for outcome in outcomes], key.expected, part)
            or (
                part.kind == "function" and slips.truncated(failure.outcome.value, failure.expected)
            )
            or Fault(MISMATCH, _honest_mismatch(part, len(failures), len(outcomes)))
        )
    return Diagnosis(fault.name, fault.hint, details)


def _recognise(part: Part, key: PartKey, outcomes: Sequence[Outcome]) -> KnownMistake | None:
    for mistake in key.mistakes:
        # A mistake whose only sign is a changed input needs that sign.
        if same_outcomes(part, outcomes, mistake.outcomes) and all(
            set(theirs.changed) <= set(mine.changed)
            for mine, theirs in zip(outcomes, mistake.outcomes, strict=True)
        ):
            return mistake
    return None


def _honest_mismatch(part: Part, failed: int, tried: int) -> str:
    if part.kind == "value":
        return (
            "The check does not recognise this answer. Reread the task and redo each step. "
            "If it builds on an earlier answer, put that one right first."
        )
    return (
        f"It differs on {failed} of {tried} inputs, and matches none of the usual mistakes. "
        "Work this one by hand, and compare each step with yours."
    )


def _details(part: Part, failure: _Failure) -> list[list[str]]:
    outcome = failure.outcome
    if outcome.status in ("missing", "blank", "delegated"):
        return []
    returned = outcome.status == "returned"
    # Where many answers are right, the reference's is only one of them.
    comparable = returned and part.kind != "value" and part.judge is None
    rows = {
        "input": show_case(failure.case),
        "got": show(outcome.value) if returned else "",
        "expected": show(failure.expected) if comparable else "",
        "error": outcome.message,
        "at": outcome.line,
        "printed": outcome.printed.rstrip(),
    }
    return [[label, text] for label, text in rows.items() if text]


def _diagnose_hidden(part: Part, key: PartKey, outcomes: Sequence[Outcome]) -> Diagnosis | None:
    failures = _failures(part, key, outcomes)
    if not failures:
        return None
    return Diagnosis(
        HIDDEN,
        "It passes the visible check, but not the same kind of check on other inputs. "
        "Does it rely on particular sizes or values?",
        [["found", failures[0].fault.name]],
    )
