"""Look at the code in a student's notebook, for a short time."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from nnkit.checks.diagnose import expressions, reading, source
from nnkit.checks.diagnose.diagnosis import Inspection
from nnkit.checks.diagnose.search import process
from nnkit.checks.exercise import Exercise, Part
from nnkit.checks.judge import failures
from nnkit.checks.key import Key, PartKey
from nnkit.checks.probe import Outcome, probe_part

SECONDS = 1.2  # for all the parts of one check
OVERTIME = 0.6  # where the answer itself has used up all of those, as an endless loop does
SLOW_SHARE = 1 / 6  # of them; a probe that took longer is not repeated by the search
FIRST_SHARE = 0.6  # of the time left, for an answer that has others waiting behind it


class CodeInspector:
    """Serves one check, and shares its time among the parts that fail."""

    def __init__(
        self,
        namespace: Mapping[str, object],
        exercises: Mapping[str, Exercise],
        key: Key,
        seconds: float = SECONDS,
    ) -> None:
        self._namespace = namespace
        self._parts = [
            pair
            for name in exercises.keys() & key.exercises.keys()
            for pair in zip(exercises[name], key.exercises[name].parts, strict=False)
        ]
        self._mended: dict[tuple[str, str], Inspection] = {}  # by another part's repair
        self._seen: dict[tuple[str, str], Inspection] = {}
        self._due = time.monotonic() + seconds
        self._slow = time.thread_time() + SLOW_SHARE * seconds
        self._overtime = min(seconds, OVERTIME)

    @cached_property
    def _was_slow(self) -> bool:
        return time.thread_time() > self._slow

    @cached_property
    def _deadline(self) -> float:
        now = time.monotonic()
        return self._due if now < self._due else now + self._overtime

    def __call__(
        self, part: Part, key: PartKey, did: Sequence[Outcome], waiting: int
    ) -> Inspection:
        if part.kind != "function":
            line, cell = source.assignment(part.answer, self._namespace)
            seen = Inspection()
            if part.kind == "expression":
                answer = self._namespace[part.answer]
                seen = expressions.inspect(part, key, answer, cell, self._deadline)
            return replace(seen, body=(line,) if line else ())
        code = source.gather(part.answer, self._namespace, self._is_right)
        if code is None:
            return Inspection()
        left = self._deadline - time.monotonic()
        siblings = [pair for pair in self._parts if pair[0].answer == part.answer]
        others = [pair for pair in siblings if pair[0] is not part]
        job = process.Job(code, part, key, others, self._mended.get((part.answer, part.label)))
        if not others and self._was_slow and all(one.status == "returned" for one in did):
            job = replace(job, slow_outcomes=did)
        found = process.search(job, left * (FIRST_SHARE if waiting else 1))
        self._mended |= {(part.answer, label): found for label in found.mends_too}
        noticed = reading.notice(code, key.idle, any(one.status == "timeout" for one in did))
        seen = replace(found, has_code=True, noticed=noticed, body=reading.whole_body(code))
        self._seen[part.answer, part.label] = seen
        return seen

    def revised(self, part: Part) -> Inspection | None:
        name = part.answer, part.label
        own, wider = self._seen.get(name), self._mended.get(name)
        if own and wider and len(wider.mends_too) > len(own.mends_too):
            return replace(own, slips=wider.slips, complete=True, sure=True, leaves=None)
        return None

    def _is_right(self, name: str) -> bool:
        asking = [(part, key) for part, key in self._parts if part.answer == name]
        return bool(asking) and not any(
            failures(part, key, probe_part(replace(part, seconds=0.1), self._namespace, key.cases))
            for part, key in asking
        )
