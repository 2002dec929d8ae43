"""Known mistakes, other right answers and hidden cases of notebook 12. Never released."""

import itertools

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import plain_trepan
from nnkit.plain_trepan import passes

MISTAKES = mistakes("""
[scores]
Accuracy for fidelity `== answers` -> `== labels`
    Both numbers compare the tree with the true labels. Whom should an explanation agree with?
Fidelity for accuracy `== labels` -> `== answers`
    Both numbers compare the tree with the oracle. The oracle can be wrong.
Accuracy and fidelity swapped `return` -> `return (` `== answers)` -> `== answers))[::-1]`
    Accuracy comes first, and is about the truth. `answers` is only what the oracle says.
The network's accuracy for the tree's `predictions == labels` -> `answers == labels`
    Your first number scores the oracle. Both scores are the tree's.
The network's accuracy for fidelity `predictions == answers` -> `labels == answers`
    Your second number never looks at the tree. Fidelity has no use for the true labels.
Counts, not shares `return np.mean` -> `return np.sum` `, np.mean` -> `, np.sum`
    These are numbers of rows. Each score should lie between 0 and 1.
Disagreement measured `== labels` -> `!= labels` `== answers` -> `!= answers`
    These are error rates. A perfect tree should score 1.
Class numbers subtracted `predictions == labels` -> `1 - np.abs(predictions - labels)`
    `predictions == answers` -> `1 - np.abs(predictions - answers)`
    That works for two classes only. Class 2 for class 0 is one error, just as class 1 is.
Fidelity needs all three to agree `predictions == answers`
    -> `(predictions == answers) & (answers == labels)`
    A tree that repeats the oracle's error is faithful there. Fidelity ignores the labels.
A verdict for each row `return np.mean` -> `return np.array` `, np.mean` -> `, np.array`
    Turn each comparison into one number: the share that is true.
Percentages `return np` -> `return 100 * np` `, np` -> `, 100 * np`  A share runs from 0 to 1.
Any two errors agree `predictions == answers` -> `(predictions == labels) == (answers == labels)`
    With three classes, the tree and the oracle can both be wrong and still differ. Fidelity has no
    use for the labels.
Fidelity only where the oracle is right `predictions == answers`
    -> `(predictions == answers)[answers == labels]`
    A faithful tree repeats the oracle's errors too.
Two classes only `return`
    -> `predictions, answers, labels = predictions > 0, answers > 0, labels > 0; return`
    You treat classes 1 and 2 as the same.

[node_entropy]
Natural logarithm -> `0.662`  Bits need logarithms to base 2. `np.log` uses base e.
Logarithm to base 10 -> `0.287`
    Bits need logarithms to base 2. A calculator's log key uses base 10.
Minus sign lost -> `-0.954`  The logarithm of a share is negative, and an entropy never is.
The entropy of the split -> `0.811`
    That comes from who passes the test. The group's entropy comes from its classes.
Logarithms not weighted -> `2.093`
    Two classes give at most 1 bit. Each logarithm counts in proportion to its class's share.
One class only -> `0.424`  That is the Democrats' term. The sum has a term for each party.
One class only -> `0.531`  That is the Republicans' term. The sum has a term for each party.

[node_gain]
Sides not weighted -> `0.629`
    You took the plain mean of the two sides' entropies. One side holds far more members.
Sides added up -> `0.304`
    Each side's entropy counts in proportion to the share of the members that go there.
Weights swapped -> `0.792`  Each side's entropy is weighted by that side's own share of the members.
What is left, not what is gained -> `0.488`
    That is the entropy that remains after the test. How far has it fallen?
The no side miscounted -> `0.239`
    Those who pass the test have gone the other way. Who remains on the no side?
Shares of the whole group -> `0.355`
    A side's class shares are out of that side's members, and add up to 1.
The group taken as 1 bit -> `0.512`
    Only an even mixture starts from 1 bit. Start from this group's own entropy.
Natural logarithm -> `0.324`
Subtracted the wrong way -> `-0.467`  A gain is never negative: it is how far the entropy falls.

[node_ratio]
A wrong gain carried forward -> `0.629 / 0.8113`
    You divide by the right thing. Mend the gain, and this will follow.
A wrong gain carried forward -> `0.304 / 0.8113`
A wrong gain carried forward -> `0.792 / 0.8113`
A wrong gain carried forward -> `0.488 / 0.8113`
A wrong gain carried forward -> `0.239 / 0.8113`
Gain, not gain ratio -> `0.467`
    The gain has yet to be set against the entropy of the split, which is not 1 bit here.
Divided by the entropy that is left -> `0.958`
    The divisor ignores the parties. How many pass, and how many fail?
Divided by the group's entropy -> `0.489`
    The divisor is the entropy of the test's outcome: how many pass, and how many fail?
Upside down -> `1.737`  A gain ratio is at most 1. Which of the two quantities is the divisor?
Also right -> `0.466 / 0.811`

[gain_ratio]
Gain, not gain ratio `entropy(sizes)` -> `1`
    This is the information gain. It has yet to be set against the entropy of the split.
What is left, not what is gained `(entropy(passed + failed) - left_over)` -> `left_over`
    You divide the entropy that remains after the test. The gain is how far it fell.
An absent class gives nan `counts > 0` -> `counts >= 0`
    A class with a count of 0 should add nothing. One cause: 0 × log 0, which NumPy calls nan.
The no side added `entropy(failed)` -> `-entropy(failed)`
    You subtract one side's entropy and add the other's. One cause: missing brackets.
Weights swapped `sizes @` -> `sizes[::-1] @`
    Each side's entropy is weighted by the other side's share. Which side does q belong to?
Sides weighted by their counts `sizes.sum` -> `sizes.any`
    The two weights are shares of the group, so they add up to 1.
q is not a share of the group `sizes @`
    -> `np.array([sizes[0], sizes[1] - sizes[0]]) * sizes.sum() / sizes[1] @`
    You set those who pass against those who fail. q is their share of everybody.
The sides' counts joined, not added `passed + failed` -> `np.concatenate([passed, failed])`
    The group has one count for each class. Yours has two: one from each side.
The split's entropy for the group's `passed + failed` -> `sizes`
    The gain starts from the mixture of classes, not from how many pass and fail.
Only part of the gain divided `(entropy(passed + failed) - left_over)` -> `entropy(passed + failed)
    - left_over`  The group's entropy is left undivided. One cause: missing brackets round the gain.
Upside down `(entropy(passed + failed) - left_over) / entropy(sizes)`
    -> `entropy(sizes) / (entropy(passed + failed) - left_over)`
An absent class taken for a pure group `log2(shares))` -> `log2(shares)) * counts.all()`
    With one of three classes absent, the other two are still mixed. Skip only that term.
Entropy of counts, not of shares `counts.sum` -> `counts.any`
    Each p in the formula is a share of its group, between 0 and 1. You use the counts.
Sides not weighted `sizes @` -> `np.full(2, sizes.mean()) @`
    You take the plain mean of the sides' entropies. The larger side should count for more.
Sides added up `sizes @` -> `np.full(2, sizes.sum()) @`
    Each side's entropy counts in proportion to the share of the examples that go there.
Divided by the group's entropy `entropy(sizes)` -> `entropy(failed + passed)`
    The divisor ignores the classes. It depends only on how many pass and how many fail.
An empty side gives nan `0.0` -> `np.nan`  When everyone goes the same way, the result should be 0.
    One cause: you divide by the split's entropy, and it has none.
Two classes only `sizes = np` -> `passed, failed = passed[:2], failed[:2]; sizes = np`
    Right for two classes, but you overlook the third. The sum runs over all of them.
q is always a half `left_over =` -> `sizes = np.full(2, len(passed)); left_over =`  It is the share
    of the examples that pass. One cause: the length of `passed`, which is the number of classes.
The group taken as 1 bit `entropy(passed + failed)` -> `1`
    Only an even mixture of two classes starts from 1 bit. Work out the group's own entropy.
Gives up at any zero `sizes.all` -> `(passed * failed).all`
    You return 0 if a side lacks a class, but only an empty side calls for that. One cause: a guard
    that tests every count. Another: a nan is turned into 0.
The split's entropy taken over every count `entropy(sizes)` -> `entropy(np.append(passed, failed))`
    The divisor ignores the classes. The test has two outcomes, so that entropy has two terms.
Divided by the entropy that is left `entropy(sizes)` -> `left_over`
    The divisor ignores the classes. It depends only on how many pass and how many fail.
Shares of the whole group `counts.sum` -> `sizes.sum`
    A side's class shares are out of that side's examples, and add up to 1.
Logarithms not weighted `shares * np` -> `np`  Each counts in proportion to its class's share.
Only the yes side counted `entropy(failed)` -> `0`  Those who fail the test are still mixed too.
Two bases mixed `entropy(sizes)` -> `(entropy(sizes) * np.log(2))`
    The gain is in bits, and its divisor is not. Use one base throughout.
Gini impurity for entropy `np.log2(shares)` -> `(shares - 1)`
    Some tree learners use 1 − Σ p². TREPAN uses the entropy.
An empty side is not caught `not sizes.all()` -> `not sizes[0]`  A test that nobody fails gives nan,
    and should give 0. One cause: you catch only the test that nobody passes.
The sign is reversed `(entropy(passed + failed) - left_over)` -> `-(entropy(passed + failed) -
    left_over)`  A gain is how far the entropy falls, and an entropy is never negative.

[m_of_n]
m in a row -> `np.array([b"\\1" * m in bytes(row) for row in truths])`  Any m conditions will do,
    wherever they stand. One cause: your count starts again at each false one.
Exactly m, not at least m `truths.sum(axis=1) >= m` -> `truths.sum(axis=1) == m`
    A row in which more than m conditions hold fails your test. It should pass.
More than m `truths.sum(axis=1) >= m` -> `truths.sum(axis=1) > m`
    A row in which just m conditions hold fails your test. As with a TLU, a tie fires.
At most m `truths.sum(axis=1) >= m` -> `truths.sum(axis=1) <= m`
    A row in which nothing holds passes your test. Which way should the comparison face?
Counted down the columns `axis=1` -> `axis=0`  You give a verdict for each condition. Each example,
    a row, needs its own count. One cause: the wrong axis.
One verdict for the whole table `truths.sum(axis=1)` -> `truths.sum()`
    Each example needs its own. One cause: without an axis, a sum adds up every row together.
Counts, not verdicts `truths.sum(axis=1) >= m` -> `truths.sum(axis=1)`
    Say for each count whether it is enough.
Fewer than m `truths.sum(axis=1) >= m` -> `truths.sum(axis=1) < m`
    Every verdict is reversed. True should mean that the row passes.
Hardly any row passes `truths.sum` -> `truths.mean`  Yours pass only if m is 1 and every condition
    holds. One cause: m, a count, is compared with the share that hold.
m ignored: AND `truths.sum(axis=1) >= m` -> `truths.all(axis=1)`
    You ask for every condition. That is right only when m is n.
m ignored: OR `truths.sum(axis=1) >= m` -> `truths.any(axis=1)`
    One condition is enough for you. That is right only when m is 1.
The first m conditions `truths.sum` -> `truths[:, :m].sum`
    Any m of the conditions will do, wherever they stand.
Failed conditions counted `truths.sum` -> `(~truths).sum`  m counts the conditions that hold.
m ignored: a majority `>= m` -> `> truths.shape[1] / 2`
    You ask for more than half of the conditions. The test says how many it needs.
Also right -> `[row @ np.ones(len(row)) - m >= 0 for row in truths]`

[moves]
m never rises `(m, m + 1)` -> `[m]`  You have the m-of-(n+1) moves. Each new condition can also make
    the test harder. One cause: a `range` stops before its end.
m always rises `(m, m + 1)` -> `[m + 1]`
    You have the (m+1)-of-(n+1) moves. Each new condition can also leave m as it is.
Only the value 1 `(0, 1)` -> `[1]`
    A vote against is evidence too: a new condition may ask for either value.
A feature used twice `[feature for feature, _ in conditions]` -> `[]`  You add features that the
    test already has. One cause: its list holds pairs, so a bare feature number is never `in` it.
A condition beside its opposite `feature not in used` -> `True` `(0, 1)`
    -> `(0, 1) if (feature, value) not in conditions`
    You skip a condition that is there already, but add its opposite. Skip the whole feature.
Positions for features `features if` -> `range(len(features)) if`
    You count 0, 1, 2 along `features`. The list holds the features' own numbers, with gaps.
Only the value 0 `(0, 1)` -> `[0]`
    A new condition may ask for either value. One cause: a `range` stops before its end.
The old conditions are lost `*conditions,` -> ``  Each of your moves holds only the new condition.
    It should join those of `test`. One cause: each list starts empty.
Value and feature swapped `(feature, value)` -> `(feature, value)[::-1]`
    A condition names its feature first, and then the value.
Only the first free feature `features if` -> `[f for f in features if f not in used][:1] if`
    Your moves all use one feature. One cause: a `return` inside the loop.
Every move has every condition `return` -> `shared = [*conditions]; return`
    `[*conditions, (feature, value)]` -> `shared.extend({(feature, value)} - {*shared}) or shared`
    A move adds just one. One cause: they share a list, which `append` or `+=` changes in place.
Conditions pile up `[*conditions, (feature, value)]`
    -> `(conditions := [*dict.fromkeys([*conditions, (feature, value)])])`
    Each move keeps the condition of the move before, but should start from `test` afresh.
    One cause: the longer list takes the old one's name.
m rises without a new condition `value)]` -> `value)][: len(conditions) + (new_m == m)]`
    Both kinds of move add a condition. In (m+1)-of-(n+1), n rises as well as m.
Only the last free feature `features if` -> `[f for f in features if f not in used][-1:] if`  Your
    moves all use one feature. One cause: a line outside the loop. Another: the list is reset in it.
The value decides whether m rises `(m, m + 1)` -> `[m + value]`
    The two choices are separate, so each feature gives four moves.
m set to n `m + 1` -> `len(conditions) + 1`
    The harder move raises m by one. It need not ask for every condition.
Values taken for used features `feature, _ in` -> `_, feature in`
    You skip the wrong features. A condition names its feature first, and then the value.
The values ±1 `(0, 1)` -> `(-1, 1)`  A feature is 0 or 1 here.
Only the used features `not in` -> `in`  A new condition needs a feature that is still free.

[climb]
Only one move `test = best` -> `return best`  The new test has neighbours too: go on until none is
    better. One cause: a `return` inside the loop.
The first better neighbour, not the best `neighbours(test)`
    -> `[t for t in neighbours(test) if score(t) > score(test)][:1]`
    You move as soon as a neighbour is better. Score them all before you choose.
Moves on a tie `<= score(test)` -> `< score(test) or best == test`
    A move that gains nothing only makes the test longer. Ask for a strictly higher score.
The last of equal neighbours `neighbours(test)` -> `neighbours(test)[::-1]`
    When two neighbours tie for best, you take the later one. Keep the first.
Never stops at the top `score(best) <= score(test)` -> `best == test`  You take the best neighbour
    even when it is worse. One cause: it is not compared with where you stand.
Downhill `max` -> `min` `<=` -> `>=`  This score is not an error: higher is better.
One step past the top `return test` -> `return best`
    You return the neighbour that you have just turned down.
Not picked by score `key=score, default` -> `default`  You pick the neighbour that is last in the
    list, or in the alphabet. One cause: the tests themselves are compared.
The last better neighbour, not the best `neighbours(test)`
    -> `[t for t in neighbours(test) if score(t) > score(test)][-1:]`  A neighbour must also beat
    the best one so far. One cause: each is compared only with where you stand.
The score, not the test `return test` -> `return score(test)`
    That is how high the top is. Return the test that has this score.
Never moves `score(best)` -> `score(test)`  You return the test that you were given, although it has
    a better neighbour. One cause: the move is not kept.
No neighbours, no argmax `max(neighbours(test), key=score, default=test)`
    -> `neighbours(test)[np.argmax([*map(score, neighbours(test))])]`  A test with no neighbours is
    the end of the climb. One cause: you ask for the best of an empty list.
No neighbours, no answer `, default=test` -> ``  A test with no neighbours is the end of the climb.
    One cause: you ask for the best of an empty list.
The worst neighbour is tried `max` -> `min`
    You stop although a better neighbour exists, or go to a poor one. Higher is better.
Only the first neighbour is tried `neighbours(test)` -> `neighbours(test)[:1]`
    Score them all before you move or give up. One cause: the loop ends early.
Nothing returned at a dead end `return test` -> `return test if neighbours(test) else None`  A test
    with no neighbours ends the climb, and so is the result. One cause: no `return` after the loop.

[draw_queries]
Queries ignore the path `in path` -> `in []`
Always the yes branch `== outcome` -> `== True`
The wrong rows kept `==` -> `!=`
Only the last test obeyed `in path` -> `in path[-1:]`
Only the first test obeyed `in path` -> `in path[:1]`
Chances ignored `< chances` -> `< 0.5`
Chances reversed `< chances` -> `< 1 - chances`
Every query is the same `kept[:n]` -> `kept[:1] * n`
Wrong proportions `< chances` -> `< chances**2`
One random number for a whole row `(n, len(chances))` -> `(n, 1)`
Too many queries `kept[:n]` -> `kept`

[describe_leaf]
True labels for the network's `oracle(np.vstack([X, queries]))` -> `labels`  Your leaf predicts the
    commonest true label. It is meant to imitate the oracle, even where the oracle is wrong.
The class comes from the true labels `bincount(answers)` -> `bincount(labels)`
    The leaf imitates the oracle, even where the oracle is wrong. Whose commonest class is it?
The class comes from the real rows alone `bincount(answers)` -> `bincount(oracle(X))`
    The queries have a say in the leaf's class too, not only in its fidelity.
The largest count for the class `np.bincount(answers).argmax` -> `np.bincount(answers).max`
    Your first number says how often the commonest class occurs, not which class it is.
Two classes only `np.bincount(answers).argmax()` -> `int(answers.mean() > 0.5)`  There may be more
    classes: count each. One cause: a mean, which finds the majority of 0s and 1s only.
Fidelity is a count `mean(answers` -> `sum(answers`
    That is how many rows get the leaf's class. Fidelity is their share of the sample.
True labels for the network's, on the real rows `predicted = np`
    -> `answers = np.append(labels, answers[len(X) :]); predicted = np`
    You ask the oracle about the queries, but trust `labels` for the real rows. The oracle may
    disagree with them, and it is the oracle that we are describing.
Queries left out `np.vstack([X, queries])` -> `X`  The queries belong to the leaf's sample, and
    count as much as its real rows. One cause: the oracle is asked only about `X`.
Accuracy for fidelity `answers ==` -> `labels ==`
    Your fidelity compares the leaf's class with the true labels.
The network's accuracy for the leaf's `labels == predicted` -> `labels == oracle(X)`
    Your last number scores the oracle. The leaf gives one class to every row: how often is that
    class the true one?
Accuracy and fidelity swapped `answers ==` -> `labels ==` `labels ==` -> `answers ==`
    Here the order is class, fidelity, accuracy.
A tie goes to the highest class `bincount(answers)` -> `bincount(answers, 1 + answers / 1e9)`
    When two classes are equally common, the leaf should predict the lower.
Fidelity divided by the real rows `mean(answers == predicted)`
    -> `sum(answers == predicted) / len(X)`
    You count over the whole sample, but divide by the size of only a part of it.
Accuracy divided by the whole sample `mean(labels == predicted)`
    -> `sum(labels == predicted) / len(answers)`
    Queries have no labels, so they can be neither right nor wrong. Leave them out of this.
The network's accuracy for fidelity `answers == predicted` -> `oracle(X) == labels`
    Your fidelity compares the oracle with the labels. It should compare the leaf with the oracle.
Fidelity on the real rows alone `answers ==` -> `oracle(X) ==`
    Fidelity is measured on the whole sample, queries included.
The oracle is not asked `oracle(np.vstack([X, queries]))` -> `np.vstack([X, queries])[:, 0]`
    You read the answers out of the first column. Only `oracle` knows what a network says.
A position for the class `np.bincount(answers)` -> `np.unique(answers, return_counts=True)[1]`
    `np.mean(answers == predicted)` -> `np.bincount(answers).max() / len(answers)`
    When a class is absent, a position among those that occur is not a class number.
A position for the class `np.bincount(answers)` -> `np.unique(answers, return_counts=True)[1]`
A tie goes to the class seen first `np.bincount(answers).argmax()`
    -> `max(answers, key=[*answers].count)`  The lowest of them should win.
Accuracy is a count `mean(labels` -> `sum(labels`  So many labels are right. Out of how many?
Accuracy measured against the oracle `labels ==` -> `oracle(X) ==`
    That is fidelity again, on the real rows. Accuracy is about the true labels.
Real rows left out `np.vstack([X, queries])` -> `queries if len(queries) else X`
    The sample is the real rows and the queries together.
The mean class `np.bincount(answers).argmax()` -> `round(answers.mean())`
    Class numbers are only names, so their mean says nothing. Count each class.

[priority]
Faithful leaves first `(1 - fidelity)` -> `fidelity`
    This is what the leaf already gets right. A perfect leaf has nothing to gain.
Reach ignored `reach * (1 - fidelity)` -> `1 - fidelity`
    A leaf that nobody reaches costs the tree nothing, however unfaithful it is.
Fidelity taken from the reach `(1 - fidelity)` -> `1 - fidelity`
    Yours can be negative, and a priority never is. One cause: missing brackets.
The wrong complement `reach * (1 - fidelity)` -> `1 - reach * fidelity`
    You count everything that this leaf does not get right, the other leaves' rows included.
The complement of the reach `reach * (1 - fidelity)` -> `(1 - reach) * fidelity`
    You favour faithful leaves that few rows reach. Which of the two should be taken from 1?
Both complemented `return reach` -> `return (1 - reach)`
    The more rows reach a leaf, the more its errors matter. Yours matter less.
Added, not multiplied `reach * (1 - fidelity)` -> `reach + (1 - fidelity)`
    A perfect leaf has nothing to gain, however many reach it. Yours still has a priority.
Fidelity ignored `* (1 - fidelity)` -> `* 1`
    A perfect leaf has nothing to gain, however many reach it.
Divided by the fidelity `* (1 - fidelity)` -> `/ fidelity`
    A perfect leaf has nothing to gain. What share of its examples does a leaf get wrong?
Also right -> `reach - reach * fidelity`

[smallest_sample]
One too many -> `59`
    This closes the leaf, but try one fewer. On paper: integrating raises the power by one.
The last that stays open -> `57`  Try it: this sample just fails to close the leaf.
One over ε -> `20`
    A leaf with a true share of 95% gives 20 agreeing examples in a row a third of the time.
Enough, but not the least -> `60`
    This closes the leaf, and so does a smaller sample. Go in steps of 1.
Also right -> `np.ceil(np.log(0.05) / np.log(0.95)) - 1`

[fewest_agreeing]
The sample's share taken for the true one -> `950`
    With 95% in the sample, the true share is as likely to be below 95% as above it.
The last that stays open -> `961`  Try it: this number just fails to close the leaf.
Those that disagree -> `38`  That is how many may disagree. Give the number that agree.
Just over 95% -> `951`
    A sample just over 95% leaves nearly half the area below 95%. Try it in `stopping_test`.
Enough, but not the least -> `963`  This closes the leaf, but try one fewer.
Enough, but not the least -> `970`
    This closes the leaf, as in the picture, but fewer will do. Go in steps of 1.

[regression_leaf]
Reach ignored `arrives.mean()` -> `1`  That is the mean squared gap inside the leaf. The tree's mean
    runs over all the examples, so a leaf that few of them reach should count for less.
A sum, not a term of the mean `arrives.mean` -> `arrives.sum`
    Your priority would double if every example came twice. Reach is a share, not a count.
A root taken `** 2)` -> `** 2) ** 0.5`
    The tree is judged by squared gaps, and only those add up over the leaves.
Other leaves' examples counted `here -` -> `outputs -`
    Your gaps include examples that never come here. Other leaves predict for those.
The gap taken for a fidelity `* np.mean` -> `* (1 - np.mean` `** 2)` -> `** 2))`
    1 − fidelity measured what a leaf gets wrong. A squared gap measures that already.
The mean of all the outputs `here.mean()` -> `outputs.mean()`
    Every leaf would predict this same number. A leaf answers only for those that reach it.
Absent examples counted as zeros `here.mean()` -> `here.sum() / len(outputs)`
    Your prediction adds up this leaf's outputs, but divides by the number of all examples.
Absent examples counted as zeros `outputs[arrives]` -> `outputs * arrives`  The other examples
    should play no part here. One cause: multiplying by `arrives` keeps them, as zeros.
A half too many `** 2)` -> `** 2) / 2`
    The error E of earlier notebooks had a ½ in front. A mean squared gap has none.
Gaps not squared `(here - prediction) ** 2` -> `np.abs(here - prediction)`
    You add up the sizes of the gaps. The tree is judged by their squares.
The priority is always 0 `(here - prediction) ** 2` -> `here - prediction`  It should grow with the
    gaps. One cause: they are added before they are squared, and gaps from a mean add up to 0.
Divided by n twice `arrives.mean()` -> `1 / len(outputs)`  You take a mean inside the leaf, and then
    divide by the number of all examples. What share of them does the leaf hold?
Reach counted twice `arrives.mean()` -> `arrives.mean() ** 2`
    Dividing by the number of all examples has allowed for the reach already.
The spread of all the outputs `here - prediction` -> `outputs - outputs.mean()`
    The gaps that matter are those of this leaf's examples from this leaf's prediction.
Prediction and priority swapped `return` -> `return (` `** 2)` -> `** 2))[::-1]`
    The prediction comes first.
The median `here.mean()` -> `np.median(here)`
    The median makes the gaps' sizes least. Set the derivative of their squares to zero.
Divided by one example fewer `** 2)` -> `** 2) * len(here) / (len(here) - 1)`  The mean squared gap
    divides by the number of examples, not by one fewer as a sample variance does.
The gaps added, not averaged `np.mean` -> `np.sum`
    Reach multiplies the leaf's mean squared gap. Yours grows with the number of examples.
Halfway between the extremes `here.mean()` -> `(here.min() + here.max()) / 2`
    That makes the largest gap least. Set the derivative of the sum of their squares to zero.
Outputs squared, not gaps `here - prediction` -> `here`
    What counts is how far each output lies from the leaf's prediction.

[one_fold]
The tree saw the test fold `oracle, X[train]` -> `oracle, X`
    Extraction uses no labels, but it does learn the oracle's answers to the rows that it is given.
    Fidelity on those rows flatters the tree.
The tree was extracted from the test fold `oracle, X[train]` -> `oracle, X[test]`
    The tree is a learner too. It should learn from the same rows as the network.
Scored on the training rows `answers = oracle` -> `test = train; answers = oracle`
    Both models have seen the rows on which you score them.
Accuracy for fidelity `answers, labels[test]` -> `labels[test], labels[test]`
    Your last number compares the tree with the labels again. Whom is it imitating?
Accuracy and fidelity swapped `accuracy, fidelity =` -> `fidelity, accuracy =`
    Fidelity comes last. One cause: the order of the arguments of `scores`.
The network's accuracy for the tree's `tree(X[test]), answers` -> `answers, tree(X[test])`  Your
    second number scores the oracle again. One cause: `scores` wants the tree's predictions first.
The network's accuracy for fidelity `return`
    -> `fidelity = np.mean(labels[test] == answers); return`
    Your last number never looks at the tree. Fidelity compares the tree with the oracle.
The two accuracies swapped `np.mean(answers == labels[test]), accuracy`
    -> `accuracy, np.mean(answers == labels[test])`
    The network's accuracy comes first, and then the tree's.
The network's accuracy is missing `np.mean(answers == labels[test]),` -> ``
    These are the tree's two scores. The network's own accuracy goes before them.
Both learners saw the test fold `oracle =` -> `train = slice(None); oracle =`
    Both learners are given every row, so no row is unseen. What is `train` for?
Not a table of rows -> `train_network(train, labels[train])`  The learners and the models need rows
    of `X`, with two axes. One cause: they get `train` or `test`, which only say which rows.
More labels than rows -> `train_network(X[train], labels)`
    Each training row needs one label. One cause: you pick out the rows, but not their labels.
An array is called -> `extract(train_network(X[train], labels[train])(X[train]), X[train])`
    It stands where a function is wanted. One cause: `extract` is given the oracle's answers. It
    needs the oracle itself, to ask about rows of its own.
The network saw the test fold `X[train], labels[train]` -> `X, labels`
    The network is trained on every row, so its test rows are not unseen.
True labels for the network's `extract(oracle` -> `extract(lambda rows: labels[rows[:, 0]]`
    Your tree learns from the true labels. Hand `extract` the trained network.
A pair inside the result `), accuracy, fidelity` -> `), (accuracy, fidelity)`
    Return three separate numbers. One cause: the pair from `scores` is not taken apart.
The network scored on its training rows `answers == labels[test]`
    -> `oracle(X[train]) == labels[train]`
    Your first number comes from rows that the network has seen. All three use the test rows.
Fidelity on the training rows `return`
    -> `fidelity = np.mean(tree(X[train]) == oracle(X[train])); return`
    The tree has seen those rows. All three numbers use the test rows.
The tree scored on its training rows `return`
    -> `accuracy = np.mean(tree(X[train]) == labels[train]); return`
    All three numbers use the test rows.
Fidelity on every row `return` -> `fidelity = np.mean(tree(X) == oracle(X)); return`
    Fidelity needs no labels, but rows that the tree has seen still flatter it.
Fidelity for accuracy `return` -> `accuracy = fidelity; return`
    Both of the tree's numbers compare it with the oracle. Its accuracy is about the true labels.
Scored on every row `answers = oracle` -> `test = slice(None); answers = oracle`
    The scores include the training rows, which flatter both models.
Training and test swapped `oracle =` -> `train, test = test, train; oracle =`
    The learners get the rows in `train`, and the scores come from those in `test`.
The network was trained on the test fold `X[train], labels[train]` -> `X[test], labels[test]`
    It then meets no unseen row.
The network is trained twice `extract(oracle` -> `extract(train_network(X[train], labels[train])`
    Two runs give two networks. The tree should explain the one that you score.
""")


