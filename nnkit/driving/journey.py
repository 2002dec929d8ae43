"""Driving in closed loop: what the driver does now decides what it sees next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Matrix, Vector
from nnkit.driving.camera import photograph
from nnkit.driving.car import Pose, advance, centred_pose, displace
from nnkit.driving.road import ROAD_WIDTH, Roads, offset_from_centre

SKID = 0.25  # radians that a car turns for each metre that it is nudged


@dataclass(frozen=True)
class Journey:
    """The record of a drive. Every array has one row a step and one column a road."""

    poses: Pose
    steering: Matrix
    offsets: Matrix  # metres to the right of the centre line
    images: Array | None  # (steps, roads, 30, 32), if they were kept


def random_nudges(
    roads: Roads, steps: int, seed: int | np.random.Generator, size: float = 0.8, every: int = 30
) -> Matrix:
    """A nudge of `size` metres to a random side, once in `every` steps: shape (steps, roads)."""
    nudges = np.zeros((steps, len(roads)))
    when = slice(every // 2, None, every)
    nudges[when] = np.random.default_rng(seed).choice([-size, size], nudges[when].shape)
    return nudges


def time_on_road(offsets: ArrayLike) -> Vector:
    """The share of steps for which the middle of each car was on the road."""
    share: Vector = np.mean(np.abs(np.asarray(offsets)) <= ROAD_WIDTH / 2, axis=0)
    return share


def closed_loop(
    driver: Callable[[Any], Any],
    look: Callable[[Any], Any],
    move: Callable[[Any, Any, Any], Any],
    pose: Any,
    nudges: Iterable[Any],
) -> list[Any]:
    """The bare loop: look, steer and move, once for each nudge. Every pose, from the start."""
    poses = [pose]
    for nudge in nudges:
        poses.append(move(poses[-1], driver(look(poses[-1])), nudge))
    return poses


def drive(
    driver: Callable[[Array], ArrayLike],
    roads: Roads,
    steps: int = 300,
    seed: int | np.random.Generator = 0,
    *,
    wobble: float = 0.02,
    nudges: ArrayLike = 0.0,
    start: Pose | None = None,
    keep_images: bool = False,
) -> Journey:
    """Let `driver`, a function from images to their steering, drive one car on each road.

    At every step, bumps in the road turn each car by a random angle, with a standard deviation of
    `wobble` radians. The same seed gives every driver the same bumps and camera noise. `nudges`
    pushes the cars that many metres to the right before each step, and they skid to
    point that way too; its shape is (steps,) or (steps, roads). Nobody puts a car back on the road.
    """
    if steps < 1:
        raise ValueError(f"steps must be at least 1, not {steps}")
    rng = np.random.default_rng(seed)
    pushes = np.broadcast_to(np.transpose(nudges), (len(roads), steps)).T
    pose = centred_pose(roads) if start is None else start
    poses, steering, kept = [], [], []
    for push in pushes:
        pose = displace(pose, shift=push, turn=SKID * push + rng.normal(0, wobble, len(roads)))
        images = photograph(roads, pose, rng)
        if keep_images:
            kept.append(images.copy())
        poses.append(pose)
        steering.append(_checked(driver(images), len(roads)))
        pose = advance(pose, steering[-1])
    path = Pose(*np.stack(poses, axis=1))
    offsets = offset_from_centre(roads, path.x, path.y)
    return Journey(path, np.array(steering), offsets, np.array(kept) if keep_images else None)


def _checked(answer: ArrayLike, cars: int) -> Vector:
    steering = np.array(answer, dtype=float)
    if steering.shape != (cars,):
        raise ValueError(
            f"The driver must return one steering value for each image: shape ({cars},), "
            f"not {steering.shape}."
        )
    if not np.isfinite(steering).all():
        raise ValueError("The driver returned a steering value that is NaN or infinite.")
    return steering
