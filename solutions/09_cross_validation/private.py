"""Known mistakes, other right answers and hidden cases of notebook 09. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistakes

MISTAKES = mistakes("""
[standard_error]
No square root -> `0.0016`
    This is the variance of the measured error. The standard error is its root.
All the rows counted -> `0.0231`
    m is the number of rows that were tested, not the size of the table.
Error taken over all the rows -> `0.0144`
    The 20 wrong answers are out of the held-out rows alone, and so is m.
A percentage -> `4`  Give a share: 50% is 0.5.
The training rows counted -> `0.0283`
    m is the number of rows that were tested, not of those trained on.
The error taken out of 300 -> `0.0249`  The 20 wrong answers are out of the held-out rows alone.
1 − e left out -> `0.0447`  The variance of one row's score is e − e², not e.
The error itself -> `0.2`  That is e. The standard error says how far it may be from the truth.
Two standard errors -> `0.08`
    That is the margin for 19 measurements in 20. Give one standard error.

[rows_needed]
The root forgotten -> `400`
    The standard error falls with the square root of m, so halving it takes four times the rows.
The whole table -> `4800`  A table of this size would do, but the question asks for its test rows.
Error taken over all the rows -> `622`  The 20 wrong answers are out of the held-out rows alone.
The standard error not squared -> `16`  To undo the root, square both sides.
1 − e left out -> `2000`
The extra rows -> `1500`  That is how many more you need. Give the size of the whole test set.
Also right -> `0.2 * 0.8 / 0.01**2`

[split_table]
One block is held out `rng.permutation(len(d))` -> `np.roll(np.arange(len(d)), -rng.integers(5))`
Not shuffled by rng `rng.permutation` -> `np.arange`
A row is used twice `permutation(len(d))` -> `choice(len(d), len(d))`
Test set of the wrong size `// 3` -> `// 2`
Results in another order
    `X[kept], d[kept], X[held], d[held]` -> `(X[kept], X[held], d[kept], d[held])`
Training and test rows swapped `held, kept` -> `kept, held`
Trained on every row `X[kept], d[kept]` -> `X, d`
Rows and targets do not match `return` -> `d = rng.permutation(d); return`
Rows dropped `return` -> `kept = kept[1:]; return`
Rows that are not in X `return` -> `X = rng.permuted(X, axis=0); return`

[fold_sizes]
Remainder dropped -> `[4] * 5`
Folds overlap -> `[5] * 5`
Not as even as possible -> `[4, 4, 4, 4, 7]`
Also right -> `(4, 5, 4, 5, 5)`

[times_trained]
Its own fold counted -> `5`  One of the models is tested on this row. May that one train on it?
Tested, not trained -> `1`  That is how often a row is tested. What does it do in the other rounds?

[mean_error]
Rows pooled -> `4 / 14`  That weights each row equally, which is reasonable, but ē is the mean of
    the four folds' own errors.
Counts, not shares -> `1`  A fold's error is its wrong answers as a share of its rows.
A percentage -> `31.25`
Accuracy, not error -> `0.6875`  This is the share of right answers.
Sum for mean -> `1.25`  You have added up the folds' errors. One step remains.
Divided by five -> `0.25`  This study has four folds.

[make_folds]
Folds overlap -> `paired(n, [dealt(n, k, rng)[i] for i in range(k)])`
The folds never rotate -> `paired(n, dealt(n, k, rng)[:1] * k)`
Some rows are never tested -> `paired(n, rng.permutation(n)[: n // k * k].reshape(k, -1))`
Not shuffled by rng -> `paired(n, np.array_split(np.arange(n), k))`
Training and test rows swapped
    `np.setdiff1d(order, fold), fold` -> `fold, np.setdiff1d(order, fold)`
Test rows among the training rows `np.setdiff1d` -> `np.delete`
The wrong training rows `order = rng.permutation(n)` -> `tests = dealt(n, k, rng)`
    `(np.setdiff1d(order, fold), fold) for fold in np.array_split(order, k)` -> `(tests[i - 1],
    tests[i]) for i in range(k)`
Not k folds -> `paired(n, np.split(rng.permutation(n), range(n // k, n, n // k)))`
No training rows `order, fold` -> `fold, order`
Not a list of pairs -> `dealt(n, k, rng)`
Not row numbers `fold), fold` -> `fold), np.isin(range(n), fold)`
Also right -> `paired(n, np.split(rng.permutation(n), np.arange(1, k) * (n // k)))`

[fold_errors]
Model reused `errors = []` -> `errors = []; model = make_model()` `model = make_model()` -> `pass`
    Each fold needs a new model. One that carries on has met this fold's test rows already.
