import pytest

from sketchglass.link.echo import Echo
from sketchglass.store.album import Album
from sketchglass.store.drawing import ERASE, LIMIT, RESTORE
from support.air import Air, Kit


@pytest.fixture
def kit(tmp_path):
    return Kit(Air(tmp_path))


@pytest.fixture(params=range(8))
def noisy_kit(tmp_path, request):
    return Kit(Air(tmp_path, seed=request.param, loss=0.3, duplicate=0.1, reorder=0.1))


def test_paired_units_find_each_other_and_the_table_learns_the_pads_battery(kit):
    kit.pad.battery = (3810, 57)
    kit.air.run(300)
    assert kit.pad.connected and kit.table.connected
    assert kit.table.pad_battery == (3810, 57)


def test_the_pad_keeps_the_tables_time(kit):
    kit.show("ready")
    kit.air.run(1000)
    kit.show("draw", left_ms=30000, total_ms=30000, running=True, initial="Ü", language="de")
    kit.air.run(10000)
    assert abs(kit.pad.left_ms(kit.air.now) - 20000) <= 50
    assert (kit.pad.mode, kit.pad.language, kit.pad.caption) == ("draw", "de", ("Ü", "", b""))


@pytest.mark.parametrize(("pads", "fewest", "most"), [(0, 105, 125), (2, 50, 60), (5, 30, 40)])
def test_the_more_pads_there_are_the_fewer_packets_each_sends(kit, pads, fewest, most):
    kit.table.number, kit.table.pad_count = pads, pads
    kit.show("ready")
    kit.air.run(2000)
    kit.start_term()
    kit.air.log.clear()
    kit.scribble(500, 20)
    assert fewest <= sum(sender == kit.pad_radio.mac for sender, _, _ in kit.air.log) <= most
    kit.air.run_until(kit.agree, 1000)


def test_the_answer_is_on_the_air_only_once_it_is_public(kit):
    for mode in ("ready", "draw", "locked"):
        kit.show(mode, answer="giraffe")
        kit.air.run(1000)
    assert not any(b"giraffe" in data for _, _, data in kit.air.log)
    kit.show("answer", answer="giraffe")
    kit.air.run(100)
    assert kit.pad.caption[1] == "giraffe"
    assert all(encrypted for _, encrypted, _ in kit.air.log)


def test_a_long_answer_arrives_with_its_glyphs(noisy_kit):
    caption = ("", "長" * 60, bytes(range(256)) * 20)
    noisy_kit.show("answer", answer=caption[1], glyphs=caption[2])
    noisy_kit.air.run_until(lambda: noisy_kit.pad.caption == caption)


def test_the_tables_copy_ends_up_the_same(noisy_kit):
    kit = noisy_kit
    kit.start_term()
    for kind in (ERASE, RESTORE, ERASE):
        kit.scribble(200)
        kit.pad.drawing.add(kind, 0, 0, kit.air.now)
    kit.scribble(200)
    kit.show("answer", answer="cat")
    kit.air.run_until(lambda: kit.table.drawing_complete, 3000)
    assert kit.agree() and kit.table.drawing.size == 803 * 3
    assert kit.table.drawing.revision == 0


def test_strokes_reach_the_gallery_when_the_table_moves_on_at_once(noisy_kit):
    kit = noisy_kit
    gallery = kit.table.gallery = Album(None)
    drawn = []
    for number in range(6):
        kit.start_term(number)
        kit.scribble(300, ms_each=0)
        drawn.append(kit.pad.drawing.read())
        gallery.add(number, kit.table.drawing, "word", "artist", "")
        kit.show("answer", number)
        kit.show("ready", number + 1)
        kit.air.run(1000)
    kit.air.run(3000)
    assert [entry.drawing.read() for entry in gallery.entries] == drawn


def test_a_restarted_pad_gets_its_drawing_back_and_carries_on(noisy_kit):
    kit = noisy_kit
    kit.start_term()
    kit.scribble(400)
    kit.air.run_until(kit.agree)
    before = kit.pad.drawing.read()
    kit.restart_pad()
    kit.air.run_until(lambda: kit.pad.mode == "draw")
    kit.scribble(50)
    kit.air.run_until(kit.agree)
    assert kit.pad.drawing.read().startswith(before)
    assert kit.pad.drawing.size == 450 * 3


