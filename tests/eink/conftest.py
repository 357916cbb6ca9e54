import contextlib

import pytest

from support.eink import Party


@pytest.fixture
def party():
    """Makes a table. At the end, none may have crashed or refreshed too early."""
    made = []
    with contextlib.ExitStack() as stack:

        def make(**options):
            made.append(stack.enter_context(Party(**options)))
            return made[-1]

        yield make
        for table in made:
            assert (table.table.errors, table.table.early_refreshes) == ([], 0)
