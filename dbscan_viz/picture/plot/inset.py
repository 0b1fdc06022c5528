"""A magnified view of the current circle, for when it is too small to count in."""

import math

import numpy as np

from ...data.points import Floats, Ints
from ...story.words import Words
from ..box import Box
from ..marks import Dots, Label, Lines, Mark, Shape
from ..shapes import Pen
from ..theme import GRAY, INK, MUTED, PAPER
from .circle import circle, ring, spokes
from .points import glyph_groups
from .stage import Stage


class Inset:
    """A square in a corner that the points leave free."""

    def __init__(self, stage: Stage, box: Box, words: Words) -> None:
        self._stage, size = stage, stage.layout.small
        self._box = box.grown(-5)
        self._field = self._box.grown(-2)._replace(bottom=self._box.bottom - 1.5 * size)
        self._reach = 0.44 * self._field.height
        self._zoom = self._reach / stage.run.eps
        crowd = float(np.quantile(stage.trace.sizes, 0.75)) + 1
        self._style = stage.style.enlarged(round(min(6.0, max(1.0, 0.45 * self._reach / math.sqrt(crowd))), 1))
        times = self._reach / stage.reach
        text = words("inset", times=f"{times:.2g}" if not 10 <= times < 1e5 else f"{times:,.0f}")
        self._fixed: list[Mark] = [
            Shape("square", self._box, Pen(PAPER, GRAY, 1.2)),
            Label(text, self._box.left + size / 2, self._box.bottom - 0.85 * size, size, MUTED),
        ]
        field, tip = self._field, np.array([self._field.x + self._reach, self._field.y])
        tails = np.array([(field.x, field.y), tip - (8, 4), tip - (8, -4)])
        self._radius: list[Mark] = [Lines.between(tip, tails, Pen(None, INK, 1.4))]
        key = Label("→ eps", self._box.right - size / 2, self._box.bottom - 0.85 * size, size, align="right")
        if not key.box.touches(self._fixed[-1].box):
            self._radius.append(key)

    def marks(self, point: int, neighbors: Ints | None, step: int) -> list[Mark]:
        """The view around `point`, with its circle if `neighbors` are given."""
        stage, field, style = self._stage, self._field, self._style
        x, y = stage.plane[point]
        span = field.grown(style.radius)
        rows = np.flatnonzero(Box.around(x, y, span.width / self._zoom, span.height / self._zoom).holds(stage.plane))
        xy = self._magnified(point, rows)
        dots = [Dots(places.tobytes(), glyph, field) for glyph, places in glyph_groups(stage, style, rows, xy, step)]
        marks = [*self._fixed, *dots]
        if neighbors is not None:
            lines = spokes(field.x, field.y, self._magnified(point, neighbors), style)
            marks = [*self._fixed, *lines, *dots, *self._radius]
            marks.append(circle(field.x, field.y, self._reach, stage.run.settings.metric, 3))
        return [*marks, ring(field.x, field.y, style)]

    def _magnified(self, point: int, rows: Ints) -> Floats:
        plane = self._stage.plane
        return np.asarray((plane[rows] - plane[point]) * (self._zoom, -self._zoom) + (self._field.x, self._field.y))