def test_a_restarted_table_gets_the_drawing_again(noisy_kit):
    kit = noisy_kit
    kit.start_term(4)
    kit.start_term(5)
    kit.scribble(400)
    drawn = kit.pad.drawing.read()
    kit.restart_table()
    kit.show("free", 0)
    kit.air.run(2000)
    kit.show("locked", 5)
    kit.air.run_until(kit.agree)
    assert kit.table.drawing.read() == drawn


def test_strokes_made_while_the_table_is_out_of_reach_still_count(kit):
    kit.start_term()
    kit.air.loss = 1
    kit.scribble(1000)
    assert kit.pad.mode == "draw" and not kit.table.connected
    kit.air.loss = 0
    kit.air.run(1000)
    assert kit.agree() and kit.table.drawing.size == 3000


@pytest.mark.parametrize("seed", range(20))
def test_words_drawn_out_of_reach_arrive_when_the_radio_comes_back_badly(tmp_path, seed):
    kit = Kit(Air(tmp_path, seed))
    gallery = kit.table.gallery = Album(None)
    kit.start_term(1)
    kit.air.loss = 1
    for number in (1, 2, 3):
        kit.show("draw", number, left_ms=60000, total_ms=60000, running=True)
        kit.air.run(1000)
        kit.scribble(40 * number)
        kit.air.run(1000)
        gallery.add(number, kit.table.drawing, "word", "artist", "")
        kit.show("answer", number)
        kit.air.run(1000 if seed % 2 else 30_000)  # the pad's own clock still runs, or has run out
    kit.air.loss = 0.4
    kit.air.run(20_000)
    assert [entry.drawn_size for entry in gallery.entries] == [120, 240, 360]


def test_undo_brings_back_the_drawing_of_the_word_before(kit):
    kit.start_term(1)
    kit.scribble(30)
    drawn = kit.pad.drawing.read()
    kit.show("ready", 2)
    kit.air.run(500)
    assert kit.pad.drawing.size == 0
    kit.show("answer", 1)
    kit.air.run_until(kit.agree)
    assert kit.pad.drawing.read() == drawn


def test_a_number_used_again_is_a_blank_sheet_even_if_the_pad_missed_the_word_between(kit):
    kit.start_term(1)
    kit.scribble(30)
    kit.show("ready", 2)
    kit.start_term(1)
    assert kit.agree() and kit.pad.drawing.size == 0


def test_a_full_drawing_gets_through_a_receive_buffer_of_two_packets(kit):
    kit.table_radio.room = kit.pad_radio.room = 2
    kit.air.duplicate = 0.9
    kit.start_term()
    kit.scribble(9000, ms_each=0)
    kit.air.run_until(kit.agree, 15000)
    assert kit.table.drawing.size == LIMIT


@pytest.mark.parametrize("seed", range(25))
def test_any_run_of_restarts_and_outages_ends_in_agreement(tmp_path, seed):
    air = Air(tmp_path, seed, duplicate=0.2, reorder=0.2)
    kit, pick = Kit(air), air.random
    mode, number = "draw", 0
    for _ in range(40):
        air.loss = pick.choice((0, 0.3, 0.3, 1))
        event = pick.randrange(6)
        if event == 0:
            kit.restart_pad()
        elif event == 1:
            kit.restart_table()
        elif event == 2:
            mode = pick.choice(("free", "ready", "draw", "locked", "answer"))
            number = max(0, number + pick.choice((-1, 0, 0, 1)))
        elif kit.pad.mode == "draw":
            kit.scribble(pick.randrange(200), ms_each=0)
        kit.show(mode, number, answer="word")
        air.run(pick.choice((10, 50, 300, 2000)))
    air.loss = 0.3
    kit.show("answer", number, answer="last")
    air.run(8000)
    assert kit.agree() and kit.pad.caption[1] == "last"


