"""The instructor's commands: build a course, grade a class, export the marks."""
