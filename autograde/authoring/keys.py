"""Run the reference solution and the known mistakes, and keep what they did as keys."""

import ast
import contextlib
import dataclasses
import hashlib
import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from nbformat import NotebookNode
from nbgrader import utils

from autograde import answers
from autograde.authoring import pairs, rounding
from autograde.authoring.combine import combined, distance
from autograde.authoring.sealing import sealed
from autograde.course import CourseError
from nnkit.checks import exercise
from nnkit.checks.assess import assess
from nnkit.checks.data import Case, Plain, close, decode, encode, plain, size
from nnkit.checks.diagnose.known import evidence, same_outcomes
from nnkit.checks.diagnose.reading import idle_arguments
from nnkit.checks.diagnose.symptoms import measure
from nnkit.checks.exercise import Part
from nnkit.checks.judge import failures
from nnkit.checks.key import KEY_FILE, ExerciseKey, Key, KnownMistake, PartKey
from nnkit.checks.probe import Outcome, probe_part
from nnkit.handin.ban import forbids_nothing

Namespace = dict[str, Any]

WEAK = 70  # bits of evidence, below which an edit may fit the visible cases by luck
SMALL = 200  # numbers in a case
FEWEST_SPARE, MOST_SPARE = 4, 16
CHECK_CELL = """\
### BEGIN HIDDEN TESTS
check.add_hidden_probes()
### END HIDDEN TESTS
check("{}")"""


