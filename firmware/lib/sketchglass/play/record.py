"""The save record: tagged sections of numbers. docs/formats/save.md describes them."""

from sketchglass.play.dealer import Dealer
from sketchglass.play.moment import VERDICT
from sketchglass.play.numbers import Reader, SaveError, pack
from sketchglass.play.settings import EACH_WORD_ONCE, Settings
from sketchglass.store.journal import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit

SETTINGS, KNOWN_DECKS, USED_WORDS, GAME, WORDS, SET_ASIDE, LENGTH = range(1, 8)
_V1_MOMENT_SIZE = 13
# Setting slots; at first, one difficulty served every game.
_V1_DIFFICULTY, _SECOND_DIFFICULTY = 13, 21


def encode(kit: "Kit", match: "Match | None", now: int) -> bytes:
    """Makes the record. If it is too big, the oldest undo steps go, and then used words."""
    record = _pack(kit, match, now)
    while len(record) > LIMIT:
        if not ((match and match.shed()) or kit.dealer.shed()):
            raise SaveError(f"the game's state does not fit a save of {LIMIT} bytes")
        record = _pack(kit, match, now)
    return record


def _pack(kit: "Kit", match: "Match | None", now: int) -> bytes:
    sections = [
        (SETTINGS, kit.settings.numbers()),
        (KNOWN_DECKS, kit.known_decks),
        (USED_WORDS, kit.dealer.numbers()),
    ]
    if match is not None:
        sections.append((GAME, [kit.find_game(match.GAME).save_code] + match.numbers(now)))
        sections.append((WORDS, match.words.numbers()))
        if match.set_aside:
            sections.append((SET_ASIDE, match.set_aside))
        if match.limit:
            sections.append((LENGTH, [match.played_ms, match.words.left or 0]))
    numbers: list[int] = []
    for tag, section in sections:
        numbers += (tag, len(section))
        numbers += section
    return pack(numbers)


def decode(kit: "Kit", record: bytes, lost: "list[int] | None" = None) -> "Match | None":
    """Fills `kit` from the record, and returns the saved game.

    If a section is unreadable, it raises ValueError and leaves `kit` as it was. Given `lost`, it
    instead appends that section's tag and reads the others. A wrong checksum always raises.
    """
    reader = Reader(record)
    sections: dict[int, list[int]] = {}
    settings, dealer, match = Settings(kit.games), Dealer(), None
    for tag in (0, SETTINGS, USED_WORDS, GAME, WORDS):
        part = Reader(sections.get(tag, []))
        try:
            if not tag:
                (_version_1 if record[0] == 1 else _sections)(reader, sections)
            elif tag == SETTINGS:
                settings.read(part)
            elif tag == USED_WORDS and tag in sections:
                dealer.read(part)
            elif tag == GAME and tag in sections:
                game = kit.find_game(part.take()).load().MATCH(kit, part.take(), part.take_list())
                game.read(part)
                match = game
            elif tag == WORDS and match:
                match.words.read(part)
                aside = sections.get(SET_ASIDE, [])
                match.set_aside = aside if len(aside) > 8 and aside[7] <= VERDICT else []
                match.played_ms, left = (sections.get(LENGTH, []) + [0, 0])[:2]
                match.words.left = left if match.limit == EACH_WORD_ONCE else None
        except (ValueError, LookupError) as error:
            if lost is None:
                raise error if isinstance(error, ValueError) else SaveError("a game is cut short")
            lost.append(tag or GAME)  # the game's sections come last
    kit.settings, kit.known_decks, kit.dealer = settings, sections.get(KNOWN_DECKS, []), dealer
    return match


def _sections(reader: Reader, sections: "dict[int, list[int]]") -> None:
    while reader.more:
        tag = reader.take()
        sections[tag] = reader.take_list()


def _version_1(reader: Reader, sections: "dict[int, list[int]]") -> None:
    """Reads a record of version 1, which has the same numbers in a fixed order without tags."""

    def counted() -> "list[int]":
        numbers = reader.take_list(255)
        return [len(numbers)] + numbers

    values = reader.take_list(255)
    sections[SETTINGS] = [number for pair in enumerate(values) for number in pair]
    if any(values[_V1_DIFFICULTY : _V1_DIFFICULTY + 1]):
        sections[SETTINGS] += [_SECOND_DIFFICULTY, values[_V1_DIFFICULTY]]
    sections[KNOWN_DECKS] = reader.take_list(255)
    used = sections[USED_WORDS] = [reader.take(8)]
    for _ in range(used[0]):
        used += [reader.take(), reader.take()] + counted()
    code = reader.take()
    if code:
        game = sections[GAME] = [code, reader.take()] + counted()
        sections[WORDS] = [reader.take(), reader.take()]
        game += [reader.take(), _V1_MOMENT_SIZE]
        while reader.more:
            game.append(reader.take())
