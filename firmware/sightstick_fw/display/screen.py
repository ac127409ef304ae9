"""Text on the 128 x 64 OLED. Only the rows that change are drawn and sent."""

from ..compat import const, micropython, ptr8
from .font import GLYPHS, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers.oled import Oled

ROWS = const(8)
COLUMNS = const(21)
HEADLINE_COLUMNS = const(10)
ROW_BYTES = const(128)
# A row is plain text, or the upper or lower half of a headline.
PLAIN, UPPER_HALF, LOWER_HALF = 0, 1, 2
_BLANK = (PLAIN, "")


class Screen:
    def __init__(self, oled: "Oled") -> None:
        self._oled = oled
        self._page: tuple[object, ...] = ()
        self.rows = [(PLAIN, "\0")] * ROWS  # unlike any text, so that the first page draws every row

    def show(self, title: str, *lines: str, headline: str = "", prompt: str = "") -> None:
        """A title row, a double-size headline, wrapped lines, and at the bottom what to do next."""
        page = (title, lines, headline, prompt)
        if page == self._page:
            return
        self._page = page
        rows = [(PLAIN, printable(title)[:COLUMNS])]
        if headline:
            large = printable(headline)[:HEADLINE_COLUMNS]
            rows += [(UPPER_HALF, large), (LOWER_HALF, large)]
        for line in lines:
            rows += _wrap(line)
        foot = _wrap(prompt)[: ROWS - 1] if prompt else []
        rows = (rows + [_BLANK] * ROWS)[: ROWS - len(foot)] + foot
        for index in range(ROWS):
            if rows[index] != self.rows[index]:
                half, text = rows[index]
                draw_row(self._oled.buffer, index, text.encode(), len(text), half, GLYPHS)
                self._oled.touch(index)
        self.rows = rows


def _wrap(text: str) -> "list[tuple[int, str]]":
    rows = []
    for line in printable(text).split("\n"):
        while len(line) > COLUMNS:
            space = line.rfind(" ", 1, COLUMNS + 1)
            cut = space if space > 0 else COLUMNS
            rows.append((PLAIN, line[:cut]))
            line = line[cut:].lstrip()
        rows.append((PLAIN, line))
    return rows


@micropython.viper
def draw_row(buffer: ptr8, row: int, text: ptr8, length: int, half: int, glyphs: ptr8) -> int:
    at = row * ROW_BYTES
    end = at + ROW_BYTES
    for index in range(length):
        glyph = (text[index] & 127) - 32
        if glyph < 0:
            glyph = 0
        for column in range(6):
            bits = glyphs[glyph * 5 + column] if column < 5 else 0
            if half:
                # Spread four pixels over eight, and draw the column twice.
                bits = (bits >> (half - 1) * 4) & 15
                bits = (bits | bits << 2) & 0x33
                bits = ((bits | bits << 1) & 0x55) * 3
                buffer[at] = bits
                at += 1
            buffer[at] = bits
            at += 1
    while at < end:
        buffer[at] = 0
        at += 1
    return 0  # viper cannot be annotated `-> None`
