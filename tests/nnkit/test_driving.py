import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkit import driving
from nnkit.driving import Pose, Roads

ROADS = driving.random_roads(12, seed=0)
STRAIGHT = Roads(np.zeros((1, 1)), np.ones((1, 1)), np.zeros((1, 1)), np.ones(1), np.zeros(1))
ORIGIN = driving.centred_pose(STRAIGHT)


def straight_on(images):
    return np.zeros(len(images))


def test_a_seed_decides_the_roads():
    assert_array_equal(driving.random_roads(12, 0).phases, ROADS.phases)
    assert not np.allclose(driving.random_roads(12, 1).phases, ROADS.phases)
    assert_array_equal(ROADS[3].phases, ROADS.phases[3:4])


def test_offsets_are_metres_to_the_right_of_the_centre():
    for shift in (-1.5, 0.0, 1.0):
        x, y, _ = driving.displace(driving.centred_pose(ROADS, 40.0), shift=shift)
        assert_allclose(driving.offset_from_centre(ROADS, x, y), shift, atol=0.03)


def test_full_right_lock_drives_round_the_turning_circle():
    pose = ORIGIN
    for _ in range(20):
        pose = driving.advance(pose, 5.0)
    assert_allclose(np.ravel(pose), [10 - 10 * np.cos(2), 10 * np.sin(2), 2])


def test_pure_pursuit_by_hand():
    # The circle through (12 ahead, 4 right) has radius (144 + 16) / 8 = 20: half lock.
    assert_allclose(driving.pure_pursuit([12, 12, 1], [4, -4, 1]), [0.5, -0.5, 1])


def test_the_teacher_recovers_and_holds_the_centre():
    pose = driving.displace(driving.centred_pose(ROADS), shift=1.0, turn=0.25)
    offsets = []
    for _ in range(300):
        pose = driving.advance(pose, driving.teacher_steering(ROADS, pose))
        offsets.append(driving.offset_from_centre(ROADS, pose.x, pose.y))
    assert driving.time_on_road(offsets).min() == 1
    assert np.abs(offsets[30:]).max() < 0.3


def test_a_straight_road_narrows_in_perspective():
    (image,) = driving.photograph(STRAIGHT, ORIGIN)
    assert image.shape == (30, 32)
    assert_allclose(image, image[:, ::-1])
    # A pinhole camera's road width grows linearly with the distance below the horizon.
    horizon = 14.5 - 23 * np.tan(np.radians(28))
    expected = 3.5 / 3 * np.cos(np.radians(28)) * (np.arange(4, 30) - horizon)
    assert_allclose(image[4:].sum(axis=1), expected)


@pytest.mark.parametrize("move", [{"shift": 1.0}, {"turn": 0.2}])
def test_a_car_gone_right_sees_the_road_on_its_left_and_steers_left(move):
    pose = driving.displace(ORIGIN, **move)
    (image,) = driving.photograph(STRAIGHT, pose)
    assert image[:, :16].sum() > image[:, 16:].sum() + 50
    assert driving.teacher_steering(STRAIGHT, pose) < -0.3


def test_the_centre_line_projects_onto_the_road():
    pose = driving.displace(driving.centred_pose(ROADS), shift=0.7, turn=-0.1)
    x, _ = driving.centre_line(ROADS, 8.0)
    row, column = np.round(driving.ground_to_pixel(*driving.seen_from(pose, x, 8.0))).astype(int)
    assert_allclose(driving.photograph(ROADS, pose)[np.arange(12), row, column], ROADS.tarmac)


def test_recovery_views_agree_with_really_moving_the_car():
    shift, turn = np.random.default_rng(0).uniform(-1, 1, (2, 12)) * [[1.25], [0.2]]
    pose = driving.centred_pose(ROADS, 70.0)
    moved = driving.displace(pose, shift=shift, turn=turn)
    original, truth = driving.photograph(ROADS, pose), driving.photograph(ROADS, moved)
    error = np.abs(driving.shifted_views(original, shift, turn) - truth).mean()
    assert error < np.abs(original - truth).mean() / 5
    corrected = driving.corrected_steering(driving.teacher_steering(ROADS, pose), shift, turn)
    assert_allclose(corrected, driving.teacher_steering(ROADS, moved), atol=0.06)


def test_no_shift_changes_nothing():
    lessons = driving.perfect_driving(ROADS, 30, seed=0)
    views = driving.recovery_views(lessons, seed=0, max_shift=0, max_turn=0)
    assert_array_equal(views.images, lessons.images)
    assert_allclose(views.steering, lessons.steering)


def test_the_bump_by_hand():
    assert_allclose(driving.encode_steering(-1.0)[:3], np.exp([0, -0.1, -0.4]))
    assert driving.encode_steering([1.0, 0.0]).argmax(axis=1).tolist() == [29, 14]


def test_decoding_is_finer_than_one_unit():
    steering = np.linspace(-0.7, 0.7, 101)
    decoded = driving.decode_steering(driving.encode_steering(steering))
    assert_allclose(decoded, steering, atol=0.2 * 2 / 29)


def test_decoding_follows_the_higher_of_two_bumps():
    fork = driving.encode_steering(-0.6) + 0.9 * driving.encode_steering(0.6)
    assert driving.decode_steering(fork) == pytest.approx(-0.6, abs=0.02)
    assert np.isfinite(driving.decode_steering(np.zeros(30)))
    with pytest.raises(ValueError, match="30"):
        driving.decode_steering(np.zeros((30, 2)))


def test_time_on_road_by_hand():
    assert driving.time_on_road([[0, 1.75], [-2, 1], [3, 0], [1, 0]]).tolist() == [0.5, 1]


def test_never_steering_leaves_the_road():
    journey = driving.drive(straight_on, ROADS, steps=200)
    assert journey.offsets.shape == journey.steering.shape == (200, 12)
    assert driving.time_on_road(journey.offsets).mean() < 0.25


def test_a_nudge_shifts_and_skids_the_car_at_its_step():
    journey = driving.drive(straight_on, STRAIGHT, 3, wobble=0, nudges=[0, 1, 0], keep_images=True)
    assert_allclose(journey.offsets[:, 0], [0, 1, 1 + np.sin(0.25)])
    assert journey.images.shape == (3, 1, 30, 32)


def test_a_drive_continues_from_a_given_pose():
    start = Pose(np.array([0.5]), np.array([9.0]), np.zeros(1))
    journey = driving.drive(straight_on, STRAIGHT, 2, wobble=0, start=start)
    assert_allclose(journey.poses.y[:, 0], [9, 10])


def test_every_driver_meets_the_same_bumps():
    def turns_not_steered(steering):
        journey = driving.drive(lambda images: np.full(12, steering), ROADS, 20, seed=3)
        return np.diff(journey.poses.heading, axis=0) - steering / 10

    assert_allclose(turns_not_steered(0.0), turns_not_steered(0.4), atol=1e-12)
    assert turns_not_steered(0.0).std() == pytest.approx(0.02, rel=0.2)


@pytest.mark.parametrize(
    ("answer", "cause"), [(np.zeros((12, 1)), "shape"), (None, "shape"), ([np.nan] * 12, "NaN")]
)
def test_a_broken_driver_is_told_why(answer, cause):
    with pytest.raises(ValueError, match=cause):
        driving.drive(lambda images: answer, ROADS)
