"""Writes to the shelf with the unit's own firmware, so that a power cut harms no other slot."""

from sketchglass.store.room import open_shelf


def put_slot(slot: int, data: bytes) -> None:
    shelf = open_shelf("/")
    assert shelf is not None
    shelf.put(slot, data)
    shelf.finish()
    if shelf.read(slot) != data:
        raise OSError("the drive did not keep what was written")
