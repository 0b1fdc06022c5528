"""The plot's parts, stacked in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...algorithm.trace import Kind
from ...story.words import short
from .. import fonts
from ..layouts import View
from ..marks import Label, Layer, Lines, Mark, Moment, Shape
from ..shapes import Pen
from ..theme import INK, PAPER
from .circle import circle, radius_arrow, ring, spokes
from .inset import Inset
from .numbers import cluster_numbers
from .placer import Placer
from .points import Cloud, NamedPoints
from .stage import Stage
from .style import MOST_NAMED
from .territory import territory
from .tree import MOST_WITH_TREE, Tree

_CIRCLED = (Kind.CIRCLE, Kind.NOISE, Kind.START, Kind.EXTEND)
_DIAGONALS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])


class Focus(NamedTuple):
    """The point that is singled out, or -1, and how much is drawn around it."""

    point: int = -1
    circled: bool = False
    spokes: bool = True


class Plot:
    """One run's points on a stage. Without `ground`, it leaves out the territories and the tree."""

    def __init__(self, stage: Stage, view: View, ground: bool = True) -> None:
        self.stage, count, corner = stage, stage.trace.count, stage.framing.corner
        self.style, self.colors = stage.style, stage.colors
        self._placer = Placer(stage.box, stage.xy, stage.style.radius)
        self._placer.taken += [corner] if corner else []
        self._inset = Inset(stage, corner, view.words) if corner else None
        self._named = NamedPoints(stage, self._placer) if count <= MOST_NAMED else None
        self._cloud = Cloud(stage)
        self._numbers = cluster_numbers(stage, self._placer, view.words)
        self._ground: list[Layer] = [territory(stage, view.scale)] if ground else []
        self._ground += [Tree(stage)] * (ground and count <= MOST_WITH_TREE)

    def marks(
        self,
        step: int,
        focus: Focus | None = None,
        behind: Sequence[Mark] = (),
        pointers: Sequence[Mark] = (),
        named: Sequence[int] = (),
    ) -> list[Mark]:
        """The plot at a step, with the step's own focus unless another is given, and anything to be added."""
        stage, trace, few = self.stage, self.stage.trace, self._named
        if focus is None:
            focus = Focus(trace.points.item(step), trace.kind(step) in _CIRCLED) if step < trace.last else Focus()
        names = few.names(step) if few else {}
        points: list[Mark] = few.markers(step) if few else [Moment(self._cloud, step)]
        under: list[Mark] = [*(Moment(layer, step) for layer in self._ground), *stage.framing.axes, *behind]
        over: list[Mark] = [mark for point in named if point not in names for mark in self._name_tag(point, 0)]
        # A few large markers lie on top of the circle and the tags; a cloud would bury them.
        lines = under if few else points
        lines += [mark for start, marks in self._numbers if start <= step for mark in marks]
        lines += pointers
        if (point := focus.point) < 0:
            return [*under, *points, *names.values(), *over]

        (x, y), metric = stage.at(point), stage.run.settings.metric
        neighbors = stage.run.problem.neighborhoods[point] if focus.circled else None
        if neighbors is not None:
            neighbors = neighbors if focus.spokes else neighbors[:0]
            lines.append(circle(x, y, stage.reach, metric, 0.24 * stage.layout.marker))
            if not self._inset:
                arrow, label = radius_arrow(x, y, stage.reach, metric, self._placer, stage.layout)
                under += spokes(x, y, stage.xy[neighbors], stage.style)
                lines += arrow
                over += label
        (under if stage.style.name_size else points).append(ring(x, y, stage.style))
        if point not in names:
            over += self._name_tag(point, stage.reach if focus.circled and self._inset else 0)
        if self._inset:
            over += self._inset.marks(point, neighbors, step)
        return [*under, *points, *names.values(), *over]

    def _name_tag(self, point: int, reach: float) -> list[Mark]:
        """A point's name, on a line that leads to it or to its circle."""
        stage, size = self.stage, self.stage.layout.small
        text, center = short(stage.run.points.names[point], 14), np.array(stage.at(point))
        width, height = fonts.width(text, size, "bold") + 0.7 * size, 1.4 * size
        away = 0.7 * max(reach, stage.style.radius + 3)
        steps = np.repeat([0.7, 2, 3.5], 4)[:, None] * size
        corners = np.tile(_DIAGONALS, (3, 1))
        centers = center + corners * (away + steps + (width / 2, height / 2))
        spot = self._placer.free(centers, width, height, np.arange(len(centers), dtype=float))
        if spot is None:
            return []
        target = np.array([[spot.x, spot.y]])
        start = center + np.sign(target[0] - center) * away
        return [
            Lines.between(start, target, Pen(None, INK, 1.5)),
            Shape("rounded", spot, Pen(INK)),
            Label(text, spot.x, spot.y, size, PAPER, "bold", "center"),
        ]
