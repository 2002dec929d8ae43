"""What the checks of notebook 11 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import driving
from nnkit.checks import Fault, function, value


def arrays(**lists):
    return {name: np.array(numbers, dtype=float) for name, numbers in lists.items()}


BUMPS = [
    {**arrays(steering=[0]), "width": 1.0, "units": 3},
    {**arrays(steering=[-1, 0.2]), "width": 1.5, "units": 5},
    {**arrays(steering=[0.9, -0.35, 0.1]), "width": 0.8, "units": 6},
]

OUTPUTS = [
    {**arrays(outputs=[[0.1, 0.1, 0.2, 0.8, 0.6]]), "reach": 1},
    {**arrays(outputs=[[0.9, 0.5, 0.1, 0.2, 0.4], [0.1, 0.3, 0.2, 0.6, 0.7]]), "reach": 1},
    {**arrays(outputs=[[0.2, 0.3, 0.8, 0.4, 0.1, 0.8, 0.3]]), "reach": 2},
    {**arrays(outputs=[[0.3, 0.1, 0.2, 0.1, 0.9, 0.6, 0.7, 0.8, 0.4]]), "reach": 3},
]

POINTS = [
    arrays(ahead=[7], right=[1]),
    arrays(ahead=[10, 5, 20], right=[-2, 0, 6]),
    arrays(ahead=[3, 4, 9], right=[4, -3, 0.5]),
    arrays(ahead=[25, 30], right=[0.5, -0.8]),
]


class Steering(float):
    """The driver and the camera both multiply, so only a type tells which came first."""


def on_a_line(answer, pose, nudges, zoom, gain, grip):
    """A world in which a pose is a number or two. Only calls can tell the answer its laws."""

    def look(x):
        if isinstance(x, Steering):
            raise TypeError("`look` needs a pose, and was given a steering")
        return zoom * x

    def driver(image):
        steering = gain * image
        return Steering(steering) if isinstance(steering, float) else steering

    def move(x, steering, nudge):
        return x + grip * steering + nudge

    return answer(driver, look, move, pose, nudges)


JOURNEYS = [
    {"pose": 8.0, **arrays(nudges=[0, 0]), "zoom": 2, "gain": -0.25, "grip": 1},
    {"pose": 4.0, **arrays(nudges=[1, 0, -6, 2]), "zoom": 5, "gain": -0.1, "grip": 0.5},
    {**arrays(pose=[6, -2], nudges=[1, 0, 3]), "zoom": 4, "gain": -0.1, "grip": 0.5},
]

OFFSETS = [
    arrays(offsets=[[0], [1.75], [2], [-1], [1.72]]),
    arrays(offsets=[[1.73, -1.77], [1.9, -4], [1, -1.75], [0, 3.6], [-0.95, 0], [3.4, 1.2]]),
]


def settles(got, expected, case):
    if not 1 <= got <= 1000:
        return Fault("Not a usable distance", "Look between 1 and 1000 metres ahead.")
    car, decisions, path = driving.Pose(1.0, 0.0, 0.0), [0, 0, 0, 0], [1.0]
    for metre in range(60):
        decisions.append(driving.pure_pursuit(*driving.seen_from(car, 0, car.y + got)))
        car = driving.advance(car, decisions[metre])
        path.append(car.x)
    worst = np.abs(path[30:]).max()
    if worst <= 0.15:
        return None
    found = f"After 30 m the car is still up to {worst:.2f} m from the centre"
    if min(path) < -0.15:
        return Fault("It weaves", f"{found}. Each correction is too strong by the time it arrives.")
    return Fault("It dawdles", f"{found}. The feedback is too weak to bring it back in time.")


DISPLACEMENTS = [
    arrays(steering=[0], shift=[1], turn=[0]),
    arrays(steering=[0, 0.4], shift=[0, 0], turn=[0.1, 0]),
    arrays(steering=[0.5, -0.3, 0.2], shift=[0.8, -1.2, -1.5], turn=[0.2, 0.15, -0.3]),
]

APPEARANCES = [
    arrays(outputs=[[0.8, 0.4]], ideals=[[1, 0], [0, 1]]),
    arrays(
        outputs=[[0.1, 0.9, 0.3, 0.2], [0.7, 0.1, 0.1, 0.75]],
        ideals=[[1, 0.5, 0, 0], [0.5, 1, 0.5, 0], [0, 0, 0.5, 1]],
    ),
    arrays(outputs=[[0.6, 0.5, 0.4]], ideals=[[1, 0.1, 0], [0.5, 0.7, 0.5], [0.7, 1, 0.7]]),
]

EXERCISES = {
    "hand_bump": [value("peak_position"), value("target_15")],
    "encode_steering": function("encode_steering", BUMPS, forbid=[driving.encode_steering]),
    "decode_steering": function("decode_steering", OUTPUTS, forbid=[driving.decode_steering]),
    "pure_pursuit": function("pure_pursuit", POINTS, forbid=[driving.pure_pursuit]),
    "closed_loop": function("closed_loop", JOURNEYS, probe=on_a_line, forbid=[driving.closed_loop]),
    "time_on_road": function("time_on_road", OFFSETS, forbid=[driving.time_on_road]),
    "lookahead": value("lookahead", judge=settles),
    "corrected_steering": function(
        "corrected_steering", DISPLACEMENTS, forbid=[driving.corrected_steering]
    ),
    "appearance_error": function("appearance_error", APPEARANCES),
}
