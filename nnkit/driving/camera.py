"""A simulated pinhole camera on the car's roof, with 30 rows and 32 columns of grey pixels."""

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Matrix
from nnkit.driving.car import Pose, displace
from nnkit.driving.road import ROAD_WIDTH, Roads, offset_from_centre

ROWS, COLUMNS = 30, 32

_HEIGHT = 3.0  # metres above the ground
_PITCH = np.radians(28)  # below the horizontal
_FOCAL_LENGTH = 23.0  # pixels: a view 70° wide
_SKY_ROWS = 3  # the horizon crosses the last of them
_SKY = 0.9
_NOISE = 0.04


def _pixel_to_ground(row: Array, column: Array) -> tuple[Array, Array]:
    """Where a pixel's ray meets the ground: metres ahead of the car, and to its right."""
    down = (row - (ROWS - 1) / 2) / _FOCAL_LENGTH
    across = (column - (COLUMNS - 1) / 2) / _FOCAL_LENGTH
    depth = _HEIGHT / (np.sin(_PITCH) + down * np.cos(_PITCH))
    return depth * (np.cos(_PITCH) - down * np.sin(_PITCH)), depth * across


def _depth(ahead: Array) -> Array:
    """The distance to a point on the ground, measured along the camera's axis."""
    depth: Array = ahead * np.cos(_PITCH) + _HEIGHT * np.sin(_PITCH)
    return depth


def ground_to_pixel(ahead: ArrayLike, right: ArrayLike) -> tuple[Array, Array]:
    """The row and column, with fractions, at which a point on the ground appears."""
    ahead = np.asarray(ahead)
    scale = _FOCAL_LENGTH / _depth(ahead)
    down = _HEIGHT * np.cos(_PITCH) - ahead * np.sin(_PITCH)
    return (ROWS - 1) / 2 + scale * down, (COLUMNS - 1) / 2 + scale * np.asarray(right)


# The ground under each pixel below the sky. The last axis is left free for the cars.
_AHEAD, _RIGHT = _pixel_to_ground(
    np.arange(_SKY_ROWS, ROWS, dtype=float)[:, None, None], np.arange(float(COLUMNS))[:, None]
)


def photograph(roads: Roads, pose: Pose, rng: np.random.Generator | None = None) -> Array:
    """What the car on each road sees: shape (cars, 30, 32), from 0 (black) to 1 (white).

    With `rng`, the pixels are noisy.
    """
    x, y, _ = displace(pose, _AHEAD, _RIGHT)
    inside = ROAD_WIDTH / 2 - np.abs(offset_from_centre(roads, x, y))
    # A pixel that straddles the edge is part road, part verge.
    pixel_width = _depth(_AHEAD) / _FOCAL_LENGTH
    road_share = np.clip(0.5 + inside / pixel_width, 0, 1)
    ground = roads.verge + (roads.tarmac - roads.verge) * road_share
    images = np.full((ground.shape[-1], ROWS, COLUMNS), _SKY)
    images[:, _SKY_ROWS:] = np.moveaxis(ground, -1, 0)
    if rng is not None:
        images += _NOISE * rng.standard_normal(images.shape, dtype=np.float32)
    return images.clip(0, 1)


def shifted_views(images: Array, shift: ArrayLike, turn: ArrayLike) -> Array:
    """Redraw each image as if its car stood `shift` metres to the right, turned right by `turn`.

    Only the image is used, not the map: on flat ground, each pixel's place is known.
    """
    origin = np.zeros(len(images))
    right, ahead, _ = displace(
        displace(Pose(origin, origin, origin), shift=shift, turn=turn), _AHEAD, _RIGHT
    )
    # Ground that the camera never saw is filled in from further up the road, where it is in view.
    depth_in_view = np.abs(right) * _FOCAL_LENGTH / ((COLUMNS - 1) / 2)
    ahead = np.maximum(ahead, (depth_in_view - _HEIGHT * np.sin(_PITCH)) / np.cos(_PITCH))
    row, column = ground_to_pixel(ahead, right)
    rows = row.round().clip(_SKY_ROWS, ROWS - 1).astype(int)
    columns = column.round().clip(0, COLUMNS - 1).astype(int)
    views = np.array(images, dtype=float)
    views[:, _SKY_ROWS:] = np.moveaxis(images[np.arange(len(images)), rows, columns], -1, 0)
    return views


def retina(images: Array) -> Matrix:
    """The network's 960 inputs for each image, with its brightness and contrast taken out."""
    pixels = np.reshape(images, (-1, ROWS * COLUMNS))
    ground = pixels[:, _SKY_ROWS * COLUMNS :]
    contrast = np.maximum(ground.std(axis=1, keepdims=True), _NOISE)
    inputs: Matrix = (pixels - ground.mean(axis=1, keepdims=True)) / contrast
    return inputs