def test_two_kits_in_one_room_keep_apart(kit):
    other = Kit(kit.air)
    kit.start_term(1)
    other.show("answer", 1, answer="theirs")
    kit.scribble(50)
    kit.air.run(1000)
    assert kit.agree() and kit.pad.caption == ("", "", b"")
    assert other.table.drawing.size == 0 and other.pad.caption[1] == "theirs"


def test_a_quiet_table_sends_nothing_and_catches_up_afterwards(kit):
    kit.start_term()
    kit.quiet = True
    kit.air.log.clear()
    kit.scribble(100)
    assert {sender for sender, _, _ in kit.air.log} == {kit.pad_radio.mac}
    kit.quiet = False
    kit.air.run_until(kit.agree, 1000)


def test_with_no_use_for_the_pad_both_radios_rest_yet_the_pad_joins_a_game(kit):
    kit.air.run(1000)
    kit.table.want_radio(False)
    kit.air.run(10000)
    assert not kit.table_radio.powered and not kit.pad.connected and kit.pad.mode == "free"
    kit.pad_radio.on_ms = 0
    kit.air.run(60000)
    assert kit.pad_radio.on_ms < 0.13 * 60000
    kit.table.want_radio(True)
    kit.show("locked")
    assert kit.air.run_until(lambda: kit.pad.mode == "locked") < 1500


def test_the_pads_radio_naps_while_an_answer_is_up_but_not_before_a_start(kit):
    kit.show("answer", answer="cat")
    kit.air.run(4000)
    kit.pad_radio.on_ms = 0
    kit.air.run(20000)
    assert kit.pad_radio.on_ms < 0.2 * 20000 and kit.table.connected
    kit.show("ready", 2)
    assert kit.air.run_until(lambda: kit.pad.mode == "ready") < 550
    kit.air.run(20000)
    kit.show("draw", 2)
    assert kit.air.run_until(lambda: kit.pad.mode == "draw") <= 40


def test_the_tables_radio_naps_too_once_it_has_the_whole_drawing(kit):
    kit.start_term()
    kit.air.loss = 1
    kit.scribble(100)
    kit.show("answer", answer="cat")
    kit.air.run(1500)
    assert kit.table_radio.powered
    kit.air.loss = 0
    kit.air.run_until(lambda: not kit.table_radio.powered, 3000)
    assert kit.agree() and kit.table.drawing.size
    kit.table_radio.on_ms = 0
    kit.air.run(20000)
    assert kit.table_radio.on_ms < 0.25 * 20000
    kit.restart_pad()
    kit.air.run_until(lambda: kit.pad.caption[1] == "cat" and kit.agree(), 5000)


def test_a_pad_counts_as_there_while_the_radio_waits_to_come_back_on(kit):
    kit.start_term()
    kit.show("answer", answer="cat")
    kit.air.run_until(lambda: not kit.table_radio.powered, 5000)
    kit.quiet = True
    kit.show("ready")
    kit.air.run(300)
    assert kit.table.connected and not kit.table_radio.powered


@pytest.mark.parametrize("seed", range(4))
def test_naps_on_bad_air_neither_drop_the_answer_nor_hold_up_the_next_word(tmp_path, seed):
    kit = Kit(Air(tmp_path, seed, loss=0.3, duplicate=0.1, reorder=0.1))
    for number in range(1, 6):
        kit.show("answer", number, answer="cat")
        kit.air.run(2500)
        for _ in range(300 + 7 * number):
            kit.air.run(100)
            assert kit.pad.mode == "answer" and kit.table.connected
        kit.show("ready", number + 1)
        kit.air.run_until(lambda: kit.pad.mode == "ready", 2000)


@pytest.mark.parametrize(("loss", "answered"), [(0, range(50, 51)), (0.3, range(15, 35)), (1, [0])])
def test_echo_counts_the_round_trips_to_a_resting_pad(kit, loss, answered):
    kit.table = None
    kit.air.run(5000)
    kit.air.loss = loss
    echo = Echo(kit.table_radio, str(kit.table_file), kit.air.random.randbytes)
    kit.air.run_until(lambda: echo.step(kit.air.now) and echo.done)
    assert echo.answered in answered and echo.sent == (0 if loss == 1 else 50)
