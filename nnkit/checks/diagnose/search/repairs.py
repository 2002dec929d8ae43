"""Choose among the edits that work, and say what they show."""

import ast
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nnkit.checks.data import close
from nnkit.checks.diagnose import guesses, known, scopes
from nnkit.checks.diagnose.clues import same_form
from nnkit.checks.diagnose.diagnosis import Inspection, Slip
from nnkit.checks.diagnose.search import syntax
from nnkit.checks.diagnose.search.bench import Bench, Made
from nnkit.checks.diagnose.search.edits import state, variables
from nnkit.checks.diagnose.search.edits.edit import Edit
from nnkit.checks.judge import MISMATCH, Failure, failures

RIVALS = 0.45  # a repair that costs no more than this above the best is as likely to be the fault
UNCONFIRMED = 3.0
MASKED = 2.0  # the cost below which an edit is believed with no result to show for it
PLAIN = 1.35  # and below which a fault of Python is, whatever else was changed
EVIDENT = 1.7  # and below which one is, though a cut would do as well
BELIEVED = 3.4  # edits that cost more than this together may only undo each other's harm
ENTANGLED = 3.0  # or than this, if they are in one statement
ANY_TWO = 4.2  # and than this, though each leaves a known mistake, if one of them is masked
RESETS = state.PILES_UP, state.NO_RESET


@dataclass(frozen=True)
class Repair:
    edits: Made
    confirmed: bool

    @classmethod
    def of(cls, bench: Bench, made: Made) -> "Repair":
        """Less any edit that it can do without."""
        confirmed = bench.confirms(made) and bench.is_natural(made)
        for edit in made if len(made) > 1 else ():
            fewer = without(made, edit)
            passes = not failures(bench.part, bench.key, bench.outcomes(fewer))
            if passes and (not confirmed or bench.confirms(fewer)):
                return cls.of(bench, fewer)
        return cls(made, confirmed)

    @property
    def cost(self) -> float:
        return sum(edit.cost + 0.5 for edit in self.edits) + UNCONFIRMED * (not self.confirmed)


def told(bench: Bench, repairs: Sequence[Repair]) -> Inspection:
    needed = [one for one in repairs if not any(_cuts_out(bench, by, one) for by in repairs)]
    best, *others = sorted(needed or repairs, key=lambda repair: repair.cost)
    rivals = [one.edits for one in others if one.cost <= best.cost + RIVALS]
    slips = []
    for edit in best.edits:
        # A sign, say, can be put right on either of two lines.
        rest = set(best.edits) - {edit}
        stand_ins = [one for made in rivals if len(own := set(made) - rest) == 1 for one in own]
        lines = [line for one in [edit, *stand_ins] for line in one.slip(bench.program).lines]
        slip = _named(bench, edit, edit.slip(bench.program, stand_ins), best)
        slips.append(replace(slip, lines=tuple(dict.fromkeys(lines))))
    if _is_rewrite(bench, best, slips):
        pairs = zip(best.edits, slips, strict=True)
        slips = [
            slip if slip.telling and edit.cost < PLAIN else _unnamed(edit, slip)
            for edit, slip in pairs
        ]
    if not best.confirmed:  # a second fault may show on the spare cases, or it may be a fluke
        is_cheap = sum(edit.cost for edit in best.edits) < PLAIN
        slips = [replace(one, name=one.name if is_cheap else "", telling=False) for one in slips]
    if not all(slip.telling for slip in slips) and bench.is_narrow(best.edits):
        slips = [slip if slip.telling else replace(slip, name="") for slip in slips]
    bits = bench.bits + (known.evidence(bench.key.spare.expected) if bench.key.spare else 0)
    sure = best.confirmed and bits > 2 + 1.6 * best.cost
    is_likely = sum(edit.cost for edit in best.edits) < ANY_TWO
    are_two = len(slips) == 2 and is_likely and not _is_nested(bench, best.edits)
    masked = are_two and any(_is_masked(bench, *one) for one in zip(best.edits, slips, strict=True))
    labels = bench.mends_too(best.edits) if sure and all(slip.name for slip in slips) else ()
    return Inspection(tuple(slips), complete=True, sure=sure, masked=masked, mends_too=labels)


def _unnamed(edit: Edit, slip: Slip) -> Slip:
    # To put another variable in its place goes round a piece of code, and says nothing of it.
    return Slip("", lines=slip.lines[:1], piece="" if edit.kind in variables.VALUES else slip.piece)


def covers(bench: Bench, cut: Edit, edit: Edit) -> bool:
    """Whether `cut` takes away code round a place that `edit` changes."""
    places = [node for node, _ in edit.patches]
    around = {above for node in places for above in bench.program.ancestors(node)}
    around |= set() if edit.cuts else set(places)
    return cut.cuts and all(node in around for node, _ in cut.patches)


def cuts_a_statement(edit: Edit) -> bool:
    return edit.cuts and all(isinstance(node, ast.stmt) for node, _ in edit.patches)


def cuts_downstream(bench: Bench, cut: Edit, edit: Edit) -> bool:
    """Whether `cut` drops a use of the variable that `edit` may only have made harmless."""
    changed, (piece, _) = bench.program.statement(edit.at[0]), cut.patches[0]
    if not cut.cuts or cut.kind.slight or not isinstance(piece, ast.BinOp):
        return False
    if (edit.kind.telling and edit.kind not in RESETS) or bench.program.statement(piece) is changed:
        return False
    lost = scopes.read(piece) - scopes.read(cut.patches[0][1]())
    return bool(lost & syntax.written(changed))


