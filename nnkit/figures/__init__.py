"""Drawings for the notebooks, kept here because their code teaches nothing."""
