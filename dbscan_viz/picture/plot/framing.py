"""How some points are framed: their viewport, their axes, and a corner for the inset if they need one."""

from dataclasses import dataclass

from ...data.points import Points
from ..box import Box
from ..layouts import Layout
from ..marks import Mark
from .axes import axes, inner_box
from .style import MOST_NAMED
from .viewport import Viewport, in_plane, with_free_corner


@dataclass(frozen=True)
class Framing:
    """It depends on the points and on the room for circles, so several runs can share one."""

    viewport: Viewport
    axes: list[Mark]
    corner: Box | None
    layout: Layout

    @classmethod
    def of(
        cls, points: Points, eps: float, outer: Box, layout: Layout, inset: bool = True, grid: bool = False
    ) -> "Framing":
        named = len(points) <= MOST_NAMED
        box = inner_box(points, eps, outer, layout, grid)
        plane, pad = in_plane(points.coordinates), 6.0
        viewport = Viewport.fitting(plane, eps, box, pad)
        reach, corner = eps * viewport.zoom, None
        if reach < 2 * layout.marker:  # The circle's own margin is too thin for a marker or a name.
            pad += layout.marker * (1.5 if named else 0.3)
            viewport = Viewport.fitting(plane, eps, box, pad)
        side = min(max(0.42 * box.height, 7.5 * layout.small), 0.6 * box.height, 0.4 * box.width)
        if inset and reach < side * (0.07 if named else 0.19):
            viewport, corner = with_free_corner(plane, eps, box, pad, side)
        return cls(viewport, axes(points, viewport, outer, layout, grid), corner, layout)
