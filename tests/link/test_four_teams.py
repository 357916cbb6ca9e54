"""A whole game of Teams on four pads, through power cuts and loss. All but the screens is real."""

import random
from types import SimpleNamespace

from sketchglass.boards.descriptions import describe
from sketchglass.link.pad import PadLink
from sketchglass.store import pairing, room
from sketchglass.store.drawing import DOWN, MOVE
from sketchglass.table.pad_sync import PadSync
from sketchglass_host.decks import builtin_decks
from sketchglass_host.demo.script import Script
from sketchglass_host.drive import PAIRING_FILE, write_drive
from sketchglass_host.rooms import room_files
from support.air import TICK_MS, Air, Radio
from support.evening import Table

SEED, PADS = 3, 4


class Kit:
    def __init__(self, folder, loss):
        self.air, self.folder = Air(folder, SEED, loss), folder
        self.air.kits.append(self)
        self.radio, *self.pad_radios = (Radio(self.air) for _ in range(PADS + 1))
        files = room_files(describe("lcd")) | {PAIRING_FILE: b""}
        for at, radio in enumerate(self.pad_radios):
            files[PAIRING_FILE] += pairing.paired_file(radio.mac, bytes([at]) * 16)
            files[f"pad{at}"] = pairing.paired_file(self.radio.mac, bytes([at]) * 16)
        write_drive(folder, files)
        self.table = Table([builtin_decks()["english.sgd"]], SEED)
        self.pads = [None] * PADS
        self.restart(range(PADS + 1))

    def restart(self, units):
        """The last unit is the table unit."""
        for at in units:
            radio = (*self.pad_radios, self.radio)[at]
            radio.off()
            if at < PADS:
                self.pads[at] = PadLink(radio, self.folder / f"pad{at}", self.air.random.randbytes)
                continue
            room._shelves.clear()
            self.table.switch_on()
            board = SimpleNamespace(
                radio=radio,
                random=self.air.random.randbytes,
                path=lambda name: f"{self.folder}{name}",
                report=lambda chip, working: None,
            )
            fonts = SimpleNamespace(own_letters=lambda text: b"")
            self.sync = PadSync(board, self.table.evening, fonts)

    def step(self):
        now = self.table.now = self.air.now
        self.table.evening.tick(now)
        self.sync.step(now, False)
        if self.table.evening.ends_at is None:
            self.sync.store_step()
        if now % (4 * TICK_MS) == 0:
            for at, pad in enumerate(self.pads):
                if pad.mode == "draw" and pad.left_ms(now) > 18_000:
                    kind = MOVE if pad.drawing.size % 60 else DOWN
                    pad.drawing.add(kind, now // 40 % 480, 60 * at + now % 47, now)
                pad.step(now)

    def agree(self):
        sync, artists = self.sync, self.table.view.artists
        return sync.gallery.saved and all(
            sync.pads.pads[one.team].drawing_complete
            and drawing.read() == self.pads[one.team].drawing.read()
            for one, drawing in zip(artists, sync.drawings, strict=False)
        )


def set_up(table):
    for name, value in (("short_track", 1), ("house_rules", 1), ("teams_seconds", 30)):
        table.kit.settings[name] = value
    return Script("teams", 8, SEED, PADS)


def test_four_teams_play_the_same_game_through_25_power_cuts_and_loss(tmp_path):
    undisturbed = Table([builtin_decks()["english.sgd"]], SEED)
    undisturbed.kit.status.pads = dict.fromkeys(range(PADS))
    expected = undisturbed.play(set_up(undisturbed))

    kit, luck = Kit(tmp_path, loss=0.3), random.Random(SEED)
    table, script, drawn = kit.table, set_up(kit.table), {}
    cuts = sorted(luck.uniform(20_000, 15_000 * len(expected[0])) for _ in range(25))
    while table.view.screen != "winner":
        kit.air.run(500)
        if cuts and kit.air.now > cuts[0]:
            cuts.pop(0)
            kit.restart(luck.sample(range(PADS + 1), luck.randint(1, PADS + 1)))
        elif table.view.screen == "result":
            kit.air.run_until(kit.agree, 20_000)
            for at, artist in enumerate(table.view.artists):
                drawn[table.view.number, artist.name] = kit.sync.drawings[at].size
        wish = script.wish(table.view, table.now)
        if wish and wish[0] == "peek":
            table.read()
            kit.air.now = table.now
        elif wish:
            table.press(*wish)
        table.save()

    assert not cuts and table.outcome(script) == expected and len(expected[1]) == PADS
    kit.restart([PADS])
    table.press("game")
    kit.air.run_until(lambda: table.kit.status.pictures and not kit.sync.gallery.busy)
    kept = {(one.deal, one.artist): one.drawn_size for one in table.kit.status.pictures}
    assert kept == {key: size for key, size in drawn.items() if size}
    assert len(kept) > max(0.9 * len(drawn), 2 * len(expected[0]))
