import numpy as np
import pytest

from sketchglass.store import pairing
from sketchglass.text.font import pack_font
from sketchglass_host.demo.artist import near
from support.sketches import circle

AMBER, TEAL, RED, WHITE = 0xF5A623, 0x14666B, 0xCC3D2E, 0xFFFFFF
LINE = [(x, 150) for x in range(100, 201, 10)]
OTHER_LINE = [(x, 200) for x in range(100, 201, 10)]


def coloured(bench, rgb):
    return near(bench.pad.pixels(), rgb)


def test_a_term_from_the_deal_to_the_next(bench):
    bench.show("ready")
    bench.stroke(LINE)
    assert bench.is_blank()

    bench.start()
    bench.stroke(LINE)
    bench.run(14400)
    assert abs(coloured(bench, AMBER)[0].sum() - 240) <= 6
    bench.run(12000)
    assert 0 < coloured(bench, RED)[0].sum() < 60
    bench.run(3100)
    bench.stroke(OTHER_LINE)
    drawn = bench.ink()
    assert drawn[150, 150] and not drawn[200, 150]

    bench.show("locked")
    bench.stroke(OTHER_LINE)
    assert (bench.ink() == drawn).all() and not coloured(bench, AMBER).any()

    bench.start(initial="G")
    assert coloured(bench, AMBER)[10:].sum() > 3000
    bench.stroke(OTHER_LINE)
    drawn = bench.ink()
    assert drawn[150, 150] and drawn[200, 150]

    bench.show("answer", answer="giraffe")
    bench.press()
    bench.run(20000)
    assert (bench.ink() == drawn).all() and bench.copies_agree()
    assert coloured(bench, TEAL).any() and not coloured(bench, AMBER).any()

    bench.show("ready", 2)
    assert bench.is_blank()


def test_erasing_works_between_attempts_and_never_stops_the_clock(bench):
    bench.start()
    bench.stroke(LINE)
    bar = coloured(bench, AMBER).sum()
    bench.press()
    assert not bench.ink().any() and 0 < coloured(bench, AMBER).sum() < bar
    bench.stroke(LINE)
    bench.show("locked")
    bench.press()
    assert bench.is_blank() and not bench.link.drawing.has_ink


def test_the_answer_goes_where_it_hides_no_ink(bench):
    bench.start()
    bench.stroke([(x, 295) for x in range(10, 470, 20)])
    bench.stroke([(x, 30) for x in range(10, 300, 20)])
    drawn = bench.ink()
    bench.show("answer", answer="road")
    assert (bench.ink() == drawn).all() and coloured(bench, TEAL)[:60, 310:].any()


@pytest.mark.parametrize("answer", ["W" * 60, "Щука и " * 8 + "ёжик"])
def test_sixty_letters_fit_inside_the_banner(bench, answer):
    bench.show("answer", answer=answer)
    rows, columns = np.nonzero(coloured(bench, TEAL))
    text_rows, text_columns = np.nonzero(coloured(bench, WHITE))
    assert np.ptp(rows) < 64 and rows.min() < text_rows.min() and text_rows.max() < rows.max()
    assert columns.min() + 8 < text_columns.min() and text_columns.max() < columns.max() - 8


def test_a_decks_own_letters_are_shown_and_broken_ones_do_no_harm(bench):
    block = pack_font(34, 27, {"猫": ((28, 4, 4, 20, 20), b"\xff" * 100)})
    bench.show("answer", answer="猫" * 60, glyphs=block)
    assert coloured(bench, WHITE).sum() == 60 * 20 * 20
    for glyphs in (block[:20], b"nonsense"):
        bench.show("answer", answer="猫", glyphs=glyphs)
        assert coloured(bench, TEAL).any()


def test_a_pad_that_loses_power_in_mid_term_comes_back_with_its_drawing(bench):
    bench.start(ms=60000)
    bench.stroke(circle(240, 160, 100))
    bench.run(300)
    drawn = bench.ink()
    bench.pad.power_off()
    bench.pad.power_on()
    bench.await_pad()
    bench.run(1000)
    assert (bench.ink() == drawn).all() and coloured(bench, AMBER)[0].any()
    bench.stroke(LINE)
    bench.run(300)
    assert bench.copies_agree() and bench.ink()[150, 180]


