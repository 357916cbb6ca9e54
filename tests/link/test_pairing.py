import pytest

from sketchglass.link import keys
from sketchglass.store import pairing
from support.air import Air, Kit


def both_done(kit):
    return lambda: kit.table.pairing == kit.pad.handshake.status == "done"


def test_x25519_gives_the_results_of_rfc_7748():
    alice = bytes.fromhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bob = bytes.fromhex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb")
    public = keys.x25519(alice, keys.BASE_POINT)
    assert public.hex() == "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
    shared = keys.x25519(bob, public)
    assert shared.hex() == "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
    assert keys.shared_key(bob, public).hex() == "d61dea256ab16fc361d6f13d1e5727ba"
    assert keys.shared_key(bob, bytes(32)) is None


@pytest.mark.parametrize("seed", range(10))
def test_units_pair_once_over_bad_air_and_then_reconnect_unasked(tmp_path, seed):
    air = Air(tmp_path, seed, loss=0.3, duplicate=0.1, reorder=0.1)
    kit = Kit(air, paired=False)
    kit.start_pairing()
    air.run_until(both_done(kit))
    pad_mac, key = pairing.load(kit.table_file)
    assert pad_mac == kit.pad_radio.mac
    assert pairing.load(kit.pad_file) == (kit.table_radio.mac, key)
    assert not any(key in data for _, _, data in air.log)
    kit.restart_pad()
    kit.restart_table()
    air.run_until(lambda: kit.pad.connected and kit.table.connected)


def test_unpaired_units_leave_their_radios_off(tmp_path):
    kit = Kit(Air(tmp_path), paired=False)
    kit.air.run(5000)
    assert kit.pad_radio.on_ms == kit.table_radio.on_ms == 0


@pytest.mark.parametrize("unit", ["table", "pad"])
def test_one_unit_alone_pairs_with_nobody_and_keeps_its_old_partner(tmp_path, unit):
    air = Air(tmp_path)
    kit, neighbour = Kit(air), Kit(air)
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}
    if unit == "table":
        kit.table.start_pairing(air.now)
    else:
        kit.pad.handshake.start(air.now)
    air.run(63000)
    assert "failed" in (kit.table.pairing, kit.pad.handshake.status)
    assert files == {file: file.read_bytes() for file in files}
    assert kit.pad.connected and kit.table.connected and neighbour.pad.connected


def test_cancelling_returns_to_the_old_partner(tmp_path):
    kit = Kit(Air(tmp_path))
    kit.table.start_pairing(0)
    kit.air.run(8000)
    assert not kit.pad.connected
    kit.table.cancel_pairing()
    kit.air.run_until(lambda: kit.pad.connected, 2000)


def test_a_pad_that_starts_over_in_mid_pairing_still_pairs(tmp_path):
    kit = Kit(Air(tmp_path), paired=False)
    kit.start_pairing()
    kit.air.run_until(lambda: kit.table_radio.peer)
    kit.restart_pad()
    kit.pad.handshake.start(kit.air.now)
    kit.air.run_until(both_done(kit), 30000)
    assert pairing.load(kit.pad_file)[1] == pairing.load(kit.table_file)[1]


def test_a_pairing_that_cannot_be_saved_works_and_says_so(tmp_path):
    kit = Kit(Air(tmp_path), paired=False)
    kit.table_file = tmp_path / "no such folder" / "pairing.bin"
    kit.restart_table()
    kit.start_pairing()
    kit.air.run_until(both_done(kit))
    assert kit.table.paired and not kit.table.pairing_saved and kit.pad.handshake.saved


def test_the_pairing_file_keeps_its_bytes_and_damage_unpairs():
    sample = bytes.fromhex("534750520100026162636465000102030405060708090a0b0c0d0e0f417de7ae")
    assert pairing.paired_file(b"\x02abcde", bytes(range(16))) == sample
    assert pairing.parse(sample + bytes(480)) == (b"\x02abcde", bytes(range(16)))
    assert pairing.parse(pairing.blank_file()) is None
    for at in range(len(sample)):
        assert pairing.parse(sample[:at]) is None
        assert pairing.parse(sample[:at] + bytes([sample[at] ^ 1]) + sample[at + 1 :]) is None
