"""A synthetic class, made from the solutions, the known mistakes and common accidents."""
