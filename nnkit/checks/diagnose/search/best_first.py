"""Try the likeliest edits first, and build on those that bring the results closer."""

import heapq
import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from nnkit.checks.diagnose import exhibit
from nnkit.checks.diagnose.diagnosis import Inspection
from nnkit.checks.diagnose.search import closeness, edits, repairs
from nnkit.checks.diagnose.search.alarm import Alarm
from nnkit.checks.diagnose.search.bench import Bench, Made, patches
from nnkit.checks.diagnose.search.edits.edit import Edit
from nnkit.checks.diagnose.search.pairing import Pairing
from nnkit.checks.diagnose.search.process import Job
from nnkit.checks.judge import failures
from nnkit.checks.probe import Outcome

MOST_TRIES = 6000
RIVAL_TRIES = 300  # after the first repair
MOST_EDITS = 3
BLIND = 2.0  # the dearest edit that is built on without any sign that it helps
ROUNDS = (1.5, 2.25, 2.7)  # pairs are foreseen when the single edits reach each of these costs
PAIRS = 300  # in a round
SECOND_FAULT = 1.6  # the dearest edit that is named when it mends only a part


@dataclass(frozen=True, eq=False)
class _State:
    """The answer after some edits, and how it does on the case that it is being tried on."""

    edits: Made
    focus: int
    outcome: Outcome
    closeness: float
    handicap: float = 0  # added to the cost of each further edit, to set its turn
    makes: int | None = None  # the known mistake that it has become


def search(job: Job, until: float) -> Iterator[Inspection]:
    """Ever better findings, until the clock reads `until`."""
    with Alarm() as alarm:
        if (bench := Bench(job, alarm)).failed:
            findings = [job.mended] if job.mended else _Search(bench).run(until)
            shown = exhibit.smallest(bench.failed)
            raised = shown.outcome.status == "raised"
            operands = bench.trial.operands(shown.place) if raised else ""
            for found in itertools.chain([Inspection()], findings):
                yield replace(found, spare=bench.spare(()), operands=operands)


class _Agenda:
    """Each state's further edits, all in the order of their turns."""

    def __init__(self, start: _State, menu: list[Edit]) -> None:
        self._queue: list[tuple[float, int, _State, list[Edit], int]] = []
        self._order = itertools.count()
        self.add(start, menu)

    def add(self, state: _State, menu: list[Edit], place: int = 0) -> None:
        if place < len(menu):
            turn = state.handicap + menu[place].cost
            heapq.heappush(self._queue, (turn, next(self._order), state, menu, place))

    def __iter__(self) -> Iterator[tuple[float, _State, Edit]]:
        while self._queue:
            turn, _, state, menu, place = heapq.heappop(self._queue)
            self.add(state, menu, place + 1)
            yield turn, state, menu[place]


