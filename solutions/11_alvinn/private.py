"""Known mistakes, other right answers and hidden cases of notebook 11. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake
from nnkit import driving

# Exercise 1


@mistake("peak_position", "Thirty gaps for thirty units")
def thirty_gaps():
    """From unit 0 to the last unit there is one gap fewer than there are units."""
    return 18


@mistake("peak_position", "Peak rounded")
def nearest_unit():
    """That is the nearest unit. The peak itself may lie between two units."""
    return 17


@mistake("peak_position", "Units counted from 1")
def from_one():
    """Hard left is unit 0, not unit 1."""
    return 18.4


@mistake("target_15", "Peak rounded")
def rounded_peak():
    """You measured from unit 17. Measure from the peak's exact position."""
    return 0.670


@mistake("target_15", "Width squared twice")
def width_of_five():
    """The 5 is already σ², so it should not be squared again."""
    return 0.891


@mistake("target_15", "The 2 left out")
def no_two():
    """The squared distance is divided by twice σ²."""
    return 0.316


@mistake("target_15", "Follows from a peak at 18")
def peak_at_18():
    """This is right for a peak at 18. Look at the position again."""
    return 0.407


@mistake("target_15", "Distance not squared")
def plain_distance():
    """The exponent holds the square of the distance from the peak."""
    return 0.787


@mistake("target_15", "The exponent's sign")
def above_one():
    """No target is higher than the peak's 1. Look at the sign in the exponent."""
    return 1.779


@also_right("target_15")
def calculated():
    return np.exp(-(2.4**2) / 10)


# Exercise 2


def gaps(steering, units):
    return np.arange(units) - (steering[:, None] + 1) / 2 * (units - 1)


def bell(gap, width):
    return np.exp(-(gap**2) / (2 * width**2))


@mistake("encode_steering", "One gap too many")
def too_far(steering, width, units):
    """Your steering of +1 peaks beyond the last unit. What is that unit's number?"""
    return bell(gaps(steering, units + 1)[:, :-1], width)


@mistake("encode_steering", "Peak rounded")
def rounded(steering, width, units):
    """Your bumps jump from unit to unit. The peak should lie between units when the steering
    does."""
    return bell(gaps(steering, units).round(), width)


@mistake("encode_steering", "Peak cut to a whole number")
def truncated(steering, width, units):
    """`int` or `//` has moved each peak down to a unit. Keep the fraction."""
    return bell(np.ceil(gaps(steering, units)), width)


@mistake("encode_steering", "Width not squared")
def variance(steering, width, units):
    """`width` is σ, and the formula divides by its square."""
    return bell(gaps(steering, units), width**0.5)


@mistake("encode_steering", "The 2 left out")
def narrow(steering, width, units):
    """Your bumps are too narrow. Look at everything under the fraction line."""
    return np.exp(-((gaps(steering, units) / width) ** 2))


@mistake("encode_steering", "Multiplied by σ²")
def no_brackets(steering, width, units):
    """Your bumps narrow as `width` grows. Python reads `a / 2 * b` as `(a / 2) * b`."""
    return bell(gaps(steering, units), 1 / width)


@mistake("encode_steering", "The exponent's sign")
def valley(steering, width, units):
    """Your targets grow away from the peak. They should fall towards 0."""
    return 1 / bell(gaps(steering, units), width)


@mistake("encode_steering", "A density, not a bump of height 1")
def density(steering, width, units):
    """The normal distribution's factor in front does not belong here: the height is 1."""
    return bell(gaps(steering, units), width) / (width * np.sqrt(2 * np.pi))


@mistake("encode_steering", "Distance measured in steering")
def in_steering(steering, width, units):
    """`width` is counted in units, so the distance from the peak must be too."""
    return bell(np.linspace(-1, 1, units) - steering[:, None], width)


@mistake("encode_steering", "Steering used as a position")
def unmapped(steering, width, units):
    """Steering runs from −1 to +1, and positions from 0 to the last unit. Convert it first."""
    return bell(np.arange(units) - steering[:, None], width)


