"""The journal against a simple model: after any cut, it holds the save before or the one after."""

import random
import subprocess
from pathlib import Path

import pytest

import sketchglass
from sketchglass.store.journal import LIMIT, RING_BYTES, SPARE_PAGE, Journal
from support.eeprom import Eeprom, Nvm, PowerCut
from support.micropython import micropython_path

# Version 1: record number 7, payload "scores 3:2". Later releases must still read these bytes.
FROZEN_RECORD = bytes.fromhex("4a01 0a00 07000000 1a2e4d5e 73636f72657320333a32")


def store(journal, payload):
    journal.save(payload)
    journal.flush()


def payloads(seed, count, sizes=(1, 20, 21, 52, 300, 400, 1200, LIMIT)):
    rng = random.Random(seed)
    return [rng.randbytes(rng.choice(sizes)) for _ in range(count)]


@pytest.fixture
def eeprom():
    return Eeprom()


@pytest.fixture
def nvm():
    return Nvm()


def test_a_new_unit_has_no_save_and_writes_nothing(eeprom, nvm):
    journal = Journal(eeprom, nvm)
    assert (journal.load(), journal.saved, journal.safe) == (None, True, True)
    assert eeprom.writes == nvm.writes == 0


def test_the_frozen_record_is_read_and_its_successor_follows_it(eeprom, nvm):
    eeprom.data[96 : 96 + len(FROZEN_RECORD)] = FROZEN_RECORD
    journal = Journal(eeprom, nvm)
    assert journal.load() == b"scores 3:2"
    store(journal, b"x")
    assert eeprom.data[128:136] == bytes.fromhex("4a01 0100 08000000")


def test_todays_writer_makes_the_frozen_record(eeprom, nvm):
    journal = Journal(eeprom, nvm)
    for payload in [b"1", b"2", b"3", b"4", b"5", b"6", b"scores 3:2"]:
        store(journal, payload)
    assert eeprom.data[192:224] == FROZEN_RECORD.ljust(32, b"\0")


def test_a_cut_at_every_write_leaves_the_last_whole_save(nvm):
    eeprom = Eeprom(busy_polls=0)
    cuts = 0
    before = None
    for payload in payloads(1, 30):
        start = bytes(eeprom.data)
        for write in range(1, 100):
            eeprom.data[:] = start
            eeprom.cut_at(write)
            try:
                store(Journal(eeprom, nvm), payload)
            except PowerCut:
                cuts += 1
                assert Journal(eeprom, nvm).load() == before
            else:
                break
        eeprom.cut_at(None)
        assert Journal(eeprom, nvm).load() == payload
        before = payload
    assert cuts > 3 * RING_BYTES // 32  # the ring went round several times
    assert nvm.writes == 0


@pytest.mark.parametrize("seed", range(20))
def test_hurried_saves_and_repeated_cuts_never_go_back_past_a_finished_save(seed, eeprom, nvm):
    rng = random.Random(seed)
    journal = Journal(eeprom, nvm)
    allowed = [None]
    for payload in payloads(seed, 60):
        eeprom.cut_at(rng.choice([None, rng.randint(1, 20)]))
        journal.save(payload)
        allowed.append(payload)
        try:
            for _ in range(rng.choice([0, 1, 7, 40, 300])):
                writes = eeprom.writes
                journal.step(False)
                assert eeprom.writes <= writes + 1
                if journal.saved:
                    allowed = [payload]
        except PowerCut:
            journal = Journal(eeprom, nvm)
            assert journal.load() in allowed
            allowed = [journal.load()]


