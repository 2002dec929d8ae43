"""Put an edited answer through all of its cases."""

import ast
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

from nnkit.checks.data import leaves, plain
from nnkit.checks.diagnose import known, scopes
from nnkit.checks.diagnose.search.alarm import Alarm
from nnkit.checks.diagnose.search.edits.edit import Edit
from nnkit.checks.diagnose.search.process import Job
from nnkit.checks.diagnose.search.program import Patch, Program
from nnkit.checks.diagnose.search.trial import SLOW, Trial
from nnkit.checks.exercise import Part
from nnkit.checks.judge import Failure, failures
from nnkit.checks.key import PartKey
from nnkit.checks.probe import Outcome, probe_part

Made = tuple[Edit, ...]

SECONDS = 0.2  # for all the cases of a part
SIBLINGS_SECONDS = 0.05
FAR_FETCHED = 2.1  # a cost


class Bench:
    def __init__(self, job: Job, alarm: Alarm) -> None:
        self.part, self.key, self.program = job.part, job.key, Program(job.code)
        self.trial = Trial(self.program, job.part, job.key, alarm)
        started = time.process_time()
        self.unedited = list(job.slow_outcomes) or self.trial.first_run()
        # A slow answer gets only a few runs, and they go to finding a repair, not to testing it.
        self.is_slow = bool(job.slow_outcomes) or time.process_time() - started > SLOW
        if self.is_slow:
            self.key = replace(self.key, spare=None)
        self.failed = failures(self.part, self.key, self.unedited)
        self.bits = known.evidence(self.key.expected)
        self.outcomes, self.spare = cache(self._outcomes), cache(self._spare)
        self.statements_run = cache(self._statements_run)
        self._others, self._siblings = job.siblings, cache(self._compared)
        self._before: dict[str, list[Outcome]] = {}
        self._given = set(leaves(plain(self.key.cases)))

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The known mistakes that together give the answer's results."""
        return known.recognise_pair(self.key, self.unedited, self.spare(()))

    @property
    def richest(self) -> Failure:
        """On a small case, some lines never run, and many edits do nothing or the same."""
        return max(self.failed, key=lambda one: (known.evidence(one.expected), one.place))

    def repairs(self, made: Made) -> bool:
        """Whether these edits pass the real check, and break no part that passed."""
        cost = sum(edit.cost for edit in made)
        plausible = self.bits > 1.1 * cost
        if self.key.spare:  # failures there may come from a fault that no visible case shows
            wrong = self._wrong_on_spare(made)
            helps = 3 * wrong <= self._wrong_on_spare(())
            plausible = not wrong or (plausible and (cost <= 1.2 or helps))
        return plausible and self._passes(made, self.part, self.key) and self._harmless(made)

    def confirms(self, made: Made) -> bool:
        """Whether a repair holds on the key's spare cases too."""
        return not self._wrong_on_spare(made)

    def mends_too(self, made: Made) -> tuple[str, ...]:
        """The labels of the answer's other parts that pass with this repair."""
        return tuple(label for label, (_, after) in self._siblings(made).items() if not after)

    def is_narrow(self, made: Made) -> bool:
        """Whether a repair may suit only what this part looks at, to judge by the other parts.

        It then spoils a case of theirs; or they go on failing, and it is far-fetched or only had
        to end a crash.
        """
        crashed = all(failure.outcome.status == "raised" for failure in self.failed)
        is_weak = crashed or max(edit.cost for edit in made) > FAR_FETCHED
        return any(
            after if is_weak else after - before for before, after in self._siblings(made).values()
        )

    def is_natural(self, made: Made) -> bool:
        """A repair that switches code off, or divides by 0, works under a false name."""
        if self.is_slow:
            return True
        if self._shuts_a_branch(made) or self._freezes_a_test(made) or self._cuts_off(made):
            return False
        return not self.trial.divides_by_zero(patches(made)) or self.trial.divides_by_zero([])

    def _cuts_off(self, made: Made) -> bool:
        """Whether it takes away the last use of an argument that the task needs."""
        before, after = self.program.functions[0], self.program.patched(patches(made))[0]
        needed = {one.arg for one in before.args.args} - set(self.key.idle)
        return bool(needed & (scopes.read(before) - scopes.read(after)))

    def _freezes_a_test(self, made: Made) -> bool:
        places = [node for edit in made if not edit.cuts for node, _ in edit.patches]
        around = {one for node in places for one in (node, *self.program.ancestors(node))}
        return any(
            len(self.trial.truths(patches(made), test)) == 1 < len(self.trial.truths([], test))
            for test in around
            if isinstance(test, ast.Compare) or isinstance(getattr(test, "op", None), ast.Not)
        )

    def _shuts_a_branch(self, made: Made) -> bool:
        written = {node for edit in made for node, _ in edit.patches}
        branches = {one.body[0] for one in self.program.nodes(ast.If)} - written
        branches = {one for one in branches if not written & set(self.program.ancestors(one))}
        for place in range(len(self.key.cases)):
            if branches:
                branches -= self.statements_run(made, place)
        return any(
            branches & self.statements_run((), n) for n in range(len(self.key.cases)) if branches
        )

    def mistake(self, outcomes: Sequence[Outcome]) -> int | None:
        """The known mistake that these show. One that only echoes its input proves nothing."""
        place = known.recognise(self.part, self.key, outcomes)
        if place is None:
            return None
        results = [outcome.value for outcome in outcomes]
        if spare := self.key.spare:  # it is for `makes` to see that those fit too
            results += [outcome.value for outcome in spare.mistakes[place].outcomes]
        given = self._given.union(leaves(plain(spare.cases)) if spare else ())
        varied = len(set(leaves(results))) > 1 and known.evidence(results) >= 9
        return place if varied and (set(leaves(results)) - given or self.bits < 25) else None

    def makes(self, made: Made, place: int, share: float = known.AGREES) -> bool:
        """Whether the spare cases bear out that the edited answer is this known mistake."""
        return known.agreement(self.part, self.key, place, self.spare(made)) >= share

    def _statements_run(self, made: Made, place: int) -> set[ast.stmt]:
        return set(map(self.program.statement, self.trial.observe(patches(made), place)))

    def _harmless(self, made: Made) -> bool:
        return all(before or not after for before, after in self._siblings(made).values())

    def _compared(self, made: Made) -> dict[str, tuple[set[int], set[int]]]:
        """The cases that each other part fails, without these edits and with them."""
        found = {}
        for part, key in self._others:
            if part.label not in self._before:
                self._before[part.label] = self._probe((), part, key)
            if all(outcome.status != "timeout" for outcome in self._before[part.label]):
                runs = self._before[part.label], self._probe(made, part, key)
                before, after = ({one.place for one in failures(part, key, did)} for did in runs)
                found[part.label] = before, after
        return found

    def _outcomes(self, made: Made) -> list[Outcome]:
        answer = self.trial.load(patches(made))
        return [self.trial.run(answer, place) for place in range(len(self.key.cases))]

    def _spare(self, made: Made) -> tuple[Outcome, ...]:
        if not self.key.spare:
            return ()
        return tuple(self.trial.run_all(patches(made), self.key.spare.cases, SECONDS))

    def _wrong_on_spare(self, made: Made) -> int:
        return len(failures(self.part, self.key.spare, self.spare(made))) if self.key.spare else 0

    def _passes(self, made: Made, part: Part, key: PartKey) -> bool:
        return not failures(part, key, self._probe(made, part, key))

    def _probe(self, made: Made, part: Part, key: PartKey) -> list[Outcome]:
        # By the real probe, which also refuses an edit that calls the library.
        names = {part.answer: self.trial.load(patches(made))}
        seconds = SECONDS if part is self.part else SIBLINGS_SECONDS
        return probe_part(replace(part, seconds=seconds), names, key.cases)


def patches(made: Sequence[Edit]) -> list[Patch]:
    return [patch for edit in made for patch in edit.patches]