Scored on the training rows `X[test_rows]` -> `X[train_rows]` `d[test_rows]` -> `d[train_rows]`
    A model is judged on the rows that it has not seen.
Trained on every row `X[train_rows], d[train_rows]` -> `X, d`  `fit` was shown the test rows too.
Training and test rows swapped `train_rows, test_rows` -> `test_rows, train_rows`
    Training rows come first in a pair.
The folds never rotate `in folds` -> `in folds[:1] * len(folds)`
Rows and targets do not match `d[train_rows]` -> `d[: len(train_rows)]`
Some folds are skipped `in folds` -> `in folds[:1]`
Accuracy, not error `!=` -> `==`  This is the share of right answers.
A count, not a share `np.mean` -> `np.sum`  Folds differ in size, so counts do not compare.
Not one error for each fold `return errors` -> `return np.mean(errors)`
Divided by the wrong number of rows `d[test_rows])` -> `d[test_rows]) * len(test_rows) / len(d)`
    How many rows does each fold test?
Labels subtracted `mean(model` -> `mean(abs(model` `!= d[test_rows]` -> `- d[test_rows])`
    Labels are names: an answer is simply right or wrong.
Labels subtracted `mean(model` -> `mean((model` `!= d[test_rows]` -> `- d[test_rows]) ** 2`
    A squared error suits numbers. Labels are names: an answer is simply right or wrong.
Trained on the test rows `X[train_rows], d[train_rows]` -> `X[test_rows], d[test_rows]`
    `fit` got the fold, and not the other rows.
Scored on every row `X[test_rows]` -> `X` `d[test_rows]` -> `d`
Model never trained `model.fit(` -> `make_model().fit(`

[mean_and_spread]
Divided by k `ddof=1` -> `ddof=0`
    Your spread is a little small. One cause: `np.std` divides by k unless it is told otherwise.
Restarts not averaged first `errors.mean(axis=0)` -> `errors`
    You take the spread of all the entries. Reduce them to one error for each fold first.
Spread between restarts `axis=0` -> `axis=1`
    You compare the restarts, and should compare the folds. One cause: a mean along the wrong axis.
No square root `.std` -> `.var`  Your second number is the variance. The spread is its root.
A standard error `ddof=1)` -> `ddof=1) / np.sqrt(by_fold.size)`
    You also divide by √k. The spread describes single folds, not their mean.
Every restart is in the sum
    `by_fold.std(ddof=1)` -> `errors.std(ddof=errors.size - by_fold.size + 1)`  Your sum has a term
    for every entry. It should have one for each fold: average the restarts first.
Restarts counted as k `ddof=1` -> `ddof=by_fold.size - len(errors) + 1`
    Your divisor comes from the number of restarts. Which axis of `errors` has length k?
Spreads averaged `by_fold.std(ddof=1)` -> `errors.std(axis=1, ddof=1).mean()`
    You find a spread for each restart, and average those. Average the errors first.
A mean for each fold `by_fold.mean()` -> `by_fold`
    Your first result is the folds' own errors. ē is one number: their mean.
Only the first restart `errors.mean` -> `errors[:1].mean`
    Every restart should count. One cause: an index picks one row of `errors`.
Divided after the root `ddof=1)` -> `ddof=1) / np.sqrt(by_fold.size - 1)`
    The division by k − 1 belongs under the root.
The best restart is kept `errors.mean` -> `errors.min`
    Picking each fold's lowest error is choosing on the test rows. Average the restarts.
Restarts added up `errors.mean` -> `errors.sum`  More restarts should not make the error larger.
Spread within the folds `by_fold.std(ddof=1)` -> `errors.std(axis=0, ddof=1).mean()`  You measure
    how much the restarts of one fold differ. The spread compares the folds with each other.
The two results swapped `return` -> `return (` `ddof=1)` -> `ddof=1))[::-1]`  The mean comes first.
The mean is divided by k − 1 `by_fold.mean()` -> `by_fold.sum() / (by_fold.size - 1)`
    Only the spread has that divisor.
The mean distance for the spread `by_fold.std(ddof=1)` -> `abs(by_fold - by_fold.mean()).mean()`
    The formula squares the gaps, and takes a root at the end.

[standardise_fold]
Scaler fitted first `X[train_rows]` -> `X`
    Your means and deviations come from the whole table, so the test rows have helped to make them.
Test rows scaled by themselves `scaled =` -> `scaled = lambda known:` `scaled[train_rows], scaled`
    -> `scaled(known)[train_rows], scaled(X[test_rows])`  The test rows get their own mean and
    deviation, so one measurement becomes different inputs in training and in testing.
