"""Plays the table unit's sounds without ever waiting for one to finish."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.play.kit import Kit

END_HZ = 880
START_HZ = 1319

# Pitch in Hz (0 is a rest), then length in ms, and so on.
TUNES: "dict[str, tuple[int, ...]]" = {
    "click": (2093, 12),
    "refuse": (330, 70, 0, 40, 330, 70),
    "start": (START_HZ, 90, 1760, 140),
    "tick": (2637, 35),
    "end": (END_HZ, 350, 0, 60, 698, 350, 0, 60, 523, 600),
    "guess": (1760, 40, 0, 30, 2093, 60),
    "stop": (1568, 110),
    "guessed": (1047, 90, 1397, 90, 1568, 90, 2093, 220),
    "missed": (587, 160, 440, 280),
    "foul": (2349, 70, 2093, 70, 2349, 70, 2093, 200),
    "tie": (1175, 120, 0, 60, 1175, 120),
    "all_play": (784, 110, 1047, 110, 784, 110, 1047, 110, 1568, 300),
    "roll": (1400, 14, 0, 60, 1100, 14, 0, 80, 1500, 14, 0, 110, 1200, 14, 0, 150, 1700, 20),
    "knock": (600, 12),
    "rattle": (1400, 10, 0, 25, 1000, 10, 0, 35, 1650, 10, 0, 20),
    "win": (1047, 130, 1397, 130, 1568, 130, 2093, 260, 0, 50, 1568, 130, 2093, 480),
    "warn": (988, 120, 0, 80, 740, 240),
}
# On a board with a synthesizer: semitones that join a tune's last note, or None for knocks.
_CHORDS: "dict[str, tuple[int, ...] | None]" = {
    "start": (-5, -8),
    "end": (-3, -7),
    "guessed": (-5, -8),
    "missed": (-4, -7),
    "all_play": (-3, -7),
    "win": (-5, -8),
    "roll": None,
    "knock": None,
    "rattle": None,
}
_SYNTHESIZER_LAG_MS = 70


class Speaker:
    def __init__(self, board: "Board", kit: "Kit") -> None:
        self._board = board
        self._kit = kit
        self.tune: tuple[int, ...] = ()
        self._at = 0
        self._note_due = 0
        self.delay_ms = board.play_ms  # from asking for a sound to its start
        # The two signals of a clock are ready beforehand, so that working them out delays neither.
        self._scores: dict[str, object] = {}
        for sound in ("start", "end"):
            self._score(sound, TUNES[sound])

    @property
    def silent(self) -> bool:
        return not self.tune

    def step(self, now: int, sounded: "Callable[[str, int], None]") -> int:
        """Starts the newest sound, which cuts short any other. Returns when to call again."""
        sounds = self._kit.sounds
        if sounds:
            newest = "end" if "end" in sounds else sounds[-1]
            sounds.clear()
            self._begin(newest, now)
            sounded(newest, now)
        elif self.tune and now >= self._note_due:
            self._next_note(now)
        self._kit.status.sounding = bool(self.tune)
        return self._note_due if self.tune else now + 1000

    def _begin(self, sound: str, now: int) -> None:
        volume = self._kit.settings["sound"]
        tune = TUNES.get(sound, sound) if volume else ()  # a game may give a tune of its own
        assert isinstance(tune, tuple), f"no sound is called {sound}"
        self._board.volume, self.tune = volume or 1, tune
        score = tune and self._score(sound, tune)
        if score:
            self._board.play(score)
            self._at, self._note_due = len(tune), now + _SYNTHESIZER_LAG_MS
            for at in range(1, len(tune), 2):
                self._note_due += tune[at]
        else:
            self._at = 0
            self._next_note(now)

    def _score(self, sound: str, tune: "tuple[int, ...]") -> object:
        if sound not in self._scores:
            self._scores[sound] = self._board.score(tune, _CHORDS.get(sound, ()))
        return self._scores[sound]

    def _next_note(self, now: int) -> None:
        if self._at == len(self.tune):
            self.tune = ()
            self._board.tone(0)
        else:
            self._board.tone(self.tune[self._at])
            self._note_due = now + self.tune[self._at + 1]
            self._at += 2
