"""What the results show by themselves, with no known mistake and no code."""

from collections.abc import Sequence

from nnkit.checks.diagnose import errors, exhibit, slips, values
from nnkit.checks.exercise import Fault, Part
from nnkit.checks.judge import MISMATCH, Failure
from nnkit.checks.key import PartKey
from nnkit.checks.seal import Seal


def measure(part: Part, key: PartKey, failed: Sequence[Failure]) -> Fault:
    fault = of_case(part, exhibit.smallest(failed))
    if fault == MISMATCH:
        return _pattern(part, key, failed) or Fault(fault.name, _honest_mismatch(part))
    return fault


def of_case(part: Part, failure: Failure) -> Fault:
    if failure.outcome.status != "returned":
        return errors.interruption(part, failure.outcome)
    if failure.fault is None:
        return changed_input(failure, "The result is right, but the")
    expected = failure.expected
    if failure.fault != MISMATCH:
        return failure.fault
    form = expected.form if isinstance(expected, Seal) else expected
    return slips.malformed(failure.outcome.value, form, part) or MISMATCH


def changed_input(failure: Failure, opening: str = "The") -> Fault:
    changed = next(name for name in failure.case if name in failure.outcome.changed)
    return Fault(
        "Changed its input",
        f"{opening} caller's `{changed}` is different afterwards. "
        "Look for a line that writes into it, such as one with `+=`, `a[i] = …` or `pop`. "
        "Copying a list does not copy the arrays in it.",
    )


def _pattern(part: Part, key: PartKey, failed: Sequence[Failure]) -> Fault | None:
    got = list(key.expected)
    for failure in failed:
        got[failure.place] = failure.outcome.value
    if part.kind == "value":
        return values.near_miss(part, key, got[0])
    mine, right = [one.outcome.value for one in failed], [one.expected for one in failed]
    return slips.pattern(got, key.expected) or slips.truncated(mine, right)


def _honest_mismatch(part: Part) -> str:
    if part.kind == "value":
        return (
            "The check does not recognise this answer. Reread the task and redo each step. "
            "If it builds on an earlier answer, put that one right first."
        )
    return (
        "The check cannot tell why. Run your function on this input and print each step, "
        "until one is not what the task describes."
    )
