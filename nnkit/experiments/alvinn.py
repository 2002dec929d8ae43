"""Pomerleau's ALVINN on simulated roads, trained with and without recovery views."""

import numpy as np

from nnkit import driving
from nnkit.experiments.measurement import Measurement

_ROADS = 20  # to learn on, and as many others to test on
_IMAGES = 1200
_STEPS = 300


def measure(seed: int, runs: int = 10) -> list[Measurement]:
    rng = np.random.default_rng(seed)
    shares = [_one_run(rng) for _ in range(runs)]
    nudged = (
        f"Simulated; Pomerleau drove a real van. {runs} runs, each training on {_IMAGES} images "
        f"and driving {_STEPS} m on {_ROADS} unseen roads. Every 30 m the car is nudged 0.8 m "
        "sideways and skids 11 degrees. Both networks meet the same roads and nudges."
    )
    calm = "The same networks and roads, with small bumps but no nudges."
    return [
        Measurement.from_fractions(
            metric, [run[metric] for run in shares], note=calm if "calm" in metric else nudged
        )
        for metric in sorted(shares[0], key=lambda metric: "calm" in metric)
    ]


def _one_run(rng: np.random.Generator) -> dict[str, float]:
    perfect = driving.perfect_driving(driving.random_roads(_ROADS, rng), _IMAGES, rng)
    recovery = driving.recovery_views(perfect, rng)
    unseen = driving.random_roads(_ROADS, rng)
    nudges = driving.random_nudges(unseen, _STEPS, rng)
    # Only the lessons differ: the two networks share their first weights and their bumps.
    training_seed, driving_seed = rng.integers(2**32, size=2).tolist()
    shares = {}
    for taught, lessons in [("", recovery), ("_without_recovery", perfect)]:
        driver = driving.train_driver(lessons, training_seed)
        for weather, pushes in [("", nudges), ("_calm", 0 * nudges)]:
            journey = driving.drive(driver, unseen, _STEPS, driving_seed, nudges=pushes)
            shares[f"on_road{weather}{taught}"] = driving.time_on_road(journey.offsets).mean()
    return shares
