"""Known mistakes, other right answers and hidden cases of the start page. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes

MISTAKES = mistakes("""
[bills]
Products not summed `baskets @ prices` -> `baskets * prices`  You give the cost of each product in
    each basket. A bill adds them up. One cause: `*`, where a matrix product belongs.
One bill for everybody `baskets @ prices` -> `np.sum(baskets @ prices)`
    Each row needs a total of its own. One cause: a sum over the whole table.
Summed down the columns `baskets @ prices` -> `np.sum(baskets * prices, axis=0)`
    These are the takings for each product. A customer is a row.
Columns taken for customers `baskets @ prices` -> `prices @ baskets`  The prices meet each column of
    the table, but a customer is a row. One cause: the vector stands on the left of `@`.
Prices left out `@ prices` -> `@ np.ones(len(prices))`  You count the items. Each has a price.
Mean for sum `baskets @ prices` -> `baskets @ prices / len(prices)`
    This is the average over the products. A bill adds them up.
Every count meets every price `@ prices` -> `@ np.full(len(prices), prices.sum())`
    Each product has its own price. One cause: adding up before multiplying.
Only the first customer `baskets @ prices` -> `(baskets @ prices)[0]`
    This is the first row's bill. One cause: a `return` inside the loop.
One average price for every item `@ prices` -> `@ np.full(len(prices), prices.mean())`
    Cheap and dear items cost the same in your bills. Each count meets its own price.
The total carries over `baskets @ prices` -> `np.cumsum(baskets @ prices)`
    Each bill includes the bills before it. One cause: the total is set to 0 only once.
Only the last customer `baskets @ prices` -> `(baskets @ prices)[-1]`
    This is the last row's bill. Every row needs one. One cause: each replaces the one before.
Not every product is counted `@ prices` -> `@ np.append(0 * prices[:-1], prices[-1])`
    Each bill holds only the last product's cost. One cause: each cost replaces the total.
Quantities ignored `return baskets` -> `return (baskets > 0)`  Two of a product cost twice as much.
Also right -> `[sum(basket * prices) for basket in baskets]`

[centre]
One mean for the whole table `X.mean(axis=0)` -> `X.mean()`  The same number is taken from every
    column. Each has a mean of its own. One cause: `mean` without an axis.
Means of the rows `axis=0` -> `axis=1`  You average along each row, but it is each column that needs
    a mean. One cause: the axis that you name is the one that disappears.
Rows centred `axis=0` -> `axis=1, keepdims=True`  Your rows have a mean of zero. The columns should.
Sum for mean `X.mean` -> `X.sum`  You subtract each column's total. Its mean is smaller.
Only the means `X - X` -> `0 + X`  You return the means themselves. Take them away from the table.
Means added `X - X.mean(axis=0)` -> `X + X.mean(axis=0)`
    This moves each column's mean away from zero. Check the sign.
Divided by the mean `X - X.mean(axis=0)` -> `X / X.mean(axis=0)`
    Dividing gives each column a mean of one. Which operation gives it a mean of zero?
Scaled as well `X - X.mean(axis=0)` -> `(X - X.mean(axis=0)) / X.std(axis=0)`
    You also divide by the spread. This exercise only shifts the columns.
Means laid down a column `X.mean(axis=0)` -> `X.mean(axis=0)[:, None]`
    Each mean meets a row of X, not its own column. One cause: a `None` or a transpose too many.
Subtracted the wrong way round `X - X.mean(axis=0)` -> `-(X - X.mean(axis=0))`
    Every sign is reversed. An entry above its column's mean should end up positive.
Divided by the number of columns `X.mean(axis=0)` -> `X.mean(axis=0) * len(X) / X.shape[1]`
    A column's mean is its total over its number of entries. Which axis counts those?
The middle of the range for the mean `X.mean(axis=0)` -> `(X.min(axis=0) + X.max(axis=0)) / 2`
    Halfway between the extremes depends on two entries. The mean takes in all of them.
The median for the mean `X.mean(axis=0)` -> `np.median(X, axis=0)`
    You subtract each column's middle entry. That need not leave a mean of zero.
One column's mean for all `X.mean(axis=0)` -> `X.mean(axis=0)[0]`
    Every column loses the first column's mean. Each has its own.
Also right -> `np.array([column - sum(column) / len(column) for column in X.T]).T`

[share_passing]
The pass mark itself fails `scores >= pass_mark` -> `scores > pass_mark`
    A score that equals the pass mark is at least the pass mark.
A count, not a fraction `np.mean` -> `np.sum`  That is how many passed. Out of how many?
Averages the scores, not the mask `scores >= pass_mark` -> `scores[scores >= pass_mark]`
    This is the mean score of those who passed. The question is how many they are, as a share.
