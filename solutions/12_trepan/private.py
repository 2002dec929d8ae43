"""Known mistakes, other right answers and hidden cases of notebook 12. Never released."""

import itertools

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import plain_trepan
from nnkit.plain_trepan import passes

# Exercise 1


@mistake("scores", "Accuracy for fidelity")
def accuracy_twice(predictions, answers, labels):
    """Both numbers compare the tree with the true labels. Whom should an explanation agree with?"""
    return np.mean(predictions == labels), np.mean(predictions == labels)


@mistake("scores", "Fidelity for accuracy")
def fidelity_twice(predictions, answers, labels):
    """Both numbers compare the tree with the oracle. The oracle can be wrong."""
    return np.mean(predictions == answers), np.mean(predictions == answers)


@mistake("scores", "Accuracy and fidelity swapped")
def swapped(predictions, answers, labels):
    """Accuracy comes first, and is about the truth. `answers` is only what the oracle says."""
    return np.mean(predictions == answers), np.mean(predictions == labels)


@mistake("scores", "The network's accuracy for the tree's")
def networks_accuracy(predictions, answers, labels):
    """Your first number scores the oracle. Both scores are the tree's."""
    return np.mean(answers == labels), np.mean(predictions == answers)


@mistake("scores", "The network's accuracy for fidelity")
def oracle_against_labels(predictions, answers, labels):
    """Your second number never looks at the tree. Fidelity has no use for the true labels."""
    return np.mean(predictions == labels), np.mean(answers == labels)


@mistake("scores", "Counts, not shares")
def counted(predictions, answers, labels):
    """These are numbers of rows. Each score should lie between 0 and 1."""
    return np.sum(predictions == labels), np.sum(predictions == answers)


@mistake("scores", "Disagreement measured")
def disagreement(predictions, answers, labels):
    """These are error rates. A perfect tree should score 1."""
    return np.mean(predictions != labels), np.mean(predictions != answers)


@mistake("scores", "Class numbers subtracted")
def subtracted(predictions, answers, labels):
    """That works for two classes only. Class 2 for class 0 is one error, just as class 1 is."""
    return [1 - np.mean(np.abs(predictions - other)) for other in (labels, answers)]


@mistake("scores", "Fidelity needs all three to agree")
def unanimous(predictions, answers, labels):
    """A tree that repeats the oracle's error is faithful there. Fidelity ignores the labels."""
    right = predictions == labels
    return np.mean(right), np.mean(right & (predictions == answers))


@mistake("scores", "A verdict for each row")
def not_averaged(predictions, answers, labels):
    """The comparisons are right. Now turn each into one number: the share that is true."""
    return predictions == labels, predictions == answers


@also_right("scores")
def row_by_row(predictions, answers, labels):
    return [1 - np.count_nonzero(predictions - other) / len(other) for other in (labels, answers)]


@hidden("scores")
def three_opinions(rng):
    for rows, classes in [(1, 2), (17, 2), (40, 4)]:
        drawn = rng.integers(classes, size=(3, rows))
        yield dict(zip(["predictions", "answers", "labels"], drawn, strict=True))


# Exercise 2


@mistake("node_entropy", "Natural logarithm")
def in_nats():
    """Bits need logarithms to base 2. `np.log` uses base e."""
    return 0.662


@mistake("node_entropy", "Logarithm to base 10")
def in_digits():
    """Bits need logarithms to base 2. A calculator's log key uses base 10."""
    return 0.287


@mistake("node_entropy", "Minus sign lost")
def negative():
    """The logarithm of a share is negative, and an entropy never is."""
    return -0.954


@mistake("node_entropy", "The entropy of the split")
def of_the_split():
    """That comes from who passes the test. The group's entropy comes from its classes."""
    return 0.811


@mistake("node_entropy", "Logarithms not weighted")
def bare_logarithms():
    """Two classes give at most 1 bit. Each logarithm counts in proportion to its class's share."""
    return 2.093


@mistake("node_entropy", "One class only")
def democrats_only():
    """That is the Democrats' term. The sum has a term for each party."""
    return 0.424


@mistake("node_entropy", "One class only")
def republicans_only():
    """That is the Republicans' term. The sum has a term for each party."""
    return 0.531


@mistake("node_gain", "Sides not weighted")
def plain_mean():
    """You took the plain mean of the two sides' entropies. One side holds far more members."""
    return 0.629


@mistake("node_gain", "Sides added up")
def plain_sum():
    """Each side's entropy counts in proportion to the share of the members that go there."""
    return 0.304


@mistake("node_gain", "Weights swapped")
def other_share():
    """Each side's entropy is weighted by that side's own share of the members."""
    return 0.792


@mistake("node_gain", "What is left, not what is gained")
def left_over():
    """That is the entropy that remains after the test. How far has it fallen?"""
    return 0.488


@mistake("node_gain", "The no side miscounted")
def nobody_left():
    """Those who pass the test have gone the other way. Who remains on the no side?"""
    return 0.239


@mistake("node_gain", "Shares of the whole group")
def out_of_sixteen():
    """A side's class shares are out of that side's members, and add up to 1."""
    return 0.355


@mistake("node_gain", "The group taken as 1 bit")
def from_one_bit():
    """Only an even mixture starts from 1 bit. Start from this group's own entropy."""
    return 0.512


@mistake("node_gain", "Natural logarithm")
def gain_in_nats():
    """Bits need logarithms to base 2. `np.log` uses base e."""
    return 0.324


@mistake("node_gain", "Subtracted the wrong way")
def rise():
    """A gain is never negative: it is how far the entropy falls."""
    return -0.467


@mistake("node_ratio", "A wrong gain carried forward")
def plain_mean_carried():
    """You divide by the right thing. Mend the gain, and this will follow."""
    return plain_mean() / 0.8113


@mistake("node_ratio", "A wrong gain carried forward")
def plain_sum_carried():
    """You divide by the right thing. Mend the gain, and this will follow."""
    return plain_sum() / 0.8113


