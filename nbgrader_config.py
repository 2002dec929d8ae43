"""nbgrader's settings for this course. Add your own, such as a late penalty, at the end."""

from pathlib import Path

from autograde.convert import FEEDBACK_STEPS, INSTRUCTOR_FILES, RELEASE_STEPS

c = get_config()  # noqa: F821

c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "nnkit"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "notebooks"
c.CourseDirectory.ignore = INSTRUCTOR_FILES

c.GenerateAssignment.preprocessors = RELEASE_STEPS
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # replace this with your code"}
c.ClearSolutions.text_stub = "*Your answer here: double-click to edit.*"
# A marking scheme stands under its question, so that Formgrader shows it to the marker.
c.ClearMarkScheme.enforce_metadata = False
c.GenerateFeedback.preprocessors = FEEDBACK_STEPS