def test_in_an_outage_a_warning_replaces_the_old_guess_and_keeps_out_of_the_way(bench):
    bench.start(guess="banana?")
    bench.stroke(LINE)
    drawn = bench.ink()
    assert coloured(bench, TEAL).any()
    bench.world.air.loss = 1
    bench.run(2600)
    rows, columns = np.nonzero(coloured(bench, RED))
    assert len(rows) and not coloured(bench, TEAL).any() and (bench.ink() == drawn).all()
    y = int(rows.mean())
    bench.stroke([(x, y) for x in range(columns.min(), columns.max(), 8)])
    bench.run(600)
    assert coloured(bench, RED).any() and bench.ink()[y, columns.min() : columns.max() - 8].all()
    bench.world.air.loss = 0
    bench.run(1500)
    assert not coloured(bench, RED).any() and coloured(bench, TEAL).any() and bench.copies_agree()


@pytest.mark.parametrize("mode", ["locked", "ready"])
def test_a_pad_that_sits_a_word_out_warns_in_an_outage_and_is_free_for_the_next(bench, mode):
    bench.show(mode, left_ms=60000, total_ms=60000, running=True, guess="All Play: draw on paper")
    assert coloured(bench, TEAL).any()
    bench.world.air.loss = 1
    bench.run(3000)
    assert coloured(bench, RED).any() and not coloured(bench, TEAL).any()
    bench.run(2500)
    bench.stroke(LINE)
    assert bench.ink()[150, 150]


def test_the_silence_before_the_buzzer_is_no_outage_but_a_longer_one_is(bench):
    bench.start(ms=4000)
    bench.run(900)
    bench.world.air.loss = 1
    for _ in range(12):
        bench.run(250)
        assert not coloured(bench, RED)[10:].any()  # below the time bar
    bench.run(3000)
    assert coloured(bench, RED)[10:].any()


def test_without_its_table_the_pad_is_a_plain_board_until_the_game_returns(bench):
    bench.start()
    bench.stroke(LINE)
    bench.show("answer")
    drawn = bench.ink()
    bench.table.power_off()
    bench.run(6000)
    bench.stroke(OTHER_LINE)
    assert bench.ink()[200, 150] and bench.ink()[150, 150]
    bench.table.power_on()
    bench.await_table()
    bench.show("locked")
    assert (bench.ink() == drawn).all() and bench.link.drawing.size and bench.copies_agree()


@pytest.mark.parametrize("unit", ["pad", "table"])
@pytest.mark.parametrize("fault", ["stuck read", "stalled radio"])
def test_a_radio_fault_holds_up_no_ink_and_heals(bench, unit, fault):
    bench.start(ms=60000)
    getattr(bench, unit).inject(fault)
    for radius in (60, 90, 120):
        points = circle(240, 160, radius)
        # Restarting the radio blocks for 50 ms, which would cut short a stroke that began then.
        bench.stroke(points[:1] * 5 + points + points[-1:] * 5)
        ink = bench.ink()
        assert [point for point in points if not ink[point[1], point[0]]] == []
    if fault == "stalled radio":
        getattr(bench, unit).heal()
    bench.world.run_until(bench.copies_agree, 20000)


@pytest.mark.parametrize("unit", ["pad", "table"])
def test_after_a_send_that_blocks_drawing_goes_on_and_the_copies_agree(bench, unit):
    bench.start(ms=60000)
    getattr(bench, unit).inject("blocked send")
    bench.run(5500)  # the radio tries twice, 2 s each, before it rests
    bench.stroke(LINE)
    assert bench.ink()[150, 100:201].all()
    getattr(bench, unit).heal()
    bench.world.run_until(bench.copies_agree, 20000)


def test_a_five_second_hold_pairs_and_costs_no_drawing(make_bench):
    bench = make_bench(paired=False)
    bench.stroke(OTHER_LINE)
    drawn = bench.ink()
    bench.order("pair")
    bench.press(4000)
    bench.run(2000)
    assert not bench.link.paired and not coloured(bench, TEAL).any()
    bench.pad.press()
    bench.run(3000)
    assert coloured(bench, TEAL).any()
    bench.run(2200)
    bench.pad.release()
    bench.run(6000)
    assert pairing.load(bench.pad.drive / "state/pairing.bin")[0] == bench.table.mac
    assert bench.link.connected and (bench.ink() == drawn).all()


def test_no_hold_pairs_during_a_game(bench):
    bench.start()
    bench.press(7000)
    assert bench.pad.app.link.handshake.status is None and not coloured(bench, TEAL).any()


@pytest.mark.parametrize("in_mid_word", [False, True])
def test_an_outage_is_named_while_it_lasts_but_after_a_word_for_five_minutes(bench, in_mid_word):
    bench.start()
    bench.show("locked" if in_mid_word else "answer")
    bench.world.air.loss = 1
    for _ in range(3):
        bench.run(90_000)
        bench.stroke(LINE)
        bench.run(1500)
        assert coloured(bench, RED).any()
    bench.run(45_000)
    assert coloured(bench, RED).any() == in_mid_word