@mistake("node_ratio", "A wrong gain carried forward")
def other_share_carried():
    """You divide by the right thing. Mend the gain, and this will follow."""
    return other_share() / 0.8113


@mistake("node_ratio", "A wrong gain carried forward")
def left_over_carried():
    """You divide by the right thing. Mend the gain, and this will follow."""
    return left_over() / 0.8113


@mistake("node_ratio", "A wrong gain carried forward")
def nobody_left_carried():
    """You divide by the right thing. Mend the gain, and this will follow."""
    return nobody_left() / 0.8113


@mistake("node_ratio", "Gain, not gain ratio")
def undivided():
    """The gain has yet to be set against the entropy of the split, which is not 1 bit here."""
    return 0.467


@mistake("node_ratio", "Divided by the entropy that is left")
def by_the_sides():
    """The divisor ignores the parties. How many pass, and how many fail?"""
    return 0.958


@mistake("node_ratio", "Divided by the group's entropy")
def by_the_classes():
    """The divisor is the entropy of the test's outcome: how many pass, and how many fail?"""
    return 0.489


@mistake("node_ratio", "Upside down")
def inverted():
    """A gain ratio is at most 1. Which of the two quantities is the divisor?"""
    return 1.737


@also_right("node_ratio")
def from_rounded_steps():
    return 0.466 / 0.811


# Exercise 3


def bits(counts, log=np.log2):
    return -sum(c / sum(counts) * log(c / sum(counts)) for c in counts if c)


def pieces(passed, failed):
    """The group's entropy, the weighted entropy of the sides, and the entropy of the split."""
    q = passed.sum() / (passed + failed).sum()
    return bits(passed + failed), q * bits(passed) + (1 - q) * bits(failed), bits([q, 1 - q])


@mistake("gain_ratio", "Gain, not gain ratio")
def gain_only(passed, failed):
    """This is the information gain. It has yet to be set against the entropy of the split."""
    group, sides, _ = pieces(passed, failed)
    return group - sides


@mistake("gain_ratio", "Sides not weighted")
def unweighted(passed, failed):
    """You take the plain mean of the sides' entropies. The larger side should count for more."""
    group, _, split = pieces(passed, failed)
    return split and (group - (bits(passed) + bits(failed)) / 2) / split


@mistake("gain_ratio", "Sides added up")
def added(passed, failed):
    """Each side's entropy counts in proportion to the share of the examples that go there."""
    group, _, split = pieces(passed, failed)
    return split and (group - bits(passed) - bits(failed)) / split


@mistake("gain_ratio", "Divided by the group's entropy")
def by_group(passed, failed):
    """The divisor ignores the classes. It depends only on how many pass and how many fail."""
    group, sides, _ = pieces(passed, failed)
    return (group - sides) / group


@mistake("gain_ratio", "What is left, not what is gained")
def remainder(passed, failed):
    """You divide the entropy that remains after the test. The gain is how far it fell."""
    _, sides, split = pieces(passed, failed)
    return split and sides / split


@mistake("gain_ratio", "An absent class gives nan")
def log_of_zero(passed, failed):
    """A count of 0 makes 0 × log 0, which NumPy calls nan. Such a class should add nothing."""
    group, sides, split = pieces(passed, failed)
    return split and ((group - sides) / split if passed.all() and failed.all() else np.nan)


@mistake("gain_ratio", "An empty side gives nan")
def zero_over_zero(passed, failed):
    """When everyone goes the same way, the split has no entropy to divide by. Catch that first."""
    group, sides, split = pieces(passed, failed)
    return (group - sides) / split if split else np.nan


@mistake("gain_ratio", "Two classes only")
def two_classes(passed, failed):
    """Right for two classes, but you overlook the third. The sum runs over all of them."""
    group, sides, split = pieces(passed[:2], failed[:2])
    return split and (group - sides) / split


def reweighted(passed, failed, weights):
    """The gain ratio, if the sides' weights are `weights(number passing, number failing)`."""
    group, _, split = pieces(passed, failed)
    if not split:
        return 0
    yes, no = weights(passed.sum(), failed.sum())
    return (group - yes * bits(passed) - no * bits(failed)) / split


@mistake("gain_ratio", "The no side added")
def sign_of_no(passed, failed):
    """You subtract one side's entropy and add the other's. Are some brackets missing?"""
    return reweighted(passed, failed, lambda a, b: (a / (a + b), -b / (a + b)))


@mistake("gain_ratio", "Weights swapped")
def crossed(passed, failed):
    """Each side's entropy is weighted by the other side's share. Which side does q belong to?"""
    return reweighted(passed, failed, lambda a, b: (b / (a + b), a / (a + b)))


@mistake("gain_ratio", "Sides weighted by their counts")
def by_counts(passed, failed):
    """The two weights are shares of the group, so they add up to 1."""
    return reweighted(passed, failed, lambda a, b: (a, b))


@mistake("gain_ratio", "q is not a share of the group")
def odds(passed, failed):
    """You set those who pass against those who fail. q is their share of everybody."""
    return reweighted(passed, failed, lambda a, b: (a / b, 1 - a / b))


@mistake("gain_ratio", "Classes counted, not examples")
def by_length(passed, failed):
    """Your q is always a half. The length of `passed` is the number of classes, not of examples."""
    group, _, split = pieces(passed, failed)
    return split and group - (bits(passed) + bits(failed)) / 2


@mistake("gain_ratio", "The sides' counts joined, not added")
def joined(passed, failed):
    """The group has one count for each class. Yours has two: one from each side."""
    _, sides, split = pieces(passed, failed)
    return split and (bits([*passed, *failed]) - sides) / split


@mistake("gain_ratio", "The group taken as 1 bit")
def from_one(passed, failed):
    """Only an even mixture of two classes starts from 1 bit. Work out the group's own entropy."""
    _, sides, split = pieces(passed, failed)
    return split and (1 - sides) / split


