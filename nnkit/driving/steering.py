"""Steering as a bump of activity over 30 output units, from hard left to hard right."""

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array

OUTPUTS = 30


def encode_steering(steering: ArrayLike, width: float = 5**0.5, units: int = OUTPUTS) -> Array:
    """A Gaussian bump of height 1 and standard deviation `width` units, on a new last axis.

    Steering −1 puts its peak on unit 0, and +1 on the last.
    """
    peak = (np.asarray(steering, dtype=float)[..., None] + 1) / 2 * (units - 1)
    bump: Array = np.exp(-((np.arange(units) - peak) ** 2) / (2 * width**2))
    return bump


def decode_steering(outputs: ArrayLike, reach: int = 4) -> Array:
    """The steering at the centre of mass of the units within `reach` of the most active one.

    The centre of mass of all 30 would steer between two bumps, where neither says to go.
    """
    activity = np.asarray(outputs, dtype=float)
    if activity.shape[-1:] != (OUTPUTS,):
        raise ValueError(f"outputs must have shape (..., {OUTPUTS}), not {activity.shape}")
    units = np.arange(OUTPUTS)
    near_peak = np.abs(units - activity.argmax(axis=-1)[..., None]) <= reach
    # The tiny floor keeps a silent network from dividing by zero.
    mass = np.maximum(activity, np.finfo(float).tiny) * near_peak
    steering: Array = 2 * (mass @ units) / mass.sum(axis=-1) / (OUTPUTS - 1) - 1
    return steering
