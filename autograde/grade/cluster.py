"""Examine submissions on a Dask cluster. Files travel with the work; no disk is shared."""

import asyncio
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import distributed

from autograde.course import CourseError
from autograde.grade import sandbox
from autograde.grade.examiner import Examiner, Graded
from autograde.grade.launcher import Launcher
from autograde.grade.limits import GraderError, Limits
from autograde.grade.pool import Job, Pool
from autograde.grade.template import Assignment, Files, Work, content_of

CONNECT_SECONDS = 15
WORKER_SECONDS = 120  # how long to wait while the cluster has no worker at all


class Station(distributed.WorkerPlugin):
    """An examiner on each worker, also on one that joins or restarts midway."""

    def __init__(self, assignment: Assignment, limits: Limits) -> None:
        self.name = f"autograde-{uuid.uuid4().hex}"
        self.assignment, self.limits = assignment, limits

    def setup(self, worker: Any) -> None:
        self.launcher = Launcher()
        # The worker's own folder may hold other students' work, spilled from its memory.
        secret = [*self.assignment.secret, worker.local_directory]
        self.assignment = replace(self.assignment, secret=secret)
        self.ready = worker.executors["offload"].submit(self._rehearse)

    def teardown(self, worker: Any) -> Any:
        return asyncio.to_thread(self.launcher.close)

    def _rehearse(self) -> tuple[Examiner, list[str]]:
        examiner = Examiner(self.assignment, self.limits, self.launcher)
        return examiner, examiner.rehearse()


def _examine(station: str, work: Work) -> dict[str, Graded]:
    examiner: Examiner = distributed.get_worker().plugins[station].ready.result()[0]  # type: ignore[attr-defined]
    return examiner.examine(work)


async def _report(station: str, dask_worker: Any) -> tuple[list[str], list[str]]:
    _, warnings = await asyncio.wrap_future(dask_worker.plugins[station].ready)
    return warnings, sandbox.gaps()


class ClusterPool:
    def __init__(self, client: distributed.Client, station: str) -> None:
        self.client, self.station = client, station
        reports = client.run(_report, station).values()
        self.warnings = list(dict.fromkeys(one for warnings, _ in reports for one in warnings))
        self.gaps = list(dict.fromkeys(one for _, gaps in reports for one in gaps))
        self.size = sum(client.nthreads().values())

    def submit(self, work: Work) -> Job:
        packed = replace(work, files=_packed(work.files))
        job: Job = self.client.submit(_examine, self.station, packed, pure=False)
        return job

    def finished(self, jobs: list[Job]) -> set[Job]:
        while True:
            with suppress(TimeoutError):
                done: set[Job] = distributed.wait(jobs, 5, return_when="FIRST_COMPLETED").done
                return done
            _wait_for_workers(self.client)
            self.size = sum(self.client.nthreads().values())


@contextmanager
def cluster_pool(address: str, assignment: Assignment, limits: Limits) -> Iterator[Pool]:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answers at {address}: {error}") from error
    station = Station(replace(assignment, files=_packed(assignment.files)), limits)
    with client:
        try:
            _wait_for_workers(client)
            client.register_plugin(station)
            yield ClusterPool(client, station.name)
        except distributed.client.FutureCancelledError as error:
            raise GraderError(f"The cluster was lost: {error}") from error
        finally:
            with suppress(Exception):  # the cluster may be gone
                client.unregister_worker_plugin(station.name)


def _wait_for_workers(client: distributed.Client) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except (TimeoutError, OSError) as error:
        raise GraderError("The cluster has no workers. Start some, and grade again.") from error


def _packed(files: Files) -> Files:
    return {name: content_of(file) for name, file in files.items()}