Test rows left raw `scaled[test_rows]` -> `X[test_rows]`
    They need the same arithmetic as the training rows. One cause: they are scaled by training rows
    that you have already standardised. Another: they are never scaled.
One scale for all the columns `X[train_rows]` -> `X[train_rows].ravel()`
    Each column needs its own mean and deviation. One cause: they are taken with no axis.
Divisor n − 1 `known.std(axis=0)` -> `known.std(axis=0, ddof=1)`
    Nearly: this exercise asks for the default divisor of `np.std`.
Divided by the variance `known.std` -> `known.var`
    Divide by the standard deviation, not by its square.
Centred but not scaled `known.std(axis=0)` -> `1`
    The mean is taken off, but each column keeps its old deviation.
Only the mean is divided `(X - known.mean(axis=0))` -> `X - known.mean(axis=0)`
    The whole difference from the mean should be scaled. One cause: missing brackets.
Scaled by the test rows `X[train_rows]` -> `X[test_rows]`
    Your means and deviations come from the test rows, which training may not know.
Test rows keep their own deviation
    `scaled[test_rows]` -> `scaled[test_rows] / scaled[test_rows].std(axis=0)`
    The test rows get the training mean, but their own deviation. Both must come from training.
Deviations from the whole table `known.std(axis=0)` -> `X.std(axis=0)`
    The test rows have helped to make your deviations.
Test rows keep their own mean
    `scaled[test_rows]` -> `scaled[test_rows] - scaled[test_rows].mean(axis=0)`
    The test rows are centred on themselves. The shift must come from training too.
Means from the whole table `known.mean` -> `X.mean`  The test rows have helped to make your means.
Scaled but not centred `known.mean(axis=0)` -> `0`  Subtract the training mean before you divide.
Training rows left raw `scaled[train_rows]` -> `X[train_rows]`  Both sets need the same arithmetic.
The two sets swapped `return` -> `return (` `[test_rows]` -> `[test_rows])[::-1]`
    The training rows come first.
The order of the rows is lost `return` -> `train_rows, test_rows = map(sorted, [train_rows,
    test_rows]); return`
    Your rows are in the table's order, so they would not match `d[train_rows]`. One cause: a mask.
Fractions cut off `return` -> `scaled = scaled.astype(X.dtype); return`  When X holds integers, so
    does your result. One cause: rows or a copy of X keep its type, and cut off what you store.
Scaled from 0 to 1 `known.mean` -> `known.min` `known.std(` -> `np.ptp(known,`
    To standardise is to use the mean and the standard deviation, and not the extremes.
Also right -> `[scale(X[rows], X[train_rows]) for rows in (train_rows, test_rows)]`

[stopped_errors]
Tuning error reported `honest = test` -> `honest = tuning`  Your first number is the lowest tuning
    error, which is lucky too. The tuning rows choose the epoch; the test rows score it.
Last weights for best `tuning.argmin(axis=1)` -> `-1`
    Your first number is the test error at the last epoch. Each fold keeps its best epoch.
One epoch for all the folds `tuning.argmin(axis=1)` -> `tuning.mean(axis=0).argmin()`
    `test.min(axis=1)` -> `test.mean(axis=0).min()`
    You choose from the mean curve. Each fold is its own run, and chooses its own epoch.
One epoch for all the folds `tuning.argmin(axis=1)` -> `tuning.mean(axis=0).argmin()`
One epoch for all the folds `test.min(axis=1)` -> `test.mean(axis=0).min()`
Every fold at every chosen epoch `np.arange(len(test))` -> `:`  Pair each fold with its own epoch.
    One cause: indexing with `:` and an array, which gives each fold all of them.
The latest of a tie `tuning.argmin(axis=1)` -> `-1 - tuning[:, ::-1].argmin(axis=1)`
    Where two epochs tie, keep the earlier.
The two errors swapped `return` -> `return (` `1).mean()` -> `1).mean())[::-1]`
    The honest error comes first.
Every fold at every chosen epoch `np.arange(len(test))` -> `:`
    `test.min(axis=1)` -> `test[:, test.argmin(axis=1)]`
The best fold of each epoch `test.min(axis=1)` -> `test.min(axis=0)`
    Your second number takes the lowest error down each column. A fold chooses along its own row.
The best entry of all `test.min(axis=1)` -> `test.min()`  Your second number is the lowest error in
    the whole array. Each fold has its own lowest; average those.
Epochs, not errors `test[np.arange(len(test)), tuning.argmin(axis=1)]` -> `tuning.argmin(axis=1)`
    `test.min` -> `test.argmin`
    These say where the lowest entries are. Look up the test errors there.
