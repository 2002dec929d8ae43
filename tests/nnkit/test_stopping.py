import pytest

from nnkit.stopping import early_stopping


@pytest.mark.parametrize(
    ("errors", "patience", "kept", "last"),
    [
        ([9, 6, 7, 5, 8, 5, 1], 2, 3, 5),  # a record restarts the wait, and a tie does not
        ([1, 2, 3, 0], 2, 0, 2),
        ([4, 3, 2], 1, 2, 2),
    ],
)
def test_the_record_is_kept_and_patience_ends_the_run(errors, patience, kept, last):
    trained = []

    def one_epoch(epoch):
        trained.append(epoch + 1)
        return epoch + 1

    assert early_stopping(0, one_epoch, errors.__getitem__, patience, len(errors) - 1) == kept
    assert trained[-1] == last
