"""Every screen of every display and language still looks as it did when it was approved."""

import pytest

from support import records
from support.tour import walk


@pytest.mark.parametrize(("display", "language"), records.TOURS)
def test_every_screen_looks_as_recorded(display, language):
    tourist = walk(display, language)
    changed = records.differing(
        records.recorded(display, language), records.develop(tourist.pictures)
    )
    assert not changed, "`make screens` shows before and after, and renews the records"
    assert not tourist.cut_short
    unseen = tourist.all_screens - tourist.screens - {"asleep"}
    assert not unseen, "give each a shot in tests/support/tour.py"
