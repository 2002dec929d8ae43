"""The floors of the faces and ALVINN experiments. That of the vowels is in test_reproduce."""

import os

import numpy as np
import pytest

from nnkit import driving
from nnkit.experiments import alvinn, faces
from nnkit.experiments.measurement import Measurement


def measured(rows):
    return {row.metric: row.measured for row in rows}


def test_fractions_become_a_mean_and_spread_in_percent():
    row = Measurement.from_fractions("accuracy", [0.7, 0.8, 0.9], published=85.0)
    assert (row.published, row.measured, row.spread) == pytest.approx((85, 80, 10))
    assert Measurement.from_fractions("accuracy", [0.5]).spread is None


@pytest.mark.skipif(not os.environ.get("NNKIT_DATA"), reason="NNKIT_DATA does not name the faces")
def test_face_pose_is_harder_on_unseen_people():
    figures = measured(faces.measure(seed=1, runs=4, folds=3))
    assert figures["accuracy"] >= 89
    assert 60 < figures["accuracy_unseen_people"] < figures["accuracy"] - 5


def test_recovery_views_keep_the_car_on_the_road():
    figures = measured(alvinn.measure(seed=1, runs=2))
    assert figures["on_road"] >= 95
    assert figures["on_road_without_recovery"] < figures["on_road"] - 8
    # The comparison is fair only if the other network did learn to drive.
    assert figures["on_road_calm_without_recovery"] >= 95


def test_a_driver_learns_through_the_given_encoding():
    roads = driving.random_roads(5, 0)
    lessons = driving.recovery_views(driving.perfect_driving(roads, 300, 0), 0)
    mirrored = driving.train_driver(
        lessons,
        encode=lambda steering: driving.encode_steering(-steering),
        decode=lambda outputs: -driving.decode_steering(outputs),
    )
    assert [W.shape for W in mirrored.weights] == [(961, 4), (5, 30)]
    assert np.abs(mirrored(lessons.images) - lessons.steering).mean() < 0.15
    peaks = mirrored.outputs(lessons.images).argmax(axis=1)
    assert np.corrcoef(peaks, lessons.steering)[0, 1] < -0.9
