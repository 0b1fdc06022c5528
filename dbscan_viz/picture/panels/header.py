"""The headline and its reason."""

from functools import reduce

from ...story.narration import Caption
from .. import fonts
from ..box import Box
from ..layouts import Layout
from ..marks import Label, Mark, Shape
from ..shapes import Pen
from ..theme import HIGHLIGHT, INK, MUTED, Color

LEADING = 1.22


def header(caption: Caption, layout: Layout) -> list[Mark]:
    """The caption, in the layout's header. A hint takes the reason's place, on a band that catches the eye."""
    box = layout.header
    split = box.top + 1.36 * layout.headline
    headline = paragraph(caption.headline, box._replace(bottom=split), layout.headline, layout, INK, "bold")
    if not caption.hint:
        return [*headline, *paragraph(caption.reason, box._replace(top=split), layout.body, layout, MUTED)]
    lines = paragraph(
        caption.hint, box._replace(top=split, left=box.left + 6, right=box.right - 6), layout.body, layout
    )
    band = reduce(Box.joined, (line.box for line in lines)).grown(2)
    return [*headline, Shape("rounded", band._replace(left=box.left, right=band.right + 4), Pen(HIGHLIGHT)), *lines]


def paragraph(
    text: str, box: Box, size: float, layout: Layout, color: Color = INK, face: fonts.Face = "plain"
) -> list[Label]:
    """Text that stays in its box: it wraps if there is room, then shrinks, and only then is cut."""
    first = box.top + min(box.height, 1.5 * size) / 2
    while True:
        lines = fonts.wrapped(text, size, box.width, face)
        room = max(1, int(box.height / (LEADING * size)))
        if len(lines) <= room or size - 1 < layout.least:
            break
        size -= 1
    if len(lines) > room:
        lines[room - 1 :] = [fonts.clipped(" ".join(lines[room - 1 :]), size, box.width, face)]
    first = min(first, box.bottom - (len(lines) - 0.5) * LEADING * size)
    return [Label(line, box.left, first + row * LEADING * size, size, color, face) for row, line in enumerate(lines)]


def title(text: str, box: Box, layout: Layout) -> Label:
    """A panel's name, in its top left corner."""
    return Label(text, box.left, box.top + 0.75 * layout.small, layout.small, MUTED, "bold")