def _cuts_out(bench: Bench, by: Repair, repair: Repair) -> bool:
    """Code that a right answer can do without is the fault, however else it can be disabled."""
    cuts, edits = set(by.edits) - set(repair.edits), set(repair.edits) - set(by.edits)
    if not by.confirmed or len(cuts) != 1:
        return False
    (cut,) = cuts
    if len(by.edits) == len(repair.edits) == 1 and cuts_downstream(bench, cut, repair.edits[0]):
        return not repair.edits[0].cuts
    if any(_is_no_fluke(bench, one) for one in edits):
        return False
    if len(by.edits) == 1 and cuts_a_statement(cut) and not any(edit.cuts for edit in edits):
        return bool(edits)
    return bool(edits) and all(covers(bench, cut, edit) for edit in edits)


def is_evident(edit: Edit) -> bool:
    """A dear edit of this sort can be made almost anywhere, and so may switch a call off."""
    return edit.kind.telling and edit.cost < EVIDENT


def _is_no_fluke(bench: Bench, edit: Edit) -> bool:
    """A formula that grows by several terms and comes right has not just been switched off."""
    (node, make), *more = edit.patches
    is_tested = any(isinstance(above, ast.Compare) for above in bench.program.ancestors(node))
    if more or is_tested or not isinstance(node, ast.expr):
        return is_evident(edit)
    before, after = (sum(isinstance(n, ast.BinOp) for n in ast.walk(one)) for one in (node, make()))
    return is_evident(edit) or after > before + 1


def _is_rewrite(bench: Bench, repair: Repair, slips: Sequence[Slip]) -> bool:
    """Enough edits turn any formula into the right one, and then say nothing of its fault."""
    names = {slip.name for slip in slips}
    if len(slips) < 2:
        return False
    are_known = names.isdisjoint(edit.slip(bench.program).name for edit in repair.edits)
    if any(_spoils_form(bench, edit) for edit in repair.edits) or _is_detour(bench, repair):
        return True
    if not are_known and all(_transposes(edit) for edit in repair.edits):
        return True
    most, lines = BELIEVED, [bench.program.statement(edit.at[0]) for edit in repair.edits]
    if len(set(lines)) == 1:
        # A judge finds something to say of any formula, half rewritten.
        most, are_known = ENTANGLED, names <= {mistake.name for mistake in bench.key.mistakes}
    return len(names) > 2 or (sum(edit.cost for edit in repair.edits) > most and not are_known)


def _transposes(edit: Edit) -> bool:
    """Two of these turn a table round and back, to get past a fault in between."""
    node, make = edit.patches[0]
    made = make() if isinstance(node, ast.expr) else node
    return ast.unparse(made).count(".T") > ast.unparse(node).count(".T")


def _is_detour(bench: Bench, repair: Repair) -> bool:
    """The judge names a fault, but other ones after either edit alone."""

    def judged(failed: Sequence[Failure]) -> set[str]:
        faults = [one for failure in failed if (one := failure.fault) and one != MISMATCH]
        return {one.name for one in faults if not known.is_measurement(one)}

    before = judged(bench.failed)
    after = (judged(failures(bench.part, bench.key, bench.outcomes((e,)))) for e in repair.edits)
    return bool(before) and all(names and names.isdisjoint(before) for names in after)


def _spoils_form(bench: Bench, edit: Edit) -> bool:
    """To mend one of two faults does not put the result out of shape. Half of a detour does."""
    results = zip(bench.unedited, bench.outcomes((edit,)), bench.key.expected, strict=True)
    return any(
        after.status == "returned"
        and same_form(before.value, right) > same_form(after.value, right)
        for before, after, right in results
    )


def _is_masked(bench: Bench, edit: Edit, slip: Slip) -> bool:
    """Whether this is a fault of its own, though to mend it alone changes no result."""
    alone = bench.outcomes((edit,))
    spares_input = [one.changed for one in alone] != [one.changed for one in bench.unedited]
    is_known = slip.name != edit.slip(bench.program).name
    # Another variable may just stand in for one that the other edit has spoilt.
    is_own = spares_input or (
        edit.kind not in variables.VALUES and (is_known or edit.cost < MASKED)
    )
    after, before = ([one.value for one in did] for did in (alone, bench.unedited))
    return is_own and close(after, before)


def _is_nested(bench: Bench, made: Made) -> bool:
    """Whether one edit changes a piece of the expression that another changes."""
    places = [[node for node, _ in edit.patches if isinstance(node, ast.expr)] for edit in made]
    return any(
        outer in (inner, *bench.program.ancestors(inner)) and not hasattr(outer, "elts")
        for first, second in itertools.permutations(places, 2)
        for outer, inner in itertools.product(first, second)
    )


def _named(bench: Bench, edit: Edit, slip: Slip, repair: Repair) -> Slip:
    """In the course's words, if the answer with only this fault left is a known mistake."""
    others = without(repair.edits, edit)
    if not others or slip.telling or (edit.twin and others[0].twin == edit.twin):
        return slip
    outcomes = bench.outcomes(others)
    place = known.recognise(bench.part, bench.key, outcomes)
    # Half of one change may happen to be a known mistake, which the student has not made.
    if _is_nested(bench, repair.edits) and not any(place in pair for pair in bench.pairs):
        return slip
    runs = any(outcome.status == "returned" for outcome in outcomes)
    if place is not None and runs and bench.makes(others, place):
        mistake = bench.key.mistakes[place]
        cause = f"{slip.name}. {slip.hint}" if guesses.is_cause(slip, mistake.hint) else ""
        hint = guesses.replaced(mistake.hint, cause)
        return replace(slip, name=mistake.name, hint=hint)
    faults = (failure.fault for failure in failures(bench.part, bench.key, outcomes))
    return known.in_judges_words(next(filter(None, faults), None), slip)


def without(made: Made, edit: Edit) -> Made:
    return tuple(other for other in made if other is not edit)
