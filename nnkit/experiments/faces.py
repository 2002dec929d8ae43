"""Which way is the face turned? The 960-3-4 network of Mitchell's Machine Learning (1997)."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from nnkit.arrays import Indices
from nnkit.experiments.measurement import Measurement
from nnkit.faces import POSES, Faces, FacesUnavailableError, load_faces
from nnkit.network import predict, random_weights
from nnkit.training import train
from nnkit.validation import Split, grouped_folds, holdout

_TRAINING_IMAGES = 260
_PUBLISHED = {"accuracy": 90.0}


def measure(seed: int, runs: int = 20, folds: int = 10) -> list[Measurement]:
    rng = np.random.default_rng(seed)
    seen = (
        f"{runs} random splits: {_TRAINING_IMAGES} images to train on, and all the others, of the "
        "same people, to test. We update after each image and keep the last weights; Mitchell "
        "reports batch descent and a validation set. The linear model is logistic regression."
    )
    unseen = (
        f"{folds} folds of people. Training is on {_TRAINING_IMAGES} images of the other people."
    )
    try:
        faces = load_faces()
    except FacesUnavailableError as error:
        return [
            Measurement(metric, _PUBLISHED.get(metric), None, note=str(error))
            for suffix in ("", "_unseen_people")
            for metric in _metrics(suffix)
        ]
    n = len(faces.images)
    by_image = [holdout(n, 1 - _TRAINING_IMAGES / n, rng, labels=faces.pose) for _ in range(runs)]
    by_person = [
        Split(rng.permutation(others)[:_TRAINING_IMAGES], test)
        for others, test in grouped_folds(faces.person, folds, rng)
    ]
    rows = []
    for suffix, splits, note in [("", by_image, seen), ("_unseen_people", by_person, unseen)]:
        scores = np.transpose([_accuracies(faces, *split, rng) for split in splits])
        for metric, fractions in zip(_metrics(suffix), scores, strict=True):
            rows.append(Measurement.from_fractions(metric, fractions, _PUBLISHED.get(metric), note))
    return rows


def _metrics(suffix: str) -> tuple[str, str]:
    return f"accuracy{suffix}", f"linear_accuracy{suffix}"


def _accuracies(
    faces: Faces, training: Indices, test: Indices, rng: np.random.Generator
) -> tuple[float, float]:
    """Of the network, and of a linear model."""
    X, is_pose = faces.X, faces.pose[:, None] == np.array(POSES)
    D = np.where(is_pose, 0.9, 0.1)
    start = random_weights([X.shape[1], 3, len(POSES)], rng)
    start[0][:] = 0  # as Mitchell did; the random output weights part the hidden units
    run = train(start, X[training], D[training], rate=0.3, momentum=0.3, epochs=100, seed=rng)
    answers = predict(run.weights, X[test]).argmax(axis=1)
    linear = LogisticRegression(max_iter=1000).fit(X[training], faces.pose[training])
    return is_pose[test, answers].mean(), linear.score(X[test], faces.pose[test])
