"""The pseudocode, with the current line lit."""

from ...story.words import Words
from ..box import Box
from ..layouts import Layout
from ..marks import Label, Mark, Shape
from ..shapes import Pen
from ..theme import HIGHLIGHT, INK, MUTED
from .header import title


class Code:
    """The lines never move; only the light does."""

    def __init__(self, box: Box, layout: Layout, words: Words) -> None:
        lines = words.section("code.")
        top = box.top + 1.8 * layout.small
        pitch = min((box.bottom - top) / len(lines), 1.6 * layout.body)
        self._title = title(words("title.code"), box, layout)
        self._plain: dict[str, Label] = {}
        self._lit: dict[str, list[Mark]] = {}
        for row, (key, text) in enumerate(lines.items()):
            y = top + (row + 0.5) * pitch
            label = self._plain[key] = Label(text, box.left + 9, y, 0.9 * layout.body, MUTED, "mono")
            band = Box(box.left - 6, y - pitch / 2, box.right, y + pitch / 2)
            self._lit[key] = [
                Shape("square", band, Pen(HIGHLIGHT)),
                Shape("square", band._replace(right=band.left + 4), Pen(INK)),
                label._replace(color=INK, face="mono bold"),
            ]

    def marks(self, line: str | None) -> list[Mark]:
        others = [label for key, label in self._plain.items() if key != line]
        return [self._title, *(self._lit[line] if line else ()), *others]
