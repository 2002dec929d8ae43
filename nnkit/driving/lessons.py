"""Training examples: what the teacher saw and did, and views of mistakes never made."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Vector
from nnkit.driving.camera import photograph, shifted_views
from nnkit.driving.car import (
    LOOKAHEAD,
    TURNING_RADIUS,
    Pose,
    centred_pose,
    pure_pursuit,
    seen_from,
    teacher_steering,
)
from nnkit.driving.road import Roads

_STRETCH = 1000.0  # metres of each road that the teacher drives


class Lessons(NamedTuple):
    """Camera images, of shape (n, 30, 32), and the right steering for each."""

    images: Array
    steering: Vector


def perfect_driving(roads: Roads, count: int, seed: int | np.random.Generator) -> Lessons:
    """Take `count` snapshots, shared among the roads, from a car exactly on the centre line."""
    rng = np.random.default_rng(seed)
    driven = roads[np.arange(count) % len(roads)]
    pose = centred_pose(driven, rng.uniform(0, _STRETCH, count))
    return Lessons(photograph(driven, pose, rng), teacher_steering(driven, pose))


def corrected_steering(steering: ArrayLike, shift: ArrayLike, turn: ArrayLike) -> Array:
    """Steer a shifted and turned car to the point that `steering` aimed for before it moved."""
    # That point lies on the steering circle, LOOKAHEAD metres from the car.
    right = np.asarray(steering) / TURNING_RADIUS * LOOKAHEAD**2 / 2
    ahead = np.sqrt(LOOKAHEAD**2 - right**2)
    moved = Pose(np.asarray(shift), np.zeros(()), np.asarray(turn))
    return pure_pursuit(*seen_from(moved, right, ahead))


def recovery_views(
    lessons: Lessons,
    seed: int | np.random.Generator,
    max_shift: float = 1.5,
    max_turn: float = 0.3,
) -> Lessons:
    """Replace every lesson with one seen from a randomly shifted and turned car.

    The limits are in metres and radians. There are as many lessons as before.
    """
    rng = np.random.default_rng(seed)
    shift = rng.uniform(-max_shift, max_shift, len(lessons.images))
    turn = rng.uniform(-max_turn, max_turn, len(lessons.images))
    return Lessons(
        shifted_views(lessons.images, shift, turn),
        corrected_steering(lessons.steering, shift, turn),
    )
