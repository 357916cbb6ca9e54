"""A game's poster: the winner, the scores and all the drawings, sized for a chat."""

import math
import random
from collections.abc import Sequence

from PIL import Image, ImageColor

from sketchglass.store.album.scoresheet import Played
from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.canvas import (
    CORAL,
    CREAM,
    LINE,
    MINT,
    MUTED,
    NIGHT,
    PANEL,
    SAND,
    SEATS,
    Box,
    Canvas,
    Typeface,
)
from sketchglass_host.drawings.game import Game, was_guessed
from sketchglass_host.drawings.pictures import final_strokes

WIDTH, LEAST_HEIGHT, MOST_HEIGHT = 1080, 1080, 1920
_MARGIN, _FOOT = 48, 100
_INNER = WIDTH - 2 * _MARGIN
_CARD_SHAPE = 0.94  # a card's height, for a width of 1
_SMALLEST_WORD = 18
_LABEL = 56  # the height of the heading between the drawings and the other words


def typeface_for(game: Game) -> Typeface:
    texts = [text for word in game.words for text in (word.word, word.artist, word.guesser)]
    names = [name for row in game.scores for name in (row.name, *row.members)]
    return Typeface(texts + names, game.language)


def poster(game: Game, typeface: Typeface, most_height: int = MOST_HEIGHT) -> Image.Image:
    top = _head_height(game)
    room = most_height - top - _FOOT
    if game.drawn:  # the other words may take up to a quarter of the room
        words, below = _words(game.undrawn, typeface, room / 4 - _LABEL, 36)
        label = _LABEL if below else 0
        wall, above = _drawings(game, typeface, room - label - below)
    else:
        words, below = _words(game.words, typeface, min(room, 900), 60)
        label, above = 0, 0
    height = above + label + below
    whole = max(LEAST_HEIGHT, top + height + _FOOT)
    canvas = Canvas(WIDTH, whole, typeface, NIGHT)
    _paint_head(canvas, game)
    y = (top + whole - _FOOT - height) / 2
    if above:
        canvas.lay(wall, complex(WIDTH / 2, y + above / 2))
    if label:
        box = (_MARGIN, y + above + 12, _INNER, label - 16)
        canvas.text(game.say("other_words"), box, 26, MUTED, weight="Semibold")
    if below:
        canvas.lay(words, complex(WIDTH / 2, y + height - below / 2))
    foot = (_MARGIN, whole - 84, _INNER, 56)
    canvas.text(game.summary, foot, 30, MUTED, 0, "Semibold")
    canvas.text("Sketchglass", foot, 38, SAND, 1, "Black")
    return canvas.picture()


def _score_rows(game: Game) -> tuple[int, int]:
    """How many rows the scores take, and their pitch. A single score is in the headline."""
    count = len(game.scores) if len(game.scores) > 1 else 0
    wide = not game.drawn or any(row.members for row in game.scores)
    rows = count if count < 4 or (count < 6 and wide) else math.ceil(count / 2)
    return rows, 92 if not game.drawn else 68 if rows < 4 else 56


def _head_height(game: Game) -> int:
    rows, pitch = _score_rows(game)
    return 250 + rows * pitch + (130 if game.stars is not None else 0)


def _paint_head(canvas: Canvas, game: Game) -> None:
    """Paints the game's name, the headline, and the stars or the scores."""
    rng = random.Random(game.headline)
    for at in range(44):  # confetti, which keeps clear of the text
        x = rng.uniform(0, WIDTH)
        middle, turn = (
            complex(x, rng.uniform(0, 88 if abs(x - 540) > 260 else 18)),
            1j ** (at / 3.3),
        )
        corners = (9 + 4j, 9 - 4j, -9 - 4j, -9 + 4j)
        canvas.polygon((middle + corner * turn for corner in corners), SEATS[at % len(SEATS)])
    canvas.text(game.name.upper(), (290, 40, 500, 48), 34, MUTED)
    canvas.text(game.headline, (_MARGIN, 96, _INNER, 120), 112, SAND, weight="Black")
    for at in range(0 if game.stars is None else 3):
        canvas.star(complex(400 + 140 * at, 298), 64, SAND if at < (game.stars or 0) else PANEL)
    rows, pitch = _score_rows(game)
    width = _INNER if rows == len(game.scores) else (_INNER - 20) / 2
    best = max([row.total for row in game.scores] + [0])  # the winner's bar is always full
    for place, row in enumerate(game.scores if rows else ()):
        x, y, height = (
            _MARGIN + place // rows * (width + 20),
            236 + place % rows * pitch,
            pitch - 10,
        )
        colour, size, won = SEATS[row.seat % len(SEATS)], height * 0.6, row.winner and row.total
        canvas.rounded((x, y, width, height), height, colour if won else PANEL)
        middle = complex(x + height * 0.55, y + height / 2)
        if won:
            canvas.star(middle, height * 0.34, NIGHT)
        else:
            share = min(1, max(0, row.total) / max(1, best))
            if share:
                bar = (x, y, height + (width - height) * share, height)
                canvas.rounded(bar, height, _tinted(colour))
            canvas.rounded((middle.real - 11, middle.imag - 11, 22, 22), 11, colour)
        ink, total = NIGHT if won else MUTED if row.away else CREAM, game.total_of(row)
        name = game.say("left", name=row.name) if row.away else row.name
        room = width - height * 1.7 - canvas.typeface.width(total, size, "Black")
        left = x + height * 1.05
        canvas.text(name, (left, y, room, height - 2), size, ink, 0)
        taken = canvas.typeface.width(name, size) + size * 0.7
        if row.members and room - taken > 3 * size:
            box = (left + taken, y, room - taken, height - 2)
            canvas.text(", ".join(row.members), box, size * 0.66, ink, 0, "Semibold")
        canvas.text(total, (x, y, width - height * 0.45, height - 2), size, ink, 1, "Black")


