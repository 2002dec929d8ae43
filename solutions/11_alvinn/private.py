"""Known mistakes, other right answers and hidden cases of notebook 11. Never released."""

import numpy as np

from autograde.answers import also_right, hidden, mistake, mistakes
from nnkit import driving

MISTAKES = mistakes("""
[peak_position]
Thirty gaps for thirty units -> `18`
    From unit 0 to the last unit there is one gap fewer than there are units.
Peak rounded -> `17`  That is the nearest unit. The peak itself may lie between two units.
Units counted from 1 -> `18.4`  Hard left is unit 0, not unit 1.

[target_15]
Peak rounded -> `0.670`  You measured from unit 17. Measure from the peak's exact position.
Width squared twice -> `0.891`  The 5 is already σ², so it should not be squared again.
The 2 left out -> `0.316`  The squared distance is divided by twice σ².
Follows from a peak at 18 -> `0.407`  This is right for a peak at 18. Look at the position again.
Distance not squared -> `0.787`  The exponent holds the square of the distance from the peak.
The exponent's sign -> `1.779`
    No target is higher than the peak's 1. Look at the sign in the exponent.
Also right -> `np.exp(-(2.4**2) / 10)`

[encode_steering]
One gap too many `(units - 1)` -> `units`
    Your steering of +1 peaks beyond the last unit. What is that unit's number?
Peak rounded `peaks[:, None]` -> `peaks[:, None].round()`
    Your bumps jump from unit to unit. The peak should lie between units when the steering does.
Peak cut to a whole number `peaks[:, None]` -> `peaks[:, None].astype(int)`
    Each peak has moved down to a unit, as `int` or `//` would move it. Keep the fraction.
Width not squared `width**2` -> `width`  `width` is σ, and the formula divides by its square.
The 2 left out `(2 * width**2)` -> `width**2`
    Your bumps are too narrow. Look at everything under the fraction line.
Multiplied by σ² `2 * width` -> `2 / width`
    Your bumps narrow as `width` grows. One cause: Python reads `a / 2 * b` as `(a / 2) * b`.
The exponent's sign `-(gaps**2)` -> `gaps**2`
    Your targets grow away from the peak. They should fall towards 0.
A density, not a bump of height 1 `width**2))` -> `width**2)) / (width * np.sqrt(2 * np.pi))`
    The normal distribution's factor in front does not belong here: the height is 1.
Distance measured in steering `return` -> `gaps = gaps * 2 / (units - 1); return`
    `width` is counted in units, so the distance from the peak must be too.
Steering used as a position `peaks[:, None]` -> `steering[:, None]`
    Steering runs from −1 to +1, and positions from 0 to the last unit. Convert it first.
Hard left peaks before unit 0 `(units - 1)` -> `units - 1`
    Your peaks run from −1 to m − 1. One cause: missing brackets round m − 1.
The peaks stay near the middle `(steering + 1)` -> `steering + 1`
    Yours move only one unit for full lock. One cause: missing brackets round u + 1.
Position not halved `(steering + 1) / 2` -> `(steering + 1)`
    Your peaks are twice as far along as they should be. Straight ahead belongs in the middle.
Thirty units assumed `(units - 1)` -> `29`  The peak's position depends on `units`, not always 30.
Every bump is one unit too far left `np.arange(units)` -> `np.arange(units) + 1`
    Hard left belongs at unit 0. One cause: the units are counted from 1.
Distance not squared `(gaps**2)` -> `gaps`
    Your targets fall on one side of the peak and rise on the other. What makes a bump symmetric?
A 2 too many under the fraction line `2 * width` -> `4 * width`
    That widens your bumps. One cause: the 2 is squared along with σ.
Each bump adds up to 1 `np.exp` -> `(d := np.exp` `width**2))`
    -> `width**2))) / d.sum(axis=1)[:, None]`
    Targets are not probabilities. It is the bump's height that is 1.
The highest target raised to 1 `np.exp` -> `(d := np.exp` `width**2))`
    -> `width**2))) / d.max(axis=1)[:, None]`  With the peak between two units, neither reaches 1.
One unit, not a bump `np.exp(-(gaps**2) / (2 * width**2))` -> `1.0 * (np.abs(gaps) < 0.5)`
    Only the nearest unit is on. Its neighbours are nearly right, and their targets should say so.
The distance's size for its square `(gaps**2)` -> `np.abs(gaps)`
    Your bumps have a sharp point. The exponent holds the square of the distance.
Divided after the exponential `(gaps**2) / (2 * width**2))` -> `(gaps**2)) / (2 * width**2)`
    `width` changes your bumps' height, and not their width. The whole fraction is the exponent.
`width` ignored `width**2` -> `5`  σ² was 5 in exercise 1 only. Here σ is an argument.
Straight ahead at unit 0 `(steering + 1)` -> `steering`  Unit 0 is hard left, a steering of −1.
Left and right swapped `peaks =` -> `steering = -steering; peaks =`  Hard left belongs at unit 0.
A column for each steering `width**2))` -> `width**2)).T`  A bump is a row. One cause: a transpose.
Also right -> `[bell(np.linspace(-1, 1, units) - u, 2 * width / (units - 1)) for u in steering]`

[decode_steering]
Only the highest unit `<= reach` -> `<= 0`  This is the highest unit's own steering. Its neighbours
    should pull the answer their way. One cause: a window of one unit.
Centre of all the units `<= reach` -> `<= np.inf`  Distant units pull your answer away from the
    bump. Use only those within `reach`. One cause: the window is worked out, but not used.
One unit short on the right `mass =`
    -> `near &= units < outputs.argmax(axis=1)[:, None] + reach; mass =`  The unit `reach` places
    above the peak is lost. One cause: a slice or a range stops before its end.
One unit short on both sides `<=` -> `<`  A unit exactly `reach` places from the peak counts too.
A position, not a steering `2 * position / (len(units) - 1) - 1` -> `position`
    Map the centre of mass back to the range from −1 to +1.
One gap too many `(len(units) - 1)` -> `len(units)`
    The last unit should give +1. How many gaps lie between m units?
Thirty units assumed `(len(units) - 1)` -> `29`
    The number of units is not always 30. Read it from the shape of `outputs`.
The last of a tie `outputs.argmax` -> `(outputs + 1e-12 * np.arange(outputs.shape[1])).argmax`
    When two units are equally high, choose the first.
The window wraps round `arange(` -> `arange(-reach, ` `outputs * near` -> `outputs[:, units] * near`
    `len(units)` -> `outputs.shape[1]`  Near unit 0 it takes in units from the other end. Hard right
    is no neighbour of hard left. One cause: Python counts negative indices from the end.
The window wraps round `arange(outputs.shape[1])` -> `arange(-reach, outputs.shape[1] + reach)`
    `outputs * near` -> `outputs.take(units, 1, mode="wrap") * near`
    `len(units)` -> `outputs.shape[1]`  Near either end your window takes in units from the other.
    Hard right is no neighbour of hard left.
The window wraps round `mass =`
    -> `near |= np.abs(units - outputs.argmax(axis=1)[:, None]) >= len(units) - reach; mass =`
The window runs off the right end `mass =` -> `units[outputs.argmax(axis=1) + reach]; mass =`
    Near the last unit you ask for a unit that does not exist. The window should be shorter there.
    One cause: its limit on the right is missing, or too high.
The last unit is never used `mass =` -> `near[:, -1] = False; mass =`  It counts too, if it is
    within `reach`. One cause: a slice or a range stops before its end, so its limit is too low.
Divided by all the outputs `mass.sum` -> `outputs.sum`
    The upper sum covers the window, and the lower one every unit. Both should cover the same.
Not divided by the outputs `(mass @ units) / mass.sum(axis=1)` -> `mass @ units`
    The outputs do not add up to 1, so their weighted sum is not yet a mean position.
Divided by the number of units `mass.sum` -> `near.sum`
    A weighted mean divides by the sum of the weights, not by how many there are.
Steering from 0 to 1 `2 * position / (len(units) - 1) - 1` -> `position / (len(units) - 1)`
    This says how far along the units the centre lies. Unit 0 should give −1.
The window runs off the left end `mass =` -> `start = outputs.argmax(axis=1)[:, None] - reach; near
    &= units >= start + len(units) * (start < 0); mass =`  Near unit 0 your result is nan.
    One cause: the window is empty, as Python counts a negative start from the other end.
An end unit counted twice `arange(outputs.shape[1])` -> `arange(-reach, outputs.shape[1] + reach)`
    `outputs * near` -> `outputs.take(units, 1, mode="clip") * near` `@ units`
    -> `@ units.clip(0, outputs.shape[1] - 1)` `len(units)` -> `outputs.shape[1]`  Near an end the
    window just has fewer units. One cause: clipping the units' numbers repeats the end unit.
Positions counted within the window `return` -> `position -= near.argmax(axis=1); return`
    You number the window's units from 0. They should keep the numbers that they have in the row.
Steering from 0 to 2 `(len(units) - 1) - 1` -> `(len(units) - 1)`
    Every steering is 1 too high. Unit 0 should give −1.
Steering from −1 to 0 `2 * position` -> `position`
    The last unit should give +1. How wide is the range of the steering?
Steering from −2 to nearly 0 `(len(units) - 1)` -> `len(units) - 1`
    Unit 0 should give −1, and the last unit +1. One cause: missing brackets round m − 1.
The window shrinks on both sides `near =` -> `top = outputs.argmax(axis=1)[:, None]; reach =
    np.minimum(top, len(units) - 1 - top).clip(0, reach); near =`
    Near an end the window loses only the units that do not exist. It need not be symmetric.
The window slides inwards `argmax(axis=1)` -> `argmax(axis=1).clip(reach, len(units) - 1 - reach)`
    Near an end your window keeps its length, and so takes in units beyond `reach`.
The window has no left end `np.abs` -> ``
    Every unit below the peak counts as near. One cause: the distance from the peak keeps its sign.
`reach` taken for the whole window `<= reach` -> `<= reach // 2`  It goes that far to each side.
The units are not weighted `outputs * near` -> `1.0 * near`
    This is the middle of the window. In a centre of mass, each unit counts by its output.
The peak is left out `mass =` -> `near &= units != outputs.argmax(axis=1)[:, None]; mass =`
    The highest unit belongs to its own window.
Position rounded `return` -> `position = position.round(); return`
    The centre may lie between two units: that is what makes the steering smooth.
Every centre is one unit too far right `@ units` -> `@ (units + 1)`
    Unit 0 should give −1. One cause: the units are counted from 1.
Also right -> `[2 * centre(f, reach) / (len(f) - 1) - 1 for f in outputs]`

[pure_pursuit]
Steering beyond ±1 `np.clip(10 * curvature, -1, 1)` -> `10 * curvature`  A near point can ask for a
    tighter circle than the car can drive. One cause: no limit is applied as the last step.
Curvature, not steering `10 * curvature` -> `curvature`
    This is 1/r. Which curvature should give a steering of 1?
Divided by R `10 * curvature` -> `curvature / 10`
    The steering is R/r: the curvature as a share of the tightest one, which is 1/R.
A factor 2 is missing `2 * right` -> `right`
    That halves your steering. Expand (r − b)² again, and check R.
Distance not squared `(ahead**2 + right**2)` -> `np.sqrt(ahead**2 + right**2)`
    The formula divides by the square of the distance to the point.
Every point taken to be 7 m away `(ahead**2 + right**2)` -> `49`
    These points lie at all distances. Work each one's out from its coordinates.
Ahead and right swapped `2 * right` -> `2 * ahead`
    A point straight ahead needs no steering. Which coordinate belongs on top?
No left turns `-1` -> `0`  A point on the left needs a negative steering, down to −1.
b² is added, not divided by `(ahead**2 + right**2)` -> `ahead**2 + right**2`
    Only a² is under your fraction line. One cause: missing brackets round a² + b².
b² is added, not divided by `10 * curvature` -> `20 * right / ahead**2 + right**2`
Always at full lock `10 * curvature` -> `10 / curvature`  A wide circle needs little steering.
    One cause: the radius in place of the curvature. The formula gives 1/r, not r.
Always at full lock `10 * curvature` -> `np.sign(curvature)`
Only the distance ahead `(ahead**2 + right**2)` -> `ahead**2`
    The formula divides by the squared distance to the point, which has a sideways part too.
Added before squaring `(ahead**2 + right**2)` -> `(ahead + right) ** 2`  a² + b² is not (a + b)².
Squared twice `(ahead**2 + right**2)` -> `(ahead**2 + right**2) ** 2`
    a² + b² is the square of the distance already.
Squares left out `(ahead**2 + right**2)` -> `(ahead + right)`
    The formula divides by the squared distance to the point, which Pythagoras gives.
Steers away from the point `2 * right` -> `-(2 * right)`  Right is positive for b and for u.
The side is lost `2 * right` -> `np.abs(2 * right)`  The curvature takes the sign of b.
No stop on the left `-1` -> `None`  The wheel stops at −1 too.
No stop on the right `, 1)` -> `, None)`  The wheel stops at +1 too.
The bearing for the steering `10 * curvature` -> `np.arctan2(right, ahead)`
    This is the angle to the point. The steering comes from the circle that passes through it.

[closed_loop]
The loop is open `look(pose)` -> `look(poses[0])`  Every steering is the one for the first picture.
    The driver must look again from each new pose. One cause: `look` always gets the starting pose.
The car never gets anywhere `pose, driver(look(pose))` -> `poses[0], driver(look(poses[0]))`
    Every step sets out from the starting pose, not from the last. One cause: the new pose is
    recorded, but not carried into the next step.
The camera is skipped `look(pose)` -> `pose`  The driver gets the pose in place of the image.
Starting pose missing `poses = [pose]` -> `poses = []`
    The list should open with the pose before any step. One cause: it starts empty.
Last pose missing `in nudges` -> `in nudges[:-1]`  The pose after the final step belongs in the list
    too. One cause: a step too few. Another: a pose is recorded only before each step.
The start comes twice `pose =` -> `poses.append(pose); pose =` `poses.append(pose)` -> `pass`
    The last pose is lost, too. One cause: each step records the pose from before its move.
Only the final pose `return poses` -> `return poses[-1]`  The exercise asks for every pose on the
    way. One cause: the pose is returned in place of the list.
Nudges ignored `, nudge)` -> `, 0)`  Each step should pass its own entry of `nudges` to `move`.
Every pose is the start `pose =` -> `nudge =`  Each step should move the car on. One cause: what
    `move` returns is not kept. It changes nothing itself.
Stopped after one step `poses.append(pose)` -> `poses.append(pose); break`
    There is a step for every nudge. One cause: a `return` inside the loop.
The driver is skipped `driver(look(pose))` -> `look(pose)`
    `move` is given the image. It should get the steering that the driver chooses from it.
The step's number for its nudge `in nudges` -> `in range(len(nudges))`
    `move` is given 0, 1, 2, … It should get the entries of `nudges`.
Nudged twice `in nudges` -> `in nudges * 2`  Each nudge moves your car twice as far as it should.
    One cause: you add it, though `move` already does.
One world written in `move(pose, driver(look(pose)), nudge)` -> `pose / 2 + nudge`
    Your loop does the check's arithmetic itself. On a road, only the three functions can.
Every move sets out from the start `move(pose` -> `move(poses[0]`
    The driver looks from the new pose, but the car moves from the first.
The picture is one step old `look(pose)` -> `look(poses[-2:][0])`
    The driver should look from the pose that the last move left.
Steering and nudge swapped `driver(look(pose)), nudge` -> `nudge, driver(look(pose))`
    Mind the order of `move`'s arguments.
The same nudge at every step `, nudge)` -> `, nudges[0])`
    Each step has its own entry of `nudges`. One cause: an index that never rises.
The first nudge is skipped `in nudges` -> `in nudges[1:]`  The starting pose uses up no nudge. There
    is a step for every one. One cause: a loop that counts from 1.
Nudged before looking `look(pose)` -> `look(pose + nudge)`
    The driver cannot see a gust coming. Look, steer, and then move.
Images recorded `return poses` -> `return [*map(look, poses)]`
    The list should say where the car was, not what it saw.

[time_on_road]
The whole width on each side `3.5 / 2` -> `3.5`
    Offsets are measured from the centre line. How far is it from there to an edge?
No left edge `np.abs(offsets)` -> `offsets`
    A car far to the left has a negative offset, and is off the road too.
The edge counts as off `<=` -> `<`  A middle exactly on the edge is still on the road.
A share for each step `axis=0` -> `axis=1`
    You average over the cars. Each car needs an average over its steps. One cause: the wrong axis.
All the cars together `, axis=0` -> ``
    This is the whole fleet's share. Give one for each car. One cause: a mean with no axis.
Time off the road `np.abs(offsets) <= 3.5 / 2` -> `~(np.abs(offsets) <= 3.5 / 2)`
    This is the share of steps spent off the road.
A count, not a share `np.mean` -> `np.sum`  This counts the steps on the road. Out of how many?
Divided by the number of cars `axis=0)` -> `axis=0) * len(offsets) / offsets.shape[1]`
    Each count is out of the number of steps: which axis is that?
A car that comes back is not counted `np.abs(offsets) <= 3.5 / 2`
    -> `np.cumprod(np.abs(offsets) <= 3.5 / 2, 0)`
    You stop counting when a car first leaves the road. Its later steps on the road count too.
Averaged before comparing `<= 3.5 / 2, axis=0)` -> `, axis=0) <= 3.5 / 2`
    You ask whether a car's average offset is on the road. Ask it of each step, then average.
A percentage `np.mean` -> `100 * np.mean`  A share runs from 0 to 1.
All or nothing `np.mean` -> `np.all`  A car that leaves the road gets 0, but it still has a share of
    steps. One cause: `all` for a mean. Another: the share is cut to a whole number.
Measured from the left edge `np.abs(offsets)` -> `np.abs(offsets - 1.75)`
    Your road runs from 0 to 3.5. An offset of 0 is its centre line.
The road is too narrow `3.5 / 2` -> `3.5 // 2`  How far is it to an edge? One cause: `//` for `/`.
Also right -> `[sum(-1.75 <= x <= 1.75 for x in car) / len(car) for car in offsets.T]`

[lookahead]
It weaves -> `7`
It dawdles -> `30`
Not a usable distance -> `-16`
Also right -> `13.5`

[corrected_steering]
Shift has the wrong sign `b = steering` -> `shift = -shift; b = steering`
    When the car moves right, the aim point moves to its left. Yours steers farther out.
Turn has the wrong sign `b = steering` -> `turn = -turn; b = steering`
    A car that has turned right must steer left to undo it. Check the signs of both sines.
The point moved, not the car `b = steering` -> `shift, turn = -shift, -turn; b = steering`
    Both corrections go the wrong way. Seen from the car, the point moves opposite to it.
The point is 7 m ahead `np.sqrt(7**2 - b**2)` -> `7`
    L is the distance to the aim point. On a bend, the part of it that is ahead is less.
The bend is forgotten `b = steering` -> `b = 0`
    You aim as if the teacher had been going straight. The old steering says where the point was.
New a used for new b `a * np.sin(turn)` -> `ahead * np.sin(turn)`
    Both new coordinates come from the old ones. One cause: a is overwritten too soon.
Angles taken as degrees `b = steering` -> `turn = np.radians(turn); b = steering`
    `turn` is already in radians, which is what NumPy's sine and cosine expect.
The small-angle formula `driving.pure_pursuit(ahead, right)`
    -> `np.clip(steering - 20 / 49 * shift - 20 / 7 * turn, -1, 1)`
    That is the approximation of section 4. Use the exact steps of section 5.
The old distance kept `driving.pure_pursuit(ahead, right)` -> `np.clip(right / 2.45, -1, 1)`
    After a shift the point is no longer L away. Pure pursuit needs its new distance.
Always hard right `ahead, right` -> `right, ahead`  Yours is +1 on all these inputs. One cause: pure
    pursuit takes the distance ahead first, though the text lists a point as (right, ahead).
A bend gives nan `2 * 10` -> `2 / 10`  Yours works only if the old steering is 0. One cause: b comes
    out larger than L, so a has no root. Python reads `x / 2 * R` as `(x / 2) * R`.
L not squared `steering * 7**2` -> `steering * 7`
    With no shift and no turn, the old steering should come back. Look at the formula for b.
A factor 2 too many in b `(2 * 10)` -> `10`
    With no shift and no turn, the old steering should come back. Look at the formula for b.
Shift ignored `b = steering` -> `shift = 0; b = steering`  `shift` has no effect. It moves the point
    sideways before the turn. One cause: the shifted point is not used.
Turn ignored `b = steering` -> `turn = 0; b = steering`
    `turn` has no effect. One cause: pure pursuit gets the coordinates from before the turn.
Shift left out of a′ `ahead = (b - shift)` -> `ahead = b`  Both a′ and b′ use the shifted point.
A sign in b′ `np.cos(turn) - a` -> `np.cos(turn) + a`
    After a turn to the right, a point straight ahead lies to the left.
Turned before shifting `b = steering` -> `later, shift = shift, 0; b = steering`
    `ahead, right` -> `ahead, right - later`  The shift comes first, so it is rotated too.
Steering beyond ±1 `driving.pure_pursuit(ahead, right)` -> `20 * right / (ahead**2 + right**2)`
    A large displacement asks for more than full lock. Limit the result.
Distance ahead found after the shift `b**2` -> `(b - shift) ** 2`
    The point was L from the car before the shift, not after it. Find a from the old b.
Shift left out of b′ `right = (b - shift)` -> `right = b`  Both a′ and b′ use the shifted point.
A sign in a′ `ahead = (b - shift)` -> `ahead = -(b - shift)`
    After a turn to the right, a point on the right lies farther ahead.
The old a kept `ahead, right` -> `a, right`  The turn changes how far ahead the point is, too.
New b used for new a `return` -> `ahead = right * np.sin(turn) + a * np.cos(turn); return`
    Both new coordinates come from the old ones. One cause: b is overwritten too soon.
Always hard left `b = steering` -> `turn = np.pi / 2 - turn; b = steering`  Yours is −1 on all these
    inputs. One cause: sine and cosine are swapped. With no turn, the point should not be rotated.
No root for a `np.sqrt` -> ``  Pythagoras gives a². Your point lies far too far ahead.
A plus under the root `- b**2` -> `+ b**2`  L is the triangle's longest side, so a is less than L.
L and R swapped `steering * 7**2 / (2 * 10)` -> `steering * 10**2 / (2 * 7)` `sqrt(7` -> `sqrt(10`
    The aim point is L = 7 away. R = 10 is the tightest circle's radius.
Added to the old steering `driving.pure_pursuit(ahead, right)` -> `np.clip(steering +
    driving.pure_pursuit(ahead, right), -1, 1)`  Pure pursuit gives the whole new steering.

[appearance_error]
The farthest ideal `min` -> `max`
    One good match is enough. Which of the distances says how good the best match is?
Which ideal, not how far `min` -> `argmin`
    This is the number of the nearest ideal. Return its squared distance.
A result for each ideal `return` -> `outputs, ideals = ideals, outputs; return`  You find the
    nearest output for each ideal. Each row of `outputs` needs a result. One cause: the wrong axis.
No ideal chosen `.min()` -> ``  These are all the distances. Keep the least for each row.
Square root taken `.min()` -> `.min() ** 0.5`  The appearance error is the squared distance.
Mean for sum `np.sum` -> `np.mean`  The squares are added over the units, not averaged.
A different ideal for each unit `np.sum` -> `np.min` `axis=1).min()` -> `axis=0).sum()`  You take
    the minimum before the sum, so each unit picks its own ideal. One must match the whole row.
Summed before squaring `np.sum((f - ideals) ** 2, axis=1)` -> `(np.sum(f - ideals, axis=1) ** 2)`
    Misses above and below cancel. Square each one first.
Misses not squared `(f - ideals) ** 2` -> `np.abs(f - ideals)`
    You add the sizes of the misses. The appearance error adds their squares.
Averaged over the ideals `min` -> `mean`
    A clean bump is far from most of the ideals. Only the nearest counts.
One result for all the rows `outputs])` -> `outputs]).min()`
    Each row of `outputs` needs its own. One cause: without an axis, `min` searches the whole table.
Only the last ideal `- ideals` -> `- ideals[-1:]`  You return the distance to the last ideal, not
    the nearest. One cause: each distance overwrites the one before it.
Only the first ideal `- ideals` -> `- ideals[:1]`
    You return the distance to the first ideal, not the nearest. One cause: the loop ends early.
The ideal chosen by the peak `.min()` -> `[ideals[:, f.argmax()].argmax()]`  You take the ideal that
    best matches the outputs' peak. The nearest is the one that fits the whole row best.
The ideal chosen by its dot product `.min()` -> `[np.argmax(ideals @ f)]`
    A large ideal has a large dot product with anything. Nearest means the least squared distance.
A half too many `.min()` -> `.min() / 2`  The error E had a ½ in front. This one has none.
Misses cancel `(f - ideals) ** 2` -> `f - ideals`  Square each miss before you add them up.
Squared before subtracting `(f - ideals) ** 2` -> `f**2 - ideals**2`  f² − d² is not (f − d)².
Averaged over the rows `outputs])` -> `outputs]).mean()`  Each row needs a result of its own.
The least is never reset `np.array` -> `np.minimum.accumulate`  A later row gets an earlier row's
    error. One cause: the search does not start afresh for each row.
Added over the ideals `min` -> `sum`  Only the nearest of them counts.
Also right -> `(outputs**2).sum(1) + ((ideals**2).sum(1) - 2 * outputs @ ideals.T).min(1)`
""")


