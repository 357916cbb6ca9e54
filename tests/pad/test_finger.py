import pytest

from sketchglass.pad.finger import Finger

HAND = (400, 280)


def strokes(*reports):
    """Each report, a point or a list of points, lasts 12 ms and is read three times."""
    result = []

    def ink(x, y, joined, now):
        if not joined:
            result.append([])
        result[-1].append((x, y))

    finger = Finger(ink)
    for index, report in enumerate((*reports, [])):
        for read in range(3):
            finger.update([report] if isinstance(report, tuple) else report, index * 12 + read * 4)
    return result


def test_a_tap_is_a_dot_and_a_lift_parts_two_strokes():
    assert strokes((50, 50), [], (55, 50), (60, 50)) == [[(50, 50)], [(55, 50), (60, 50)]]


@pytest.mark.parametrize("step", [30, 70, 110, 150])
def test_a_fast_stroke_is_joined_from_end_to_end(step):
    points = [(x, 100) for x in range(10, 480, step)]
    assert strokes(*points) == [points]


def test_a_flick_of_two_reports_is_a_line():
    assert strokes((50, 50), (150, 50)) == [[(50, 50), (150, 50)]]


@pytest.mark.parametrize("spike", [(0, 0), (470, 310), (200, 100)])
def test_a_spike_leaves_no_trace(spike):
    before, after = [(100, 100), (105, 100)], [(110, 100), (115, 100)]
    assert strokes(*before, spike, *after) == [before + after]


@pytest.mark.parametrize("spike", [(0, 0), (470, 310)])
def test_nor_does_one_as_the_finger_lifts(spike):
    assert strokes((100, 100), (105, 100), spike) == [[(100, 100), (105, 100)]]


def test_a_lone_zero_reading_is_no_dot():
    assert strokes((0, 0)) == []


def test_a_lift_too_short_for_the_chip_still_parts_distant_strokes():
    first, second = [(20, 20), (25, 20)], [(400, 300), (405, 300)]
    assert strokes(*first, *second) == [first, second]
    assert strokes(*first, *[second[0]] * 5) == [first, second[:1]]


def test_a_second_finger_draws_nothing_whichever_the_chip_lists_first():
    reports = (50, 50), [HAND, (55, 50)], [(60, 50), (390, 270)], (65, 50)
    assert strokes(*reports) == [[(50, 50), (55, 50), (60, 50), (65, 50)]]


@pytest.mark.parametrize("other", [HAND, (90, 50)])
def test_nor_when_the_first_lifts_before_it(other):
    assert strokes((50, 50), [(55, 50), other], other, (300, 200), (60, 50)) == [
        [(50, 50), (55, 50)]
    ]


def test_the_finger_draws_again_beside_a_hand_that_stays():
    reports = (50, 50), [(50, 50), HAND], HAND, [HAND, (90, 90)], [HAND, (95, 90)]
    assert strokes(*reports) == [[(50, 50)], [(90, 90), (95, 90)]]
