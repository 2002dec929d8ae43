"""A simulated road, car and camera for Pomerleau's ALVINN. Many cars drive at once."""

from nnkit.driving.camera import ground_to_pixel, photograph, retina, shifted_views
from nnkit.driving.car import (
    LOOKAHEAD,
    TURNING_RADIUS,
    Pose,
    advance,
    centred_pose,
    displace,
    pure_pursuit,
    seen_from,
    teacher_steering,
)
from nnkit.driving.driver import Driver, train_driver
from nnkit.driving.journey import Journey, closed_loop, drive, random_nudges, time_on_road
from nnkit.driving.lessons import Lessons, corrected_steering, perfect_driving, recovery_views
from nnkit.driving.road import ROAD_WIDTH, Roads, centre_line, offset_from_centre, random_roads
from nnkit.driving.steering import decode_steering, encode_steering

__all__ = [
    "LOOKAHEAD",
    "ROAD_WIDTH",
    "TURNING_RADIUS",
    "Driver",
    "Journey",
    "Lessons",
    "Pose",
    "Roads",
    "advance",
    "centre_line",
    "centred_pose",
    "closed_loop",
    "corrected_steering",
    "decode_steering",
    "displace",
    "drive",
    "encode_steering",
    "ground_to_pixel",
    "offset_from_centre",
    "perfect_driving",
    "photograph",
    "pure_pursuit",
    "random_nudges",
    "random_roads",
    "recovery_views",
    "retina",
    "seen_from",
    "shifted_views",
    "teacher_steering",
    "time_on_road",
    "train_driver",
]
