"""`Sheet`: one word's drawing, of which the pad and the table unit each have a copy.

Copies are compared by size and checksum, never by what was sent, so any difference is found and
repaired, whichever unit restarted.
"""

from sketchglass.link.messages import CHUNK, INK
from sketchglass.store.drawing import Drawing, DrawingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.channel import Channel

NO_SHEET = 0xFFFFFF
KEPT_SHEETS = 3  # the present one, and earlier ones whose last strokes may still be under way


class Sheet:
    """One unit's copy of a word's drawing, and how much of it the other unit has.

    `id` is the word's number plus, from bit 16, a count that tells two uses of that number apart.
    """

    def __init__(self, sheet_id: int) -> None:
        self.id = sheet_id
        self.drawing = Drawing()
        self.their_size = 0  # -1 while the other copy is known to differ
        # On the table unit: when the pad was first and last meant to take ink for it.
        self.began_at: "int | None" = None
        self.ended_at = 0
        self.place = 0  # on the table unit: as in `PadState`

    @property
    def number(self) -> int:
        return self.id & 0xFFFF

    @property
    def agreed(self) -> bool:
        return self.their_size == self.drawing.size

    def summary(self) -> "tuple[int, int, int]":
        size = self.drawing.size
        return self.id, size, self.drawing.checksum(size)

    def starts_with(self, size: int, checksum: int) -> bool:
        return size <= self.drawing.size and self.drawing.checksum(size) == checksum

    def send(self, channel: "Channel", offset: int) -> None:
        drawing = self.drawing
        offset = min(max(offset, 0), drawing.size)
        numbers = (self.id, offset, drawing.checksum(offset), drawing.size)
        channel.send(INK, numbers, drawing.read(offset, CHUNK))

    def take(self, numbers: "tuple[int, ...]", events: bytes) -> bool:
        """Applies an INK message, if it continues this copy."""
        _, offset, checksum, size = numbers
        if not self.starts_with(offset, checksum):
            return False
        try:
            self.drawing.write(offset, events)
        except DrawingError:
            return False
        self.their_size = size
        return True


def find(sheets: "list[Sheet]", sheet_id: int) -> "Sheet | None":
    for sheet in sheets:
        if sheet.id == sheet_id:
            return sheet
    return None


def put_first(sheets: "list[Sheet]", sheet: Sheet, most: int = KEPT_SHEETS) -> "list[Sheet]":
    return ([sheet] + [other for other in sheets if other.number != sheet.number])[:most]