class KeyMaker:
    """The keys of the assignment in `folder`, whose solution notebooks hold `cells`."""

    def __init__(self, folder: Path, cells: Sequence[NotebookNode]) -> None:
        self.name = folder.name
        self.folder = folder
        try:
            self.exercises = exercise.load(folder)
            self.private = answers.load(folder)
        except CourseError:
            raise
        except Exception as error:
            raise self._error(f"probes.py or private.py cannot be read: {error!r}") from error
        self._exposed: set[answers.Answer] = set()
        for name in {n for parts in self.exercises.values() for p in parts for n in p.forbid}:
            if forbids_nothing(name):
                raise self._error(f"`forbid` names {name!r}, but no Python code has that name.")
        self.points = self._points(cells)
        self.reference = self.run(cells)

    def visible(self, *, paired: bool = True) -> Key:
        """The key that students get."""
        key = self._key(lambda part: self._visible(part, paired))
        for mistake in self.private.mistakes:
            if mistake not in self._exposed:
                raise self._error(
                    f"the mistake {mistake.name!r} in {mistake.answer} passes every visible case. "
                    "Add a case that exposes it."
                )
        return key

    def hidden(self, seed: str) -> Key:
        return self._key(lambda part: self._expected(part, self._draw(part, seed)))

    def try_right_answers(self, key: Key) -> None:
        for right in self.private.right:
            namespace = self.typed(right)
            for part, own in self.pairs(key):
                if part.answer == right.answer and (why := fails(part, own, namespace)):
                    raise self._error(f"the right answer {right.name} is rejected: {why}")

    def try_blank(self, key: Key, released: Sequence[NotebookNode]) -> None:
        namespace = self.run(released, NotImplementedError)
        for part, own in self.pairs(key):
            if not fails(part, own, namespace):
                raise self._error(
                    f"{part.label} passes in the released notebook. "
                    "Is its solution outside the BEGIN SOLUTION and END SOLUTION lines?"
                )

    def pairs(self, key: Key) -> list[tuple[Part, PartKey]]:
        return [
            pair
            for name, parts in self.exercises.items()
            for pair in zip(parts, key.exercises[name].parts, strict=True)
        ]

    def run(self, cells: Sequence[NotebookNode], *harmless: type[Exception]) -> Namespace:
        """What the answer cells and the read-only cells define. Figures and demos are skipped."""
        namespace: Namespace = {"__name__": "__main__"}
        for cell in cells:
            given = utils.is_locked(cell) and not utils.is_grade(cell)
            if cell.cell_type == "code" and (given or utils.is_solution(cell)):
                where = f"the cell {cell.metadata.nbgrader.grade_id!r}"
                self._execute(cell.source, namespace, where, *harmless)
        return namespace

    def typed(self, answer: answers.Answer) -> Namespace:
        """The solved notebook's names, with `answer` typed over the reference."""
        namespace = dict(self.reference)
        self._execute(answer.source, namespace, f"{answer.name!r} in private.py")
        return namespace

    def _execute(
        self, source: str, namespace: Namespace, where: str, *harmless: type[Exception]
    ) -> None:
        python = answers.without_magics(source)
        try:
            with (
                contextlib.chdir(self.folder),
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.suppress(*harmless),
            ):
                exec(compile(python, where, "exec"), namespace)
        except Exception as error:
            raise self._error(f"{where} raised {error!r}") from error

    def _points(self, cells: Sequence[NotebookNode]) -> dict[str, float]:
        graded = {cell.metadata.nbgrader.grade_id: cell for cell in cells if utils.is_grade(cell)}
        for name in self.exercises:
            cell = graded.get(f"{name}-check")
            # Any other ending could hide the score from nbgrader, which then gives full marks.
            if cell is None or cell.source.strip().replace("'", '"') != CHECK_CELL.format(name):
                raise self._error(
                    f"the exercise {name!r} needs a test cell with the id '{name}-check' "
                    f"that holds exactly:\n{CHECK_CELL.format(name)}"
                )
        for grade_id, cell in graded.items():
            called = re.search(r"""^check\(["'](.+)["']\)""", cell.source, re.MULTILINE)
            if called and (grade_id != f"{called[1]}-check" or called[1] not in self.exercises):
                raise self._error(f"the cell {grade_id!r} checks no exercise of its own name.")
        return {n: float(graded[f"{n}-check"].metadata.nbgrader.points) for n in self.exercises}

    def _key(self, make: Callable[[Part], PartKey]) -> Key:
        exercises = {
            name: ExerciseKey(self.points[name], [make(part) for part in parts])
            for name, parts in self.exercises.items()
        }
        return Key(self.name, exercises)

    def _draw(self, part: Part, seed: str) -> list[Case]:
        if part.kind == "value":
            return []
        draws = self.private.hidden
        draw = draws.get((part.answer, part.label)) or draws.get((part.answer, None))
        # Hashed, so that one exercise's cases reveal nothing of the seed or of another's.
        digest = hashlib.sha256(f"{seed}/{self.name}/{part.answer}/{part.label}".encode()).digest()
        cases = list(draw(np.random.default_rng(list(digest)))) if draw else []
        if not cases:
            raise self._error(
                f"{part.label} has no hidden cases, so a memorised output would pass."
            )
        return cases

    def _expected(self, part: Part, cases: Sequence[Case]) -> PartKey:
        if part.kind != "value" and not part.cases:
            raise self._error(f"{part.label} has no visible cases.")
        stored = decode(encode(list(cases)))
        outcomes = probe_part(part, self.reference, stored)
        key = PartKey(stored, [outcome.value for outcome in outcomes])
        if why := _why(part, key, outcomes):
            raise self._error(f"the solution of {part.label} fails its own check: {why}")
        return key

    def _visible(self, part: Part, paired: bool) -> PartKey:
        key = self._expected(part, part.cases)
        made = [
            wrong
            for wrong in self.private.mistakes
            if wrong.answer == part.answer and self._add_mistake(part, key, wrong)
        ]
        if part.judge:
            others = [self.typed(one) for one in self.private.right if one.answer == part.answer]
            results = [[o.value for o in probe_part(part, one, key.cases)] for one in others]
            key = dataclasses.replace(key, unique=all(close(one, key.expected) for one in results))
        if part.kind == "function":
            key = dataclasses.replace(
                key, spare=self._spare(part, key, made), idle=self._idle(part)
            )
        if paired and part.kind == "value" and not part.judge:
            key.pairs.extend(pairs.of_value(part, key))
        elif paired and part.kind == "function":
            fresh = key.to_data()
            if stored := next((one for one, data in self._stored if _alike(data, fresh)), None):
                return stored  # its pairs take the longest, and follow from the rest
            sizes = [distance(self.private.references[one.answer], one.source) for one in made]
            pairs.add_to_function(part, key, lambda a, b: self._both(made[a], made[b]), sizes)
        return sealed(part, key, self.name)

    def _idle(self, part: Part) -> list[str]:
        trees = ast.parse(self.private.references.get(part.answer, "")).body
        return [n for one in trees if isinstance(one, ast.FunctionDef) for n in idle_arguments(one)]

    @cached_property
    def _stored(self) -> list[tuple[PartKey, Plain]]:
        with contextlib.suppress(OSError, EOFError, ValueError):
            exercises = Key.read(self.folder / KEY_FILE).exercises.values()
            return [(part, part.to_data()) for one in exercises for part in one.parts]
        return []

    def _spare(self, part: Part, key: PartKey, made: Sequence[answers.Answer]) -> PartKey | None:
        """Cases like the hidden ones, from a seed that is no secret. Fixed ones stay hidden."""
        if not {(part.answer, part.label), (part.answer, None)} & self.private.hidden.keys():
            return None
        drawn = [case for number in range(8) for case in self._draw(part, f"spare {number}")]
        small = [case for case in drawn if size(plain(case)) <= SMALL]
        texts = [repr(encode(case)) for case in small]
        cases = [case for case, text in zip(small, texts, strict=True) if texts.count(text) == 1]
        # Rich results tell known mistakes apart, but may rest on a few decisions that luck can fit.
        is_weak = evidence(key.expected) < WEAK or not key.unique
        if not cases or not (is_weak or part.seconds <= exercise.SECONDS):
            return None
        spare = self._expected(part, cases[:FEWEST_SPARE])
        if evidence(spare.expected) < WEAK:
            spare = self._expected(part, cases[:MOST_SPARE])
        unsteady = set[int]()
        for wrong, seen in zip(made, key.mistakes, strict=True):
            runs = is_weak and any(outcome.status == "returned" for outcome in seen.outcomes)
            namespace = self.typed(wrong)
            found = probe_part(part, namespace, spare.cases) if runs else []
            finished = runs and all(outcome.status != "timeout" for outcome in found)
            if finished:
                unsteady |= rounding.unsteady(part, namespace, spare.cases, found)
            spare.mistakes.append(KnownMistake("", "", _bare(found) if finished else []))
        for rows in (spare.cases, spare.expected, *(one.outcomes for one in spare.mistakes)):
            rows[:] = [row for place, row in enumerate(rows) if place not in unsteady]
        return spare if spare.cases else None

    def _add_mistake(self, part: Part, key: PartKey, wrong: answers.Answer) -> bool:
        """Whether this part of the key has gained it."""
        outcomes = probe_part(part, self.typed(wrong), key.cases)
        if not (failed := failures(part, key, outcomes)):
            return False
        if any(outcome.status == "delegated" for outcome in outcomes):
            raise self._error(f"the mistake {wrong.name!r} calls a forbidden function.")
        self._exposed.add(wrong)
        if not wrong.hint:
            if (name := measure(part, key, failed).name) == wrong.name:
                return False  # the judge names it, and has its own hint
            if not wrong.shared:
                raise self._error(
                    f"the mistake {wrong.name!r} has no hint, and the judge calls it {name!r}."
                )
        for other in key.mistakes:
            if same_outcomes(part, outcomes, other.outcomes) and _same_words(
                outcomes, other.outcomes
            ):
                raise self._error(
                    f"no visible case of {part.label} tells {wrong.name!r} "
                    f"from {other.name!r}. Add one that does."
                )
        key.mistakes.append(KnownMistake(wrong.name, wrong.hint or wrong.shared, _bare(outcomes)))
        return True

    def _both(self, first: answers.Answer, second: answers.Answer) -> Iterator[Namespace]:
        reference = self.private.references[first.answer]
        for source in combined(reference, first.source, second.source):
            # Two changes may make nonsense.
            with contextlib.suppress(CourseError), warnings.catch_warnings(action="ignore"):
                yield self.typed(dataclasses.replace(first, source=source))

    def _error(self, problem: str) -> CourseError:
        return CourseError(f"{self.name}: {problem}")


