import os
import shutil

import pytest

# Before NumPy loads: tests run side by side, and small matrices gain nothing from threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def no_downloads(tmp_path_factory):
    """With NNKIT_DATA set, the faces are read from that folder or not at all."""
    os.environ.setdefault("NNKIT_DATA", str(tmp_path_factory.mktemp("no-data")))


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    """A read-only course with notebook 03. `tests.real_course.make_course` makes others."""
    from tests.real_course import make_course

    return make_course(tmp_path_factory.mktemp("built"), "03_widrow_hoff")


@pytest.fixture(scope="session")
def browser():
    from tests.lab import chromium

    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with chromium() as running:
        yield running