@mistake("gain_ratio", "The split's entropy for the group's")
def from_split(passed, failed):
    """The gain starts from the mixture of classes, not from how many pass and fail."""
    _, sides, split = pieces(passed, failed)
    return split and (split - sides) / split


@mistake("gain_ratio", "Only part of the gain divided")
def precedence(passed, failed):
    """Python divides before it subtracts. The whole gain is to be divided."""
    group, sides, split = pieces(passed, failed)
    return split and group - sides / split


@mistake("gain_ratio", "Upside down")
def reciprocal(passed, failed):
    """A gain ratio is at most 1. Which of the two quantities is the divisor?"""
    group, sides, split = pieces(passed, failed)
    return split and split / (group - sides)


@mistake("gain_ratio", "Gives up at any zero")
def any_zero(passed, failed):
    """A side may lack a class and still hold examples. Only an empty side makes the result 0."""
    group, sides, split = pieces(passed, failed)
    return (group - sides) / split if passed.all() and failed.all() else 0


def with_entropy(entropy, passed, failed):
    a, b = passed.sum(), failed.sum()
    if not (a and b):
        return 0
    sides = (a * entropy(passed) + b * entropy(failed)) / (a + b)
    return (entropy(passed + failed) - sides) / entropy(np.array([a, b]))


@mistake("gain_ratio", "An absent class taken for a pure group")
def pure_at_zero(passed, failed):
    """With one of three classes absent, the other two are still mixed. Skip only that term."""
    return with_entropy(lambda counts: bits(counts) * counts.all(), passed, failed)


@mistake("gain_ratio", "Entropy of counts, not of shares")
def raw_counts(passed, failed):
    """Each p in the formula is a share of its group, between 0 and 1. You use the counts."""
    return with_entropy(lambda counts: -sum(c * np.log2(c) for c in counts if c), passed, failed)


@also_right("gain_ratio")
def mutual_information(passed, failed):
    split = bits([sum(passed), sum(failed)], np.log)
    shared = bits(passed + failed, np.log) + split - bits([*passed, *failed], np.log)
    return shared / split if split else 0


@hidden("gain_ratio")
def class_counts(rng):
    for classes in (2, 3, 5):
        passed, failed = rng.integers(1, 60, (2, classes))
        yield {"passed": passed, "failed": failed}
    yield {"passed": np.array([0, 1, 0]), "failed": np.array([0, *rng.integers(1, 9, 2)])}
    yield {"passed": np.array([rng.integers(1, 9), 0]), "failed": np.array([0, 1])}
    yield {"passed": np.zeros(3, dtype=int), "failed": rng.integers(1, 9, 3)}


# Exercise 4


@mistake("m_of_n", "Exactly m, not at least m")
def exactly(m, truths):
    """A row in which more than m conditions hold fails your test. It should pass."""
    return truths.sum(axis=1) == m


@mistake("m_of_n", "More than m")
def more_than(m, truths):
    """A row in which just m conditions hold fails your test. As with a TLU, a tie fires."""
    return truths.sum(axis=1) > m


@mistake("m_of_n", "At most m")
def at_most(m, truths):
    """A row in which nothing holds passes your test. Which way should the comparison face?"""
    return truths.sum(axis=1) <= m


@mistake("m_of_n", "Counted down the columns")
def by_column(m, truths):
    """You give a verdict for each condition. Each example, a row, needs its own count."""
    return truths.sum(axis=0) >= m


@mistake("m_of_n", "One count for the whole table")
def whole_table(m, truths):
    """Without an axis, a sum adds up every row together. Each example needs its own count."""
    return truths.sum() >= m


@mistake("m_of_n", "Counts, not verdicts")
def only_counted(m, truths):
    """These are the right counts. Now say for each whether it is enough."""
    return truths.sum(axis=1)


@mistake("m_of_n", "Fewer than m")
def fewer(m, truths):
    """Every verdict is reversed. True should mean that the row passes."""
    return truths.sum(axis=1) < m


@mistake("m_of_n", "A share compared with a count")
def share_held(m, truths):
    """m is a number of conditions, and you compare it with the share of them that hold."""
    return truths.mean(axis=1) >= m


@mistake("m_of_n", "m ignored: AND")
def all_of_them(m, truths):
    """You ask for every condition. That is right only when m is n."""
    return truths.all(axis=1)


@mistake("m_of_n", "m ignored: OR")
def any_of_them(m, truths):
    """One condition is enough for you. That is right only when m is 1."""
    return truths.any(axis=1)


@also_right("m_of_n")
def as_a_tlu(m, truths):
    return [row @ np.ones(len(row)) - m >= 0 for row in truths]


@hidden("m_of_n")
def truth_tables(rng):
    for rows, n, m in [(1, 1, 1), (12, 2, 2), (20, 7, 4), (6, 6, 3)]:
        yield {"m": m, "truths": rng.random((rows, n)) < 0.55}


# Exercise 5


def added_to(test, features, values=(0, 1), steps=(0, 1)):
    m, conditions = test
    choices = itertools.product(steps, values, features)
    return [(m + step, [(feature, value), *conditions]) for step, value, feature in choices]


def unused(test, features):
    return [feature for feature in features if feature not in dict(test[1])]


@mistake("moves", "m never rises")
def only_easier(test, features):
    """You have the m-of-(n+1) moves. Each new condition can also make the test harder."""
    return added_to(test, unused(test, features), steps=[0])


@mistake("moves", "m always rises")
def only_harder(test, features):
    """You have the (m+1)-of-(n+1) moves. Each new condition can also leave m as it is."""
    return added_to(test, unused(test, features), steps=[1])


@mistake("moves", "Only the value 1")
def only_ones(test, features):
    """A vote against is evidence too: a new condition may ask for either value."""
    return added_to(test, unused(test, features), values=[1])


