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


@mistake("bills", "Operands the wrong way round")
def swapped(baskets, prices):
    """With the vector on the left, `@` pairs it with each column of the table. A customer is a
    row."""
    return prices @ baskets


@mistake("bills", "Prices left out")
def items(baskets, prices):
    """This counts each customer's items. Each item has a price."""
    return baskets.sum(axis=1)


@mistake("bills", "Mean for sum")
def average(baskets, prices):
    """This is the average over the products. A bill adds them up."""
    return np.mean(baskets * prices, axis=1)


@mistake("bills", "Summed before multiplying")
def summed_first(baskets, prices):
    """You add up the counts before they meet their prices. Each product has its own price."""
    return baskets.sum(axis=1) * prices.sum()


@mistake("bills", "Only the first customer")
def first_bill(baskets, prices):
    """This is the first row's bill. Is a `return` inside your loop?"""
    return baskets[0] @ prices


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


@mistake("centre", "Sum for mean")
def totals(X):
    """You subtract each column's total. Its mean is smaller."""
    return X - X.sum(axis=0)


@mistake("centre", "Only the means")
def means(X):
    """These are the right means. Now take them away from the table."""
    return X.mean(axis=0)


@mistake("centre", "Means added")
def added(X):
    """This moves each column's mean away from zero. Check the sign."""
    return X + X.mean(axis=0)


@mistake("centre", "Divided by the mean")
def divided(X):
    """Dividing gives each column a mean of one. Which operation gives it a mean of zero?"""
    return X / X.mean(axis=0)


@mistake("centre", "Scaled as well")
def standardised(X):
    """You also divide by the spread. This exercise only shifts the columns."""
    return (X - X.mean(axis=0)) / X.std(axis=0)


@mistake("centre", "Means laid down a column")
def stood_up(X):
    """The means are right, but `None` stands them in a column, so each meets a row of X."""
    return X - X.mean(axis=0)[:, None]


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


@mistake("share_passing", "Averages the scores, not the mask")
def mean_score(scores, pass_mark):
    """This is the mean score of those who passed. The question is how many they are, as a share."""
    return scores[scores >= pass_mark].mean()


@mistake("share_passing", "Adds the scores, not the mask")
def score_total(scores, pass_mark):
    """You add up the passing scores themselves. Each should count as 1."""
    return scores[scores >= pass_mark].sum() / len(scores)


@mistake("share_passing", "Everybody is counted")
def mask_length(scores, pass_mark):
    """A mask is as long as the array, as `len` counts False too. Count only the True entries."""
    return len(scores >= pass_mark) / len(scores)


@mistake("share_passing", "The share who fail")
def failing(scores, pass_mark):
    """Your comparison picks the scores below the pass mark."""
    return np.mean(scores < pass_mark)


@mistake("share_passing", "At most, not at least")
def at_most(scores, pass_mark):
    """Your comparison picks the scores up to the pass mark. Turn it round."""
    return np.mean(scores <= pass_mark)


@mistake("share_passing", "A percentage")
def percentage(scores, pass_mark):
    """The exercise asks for a fraction, from 0 to 1."""
    return 100 * np.mean(scores >= pass_mark)


@mistake("share_passing", "Only the mask")
def mask(scores, pass_mark):
    """This says who passed. Now turn it into one number: True counts as 1."""
    return scores >= pass_mark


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


@mistake("walk", "The last point is missing")
def no_end(start, moves):
    """The rows are right, but stop one short. Do you record before moving, or skip the last
    move?"""
    return running_sum(start, moves)[:-1]


@mistake("walk", "Recorded before the move")
def one_behind(start, moves):
    """The start appears twice and the end never. Move first, then record."""
    return [start, *running_sum(start, moves)[:-1]]


@mistake("walk", "Only the last point")
def end_only(start, moves):
    """That is where the walk ends. The exercise asks for every point on the way."""
    return start + moves.sum(axis=0)


@mistake("walk", "Only the start and the end")
def ends(start, moves):
    """You record once, after the loop. Record after every move."""
    return [start, start + moves.sum(axis=0)]


@mistake("walk", "Stops after one move")
def one_move(start, moves):
    """Only the first move is made. Is your `return` inside the loop?"""
    return [start, start + moves[0]]


@mistake("walk", "Moves recorded, not points")
def moves_only(start, moves):
    """After the start, your rows are the moves themselves. Record where each one leads."""
    return [start, *moves]


@mistake("walk", "Walks from zero")
def from_zero(start, moves):
    """The moves add up properly, but from the origin. They should set out from `start`."""
    return [start, *np.cumsum(moves, axis=0)]


@also_right("walk")
def running_sum(start, moves):
    return np.cumsum(np.vstack([start, moves]), axis=0)


@hidden("walk")
def walks(rng):
    for shape in SHAPES:
        yield {"start": rng.normal(size=shape[1]), "moves": rng.normal(size=shape)}
