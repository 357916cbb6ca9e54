import random

from sketchglass.store import crashlog
from sketchglass.store.crashlog import CrashLog
from sketchglass.store.journal import Journal
from support.eeprom import Eeprom, Nvm

# Version 1: two strikes, two entries. Later releases must still read these bytes.
FROZEN_LOG = bytes.fromhex("4301 1300 02000000 4ed5d81c 024572726f720a6e65770048616e670a6f6c64")


def after_power_off(nvm):
    return CrashLog(bytearray(4096), nvm)


def test_the_frozen_log_is_read_and_written_alike():
    nvm = Nvm()
    log = after_power_off(nvm)
    log.add("Hang\nold")
    log.add("Error\nnew")
    assert nvm.data[2048 : 2048 + len(FROZEN_LOG)] == FROZEN_LOG
    log = after_power_off(nvm)
    assert (log.strikes, log.entries) == (2, ["Error\nnew", "Hang\nold"])


def test_the_newest_entries_are_kept_with_their_title_and_last_line():
    nvm = Nvm()
    log = after_power_off(nvm)
    for number in range(300):
        log.add(f"Error {number}\n" + "猫\0" * (200 + number) + "\nKeyError: " + "x" * (number % 4))
    entries = after_power_off(nvm).entries
    assert [entry.split("\n")[0] for entry in entries] == [
        f"Error {n}" for n in range(299, 295, -1)
    ]
    assert all("\nKeyError: " in entry for entry in entries)
    assert len(log.record()) <= crashlog.SIZE


def test_nvm_is_left_alone_while_it_holds_the_saved_game():
    eeprom, nvm, sleep_memory = Eeprom(), Nvm(), bytearray(4096)
    eeprom.present = False
    journal = Journal(eeprom, nvm)
    journal.save(b"game")
    journal.flush()

    CrashLog(sleep_memory, nvm).add("Error\nwhy")
    log = CrashLog(sleep_memory, nvm)
    assert (nvm.writes, log.entries, log.may_reset()) == (1, ["Error\nwhy"], False)

    journal.enclosure = log.record()
    journal.save(b"next")
    journal.flush()
    assert nvm.writes == 2
    assert after_power_off(nvm).entries == ["Error\nwhy"]
    assert Journal(eeprom, nvm).load() == b"next"


def test_a_damaged_log_reads_as_empty():
    rng = random.Random(0)
    for _ in range(200):
        damaged = bytearray(FROZEN_LOG)
        damaged[rng.randrange(len(damaged))] ^= rng.randint(1, 255)
        nvm = Nvm()
        nvm.data[2048 : 2048 + len(damaged)] = damaged
        log = CrashLog(bytearray(rng.randbytes(4096)), nvm)
        assert (log.strikes, log.entries) == (0, [])
