"""Endless winding roads on flat ground.

Lengths are in metres. A road runs north, along y, and its centre line swings east and west,
along x, as a sum of sine waves.
"""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Indices, Matrix, Vector

ROAD_WIDTH = 3.5

_WAVELENGTHS = np.array([[150.0, 80.0, 45.0], [250.0, 130.0, 70.0]])  # least and most
_CURVATURES = np.array([[0.006, 0.010, 0.010], [0.012, 0.020, 0.025]])  # of each wave, in 1/m


@dataclass(frozen=True)
class Roads:
    """Several roads: every field has one row for each. `roads[i]` keeps only those indexed."""

    amplitudes: Matrix
    wavenumbers: Matrix
    phases: Matrix
    tarmac: Vector  # brightness, from 0 to 1
    verge: Vector

    def __len__(self) -> int:
        return len(self.tarmac)

    def __getitem__(self, index: int | slice | list[int] | Indices) -> Self:
        rows = np.atleast_1d(np.arange(len(self))[index])
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def random_roads(count: int, seed: int | np.random.Generator) -> Roads:
    """Draw roads that differ in their bends and in their light."""
    if count < 1:
        raise ValueError(f"count must be at least 1, not {count}")
    rng = np.random.default_rng(seed)
    shape = (count, _WAVELENGTHS.shape[1])
    wavenumbers = 2 * np.pi / rng.uniform(_WAVELENGTHS[0], _WAVELENGTHS[1], shape)
    amplitudes = rng.uniform(_CURVATURES[0], _CURVATURES[1], shape) / wavenumbers**2
    phases = rng.uniform(0, 2 * np.pi, shape)
    tarmac = rng.uniform(0.5, 0.8, count)
    return Roads(amplitudes, wavenumbers, phases, tarmac, tarmac * rng.uniform(0.35, 0.65, count))


def centre_line(roads: Roads, y: ArrayLike) -> tuple[Array, Array]:
    """The centre's x and its slope dx/dy at each `y`, whose last axis runs over the roads."""
    x = slope = np.zeros(len(roads))
    for amplitude, wavenumber, phase in zip(
        roads.amplitudes.T, roads.wavenumbers.T, roads.phases.T, strict=True
    ):
        # The camera spends its time here, and single precision is several times faster.
        angle = (wavenumber * np.asarray(y) + phase).astype(np.float32)
        x = x + amplitude * np.sin(angle)
        slope = slope + amplitude * wavenumber * np.cos(angle)
    return x, slope


def offset_from_centre(roads: Roads, x: ArrayLike, y: ArrayLike) -> Array:
    """How far each point lies to the right of the centre line's tangent at the same `y`."""
    centre, slope = centre_line(roads, y)
    offset: Array = (np.asarray(x) - centre) / np.sqrt(1 + slope**2)
    return offset