@mistake("encode_steering", "Brackets missing round m − 1")
def one_less(steering, width, units):
    """Python multiplies before it subtracts. Where does your formula put a steering of −1?"""
    return bell(np.arange(units) - ((steering[:, None] + 1) / 2 * units - 1), width)


@mistake("encode_steering", "Brackets missing round u + 1")
def half_added(steering, width, units):
    """Python divides before it adds. Where does your formula put a steering of −1?"""
    return bell(np.arange(units) - (steering[:, None] + (units - 1) / 2), width)


@mistake("encode_steering", "Position not halved")
def doubled(steering, width, units):
    """Your peaks are twice as far along as they should be. Straight ahead belongs in the middle."""
    return bell(gaps(2 * steering + 1, units), width)


@mistake("encode_steering", "Thirty units assumed")
def always_thirty(steering, width, units):
    """The peak's position depends on `units`, which is not always 30."""
    return bell(gaps(steering, 30)[:, :units], width)


@mistake("encode_steering", "Units counted from 1")
def units_from_one(steering, width, units):
    """Every bump is one unit too far left. The first unit is number 0."""
    return bell(gaps(steering, units) + 1, width)


@mistake("encode_steering", "Distance not squared")
def slope(steering, width, units):
    """Your targets fall on one side of the peak and rise on the other. What makes a bump
    symmetric?"""
    return np.exp(-gaps(steering, units) / (2 * width**2))


@mistake("encode_steering", "The 2 is squared too")
def wide(steering, width, units):
    """Your bumps are too wide. Under the fraction line, only σ is squared."""
    return bell(gaps(steering, units), width * 2**0.5)


@also_right("encode_steering")
def in_steering_with_a_scaled_width(steering, width, units):
    return [bell(np.linspace(-1, 1, units) - u, 2 * width / (units - 1)) for u in steering]


@hidden("encode_steering")
def steerings(rng):
    for n, units in [(1, 30), (4, 4), (5, 11)]:
        yield {"steering": rng.uniform(-1, 1, n), "width": rng.uniform(0.7, 3), "units": units}


# Exercise 3


def windows(outputs, below, above, first=0, last=None):
    """Each row, with the numbers of its units near the peak, from `first` to `last` at most."""
    last = outputs.shape[1] - 1 if last is None else last
    for f in outputs:
        yield f, np.arange(max(f.argmax() - below, first), min(f.argmax() + above, last) + 1)


def centres(outputs, *limits, **ends):
    return np.array([k @ f[k] / f[k].sum() for f, k in windows(outputs, *limits, **ends)])


def as_steering(positions, outputs):
    return 2 * np.array(positions) / (outputs.shape[1] - 1) - 1


@mistake("decode_steering", "Only the highest unit")
def winner(outputs, reach):
    """This is the highest unit's own steering. Its neighbours should pull the answer their way."""
    return as_steering(outputs.argmax(axis=1), outputs)


@mistake("decode_steering", "Centre of all the units")
def everything(outputs, reach):
    """Distant units pull your answer away from the bump. Use only those within `reach`."""
    return as_steering(centres(outputs, 99, 99), outputs)


@mistake("decode_steering", "One unit short on the right")
def lopsided(outputs, reach):
    """A slice or a range stops before its end, so the unit `reach` places above the peak is
    lost."""
    return as_steering(centres(outputs, reach, reach - 1), outputs)


@mistake("decode_steering", "One unit short on both sides")
def strict(outputs, reach):
    """A unit exactly `reach` places from the peak counts too."""
    return as_steering(centres(outputs, reach - 1, reach - 1), outputs)


@mistake("decode_steering", "A position, not a steering")
def position(outputs, reach):
    """The centre of mass is right. Now map it back to the range from −1 to +1."""
    return centres(outputs, reach, reach)


@mistake("decode_steering", "One gap too many")
def over_m(outputs, reach):
    """The last unit should give +1. How many gaps lie between m units?"""
    return 2 * centres(outputs, reach, reach) / outputs.shape[1] - 1