def bell(gap, width):
    return np.exp(-(gap**2) / (2 * width**2))


@hidden("encode_steering")
def steerings(rng):
    for n, units in [(1, 30), (4, 4), (5, 11)]:
        yield {"steering": rng.uniform(-1, 1, n), "width": rng.uniform(0.7, 3), "units": units}


def centre(f, reach):
    k = np.arange(max(f.argmax() - reach, 0), min(f.argmax() + reach + 1, len(f)))
    return k @ f[k] / f[k].sum()


@hidden("decode_steering")
def activities(rng):
    for n, units, reach in [(3, 30, 4), (6, 6, 2), (2, 9, 0), (2, 4, 5)]:
        yield {"outputs": rng.uniform(0.01, 1, (n, units)), "reach": reach}


@also_right("pure_pursuit")
def by_the_bearing(ahead, right):
    steering = 20 * np.sin(np.arctan2(right, ahead)) / np.hypot(ahead, right)
    return np.maximum(-1, np.minimum(1, steering))


@hidden("pure_pursuit")
def aim_points(rng):
    for n in (2, 20):
        yield {"ahead": rng.uniform(2, 15, n), "right": rng.uniform(-4, 4, n)}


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


@hidden("time_on_road")
def fleets(rng):
    for shape in [(1, 3), (6, 6), (30, 4)]:
        yield {"offsets": rng.integers(-12, 13, shape) / 4 * rng.choice([1, 0.99], shape)}


@also_right("corrected_steering")
def with_complex_numbers(steering, shift, turn):
    point = (7 * np.exp(1j * np.arcsin(0.35 * steering)) - 1j * shift) * np.exp(-1j * turn)
    return np.clip(20 * point.imag / abs(point) ** 2, -1, 1)


@hidden("corrected_steering")
def displacements(rng):
    for n in (2, 15):
        limits = {"steering": 0.8, "shift": 1.5, "turn": 0.3}
        yield {name: rng.uniform(-most, most, n) for name, most in limits.items()}


@hidden("appearance_error")
def appearances(rng):
    for n, c, m in [(1, 1, 3), (4, 4, 4), (3, 7, 10), (40, 8, 6)]:
        yield {"outputs": rng.random((n, m)), "ideals": rng.random((c, m))}
