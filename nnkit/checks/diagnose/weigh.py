"""Weigh all that is known of a failure, and choose the faults to name."""

from dataclasses import replace

from nnkit.checks.diagnose import exhibit, guesses, known, symptoms
from nnkit.checks.diagnose.causes import Facts, Finding, cause
from nnkit.checks.diagnose.diagnosis import Inspection, Slip
from nnkit.checks.judge import MISMATCH


def find(facts: Facts) -> Finding:
    finding = cause(facts) or _symptom(facts)
    return _with_side_effect(_with_causes(finding, facts), facts)


def _symptom(facts: Facts) -> Finding:
    """Short of a cause: what part of the results shows, or else only what was measured."""
    if both := facts.judged_twice:
        return Finding(both)
    part, key, seen = facts.part, facts.key, facts.seen
    shown, fault = exhibit.smallest(facts.failed), symptoms.measure(part, key, facts.failed)
    found = (facts.evident or [slip for slip in seen.slips if slip.name] or list(seen.noticed))[:2]
    telling = [slip for slip in found if slip.telling]
    is_vague = fault.name == MISMATCH.name or known.is_measurement(fault)
    if not part.judge or is_vague:
        lines = tuple(line for slip in seen.slips for line in slip.lines)
        if partly := known.recognise_partly(part, key, facts.outcomes, seen.spare):
            named = [Slip(known.joined("On some inputs", o.name), o.hint, lines) for o in partly]
            return Finding([*named, *telling][:2])
    if found and (is_vague or (telling and not part.judge)):
        return Finding(found, sure=bool(telling))
    if shown.outcome.status != "returned" and found:
        return Finding(found, sure=found[0].telling)
    hint = _way_round(seen) if fault.name == MISMATCH.name else ""
    return Finding([Slip(fault.name, hint or fault.hint), *telling[:1]])


def _way_round(seen: Inspection) -> str:
    """Two edits that are too unlikely to be named still show where to look."""
    are_quoted = len(seen.slips) == 2 and all(slip.piece for slip in seen.slips)
    if not (seen.complete and seen.sure and are_quoted):
        return ""
    first, second = (f"{slip.piece} ({slip.lines[0]})" for slip in seen.slips)
    return (
        f"Small changes to {first} and to {second} would pass the check. They may be two slips, "
        "or only a way round another fault. Check both against the task."
    )


def _with_causes(finding: Finding, facts: Facts) -> Finding:
    """Where a hint only guesses at the cause of a symptom, put what the code shows."""
    (first, *more), names = finding.slips, {slip.name for slip in finding.slips}
    seen, causes = facts.seen, facts.evident
    if seen.complete and seen.sure and len(seen.slips) == 1 and not causes:
        causes = [slip for slip in seen.slips if guesses.is_cause(slip, first.hint)]
    if causes and not more and guesses.is_guessed(first.hint) and causes[0].name not in names:
        hint = guesses.replaced(first.hint, causes[0].hint)
        return replace(finding, slips=[replace(known.under(first.name, causes[0]), hint=hint)])
    slips = [replace(slip, hint=guesses.replaced(slip.hint)) for slip in finding.slips]
    if not more and not first.telling:
        evident = [slip for slip in facts.evident if slip.name not in names][:1]
        is_same = any(set(slip.lines) & set(first.lines) for slip in evident)
        slips = evident if is_same else slips + evident
    return replace(finding, slips=slips) if seen.has_code else finding


def _with_side_effect(finding: Finding, facts: Facts) -> Finding:
    """An input that is changed is a second fault, unless the finding accounts for it."""
    failure = next((f for f in facts.failed if f.case.keys() & set(f.outcome.changed)), None)
    is_whole = facts.seen.complete and len(facts.seen.slips) == 1
    if not failure or len(finding.slips) > 1 or is_whole:
        return finding
    (slip,), fault = finding.slips, symptoms.changed_input(failure)
    namesakes = (mistake for mistake in facts.key.mistakes if mistake.name == slip.name)
    if slip.telling or any(o.changed for mistake in namesakes for o in mistake.outcomes):
        return finding
    return replace(finding, slips=[Slip(fault.name, fault.hint), slip])
