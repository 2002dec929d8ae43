"""Run experiments side by side, one process for each core."""

from pkgutil import resolve_name

from joblib import Parallel, cpu_count, delayed, parallel_config

from nnkit.experiments.catalogue import EXPERIMENTS, Experiment
from nnkit.experiments.measurement import Measurement


def run(names: list[str], seed: int) -> tuple[dict[str, list[Measurement]], dict[str, str]]:
    """The measurements of each experiment, and the error of any that failed."""
    # The long experiments come late in the catalogue, and should start first.
    queue = [name for name in reversed(EXPERIMENTS) if name in names]
    with parallel_config("loky", inner_max_num_threads=1):
        parallel = Parallel(min(len(queue), cpu_count()), batch_size=1)
        outcomes = parallel(delayed(_attempt)(EXPERIMENTS[name], seed) for name in queue)
    outcome = dict(zip(queue, outcomes, strict=True))
    results = {name: outcome[name][0] for name in names}
    return results, {name: error for name in names if (error := outcome[name][1])}


def _attempt(experiment: Experiment, seed: int) -> tuple[list[Measurement], str | None]:
    try:
        return resolve_name(experiment.function)(seed), None
    except Exception as error:  # one failure must not cost the other experiments' minutes
        why = f"{type(error).__name__}: {error}"
        return [Measurement(metric, None, None, note=why) for metric in experiment.metrics], why