@mistake("decode_steering", "Thirty units assumed")
def thirty(outputs, reach):
    """The number of units is not always 30. Read it from the shape of `outputs`."""
    return 2 * centres(outputs, reach, reach) / 29 - 1


@mistake("decode_steering", "The last of a tie")
def last_peak(outputs, reach):
    """When two units are equally high, choose the first."""
    return -as_steering(centres(outputs[:, ::-1], reach, reach), outputs)


@mistake("decode_steering", "The window runs off the left end")
def negative_start(outputs, reach):
    """Near unit 0 your window starts at a negative index, which Python counts from the other end.
    Stop it at 0."""
    found = centres(outputs, reach, reach)
    return as_steering(np.where(outputs.argmax(axis=1) < reach, np.nan, found), outputs)


@mistake("decode_steering", "The window wraps round")
def wrapping(outputs, reach):
    """Near unit 0 your window holds negative indices, which Python counts from the other end. Hard
    right is no neighbour of hard left."""
    return as_steering(centres(outputs, reach, reach, first=-reach), outputs)


@mistake("decode_steering", "The window runs off the right end")
def past_the_end(outputs, reach):
    """Near the last unit your window asks for units that do not exist. It should be shorter
    there."""
    return as_steering(centres(outputs, reach, reach, last=99), outputs)


@mistake("decode_steering", "The last unit is never used")
def without_last(outputs, reach):
    """A slice or a range stops before its end, so your limit on the right is one too low."""
    return as_steering(centres(outputs, reach, reach, last=outputs.shape[1] - 2), outputs)


@mistake("decode_steering", "An end unit counted twice")
def clipped(outputs, reach):
    """Clipping the units' numbers repeats the end unit. Near an end the window just has fewer."""
    near = (outputs.argmax(axis=1)[:, None] + np.arange(-reach, reach + 1)).clip(
        0, outputs.shape[1] - 1
    )
    return as_steering([k @ f[k] / f[k].sum() for f, k in zip(outputs, near, strict=True)], outputs)


@mistake("decode_steering", "Divided by all the outputs")
def over_all(outputs, reach):
    """The upper sum covers the window, and the lower one every unit. Both should cover the same."""
    return as_steering([k @ f[k] / f.sum() for f, k in windows(outputs, reach, reach)], outputs)


@mistake("decode_steering", "Not divided by the outputs")
def undivided(outputs, reach):
    """The outputs do not add up to 1, so their weighted sum is not yet a mean position."""
    return as_steering([k @ f[k] for f, k in windows(outputs, reach, reach)], outputs)


@mistake("decode_steering", "Divided by the number of units")
def over_count(outputs, reach):
    """A weighted mean divides by the sum of the weights, not by how many there are."""
    return as_steering([k @ f[k] / len(k) for f, k in windows(outputs, reach, reach)], outputs)


@mistake("decode_steering", "Positions counted within the window")
def local(outputs, reach):
    """You number the window's units from 0. They should keep the numbers that they have in the
    row."""
    starts = np.maximum(outputs.argmax(axis=1) - reach, 0)
    return as_steering(centres(outputs, reach, reach) - starts, outputs)


@mistake("decode_steering", "Steering from 0 to 1")
def share_of_the_way(outputs, reach):
    """This says how far along the units the centre lies. Unit 0 should give −1."""
    return centres(outputs, reach, reach) / (outputs.shape[1] - 1)


@also_right("decode_steering")
def with_slices(outputs, reach):
    return as_steering(centres(outputs, reach, reach), outputs)


@hidden("decode_steering")
def activities(rng):
    for n, units, reach in [(3, 30, 4), (6, 6, 2), (2, 9, 0), (2, 4, 5)]:
        yield {"outputs": rng.uniform(0.01, 1, (n, units)), "reach": reach}


# Exercise 4


@mistake("pure_pursuit", "The wheel has no stops")
def unclipped(ahead, right):
    """A near point can ask for a tighter circle than the car can drive. Limit the steering itself,
    as the last step."""
    return 20 * right / (ahead**2 + right**2)


