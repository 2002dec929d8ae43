"""TREPAN (Craven and Shavlik, NIPS 8): a readable tree that imitates a trained classifier.

Read the modules in this order: splits, search, queries, growth, tree, classifier.
"""

from nnkit.trepan.classifier import TrepanClassifier
from nnkit.trepan.growth import priority, stopping_test
from nnkit.trepan.queries import draw_queries
from nnkit.trepan.search import gain_ratio
from nnkit.trepan.splits import m_of_n

__all__ = ["TrepanClassifier", "draw_queries", "gain_ratio", "m_of_n", "priority", "stopping_test"]