@also_right("scores")
def row_by_row(predictions, answers, labels):
    return [1 - np.count_nonzero(predictions - other) / len(other) for other in (labels, answers)]


@hidden("scores")
def three_opinions(rng):
    for rows, classes in [(1, 2), (17, 2), (40, 4)]:
        drawn = rng.integers(classes, size=(3, rows))
        yield dict(zip(["predictions", "answers", "labels"], drawn, strict=True))


def bits(counts, log=np.log2):
    return -sum(c / sum(counts) * log(c / sum(counts)) for c in counts if c)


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


@hidden("m_of_n")
def truth_tables(rng):
    for rows, n, m in [(1, 1, 1), (12, 2, 2), (20, 7, 4), (6, 6, 3)]:
        yield {"m": m, "truths": rng.random((rows, n)) < 0.55}


@also_right("moves")
def by_product(test, features):
    m, conditions = test
    choices = itertools.product((0, 1), (0, 1), set(features) - dict(conditions).keys())
    return [(m + step, [(feature, value), *conditions]) for step, value, feature in choices]


@hidden("moves")
def tests(rng):
    for n, offered in [(1, 5), (3, 4), (5, 7)]:
        conditions = [(int(f), int(rng.integers(2))) for f in rng.permutation(9)[:n]]
        features = sorted(rng.permutation(9)[:offered].tolist())
        yield {"test": (int(rng.integers(1, n + 1)), conditions), "features": features}