@mistake("pure_pursuit", "Curvature, not steering")
def curvature(ahead, right):
    """This is 1/r. Which curvature should give a steering of 1?"""
    return np.clip(2 * right / (ahead**2 + right**2), -1, 1)


@mistake("pure_pursuit", "Divided by R")
def over_radius(ahead, right):
    """The steering is R/r: the curvature as a share of the tightest one, which is 1/R."""
    return np.clip(0.2 * right / (ahead**2 + right**2), -1, 1)


@mistake("pure_pursuit", "The 2 left out")
def halved(ahead, right):
    """Your steering is half of what is needed. Expand (r − b)² again."""
    return np.clip(10 * right / (ahead**2 + right**2), -1, 1)


@mistake("pure_pursuit", "Distance not squared")
def unsquared(ahead, right):
    """The formula divides by the square of the distance to the point."""
    return np.clip(20 * right / np.hypot(ahead, right), -1, 1)


@mistake("pure_pursuit", "Every point taken to be 7 m away")
def fixed_distance(ahead, right):
    """These points lie at all distances. Work each one's out from its coordinates."""
    return np.clip(20 * right / 49, -1, 1)


@mistake("pure_pursuit", "Ahead and right swapped")
def swapped(ahead, right):
    """A point straight ahead needs no steering. Which coordinate belongs on top?"""
    return np.clip(20 * ahead / (ahead**2 + right**2), -1, 1)


@mistake("pure_pursuit", "No left turns")
def never_left(ahead, right):
    """A point on the left needs a negative steering, down to −1."""
    return np.clip(20 * right / (ahead**2 + right**2), 0, 1)


@mistake("pure_pursuit", "Brackets missing round a² + b²")
def half_a_denominator(ahead, right):
    """Python divides before it adds, so only a² is under your fraction line."""
    return np.clip(20 * right / ahead**2 + right**2, -1, 1)


@mistake("pure_pursuit", "Radius, not curvature")
def upside_down(ahead, right):
    """Your steering grows with the radius, but a wide circle needs little. The formula gives 1/r,
    not r."""
    with np.errstate(divide="ignore"):
        return np.clip(5 * (ahead**2 + right**2) / right, -1, 1)


@mistake("pure_pursuit", "Only the distance ahead")
def ahead_only(ahead, right):
    """The formula divides by the squared distance to the point, which has a sideways part too."""
    return np.clip(20 * right / ahead**2, -1, 1)


@mistake("pure_pursuit", "Added before squaring")
def square_of_sum(ahead, right):
    """a² + b² is not (a + b)²."""
    return np.clip(20 * right / (ahead + right) ** 2, -1, 1)


@also_right("pure_pursuit")
def by_the_bearing(ahead, right):
    steering = 20 * np.sin(np.arctan2(right, ahead)) / np.hypot(ahead, right)
    return np.maximum(-1, np.minimum(1, steering))


@hidden("pure_pursuit")
def aim_points(rng):
    for n in (2, 20):
        yield {"ahead": rng.uniform(2, 15, n), "right": rng.uniform(-4, 4, n)}


# Exercise 5


def travel(steer, move, pose, nudges):
    poses = [pose]
    for nudge in nudges:
        poses.append(move(poses[-1], steer(poses[-1]), nudge))
    return poses


@mistake("closed_loop", "The loop is open")
def looks_once(driver, look, move, pose, nudges):
    """The driver keeps seeing the first picture. It must look again from each new pose."""
    return travel(lambda at: driver(look(pose)), move, pose, nudges)


@mistake("closed_loop", "The car never gets anywhere")
def from_the_start(driver, look, move, pose, nudges):
    """Every step sets out from the starting pose. Carry the new pose into the next step."""
    return [pose] + [move(pose, driver(look(pose)), nudge) for nudge in nudges]


@mistake("closed_loop", "The camera is skipped")
def no_camera(driver, look, move, pose, nudges):
    """The driver is given the pose. It should get only the image."""
    return travel(driver, move, pose, nudges)


