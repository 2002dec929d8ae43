"""Known mistakes, other right answers and hidden cases of notebook 09. Never released."""

from itertools import pairwise

import numpy as np

from autograde.answers import also_right, hidden, mistake

# Exercise 1


@mistake("standard_error", "No square root")
def variance():
    """This is the variance of the measured error. The standard error is its root."""
    return 0.0016


@mistake("standard_error", "All the rows counted")
def all_rows():
    """m is the number of rows that were tested, not the size of the table."""
    return 0.0231


@mistake("standard_error", "Error taken over all the rows")
def diluted():
    """The 20 wrong answers are out of the held-out rows alone, and so is m."""
    return 0.0144


@mistake("standard_error", "A percentage")
def percent():
    """Give a share: 50% is 0.5."""
    return 4


@mistake("standard_error", "The training rows counted")
def training_rows():
    """m is the number of rows that were tested, not of those trained on."""
    return 0.0283


@mistake("standard_error", "The error taken out of 300")
def out_of_all():
    """The 20 wrong answers are out of the held-out rows alone."""
    return 0.0249


@mistake("standard_error", "1 − e left out")
def no_complement():
    """The variance of one row's score is e − e², not e."""
    return 0.0447


@mistake("standard_error", "The error itself")
def error_itself():
    """That is e. The standard error says how far it may be from the truth."""
    return 0.2


@mistake("standard_error", "Two standard errors")
def margin():
    """That is the margin for 19 measurements in 20. Give one standard error."""
    return 0.08


@mistake("rows_needed", "The root forgotten")
def in_proportion():
    """The standard error falls with the square root of m, so halving it takes four times the
    rows."""
    return 400


@mistake("rows_needed", "The whole table")
def whole_table():
    """A table of this size would do, but the question asks for its test rows."""
    return 4800


@mistake("rows_needed", "Error taken over all the rows")
def diluted_rows():
    """The 20 wrong answers are out of the held-out rows alone."""
    return 622


@mistake("rows_needed", "The standard error not squared")
def unsquared():
    """To undo the root, square both sides."""
    return 16


@mistake("rows_needed", "1 − e left out")
def no_complement_rows():
    """The variance of one row's score is e − e², not e."""
    return 2000


@mistake("rows_needed", "The extra rows")
def extra_rows():
    """That is how many more you need. Give the size of the whole test set."""
    return 1500


@also_right("rows_needed")
def by_formula():
    return 0.2 * 0.8 / 0.01**2


# Exercise 2: its judge gives the hints.


def take(X, d, train, test):
    return X[train], d[train], X[test], d[test]


@mistake("split_table", "X and d shuffled apart")
def two_shuffles(X, d, rng):
    X, d, cut = rng.permutation(X), rng.permutation(d), len(d) // 3
    return X[cut:], d[cut:], X[:cut], d[:cut]