@mistake("moves", "A feature used twice")
def repeated(test, features):
    """You add features that the test already has. Mind that its list holds pairs, so a bare
    feature number is never `in` it."""
    return added_to(test, features)


@mistake("moves", "A condition beside its opposite")
def contradictory(test, features):
    """You skip a condition that is there already, but add its opposite. Skip the whole feature."""
    return [move for move in added_to(test, features) if move[1][0] not in test[1]]


@mistake("moves", "Positions for features")
def positions(test, features):
    """You count 0, 1, 2 along `features`. The list holds the features' own numbers, with gaps."""
    return added_to(test, unused(test, range(len(features))))


@mistake("moves", "Only the value 0")
def only_zeros(test, features):
    """A new condition may ask for either value. Mind that a `range` stops before its end."""
    return added_to(test, unused(test, features), values=[0])


@mistake("moves", "The old conditions are lost")
def replaced(test, features):
    """Each of your moves holds only the new condition. It should join those of `test`."""
    return added_to((test[0], []), unused(test, features))


@mistake("moves", "All the moves share one list")
def one_list(test, features):
    """`append` and `+=` change a list in place, so every move ends up with every new condition.
    Each needs a new list of its own."""
    added = list(itertools.product(unused(test, features), (0, 1)))
    return [(test[0] + step, test[1] + added) for _ in added for step in (0, 1)]


@mistake("moves", "Conditions pile up")
def piling_up(test, features):
    """Each of your moves keeps the condition of the move before. Start each from `test` afresh."""
    added = list(itertools.product(unused(test, features), (0, 1)))
    return [
        (test[0] + step, test[1] + added[: k + 1]) for k in range(len(added)) for step in (0, 1)
    ]


@mistake("moves", "m rises without a new condition")
def bare_rise(test, features):
    """Both kinds of move add a condition. In (m+1)-of-(n+1), n rises as well as m."""
    easier = only_easier(test, features)
    return easier + [(test[0] + 1, test[1])] * len(easier)


@mistake("moves", "Value and feature swapped")
def backwards(test, features):
    """A condition names its feature first, and then the value."""
    return added_to(test, (0, 1), values=unused(test, features))


@mistake("moves", "Only the first free feature")
def first_feature(test, features):
    """The moves for one feature are right. Does `return` sit inside your loop?"""
    return added_to(test, unused(test, features)[:1])


@also_right("moves")
def in_another_order(test, features):
    return added_to(test, unused(test, features))


@hidden("moves")
def tests(rng):
    for n, offered in [(1, 5), (3, 4), (5, 7)]:
        conditions = [(int(f), int(rng.integers(2))) for f in rng.permutation(9)[:n]]
        features = sorted(rng.permutation(9)[:offered].tolist())
        yield {"test": (int(rng.integers(1, n + 1)), conditions), "features": features}


def walk(test, neighbours, score, choose, better=np.greater):
    while options := [other for other in neighbours(test) if better(score(other), score(test))]:
        test = choose(options, key=score)
    return test


@mistake("climb", "Only one move")
def one_move(test, neighbours, score):
    """The first move is right. The new test has neighbours too: go on until none is better."""
    return max([test, *neighbours(test)], key=score)


@mistake("climb", "The first better neighbour, not the best")
def hasty(test, neighbours, score):
    """You move as soon as a neighbour is better. Score them all before you choose."""
    return walk(test, neighbours, score, lambda options, key: options[0])


@mistake("climb", "Moves on a tie")
def drifting(test, neighbours, score):
    """A move that gains nothing only makes the test longer. Ask for a strictly higher score."""
    return walk(test, neighbours, score, max, np.greater_equal)


@mistake("climb", "The last of equal neighbours")
def last_of_equals(test, neighbours, score):
    """When two neighbours tie for best, you take the later one. Keep the first."""
    return walk(test, neighbours, score, lambda options, key: max(options[::-1], key=key))


@mistake("climb", "Never stops at the top")
def over_the_top(test, neighbours, score):
    """You take the best neighbour even when it is worse. Compare it with where you stand."""
    return walk(test, neighbours, score, max, lambda new, old: True)


@mistake("climb", "Downhill")
def descending(test, neighbours, score):
    """This score is not an error: higher is better."""
    return walk(test, neighbours, score, min, np.less)


@mistake("climb", "No neighbours, no argmax")
def empty_argmax(test, neighbours, score):
    """An empty list has no best entry. A test with no neighbours is the end of the climb."""
    while True:
        best = np.argmax([score(other) for other in neighbours(test)])
        if score(neighbours(test)[best]) <= score(test):
            return test
        test = neighbours(test)[best]


@mistake("climb", "No neighbours, no answer")
def empty_maximum(test, neighbours, score):
    """An empty list has no best entry. A test with no neighbours is the end of the climb."""
    while score(best := max(neighbours(test), key=score)) > score(test):
        test = best
    return test


@mistake("climb", "One step past the top")
def overshoot(test, neighbours, score):
    """You stop at the right time, but return the neighbour that you have just turned down."""
    top = walk(test, neighbours, score, max)
    return max(neighbours(top), key=score, default=top)


@mistake("climb", "Tests compared, not their scores")
def alphabetical(test, neighbours, score):
    """You pick the neighbour that is last in the list, or in the alphabet. Pick by `score`."""
    while (options := neighbours(test)) and score(max(options)) > score(test):
        test = max(options)
    return test


@mistake("climb", "The last better neighbour, not the best")
def last_better(test, neighbours, score):
    """You compare each neighbour with where you stand. It must also beat the best one so far."""
    return walk(test, neighbours, score, lambda options, key: options[-1])


@mistake("climb", "The score to beat never rises")
def stale_score(test, neighbours, score):
    """You go on comparing with the score of the first test. After a move, you stand higher."""
    return walk(test, neighbours, score, max, lambda new, old: new > score(test))


