"""Run the student's functions, edited or not, as fast as can be."""

import ast
import copy
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

import numpy as np

from nnkit import units
from nnkit.checks.data import Case, Plain, plain
from nnkit.checks.diagnose.search import crash, syntax
from nnkit.checks.diagnose.search.alarm import Alarm
from nnkit.checks.diagnose.search.program import Patch, Program, Sample
from nnkit.checks.exercise import Part
from nnkit.checks.guard import OutOfTime
from nnkit.checks.key import PartKey
from nnkit.checks.probe import MAX_MESSAGE, Outcome

FILE = "<edited>"
LEAST_SECONDS = 0.004
SLOW = 0.15  # seconds, for all the cases
SLOWER = 4  # how many times longer than the student's own an edited answer may take


def _floats(value: Any) -> Any:
    if isinstance(value, list) and any(isinstance(item, np.ndarray) for item in value):
        return [_floats(item) for item in value]
    return np.array(value, dtype=float)


TOOLS = np, units.augment, units.sigmoid, copy.deepcopy, _floats


class Trial:
    def __init__(self, program: Program, part: Part, key: PartKey, alarm: Alarm) -> None:
        self.program, self.part, self.alarm = program, part, alarm
        tools = {f"_edit_{name}": tool for name, tool in zip(syntax.TOOLS, TOOLS, strict=True)}
        self._names = {**program.code.values, **tools, "__name__": "__main__"}
        self._mutable = {
            name: value
            for name, value in program.code.values.items()
            if isinstance(value, list | dict | set | np.ndarray)
        }
        tops = (one.owner or one.node for one in program.definition.values())
        self._compiled: dict[ast.stmt, CodeType] = {top: _compiled(top) for top in tops}
        for node in program.nodes(ast.Import, ast.ImportFrom):  # too slow for a trial's time
            with suppress(ImportError):
                exec(_compiled(node), {})
        self._cases = [pickle.dumps(case) for case in key.cases]
        self._seconds = [SLOW] * len(key.cases)

    def load(self, patches: Sequence[Patch]) -> Any:
        """The answer with these patches; None if they make no Python."""
        try:
            return self._define(self.program.patched(patches))
        except Exception:
            return None

    def run(self, answer: Callable[..., object], place: int) -> Outcome:
        return self._run(answer, self._cases[place], self._seconds[place])

    def run_all(
        self, patches: Sequence[Patch], cases: Sequence[Case], seconds: float
    ) -> list[Outcome]:
        """On other cases than the key's, which share the `seconds`."""
        answer, until = self.load(patches), time.process_time() + seconds
        return [
            self._run(answer, pickle.dumps(case), left)
            if (left := until - time.process_time()) > 0
            else Outcome("timeout")
            for case in cases
        ]

    def first_run(self) -> list[Outcome]:
        """The unedited answer on every case. It sets the time that its edits are given.

        Of a slow answer, the first results stand in for the rest.
        """
        answer, until = self.load([]), time.process_time() + SLOW
        outcomes: list[Outcome] = []
        for place in range(len(self._cases)):
            if time.process_time() > until and outcomes[-1].status == "returned":
                outcomes.append(outcomes[-1])
                continue
            started, self._seconds[place] = time.process_time(), 0.04 if _hung(outcomes) else 0.15
            outcomes.append(self.run(answer, place))
            took = time.process_time() - started
            finished = outcomes[-1].status == "returned"
            self._seconds[place] = max(LEAST_SECONDS, SLOWER * took) if finished else 0.03
        return outcomes

    def divides_by_zero(self, patches: Sequence[Patch]) -> bool:
        answer = self.load(patches)
        with np.errstate(divide="raise"):
            outcomes = [self.run(answer, place) for place in range(len(self._cases))]
        return any(outcome.message.startswith("FloatingPointError") for outcome in outcomes)

    def observe(self, patches: Sequence[Patch], place: int) -> set[ast.AST]:
        """Note the kind of each value on one case. Gives the expressions that were reached."""
        program, nodes = self.program, self.program.values()
        reached: set[ast.AST] = set()

        def enter(number: int) -> int:
            reached.add(nodes[number])
            return number

        def leave(number: int, value: object) -> object:
            if _tells_more(value, program.samples.get(nodes[number])):
                program.samples[nodes[number]] = Sample.of(value)
            return value

        def note_variables(frame: FrameType, event: str, _: object) -> Any:
            frame.f_trace_lines = False
            for name, value in frame.f_locals.items() if event == "return" else ():
                program.variables.setdefault(name, Sample.of(value))
            return note_variables if frame.f_code.co_filename == FILE else None

        answer, inputs = self._watched(enter, leave, patches), pickle.loads(self._cases[place])
        with suppress(BaseException):
            sys.settrace(note_variables)
            self.alarm.within(0.03, lambda: self.part.probe(answer, **inputs))
        sys.settrace(None)
        return reached

    def operands(self, place: int) -> str:
        """Of the expression in which the unedited answer raises on this case."""
        nodes, begun, values = self.program.values(), list[int](), dict[ast.AST, str]()

        def enter(number: int) -> int:
            begun.append(number)
            return number

        def leave(number: int, value: object) -> object:
            while begun.pop() != number:  # an exception has been caught on the way
                pass
            values[nodes[number]] = crash.described(value)
            return value

        answer, inputs = self._watched(enter, leave, []), pickle.loads(self._cases[place])
        with suppress(BaseException):
            self.alarm.within(0.03, lambda: self.part.probe(answer, **inputs))
        node = nodes[begun[-1]] if begun else None
        # Otherwise a statement raised, in a helper or a loop that this has begun.
        is_own = isinstance(node, ast.Call) and syntax.called(node) in self.program.defined
        is_whole = isinstance(node, ast.BinOp | ast.Compare | ast.Call | ast.Subscript)
        return crash.operands(node, values) if node and is_whole and not is_own else ""

    def truths(self, patches: Sequence[Patch], test: ast.AST) -> set[bool]:
        """The values that a condition or a mask takes, over all the cases."""
        seen: set[bool] = set()

        def note(value: Any) -> Any:
            seen.update(np.asarray(value, dtype=bool).ravel().tolist())
            return value

        self._names["_note"] = note
        answer = self.load([(test, partial(syntax.fill, "_note(A)", A=test)), *patches])
        for place in range(len(self._cases)):
            if len(seen) < 2:
                self.run(answer, place)
        return seen

    def _run(self, answer: Callable[..., object], case: bytes, seconds: float) -> Outcome:
        inputs = pickle.loads(case)
        try:
            value = self.alarm.within(seconds, lambda: plain(self.part.probe(answer, **inputs)))
        except OutOfTime:
            return Outcome("timeout")
        except BaseException as error:
            return Outcome("raised", message=f"{type(error).__name__}: {error}"[:MAX_MESSAGE])
        with suppress(Exception):  # the answer may have put anything into its input
            if pickle.dumps(inputs) == case:
                return Outcome("returned", value)
        before = _given(case)
        changed = [name for name in before if _differs(inputs[name], before[name])]
        return Outcome("returned", value, changed=changed)

    def _watched(
        self,
        enter: Callable[[int], int],
        leave: Callable[[int, object], object],
        patches: Sequence[Patch],
    ) -> Any:
        """The answer, telling the number of each of its `values` before and after."""
        watched = [
            (node, partial(syntax.fill, f"_leave(_enter({number}), A)", A=node))
            for number, node in enumerate(self.program.values())
        ]
        self._names |= {"_enter": enter, "_leave": leave}
        return self.load([*watched, *patches])

    def _define(self, functions: Sequence[ast.FunctionDef]) -> Any:
        names = self._names | copy.deepcopy(self._mutable) if self._mutable else dict(self._names)
        now: dict[ast.stmt, ast.stmt] = dict(zip(self.program.functions, functions, strict=True))
        for top in reversed(self._compiled):  # a helper may be a decorator, a default or a base
            made = now.get(top, top)
            if isinstance(top, ast.ClassDef):
                made = syntax.but(top, body=[now.get(one, one) for one in top.body])
            exec(self._compiled.get(made) or _compiled(made), names)
        return names[self.program.code.answer]


@lru_cache(maxsize=64)
def _given(case: bytes) -> Plain:
    return plain(pickle.loads(case))


def _compiled(statement: ast.stmt) -> CodeType:
    return compile(ast.Module([statement], []), FILE, "exec")


def _tells_more(value: object, before: Sample | None) -> bool:
    if before and isinstance(value, np.ndarray):
        return before.kind == "array" and max(before.shape) <= 1 < value.size
    return not before or (isinstance(value, int | np.integer) and bool(value < 0))


def _differs(after: object, before: object) -> bool:
    try:
        return bool(plain(after) != before)
    except ValueError:
        return True


def _hung(outcomes: Sequence[Outcome]) -> bool:
    return any(outcome.status == "timeout" for outcome in outcomes)
