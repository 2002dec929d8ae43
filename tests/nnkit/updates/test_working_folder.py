"""`nnkit lab` on a working folder that release 1.0.0 made, after the course has been corrected."""

import json
import os
import shutil
import socket

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from nnkit.updates import servers
from nnkit.updates.working_folder import update
from tests import lab
from tests.autograde.old_course import unpack
from tests.real_course import RELEASED

NAME = "03_widrow_hoff"
NOTEBOOK = f"{NAME}/{NAME}.ipynb"
ANSWER = "def widrow_hoff_step(w, x, d, rate):\n    return w + rate * (d - w @ x) * x"


def edit(folder, change):
    notebook = nbformat.read(folder / NOTEBOOK, 4)
    change(notebook.cells, {cell.id: cell for cell in notebook.cells})
    (folder / NOTEBOOK).write_text(json.dumps(notebook), encoding="utf-8")


def cells(folder):
    notebook = nbformat.read(folder / NOTEBOOK, 4)
    nbformat.validate(notebook)
    return {cell.id: cell for cell in notebook.cells}


def after(folder, name):
    found = cells(folder)
    return list(found.values())[list(found).index(name) + 1]


@pytest.fixture
def release(tmp_path):
    def correct(every, named):
        for name in "step-task", "shrink-figure", "widrow_hoff_step", "least_squares":
            named[name].source += "\n# corrected"
        named["far_point-check"].metadata.nbgrader.points = 7
        every.remove(named["settle-text"])
        exercise = new_code_cell("new = ...", id="new")
        exercise.metadata.nbgrader = {"solution": True, "grade_id": "new"}
        every.insert(every.index(named["summary"]), exercise)

    shutil.copytree(RELEASED / NAME, tmp_path / "release" / NAME)
    edit(tmp_path / "release", correct)
    return tmp_path / "release"


@pytest.fixture
def folder(tmp_path):
    def work(every, named):
        named["widrow_hoff_step"].source = ANSWER
        named["widrow_hoff_step"].outputs = [new_output("stream", text="kept")]
        named["shrink-figure"].source = "my_figure()"
        named["stable-text"].source += "\nAsk about this."
        every.insert(every.index(named["settle-text"]) + 1, new_markdown_cell("Note", id="note"))
        every.remove(named["adaline-figure"])

    edit(folder := unpack(tmp_path) / "notebooks", work)
    return folder


def test_corrections_arrive_and_all_work_stays(release, folder):
    before = (folder / NOTEBOOK).read_bytes()
    done = update(release, folder)
    now, news = cells(folder), " ".join(done.news)

    for name in "probes.py", "key.json.gz":
        assert (folder / NAME / name).read_bytes() == (release / NAME / name).read_bytes()
    for name in "step-task", "shrink-figure", "least_squares":
        assert now[name].source.endswith("# corrected")
    assert after(folder, "new").id == "summary"
    assert now["far_point-check"].metadata.nbgrader.points == 7
    assert not {"settle-text", "adaline-figure"} & set(now)

    assert now["widrow_hoff_step"].source == ANSWER
    assert now["widrow_hoff_step"].outputs[0].text == "kept"
    assert now["stable-text"].source.endswith("Ask about this.")
    assert after(folder, "least_squares-check").source == "Note"
    assert after(folder, "shrink-figure").source == "my_figure()"
    assert (done.copies / NOTEBOOK).read_bytes() == before

    assert "2 corrected, 1 new, 1 removed" in news and "new is a new exercise" in news
    assert "the exercise widrow_hoff_step has changed" in news


def test_a_second_run_changes_nothing_and_a_later_correction_arrives(release, folder):
    update(release, folder)
    once = (folder / NOTEBOOK).read_bytes()
    assert not update(release, folder).news
    assert (folder / NOTEBOOK).read_bytes() == once

    edit(release, lambda _, named: named["step-task"].update(source="Again."))
    count = len(cells(folder))
    update(release, folder)
    assert cells(folder)["step-task"].source == "Again." and len(cells(folder)) == count


def test_cells_are_found_when_an_editor_has_remade_their_ids(release, folder):
    edit(folder, lambda every, _: [cell.update(id=f"x{n}") for n, cell in enumerate(every)])
    update(release, folder)
    sources = [cell.source for cell in cells(folder).values()]
    assert cells(folder)["widrow_hoff_step"].source == ANSWER
    assert cells(folder)["step-task"].source.endswith("# corrected")
    assert len(sources) == len(set(sources)) + 1  # the two blank written answers
    assert "my_figure()" in sources


@pytest.mark.parametrize("content", ['{"cells": [', nbformat.writes(nbformat.v4.new_notebook())])
def test_a_file_that_is_not_the_notebook_is_left_alone(release, folder, content):
    (folder / NOTEBOOK).write_text(content)
    assert any("was not updated" in line for line in update(release, folder).news)
    assert (folder / NOTEBOOK).read_text() == content


def test_a_record_from_a_later_release_is_refused(release, folder):
    (folder / ".nnkit").mkdir()
    (folder / ".nnkit/released.json").write_text('{"format": 99}')
    before = (folder / NOTEBOOK).read_bytes()
    with pytest.raises(ValueError, match="newer nnkit"):
        update(release, folder)
    assert (folder / NOTEBOOK).read_bytes() == before


@pytest.fixture
def listed_port(folder, tmp_path, monkeypatch):
    """The socket of a server that Jupyter lists as running. It does not listen yet."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port.getsockname()[1]}/"
        listed = {"pid": os.getpid(), "root_dir": str(folder), "url": url, "token": "secret"}
        (tmp_path / "jpserver-1.json").write_text(json.dumps(listed))
        yield port


def test_a_server_that_is_listed_but_gone_holds_nothing_up(release, folder, listed_port):
    update(release, folder)
    assert "new" in cells(folder)


def test_a_silent_server_holds_the_update_up_and_is_named(
    release, folder, listed_port, monkeypatch
):
    monkeypatch.setattr(servers, "SECONDS", 0.05)
    listed_port.listen()
    before = (folder / NOTEBOOK).read_bytes()
    news = " ".join(update(release, folder).news)
    assert f":{listed_port.getsockname()[1]}/ does not say whether it is open" in news
    assert "secret" not in news
    assert (folder / NOTEBOOK).read_bytes() == before


def test_an_open_notebook_waits_until_it_is_closed(release, folder, browser, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    with lab.server(folder, runtime=tmp_path / "runtime") as url:
        assert not servers.is_open(folder / NOTEBOOK)
        page = lab.open_notebook(browser, url, NOTEBOOK)
        before = (folder / NOTEBOOK).read_bytes()
        assert "open in JupyterLab" in " ".join(update(release, folder).news)
        assert (folder / NOTEBOOK).read_bytes() == before
        page.close()
    update(release, folder)
    assert "new" in cells(folder)
