"""The save record: settings, used words, and the game with its undo steps."""

from sketchglass.play.dealer import Dealer
from sketchglass.play.forehead import ForeheadMatch
from sketchglass.play.numbers import Reader, pack
from sketchglass.play.settings import Settings
from sketchglass.play.teams import TeamsMatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.match import Match

_MATCHES = (ForeheadMatch, TeamsMatch)


def encode(kit: "Kit", match: "Match | None", now: int) -> bytes:
    numbers = kit.settings.numbers() + [len(kit.known_decks)] + kit.known_decks
    numbers += kit.dealer.numbers()
    if match is None:
        return pack(numbers + [0])
    return pack(numbers + [1 if match.GAME == "forehead" else 2] + match.numbers(now))


def decode(kit: "Kit", record: bytes) -> "Match | None":
    """Fills `kit` and returns the game. Raises ValueError, and then leaves `kit` as it was."""
    reader = Reader(record)
    settings, dealer, match = Settings(), Dealer(), None
    settings.read(reader)
    known_decks = reader.take_list(255)
    dealer.read(reader)
    game = reader.take(len(_MATCHES))
    if game:
        match = _MATCHES[game - 1](kit, reader.take(), reader.take_list(16))
        match.read(reader)
    kit.settings, kit.known_decks, kit.dealer = settings, known_decks, dealer
    return match
