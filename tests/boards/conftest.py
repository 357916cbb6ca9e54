import pytest

from support.bare_unit import bare_world


@pytest.fixture
def bare():
    """bare(kind, ...) gives a world and a unit that has only just been switched on."""
    worlds = []

    def make(*arguments, **options):
        world, unit = bare_world(*arguments, **options)
        worlds.append(world)
        return world, unit

    yield make
    for world in worlds:
        world.close()