@mistake("closed_loop", "Starting pose missing")
def no_start(driver, look, move, pose, nudges):
    """The steps are right, but the list should open with the pose before any of them."""
    return travel(lambda at: driver(look(at)), move, pose, nudges)[1:]


@mistake("closed_loop", "Last pose missing")
def no_end(driver, look, move, pose, nudges):
    """The pose after the final step belongs in the list too."""
    return travel(lambda at: driver(look(at)), move, pose, nudges)[:-1]


@mistake("closed_loop", "Recorded before moving")
def start_twice(driver, look, move, pose, nudges):
    """The starting pose appears twice, and the last is lost. Record after each move."""
    return [pose, *travel(lambda at: driver(look(at)), move, pose, nudges)[:-1]]


@mistake("closed_loop", "Only the final pose")
def final_only(driver, look, move, pose, nudges):
    """The driving is right. The exercise asks for every pose on the way."""
    return travel(lambda at: driver(look(at)), move, pose, nudges)[-1]


@mistake("closed_loop", "Nudges ignored")
def calm(driver, look, move, pose, nudges):
    """Each step should pass its own entry of `nudges` to `move`."""
    return travel(lambda at: driver(look(at)), move, pose, 0 * nudges)


@mistake("closed_loop", "The new pose is thrown away")
def parked(driver, look, move, pose, nudges):
    """Every entry is the starting pose. `move` changes nothing: it returns the new pose."""
    return [pose] * (len(nudges) + 1)


@mistake("closed_loop", "Stopped after one step")
def one_step(driver, look, move, pose, nudges):
    """The first step is right. Is your `return` inside the loop?"""
    return travel(lambda at: driver(look(at)), move, pose, nudges[:1])


@mistake("closed_loop", "The driver is skipped")
def no_driver(driver, look, move, pose, nudges):
    """`move` is given the image. It should get the steering that the driver chooses from it."""
    return travel(look, move, pose, nudges)


@mistake("closed_loop", "The step's number for its nudge")
def by_number(driver, look, move, pose, nudges):
    """`move` is given 0, 1, 2, … It should get the entries of `nudges`."""
    return travel(lambda at: driver(look(at)), move, pose, range(len(nudges)))


@mistake("closed_loop", "Nudged twice")
def nudged_twice(driver, look, move, pose, nudges):
    """`move` already applies the nudge. Do not add it yourself."""
    return travel(lambda at: driver(look(at)), move, pose, 2 * nudges)


@mistake("closed_loop", "One world written in")
def own_world(driver, look, move, pose, nudges):
    """Your loop does the check's arithmetic itself. On a road, only the three functions can."""
    return travel(lambda at: -at / 2, lambda at, u, nudge: at + u + nudge, pose, nudges)


@also_right("closed_loop")
def by_index(driver, look, move, pose, nudges):
    poses = [pose] * (len(nudges) + 1)
    for i in range(len(nudges)):
        poses[i + 1] = move(poses[i], driver(look(poses[i])), nudges[i])
    return poses


@hidden("closed_loop")
def journeys(rng):
    for steps in (1, 5, 12):
        zoom, gain, grip = rng.uniform([1.5, -0.3, 0.4], [3, -0.1, 0.9])
        laws = {"zoom": zoom, "gain": gain, "grip": grip}
        yield {"pose": rng.normal(), "nudges": rng.normal(size=steps), **laws}


# Exercise 6


@mistake("time_on_road", "The whole width on each side")
def too_wide(offsets):
    """Offsets are measured from the centre line. How far is it from there to an edge?"""
    return np.mean(np.abs(offsets) <= 3.5, axis=0)


@mistake("time_on_road", "No left edge")
def one_sided(offsets):
    """A car far to the left has a negative offset, and is off the road too."""
    return np.mean(offsets <= 1.75, axis=0)


@mistake("time_on_road", "The edge counts as off")
def edge_is_off(offsets):
    """A middle exactly on the edge is still on the road."""
    return np.mean(np.abs(offsets) < 1.75, axis=0)


