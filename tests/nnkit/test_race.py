from nnkit.explore.race import explore_race


def ringed(race):
    return tuple(race.controls[name].value for name in ("x1", "x2", "label"))


def test_an_edit_stays_with_its_point_until_other_data_are_chosen():
    race = explore_race()
    race.update(x1=-3.0)
    assert "error correction 0" not in race.status.value
    race.update(point=1)
    assert ringed(race) == (-1.6, 1.3, 0)
    race.update(point=10)
    assert ringed(race) == (-3.0, -0.3, 1)
    race.update(data="one far point")
    assert ringed(race) == (11.5, 2.5, 1)


def test_the_far_point_troubles_only_the_adaline():
    race = explore_race()
    assert "Widrow-Hoff 0, delta 0, error correction 0" in race.status.value
    race.update(data="one far point")
    assert "Widrow-Hoff 3, delta 0, error correction 0" in race.status.value
