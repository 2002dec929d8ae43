"""Find the cases on which an answer gives mere rounding error, which no other machine repeats."""

from collections.abc import Mapping, Sequence

import numpy as np

from nnkit.checks.data import Case, close, encode
from nnkit.checks.exercise import Part
from nnkit.checks.probe import Outcome, probe_part

NUDGE, TOLERANCE = 1e-12, 1e-3


def unsteady(
    part: Part, namespace: Mapping[str, object], cases: Sequence[Case], did: Sequence[Outcome]
) -> set[int]:
    """The places where a nudge to the inputs changes what it `did`, as with a singular matrix."""
    nudged = [{name: _nudged(given) for name, given in case.items()} for case in cases]
    moved = [place for place, case in enumerate(cases) if encode(nudged[place]) != encode(case)]
    outcomes = probe_part(part, namespace, [nudged[place] for place in moved])
    return {
        place
        for place, again in zip(moved, outcomes, strict=True)
        if again.status != "timeout"
        and not close(again.value, did[place].value, TOLERANCE, TOLERANCE)
    }


def _nudged(given: object) -> object:
    if not (isinstance(given, np.ndarray) and given.dtype == float):
        return given
    # A round number may be there to make a tie.
    return np.where(np.isclose(given, given.round(8), 0, NUDGE), given, given * (1 + NUDGE))
