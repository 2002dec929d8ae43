"""Recognise the known mistakes, alone or two at once, by what they do."""

import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

from nnkit.checks.data import Plain, leaves, plain
from nnkit.checks.diagnose.diagnosis import Slip
from nnkit.checks.diagnose.errors import facts
from nnkit.checks.diagnose.guesses import words
from nnkit.checks.exercise import Fault, Part
from nnkit.checks.judge import MISMATCH, Failure, failures, matches
from nnkit.checks.key import KnownMistake, PartKey
from nnkit.checks.probe import Outcome
from nnkit.checks.seal import Seal

AGREES = 0.7  # two ways to write one mistake may differ on a tie or an edge


def same_outcome(part: Part, mine: Outcome, theirs: Outcome) -> bool:
    if mine.status != theirs.status:
        return False
    if mine.status == "returned":
        return matches(part, mine.value, theirs.value)
    return facts(mine.message) == facts(theirs.message)


def same_outcomes(part: Part, mine: Sequence[Outcome], theirs: Sequence[Outcome]) -> bool:
    return all(same_outcome(part, a, b) for a, b in zip(mine, theirs, strict=True))


def recognise(part: Part, key: PartKey, outcomes: Sequence[Outcome]) -> int | None:
    """The place of the mistake that behaves like this on every case."""
    alike = {
        place: list(zip(outcomes, mistake.outcomes, strict=True))
        for place, mistake in enumerate(key.mistakes)
        if same_outcomes(part, outcomes, mistake.outcomes)
    }
    # A mistake whose only sign is a changed input needs that sign.
    fitting = [n for n in alike if all(set(b.changed) <= set(a.changed) for a, b in alike[n])]
    # The words of an exception only settle a tie.
    return max(
        fitting, key=lambda n: all(a.message == b.message for a, b in alike[n]), default=None
    )


def agreement(part: Part, key: PartKey, place: int, spare: Sequence[Outcome]) -> float:
    """Of the spare cases that the answer or this mistake gets wrong, the share that are alike."""
    if not (spare and key.spare and (theirs := key.spare.mistakes[place].outcomes)):
        return 1
    telling = {one.place for did in (spare, theirs) for one in failures(part, key.spare, did)}
    telling -= {n for n, outcome in enumerate(spare) if outcome.status == "timeout"}
    alike = [_same_result(part, spare[n], theirs[n]) for n in telling]
    return sum(alike) / len(alike) if alike else 1


def recognise_pair(
    key: PartKey, outcomes: Sequence[Outcome], spare: Sequence[Outcome] = ()
) -> list[tuple[int, int]]:
    """Every pair of mistakes that behaves like this, on the spare cases too if they were run."""
    if not key.pairs or all(outcome.status != "returned" for outcome in outcomes):
        return []
    fitting = _fitting(key, outcomes)
    if spare and key.spare and key.spare.pairs:
        fitting &= _fitting(key.spare, spare)
    return list(dict.fromkeys((key.pairs[n].first, key.pairs[n].second) for n in sorted(fitting)))


def recognise_partly(
    part: Part, key: PartKey, outcomes: Sequence[Outcome], spare: Sequence[Outcome]
) -> list[KnownMistake]:
    """Up to two mistakes, each of which alone gives some of these wrong results."""
    shared: dict[int, list[Plain]] = {}
    ruled_out, wrong = set[int](), 0
    for own, did in [(key, outcomes), *([(key.spare, spare)] if key.spare and spare else [])]:
        failed = failures(part, own, did)
        wrong += len(failed)
        told = {n: one.outcomes for n, one in enumerate(own.mistakes) if one.outcomes}
        passed = set(range(len(did))) - {failure.place for failure in failed}
        for place, theirs in told.items() if passed else ():
            if passed & {failure.place for failure in failures(part, own, theirs)}:
                ruled_out.add(place)
        for failure in failed:
            alike = [
                n for n, theirs in told.items() if _tells(part, failure, theirs[failure.place])
            ]
            if len({key.mistakes[place].name for place in alike}) == 1:
                shared.setdefault(alike[0], []).append(failure.outcome.value)
    bits = {place: _fresh_evidence(shared[place]) for place in shared.keys() - ruled_out}
    least = max(2, wrong / 2)  # on a few special cases, unrelated faults often agree
    likely = (place for place in bits if bits[place] >= 14 and len(shared[place]) >= least)
    best = sorted(likely, key=lambda place: -bits[place])
    return [key.mistakes[place] for place in best[:2]]


