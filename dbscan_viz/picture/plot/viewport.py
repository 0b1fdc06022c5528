"""From data to the page: equal aspect, fixed limits, and room for every circle."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ...data.points import Floats
from ..box import Box


@dataclass(frozen=True)
class Viewport:
    """The data point `center` lies at `anchor` on the page, and one data unit is `zoom` long there."""

    box: Box
    center: tuple[float, float]
    anchor: tuple[float, float]
    zoom: float

    @classmethod
    def fitting(
        cls,
        plane: Floats,
        eps: float,
        box: Box,
        pad: float,
        shrink: float = 1,
        toward: tuple[int, int] = (0, 0),
    ) -> "Viewport":
        """Show all the circles, centered, or pushed `toward` a corner such as (-1, 1), the bottom left."""
        data, room = Box.spanning(plane), box.grown(-pad)
        width, height = data.width + 2 * eps, data.height + 2 * eps
        zoom = shrink * min(room.width / width, room.height / height)
        x = room.x + toward[0] * (room.width - zoom * width) / 2
        y = room.y + toward[1] * (room.height - zoom * height) / 2
        return cls(box, (data.x, data.y), (x, y), zoom)

    def to_page(self, plane: Floats) -> Floats:
        return np.asarray((plane - self.center) * (self.zoom, -self.zoom) + self.anchor, dtype=np.float64)

    def to_data(self, xy: Floats) -> Floats:
        return np.asarray((xy - self.anchor) / (self.zoom, -self.zoom) + self.center, dtype=np.float64)


def in_plane(coordinates: Floats) -> Floats:
    """Two columns as they are, or one column along a level line."""
    return coordinates if coordinates.shape[1] == 2 else np.column_stack([coordinates, np.zeros(len(coordinates))])


def with_free_corner(plane: Floats, eps: float, box: Box, pad: float, largest: float) -> tuple[Viewport, Box]:
    """A viewport, as large as can be, that leaves one corner free of points and circles; and that corner."""
    corners = [(1, -1), (-1, -1), (1, 1), (-1, 1)]
    extremes = np.reshape(Box.spanning(plane), (2, 2))
    for shrink in 0.96 ** np.arange(60):
        fitted = Viewport.fitting(extremes, eps, box, pad, shrink)
        xy = fitted.to_page(plane)
        for side, push in product((largest, 0.82 * largest), (0, -1)):
            for across, down in corners:
                moved = Viewport.fitting(extremes, eps, box, pad, shrink, (push * across, push * down))
                x = box.x + across * (box.width - side) / 2
                y = box.y + down * (box.height - side) / 2
                right, lower = np.subtract(moved.anchor, fitted.anchor)
                keep_out = Box.around(x - right, y - lower, side).grown(eps * fitted.zoom + 2)
                if not keep_out.holds(xy).any():
                    return moved, Box.around(x, y, side)
    return moved, Box.around(x, y, side)
