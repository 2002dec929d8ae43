import pytest

from nnkit import datasets


@pytest.mark.parametrize(
    ("load", "shape", "gaps"),
    [
        (datasets.vowels, (1520, 10), 0),
        (datasets.heart, (303, 14), 6),
        (datasets.voting, (435, 17), 0),
        (datasets.promoters, (106, 58), 0),
        (datasets.splice, (3186, 61), 0),
        (datasets.auto_mpg, (392, 9), 0),
    ],
)
def test_tables_are_whole_and_fresh(load, shape, gaps):
    earlier = load()
    del earlier[earlier.columns[0]]
    table = load()
    assert table.shape == shape
    assert table.isna().sum().sum() == gaps


def test_words_sit_where_phonetics_puts_them():
    formants = datasets.vowels().groupby("word")[["f1", "f2", "f3"]].mean()
    assert formants.idxmax()[["f1", "f2"]].tolist() == ["hod", "heed"]
    assert formants.idxmin().tolist() == ["heed", "hawed", "heard"]


def test_a_sequence_is_split_in_order():
    first = datasets.promoters().iloc[0]
    assert "".join(first[["p1", "p2", "p3", "p4", "p57", "class"]]) == "gcctt+"
    assert set(datasets.splice()["class"]) == {"ei", "ie", "n"}


def test_digits_are_flat_images():
    X, labels = datasets.digits()
    assert X.shape == (1797, 64)
    assert set(labels) == set(range(10))
