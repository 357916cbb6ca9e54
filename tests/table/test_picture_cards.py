"""Children who cannot read get the picture as the answer, and a part of it as the hint."""

import base64

import numpy as np
import pytest

from sketchglass.link import messages
from sketchglass.store.deck import CLUE_HEIGHT, Term
from sketchglass_host.bench.listener import Listener
from support.eink import B, D, Party
from support.lcd import Lcd


def shows(unit, rows, scale=1):
    """Whether the display has these rows of a picture somewhere, dark on light."""
    levels = np.array([[byte >> shift & 3 for shift in (0, 2, 4, 6)] for byte in rows])
    wanted = np.kron(levels.reshape(-1, 80) > 1, np.ones((scale, scale), bool))
    dark = unit.pixels()[:, :, 0] < 150
    row = int(wanted.sum(axis=1).argmax())
    for y in range(len(dark) - len(wanted) + 1):
        x = dark[y + row].tobytes().find(wanted[row].tobytes())
        if x >= 0 and (dark[y : y + len(wanted), x : x + wanted.shape[1]] == wanted).mean() > 0.98:
            return True
    return False


@pytest.mark.parametrize("display", ["lcd", "eink"])
def test_the_hint_is_the_top_of_the_picture_and_the_answer_is_all_of_it(display):
    with Lcd(pad=True) if display == "lcd" else Party(None, pad=True) as table:
        world = table.world if display == "lcd" else table
        evening, pc = world.table.app.evening, Listener(world, world.table)
        evening.kit.choose_deck(next(d for d in evening.kit.decks if d.name == "Pictures"))

        def play(*actions):
            for action in actions:
                table.tap(action) if display == "lcd" else table.do(action)
            world.run(2000)

        play("forehead", "begin")
        card = Term("", "", None, None, False, picture=evening.match.term.picture)
        table.read() if display == "lcd" else table.press(D, B)  # show, and hide
        play("start")
        for points in ([(300, 200)], [(340, 240)], []):
            world.pad.touch(points)
            world.run(50)
        play("stop", "nobody")
        assert 0 < len(card.clue) <= 20 * CLUE_HEIGHT and card.clue in card.rows
        assert not shows(world.pad, card.clue, 2) and "clue" not in pc.reports.view

        play("start")
        assert shows(world.table, card.clue) and shows(world.pad, card.clue, 2)
        assert base64.b64decode(pc.reports.view["clue"]) == card.clue
        assert base64.b64encode(card.rows) not in bytes(pc.heard)

        play("stop", "nobody")
        assert shows(world.table, card.rows) and shows(world.pad, card.rows)
        assert base64.b64decode(pc.reports.view["picture"]) == card.rows


@pytest.mark.parametrize("glyphs", [b"", b"a font"])
@pytest.mark.parametrize("picture", [b"", bytes(range(40))])
def test_a_picture_follows_the_glyphs_where_earlier_pads_ignore_it(glyphs, picture):
    state = messages.PadState("answer", answer="cat", glyphs=glyphs, picture=picture)
    _, answer, extras = messages.unpack_caption(messages.pack_caption(state))
    assert answer == "cat" and extras.startswith(glyphs)
    assert messages.split_picture(extras) == (glyphs, picture)
