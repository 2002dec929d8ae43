"""What the checks of notebook 08 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import polynomials, stopping
from nnkit.checks import Fault, function, value


def floats(**lists):
    return {name: np.array(numbers, dtype=float) for name, numbers in lists.items()}


SIX = floats(x=[-1, -0.6, 0.1, 0.5, 0.8, 1.5], d=[0.5, -1, 0.2, 1.2, 0.4, -0.3])

FITS = [
    {**floats(x=[0, 1, 2], d=[1, 4, 5]), "degree": 1},
    {**floats(x=[0, 1, 3], d=[2, 0, 8]), "degree": 2},
    {**SIX, "degree": 3},
    {**SIX, "degree": 0},
]

CURVES = [
    {**floats(x=[0, 1, 2], d=[1, 4, 5], x_new=[0.5, 3, 4], d_new=[2, 5, 6]), "degrees": [0, 1]},
    {**SIX, **floats(x_new=[-0.8, 0, 0.3, 1, 1.2], d_new=[0, -0.4, 1, 0, 1]), "degrees": [3, 1, 2]},
]


def candidates(sizes, errors, tolerance):
    return {"sizes": np.array(sizes), **floats(errors=errors), "tolerance": tolerance}


CHOICES = [
    candidates([1, 2, 4, 8], [9, 4.2, 4, 6], 0.1),
    candidates([16, 8, 2, 4, 1], [0.2, 0.21, 0.24, 0.215, 0.5], 0.1),
    candidates([3, 5, 10, 20], [6, 5, 4, 4.5], 0.25),
    candidates([7, 9, 6, 2], [3, 1, 1, 2], 0.5),
    candidates([6, 3, 12, 9], [2, 2.1, 5, 4], 0.1),
    candidates([30, 11, 50, 14, 17, 25, 40], [2.38, 7, 2, 6.8, 2.9, 2.45, 2.15], 0.2),
    candidates([21, 35, 8, 13, 27, 3], [0.31, 0.3, 0.38, 0.32, 0.39, 0.9], 0.1),
    candidates([2, 0, 1], [3, 3.1, 3.2], 0.1),
]

DECAYS = [
    {**floats(X=[[0, 1], [1, 1], [2, 1]], d=[1, 4, 5]), "decay": 3.0},
    {"X": polynomials.powers(SIX["x"], 3), "d": SIX["d"], "decay": 0.3},
]


def tames_the_curve(got, expected, case):
    from sklearn.linear_model import Ridge

    if not 0 < got < np.inf:
        return Fault("Not a positive decay", "It must be above zero. A power is `10**-2`, not `^`.")
    x, d = polynomials.noisy_wave(12, seed=3)
    ridge = Ridge(alpha=got).fit(polynomials.powers(x, 11)[:, :-1], d)
    w = np.append(ridge.coef_, ridge.intercept_)
    error = polynomials.rms_error(w, *polynomials.noisy_wave(60, seed=1))
    if error <= 0.39:
        return None
    found = f"The tuning error is {error:.3f}"
    if polynomials.rms_error(w, x, d) < error:
        return Fault("Still overfits", f"{found}: the curve can still afford to chase the noise.")
    return Fault("Now it underfits", f"{found}: the weights cost too much to follow the wave.")


def script(errors, patience, max_epochs=None):
    return {"errors": errors, "patience": patience, "max_epochs": max_epochs or len(errors) - 1}


def rehearse(answer, errors, patience, max_epochs):
    """Stop a pretend network, whose one weight is its epoch and whose errors are scripted."""
    trained = []

    def one_epoch(weights):
        trained.append(weights[0][0, 0] + 1)
        return [np.array([[trained[-1]]])]

    def tuning_error(weights):
        return errors[min(int(weights[0][0, 0]), len(errors) - 1)]

    kept = answer([np.array([[0.0]])], one_epoch, tuning_error, patience, max_epochs)
    return len(trained), kept


def epochs_trained(answer, **case):
    return {"epochs trained": rehearse(answer, **case)[0]}


def epoch_kept(answer, **case):
    kept = rehearse(answer, **case)[1]
    if kept is None:
        return None
    try:
        if np.ndim(kept[0]) == 1:
            return "one matrix, not the list of them"
        return {"weights of epoch": kept[0].item()} if len(kept) == 1 else "more than the weights"
    except (TypeError, AttributeError, ValueError, IndexError):
        return "something other than weights"


STOPS = [
    script([5, 3, 4, 6, 7, 8], 2),
    script([9, 6, 7, 5, 8, 4, 7, 6, 5, 6, 7, 8, 9], 2),
    script([2, 5, 4, 6, 7, 8, 9], 3),
    script([7, 4, 4, 5, 6, 7, 8], 2),
    script([9, 8, 7, 6, 5, 4], 1, max_epochs=3),
    script([9, 6, 8, 7, 5, 8, 7, 6, 9, 9, 9, 9], 3),
    script([7, 5, 6, 5, 8, 9, 9, 9], 3),
    script([0.9, 0.6, 0.7, 0.55, 0.8, 0.7, 0.9, 0.9], 2),
]
# Here the record is set early, so stopping a little too soon or too late costs nothing more.
KEEPS = [
    script([5, 3, 4, 6, 7], 3),
    script([2, 5, 4, 6, 7], 3),
    script([7, 4, 4, 5, 6], 3),
    script([9, 7, 3, 8, 5, 6, 7], 4),
    script([9, 6, 4, 5], 5),
]
LIBRARY_STOPPING = [stopping.early_stopping]

EXERCISES = {
    "count_freedom": [value("functions_left"), value("weight_count")],
    "hand_parabola": [value("parabola"), value("change_at_5")],
    "fit_polynomial": function(
        "fit_polynomial",
        FITS,
        forbid=[polynomials.fit_polynomial, np.polyfit, "numpy.polynomial"],
        atol=1e-7,
    ),
    "error_curves": function("error_curves", CURVES, atol=1e-7),
    "use_formula": [value("expected_mse"), value("examples_needed")],
    "simplest_good": function("simplest_good", CHOICES),
    "fit_with_decay": function("fit_with_decay", DECAYS, forbid=["sklearn.linear_model"]),
    "good_decay": value("good_decay", judge=tames_the_curve),
    "hand_patience": [value("last_epoch"), value("kept_epoch")],
    "early_stopping": [
        function(
            "early_stopping",
            STOPS,
            label="when it stops",
            probe=epochs_trained,
            forbid=LIBRARY_STOPPING,
        ),
        function(
            "early_stopping",
            KEEPS,
            label="what it returns",
            probe=epoch_kept,
            forbid=LIBRARY_STOPPING,
        ),
    ],
}
