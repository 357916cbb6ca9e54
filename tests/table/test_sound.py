import pytest

from support.lcd import Lcd


def loudest(lcd, level):
    """While the start signal sounds."""
    lcd.tap("back")
    lcd.run(600)
    levels = [0]
    for _ in range(60):
        lcd.world.after(10 * len(levels), lambda: lcd.unit.tone and levels.append(level()))
        levels.append(0)
    lcd.tap(("timer", 30))
    lcd.run(600)
    lcd.tap("home", "settings")
    return max(levels)


@pytest.mark.parametrize("board", [None, "waveshare"])
def test_the_volume_goes_from_off_to_loud(board):
    with Lcd(board=board) as lcd:
        hardware = lcd.unit.hardware

        def level():
            return hardware.loudness if board else hardware.pins.duty(hardware.wired["piezo"], 0)

        lcd.tap("settings")
        levels = []
        for _ in range(4):
            lcd.tap(("more", "sound"))
            levels.append(loudest(lcd, level))
        assert 0 == levels[0] < levels[1] < levels[2] < levels[3]


def test_a_real_speaker_ends_on_a_chord_and_on_time():
    with Lcd(board="waveshare") as lcd:
        lcd.tap(("timer", 30))
        lcd.world.run_until(lcd.ended_at, 31_000, 50)
        assert abs(lcd.ended_at()[0] - lcd.started_at()[0] - 30_000) <= 5
        lcd.run(1000)
        assert lcd.unit.hardware.chord == (523, 440, 349)  # F major
        lcd.run(1000)
        assert lcd.unit.tone == 0
