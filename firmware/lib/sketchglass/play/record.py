"""The save record: tagged sections of numbers. docs/formats/save.md describes them."""

from sketchglass.play.dealer import Dealer
from sketchglass.play.numbers import Reader, pack
from sketchglass.play.settings import Settings
from sketchglass.store.journal import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit

SETTINGS, KNOWN_DECKS, USED_WORDS, GAME, WORDS, SET_ASIDE = range(1, 7)
_LONGEST = 0xFFFF
_V1_MOMENT_SIZE = 13
_V1_DIFFICULTY, _SECOND_DIFFICULTY = 13, 21  # setting slots: once, one served every game


def encode(kit: "Kit", match: "Match | None", now: int) -> bytes:
    record = _pack(kit, match, now)
    while len(record) > LIMIT and match and match.shed():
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
    numbers = []
    for tag, section in sections:
        numbers += [tag, len(section)] + section
    return pack(numbers)


def decode(kit: "Kit", record: bytes) -> "Match | None":
    """Fills `kit` and returns the game. Raises ValueError, and then leaves `kit` as it was."""
    reader = Reader(record)
    sections = _version_1(reader) if record[0] == 1 else _sections(reader)
    settings, dealer, match = Settings(kit.games), Dealer(), None
    settings.read(Reader(sections.get(SETTINGS, [])))
    if USED_WORDS in sections:
        dealer.read(Reader(sections[USED_WORDS]))
    if GAME in sections:
        reader = Reader(sections[GAME])
        match = kit.find_game(reader.take()).load().MATCH(kit, reader.take(), reader.take_list(32))
        match.read(reader)
        match.words.read(Reader(sections.get(WORDS, [])))
        match.set_aside = sections.get(SET_ASIDE, [])
    kit.settings, kit.known_decks, kit.dealer = settings, sections.get(KNOWN_DECKS, []), dealer
    return match


def _sections(reader: Reader) -> "dict[int, list[int]]":
    sections = {}
    while reader.more:
        tag = reader.take()
        sections[tag] = reader.take_list(_LONGEST)
    return sections


def _version_1(reader: Reader) -> "dict[int, list[int]]":
    """The same numbers in a fixed order, without tags."""

    def counted() -> "list[int]":
        numbers = reader.take_list(255)
        return [len(numbers)] + numbers

    values = reader.take_list(255)
    sections = {SETTINGS: [number for pair in enumerate(values) for number in pair]}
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
    return sections