class _Search:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.gauge = bench, closeness.Gauge(bench.part, bench.key)
        shown = exhibit.smallest(bench.failed)
        near = self.gauge.by_entries(shown.outcome, shown.place)
        self.start = _State((), shown.place, shown.outcome, near)
        place = bench.mistake(bench.unedited)
        self.is_known = place is not None and bench.makes((), place)
        self.halves = {n for pair in bench.pairs for n in pair if all(n in p for p in bench.pairs)}
        self.seen: set[object] = set()
        self.pairing, self.rounds = Pairing(bench), [] if bench.is_slow else list(ROUNDS)

    def run(self, until: float) -> Iterator[Inspection]:
        start, rounds = self.start, self.rounds
        reached = self.bench.trial.observe((), start.focus)
        if start.outcome.status == "returned" and not self.bench.is_slow:
            self.bench.trial.observe((), self.bench.richest.place)
        menu = edits.menu(self.bench.program, reached, start.outcome.status == "raised")
        # What follows a crash did not cause it.
        agenda = _Agenda(start, [edit for edit in menu if edit.early])
        found: list[repairs.Repair] = []
        tries, last_turn, promise = MOST_TRIES, float("inf"), 0.0
        for turn, state, edit in agenda:
            if not (tries := tries - 1) or turn > last_turn or time.time() > until:
                return
            if state is start and rounds and edit.cost > rounds[0]:
                del rounds[0]
                for cost, first, second in self.pairing.likeliest(PAIRS):
                    wait = max(cost + 0.2, turn) - second.cost
                    agenda.add(
                        replace(start, edits=(first,), closeness=closeness.KNOWN, handicap=wait),
                        [second],
                    )
            if edit in state.edits or not (child := self._try(state, edit)):
                continue
            if child.closeness == closeness.PASSES:
                found.append(repairs.Repair.of(self.bench, child.edits))
                rounds.clear()
                patience = 1 if found[-1].confirmed else 4
                last_turn = min(last_turn, turn + patience * repairs.RIVALS)
                tries = min(tries, patience * RIVAL_TRIES)
                yield repairs.told(self.bench, found)
                for made in self._simpler(child.edits, menu, until):
                    found.append(repairs.Repair.of(self.bench, made))
                    yield repairs.told(self.bench, found)
                continue
            if len(child.edits) < MOST_EDITS:
                agenda.add(child, menu)
            if not found and self._promise(child) > promise and self._keeps_running(child):
                promise = self._promise(child)
                yield Inspection((child.edits[0].slip(self.bench.program),), leaves=child.makes)

    def _simpler(self, made: Made, menu: list[Edit], until: float) -> Iterator[Made]:
        """Repairs that tell more than this one, though their turn may be far off."""
        bench, focus, others = self.bench, self.start.focus, list[Made]()
        for edit in made:
            rest = repairs.without(made, edit)
            # It may only have disabled some code, or have been made where it spoils another line.
            others += [
                (*rest, cut) for cut in menu if cut.cuts and repairs.covers(bench, cut, edit)
            ]
            others += [(one,) for one in menu if rest and edit.twin and one.twin == edit.twin]
        if not any(edit.cuts or repairs.is_evident(edit) for edit in made):
            others += [(cut,) for cut in menu if repairs.cuts_a_statement(cut)]
        if len(made) == 1 and not made[0].cuts:
            others += [(cut,) for cut in menu if repairs.cuts_downstream(bench, cut, made[0])]
        line, *apart = {bench.program.statement(edit.at[0]) for edit in made}
        if len(made) > 1 and not apart:  # a pair can come up before one edit that does its work
            cheaper = (one for one in menu if one.cost < sum(edit.cost for edit in made) + 0.5)
            others += [(one,) for one in cheaper if bench.program.statement(one.at[0]) is line]
        for other in others:
            if time.time() < until and self._is_new(sorted(map(id, other))):
                outcome = bench.trial.run(bench.trial.load(patches(other)), focus)
                if self.gauge(outcome, focus) == closeness.PASSES and bench.repairs(other):
                    yield other

    def _try(self, state: _State, edit: Edit) -> _State | None:
        """None unless the edit repairs the answer, or is worth building on."""
        made, trial = (*state.edits, edit), self.bench.trial
        if (answer := trial.load(patches(made))) is None:
            return None
        outcome = trial.run(answer, state.focus)
        if not state.edits and self.rounds and outcome.status == "returned":
            self.pairing.note(edit, answer)
        if outcome == state.outcome:
            return None
        near = self.gauge(outcome, state.focus)
        if near in (closeness.PASSES, closeness.KNOWN):
            outcomes = [trial.run(answer, place) for place in range(len(self.bench.key.cases))]
            if child := self._on_every_case(state, made, outcomes):
                return child
            near = self.gauge.by_entries(outcome, state.focus) if near == closeness.KNOWN else 0
        handicap = closeness.handicap(state.closeness, near, edit.cost)
        if near <= state.closeness or edit.destroys:
            stuck = outcome.status != "returned" and edit.cost > 1.2
            if state.edits or edit.cost > BLIND or near < int(state.closeness) or stuck:
                return None
            handicap = closeness.handicap(near, near, edit.cost)
        child = _State(made, state.focus, outcome, near, state.handicap + handicap)
        return child if self._is_new((state.focus, outcome)) else None

    def _on_every_case(self, state: _State, made: Made, outcomes: list[Outcome]) -> _State | None:
        bench = self.bench
        if not (failed := failures(bench.part, bench.key, outcomes)):
            repaired = _State(made, state.focus, outcomes[state.focus], closeness.PASSES)
            return repaired if bench.repairs(made) else None
        makes = None if made[-1].destroys else bench.mistake(outcomes)
        still = {failure.place for failure in failed}
        gained = state.focus not in still and still < {failure.place for failure in bench.failed}
        if (makes is None and not gained) or not self._is_new(outcomes):
            return None
        makes = makes if makes is not None and bench.makes(made, makes, share=1) else None
        focus = exhibit.smallest(failed).place
        near = self.gauge.by_entries(outcomes[focus], focus)
        # From one known mistake to another is often a step sideways.
        wait = 0.3 + 0.25 * made[-1].cost + (0 if gained else 0.7 * (self.is_known + len(made) - 1))
        return _State(made, focus, outcomes[focus], near, state.handicap + wait, makes)

    def _is_new(self, results: object) -> bool:
        before = len(self.seen)
        self.seen.add(repr(results))
        return len(self.seen) > before

    def _promise(self, state: _State) -> float:
        """How much a partial repair is worth telling; 0 if it may well be a fluke."""
        (edit, *more), start = state.edits, self.start
        if more or edit.destroys or "nan" in repr(state.outcome.value):  # any edit may end in nan
            return 0
        if state.makes in self.halves:
            return 40 - edit.cost
        revives = start.closeness < closeness.RETURNS and state.closeness >= closeness.RIGHT_FORM
        is_plain = revives and edit.kind.telling and edit.cost <= 1.2
        # Any other edit may fit by cutting out a fault that is unknown.
        if not (is_plain or edit.kind.slight) or edit.cost > SECOND_FAULT:
            return 0
        if state.makes is not None and not self.is_known and state.closeness >= start.closeness:
            return 30 - edit.cost
        return 10 - edit.cost if is_plain else 0

    def _keeps_running(self, state: _State) -> bool:
        """An edit that empties a loop can pass for a mistake that the student never made."""
        before, after = (self.bench.statements_run(e, self.start.focus) for e in ((), state.edits))
        return before <= after
