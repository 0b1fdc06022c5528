"""Finding room for a label. Labels are placed once for the whole run, so that they never jump."""

import numpy as np

from ...data.points import Floats, Ints
from ..box import Box

_AROUND = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (0.8, -0.8), (-0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)])


class Placer:
    """Keeps labels inside a box, apart from each other, and off the points where it can."""

    def __init__(self, box: Box, xy: Floats, radius: float) -> None:
        self._box, self._xy, self._radius = box.grown(-2), xy, radius
        self.taken: list[Box] = []

    def beside(self, x: float, y: float, away: float, width: float, height: float, own: int) -> Box | None:
        """Take a free place next to a point, if there is one."""
        centers = (x, y) + _AROUND * away + np.sign(_AROUND) * (width / 2, height / 2)
        others = np.flatnonzero(np.abs(self._xy - self._xy[own]).max(axis=1) > 0.5)
        covered = self.covered(centers, width, height, others)
        return self.take(centers, width, height, np.where(covered > 0, np.inf, np.arange(len(centers))))

    def covered(self, centers: Floats, width: float, height: float, rows: Ints | None = None) -> Ints:
        """How many points a label would touch at each of these places."""
        xy = self._xy if rows is None else self._xy[rows]
        across, down = width / 2 + self._radius, height / 2 + self._radius
        xy = xy[Box.spanning(centers).grown(max(across, down)).holds(xy)]
        xy = xy[:: 1 + len(xy) // 1000]
        touching = (np.abs(centers[:, :1] - xy[:, 0]) < across) & (np.abs(centers[:, 1:] - xy[:, 1]) < down)
        return np.asarray(touching.sum(axis=1))

    def free(self, centers: Floats, width: float, height: float, costs: Floats) -> Box | None:
        """The cheapest of these places that is in the box and clear of other labels."""
        for place in np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()].tolist():
            spot = Box.around(centers.item(place, 0), centers.item(place, 1), width, height)
            if self._box.contains(spot) and not any(map(spot.grown(2).touches, self.taken)):
                return spot
        return None

    def take(self, centers: Floats, width: float, height: float, costs: Floats) -> Box | None:
        """Like `free`, and keep later labels off that place."""
        if spot := self.free(centers, width, height, costs):
            self.taken.append(spot)
        return spot