def _tinted(colour: str) -> str:
    """The colour of a score's bar: the row's own, with some of the player's."""
    pairs = zip(ImageColor.getrgb(PANEL), ImageColor.getrgb(colour), strict=True)
    return "#" + bytes((3 * panel + own) // 4 for panel, own in pairs).hex()


def _drawings(game: Game, typeface: Typeface, room: float) -> tuple[Canvas, float]:
    """A wall of cards, as large as they fit. With enough of them, the fastest takes four places."""
    fastest = game.fastest() if len(game.drawn) > 1 else None
    large = fastest[0] if fastest and len(game.drawn) > 4 else None
    rest = [entry for entry in game.drawn if entry is not large]
    places = len(rest) + (4 if large else 0)
    across = max(3 if large else 1, math.ceil(math.sqrt(places * _CARD_SHAPE * _INNER / room)))
    across = max(across, min(2, places))
    while (down := math.ceil(places / across)) * _CARD_SHAPE * _INNER / across > room + 1:
        across += 1
    width = min(_INNER / across, 800)
    height = width * _CARD_SHAPE
    wall, rng = Canvas(WIDTH, down * height + 40, typeface), random.Random(places)

    def lay(entry: Entry, column: float, row: int, span: int) -> None:
        label = ""
        if fastest and entry is fastest[0]:
            label = game.say("fastest", seconds=fastest[1])
        card = _card(game, entry, typeface, width * (span - 0.07), height * (span - 0.07), label)
        x = WIDTH / 2 + (column + span / 2 - across / 2) * width
        wall.lay(card, complex(x, 20 + (row + span / 2) * height), rng.uniform(-2.2, 2.2) / span)

    spots = [divmod(at, across) for at in range(places + across)]
    spots = [(row, column) for row, column in spots if not (large and row < 2 and column < 2)]
    for entry, (row, column) in zip(rest, spots, strict=False):
        short = -places % across if row == down - 1 and not (large and row < 2) else 0
        lay(entry, column + short / 2, row, 1)
    if large:
        lay(large, 0, 0, 2)
    return wall, down * height


def _card(
    game: Game, entry: Entry, typeface: Typeface, width: float, height: float, label: str
) -> Canvas:
    card, roomy = Canvas(width + 4, height + 4, typeface), width > 170
    card.rounded((2, 2, width, height), width / 22, CREAM)
    size, top = min(width / 7, 26 + width / 24), 0.07 * height
    if label:
        text = min(width / 15, 30)
        ribbon: Box = (width * 0.06, height * 0.04, width * 0.88 + 4, text * 1.7)
        card.rounded(ribbon, text, SAND)
        card.text(label, (ribbon[0] + 8, ribbon[1], ribbon[2] - 16, ribbon[3]), text, NIGHT)
        top += text * 1.7
    y = height - size * (2.35 if roomy else 1.45)
    card.drawing(final_strokes(entry.drawing), (width * 0.1, top, width * 0.8, y - top - size / 4))
    colour = "#c23a2c" if game.verdict(entry) in ("missed", "foul") else NIGHT
    card.text(
        entry.word, (width * 0.04 + 2, y, width * 0.92, size * 1.3), size, colour, weight="Black"
    )
    if roomy:
        box = (width * 0.04 + 2, y + size * 1.2, width * 0.92, size * 0.85)
        card.text(credit_line(game, entry), box, size * 0.58, LINE, weight="Semibold")
    return card


def credit_line(game: Game, entry: Entry) -> str:
    verdict = game.verdict(entry)
    if verdict == "beaten":
        return entry.artist
    if verdict in ("foul", "tie", "not_counted"):
        return f"{entry.artist} ({game.say(verdict)})"
    return f"{entry.artist} → {entry.guesser or game.say('by_nobody')}"


def _words(
    words: Sequence[Played], typeface: Typeface, room: float, largest: int
) -> tuple[Canvas, float]:
    """Words that have no drawing, as large as they fit. Those that were missed are red."""
    for size in range(largest, _SMALLEST_WORD - 1, -3):
        lines: list[list[tuple[str, float, bool]]] = [[]]
        for word in words:
            width = min(_INNER, typeface.width(word.word[:40], size) + size * 1.3)
            if sum(each[1] for each in lines[-1]) + width > _INNER:
                lines.append([])
            lines[-1].append((word.word, width, was_guessed(word)))
        if len(lines) * size * 1.8 <= room:
            break
    pitch = size * 1.8
    lines = lines[: max(0, int(room // pitch))] if words else []
    wall = Canvas(WIDTH, len(lines) * pitch, typeface)
    for row, line in enumerate(lines):
        x = (WIDTH - sum(each[1] for each in line)) / 2
        for text, width, guessed in line:
            box = (x + size * 0.12, row * pitch + size * 0.12, width - size * 0.24, size * 1.56)
            wall.rounded(box, size * 0.4, MINT if guessed else PANEL)
            wall.text(
                text, (box[0] + 4, box[1], box[2] - 8, box[3]), size, NIGHT if guessed else CORAL
            )
            x += width
    return wall, len(lines) * pitch
