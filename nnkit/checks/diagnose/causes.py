"""Causes that account for every result, in the course's words if the key has them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nnkit.checks.data import Plain, leaves
from nnkit.checks.diagnose import exhibit, guesses, known
from nnkit.checks.diagnose.diagnosis import Inspection, Slip
from nnkit.checks.exercise import Part
from nnkit.checks.judge import Failure
from nnkit.checks.key import PartKey
from nnkit.checks.probe import Outcome

STRONG = 30  # bits of evidence that no pair of mistakes would fit by luck
MORE = "There is a second fault too, which the results do not single out."


@dataclass(frozen=True)
class Finding:
    slips: Sequence[Slip]
    sure: bool = True


@dataclass(frozen=True)
class Facts:
    """All that is known of one failure."""

    part: Part
    key: PartKey
    outcomes: Sequence[Outcome]
    failed: Sequence[Failure]
    seen: Inspection

    @property
    def results(self) -> list[Plain]:
        return [one.value for one in (*self.outcomes, *self.seen.spare)]

    @property
    def evident(self) -> list[Slip]:
        return [slip for slip in self.seen.noticed if slip.telling]

    @property
    def judged_twice(self) -> list[Slip]:
        """Two faults that the exercise's own judge finds in one result."""
        for failure in self.failed:
            if (first := failure.fault) and first.also:
                return [Slip(one.name, one.hint) for one in (first, first.also)]
        return []

    def mistake(self, place: int) -> Slip:
        return Slip(self.key.mistakes[place].name, self.key.mistakes[place].hint)


def cause(facts: Facts) -> Finding | None:
    """The kinds of evidence, from the strongest down."""
    seen, (place, pairs) = facts.seen, _recognised(facts)
    mended = seen.slips if seen.is_explained else ()
    if found := _shown_by_code(facts, mended) or _known_mistake(facts, place, mended):
        return found
    if len(mended) == 1:
        is_vague = mended[0].vague and facts.part.kind == "function"
        return (is_vague and _known_pair(facts, (), pairs)) or _one_edit(facts, mended[0], pairs)
    if facts.evident and not (pairs and (mended or seen.leaves is not None)):
        return None  # what the code shows outranks what a search or a likeness suggests
    return _known_pair(facts, mended, pairs) or _edits(facts, mended)


def _shown_by_code(facts: Facts, mended: Sequence[Slip]) -> Finding | None:
    seen = facts.seen
    telling = [slip for slip in mended or seen.noticed if slip.telling]
    if mended and len(telling) == len(mended):
        return Finding(mended, seen.sure)
    if telling and facts.part.kind == "expression":
        return Finding(telling)
    return Finding(mended) if mended and seen.masked and seen.sure and not facts.evident else None


def _known_mistake(facts: Facts, place: int | None, mended: Sequence[Slip]) -> Finding | None:
    if place is None:
        return None
    slip = facts.mistake(place)
    if any(outcome.value is not None for outcome in facts.outcomes):
        return Finding([slip])
    # Many faults end in the same exception, so there the student's own code has the last word.
    doubt = "" if guesses.is_guessed(slip.hint) else " That is probably what stopped your code."
    return None if mended or facts.evident else Finding([replace(slip, hint=slip.hint + doubt)])


def _one_edit(facts: Facts, mended: Slip, pairs: Sequence[tuple[int, int]]) -> Finding:
    slip = known.in_judges_words(exhibit.smallest(facts.failed).fault, mended)
    names = {tuple(sorted(facts.mistake(n).name for n in pair)) for pair in pairs}
    if facts.part.kind == "function" and len(names) == 1:  # two slips can meet in one piece of code
        alike = " and ".join(f"“{name}”" for name in names.pop())
        slip = replace(slip, hint=f"{slip.hint} The results are those of {alike} together.")
    return Finding([slip], facts.seen.sure)


def _known_pair(
    facts: Facts, mended: Sequence[Slip], pairs: Sequence[tuple[int, int]]
) -> Finding | None:
    """Where several pairs behave alike, the edits that were found vote among them."""
    if not pairs:
        return None
    located = {slip.name: slip for slip in mended}
    votes = [
        sum(n == facts.seen.leaves or facts.mistake(n).name in located for n in pair)
        for pair in pairs
    ]
    if mended and facts.seen.sure and not any(votes):
        return None  # the code has two faults, but they are other ones
    likeliest = [pair for pair, vote in zip(pairs, votes, strict=True) if vote == max(votes)]
    choices = [{one.name: one for one in map(facts.mistake, pair)} for pair in likeliest]
    is_clear = all(one.keys() == choices[0].keys() for one in choices)
    is_borne_out = max(votes) > 0 and len(mended) < 2
    if not ((agreed := _agreed(choices)) and (is_clear or is_borne_out)):
        return None
    slips = [located.get(slip.name, slip) for slip in agreed]
    return Finding(slips, is_clear and known.evidence(facts.results) >= 10)


def _edits(facts: Facts, mended: Sequence[Slip]) -> Finding | None:
    seen = facts.seen
    if seen.leaves is not None:
        return Finding([*seen.slips, facts.mistake(seen.leaves)], seen.sure)
    return Finding(mended, seen.sure) if mended else None


def _agreed(choices: Sequence[dict[str, Slip]]) -> list[Slip]:
    """Of pairs that behave alike, the faults that all of them hold."""
    shared = [slip for name, slip in choices[0].items() if all(name in one for one in choices)]
    if len(shared) == 1:
        return [replace(shared[0], hint=f"{guesses.replaced(shared[0].hint)} {MORE}".strip())]
    return shared


def _recognised(facts: Facts) -> tuple[int | None, list[tuple[int, int]]]:
    """The known mistake that these results show, or else the pairs of them that may."""
    part, key, outcomes, spare = facts.part, facts.key, facts.outcomes, facts.seen.spare
    place = known.recognise(part, key, outcomes)
    fit = 0 if place is None else known.agreement(part, key, place, spare)
    varies = len(set(leaves(facts.results))) > 1
    may_pair = fit < 1 and (varies or part.kind != "function")  # any fault may give a constant
    pairs = known.recognise_pair(key, outcomes, spare) if may_pair else []
    if pairs or fit >= known.AGREES:
        return None if pairs else place, pairs
    is_strong = known.evidence([outcome.value for outcome in outcomes]) >= STRONG
    return None, known.recognise_pair(key, outcomes) if is_strong and place is None else []
