"""A wrong answer is diagnosed, fixed, watched at work, saved and graded."""

from playwright.sync_api import expect

from tests import lab
from tests.real_course import command, make_course, run

NAME = "03_widrow_hoff"
RULE = "def widrow_hoff_step(w, x, d, rate): return w {} rate * (d - w @ x) * x"


def test_from_a_mistake_to_marks(browser, tmp_path):
    (tmp_path / "work").mkdir()
    with lab.server(tmp_path / "work", [command("nnkit"), "lab", "."]) as url:
        page = lab.open_notebook(browser, url, f"{NAME}/{NAME}.ipynb")
        card = lab.cell(page, "widrow_hoff_step-check").locator(".nnkit-card")
        for sign, news in [("-", "Uphill"), ("+", "Passed")]:
            lab.retype(page, "widrow_hoff_step", RULE.format(sign))
            lab.execute(page, "notebook:run-all-cells")
            expect(card).to_contain_text(news)
        cars = lab.cell(page, "explore-regression").locator(".nnkit-explorer")
        assert lab.move_first_slider(page, cars)
        expect(cars).to_contain_text("Running your widrow_hoff_step")
        lab.execute(page, "docmanager:save")
        page.close()

    course = make_course(tmp_path / "course", NAME)
    folder = course.submitted(NAME, "student_1")
    folder.mkdir(parents=True)
    (tmp_path / "work" / NAME / f"{NAME}.ipynb").rename(folder / f"{NAME}.ipynb")
    assert "student_1" in run("autograde", "grade", NAME, cwd=course.root)
    with course.gradebook() as gradebook:
        assert gradebook.find_submission(NAME, "student_1").score == 2
