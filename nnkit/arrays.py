"""Names for the kinds of array that the course passes around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = Array
Matrix: TypeAlias = Array  # examples are rows
Indices: TypeAlias = NDArray[np.intp]