Not averaged over the folds `honest.mean()` -> `honest` `1).mean()` -> `1)`
    These are the errors of single folds. Return the mean of each kind.
Sum for mean `honest.mean` -> `honest.sum` `1).mean` -> `1).sum`  Average the folds' errors.
Only the first fold `honest =` -> `tuning, test = tuning[:1], test[:1]; honest =`
    Every fold counts. One cause: a `return` inside the loop.
Both stops cheat `tuning.argmin(axis=1)` -> `test.argmin(axis=1)`
    Your first number also chooses its epochs by the test error. The tuning rows should choose.
Both stops are honest `test.min(axis=1)` -> `honest`
    Your second number also chooses its epochs by the tuning error. It is meant to cheat.
The cheat is scored on the tuning rows `test.min(axis=1)` -> `tuning[np.arange(len(test)),
    test.argmin(axis=1)]`  Your second number is a tuning error. Both results are test errors.
Only the last fold `honest =` -> `tuning, test = tuning[-1:], test[-1:]; honest =`
    Every fold counts. One cause: a loop overwrites what it should collect.
The highest error is chosen `argmin` -> `argmax`  The best epoch has the lowest tuning error.
The cheat keeps the last epoch `test.min(axis=1)` -> `test[:, -1]`
    In the second number, each fold keeps the epoch with its lowest test error.
Stopped at the first rise `tuning.argmin(axis=1)` -> `(np.diff(tuning, append=np.inf) >=
    0).argmax(axis=1)`  The whole curve is known here. A later epoch may beat the first dip.
The luckiest fold is reported `honest.mean` -> `honest.min` `1).mean` -> `1).min`
    Every fold counts: average them.
Also right -> `[at(test, [np.argmin(row) for row in judge]) for judge in (tuning, test)]`

[error_by_row]
Accuracy, not error -> `0.856`
Speakers kept whole -> `0.194`
    This is the error on strangers. For the first figure, give no groups.
A percentage -> `14.4`
The spread, not the mean -> `0.037`  This is the result's `spread`. Give its `mean`.

[error_by_speaker]
The scaler left out -> `0.178`
    This is the bare classifier's error. `nearest` is a pipeline that scales its inputs first.
One speaker on both sides -> `0.144`
    This is the error with the rows dealt freely. Tell `cross_validate` who spoke each row.
Grouped by word -> `1.0`
    With each word kept whole, the tested word is never trained on. Group by who spoke.
Accuracy, not error -> `0.806`
A percentage -> `19.4`
The spread, not the mean -> `0.042`
Also right -> `0.1942`

[forward_folds]
Trains on the future `years < year` -> `years != year`
    You train on every other year, later ones included.
Trains on the test year `years < year` -> `years <= year`
    The year that is tested is among your training rows. Earlier means strictly earlier.
Only the year before `years < year` -> `years == year - 1`
    Train on all the earlier years, not just one.
Tests on all later years `years == year` -> `years >= year`  Each pair should test one year alone.
The earliest year is tested `1` -> `0`
    Your first pair has nothing to train on. One cause: the loop starts a year too soon.
Years that never occur `np.unique(years)` -> `np.arange(years.min(), years.max() + 1)`
    Some of your pairs have nothing to test. Go through the years that are in the table.
Years, not row numbers `np.flatnonzero(years < year), np.flatnonzero(years == year)` -> `years[years
    < year], years[years == year]`
    You return the years themselves. Return where they stand in the array.
Masks, not row numbers
    `np.flatnonzero(years < year), np.flatnonzero(years == year)` -> `years < year, years == year`
    These masks pick the right rows. Turn each into the positions where it is true.
Training and test rows swapped `years < year), np.flatnonzero(years == year`
    -> `years == year), np.flatnonzero(years < year`  The training rows come first in each pair.
Trains on the later years `years < year` -> `years > year`
    Train on the years before the tested one.
Only the year before `years < year` -> `years == years[years < year].max(initial=0)`
The latest year is never tested `in later` -> `in later[:-1]`
    Only the earliest year goes without a pair. One cause: the loop stops a year too soon.
The wrong end is left out `np.unique(years)[1:]` -> `np.unique(years)[:-1]`
    You test the earliest year, and not the latest. Which of them has nothing to train on?
A pair for each row `np.unique(years)[1:]` -> `years[1:]`
    Each distinct year gets one pair, in order. One cause: you go through `years` itself.
Latest first `in later` -> `in later[::-1]`  Return the pair of the earliest year first.
Years in the table's order `np.unique(years)` -> `list(dict.fromkeys(years))`
    The table may come in any order. Sort the distinct years before you leave out the earliest.