@mistake("time_on_road", "A share for each step")
def by_step(offsets):
    """You average over the cars. Each car needs an average over its steps."""
    return np.mean(np.abs(offsets) <= 1.75, axis=1)


@mistake("time_on_road", "All the cars together")
def pooled(offsets):
    """This is the share for the whole fleet. Give one for each car."""
    return np.mean(np.abs(offsets) <= 1.75)


@mistake("time_on_road", "Time off the road")
def off_road(offsets):
    """This is the share of steps spent off the road."""
    return np.mean(np.abs(offsets) > 1.75, axis=0)


@mistake("time_on_road", "A count, not a share")
def counted(offsets):
    """This is the number of steps on the road. Out of how many?"""
    return np.sum(np.abs(offsets) <= 1.75, axis=0)


@mistake("time_on_road", "Divided by the number of cars")
def over_cars(offsets):
    """The counts are right. Each is out of the number of steps: which axis is that?"""
    return counted(offsets) / offsets.shape[1]


@mistake("time_on_road", "A car that comes back is not counted")
def no_return(offsets):
    """You stop counting when a car first leaves the road. Its later steps on the road count too."""
    return np.cumprod(np.abs(offsets) <= 1.75, axis=0).mean(axis=0)


@mistake("time_on_road", "Averaged before comparing")
def mean_offset(offsets):
    """You ask whether a car's average offset is on the road. Ask it of each step, then average."""
    return np.abs(offsets).mean(axis=0) <= 1.75


@also_right("time_on_road")
def car_by_car(offsets):
    return [sum(-1.75 <= x <= 1.75 for x in car) / len(car) for car in offsets.T]


@hidden("time_on_road")
def fleets(rng):
    for shape in [(1, 3), (6, 6), (30, 4)]:
        yield {"offsets": rng.integers(-12, 13, shape) / 4}


# Exercise 7: its judge gives the hints.


@mistake("lookahead", "It weaves")
def short_sighted():
    return 7


@mistake("lookahead", "It dawdles")
def far_sighted():
    return 30


@mistake("lookahead", "Not a usable distance")
def backwards():
    return -16


@also_right("lookahead")
def a_little_nearer():
    return 13.5


# Exercise 8


def aim_point(steering):
    b = 2.45 * steering
    return np.sqrt(49 - b**2), b


def turned(a, b, turn):
    return b * np.sin(turn) + a * np.cos(turn), b * np.cos(turn) - a * np.sin(turn)


def displaced(steering, shift, turn):
    a, b = aim_point(steering)
    return turned(a, b - shift, turn)


@mistake("corrected_steering", "Shift has the wrong sign")
def shift_added(steering, shift, turn):
    """When the car moves right, the aim point moves to its left. Yours steers farther out."""
    return driving.pure_pursuit(*displaced(steering, -shift, turn))


@mistake("corrected_steering", "Turn has the wrong sign")
def turn_reversed(steering, shift, turn):
    """A car that has turned right must steer left to undo it. Check the signs of both sines."""
    return driving.pure_pursuit(*displaced(steering, shift, -turn))


@mistake("corrected_steering", "The point moved, not the car")
def both_reversed(steering, shift, turn):
    """Both corrections go the wrong way. Seen from the car, the point moves opposite to it."""
    return driving.pure_pursuit(*displaced(steering, -shift, -turn))


@mistake("corrected_steering", "Turned before shifting")
def turn_first(steering, shift, turn):
    """Each move is right alone. Together, the shift comes first, so it is rotated too."""
    a, b = displaced(steering, 0, turn)
    return driving.pure_pursuit(a, b - shift)


@mistake("corrected_steering", "The point is 7 m ahead")
def seven_ahead(steering, shift, turn):
    """L is the distance to the aim point. On a bend, the part of it that is ahead is less."""
    return driving.pure_pursuit(*turned(7, 2.45 * steering - shift, turn))


