import random

import numpy as np

from sketchglass_host.drawings.pictures import still
from sketchglass_host.sim.probes import DisplayWrite
from support.sketches import circle

LINE = [(x, 100) for x in range(100, 201, 10)]
OTHER_LINE = [(x, 200) for x in range(100, 201, 10)]


def distance_to(points):
    """From each pixel to the nearest place on the stroke."""
    y, x = np.mgrid[:320, :480]
    nearest = np.full((320, 480), np.inf)
    for (x0, y0), (x1, y1) in zip(points, points[1:], strict=False):
        dx, dy = x1 - x0, y1 - y0
        along = (((x - x0) * dx + (y - y0) * dy) / max(dx * dx + dy * dy, 1)).clip(0, 1)
        nearest = np.minimum(nearest, np.hypot(x - x0 - along * dx, y - y0 - along * dy))
    return nearest


def test_the_hint_gives_way_to_a_round_dot_under_the_finger(alone):
    assert not alone.is_blank() and not alone.ink().any()
    alone.stroke([(250, 130)])
    alone.run(400)
    assert (alone.ink() == (distance_to([(250, 130)] * 2) <= 4.5)).all()
    assert len(np.unique(alone.pad.pixels().reshape(-1, 3), axis=0)) == 2


def test_ink_is_9_px_wide_without_gaps_in_every_direction(alone):
    pick = random.Random(3)
    points = [(240, 160)]
    for _ in range(120):
        reach = pick.choice((3, 8, 40))
        x, y = (value + pick.randint(-reach, reach) for value in points[-1])
        points.append((min(max(x, 4), 475), min(max(y, 4), 315)))
    alone.run(5000)  # until the brush's pictures are made, a sample takes longer
    alone.stroke(points)
    distance, ink = distance_to(points), alone.ink()
    assert ink[distance <= 3.3].all() and not ink[distance > 5.6].any()


def test_the_glass_is_canvas_up_to_its_corners(alone):
    for corner in ((1, 0), (479, 0), (479, 319), (1, 319)):
        alone.stroke([corner])
    ink = alone.ink()
    assert ink[0, 4] and ink[0, 475] and ink[319, 475] and ink[319, 4] and ink.sum() == 4 * 69


def test_a_steadying_hand_draws_nothing(alone):
    alone.touch([LINE[0]], *([(400, 250), point] for point in LINE), [(400, 250)], [(380, 240)])
    assert alone.ink()[100, 100:201].all() and not alone.ink()[110:].any()


def test_a_press_erases_and_a_hold_brings_the_drawing_back(alone):
    alone.stroke(circle(240, 160, 120))
    drawn = alone.ink()
    alone.press()
    assert alone.is_blank()
    alone.press()
    alone.press(900)
    assert (alone.ink() == drawn).all()
    alone.press(900)
    assert (alone.ink() == drawn).all() and alone.pad.app.link.handshake.status is None


def test_a_stroke_made_during_the_wipe_survives_it(alone):
    alone.stroke(circle(240, 160, 150))
    alone.stroke(circle(240, 160, 140))
    alone.pad.press()
    alone.run(20)
    bottom = [(x, 305) for x in range(200, 281, 10)]
    alone.stroke(bottom)
    alone.pad.release()
    alone.run(300)
    assert (alone.ink() == (distance_to(bottom) <= 4.5)).all()


def test_erasing_sends_only_what_had_ink(alone):
    alone.stroke([(x, x * 2 // 3) for x in range(10, 470, 10)])
    writes = []
    alone.pad.watch(lambda event: isinstance(event, DisplayWrite) and writes.append(event))
    alone.press()
    assert alone.is_blank() and sum(write.pixels.size for write in writes) < 480 * 320 / 10


def test_erase_and_undo_outlast_a_full_record(alone):
    alone.stroke(LINE)
    drawing = alone.pad.app.pen.drawing
    drawing.write(0, (drawing.read() * 800)[: 8192 * 3])
    alone.press()
    alone.stroke(OTHER_LINE)
    alone.press(900)
    alone.world.run_until(lambda: alone.ink()[200, 150], 10_000, 500)
    assert alone.ink()[100, 150]  # one stroke did not make the first erase final


def test_at_30_percent_loss_the_tables_copy_is_the_picture_on_the_glass(bench):
    bench.world.air.loss, bench.world.air.duplicate, bench.world.air.reorder = 0.3, 0.1, 0.1
    bench.start()
    bench.stroke(LINE)
    bench.press()
    bench.stroke(circle(300, 160, 90))
    bench.press(900)
    bench.stroke(OTHER_LINE)
    bench.world.run_until(bench.copies_agree)
    exported = np.asarray(still(bench.link.drawing).convert("L").reduce(2)) < 128
    ink = bench.ink()
    assert (exported & ink).sum() > 0.85 * (exported | ink).sum()