Rows of a sorted table `later =` -> `years = np.sort(years); later =`  Your row numbers would fit a
    table in order of year. They must point into the table as it was given.
Trains on the earliest year only `years < year` -> `years == years.min()`
    The training set should grow with each year.
The year before is left out `years < year` -> `years < year - 1`
    Every earlier year is trained on, up to the one that is tested.
The next year is taken to follow at once `[1:]` -> `[:-1] + 1`
    There may be gaps. Test on the next year that occurs.
Only the latest year is tested `in later` -> `in later[-1:]`
    Each year but the earliest gets a pair. One cause: the pair is added outside the loop.
Only one pair `in later` -> `in later[:1]`
    Each year but the earliest gets a pair. One cause: a `return` inside the loop.
Row numbers wrapped once too often `flatnonzero(years <` -> `where(years <` `flatnonzero(years ==`
    -> `where(years ==`  Each set should be one flat array. One cause: `np.where` gives a tuple,
    with an array for each axis.
""")


@also_right("split_table")
def by_mask(X, d, rng):
    held = np.isin(np.arange(len(d)), rng.choice(len(d), len(d) // 3, replace=False))
    return X[~held], d[~held], X[held], d[held]


@hidden("split_table")
def tables(rng):
    for n, m in [(3, 1), (11, 3), (30, 2)]:
        yield {"X": rng.normal(size=(n, m)), "d": rng.normal(size=n)}


def paired(n, tests):
    return [(np.setdiff1d(np.arange(n), test), test) for test in tests]


def dealt(n, k, rng):
    return np.array_split(rng.permutation(n), k)


@also_right("make_folds")
def like_cards(n, k, rng):
    fold = rng.permutation(np.arange(n) % k)
    return ((np.where(fold != i)[0].tolist(), np.where(fold == i)[0].tolist()) for i in range(k))


@hidden("make_folds")
def sizes(rng):
    yield {"n": 4, "k": 4}
    yield {"n": int(rng.integers(5, 20)), "k": 2}
    yield {"n": 7 * int(rng.integers(3, 6)) + int(rng.integers(1, 7)), "k": 7}


@also_right("fold_errors")
def predicts_everything(make_model, X, d, folds):
    answers = [make_model().fit(X[train], d[train]).predict(X) for train, _ in folds]
    return np.array([np.mean((a != d)[test]) for a, (_, test) in zip(answers, folds, strict=True)])


@hidden("fold_errors")
def labelled_tables(rng):
    for n, k in [(9, 2), (17, 4)]:
        X = np.c_[np.arange(n), rng.integers(0, 4, (n, 2))] * 1.0
        yield {"X": X, "d": rng.integers(0, 4, n), "folds": paired(n, dealt(n, k, rng))}


@also_right("mean_and_spread")
def written_out(errors):
    gaps = errors.mean(axis=0) - errors.mean()
    return [errors.mean(), np.sqrt(gaps @ gaps / (len(gaps) - 1))]


@hidden("mean_and_spread")
def results(rng):
    for shape in [(1, 2), (3, 10), (5, 4)]:
        yield {"errors": rng.uniform(0, 0.5, shape)}


def scale(rows, by):
    return (rows - by.mean(axis=0)) / by.std(axis=0)


@hidden("standardise_fold")
def measurements(rng):
    for n, m, held in [(6, 1, 1), (14, 4, 5)]:
        test, train = np.split(rng.permutation(n), [held])
        yield {"X": rng.normal(5, 3, (n, m)), "train_rows": train, "test_rows": test}


def at(errors, epochs):
    return np.mean([row[epoch] for row, epoch in zip(errors, epochs, strict=True)])


@hidden("stopped_errors")
def histories(rng):
    for shape in [(1, 5), (4, 4), (6, 9)]:
        yield {"tuning": rng.integers(1, 5, shape) / 8, "test": rng.uniform(0, 0.5, shape)}
    yield {"tuning": np.array([[3, 2, 4, 1, 5]]) / 8, "test": rng.uniform(0, 0.5, (1, 5))}


@also_right("forward_folds")
def growing(years):
    groups = [np.where(years == year)[0] for year in sorted(set(years))]
    return [(np.concatenate(groups[:i]), groups[i]) for i in range(1, len(groups))]


@hidden("forward_folds")
def calendars(rng):
    for distinct, n in [(2, 5), (6, 20)]:
        years = rng.choice(np.arange(1990, 2020), distinct, replace=False)
        yield {"years": rng.permutation(np.resize(years, n))}
