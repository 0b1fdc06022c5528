"""The plot's parts, stacked in order."""

import numpy as np

from ...algorithm.run import Run
from ...algorithm.trace import Kind
from ...story.words import short
from .. import fonts
from ..box import Box
from ..layouts import View
from ..marks import Label, Layer, Lines, Mark, Moment, Shape
from ..shapes import Pen
from ..theme import INK, PAPER
from .axes import axes, inner_box
from .circle import circle, radius_arrow, ring, spokes
from .inset import Inset
from .numbers import cluster_numbers
from .placer import Placer
from .points import Cloud, NamedPoints
from .stage import Stage
from .style import MOST_NAMED
from .territory import territory
from .tree import MOST_WITH_TREE, Tree
from .viewport import Viewport, in_plane, with_free_corner

_CIRCLED = (Kind.CIRCLE, Kind.NOISE, Kind.START, Kind.EXTEND)
_DIAGONALS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])


class Plot:
    """One run's points, inside `outer`."""

    def __init__(self, run: Run, view: View, outer: Box) -> None:
        layout, count = view.layout, len(run.points)
        named = count <= MOST_NAMED
        box = inner_box(run.points, run.eps, outer, layout)
        plane, pad = in_plane(run.points.coordinates), 6.0
        viewport = Viewport.fitting(plane, run.eps, box, pad)
        reach, corner = run.eps * viewport.zoom, None
        if reach < 2 * layout.marker:  # The circle's own margin is too thin for a marker or a name.
            viewport = Viewport.fitting(plane, run.eps, box, pad := pad + layout.marker * (1.5 if named else 0.3))
        side = min(max(0.42 * box.height, 7.5 * layout.small), 0.6 * box.height, 0.4 * box.width)
        if reach < side * (0.07 if named else 0.19):
            viewport, corner = with_free_corner(plane, run.eps, box, pad, side)

        self.stage = stage = Stage(run, viewport, layout)
        self.style, self.colors = stage.style, stage.colors
        self._placer = Placer(box, stage.xy, stage.style.radius)
        self._placer.taken += [corner] if corner else []
        self._inset = Inset(stage, corner, view.words) if corner else None
        self._axes = axes(run.points, viewport, outer, layout)
        self._named = NamedPoints(stage, self._placer) if named else None
        self._cloud = Cloud(stage)
        self._numbers = cluster_numbers(stage, self._placer, view.words)
        self._ground: list[Layer] = [
            territory(stage, view.scale),
            *([Tree(stage)] * (count <= MOST_WITH_TREE)),
        ]

    def marks(self, step: int) -> list[Mark]:
        stage, trace, named = self.stage, self.stage.trace, self._named
        names = named.names(step) if named else {}
        points: list[Mark] = named.markers(step) if named else [Moment(self._cloud, step)]
        under: list[Mark] = [*(Moment(layer, step) for layer in self._ground), *self._axes]
        over: list[Mark] = []
        # A few large markers lie on top of the circle and the tags; a cloud would bury them.
        lines = under if named else points
        lines += [mark for start, marks in self._numbers if start <= step for mark in marks]
        point = trace.points.item(step) if step < trace.last else -1
        if point < 0:
            return [*under, *points, *names.values()]

        (x, y), metric = stage.at(point), stage.run.settings.metric
        neighbors = stage.run.problem.neighborhoods[point] if trace.kind(step) in _CIRCLED else None
        if neighbors is not None:
            lines.append(circle(x, y, stage.reach, metric, 0.24 * stage.layout.marker))
            if not self._inset:
                arrow, label = radius_arrow(x, y, stage.reach, metric, self._placer, stage.layout)
                under += spokes(x, y, stage.xy[neighbors], stage.style)
                lines += arrow
                over += label
        (under if named and stage.style.name_size else points).append(ring(x, y, stage.style))
        if point not in names:
            over += self._name_tag(point, max(stage.reach * (neighbors is not None), stage.style.radius + 3))
        if self._inset:
            over += self._inset.marks(point, neighbors, step)
        return [*under, *points, *names.values(), *over]

    def _name_tag(self, point: int, reach: float) -> list[Mark]:
        """The current point's name, on a line that leads to it or to its circle."""
        stage, size = self.stage, self.stage.layout.small
        text, center = short(stage.run.points.names[point], 14), np.array(stage.at(point))
        width, height = fonts.width(text, size, "bold") + 0.7 * size, 1.4 * size
        away = 0.7 * (reach if self._inset else stage.style.radius + 3)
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