def fingerprint(outcomes: Sequence[Outcome]) -> tuple[int, float]:
    """A checksum of the nesting, and a weighted sum of the numbers that rounding hardly moves."""
    data = [one.value if one.status == "returned" else one.status for one in outcomes]
    total = sum(
        math.asinh(leaf) * (1.5 + math.sin(1.7 * place))
        for place, leaf in enumerate(leaves(data))
        if isinstance(leaf, int | float) and math.isfinite(leaf)
    )
    return zlib.crc32(_form(data).encode()), round(total, 8)


def evidence(data: Plain) -> float:
    """Roughly how many bits of luck it would take to hit on these results."""
    numbers = [leaf for leaf in leaves(data) if isinstance(leaf, int | float)]
    lost = sum(not math.isfinite(number) for number in numbers)  # any fault may end in nan
    distinct = {abs(number) for number in numbers if math.isfinite(number)} - {0, 1}
    bits = sum(2 if x % 1 == 0 and x < 10 else 4 if _is_round(x) else 9 for x in distinct)
    return bits + 0.7 * min(len(leaves(data)) - lost, 30)


def in_judges_words(fault: Fault | None, slip: Slip) -> Slip:
    """An exercise's own judge knows the subject; an edit knows only Python."""
    if not fault or fault == MISMATCH or slip.telling or is_measurement(fault):
        return slip
    return under(fault.name, slip) if slip.name else replace(slip, name=fault.name, hint=fault.hint)


def under(name: str, slip: Slip) -> Slip:
    """The slip, titled by what it does here, and then by what it is unless that repeats."""
    ours, theirs = words(slip.name), words(name)
    if len(ours & theirs) >= min(2, len(ours), len(theirs)):
        return replace(slip, name=name)
    return replace(slip, name=joined(name, slip.name))


def joined(first: str, second: str) -> str:
    return f"{first}: {second[0].lower()}{second[1:]}"


def is_measurement(fault: Fault) -> bool:
    """Such as "Layer 2 is wrong", which tells where and not why."""
    return bool(re.search(r"\b\d+\b", fault.name))


def _fitting(key: PartKey, outcomes: Sequence[Outcome]) -> set[int]:
    form, number = fingerprint(outcomes)
    return {
        place
        for place, pair in enumerate(key.pairs)
        if (
            pair.trace.fits(outcomes[0].value)
            if isinstance(pair.trace, Seal)
            else pair.trace[0] == form and abs(pair.trace[1] - number) < 1e-6
        )
    }


def _tells(part: Part, failure: Failure, theirs: Outcome) -> bool:
    mine = failure.outcome
    if not failure.fault or not _same_result(part, mine, theirs):
        return False
    return (
        not set(leaves(mine.value)) <= set(leaves(plain(failure.case))) or evidence(mine.value) > 30
    )


def _fresh_evidence(values: list[Plain]) -> float:
    """Long runs of small whole numbers agree by chance more often than their length suggests."""
    return evidence(list(set(leaves(values)))) + 3 * (len(values) - 1)


def _same_result(part: Part, mine: Outcome, theirs: Outcome) -> bool:
    """Two ways to write one mistake may well stop with different exceptions."""
    return mine.status == theirs.status and matches(part, mine.value, theirs.value)


def _is_round(number: float) -> bool:
    return abs(math.remainder(number * 840, 1)) < 1e-6  # a fraction with a small denominator


def _form(data: Plain) -> str:
    if isinstance(data, dict):
        return "{" + ",".join(f"{name}:{_form(data[name])}" for name in sorted(data)) + "}"
    if isinstance(data, list):
        return "[" + "".join(map(_form, data)) + "]"
    return "." if isinstance(data, int | float) and math.isfinite(data) else repr(data)
