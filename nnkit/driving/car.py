"""The car, and the teacher who drives it.

Right is positive throughout. A heading is a compass bearing in radians, and steering runs from
−1, hard left, to +1, hard right.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array
from nnkit.driving.road import Roads, centre_line

TURNING_RADIUS = 10.0  # metres, at full lock
LOOKAHEAD = 7.0  # metres from the car to the point that the teacher aims for
STEP = 1.0  # metres driven between camera frames


class Pose(NamedTuple):
    """Where each car stands, and which way it points."""

    x: Array
    y: Array
    heading: Array


def centred_pose(roads: Roads, y: ArrayLike = 0.0) -> Pose:
    """One car on each road: on the centre line at `y`, and pointing along it."""
    x, slope = centre_line(roads, y)
    return Pose(x, np.zeros_like(x) + np.asarray(y), np.arctan(slope))


def displace(
    pose: Pose, ahead: ArrayLike = 0.0, shift: ArrayLike = 0.0, turn: ArrayLike = 0.0
) -> Pose:
    """Move each car `ahead`, and `shift` metres to its right; then `turn` it to the right."""
    sin, cos = np.sin(pose.heading), np.cos(pose.heading)
    ahead, shift = np.asarray(ahead), np.asarray(shift)
    return Pose(
        pose.x + ahead * sin + shift * cos,
        pose.y + ahead * cos - shift * sin,
        pose.heading + np.asarray(turn),
    )


def seen_from(pose: Pose, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """How far the point (x, y) lies ahead of each car, and how far to its right."""
    sin, cos = np.sin(pose.heading), np.cos(pose.heading)
    east, north = np.asarray(x) - pose.x, np.asarray(y) - pose.y
    return east * sin + north * cos, east * cos - north * sin


def advance(pose: Pose, steering: ArrayLike) -> Pose:
    """Drive one step along the circle that `steering` sets. The wheel stops at ±1."""
    turn = STEP * np.clip(np.asarray(steering), -1, 1) / TURNING_RADIUS
    chord = STEP * np.sinc(turn / (2 * np.pi))
    return displace(pose, chord * np.cos(turn / 2), chord * np.sin(turn / 2), turn)


def pure_pursuit(ahead: ArrayLike, right: ArrayLike) -> Array:
    """The steering whose circle passes through a point, or the nearest that the wheel allows."""
    ahead, right = np.asarray(ahead), np.asarray(right)
    curvature = 2 * right / (ahead**2 + right**2)
    steering: Array = np.clip(curvature * TURNING_RADIUS, -1, 1)
    return steering


def teacher_steering(roads: Roads, pose: Pose) -> Array:
    """Aim for the centre line, about `LOOKAHEAD` metres on. The teacher has the map."""
    y = pose.y + LOOKAHEAD * np.cos(centred_pose(roads, pose.y + LOOKAHEAD / 2).heading)
    x, _ = centre_line(roads, y)
    return pure_pursuit(*seen_from(pose, x, y))