@mistake("climb", "The score, not the test")
def height(test, neighbours, score):
    """That is how high the top is. Return the test that has this score."""
    return score(walk(test, neighbours, score, max))


@mistake("climb", "Never moves")
def standing(test, neighbours, score):
    """You return the test that you were given, although it has a better neighbour."""
    return test


@also_right("climb")
def among_the_better(test, neighbours, score):
    return walk(test, neighbours, score, max)


@hidden("climb")
def landscapes(rng):
    for size in (4, 10, 20, 26):
        names = rng.permutation(list("abcdefghijklmnopqrstuvwxyz"))[:size].tolist()
        heights = (np.arange(size) + rng.integers(1, 5, size)) / 32
        yield {
            "test": names[0],
            "neighbours": {name: names[i + 1 : i + 4] for i, name in enumerate(names)},
            "score": dict(zip(names, heights.tolist(), strict=True)),
        }


# Exercise 6: the judge gives the hints, since no two students draw the same rows.


def rejection(chances, n, rng, keep):
    rows = rng.random((40 * n, len(chances))) < chances
    return rows[keep(rows)][:n]


def following(path):
    def keep(rows):
        strays = sum((passes(test, rows) != outcome for test, outcome in path), np.zeros(len(rows)))
        return strays == 0

    return keep


@mistake("draw_queries", "Queries ignore the path")
def anywhere(chances, path, n, rng):
    return rng.random((n, len(chances))) < chances


@mistake("draw_queries", "Always the yes branch")
def always_yes(chances, path, n, rng):
    return rejection(chances, n, rng, following([(test, True) for test, _ in path]))


@mistake("draw_queries", "The wrong rows kept")
def rejects(chances, path, n, rng):
    return rejection(chances, n, rng, following([(test, not outcome) for test, outcome in path]))


@mistake("draw_queries", "Only the last test obeyed")
def last_test(chances, path, n, rng):
    return rejection(chances, n, rng, following(path[-1:]))


@mistake("draw_queries", "Only the first test obeyed")
def first_test(chances, path, n, rng):
    return rejection(chances, n, rng, following(path[:1]))


@mistake("draw_queries", "Too few queries")
def one_batch(chances, path, n, rng):
    rows = rng.random((n, len(chances))) < chances
    return rows[following(path)(rows)]


@mistake("draw_queries", "Chances ignored")
def fair_coins(chances, path, n, rng):
    return rejection(np.full(len(chances), 0.5), n, rng, following(path))


@mistake("draw_queries", "Chances reversed")
def reversed_chances(chances, path, n, rng):
    return rejection(1 - chances, n, rng, following(path))


@mistake("draw_queries", "Wrong proportions")
def copies(chances, path, n, rng):
    return np.tile(rejection(chances, 1, rng, following(path)), (n, 1))


@also_right("draw_queries")
def from_a_list_of_all_rows(chances, path, n, rng):
    rows = np.array(list(itertools.product((0.0, 1.0), repeat=len(chances))))
    weights = np.where(rows, chances, 1 - chances).prod(axis=1) * following(path)(rows)
    return rng.choice(rows, n, p=weights / weights.sum())


@also_right("draw_queries")
def one_row_at_a_time(chances, path, n, rng):
    rows = []
    while len(rows) < n:
        row = rng.binomial(1, chances)
        if all(passes(test, row) == outcome for test, outcome in path):
            rows.append(row)
    return rows


@hidden("draw_queries")
def paths(rng):
    for n, outcome in [(1, True), (37, False), (1500, True)]:
        a, b, c, d, e = [(int(f), int(rng.integers(2))) for f in rng.permutation(5)]
        path = [((2, [a, b, c]), outcome), ((2, [d, e]), False), ((1, [a]), outcome)]
        yield {"chances": rng.uniform(0.35, 0.65, 5), "path": path, "n": n}


# Exercise 7


def summary(classes, labels):
    commonest = np.bincount(classes).argmax()
    return commonest, np.mean(classes == commonest), np.mean(labels == commonest)


def sample(oracle, X, queries):
    return np.concatenate([oracle(X), oracle(queries)])


@mistake("describe_leaf", "True labels for the network's")
def from_labels(oracle, X, labels, queries):
    """Your leaf predicts the commonest true label. It is meant to imitate the oracle, even where
    the oracle is wrong."""
    return summary(labels, labels)


def predicting(chosen, oracle, X, labels, queries):
    return chosen, np.mean(sample(oracle, X, queries) == chosen), np.mean(labels == chosen)


@mistake("describe_leaf", "The class comes from the true labels")
def class_from_labels(oracle, X, labels, queries):
    """The leaf imitates the oracle, even where the oracle is wrong. Whose commonest class is it?"""
    return predicting(np.bincount(labels).argmax(), oracle, X, labels, queries)


@mistake("describe_leaf", "The class comes from the real rows alone")
def class_from_real_rows(oracle, X, labels, queries):
    """The queries have a say in the leaf's class too, not only in its fidelity."""
    return predicting(np.bincount(oracle(X)).argmax(), oracle, X, labels, queries)


@mistake("describe_leaf", "The largest count for the class")
def count_for_class(oracle, X, labels, queries):
    """Your first number says how often the commonest class occurs, not which class it is."""
    return predicting(np.bincount(sample(oracle, X, queries)).max(), oracle, X, labels, queries)


@mistake("describe_leaf", "A tie goes to the highest class")
def highest_of_equals(oracle, X, labels, queries):
    """When two classes are equally common, the leaf should predict the lower."""
    counts = np.bincount(sample(oracle, X, queries))
    return predicting(np.flatnonzero(counts == counts.max())[-1], oracle, X, labels, queries)


@mistake("describe_leaf", "Two classes only")
def zero_or_one(oracle, X, labels, queries):
    """A mean finds the majority of 0s and 1s only. There may be more classes: count each."""
    return predicting(int(sample(oracle, X, queries).mean() > 0.5), oracle, X, labels, queries)


