"""Grade a class: refresh, collect, examine what changed, record, report."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from nbgrader.preprocessors import Execute

from autograde.collect import collect
from autograde.collect.manifest import Manifest
from autograde.course import Course, CourseError
from autograde.files import lock
from autograde.grade.launcher import Launcher
from autograde.grade.limits import GraderError, Limits
from autograde.grade.load import digest_of, fingerprint, load_assignment, load_work
from autograde.grade.pool import Job, Pool, local_pool
from autograde.grade.record import Recorder
from autograde.grade.template import Assignment, Work
from autograde.records import Problem, Submission
from autograde.report import Reports, write_reports

UNLIMITED = 3600  # seconds a cell, where nbgrader's configuration sets no limit


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    scheduler: str | None = None
    seconds: float | None = None  # None: nbgrader's timeout
    memory: int = Limits.memory
    isolate: bool = True
    readable: tuple[Path, ...] = ()
    force: bool = False


@dataclass
class Run:
    graded: list[str] = field(default_factory=list)
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)  # found in collecting
    failures: list[Problem] = field(default_factory=list)  # of grading itself
    warnings: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)


def grade_class(
    course: Course, name: str, source: Path | None = None, options: Options | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    launcher: Launcher | None = None,
) -> tuple[Run, Reports]:  # fmt: skip
    """`launcher` is one that was started early, to warm up while nbgrader was being imported."""
    options, run = options or Options(), Run()
    with closing(launcher or Launcher()) as launcher, lock(course):
        assignment, limits = load_assignment(course, name), _limits(course, options)
        if source:
            assignment = replace(assignment, closed=[*assignment.closed, str(source.resolve())])
        intake = collect(course, name, source)
        run.problems, ours = intake.problems, digest_of(assignment, limits)
        incomplete = {
            s for s, one in Manifest.read(course, name).students.items() if one.incomplete
        }
        with course.gradebook() as gradebook:
            recorder = Recorder(course, gradebook, assignment)
            due, prints = [], {}
            for submission in intake.submissions:
                student = submission.student
                prints[student] = fingerprint(f"{ours}{student in incomplete}", submission)
                if student not in recorder.enrolled and not _creates_students(course):
                    cause = "This student is not in the gradebook, and create_student is off."
                    run.failures.append(_problem(submission, cause))
                elif options.force or not recorder.is_current(submission, prints[student]):
                    due.append(submission)
                else:
                    run.unchanged += 1

            def record(submission: Submission, work: Work, job: Job) -> None:
                student = submission.student
                graded = job.result()
                recorder.record(
                    submission, graded, work.files, prints[student], student in incomplete
                )
                run.graded.append(student)

            if due:
                progress(0, len(due))
                try:
                    with _pool(assignment, limits, launcher, options) as pool:
                        run.warnings, run.gaps = pool.warnings, pool.gaps
                        for done, _ in enumerate(_examine(course, name, pool, due, record, run), 1):
                            progress(done, len(due))
                except GraderError as error:
                    raise CourseError(str(error)) from error
            recorder.settle_penalties()
        return run, write_reports(course, name, None, run.failures)


def _examine(
    course: Course, name: str, pool: Pool, due: list[Submission],
    record: Callable[[Submission, Work, Job], None], run: Run,
) -> Iterator[None]:  # fmt: skip
    """Yields after each student. Only a few are in hand at once, however large the class."""
    waiting, running = iter(due), dict[Job, tuple[Submission, Work]]()

    def failed(submission: Submission, error: Exception) -> None:
        said = error if isinstance(error, GraderError) else repr(error)
        cause = f"It was not graded, and any earlier marks stand: {said}. Grade again to retry."
        run.failures.append(_problem(submission, cause))

    while True:
        batch = list(islice(waiting, max(2 * pool.size + 1 - len(running), 0)))
        for submission in batch:
            try:
                work = load_work(course, name, submission)
            except Exception as error:
                failed(submission, error)
                yield
            else:
                running[pool.submit(work)] = submission, work
        if not (running or batch):
            return
        for job in pool.finished(list(running)) if running else ():
            submission, work = running.pop(job)
            try:
                record(submission, work, job)
            except Exception as error:  # one student's oddity must not stop the class
                failed(submission, error)
            yield


def _pool(
    assignment: Assignment, limits: Limits, launcher: Launcher, options: Options
) -> AbstractContextManager[Pool]:
    if not options.scheduler:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return local_pool(assignment, limits, launcher, options.jobs or cores or 1)
    try:
        from autograde.grade.cluster import cluster_pool
    except ModuleNotFoundError as error:
        raise CourseError("--scheduler needs Dask: install the `cluster` extra.") from error
    return cluster_pool(options.scheduler, assignment, limits)


def _limits(course: Course, options: Options) -> Limits:
    configured = Execute(config=course.config).timeout
    seconds = options.seconds or (configured if configured and configured > 0 else UNLIMITED)
    readable = tuple(str(path.resolve()) for path in options.readable)
    return Limits(float(seconds), options.memory, options.isolate, readable)


def _creates_students(course: Course) -> bool:
    return bool(course.config.Autograde.get("create_student", True))


def _problem(submission: Submission, cause: str) -> Problem:
    files = ", ".join(path.name for path in submission.notebooks.values())
    return Problem(f"{submission.student}/{files}", cause, submission.student)