@mistake("corrected_steering", "The bend is forgotten")
def always_straight(steering, shift, turn):
    """You aim as if the teacher had been going straight. The old steering says where the point
    was."""
    return driving.pure_pursuit(*displaced(0 * steering, shift, turn))


@mistake("corrected_steering", "New a used for new b")
def overwritten(steering, shift, turn):
    """Both new coordinates come from the old ones. Have you overwritten one before using it?"""
    a, _ = displaced(steering, shift, turn)
    right = (2.45 * steering - shift) * np.cos(turn) - a * np.sin(turn)
    return driving.pure_pursuit(a, right)


@mistake("corrected_steering", "Angles taken as degrees")
def degrees(steering, shift, turn):
    """`turn` is already in radians, which is what NumPy's sine and cosine expect."""
    return driving.pure_pursuit(*displaced(steering, shift, np.radians(turn)))


@mistake("corrected_steering", "The small-angle formula")
def linearised(steering, shift, turn):
    """That is the approximation of section 4. Use the exact steps of section 5."""
    return np.clip(steering - 20 / 49 * shift - 20 / 7 * turn, -1, 1)


@mistake("corrected_steering", "The old distance kept")
def old_distance(steering, shift, turn):
    """After a shift the point is no longer L away. Pure pursuit needs its new distance."""
    return np.clip(displaced(steering, shift, turn)[1] / 2.45, -1, 1)


@mistake("corrected_steering", "The wheel has no stops")
def beyond_the_stops(steering, shift, turn):
    """A large displacement asks for more than full lock. Limit the result."""
    a, b = displaced(steering, shift, turn)
    return 20 * b / (a**2 + b**2)


@mistake("corrected_steering", "Ahead and right swapped")
def right_first(steering, shift, turn):
    """Pure pursuit takes the distance ahead first. The text lists a point as (right, ahead)."""
    return driving.pure_pursuit(*displaced(steering, shift, turn)[::-1])


@mistake("corrected_steering", "Multiplied by R")
def times_radius(steering, shift, turn):
    """Your aim point is a hundred times too far to the side. Python reads `x / 2 * R` as `(x / 2) *
    R`."""
    with np.errstate(invalid="ignore"):
        return driving.pure_pursuit(*displaced(100 * steering, shift, turn))


@mistake("corrected_steering", "L not squared")
def near_the_middle(steering, shift, turn):
    """With no shift and no turn, the old steering should come back, and yours is a seventh of it.
    Look at the formula for b."""
    return driving.pure_pursuit(*displaced(steering / 7, shift, turn))


@mistake("corrected_steering", "The 2 left out")
def twice_as_far(steering, shift, turn):
    """With no shift and no turn, the old steering should come back, and yours is twice it. Look at
    the formula for b."""
    return driving.pure_pursuit(*displaced(2 * steering, shift, turn))


@mistake("corrected_steering", "Shift ignored")
def unshifted(steering, shift, turn):
    """`shift` has no effect. It moves the point sideways before the turn."""
    return driving.pure_pursuit(*displaced(steering, 0, turn))


@mistake("corrected_steering", "Turn ignored")
def unturned(steering, shift, turn):
    """`turn` has no effect. Does pure pursuit get the turned coordinates?"""
    return driving.pure_pursuit(*displaced(steering, shift, 0))


@mistake("corrected_steering", "Shift left out of a′")
def half_shifted(steering, shift, turn):
    """b′ is right. Both new coordinates come from the shifted point."""
    return driving.pure_pursuit(
        displaced(steering, 0, turn)[0], displaced(steering, shift, turn)[1]
    )


@mistake("corrected_steering", "A sign in b′")
def plus_in_right(steering, shift, turn):
    """a′ is right. After a turn to the right, a point straight ahead lies to the left."""
    return driving.pure_pursuit(
        displaced(steering, shift, turn)[0], displaced(steering, shift, -turn)[1]
    )


