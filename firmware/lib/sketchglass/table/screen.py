"""What the loop needs of a display and its controls."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from sketchglass.play.view import View

    class Screen(Protocol):
        finished: int  # one more than the presses taken, when their screen was last whole
        meanwhile: "Callable[[], object]"  # for a screen to call while it paints for long

        @property
        def used_at(self) -> int:
            """When somebody last touched the unit."""

        @property
        def settled(self) -> bool:
            """The last view given to `draw` is wholly on the glass."""

        @property
        def painted(self) -> bool:
            """The processor's part of that is done."""

        @property
        def ready(self) -> bool:
            """A press now would act on the evening's present view."""

        def read(self, now: int) -> int:
            """Turns input into actions. Returns when to read again."""

        def sounded(self, sound: str, now: int) -> None:
            """A sound is starting, or would be if it were not muted."""

        def draw(self, view: View, now: int, dimmed: bool) -> int:
            """Does a slice of drawing. Returns when to draw again."""