def test_wear_is_spread_over_the_ring_also_across_restarts(eeprom, nvm):
    for payload in payloads(2, 200, sizes=(230, 300, 390)):
        store(Journal(eeprom, nvm), payload)
    ring = eeprom.wear[:-1]
    assert max(ring) - min(ring) <= 1
    assert eeprom.wear[SPARE_PAGE // 32] == 0


def test_saving_the_same_again_is_free_and_saving_it_back_is_not_lost(eeprom, nvm):
    journal = Journal(eeprom, nvm)
    store(journal, b"a" * 99)
    journal.save(b"a" * 99)
    assert journal.saved
    journal.save(b"b" * 99)
    journal.step(False)
    store(journal, b"a" * 99)
    assert Journal(eeprom, nvm).load() == b"a" * 99


def test_an_oversized_save_is_refused_and_an_empty_one_means_no_game(eeprom, nvm):
    journal = Journal(eeprom, nvm)
    store(journal, b"game")
    with pytest.raises(ValueError, match="2001"):
        journal.save(bytes(LIMIT + 1))
    assert journal.load() == b"game"
    store(journal, b"")
    assert Journal(eeprom, nvm).load() is None


def test_without_an_eeprom_nvm_is_written_only_when_blocking_is_allowed(eeprom, nvm):
    eeprom.present = False
    journal = Journal(eeprom, nvm)
    journal.save(bytes(LIMIT))
    journal.step(False)
    assert (journal.safe, journal.saved, nvm.writes) == (False, False, 0)
    journal.step(True)
    assert (journal.saved, nvm.writes) == (True, 1)
    assert Journal(eeprom, nvm).load() == bytes(LIMIT)


@pytest.mark.parametrize("trouble", ["unplugged", "write-protected"])
def test_a_save_goes_to_nvm_when_the_eeprom_fails_under_it(trouble, eeprom, nvm):
    reports = []
    journal = Journal(eeprom, nvm, reports.append)
    store(journal, b"old")
    journal.save(b"new" * 50)
    journal.step(False)
    eeprom.present = trouble != "unplugged"
    eeprom.write_protected = True
    journal.flush()
    assert reports == [False]
    eeprom.present = True
    assert Journal(eeprom, nvm).load() == b"new" * 50


def test_the_game_played_last_wins_however_the_eeprom_comes_and_goes(eeprom, nvm):
    for payload in payloads(3, 20):
        store(Journal(eeprom, nvm), payload)
    journal = Journal(eeprom, nvm)
    eeprom.present = False
    store(journal, b"played without")
    eeprom.present = True
    journal = Journal(eeprom, nvm)
    assert (journal.load(), journal.safe) == (b"played without", True)
    store(journal, b"played with")
    eeprom.present = False
    assert Journal(eeprom, nvm).load() is None  # and not the stale game
    eeprom.present = True
    assert Journal(eeprom, nvm).load() == b"played with"


def test_what_a_returning_eeprom_holds_is_found_and_not_written_over(eeprom, nvm):
    store(Journal(eeprom, nvm), b"from another evening")
    eeprom.present = False
    journal = Journal(eeprom, nvm)
    store(journal, b"one")
    eeprom.present = True
    store(journal, b"two")
    assert journal.found == Journal(eeprom, Nvm()).load() == b"from another evening"
    restarted = Journal(eeprom, nvm)
    assert (restarted.found, restarted.load()) == (b"from another evening", b"two")
    store(restarted, b"both")
    assert restarted.safe and restarted.found is None
    assert Journal(eeprom, Nvm()).load() == Journal(eeprom, nvm).load() == b"both"


@pytest.mark.parametrize(("medium", "write"), [("eeprom", n) for n in (1, 2, 3, 4)] + [("nvm", 1)])
def test_a_cut_while_moving_from_nvm_to_the_eeprom_loses_nothing(medium, write, eeprom, nvm):
    journal = Journal(eeprom, nvm)
    store(journal, b"stale")
    eeprom.present = False
    store(journal, b"n" * 100)
    eeprom.present = True
    {"eeprom": eeprom, "nvm": nvm}[medium].cut_at(write)
    with pytest.raises(PowerCut):
        Journal(eeprom, nvm)
    assert Journal(eeprom, nvm).load() == b"n" * 100


def test_play_goes_on_when_nothing_can_be_written(eeprom):
    class BrokenNvm(Nvm):
        def __setitem__(self, index, value):
            raise RuntimeError("NVS Error")

    eeprom.present = False
    journal = Journal(eeprom, BrokenNvm())
    journal.save(b"game")
    journal.step(True)
    assert (journal.saved, journal.safe) == (True, False)


def test_damage_never_yields_a_payload_that_was_not_saved():
    history = payloads(4, 25, sizes=(5, 60, 300))
    whole = Eeprom()
    for payload in history:
        store(Journal(whole, Nvm()), payload)
    rng = random.Random(4)
    outcomes = set()
    for _ in range(400):
        eeprom, nvm = Eeprom(whole.data), Nvm()
        for _ in range(rng.choice([1, 5, 50, 500])):
            address = rng.randrange(4090)
            junk = rng.choice([b"J\x01", b"\xff\xff", rng.randbytes(1), rng.randbytes(6)])
            eeprom.data[address : address + len(junk)] = junk
        nvm.data[:40] = b"J\x01" + rng.randbytes(38)
        journal = Journal(eeprom, nvm)
        assert journal.load() in [None, *history]
        outcomes.add(journal.load())
        store(journal, b"afterwards")
        assert Journal(eeprom, nvm).load() == b"afterwards"
    assert len(outcomes) > 5


STORY = """
from support.eeprom import Eeprom, Nvm, PowerCut
from sketchglass.store.journal import Journal
from sketchglass.store.crashlog import CrashLog
eeprom, nvm, sleep_memory = Eeprom(), Nvm(), bytearray(4096)
for n in range(60):
    eeprom.present = n % 11 != 5
    eeprom.cut_at(n % 17 + 1)
    try:
        journal = Journal(eeprom, nvm)
        print(list(journal.load() or b"")[:2], journal.safe)
        journal.save(bytes([n]) * (n * 7 + 1))
        journal.flush()
    except PowerCut:
        CrashLog(sleep_memory, nvm).add("cut\\n" + "\\u00e4" * n * 9)
print(list(eeprom.data), list(nvm.data))
print([len(entry) for entry in CrashLog(sleep_memory, nvm).entries])
"""


def test_micropython_writes_the_same_bytes(capsys):
    exec(STORY, {})
    paths = [str(Path(sketchglass.__file__).parents[1]), str(Path(__file__).parents[1])]
    script = f"import sys; sys.path.extend({paths!r})\n{STORY}"
    result = subprocess.run([micropython_path(), "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == (capsys.readouterr().out, "")
