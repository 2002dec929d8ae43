"""Make one diagnosis of a failure: its faults, their lines, and what is right already."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from nnkit.checks.diagnose import clues, exhibit, guesses, symptoms, values
from nnkit.checks.diagnose.causes import Facts, Finding
from nnkit.checks.diagnose.diagnosis import HIDDEN, Diagnosis, Inspection, Line, Slip
from nnkit.checks.diagnose.weigh import find
from nnkit.checks.exercise import Fault, Part
from nnkit.checks.judge import MISMATCH, Failure, failures
from nnkit.checks.key import PartKey
from nnkit.checks.probe import Outcome

MOST_LINES = 3
APART = "Each is described as if it were the only fault."


def diagnose(
    part: Part,
    key: PartKey,
    outcomes: Sequence[Outcome],
    inspect: Callable[[], Inspection] = Inspection,
) -> Diagnosis:
    """For a part that failed."""
    failed = failures(part, key, outcomes)
    shown = exhibit.smallest(failed)
    measured = symptoms.of_case(part, shown)
    if shown.outcome.status in ("missing", "blank", "delegated"):
        return Diagnosis(measured.name, measured.hint)
    seen = inspect()
    if part.kind == "value":
        seen = replace(values.inspect(part, key, shown.outcome.value), body=seen.body)
    finding = find(Facts(part, key, outcomes, failed, seen))
    lines = _lines(finding, seen)
    if seen.has_code:
        measured = replace(measured, hint=guesses.replaced(measured.hint))

    rows = [["right", _right(part, key, failed, shown, seen)]]
    if part.judge and shown.fault not in (None, MISMATCH) and _adds(measured, finding):
        is_titled = any(slip.name.startswith(measured.name) for slip in finding.slips)
        rows.append(["found", measured.hint if is_titled else f"{measured.name}. {measured.hint}"])
    rows += exhibit.rows(part, key, shown)
    if shown.outcome.line and not seen.is_explained:
        rows += [["stopped", f"at {shown.outcome.line}"], ["given", seen.operands]]
    said = list({slip.name: slip for slip in finding.slips}.values())
    name = "; ".join(slip.name for slip in said)
    return Diagnosis(
        name if finding.sure else f"Probably: {name}",
        _hints(said, key),
        [row for row in rows if row[1]],
        lines,
    )


def diagnose_hidden(part: Part, failure: Failure) -> Diagnosis:
    return Diagnosis(
        HIDDEN,
        "It passes the visible check, but not the same kind of check on other inputs. "
        "Does it rely on particular sizes or values?",
        [["found", symptoms.of_case(part, failure).name]],
    )


def _lines(finding: Finding, seen: Inspection) -> tuple[Line, ...]:
    """Each fault's likeliest line first, then the next likeliest."""
    groups = [slip.lines for slip in finding.slips if slip.lines]
    if seen.complete or seen.leaves is not None or not groups:
        groups = [slip.lines for slip in seen.slips] or groups
    groups = groups or [slip.lines for slip in seen.noticed[:1]]
    lines = dict.fromkeys(line for rank in zip_longest(*groups) for line in rank if line)
    return tuple(sorted(list(lines)[:MOST_LINES])) or seen.body


def _right(
    part: Part, key: PartKey, failed: Sequence[Failure], shown: Failure, seen: Inspection
) -> str:
    if part.kind == "value":
        return values.right_entries(key, shown.outcome.value)
    said = clues.right_already(part, key, failed, shown)
    if seen.is_explained and seen.sure:
        return f"{said} Once this is mended, the rest passes the check.".strip()
    if shown.outcome.status == "returned":
        return said or "It runs without an error."
    return said or ("It runs as far as the line that is named below." if shown.outcome.line else "")


def _adds(measured: Fault, finding: Finding) -> bool:
    """Whether the judge's words say more than the finding, and cannot contradict the code."""
    return all(not slip.telling and measured.hint not in slip.hint for slip in finding.slips)


def _hints(slips: Sequence[Slip], key: PartKey) -> str:
    if len(slips) == 1:
        return slips[0].hint
    places = (f" ({slip.lines[0]})" if slip.lines else "" for slip in slips)
    pairs = zip(slips, places, strict=True)
    said = [f"{slip.name}{place}. {slip.hint}" for slip, place in pairs if slip.hint]
    # A known mistake's hint tells what it does to the results, which the other fault changes.
    is_known = not {slip.name for slip in slips}.isdisjoint(one.name for one in key.mistakes)
    return "\n".join([APART] * (is_known and not slips[-1].telling) + said)