@mistake("describe_leaf", "Fidelity is a count")
def agreeing(oracle, X, labels, queries):
    """That is how many rows get the leaf's class. Fidelity is their share of the sample."""
    commonest, fidelity, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, fidelity * (len(X) + len(queries)), accuracy


@mistake("describe_leaf", "Fidelity divided by the real rows")
def over_real_rows(oracle, X, labels, queries):
    """You count over the whole sample, but divide by the size of only a part of it."""
    commonest, count, accuracy = agreeing(oracle, X, labels, queries)
    return commonest, count / len(X), accuracy


@mistake("describe_leaf", "Accuracy divided by the whole sample")
def over_the_sample(oracle, X, labels, queries):
    """Queries have no labels, so they can be neither right nor wrong. Leave them out of this."""
    commonest, fidelity, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, fidelity, accuracy * len(X) / (len(X) + len(queries))


@mistake("describe_leaf", "The network's accuracy for fidelity")
def oracle_for_fidelity(oracle, X, labels, queries):
    """Your fidelity compares the oracle with the labels. It should compare the leaf with the
    oracle."""
    commonest, _, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, np.mean(oracle(X) == labels), accuracy


@mistake("describe_leaf", "True labels for the network's, on the real rows")
def mixed(oracle, X, labels, queries):
    """You ask the oracle about the queries, but trust `labels` for the real rows. The oracle may
    disagree with them, and it is the oracle that we are describing."""
    return summary(np.concatenate([labels, oracle(queries)]), labels)


@mistake("describe_leaf", "Queries left out")
def real_only(oracle, X, labels, queries):
    """The queries belong to the leaf's sample, and count as much as its real rows."""
    return summary(oracle(X), labels)


@mistake("describe_leaf", "Accuracy for fidelity")
def leaf_accuracy(oracle, X, labels, queries):
    """The class is right, but your fidelity compares it with the true labels."""
    commonest, _, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, accuracy, accuracy


@mistake("describe_leaf", "The network's accuracy for the leaf's")
def oracles_accuracy(oracle, X, labels, queries):
    """Your last number scores the oracle. The leaf gives one class to every row: how often is
    that class the true one?"""
    return *summary(sample(oracle, X, queries), labels)[:2], np.mean(oracle(X) == labels)


@mistake("describe_leaf", "Fidelity on the real rows alone")
def narrow_fidelity(oracle, X, labels, queries):
    """The class is right. Its fidelity is measured on the whole sample too, queries included."""
    commonest, _, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, np.mean(oracle(X) == commonest), accuracy


@mistake("describe_leaf", "Accuracy and fidelity swapped")
def leaf_swapped(oracle, X, labels, queries):
    """Here the order is class, fidelity, accuracy."""
    commonest, fidelity, accuracy = summary(sample(oracle, X, queries), labels)
    return commonest, accuracy, fidelity


@mistake("describe_leaf", "The oracle is not asked")
def reads_a_column(oracle, X, labels, queries):
    """You read the answers out of the first column. Only `oracle` knows what a network says."""
    said = np.vstack([X, queries])[:, 0]
    commonest = np.bincount(said).argmax()
    return commonest, np.mean(said == commonest), np.mean(labels == commonest)


@also_right("describe_leaf")
def with_lists(oracle, X, labels, queries):
    said = sample(oracle, X, queries).tolist()
    commonest = max(sorted(said), key=said.count)
    return [commonest, said.count(commonest) / len(said), np.mean(labels == commonest)]


@hidden("describe_leaf")
def samples(rng):
    for column, (rows, asked, classes) in enumerate([(1, 12, 2), (9, 0, 3), (14, 30, 4)]):
        X, queries = (rng.integers(classes, size=(n, 3)) for n in (rows, asked))
        labels = rng.integers(classes, size=rows)
        yield {"X": X, "labels": labels, "queries": queries, "column": column}


@mistake("priority", "Faithful leaves first")
def faithful_first(reach, fidelity):
    """This is what the leaf already gets right. A perfect leaf has nothing to gain."""
    return reach * fidelity


@mistake("priority", "Reach ignored")
def no_reach(reach, fidelity):
    """A leaf that nobody reaches costs the tree nothing, however unfaithful it is."""
    return 1 - fidelity


@mistake("priority", "Brackets missing")
def no_brackets(reach, fidelity):
    """Python multiplies before it subtracts. A priority is never negative."""
    return reach * 1 - fidelity


@mistake("priority", "The wrong complement")
def complement(reach, fidelity):
    """You count everything that this leaf does not get right, the other leaves' rows included."""
    return 1 - reach * fidelity


@mistake("priority", "The complement of the reach")
def unreached(reach, fidelity):
    """You favour faithful leaves that few rows reach. Which of the two should be taken from 1?"""
    return (1 - reach) * fidelity


@mistake("priority", "Both complemented")
def both(reach, fidelity):
    """The more rows reach a leaf, the more its errors matter. Yours matter less."""
    return (1 - reach) * (1 - fidelity)


@mistake("priority", "Added, not multiplied")
def summed(reach, fidelity):
    """A perfect leaf has nothing to gain, however many reach it. Yours still has a priority."""
    return reach + (1 - fidelity)


@also_right("priority")
def all_less_the_faithful(reach, fidelity):
    return reach - reach * fidelity


@hidden("priority")
def estimates(rng):
    for fidelity in (1.0, *rng.uniform(0.3, 1, 3)):
        yield {"reach": rng.uniform(0.01, 1), "fidelity": fidelity}


# Exercise 8


@mistake("smallest_sample", "One too many")
def power_too_low():
    """This closes the leaf, but try one fewer. On paper: integrating raises the power by one."""
    return 59


@mistake("smallest_sample", "The last that stays open")
def still_open():
    """Try it: this sample just fails to close the leaf."""
    return 57


