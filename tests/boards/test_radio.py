"""The radio wrapper mends itself, and never raises."""

import pytest

from support.bare_unit import call

KEY = bytes(range(16))


@pytest.fixture
def kit(bare):
    world, _ = bare("lcd", both=True)
    world.boot()
    for unit, other in (world.table, world.pad), (world.pad, world.table):
        call(world, unit, lambda board, mac=other.mac: board.radio.set_peer(mac, KEY))
        call(world, unit, lambda board: board.radio.on())
    return world


def gets_through(world):
    call(world, world.table, lambda board: board.radio.send(b"hello"))
    world.run(20)
    return (world.table.mac, b"hello") in call(
        world, world.pad, lambda board: list(iter(board.radio.receive, None))
    )


def test_traffic_to_the_peer_is_encrypted_and_broadcasts_are_not(kit):
    kit.air.logging = True
    assert gets_through(kit)
    call(kit, kit.table, lambda board: board.radio.broadcast(b"all"))
    kit.run(20)
    assert call(kit, kit.pad, lambda board: board.radio.receive()) == (kit.table.mac, b"all")
    assert [packet.encrypted for packet in kit.air.packets] == [True, False]


def test_the_peer_outlasts_switching_off_and_can_be_forgotten(kit):
    call(kit, kit.table, lambda board: board.radio.off())
    assert not kit.table.radio_on and not gets_through(kit)
    call(kit, kit.table, lambda board: board.radio.on())
    assert gets_through(kit)
    call(kit, kit.table, lambda board: board.radio.forget_peer())
    assert not gets_through(kit)


def test_asking_for_the_address_leaves_the_radio_off(bare):
    world, unit = bare("pad")
    world.boot()
    assert call(world, unit, lambda board: board.radio.mac) == unit.mac
    assert not unit.radio_on


def test_a_stuck_read_heals_at_once_every_time(kit):
    for _ in range(12):
        assert gets_through(kit)
        kit.pad.inject("stuck read")
        assert not gets_through(kit)
        call(kit, kit.pad, lambda board: board.radio.receive())


@pytest.mark.parametrize(("fault", "most"), [("stalled radio", 0), ("blocked send", 4)])
def test_a_failing_sender_holds_the_loop_up_less_and_less_and_recovers(kit, fault, most):
    def send(board):
        started = kit.now_ms
        board.radio.send(b"hello")
        return kit.now_ms - started

    kit.table.inject(fault)
    until = kit.now_ms + 60_000
    blocked = 0
    while kit.now_ms < until:
        blocked += call(kit, kit.table, send) > 500
        kit.run(100)
    assert blocked <= most
    kit.table.heal()
    kit.run(31_000)
    assert any(gets_through(kit) for _ in range(20))
    assert kit.table.errors == []
