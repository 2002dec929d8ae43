"""The `check` object that each notebook makes in its first cell."""

import os
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

from nnkit import colab, course
from nnkit.checks.assess import Assessment, assess, assess_hidden
from nnkit.checks.card import Card, Marks
from nnkit.checks.diagnose.inspector import CodeInspector
from nnkit.checks.diagnose.search import process
from nnkit.checks.exercise import PROBES_FILE, Exercise, load
from nnkit.checks.key import KEY_FILE, Key
from nnkit.checks.probe import probe
from nnkit.checks.waiting import running_line

T = TypeVar("T")


class CheckError(Exception):
    """Shown as its message alone: our stack would tell a student nothing."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Checks:
    """The checks of one assignment. `check("name")` judges that exercise and shows a card."""

    def __init__(self, assignment: str) -> None:
        self._assignment = assignment
        self._start = Path.cwd()  # the student may change folder later
        self._hidden: Key | None = None
        self._is_watched = os.environ.get("NBGRADER_EXECUTION") in (None, "validate")
        if self._is_watched:
            beside = (folder / PROBES_FILE for folder in self._folders)
            process.warm_up(next(filter(Path.is_file, beside), None))

    def __call__(self, exercise: str) -> Marks:
        from IPython.display import display

        namespace = sys._getframe(1).f_globals
        with running_line(sys._getframe()):
            verdict = self._verdict(exercise, namespace, inspect=self._is_watched)
        if self._hidden:
            key = self._hidden.exercises[exercise]
            verdict = assess_hidden(verdict, key, probe(verdict.exercise, namespace, key.cases))
        if not verdict.passed and os.environ.get("NBGRADER_EXECUTION") == "validate":
            raise CheckError(repr(Card(verdict)))  # Validate repeats only what was raised
        _typeset(verdict.exercise, namespace)
        display(Card(verdict))
        return Marks(verdict.points, verdict.out_of)

    def passes(self, exercise: str) -> bool:
        """Whether the exercise is right, for a cell that needs the student's own answer."""
        passed = self._verdict(exercise, sys._getframe(1).f_globals).passed
        if not passed:
            print(f"Run this cell again once check({exercise!r}) passes: it uses your answer.")
        return passed

    def yours_or(self, answer: str, fallback: T) -> T:
        """The student's `answer` if its check passes, else `fallback`; says which it was."""
        namespace = sys._getframe(1).f_globals
        asking = [
            name
            for name, parts in self._exercises.items()
            if any(part.answer == answer for part in parts)
        ]
        if not asking:
            raise CheckError(f"No exercise in {self._assignment} asks for {answer!r}.")
        if all(self._verdict(name, namespace).passed for name in asking):
            print(f"Using your {answer}.")
            return cast(T, namespace[answer])
        print(f"Using nnkit's version until your {answer} passes its check.")
        return fallback

    def status(self, notebook: str | Path | None = None) -> None:
        """Say what `nnkit status` would of this notebook, or of the file `notebook`."""
        if os.environ.get("NBGRADER_EXECUTION"):
            return
        from nnkit.status import inside

        if notebook is None and colab.is_running():
            inside.of_colab(self._assignment)
            return
        answers = dict.fromkeys(part.answer for one in self._exercises.values() for part in one)
        paths = [Path(notebook)] if notebook else inside.saved_copies(self._assignment, self._start)
        for path in paths:
            inside.of_file(path, answers, sys._getframe(1).f_globals)

    def accepts(self, answer: str, namespace: Mapping[str, object]) -> bool | None:
        """Whether `answer` passes every check that asks for it, in silence; None if none does."""
        earned = [
            ok
            for name, parts in self._exercises.items()
            if any(part.answer == answer for part in parts)
            for part, ok in zip(parts, self._verdict(name, namespace).earned, strict=True)
            if part.answer == answer
        ]
        return all(earned) if earned else None

    def add_hidden_probes(self) -> None:
        """For a hidden test: from here on, marks need the course's hidden cases too."""
        if self._hidden:
            return
        for folder in (self._start, *self._start.parents):
            path = folder / ".autograde" / "keys" / f"{self._assignment}.json.gz"
            if path.is_file():
                self._hidden = Key.read(path)
                return
        raise CheckError("This course has no hidden key yet. Run `autograde build` in its folder.")

    def _verdict(
        self, name: str, namespace: Mapping[str, object], inspect: bool = False
    ) -> Assessment:
        if name not in self._exercises:
            known = ", ".join(self._exercises)
            raise CheckError(f"No exercise is called {name!r}. This notebook has: {known}.")
        exercise, key = self._exercises[name], self._key.exercises.get(name)
        if key is None or len(key.parts) != len(exercise):
            raise CheckError(
                f"{KEY_FILE} and {PROBES_FILE} disagree about {name!r}. Students: delete both and "
                "run `nnkit lab` again. Instructors: run `autograde build`."
            )
        inspector = CodeInspector(namespace, self._exercises, self._key) if inspect else None
        return assess(exercise, key, probe(exercise, namespace, key.cases), inspector)

    @property
    def _folders(self) -> tuple[Path, Path]:
        # A notebook that was moved away from its folder still has the installed course.
        return self._start, course.notebooks() / self._assignment

    @cached_property
    def _found(self) -> tuple[Path, Key]:
        for folder in self._folders:
            if (folder / KEY_FILE).is_file() and (folder / PROBES_FILE).is_file():
                key = Key.read(folder / KEY_FILE)
                if key.assignment == self._assignment:
                    return folder, key
        raise CheckError(
            f"The checks need {PROBES_FILE} and {KEY_FILE} of {self._assignment} beside this "
            "notebook. Move it back to its folder, or run `nnkit lab` to restore them."
        )

    @property
    def _key(self) -> Key:
        return self._found[1]

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        return load(self._found[0])


def _typeset(exercise: Exercise, namespace: Mapping[str, object]) -> None:
    for part in exercise:
        if part.kind == "expression":
            import sympy
            from IPython.display import display

            if isinstance(answer := namespace.get(part.answer), sympy.Expr | int | float):
                drawn = sympy.pretty(answer, use_unicode=True, num_columns=100)
                forms = {"text/plain": f"{part.label} =\n{drawn}"}
                if not colab.is_running():  # its outputs may have no MathJax
                    latex = rf"\text{{{part.label}}} = {sympy.latex(answer)}"
                    forms["text/latex"] = rf"$\displaystyle {latex}$"
                display(forms, raw=True)
