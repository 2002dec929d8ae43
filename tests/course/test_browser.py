"""The blank notebooks in real JupyterLab, as `nnkit lab` opens them."""

import re

import pytest
from nbgrader import utils
from playwright.sync_api import expect

from tests import lab
from tests.real_course import command


@pytest.fixture(scope="session")
def workspace(browser, tmp_path_factory):
    """One page for every notebook, since JupyterLab takes as long to load as one takes to run."""
    folder = tmp_path_factory.mktemp("student")
    with lab.server(folder, [command("nnkit"), "lab", "."]) as url, lab.new_page(browser) as page:
        page.goto(url("doc"))
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        yield page


@pytest.fixture
def page(workspace, assignment):
    lab.execute(workspace, "docmanager:open", path=f"{assignment}/{assignment}.ipynb")
    lab.wait_for_kernel(workspace)
    yield workspace
    workspace.evaluate(
        """async () => {
            const notebook = jupyterapp.shell.currentWidget;
            await notebook.sessionContext.shutdown();
            notebook.dispose();
        }"""
    )


def test_the_blank_runs_through_and_its_explorers_answer(page, cells, maker):
    lab.execute(page, "notebook:run-all-cells")

    patience = {"timeout": lab.PATIENCE * 1000}
    expect(page.locator(".nnkit-card")).to_have_count(len(maker.exercises), **patience)
    assert all("Not answered yet" in t for t in page.locator(".nnkit-card").all_inner_texts())
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []
    assert page.locator("mjx-merror").all_inner_texts() == []
    assert page.locator(".jp-RenderedHTML img:not([alt]), .jp-RenderedImage").count() == 0
    for cell in cells:
        if not utils.is_solution(cell) and re.search(r"(?m)^explore_\w+\(", cell.source):
            explorer = lab.cell(page, cell.id).locator(".nnkit-explorer")
            assert lab.move_first_slider(page, explorer), cell.id
            assert "⚠" not in explorer.inner_text()