@mistake("corrected_steering", "Distance ahead found after the shift")
def shifted_first(steering, shift, turn):
    """The point was L from the car before the shift, not after it. Find a from the old b."""
    b = 2.45 * steering - shift
    return driving.pure_pursuit(*turned(np.sqrt(49 - b**2), b, turn))


@also_right("corrected_steering")
def with_complex_numbers(steering, shift, turn):
    point = (7 * np.exp(1j * np.arcsin(0.35 * steering)) - 1j * shift) * np.exp(-1j * turn)
    return np.clip(20 * point.imag / abs(point) ** 2, -1, 1)


@hidden("corrected_steering")
def displacements(rng):
    for n in (2, 15):
        limits = {"steering": 0.8, "shift": 1.5, "turn": 0.3}
        yield {name: rng.uniform(-most, most, n) for name, most in limits.items()}


# Exercise 9


def misses(outputs, ideals):
    return outputs[:, None] - ideals


def distances(outputs, ideals):
    return np.sum(misses(outputs, ideals) ** 2, axis=2)


@mistake("appearance_error", "The farthest ideal")
def farthest(outputs, ideals):
    """One good match is enough. Which of the distances says how good the best match is?"""
    return distances(outputs, ideals).max(axis=1)


@mistake("appearance_error", "Which ideal, not how far")
def which(outputs, ideals):
    """This is the number of the nearest ideal. Return its squared distance."""
    return distances(outputs, ideals).argmin(axis=1)


@mistake("appearance_error", "A result for each ideal")
def by_ideal(outputs, ideals):
    """You find the nearest output for each ideal. Each row of `outputs` needs its nearest ideal."""
    return distances(outputs, ideals).min(axis=0)


@mistake("appearance_error", "No ideal chosen")
def all_distances(outputs, ideals):
    """These are the distances to all the ideals. Keep the least for each row."""
    return distances(outputs, ideals)


@mistake("appearance_error", "Square root taken")
def rooted(outputs, ideals):
    """The appearance error is the squared distance."""
    return np.sqrt(distances(outputs, ideals).min(axis=1))


@mistake("appearance_error", "Mean for sum")
def averaged(outputs, ideals):
    """The squares are added over the units, not averaged."""
    return distances(outputs, ideals).min(axis=1) / outputs.shape[1]


@mistake("appearance_error", "A different ideal for each unit")
def unit_by_unit(outputs, ideals):
    """You take the minimum before the sum, so each unit picks its own ideal. One ideal must match
    the whole row."""
    return np.min(misses(outputs, ideals) ** 2, axis=1).sum(axis=1)


@mistake("appearance_error", "Summed before squaring")
def cancelling(outputs, ideals):
    """Misses above and below cancel. Square each one first."""
    return np.min(misses(outputs, ideals).sum(axis=2) ** 2, axis=1)


@mistake("appearance_error", "Misses not squared")
def absolute(outputs, ideals):
    """You add the sizes of the misses. The appearance error adds their squares."""
    return np.abs(misses(outputs, ideals)).sum(axis=2).min(axis=1)


@mistake("appearance_error", "Averaged over the ideals")
def typical(outputs, ideals):
    """A clean bump is far from most of the ideals. Only the nearest counts."""
    return distances(outputs, ideals).mean(axis=1)


@mistake("appearance_error", "One result for all the rows")
def overall(outputs, ideals):
    """Without an axis, `min` searches the whole table. Each row of `outputs` needs its own."""
    return distances(outputs, ideals).min()


@mistake("appearance_error", "Only the last ideal")
def last_ideal(outputs, ideals):
    """You return the distance to the last ideal. Keep the least that the loop has seen."""
    return distances(outputs, ideals)[:, -1]


@also_right("appearance_error")
def by_expansion(outputs, ideals):
    return (outputs**2).sum(1) + ((ideals**2).sum(1) - 2 * outputs @ ideals.T).min(1)


@hidden("appearance_error")
def appearances(rng):
    for n, c, m in [(1, 1, 3), (4, 4, 4), (3, 7, 10)]:
        yield {"outputs": rng.random((n, m)), "ideals": rng.random((c, m))}
