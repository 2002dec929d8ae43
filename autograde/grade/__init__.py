"""Grading, as stages: repair, plan, execute in isolation, judge, record.

The process that runs students' code imports this package, so this file imports nothing.
"""