@also_right("climb")
def walk(test, neighbours, score):
    while options := [other for other in neighbours(test) if score(other) > score(test)]:
        test = max(options, key=score)
    return test


@mistake("climb", "The score to beat never rises")
def from_the_seed(test, neighbours, score):
    """You go on comparing with the score of the first test. After a move, you stand higher."""
    start = score(test)
    while True:
        best = max(neighbours(test), key=score, default=test)
        if best == test or score(best) <= start:
            return test
        test = best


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


def following(path):
    def keep(rows):
        strays = sum((passes(test, rows) != outcome for test, outcome in path), np.zeros(len(rows)))
        return strays == 0

    return keep


@mistake("draw_queries", "Too few queries")
def one_batch(chances, path, n, rng):
    rows = rng.random((n, len(chances))) < chances
    return rows[following(path)(rows)]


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


def sample(oracle, X, queries):
    return np.concatenate([oracle(X), oracle(queries)])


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
    yield {"X": X + 1, "labels": labels + 1, "queries": queries + 1, "column": 0}  # no class 0


@hidden("priority")
def estimates(rng):
    for fidelity in (1.0, *rng.uniform(0.3, 1, 3)):
        yield {"reach": rng.uniform(0.01, 1), "fidelity": fidelity}


@also_right("regression_leaf")
def over_all_examples(outputs, arrives):
    prediction = outputs @ arrives / arrives.sum()
    return [prediction, np.sum((outputs[arrives] - prediction) ** 2) / len(outputs)]


@hidden("regression_leaf")
def outputs_at_leaves(rng):
    for n, here in [(6, 1), (7, 7), (30, 11)]:
        yield {"outputs": rng.normal(20, 8, n), "arrives": rng.permutation(n) < here}


def fitted(train_network, extract, X, labels, train):
    oracle = train_network(X[train], labels[train])
    return oracle, extract(oracle, X[train])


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
