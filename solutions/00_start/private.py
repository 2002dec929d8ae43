"""Known mistakes, other right answers and hidden cases of the start page. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake

SHAPES = [(1, 3), (4, 1), (5, 5), (7, 3)]


@mistake("bills", "Products not summed")
def itemised(baskets, prices):
    """`*` gives the cost of each product in each basket. Which product also adds them up?"""
    return baskets * prices


@mistake("bills", "One bill for everybody")
def grand_total(baskets, prices):
    """You added up the whole table. Each row needs a total of its own."""
    return np.sum(baskets * prices)


@mistake("bills", "Summed down the columns")
def by_product(baskets, prices):
    """These are the takings for each product. A customer is a row."""
    return np.sum(baskets * prices, axis=0)


@also_right("bills")
def row_by_row(baskets, prices):
    return [sum(basket * prices) for basket in baskets]


@hidden("bills")
def shops(rng):
    for shape in SHAPES:
        yield {"baskets": rng.integers(1, 9, shape), "prices": rng.uniform(1, 5, shape[1])}


@mistake("centre", "One mean for the whole table")
def overall(X):
    """Without an axis, `mean` averages everything. Each column has a mean of its own."""
    return X - X.mean()


@mistake("centre", "Means of the rows")
def rows(X):
    """You average along each row. The axis that you name is the one that disappears."""
    return X - X.mean(axis=1)


@mistake("centre", "Rows centred")
def rows_kept(X):
    """Now each row has a mean of zero. It is the columns that should."""
    return X - X.mean(axis=1, keepdims=True)


@also_right("centre")
def column_by_column(X):
    return np.array([column - sum(column) / len(column) for column in X.T]).T


@hidden("centre")
def tables(rng):
    for shape in SHAPES:
        yield {"X": rng.normal(size=shape)}


@mistake("share_passing", "The pass mark itself fails")
def strictly(scores, pass_mark):
    """A score that equals the pass mark is at least the pass mark."""
    return np.mean(scores > pass_mark)


@mistake("share_passing", "A count, not a fraction")
def count(scores, pass_mark):
    """That is how many passed. Out of how many?"""
    return np.sum(scores >= pass_mark)


@also_right("share_passing")
def selected(scores, pass_mark):
    return len(scores[scores >= pass_mark]) / len(scores)


@hidden("share_passing")
def classes(rng):
    for size in (7, 20, 41):
        scores = rng.integers(0, 100, size)
        yield {"scores": scores, "pass_mark": rng.choice(scores)}


@mistake("walk", "Every row is the same array")
def aliased(start, moves):
    """All your rows equal the last. `+=` changes one array in place, and the list holds that
    array many times. Make a new one at each move."""
    position = start.copy()
    visited = [position]
    for move in moves:
        position += move
        visited.append(position)
    return np.array(visited)


@mistake("walk", "The start is missing")
def no_start(start, moves):
    """The rows are right, but the history should open with the point before any move."""
    return start + np.cumsum(moves, axis=0)


@mistake("walk", "Every move begins at the start")
def homesick(start, moves):
    """Each move should begin where the one before it ended."""
    return np.array([start, *(start + moves)])


@also_right("walk")
def running_sum(start, moves):
    return np.cumsum(np.vstack([start, moves]), axis=0)


@hidden("walk")
def walks(rng):
    for shape in SHAPES:
        yield {"start": rng.normal(size=shape[1]), "moves": rng.normal(size=shape)}
