"""Nothing that is on a unit is lost to a command."""

import pytest

from sketchglass.play import record
from sketchglass.store.drawing import Drawing
from sketchglass.store.gallery import Entry, gallery_bytes
from sketchglass_host.cli import deck_usb
from sketchglass_host.usb.saves import opened
from support.lcd import Lcd
from support.usb import Bench, pull_cable


class Players(Lcd):
    """At the table unit of a bench."""

    def __init__(self, bench):
        self._bench = bench
        self.sit_at(bench.world)

    def run_command(self, *arguments):
        result = self._bench.run(*arguments)
        self._bench.wait_for_game(self.unit)
        return result

    def swap_through(self, count):
        words = []
        for _ in range(count):
            words.append(self.app.evening.match.term.text)
            self.tap("swap")
        return words


@pytest.fixture
def bench(monkeypatch):
    with Bench(monkeypatch, pad=False) as bench:
        yield bench


def listed(tmp_path, words, name="party"):
    path = tmp_path / f"{name}.txt"
    path.write_text("\n".join(words))
    return path


def test_mending_a_typo_arrives_and_the_deck_remembers_what_was_played(bench, tmp_path):
    words = [
        "lighthuose",
        *(f"{a}{b}" for a in ("sun", "sea", "fox") for b in ("hat", "cup", "pie")),
    ]
    players = Players(bench)
    players.run_command("deck", "flash", listed(tmp_path, words))
    players.tap("forehead", "begin")
    played = players.swap_through(4) + [players.app.evening.match.term.text]
    players.run_command("deck", "flash", listed(tmp_path, ["lighthouse", *words[1:]]))
    assert "lighthouse" in bench.decks()["party"]
    players.tap("forehead", "begin")
    both = [word.replace("huose", "house") for word in played] + players.swap_through(5)
    assert sorted(both) == sorted(bench.decks()["party"])


def test_at_a_terminal_it_asks_before_a_far_smaller_deck_replaces_one(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(deck_usb, "at_terminal", lambda: True)
    monkeypatch.setattr(deck_usb.click, "confirm", lambda *_, **__: False)
    small = listed(tmp_path, ["cat", "dog"], "english")
    assert "Nothing was written" in bench.refuses("deck", "flash", small)
    assert len(bench.decks()["English"]) > 1000
    bench.wait_for_game(bench.table)
    bench.run("deck", "flash", small, "--yes")
    assert bench.decks()["english"] == ["cat", "dog"]


def test_drawings_fetches_what_was_never_kept_and_lists_the_missed_words(monkeypatch, tmp_path):
    with Bench(monkeypatch) as bench:
        players = Players(bench)
        players.tap("forehead", "begin")
        word = players.read()
        players.tap("start")
        players.doodle()
        players.hands.tap(("foul", None))  # and the PC stops the game at once
        (game,) = bench.run("drawings", "--out", tmp_path, "--json").json["galleries"]
        assert [drawing["word"] for drawing in game["drawings"]] == game["missed"] == [word]
        bench.wait_for_game(bench.table)
        assert bench.run("backup", tmp_path / "b.zip", "--json").json["drawings"] == 1


def test_restore_keeps_a_newer_game_unless_told_otherwise(bench, tmp_path):
    players, backup = Players(bench), tmp_path / "old.zip"
    players.run_command("backup", backup)
    players.tap("forehead", "begin")
    assert "--replace-game" in players.run_command("restore", backup).err
    assert players.app.evening.match
    players.run_command("restore", backup, "--replace-game")
    assert not players.app.evening.match


def test_a_full_units_backup_goes_back_and_a_full_drive_is_called_full(monkeypatch, tmp_path):
    with Bench(monkeypatch, pad=False) as bench:
        drive, count = bench.table.hardware.drive, 0
        while drive.free_clusters() > 50:
            count += 1
            entry = Entry(count, Drawing(bytes((64, count, 9)) * 8000), "word", "Ann", "Bo")
            drive.put({f"drawings/game-{count:03d}.sgg": gallery_bytes([entry])})
        drive.put({"filler": bytes(512 * drive.free_clusters())})
        assert "full" in bench.refuses("names", "Ada")
        bench.wait_for_game(bench.table)
        bench.run("backup", tmp_path / "b.zip")
    with Bench(monkeypatch, pad=False) as bench:
        assert bench.run("restore", tmp_path / "b.zip", "--json").json["drawings"] == count


def test_the_game_comes_back_however_often_the_cable_is_pulled(bench):
    for _ in range(4):
        bench.table.usb = True
        bench.wait_for_game(bench.table)
        pull_cable(bench.table, 2)
        bench.attempt("names", "Ada")
        bench.wait_for_game(bench.table)


def test_names_are_parted_by_commas_and_may_be_long(bench):
    names = bench.run("names", "Mia,Tom, Anne-Charlotte", "--json").json["players"]
    assert names == ["Mia", "Tom", "Anne-Charlotte"]


def test_a_setting_that_this_release_does_not_offer_costs_nothing_else():
    kit = opened(None)[0]
    kit.settings["own_timer"], kit.settings["brightness"] = 120, 77
    settings = opened(record.encode(kit, None, 0))[0].settings
    assert (settings["own_timer"], settings["brightness"]) == (120, 50)