@mistake("smallest_sample", "One over ε")
def one_in_twenty():
    """A leaf with a true share of 95% gives 20 agreeing examples in a row a third of the time."""
    return 20


@mistake("fewest_agreeing", "The sample's share taken for the true one")
def no_margin():
    """With 95% in the sample, the true share is as likely to be below 95% as above it."""
    return 950


@mistake("fewest_agreeing", "The last that stays open")
def one_short():
    """Try it: this number just fails to close the leaf."""
    return 961


@mistake("fewest_agreeing", "Those that disagree")
def dissenters():
    """That is how many may disagree. Give the number that agree."""
    return 38


@mistake("fewest_agreeing", "Just over 95%")
def barely_over():
    """A sample just over 95% leaves nearly half the area below 95%. Try it in `stopping_test`."""
    return 951


@mistake("smallest_sample", "Enough, but not the least")
def in_tens():
    """This closes the leaf, and so does a smaller sample. Go in steps of 1."""
    return 60


@mistake("fewest_agreeing", "Enough, but not the least")
def one_over():
    """This closes the leaf, but try one fewer."""
    return 963


@mistake("fewest_agreeing", "Enough, but not the least")
def as_pictured():
    """This closes the leaf, as in the picture, but fewer will do. Go in steps of 1."""
    return 970


@also_right("smallest_sample")
def by_integration():
    return np.ceil(np.log(0.05) / np.log(0.95)) - 1


# Exercise 9


@mistake("regression_leaf", "Reach ignored")
def variance_only(outputs, arrives):
    """That is the mean squared gap inside the leaf. The tree's mean runs over all the examples,
    so a leaf that few of them reach should count for less."""
    return outputs[arrives].mean(), outputs[arrives].var()


@mistake("regression_leaf", "A sum, not a term of the mean")
def sum_of_squares(outputs, arrives):
    """Your priority would double if every example came twice. Reach is a share, not a count."""
    return outputs[arrives].mean(), arrives.sum() * outputs[arrives].var()


@mistake("regression_leaf", "A root taken")
def deviation(outputs, arrives):
    """The tree is judged by squared gaps, and only those add up over the leaves."""
    return outputs[arrives].mean(), arrives.mean() * outputs[arrives].std()


@mistake("regression_leaf", "Other leaves' examples counted")
def everyone(outputs, arrives):
    """Your gaps include examples that never come here. Other leaves predict for those."""
    prediction = outputs[arrives].mean()
    return prediction, arrives.mean() * np.mean((outputs - prediction) ** 2)


@mistake("regression_leaf", "The gap taken for a fidelity")
def one_minus(outputs, arrives):
    """1 − fidelity measured what a leaf gets wrong. A squared gap measures that already."""
    return outputs[arrives].mean(), arrives.mean() * (1 - outputs[arrives].var())


@mistake("regression_leaf", "The median")
def median(outputs, arrives):
    """The median makes the gaps' sizes least. Set the derivative of their squares to zero."""
    middle = np.median(outputs[arrives])
    return middle, np.mean(arrives * (outputs - middle) ** 2)


def term(outputs, arrives, prediction):
    return prediction, np.mean(arrives * (outputs - prediction) ** 2)


@mistake("regression_leaf", "The mean of all the outputs")
def overall_mean(outputs, arrives):
    """Every leaf would predict this same number. A leaf answers only for those that reach it."""
    return term(outputs, arrives, outputs.mean())


@mistake("regression_leaf", "Absent examples counted as zeros")
def diluted(outputs, arrives):
    """Your prediction adds up this leaf's outputs, but divides by the number of all examples."""
    return term(outputs, arrives, np.mean(arrives * outputs))


@mistake("regression_leaf", "A half too many")
def halved(outputs, arrives):
    """The error E of earlier notebooks had a ½ in front. A mean squared gap has none."""
    return outputs[arrives].mean(), arrives.mean() * outputs[arrives].var() / 2


@mistake("regression_leaf", "Gaps not squared")
def absolute(outputs, arrives):
    """You add up the sizes of the gaps. The tree is judged by their squares."""
    prediction = outputs[arrives].mean()
    return prediction, np.mean(arrives * np.abs(outputs - prediction))


@mistake("regression_leaf", "The gaps cancel")
def cancelling(outputs, arrives):
    """Gaps from a mean always add up to 0. Square each one before you add them."""
    return outputs[arrives].mean(), 0


@mistake("regression_leaf", "Divided by n twice")
def divided_twice(outputs, arrives):
    """You take a mean inside the leaf, and then divide by the number of all examples. What
    share of them does the leaf hold?"""
    return outputs[arrives].mean(), outputs[arrives].var() / len(outputs)


@mistake("regression_leaf", "Reach counted twice")
def reach_twice(outputs, arrives):
    """Dividing by the number of all examples has allowed for the reach already."""
    return outputs[arrives].mean(), arrives.mean() ** 2 * outputs[arrives].var()


@mistake("regression_leaf", "The spread of all the outputs")
def overall_spread(outputs, arrives):
    """The gaps that matter are those of this leaf's examples from this leaf's prediction."""
    return outputs[arrives].mean(), arrives.mean() * outputs.var()


@mistake("regression_leaf", "Prediction and priority swapped")
def priority_first(outputs, arrives):
    """Both numbers are right. The prediction comes first."""
    return term(outputs, arrives, outputs[arrives].mean())[::-1]


@also_right("regression_leaf")
def over_all_examples(outputs, arrives):
    prediction = outputs @ arrives / arrives.sum()
    return [prediction, np.sum((outputs[arrives] - prediction) ** 2) / len(outputs)]


@hidden("regression_leaf")
def outputs_at_leaves(rng):
    for n, here in [(6, 1), (7, 7), (30, 11)]:
        yield {"outputs": rng.normal(20, 8, n), "arrives": rng.permutation(n) < here}


# Exercise 10


