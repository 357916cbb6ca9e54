"""Deals the words of Beat the Glass, which are those that its guesser knows."""

from sketchglass.guesser import words
from sketchglass.loader import load
from sketchglass.play.words import Words
from sketchglass.store.deck import Term

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.guesser.caller import Caller
    from sketchglass.play.view import View


class _Pack:
    """Stands in for a deck, with only what the dealer needs to deal without repeats."""

    id = words.names_checksum()
    groups = ((None, None, 0, words.COUNT),)
    played = (0,)


class GlassWords(Words):
    caller: "Caller | None" = None
    _problem = ""  # the key of the text that says why the guesser did not load

    @property
    def ready(self) -> bool:
        """Whether the guesser is loaded.

        The first call loads it, so other games never pay for that.
        """
        if self.caller is None:
            try:
                model = load("sketchglass.guesser.model").Model()
                self.caller = load("sketchglass.guesser.caller").Caller(model)
            except (ImportError, MemoryError, OSError, ValueError) as error:
                self._problem = "glass_memory" if isinstance(error, MemoryError) else "glass_broken"
                return False
        return True

    def deal(self, category: "str | None", seed: int, number: int) -> "tuple[int, bool]":
        pack: Any = _Pack
        return self.kit.dealer.deal(pack, [0], seed, number)

    def name(self, word: int) -> str:
        return words.name(word, self.kit.language) if word < words.COUNT else "…"

    def card(self, word: int) -> "Term | None":
        return Term(self.name(word), "", None, None, False) if word < words.COUNT else None

    def offer(self, view: "View") -> bool:
        if self.ready:
            return True
        view.title, view.hint = self.kit.say("glass"), ""
        view.notices.append(self.kit.say(self._problem))
        return False
