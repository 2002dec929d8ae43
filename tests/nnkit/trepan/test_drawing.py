from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from nnkit import NetworkClassifier, TrepanClassifier, datasets


def grown(table):
    model = TrepanClassifier(NetworkClassifier(epochs=10), epsilon=0, random_state=0)
    return model.fit(table.iloc[:, :-1], table.iloc[:, -1])


@pytest.fixture(scope="module", params=["heart", "promoters"])
def tree(request):
    table = getattr(datasets, request.param)().dropna()
    return grown(table.rename(columns={"thal": r"$\thal in $"})).growth_[15]


@pytest.mark.parametrize("own_axes", [False, True])
def test_fifteen_nodes_neither_overlap_nor_leave_the_figure(tree, own_axes):
    ax = Figure(figsize=(12, 7), dpi=150).subplots() if own_axes else None
    figure = tree.draw(ax, details=not own_axes)
    assert ax is None or figure is ax.figure
    FigureCanvasAgg(figure).draw()
    (ax,) = figure.axes
    boxes = [patch.get_window_extent() for patch in ax.patches]
    assert len(boxes) == 31
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))

    def inside(inner, outer):
        return outer.contains(*inner.min) and outer.contains(*inner.max)

    assert all(inside(box, ax.bbox) for box in boxes)
    for text in ax.texts:
        extent = text.get_window_extent()
        if text.get_text() in ("yes", "no"):
            assert not any(extent.overlaps(box) for box in boxes)
        else:
            assert any(inside(extent, box) for box in boxes), text
    written = {text.get_text() for text in ax.texts}
    assert {line for split in tree.splits() for line in split.lines()} <= written


def test_a_lone_leaf_is_drawn():
    table = datasets.voting()
    model = TrepanClassifier(NetworkClassifier(epochs=5), max_nodes=0, random_state=0)
    figure = model.fit(table.iloc[:, :-1], table["Class"]).draw()
    assert [text.get_text() for text in figure.axes[0].texts] == ["democrat"]