def fails(part: Part, key: PartKey, namespace: Namespace) -> str:
    """Why the answer in `namespace` fails this part; empty if it passes."""
    return _why(part, key, probe_part(part, namespace, key.cases))


def is_current(path: Path, key: Key) -> bool:
    """Whether the stored key is `key`, give or take another machine's rounding."""
    try:
        return _alike(Key.read(path).to_data(), key.to_data())
    except (OSError, EOFError, ValueError):
        return False


def _why(part: Part, key: PartKey, outcomes: list[Outcome]) -> str:
    (diagnosis,) = assess([part], ExerciseKey(1, [key]), [outcomes]).diagnoses
    if diagnosis is None:
        return ""
    rows = [f"{label}: {text}" for label, text in diagnosis.details]
    return "\n".join([f"{diagnosis.name}. {diagnosis.hint}", *rows])


def _same_words(mine: Sequence[Outcome], theirs: Sequence[Outcome]) -> bool:
    return [outcome.message for outcome in mine] == [outcome.message for outcome in theirs]


def _alike(stored: Plain, fresh: Plain) -> bool:
    if isinstance(fresh, dict) and isinstance(stored, dict):
        # An exception's wording belongs to the installed NumPy, and pairs follow from the rest.
        names = fresh.keys() - {"message", "pairs"}
        return stored.keys() == fresh.keys() and all(_alike(stored[n], fresh[n]) for n in names)
    if isinstance(fresh, list) and isinstance(stored, list):
        return len(stored) == len(fresh) and all(map(_alike, stored, fresh))
    return stored == fresh if isinstance(fresh, str) else close(stored, fresh, 1e-7, 1e-10)


def _bare(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [dataclasses.replace(outcome, line="", printed="") for outcome in outcomes]
