"""Decides which storage slots a picture gets. It reads and writes nothing."""

FIRST_SLOT = 2  # slot 0 is the pairing's, and slot 1 lists the kept games
# A drawing gets this fraction of the slots that are left, so that a long game fits whole.
_SHARE, _FEWEST_PARTS, _MOST_PARTS = 24, 2, 8


class Record:
    """Where one picture is stored.

    `serial` counts writes, `game` is the game's seed, `place` counts games, `number` is the word's.
    """

    def __init__(self, serial: int, game: int, place: int, number: int, parts: int) -> None:
        self.serial, self.game = serial, game
        self.place, self.number = place, number
        self.slots = [0] * parts


class SlotMap:
    """The stored pictures and the games that are kept, on a shelf with `size` writable slots."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.records: list[Record] = []  # oldest first
        self.kept_games: list[int] = []

    def free(self) -> "list[int]":
        taken = bytearray(self.size)
        for record in self.records if taken else ():
            for slot in record.slots:
                taken[slot] = 1
        return [slot for slot in range(FIRST_SLOT, self.size) if not taken[slot]]

    def of_game(self, game: int) -> "list[Record]":
        return [record for record in self.records if record.game == game]

    def share(self, game: int, drawings: int = 1) -> int:
        """The most slots that each of the next word's drawings should take."""
        parts = min(_MOST_PARTS, self.left(game) // _SHARE)
        return max(_FEWEST_PARTS, parts) if drawings <= 1 else max(1, -(-parts // drawings))

    def left(self, game: int) -> int:
        """How many slots belong neither to this game nor to a kept one."""
        held = [r for r in self.records if r.game == game or r.game in self.kept_games]
        return self.size - sum(len(record.slots) for record in held)

    def oldest_kept(self, game: int) -> "list[Record]":
        """The pictures of the oldest kept game other than this one, if there is any."""
        kept = [r for r in self.records if r.game != game and r.game in self.kept_games]
        return self.of_game(min(kept, key=lambda r: r.place).game) if kept and self.size else []

    def take(self, count: int, game: int, open_game: int = -1) -> "list[int]":
        """Allocates slots: free ones, then those of the oldest other game that is neither kept nor
        open. [] if too few.
        """
        slots, spared = self.free(), self.kept_games + [game, open_game]
        victims: list[Record] = []
        rest = [r for r in self.records if r.game not in spared]
        while len(slots) < count:
            if not (rest and self.size):
                return []
            victims.append(min(rest, key=lambda record: record.place))
            rest.remove(victims[-1])
            slots += victims[-1].slots
        self.records = [record for record in self.records if record not in victims]
        return slots[:count]
