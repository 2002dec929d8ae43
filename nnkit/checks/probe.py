"""Call an answer on chosen inputs, and report what happened as plain data."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from nnkit.checks.data import Case, Plain, close, plain
from nnkit.checks.exercise import Exercise, Part
from nnkit.checks.guard import Guard, OutOfTime, students_line

Status = Literal["returned", "raised", "timeout", "delegated", "blank", "missing"]

MAX_MESSAGE = 400


@dataclass(frozen=True)
class Outcome:
    """What an answer did on one case."""

    status: Status
    value: Plain = None
    message: str = ""  # the exception, or the name of the function that did the work
    line: str = ""
    printed: str = ""
    changed: list[str] = field(default_factory=list)  # inputs that were changed in place

    def to_data(self) -> dict[str, Plain]:
        filled = {name: part for name, part in vars(self).items() if part}
        return {**filled, "value": self.value}

    @classmethod
    def from_data(cls, data: Any) -> "Outcome":
        """Read an outcome that may be forged; ValueError unless it is bounded and well formed."""
        if not isinstance(data, dict) or not data.keys() <= {f.name for f in fields(cls)}:
            raise ValueError("not an outcome")
        outcome = cls(**{name: plain(data.get(name)) for name in {"status", *data}})
        if outcome.status not in get_args(Status) or not isinstance(outcome.changed, list):
            raise ValueError("not an outcome")
        texts = outcome.message, outcome.line, outcome.printed, *outcome.changed
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("not an outcome")
        return outcome


def probe(
    exercise: Exercise, namespace: Mapping[str, object], cases: Sequence[Sequence[Case]]
) -> list[list[Outcome]]:
    """An outcome for each case of each part, from the answers in `namespace`."""
    return [probe_part(part, namespace, own) for part, own in zip(exercise, cases, strict=True)]


def probe_part(part: Part, namespace: Mapping[str, object], cases: Sequence[Case]) -> list[Outcome]:
    if part.answer not in namespace:
        return [Outcome("missing")] * len(cases)
    answer = namespace[part.answer]
    if _is_placeholder(answer):
        return [Outcome("blank")] * len(cases)
    guard = Guard(part.seconds, part.forbid)
    if part.kind == "function" and callable(answer):
        answer = guard.watch(answer)
    outcomes: list[Outcome] = []
    for case in cases:
        hung = outcomes and outcomes[-1].status == "timeout"
        outcomes.append(Outcome("timeout") if hung else _try(part, answer, case, guard))
    return outcomes


def _try(part: Part, answer: object, case: Case, guard: Guard) -> Outcome:
    inputs = copy.deepcopy(case)
    try:
        result, after = guard.run(lambda: (plain(part.probe(answer, **inputs)), plain(inputs)))
    except KeyboardInterrupt:
        raise
    except OutOfTime as error:
        return Outcome("timeout", line=students_line(error), printed=guard.printed)
    except BaseException as error:
        if type(error) is NotImplementedError and not error.args:
            return Outcome("blank", line=students_line(error))
        message = f"{type(error).__name__}: {error}"[:MAX_MESSAGE]
        return Outcome("raised", None, message, students_line(error), guard.printed)
    if guard.delegated:
        return Outcome("delegated", message=guard.delegated)
    changed = [name for name in case if not close(after[name], plain(case[name]), 0, 0)]
    return Outcome("returned", result, printed=guard.printed, changed=changed)


def _is_placeholder(answer: object) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list | tuple):
        return any(part is ... for part in answer)
    return answer is ...
