"""The 960-4-30 network that steers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnkit.arrays import Array, Matrix, Vector
from nnkit.driving.camera import retina
from nnkit.driving.lessons import Lessons
from nnkit.driving.steering import decode_steering, encode_steering
from nnkit.network import Network, predict, random_weights
from nnkit.training import train

_INPUT_SCALE = 0.1


@dataclass(frozen=True)
class Driver:
    """Call it with images to get their steering. `weights` act on `retina(images)`."""

    weights: Network
    decode: Callable[[Matrix], ArrayLike] = decode_steering

    def outputs(self, images: Array) -> Matrix:
        """The activity of the 30 output units, one row an image."""
        return predict(self.weights, retina(images))

    def __call__(self, images: Array) -> Vector:
        return np.asarray(self.decode(self.outputs(images)), dtype=float)


def train_driver(
    lessons: Lessons,
    seed: int | np.random.Generator = 0,
    *,
    hidden: int = 4,
    epochs: int = 60,
    encode: Callable[[Vector], ArrayLike] = encode_steering,
    decode: Callable[[Matrix], ArrayLike] = decode_steering,
) -> Driver:
    """Learn to copy the lessons. `encode` maps shape (n,) to (n, 30), and `decode` maps back."""
    rng = np.random.default_rng(seed)
    X, D = retina(lessons.images), np.asarray(encode(lessons.steering), dtype=float)
    if D.ndim != 2:
        raise ValueError(f"encode must return one row for each steering value, not {D.shape}.")
    # Road images are much alike. Left in, what they share would saturate the hidden units.
    average = X.mean(axis=0)
    start = random_weights([X.shape[1], hidden, D.shape[1]], rng, spread=0.1)
    inputs = _INPUT_SCALE * (X - average)
    run = train(start, inputs, D, rate=0.025, momentum=0.9, batch_size=20, epochs=epochs, seed=rng)
    # Absorb that shift and scale into the first layer, so that the weights are all of the driver.
    first, last = run.weights
    W = _INPUT_SCALE * first[:-1]
    return Driver([np.vstack([W, first[-1] - average @ W]), last], decode)