def measured(oracle, tree, X, labels):
    return np.mean(oracle(X) == labels), *plain_trepan.scores(tree(X), oracle(X), labels)


def fitted(train_network, extract, X, labels, train):
    oracle = train_network(X[train], labels[train])
    return oracle, extract(oracle, X[train])


@mistake("one_fold", "The network saw the test fold")
def network_leak(train_network, extract, X, labels, train, test):
    """The network is trained on every row, so its test rows are not unseen."""
    oracle = train_network(X, labels)
    return measured(oracle, extract(oracle, X[train]), X[test], labels[test])


@mistake("one_fold", "The tree saw the test fold")
def tree_leak(train_network, extract, X, labels, train, test):
    """Extraction uses no labels, but it does learn the oracle's answers to the rows that it is
    given. Fidelity on those rows flatters the tree."""
    oracle = train_network(X[train], labels[train])
    return measured(oracle, extract(oracle, X), X[test], labels[test])


@mistake("one_fold", "The tree was extracted from the test fold")
def from_the_test_fold(train_network, extract, X, labels, train, test):
    """The tree is a learner too. It should learn from the same rows as the network."""
    oracle = train_network(X[train], labels[train])
    return measured(oracle, extract(oracle, X[test]), X[test], labels[test])


@mistake("one_fold", "True labels for the network's")
def labels_as_oracle(train_network, extract, X, labels, train, test):
    """Your tree learns from the true labels. Hand `extract` the trained network."""
    oracle = train_network(X[train], labels[train])
    return measured(oracle, extract(lambda rows: labels[train], X[train]), X[test], labels[test])


@mistake("one_fold", "Scored on the training rows")
def on_training_rows(train_network, extract, X, labels, train, test):
    """Both models have seen the rows on which you score them."""
    return measured(*fitted(train_network, extract, X, labels, train), X[train], labels[train])


@mistake("one_fold", "Accuracy for fidelity")
def fold_accuracy(train_network, extract, X, labels, train, test):
    """Your last number compares the tree with the labels again. Whom is it imitating?"""
    models = fitted(train_network, extract, X, labels, train)
    network, accuracy, _ = measured(*models, X[test], labels[test])
    return network, accuracy, accuracy


@mistake("one_fold", "Accuracy and fidelity swapped")
def fold_swapped(train_network, extract, X, labels, train, test):
    """Fidelity comes last. If you call `scores`, mind the order of its arguments."""
    models = fitted(train_network, extract, X, labels, train)
    network, accuracy, fidelity = measured(*models, X[test], labels[test])
    return network, fidelity, accuracy


def three_scores(train_network, extract, X, labels, train, test):
    return measured(*fitted(train_network, extract, X, labels, train), X[test], labels[test])


@mistake("one_fold", "The network's accuracy for the tree's")
def network_twice(*given):
    """Your second number scores the oracle again. `scores` wants the tree's predictions first."""
    network, _, fidelity = three_scores(*given)
    return network, network, fidelity


@mistake("one_fold", "The network's accuracy for fidelity")
def network_last(*given):
    """Your last number never looks at the tree. Fidelity compares the tree with the oracle."""
    network, accuracy, _ = three_scores(*given)
    return network, accuracy, network


@mistake("one_fold", "The two accuracies swapped")
def tree_first(*given):
    """The network's accuracy comes first, and then the tree's."""
    network, accuracy, fidelity = three_scores(*given)
    return accuracy, network, fidelity


@mistake("one_fold", "A pair inside the result")
def nested(*given):
    """`scores` returns two numbers as one pair. Take them apart, and return three numbers."""
    network, *pair = three_scores(*given)
    return network, pair


@mistake("one_fold", "The network's accuracy is missing")
def tree_only(*given):
    """These are the tree's two scores. The network's own accuracy goes before them."""
    return three_scores(*given)[1:]


@mistake("one_fold", "The network scored on its training rows")
def network_on_training_rows(train_network, extract, X, labels, train, test):
    """Your first number comes from rows that the network has seen. All three use the test rows."""
    oracle, tree = fitted(train_network, extract, X, labels, train)
    _, accuracy, fidelity = measured(oracle, tree, X[test], labels[test])
    return np.mean(oracle(X[train]) == labels[train]), accuracy, fidelity


@mistake("one_fold", "Both learners saw the test fold")
def both_leak(train_network, extract, X, labels, train, test):
    """You never use `train`. Both learners are given every row, so no row is unseen."""
    return three_scores(train_network, extract, X, labels, slice(None), test)


@mistake("one_fold", "Row numbers for rows")
def row_numbers(train_network, extract, X, labels, train, test):
    """`train` and `test` only say which rows. The learners and the models need the rows of `X`."""
    return train_network(train, labels[train])


@mistake("one_fold", "Every label for the training rows")
def all_labels(train_network, extract, X, labels, train, test):
    """You pick out the training rows, but not their labels."""
    return train_network(X[train], labels)


@mistake("one_fold", "Classes for the oracle")
def array_for_oracle(train_network, extract, X, labels, train, test):
    """An array stands where a function is wanted. `extract` needs the oracle itself, so that it
    can ask about rows of its own."""
    return extract(train_network(X[train], labels[train])(X[train]), X[train])


@also_right("one_fold")
def predicting_every_row(train_network, extract, X, labels, train, test):
    oracle, tree = fitted(train_network, extract, X, labels, np.sort(train))
    pairs = [(oracle(X), labels), (tree(X), labels), (tree(X), oracle(X))]
    return np.array([(a == b)[test].mean() for a, b in pairs])


@hidden("one_fold")
def folds(rng):
    for rows, classes in [(13, 2), (31, 3)]:
        labels, network_says, tree_says = rng.integers(classes, size=(3, rows))
        test, train = np.split(rng.permutation(rows), [rows // 3])
        says = {"network_says": network_says, "tree_says": tree_says}
        yield {"labels": labels, **says, "train": train, "test": test}
