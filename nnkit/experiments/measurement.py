"""One figure of an experiment, beside the figure that was published."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Measurement:
    """A metric in percent.

    `published` is None where the paper gives no figure, and `measured` is None where the
    experiment could not run. `spread` is the standard deviation over folds or runs. `note`
    says how the protocol differs from the paper's, or why nothing was measured.
    """

    metric: str
    published: float | None
    measured: float | None
    spread: float | None = None
    note: str = ""

    @classmethod
    def from_fractions(
        cls, metric: str, fractions: ArrayLike, published: float | None = None, note: str = ""
    ) -> Self:
        """Summarise one score from 0 to 1 for each fold or run. `published` is in percent."""
        percent = 100 * np.asarray(fractions, dtype=float)
        spread = float(percent.std(ddof=1)) if percent.size > 1 else None
        return cls(metric, published, float(percent.mean()), spread, note)
