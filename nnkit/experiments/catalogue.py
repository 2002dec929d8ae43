"""The experiments by name. Each is a function from a seed to a list of measurements."""

from typing import NamedTuple


class Experiment(NamedTuple):
    function: str  # as module:name, so that listing the experiments imports none of them
    metrics: tuple[str, ...]  # the main ones, which are reported even if it fails


_TREPAN = ("accuracy", "fidelity")

EXPERIMENTS = {
    "vowels": Experiment("nnkit.experiments.vowels:measure", ("accuracy",)),
    "faces": Experiment("nnkit.experiments.faces:measure", ("accuracy",)),
    "trepan-heart": Experiment("nnkit.experiments.trepan:heart", _TREPAN),
    "trepan-voting": Experiment("nnkit.experiments.trepan:voting", _TREPAN),
    "trepan-promoters": Experiment("nnkit.experiments.trepan:promoters", _TREPAN),
    "trepan-splice": Experiment("nnkit.experiments.trepan:splice", _TREPAN),
    "alvinn": Experiment("nnkit.experiments.alvinn:measure", ("on_road",)),
}
