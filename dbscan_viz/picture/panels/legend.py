"""What each look means, and how many points have it."""

from ...algorithm.trace import Role, Trace
from ...story.words import Words
from .. import fonts
from ..box import Box
from ..layouts import Layout
from ..marks import Label, Mark, Shape
from ..plot.style import BADGES, Style
from ..theme import INK, MUTED
from .header import title

_ROLES = (Role.CORE, Role.BORDER, Role.NOISE, Role.WAITING, Role.UNMARKED, Role.MARKED)


class Legend:
    """A grid of looks, in two columns if the box is wide."""

    def __init__(
        self, trace: Trace, style: Style, box: Box, layout: Layout, words: Words, finished: bool = False
    ) -> None:
        self._trace = trace
        entries: list[Role | str] = [*_ROLES[: 3 if finished else None], *BADGES]
        columns = 2 if box.width > 20 * layout.body else 1
        top = box.top + 1.7 * layout.small * (columns > 1)
        pitch = (box.bottom - top) / (len(entries) / columns)
        size = max(layout.least, (0.85 if trace.count < 10_000 else 0.75) * layout.body)
        sample = style.enlarged(0.36 * pitch)
        self._fixed: list[Mark] = [title(words("title.points"), box, layout)] if columns > 1 else []
        self._counts: dict[Role, Label] = {}
        for place, entry in enumerate(entries):
            row, column = divmod(place, columns)
            x, y = box.left + 0.47 * box.width * column + pitch / 2, top + (row + 0.5) * pitch
            role = entry if isinstance(entry, Role) else Role.BORDER
            text = words(f"role.{role.name.lower()}" if isinstance(entry, Role) else f"badge.{entry}")
            label = Label(text, x + 0.72 * pitch, y, size)
            self._fixed += [Shape.of(sample.glyph(role, MUTED), x, y), label]
            if isinstance(entry, Role):
                self._counts[role] = label._replace(x=label.x + fonts.width(f"{text} ", size), face="bold")
            else:
                glyph, (right, down) = sample.badge(entry, INK)
                self._fixed.append(Shape.of(glyph, x + right, y + down))

    def marks(self, step: int) -> list[Mark]:
        counts = self._trace.role_counts(step)
        return [
            *self._fixed,
            *(label._replace(text=f"{counts[role]:,}") for role, label in self._counts.items()),
        ]
