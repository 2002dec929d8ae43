"""Grade one student's work, on this machine: repair, plan, execute, and write it up."""

import copy
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograde.grade.execute import Execution, Transcript
from autograde.grade.launcher import Launcher
from autograde.grade.limits import GraderError, Limits
from autograde.grade.plan import plan
from autograde.grade.probing import Prober
from autograde.grade.repair import Draft, repair
from autograde.grade.session import Session
from autograde.grade.template import Assignment, Cell, Files, Template, Work, furnish
from autograde.records import Finding
from nnkit.checks import exercise


@dataclass(frozen=True)
class Graded:
    """One notebook, as nbgrader's autograded/ folder holds it, and what was found in it."""

    notebook: dict[str, Any]
    scores: dict[str, float | None]  # for tests; None leaves a cell to the marker
    findings: dict[str, list[Finding]]
    repairs: list[str]
    flags: list[str]


class Examiner:
    """Call `rehearse` once. After that, any number of threads may call `examine`."""

    def __init__(self, assignment: Assignment, limits: Limits, launcher: Launcher) -> None:
        self.assignment, self.limits, self.launcher = assignment, limits, launcher
        self.exercises: dict[str, exercise.Exercise] = {}
        # As plain nbgrader: run every cell, and leave what answers do to libraries in place.
        self.literal = False
        if assignment.keys:
            with self._scratch({}) as folder:
                self.exercises = exercise.load(folder / "work")
        self.prober = Prober(self.exercises, assignment.keys, limits)
        modules = {name for template in assignment.templates.values() for name in template.modules}
        shipped = {Path(name).parts[0].removesuffix(".py") for name in assignment.files}
        self.shipped = shipped
        self.local = sorted(name for name in modules if name.partition(".")[0] in shipped)
        installed = sorted(modules.difference(self.local))
        launcher.configure(installed, assignment.closed, assignment.secret, list(limits.readable))

    def examine(self, work: Work) -> dict[str, Graded]:
        graded = {}
        with self._scratch(work.files) as folder:
            for name, template in self.assignment.templates.items():
                if name in work.notebooks:
                    draft = repair(template, work.notebooks[name])
                    with closing(
                        self._session(template, folder, work.files, self.limits)
                    ) as session:
                        graded[name] = _write_up(
                            template, draft, self._run(template, draft, session)
                        )
        return graded

    def rehearse(self) -> list[str]:
        """Grade the instructor's own solution, so that a fault here never becomes a student's 0.

        Returns warnings. Raises GraderError if no student could earn some test's marks here.
        """
        failures, _ = self._try_solution(self.limits)
        if not failures:
            return []
        self.literal = True
        literal, absent = self._try_solution(self.limits)
        self.literal = len(literal) < len(failures)
        if literal and self.limits.isolate:
            free, absent = self._try_solution(replace(self.limits, isolate=False))
            if blocked := [literal[test] for test in literal if test not in free]:
                raise GraderError(
                    f"Your own solution passes only without isolation. {blocked[0]} "
                    "Use --allow-read for files outside the assignment's folder, or --no-isolation."
                )
        if literal and absent:
            raise GraderError(
                f"Your own solution fails here: {absent[0]}. Notebooks are run by {sys.executable}."
            )
        return [f"Your own solution loses marks. {why}" for why in literal.values()]

    def _try_solution(self, limits: Limits) -> tuple[dict[tuple[str, str], str], list[str]]:
        """Why each failing test fails, and the imports that did."""
        failures, absent = {}, []
        with self._scratch({}) as folder:
            for name, template in self.assignment.templates.items():
                cells = [
                    Cell(slot.kind, template.solutions.get(slot.id, slot.source), slot=slot)
                    for slot in template.slots
                ]
                with closing(self._session(template, folder, {}, limits)) as session:
                    transcript = self._run(template, Draft(cells), session)
                    # SymPy, for one, imports much only on first use.
                    lazy = session.imported()
                self.launcher.preload([m for m in lazy if m.partition(".")[0] not in self.shipped])
                errors = [f"{error.kind}: {error.message}" for error in transcript.errors]
                absent += [
                    one for one in errors if one.startswith(("ModuleNotFound", "ImportError"))
                ]
                for test, found in transcript.findings.items():
                    first = f" The notebook's first error was {errors[0]}" if errors else ""
                    failures[name, test] = f"In {name}, `{test}`: {found[0].name}.{first}"
        return failures, absent

    def _run(self, template: Template, draft: Draft, session: Session) -> Transcript:
        everything = self.literal or not self.exercises
        steps = plan(template, draft.cells, self.exercises, everything)
        execution = Execution(session, self.prober, self.limits, self.assignment.ignored_stderr)
        return execution.run(steps)

    def _session(self, template: Template, folder: Path, files: Files, limits: Limits) -> Session:
        start = {
            "probes": bool(self.exercises),
            "local": [
                name for name in self.local if f"{name}.py" not in self.assignment.replaceable
            ],
            "own": sorted(template.answers),
            "lenient": self.literal,
        }
        return Session(self.launcher, folder, limits, start, lambda: self._furnish(folder, files))

    @contextmanager
    def _scratch(self, files: Files) -> Iterator[Path]:
        """A student's notebooks share a folder, as one may write a file for the next."""
        folder = Path(tempfile.mkdtemp(dir=self.launcher.root))
        try:
            self._furnish(folder, files)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _furnish(self, folder: Path, files: Files) -> None:
        # Made anew, and never written through: a child may have left a link to a file of ours.
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        (folder / "work").mkdir()
        furnish(folder / "work", self.assignment.with_files(files))


def _write_up(template: Template, draft: Draft, transcript: Transcript) -> Graded:
    cells = []
    for place, cell in enumerate(draft.cells):
        written: dict[str, Any] = {
            "cell_type": cell.kind,
            "id": cell.slot.id if cell.slot else f"added-by-student-{place}",
            "metadata": copy.deepcopy(cell.slot.metadata) if cell.slot else {},
            "source": cell.source,
        }
        if cell.kind == "code":
            written["execution_count"] = place + 1 if place in transcript.outputs else None
            written["outputs"] = transcript.outputs.get(place, [])
        elif cell.attachments:
            written["attachments"] = cell.attachments
        cells.append(written)
    notebook = {"cells": cells, "metadata": template.metadata, "nbformat": 4, "nbformat_minor": 5}
    scores = transcript.scores | dict.fromkeys(draft.undecided)
    repairs = list(dict.fromkeys(draft.repairs))
    return Graded(notebook, scores, transcript.findings, repairs, draft.flags + transcript.flags)
