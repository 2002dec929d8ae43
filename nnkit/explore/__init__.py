"""Explorers: pictures that answer to sliders and run the student's own code. One a module."""
