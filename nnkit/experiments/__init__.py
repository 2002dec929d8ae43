"""The classic experiments that `nnkit reproduce` reruns."""