@mistake("split_table", "Not shuffled by rng")
def first_third(X, d, rng):
    return take(X, d, slice(len(d) // 3, None), slice(len(d) // 3))


@mistake("split_table", "A row is used twice")
def with_replacement(X, d, rng):
    return take(X, d, *np.split(rng.choice(len(d), len(d)), [len(d) - len(d) // 3]))


@mistake("split_table", "Rows dropped")
def whole_thirds(X, d, rng):
    order, cut = rng.permutation(len(d)), len(d) // 3
    return take(X, d, order[: 2 * cut], order[-cut:])


@mistake("split_table", "Test set of the wrong size")
def trains_on_a_third(X, d, rng):
    return take(X, d, *np.split(rng.permutation(len(d)), [len(d) // 3]))


@mistake("split_table", "Results in another order")
def inputs_first(X, d, rng):
    test, train = np.split(rng.permutation(len(d)), [len(d) // 3])
    return X[train], X[test], d[train], d[test]


@also_right("split_table")
def by_mask(X, d, rng):
    held = np.isin(np.arange(len(d)), rng.choice(len(d), len(d) // 3, replace=False))
    return take(X, d, ~held, held)


@hidden("split_table")
def tables(rng):
    for n, m in [(3, 1), (11, 3), (30, 2)]:
        yield {"X": rng.normal(size=(n, m)), "d": rng.normal(size=n)}


# Exercise 3


@mistake("fold_sizes", "Remainder dropped")
def fours():
    return [4] * 5


@mistake("fold_sizes", "Folds overlap")
def fives():
    return [5] * 5


@mistake("fold_sizes", "Not as even as possible")
def lumpy():
    return [4, 4, 4, 4, 7]


@mistake("times_trained", "Its own fold counted")
def every_model():
    """One of the models is tested on this row. May that one train on it?"""
    return 5


@mistake("times_trained", "Tested, not trained")
def once():
    """That is how often a row is tested. What does it do in the other rounds?"""
    return 1


@mistake("mean_error", "Rows pooled")
def pooled():
    """That weights each row equally, which is reasonable, but ē is the mean of the four folds' own
    errors."""
    return 4 / 14


@mistake("mean_error", "Counts, not shares")
def mean_count():
    """A fold's error is its wrong answers as a share of its rows."""
    return 1


@mistake("mean_error", "A percentage")
def mean_percent():
    """Give a share: 50% is 0.5."""
    return 31.25


@mistake("mean_error", "Accuracy, not error")
def mean_accuracy():
    """This is the share of right answers."""
    return 0.6875


@mistake("mean_error", "Sum for mean")
def error_sum():
    """You have added up the folds' errors. One step remains."""
    return 1.25


@mistake("mean_error", "Divided by five")
def five_folds():
    """This study has four folds."""
    return 0.25


@also_right("fold_sizes")
def small_first():
    return (4, 5, 4, 5, 5)


# Exercise 4: its judge gives the hints.


def paired(n, tests):
    return [(np.setdiff1d(np.arange(n), test), test) for test in tests]


def dealt(n, k, rng):
    return np.array_split(rng.permutation(n), k)


@mistake("make_folds", "Folds overlap")
def shuffled_each_time(n, k, rng):
    return paired(n, [dealt(n, k, rng)[i] for i in range(k)])


@mistake("make_folds", "The folds never rotate")
def first_fold(n, k, rng):
    return paired(n, dealt(n, k, rng)[:1] * k)


@mistake("make_folds", "Remainder dropped")
def equal_folds(n, k, rng):
    return paired(n, rng.permutation(n)[: n // k * k].reshape(k, -1))


@mistake("make_folds", "Not shuffled by rng")
def in_order(n, k, rng):
    return paired(n, np.array_split(np.arange(n), k))


@mistake("make_folds", "Training and test rows swapped")
def fold_first(n, k, rng):
    return [pair[::-1] for pair in paired(n, dealt(n, k, rng))]


@mistake("make_folds", "Test rows among the training rows")
def deletes_positions(n, k, rng):
    order = rng.permutation(n)
    return [(np.delete(order, fold), fold) for fold in np.array_split(order, k)]


@mistake("make_folds", "Training rows missing")
def one_other_fold(n, k, rng):
    tests = dealt(n, k, rng)
    return [(tests[i - 1], tests[i]) for i in range(k)]


@mistake("make_folds", "Not k folds")
def extra_fold(n, k, rng):
    return paired(n, np.split(rng.permutation(n), range(n // k, n, n // k)))


@mistake("make_folds", "No training rows")
def difference_reversed(n, k, rng):
    return [(np.setdiff1d(fold, np.arange(n)), fold) for fold in dealt(n, k, rng)]


@also_right("make_folds")
def remainder_in_the_last(n, k, rng):
    return paired(n, np.split(rng.permutation(n), np.arange(1, k) * (n // k)))


@also_right("make_folds")
def like_cards(n, k, rng):
    fold = rng.permutation(np.arange(n) % k)
    return ((np.where(fold != i)[0].tolist(), np.where(fold == i)[0].tolist()) for i in range(k))


@hidden("make_folds")
def sizes(rng):
    yield {"n": 4, "k": 4}
    yield {"n": int(rng.integers(5, 20)), "k": 2}
    yield {"n": 7 * int(rng.integers(3, 6)) + int(rng.integers(1, 7)), "k": 7}


# Exercise 5: its judge gives the hints.


def wrong(model, X, d, train, test):
    return model.fit(X[train], d[train]).predict(X[test]) != d[test]


@mistake("fold_errors", "Model reused")
def one_model(make_model, X, d, folds):
    model = make_model()
    return [wrong(model, X, d, *pair).mean() for pair in folds]


@mistake("fold_errors", "Scored on the training rows")
def training_error(make_model, X, d, folds):
    return [wrong(make_model(), X, d, train, train).mean() for train, _ in folds]


@mistake("fold_errors", "Trained on every row")
def all_seen(make_model, X, d, folds):
    return [wrong(make_model(), X, d, slice(None), test).mean() for _, test in folds]


@mistake("fold_errors", "Training and test rows swapped")
def unpacked_backwards(make_model, X, d, folds):
    return [wrong(make_model(), X, d, train, test).mean() for test, train in folds]


@mistake("fold_errors", "The folds never rotate")
def same_pair(make_model, X, d, folds):
    return [wrong(make_model(), X, d, *folds[0]).mean() for _ in folds]


@mistake("fold_errors", "X and d shuffled apart")
def first_targets(make_model, X, d, folds):
    return [np.mean(make_model().fit(X[a], d[: len(a)]).predict(X[b]) != d[b]) for a, b in folds]


@mistake("fold_errors", "Some folds are skipped")
def early_return(make_model, X, d, folds):
    return [wrong(make_model(), X, d, *folds[0]).mean()]


@mistake("fold_errors", "Accuracy, not error")
def accuracies(make_model, X, d, folds):
    return [1 - wrong(make_model(), X, d, *pair).mean() for pair in folds]


@mistake("fold_errors", "A count, not a share")
def counts(make_model, X, d, folds):
    return [wrong(make_model(), X, d, *pair).sum() for pair in folds]


@mistake("fold_errors", "Not one error for each fold")
def averaged(make_model, X, d, folds):
    return np.mean([wrong(make_model(), X, d, *pair).mean() for pair in folds])


@mistake("fold_errors", "Divided by the wrong number of rows")
def over_all_rows(make_model, X, d, folds):
    return [wrong(make_model(), X, d, *pair).sum() / len(d) for pair in folds]


@mistake("fold_errors", "Labels subtracted")
def label_gaps(make_model, X, d, folds):
    return [np.abs(make_model().fit(X[a], d[a]).predict(X[b]) - d[b]).mean() for a, b in folds]


@also_right("fold_errors")
def predicts_everything(make_model, X, d, folds):
    answers = [make_model().fit(X[train], d[train]).predict(X) for train, _ in folds]
    return np.array([np.mean((a != d)[test]) for a, (_, test) in zip(answers, folds, strict=True)])


@hidden("fold_errors")
def labelled_tables(rng):
    for n, k in [(9, 2), (17, 4)]:
        X = np.c_[np.arange(n), rng.integers(0, 4, (n, 2))] * 1.0
        yield {"X": X, "d": rng.integers(0, 4, n), "folds": paired(n, dealt(n, k, rng))}


# Exercise 6


@mistake("mean_and_spread", "Divided by k")
def divisor_k(errors):
    """Your spread is a little small. `np.std` divides by k unless it is told otherwise."""
    return errors.mean(), errors.mean(axis=0).std()


@mistake("mean_and_spread", "Restarts not averaged first")
def every_entry(errors):
    """You take the spread of all the entries. Reduce them to one error for each fold first."""
    return errors.mean(), errors.std(ddof=1)


@mistake("mean_and_spread", "Restarts not averaged, and the wrong divisor")
def plain_std(errors):
    """Reduce the entries to one error for each fold first, and then look at the formula's
    divisor."""
    return errors.mean(), errors.std()


@mistake("mean_and_spread", "Spread between restarts")
def wrong_axis(errors):
    """You average over the folds, which leaves one number for each restart. Use the other axis."""
    return errors.mean(), errors.mean(axis=1).std(ddof=1)


@mistake("mean_and_spread", "No square root")
def fold_variance(errors):
    """Your second number is the variance. The spread is its root."""
    return errors.mean(), errors.mean(axis=0).var(ddof=1)


@mistake("mean_and_spread", "A standard error")
def over_root_k(errors):
    """You also divide by √k. The spread describes single folds, not their mean."""
    return errors.mean(), errors.mean(axis=0).std(ddof=1) / np.sqrt(errors.shape[1])


@mistake("mean_and_spread", "Every restart is in the sum")
def summed_over_restarts(errors):
    """Your sum has a term for every entry. It should have one for each fold: average the restarts
    first."""
    return errors.mean(), np.sqrt(np.sum((errors - errors.mean()) ** 2) / (errors.shape[1] - 1))


@mistake("mean_and_spread", "Spread between restarts, and the wrong divisor")
def wrong_axis_and_divisor(errors):
    """You average over the folds, which leaves one number for each restart. Use the other axis, and
    then look at the formula's divisor."""
    return errors.mean(), errors.mean(axis=1).std()


@mistake("mean_and_spread", "Restarts counted as k")
def restarts_for_k(errors):
    """Your divisor comes from the number of restarts. Which axis of `errors` has length k?"""
    gaps = errors.mean(axis=0) - errors.mean()
    return errors.mean(), np.sqrt(gaps @ gaps / (len(errors) - 1))


@mistake("mean_and_spread", "Spreads averaged")
def mean_of_spreads(errors):
    """You find a spread for each restart, and average those. Average the errors first."""
    return errors.mean(), errors.std(axis=1, ddof=1).mean()


@mistake("mean_and_spread", "A mean for each fold")
def fold_means(errors):
    """Your first result is the folds' own errors. ē is one number: their mean."""
    return errors.mean(axis=0), errors.mean(axis=0).std(ddof=1)


@mistake("mean_and_spread", "Only the first restart")
def first_restart(errors):
    """You use one row of `errors`. Every restart should count."""
    return errors[0].mean(), errors[0].std(ddof=1)


@mistake("mean_and_spread", "Divided after the root")
def divided_late(errors):
    """The division by k − 1 belongs under the root."""
    return errors.mean(), errors.mean(axis=0).std(ddof=1) / np.sqrt(errors.shape[1] - 1)


@also_right("mean_and_spread")
def written_out(errors):
    gaps = errors.mean(axis=0) - errors.mean()
    return [errors.mean(), np.sqrt(gaps @ gaps / (len(gaps) - 1))]


@hidden("mean_and_spread")
def results(rng):
    for shape in [(1, 2), (3, 10), (5, 4)]:
        yield {"errors": rng.uniform(0, 0.5, shape)}


# Exercise 7


def scale(rows, by, axis=0, ddof=0):
    return (rows - by.mean(axis=axis)) / by.std(axis=axis, ddof=ddof)


@mistake("standardise_fold", "Scaler fitted first")
def whole_table_scale(X, train_rows, test_rows):
    """Your means and deviations come from the whole table, so the test rows have helped to make
    them."""
    return scale(X[train_rows], X), scale(X[test_rows], X)


@mistake("standardise_fold", "Test rows scaled by themselves")
def own_scale(X, train_rows, test_rows):
    """The test rows get their own mean and deviation, so one measurement becomes different inputs
    in training and in testing."""
    return scale(X[train_rows], X[train_rows]), scale(X[test_rows], X[test_rows])


@mistake("standardise_fold", "Test rows left raw")
def raw_test(X, train_rows, test_rows):
    """The model learns on scaled inputs, so the test rows need the same arithmetic. If you do
    scale them, is it by training rows that you have already standardised?"""
    return scale(X[train_rows], X[train_rows]), X[test_rows]


@mistake("standardise_fold", "One scale for all the columns")
def no_axis(X, train_rows, test_rows):
    """Each column needs its own mean and deviation. Which axis runs down a column?"""
    return [scale(X[rows], X[train_rows], axis=None) for rows in (train_rows, test_rows)]


@mistake("standardise_fold", "Divisor n − 1")
def sample_deviation(X, train_rows, test_rows):
    """Nearly: this exercise asks for the default divisor of `np.std`."""
    return [scale(X[rows], X[train_rows], ddof=1) for rows in (train_rows, test_rows)]


@mistake("standardise_fold", "Divided by the variance")
def by_variance(X, train_rows, test_rows):
    """Divide by the standard deviation, not by its square."""
    return [
        scale(X[rows], X[train_rows]) / X[train_rows].std(axis=0)
        for rows in (train_rows, test_rows)
    ]


@mistake("standardise_fold", "Centred but not scaled")
def only_centred(X, train_rows, test_rows):
    """You subtract the mean, but do not divide by the deviation."""
    return [X[rows] - X[train_rows].mean(axis=0) for rows in (train_rows, test_rows)]


@mistake("standardise_fold", "Only the mean is divided")
def no_brackets(X, train_rows, test_rows):
    """Division binds more tightly than subtraction. Check the brackets."""
    shift = X[train_rows].mean(axis=0) / X[train_rows].std(axis=0)
    return [X[rows] - shift for rows in (train_rows, test_rows)]


@mistake("standardise_fold", "Scaled by the test rows")
def by_test(X, train_rows, test_rows):
    """Your means and deviations come from the test rows, which training may not know."""
    return [scale(X[rows], X[test_rows]) for rows in (train_rows, test_rows)]


@mistake("standardise_fold", "Test rows keep their own deviation")
def own_deviation(X, train_rows, test_rows):
    """The test rows get the training mean, but their own deviation. Both must come from
    training."""
    return [
        (X[rows] - X[train_rows].mean(axis=0)) / X[rows].std(axis=0)
        for rows in (train_rows, test_rows)
    ]


@mistake("standardise_fold", "Deviations from the whole table")
def table_deviation(X, train_rows, test_rows):
    """Your means are right, but the test rows have helped to make your deviations."""
    return [
        (X[rows] - X[train_rows].mean(axis=0)) / X.std(axis=0) for rows in (train_rows, test_rows)
    ]


@also_right("standardise_fold")
def one_side_at_a_time(X, train_rows, test_rows):
    return [scale(X[rows], X[train_rows]) for rows in (train_rows, test_rows)]


@hidden("standardise_fold")
def measurements(rng):
    for n, m, held in [(6, 1, 1), (14, 4, 5)]:
        test, train = np.split(rng.permutation(n), [held])
        yield {"X": rng.normal(5, 3, (n, m)), "train_rows": train, "test_rows": test}


# Exercise 8


def at(errors, epochs):
    return np.mean([row[epoch] for row, epoch in zip(errors, epochs, strict=True)])


@mistake("stopped_errors", "Tuning error reported")
def reports_tuning(tuning, test):
    """Your first number is the lowest tuning error, which is lucky too. The tuning rows choose the
    epoch; the test rows score it."""
    return tuning.min(axis=1).mean(), test.min(axis=1).mean()


@mistake("stopped_errors", "Last weights for best")
def last_epoch(tuning, test):
    """Your first number is the test error at the last epoch. Each fold keeps its best epoch."""
    return test[:, -1].mean(), test.min(axis=1).mean()


@mistake("stopped_errors", "One epoch for all the folds")
def shared_epoch(tuning, test):
    """You choose from the mean curve. Each fold is its own run, and chooses its own epoch."""
    return test[:, tuning.mean(axis=0).argmin()].mean(), test.mean(axis=0).min()


@mistake("stopped_errors", "Every fold at every chosen epoch")
def all_pairs(tuning, test):
    """Indexing with `:` and an array gives each fold all the chosen epochs. Pair each with its
    own."""
    return test[:, tuning.argmin(axis=1)].mean(), test.min(axis=1).mean()


@mistake("stopped_errors", "The latest of a tie")
def latest(tuning, test):
    """Where two epochs tie, keep the earlier."""
    return at(test[:, ::-1], tuning[:, ::-1].argmin(axis=1)), test.min(axis=1).mean()


@mistake("stopped_errors", "The two errors swapped")
def leaky_first(tuning, test):
    """Both numbers are right. The honest one comes first."""
    return test.min(axis=1).mean(), at(test, tuning.argmin(axis=1))


@mistake("stopped_errors", "Every fold at every chosen epoch")
def all_pairs_twice(tuning, test):
    """Indexing with `:` and an array gives each fold all the chosen epochs. Pair each with its
    own."""
    return test[:, tuning.argmin(axis=1)].mean(), test[:, test.argmin(axis=1)].mean()


@mistake("stopped_errors", "The best fold of each epoch")
def down_the_folds(tuning, test):
    """Your second number takes the lowest error down each column. A fold chooses along its own
    row."""
    return at(test, tuning.argmin(axis=1)), test.min(axis=0).mean()


@mistake("stopped_errors", "The best entry of all")
def lowest_of_all(tuning, test):
    """Your second number is the lowest error in the whole array. Each fold has its own lowest;
    average those."""
    return at(test, tuning.argmin(axis=1)), test.min()


@mistake("stopped_errors", "Epochs, not errors")
def mean_epochs(tuning, test):
    """`np.argmin` tells you where the lowest entry is. Look up the test error there."""
    return tuning.argmin(axis=1).mean(), test.argmin(axis=1).mean()


@mistake("stopped_errors", "Not averaged over the folds")
def each_fold(tuning, test):
    """These are the errors of single folds. Return the mean of each kind."""
    return test[np.arange(len(test)), tuning.argmin(axis=1)], test.min(axis=1)


@mistake("stopped_errors", "Sum for mean")
def summed(tuning, test):
    """You add up the folds' errors. Average them."""
    return len(test) * at(test, tuning.argmin(axis=1)), test.min(axis=1).sum()


@mistake("stopped_errors", "Only the first fold")
def one_fold(tuning, test):
    """You use the first fold alone. Is your `return` inside the loop?"""
    return test[0, tuning[0].argmin()], test[0].min()


@mistake("stopped_errors", "Both stops cheat")
def both_leaky(tuning, test):
    """Your first number also chooses its epochs by the test error. The tuning rows should
    choose."""
    return test.min(axis=1).mean(), test.min(axis=1).mean()


@mistake("stopped_errors", "Both stops are honest")
def both_honest(tuning, test):
    """Your second number also chooses its epochs by the tuning error. It is meant to cheat."""
    return at(test, tuning.argmin(axis=1)), at(test, tuning.argmin(axis=1))


@mistake("stopped_errors", "The cheat is scored on the tuning rows")
def leaky_on_tuning(tuning, test):
    """Your second number is a tuning error. Both results are test errors."""
    return at(test, tuning.argmin(axis=1)), at(tuning, test.argmin(axis=1))


@also_right("stopped_errors")
def fold_by_fold(tuning, test):
    return [at(test, [np.argmin(row) for row in judge]) for judge in (tuning, test)]


@hidden("stopped_errors")
def histories(rng):
    for shape in [(1, 5), (4, 4), (6, 9)]:
        yield {"tuning": rng.integers(1, 5, shape) / 8, "test": rng.uniform(0, 0.5, shape)}


# Exercise 9


@mistake("error_by_row", "Accuracy, not error")
def row_accuracy():
    """This is the share of right answers."""
    return 0.856


@mistake("error_by_row", "Speakers kept whole")
def grouped():
    """This is the error on strangers. For the first figure, give no groups."""
    return 0.194


@mistake("error_by_row", "A percentage")
def row_percent():
    """Give a share: 50% is 0.5."""
    return 14.4


@mistake("error_by_row", "The spread, not the mean")
def row_spread():
    """This is the result's `spread`. Give its `mean`."""
    return 0.037


@mistake("error_by_speaker", "The scaler left out")
def unscaled():
    """This is the bare classifier's error. `nearest` is a pipeline that scales its inputs first."""
    return 0.178


@mistake("error_by_speaker", "One speaker on both sides")
def ungrouped():
    """This is the error with the rows dealt freely. Tell `cross_validate` who spoke each row."""
    return 0.144


@mistake("error_by_speaker", "Grouped by word")
def by_word():
    """With each word kept whole, the tested word is never trained on. Group by who spoke."""
    return 1.0


@mistake("error_by_speaker", "Accuracy, not error")
def speaker_accuracy():
    """This is the share of right answers."""
    return 0.806


@mistake("error_by_speaker", "A percentage")
def speaker_percent():
    """Give a share: 50% is 0.5."""
    return 19.4


@mistake("error_by_speaker", "The spread, not the mean")
def speaker_spread():
    """This is the result's `spread`. Give its `mean`."""
    return 0.042


@also_right("error_by_speaker")
def unrounded():
    return 0.1942


# Exercise 10


def rows(*masks):
    return [np.flatnonzero(mask) for mask in masks]


@mistake("forward_folds", "Trains on the future")
def other_years(years):
    """You train on every other year, later ones included."""
    return [rows(years != year, years == year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Trains on the test year")
def up_to(years):
    """The year that is tested is among your training rows. Earlier means strictly earlier."""
    return [rows(years <= year, years == year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Only the year before")
def last_year(years):
    """Train on all the earlier years, not just one."""
    return [rows(years == year - 1, years == year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Tests on all later years")
def from_then_on(years):
    """Each pair should test one year alone."""
    return [rows(years < year, years >= year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "The earliest year is tested")
def from_the_start(years):
    """Your first pair has nothing to train on."""
    return [rows(years < year, years == year) for year in np.unique(years)]


@mistake("forward_folds", "Years that never occur")
def every_year(years):
    """Some of your pairs have nothing to test. Go through the years that are in the table."""
    return [rows(years < y, years == y) for y in range(years.min() + 1, years.max() + 1)]


@mistake("forward_folds", "Years, not row numbers")
def the_years(years):
    """You return the years themselves. Return where they stand in the array."""
    return [(years[years < year], years[years == year]) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Masks, not row numbers")
def masks(years):
    """These masks pick the right rows. Turn each into the positions where it is true."""
    return [(years < year, years == year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Training and test rows swapped")
def test_first(years):
    """The training rows come first in each pair."""
    return [rows(years == year, years < year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Trains on the later years")
def backwards(years):
    """You train on the years after the tested one. Check your comparison."""
    return [rows(years > year, years == year) for year in np.unique(years)[1:]]


@mistake("forward_folds", "Only the year before")
def previous_year(years):
    """Train on all the earlier years, not just one."""
    return [rows(years == old, years == new) for old, new in pairwise(np.unique(years))]


@mistake("forward_folds", "The latest year is never tested")
def stops_short(years):
    """Only the earliest year goes without a pair. Check the ends of your loop."""
    return [rows(years < year, years == year) for year in np.unique(years)[1:-1]]


@mistake("forward_folds", "The wrong end is left out")
def drops_the_latest(years):
    """You test the earliest year, and not the latest. Which of them has nothing to train on?"""
    return [rows(years < year, years == year) for year in np.unique(years)[:-1]]


@mistake("forward_folds", "A pair for each row")
def every_row(years):
    """You go through `years` itself, repeats and all. Go through the distinct years, in order."""
    return [rows(years < year, years == year) for year in years[1:]]


@also_right("forward_folds")
def growing(years):
    groups = [np.where(years == year)[0] for year in sorted(set(years))]
    return [(np.concatenate(groups[:i]), groups[i]) for i in range(1, len(groups))]


@hidden("forward_folds")
def calendars(rng):
    for distinct, n in [(2, 5), (6, 20)]:
        years = rng.choice(np.arange(1990, 2020), distinct, replace=False)
        yield {"years": rng.permutation(np.resize(years, n))}
