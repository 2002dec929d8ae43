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


@mistake("node_gain", "Sides not weighted")
def plain_mean():
    """You took the plain mean of the two sides' entropies. One side holds far more members."""
    return 0.629


@mistake("node_gain", "Sides added up")
def plain_sum():
    """Each side's entropy counts in proportion to the share of the members that go there."""
    return 0.304


@mistake("node_gain", "What is left, not what is gained")
def left_over():
    """That is the entropy that remains after the test. How far has it fallen?"""
    return 0.488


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


@mistake("climb", "No neighbours, no answer")
def empty_maximum(test, neighbours, score):
    """An empty list has no best entry. A test with no neighbours is the end of the climb."""
    while score(best := max(neighbours(test), key=score)) > score(test):
        test = best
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


@also_right("describe_leaf")
def with_lists(oracle, X, labels, queries):
    said = sample(oracle, X, queries).tolist()
    commonest = max(sorted(said), key=said.count)
    return [commonest, said.count(commonest) / len(said), np.mean(labels == commonest)]


@hidden("describe_leaf")
def samples(rng):
    for rows, asked, classes in [(1, 12, 2), (9, 0, 3), (14, 30, 4)]:
        X, queries = (rng.integers(classes, size=(n, 3)) for n in (rows, asked))
        yield {"X": X, "labels": rng.integers(classes, size=rows), "queries": queries}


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