Adds the scores, not the mask `scores >= pass_mark` -> `scores * (scores >= pass_mark)`
    You add up the passing scores themselves. Each should count as 1.
The share is always 1 `np.mean` -> `np.max`
    Some of these scores fail. One cause: the `len` of a mask, which counts False too.
The share who fail `scores >= pass_mark` -> `scores < pass_mark`
    This is the share of the scores below the pass mark.
At most, not at least `scores >= pass_mark` -> `scores <= pass_mark`
    This is the share of the scores up to the pass mark, not from it on.
A percentage `return` -> `return 100 *`  The exercise asks for a fraction, from 0 to 1.
Only the mask `np.mean(scores >= pass_mark)` -> `scores >= pass_mark`
    This says who passed. Now turn it into one number: True counts as 1.
The mean score is judged `(scores >=` -> `(scores.mean() >=`
    You say whether the class passes as a whole. Compare each score, and then take the share.
Only the pass mark itself passes `>=` -> `==`  A score above the pass mark passes too.
Passes over fails `np.mean(scores >= pass_mark)` -> `np.mean(scores >= pass_mark) / np.mean(scores <
    pass_mark)`  A share is out of everybody, not out of those who failed.
A share of the marks `scores >= pass_mark` -> `(scores >= pass_mark) * scores / scores.mean()`
    You weigh each person by their score. Each should count as 1.
Positions, not a mask `scores >= pass_mark` -> `np.where(scores >= pass_mark)`
    You average where the passes stand, and want their share. One cause: a one-argument `np.where`.
Also right -> `len(scores[scores >= pass_mark]) / len(scores)`

[walk]
Every row is the same `(visited)` -> `([visited[-1]] * len(visited))`  All your rows equal the last
    point. One cause: `+=` changes one array in place, and the list holds that array many times.
The start is missing `np.array(visited)` -> `np.array(visited)[1:]`
    The history should open with the point before any move. One cause: it starts empty.
Every move begins at the start `-1` -> `0`  Each move should begin where the one before it ended.
The last point is missing `in moves` -> `in moves[:-1]`
    The rows stop one short. One cause: recording before moving. Another: the last move is skipped.
The start appears twice `(visited)` -> `([start, *visited[:-1]])`
    The end never appears. One cause: each point is recorded before the move.
Only the last point `np.array(visited)` -> `np.array(visited)[-1]`
    The exercise asks for every point on the way. One cause: you return the point, not the history.
Only the start and the end `np.array(visited)` -> `np.array(visited)[[0, -1]]`
    Every move needs a row. One cause: you record once, after the loop.
Stops after one move `in moves` -> `in moves[:1]`  One cause: a `return` inside the loop.
Moves recorded, not points `visited[-1] + move` -> `move`
    After the start, your rows are the moves themselves. Record where each one leads.
Walks from zero `visited[-1]` -> `visited[-1] * (len(visited) > 1)`
    The moves add up from the origin. They should set out from `start`.
The start is ignored `[start]` -> `[0 * start]`  Your walk opens at the origin, wherever `start` is.
Row 0 left empty `(visited)` -> `([0 * start, *visited[1:]])`  Row 0 should hold the start.
The later rows are all the same `(visited)` -> `([start] + [visited[-1]] * len(moves))`
    After the start, all equal the last. One cause: `+=` changes an array that the list holds.
Added to the move before `visited[-1]` -> `[start, *moves][len(visited) - 1]`
    A move sets out from the point that you have reached, which holds all the moves so far.
Flattened `np.array(visited)` -> `np.array(visited).ravel()`
    Each point needs a row. One cause: `np.append` flattens unless it is given an axis.
Also right -> `np.cumsum(np.vstack([start, moves]), axis=0)`
""")


SHAPES = [(1, 3), (4, 1), (5, 5), (7, 3)]


@hidden("bills")
def shops(rng):
    for shape in SHAPES:
        yield {"baskets": rng.integers(1, 9, shape), "prices": rng.uniform(1, 5, shape[1])}


@hidden("centre")
def tables(rng):
    for shape in SHAPES:
        yield {"X": rng.normal(size=shape)}


@hidden("share_passing")
def classes(rng):
    for size in (7, 20, 41):
        scores = rng.integers(0, 100, size)
        yield {"scores": scores, "pass_mark": rng.choice(scores)}


@hidden("walk")
def walks(rng):
    for shape in SHAPES:
        yield {"start": rng.normal(size=shape[1]), "moves": rng.normal(size=shape)}
