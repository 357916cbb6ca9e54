"""Short steps of a game of Forehead at an `Lcd`."""

ZIGZAG = [(40 + 14 * n, 100 + 90 * (n % 2)) for n in range(28)]


def stroke(lcd, points=ZIGZAG):
    for point in points:
        lcd.pad.touch([point])
        lcd.run(28)
    lcd.pad.touch([])
    lcd.run(300)


def start_first_word(lcd):
    lcd.tap("forehead", "begin")
    word = lcd.read()
    lcd.tap("start")
    return word


def play_word(lcd):
    word = lcd.read()
    lcd.tap("start")
    if lcd.pad:
        stroke(lcd)
    lcd.tap("stop")
    lcd.choose_first("guessed")
    return word
