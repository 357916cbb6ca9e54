import pytest

from sketchglass_host.sim import World
from support.bare import program, reach

OPEN = "import espnow, time\nradio = espnow.ESPNow({})\n"
BROADCAST = "peer = espnow.Peer(b'\\xff' * 6)\nradio.peers.append(peer)\n"
LISTEN = """
    heard = []
    while True:
        while packet := radio.read():
            heard.append(packet.msg[0])
        time.sleep(0.005)
"""
COUNT = """
    time.sleep(0.5)
    for number in range(200):
        radio.send(bytes([number]), peer)
        time.sleep(0.005)
"""


@pytest.fixture(scope="module")
def macs():
    with World(installed=False) as world:
        return {unit.name: unit.mac for unit in world.units}


def peer(mac, key):
    secret = f"lmk={key * 16!r}, encrypted=True" if key else ""
    return f"peer = espnow.Peer({mac!r}, {secret})\nradio.peers.append(peer)\n"


def heard_by_pads(sender, listener, **air):
    files = {
        "table": {"code.py": program(OPEN.format(""), sender, COUNT)},
        "pad": {"code.py": program(OPEN.format(4096), listener, LISTEN)},
    }
    with World(files=files, paired=False) as world:
        _, neighbour = world.add_kit(table=None)
        vars(world.air).update(air)
        reach(world, world.table, "done")
        world.run(200)
        return world.pad.globals["heard"], neighbour.globals["heard"]


@pytest.mark.parametrize(
    ("sent_with", "read_with", "count"),
    [(b"a", b"a", 200), (b"", b"", 200), (b"a", b"b", 0), (b"a", b"", 0), (b"", b"a", 0)],
)
def test_only_the_addressed_peer_with_the_same_key_hears(macs, sent_with, read_with, count):
    heard = heard_by_pads(peer(macs["pad"], sent_with), peer(macs["table"], read_with))
    assert heard == (list(range(count)), [])


def test_every_kit_in_the_room_hears_a_broadcast():
    assert heard_by_pads(BROADCAST, "") == (list(range(200)),) * 2


def test_the_air_loses_repeats_and_reorders_the_same_way_each_time():
    heard, _ = heard_by_pads(BROADCAST, "", loss=0.3, duplicate=0.2)
    assert 120 < len(set(heard)) < 160
    assert 15 < len(heard) - len(set(heard)) < 45
    assert heard_by_pads(BROADCAST, "", loss=0.3, duplicate=0.2)[0] == heard
    shuffled, _ = heard_by_pads(BROADCAST, "", reorder=0.2)
    assert shuffled != sorted(shuffled) == list(range(200))


def test_the_default_buffer_holds_two_full_packets(bare):
    world, unit = bare.run(OPEN.format(""))
    for _ in range(3):
        world.air.inject(unit, bytes(6), bytes(250))
    radio = unit.globals["radio"]
    assert (radio.read_success, radio.read_failure) == (2, 1)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("radio.send(bytes(251), peer)", "IDFError: ESP-NOW error 0x3066"),
        ("radio.send(b'a')", "IDFError: ESP-NOW error 0x3069"),
        ("radio.send(b'a', espnow.Peer(bytes(6)))", "IDFError: ESP-NOW error 0x3069"),
        ("radio.peers.append(peer)", "IDFError: ESP-NOW error 0x306b"),
        ("espnow.ESPNow()", "RuntimeError: Already running"),
        ("radio.deinit()\nradio.read()", "ValueError: Object has been deinitialized"),
    ],
)
def test_espnow_raises_what_the_board_raises(bare, code, error):
    assert bare.error(OPEN.format(""), BROADCAST, code).startswith(error)


def test_a_stuck_read_lasts_until_espnow_is_rebuilt_and_deinit_leaves_the_radio_on(bare):
    code = """
        go = time.sleep(0.1) or True
        time.sleep(0.1)
        failures = 0
        for _ in range(3):
            try:
                radio.read()
            except ValueError:
                failures += 1
        radio.deinit()
        with espnow.ESPNow() as radio:
            radio.read()
    """
    world, unit = bare.start(OPEN.format(""), code)
    reach(world, unit, "go")
    unit.inject("stuck read")
    reach(world, unit, "done")
    assert unit.globals["failures"] == 3
    assert unit.radio_on


def test_a_blocked_send_takes_two_seconds_and_fails(bare):
    world, unit = bare.start(OPEN.format(""), BROADCAST, "go = True\nradio.send(b'a', peer)")
    unit.inject("blocked send")
    reach(world, unit, "go")
    start = world.now_ms
    world.run_until(lambda: unit.errors)
    assert world.now_ms - start == pytest.approx(2000, abs=10)
    assert unit.errors[0].endswith("0x3067")
