"""Plain nbgrader, with real kernels, on the solution and on the blank."""

import shutil

import nbformat
from nbgrader import utils

from tests.real_course import make_course, run


def test_the_solution_earns_every_mark_and_the_blank_none(assignment, tmp_path):
    course, file = make_course(tmp_path, assignment), f"{assignment}.ipynb"
    for student, folder in [("solved", course.source), ("blank", course.release)]:
        course.submitted(assignment, student).mkdir(parents=True)
        shutil.copy(folder(assignment) / file, course.submitted(assignment, student))

    run("nbgrader", "autograde", assignment, "--Execute.timeout=240", cwd=tmp_path)

    for student in ("solved", "blank"):
        cells = nbformat.read(course.autograded(assignment, student) / file, 4).cells
        assert [(cell.id, cell.outputs) for cell in cells if utils.has_failed(cell)] == []
    with course.gradebook() as gradebook:
        solved = gradebook.find_submission(assignment, "solved")
        assert solved.code_score == solved.max_code_score > 0
        assert gradebook.find_submission(assignment, "blank").score == 0
