"""What every part of the plot draws from: where the points are, and which color each cluster has."""

import numpy as np

from ...algorithm.run import Run
from ...algorithm.trace import NEVER, Trace
from ...data.points import Floats, Ints
from ..box import Box
from ..theme import CLUSTERS, INK
from .framing import Framing
from .style import Style
from .viewport import in_plane

_TILE, _MOST_TILES = 96, 14


class Stage:
    """A run's points on the page."""

    def __init__(self, run: Run, framing: Framing, hues: Ints | None = None, style: Style | None = None) -> None:
        viewport, layout = framing.viewport, framing.layout
        self.run, self.trace, self.framing, self.layout = run, run.trace, framing, layout
        self.box = viewport.box
        self.plane = in_plane(run.points.coordinates)
        self.xy = np.asfortranarray(viewport.to_page(self.plane))
        self.reach = run.eps * viewport.zoom
        """eps on the page."""
        self.style = style or Style.fitting(self.xy, run.points.names, self.reach, layout)
        self.overhang = 1.4 * self.style.radius + 5
        """How far a point's marker and badges reach from its center."""
        self._stirred: tuple[tuple[int, int], list[Box]] = (0, 0), []
        self.cluster_hues = _choose_hues(self.plane, self.trace) if hues is None else hues
        """For each cluster from 1, its place among the theme's colors."""
        self.colors = [INK, *(CLUSTERS[hue] for hue in self.cluster_hues[1:].tolist())]
        self.hues: Ints = self.cluster_hues[np.maximum(self.trace.labels, 0)]
        contested = self.trace.contested_at
        rivals = np.where(contested < NEVER, self.trace.starts.searchsorted(contested, "right"), 0)
        self.rival_hues: Ints = self.cluster_hues[rivals]

    def at(self, point: int) -> tuple[float, float]:
        return self.xy.item(point, 0), self.xy.item(point, 1)

    def stirred(self, since: int, step: int) -> list[Box]:
        """Boxes that hold the circles of the points that these steps handle. Each layer asks, so it is kept."""
        if self._stirred[0] != (since, step):
            points = self.trace.points[since + 1 : step + 1]
            boxes = (
                [self.box] if len(points) > self.trace.count / 2 else self._around(points[points >= 0].astype(np.intp))
            )
            self._stirred = (since, step), boxes
        return self._stirred[1]

    def _around(self, points: Ints) -> list[Box]:
        """A wave has fronts far apart, so one box around them all would be mostly waste."""
        xy, margin = self.xy[points], self.reach + self.overhang
        tiles = (xy // max(_TILE, 4 * margin)) @ (1, 1000)
        if len(distinct := np.unique(tiles)) > _MOST_TILES:
            return [Box.spanning(xy).grown(margin)]
        return [Box.spanning(xy[tiles == tile]).grown(margin) for tile in distinct]


class StageLayer:
    """A layer that changes only within the circles of the points that are handled."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.box = stage, stage.box

    def changed(self, step: int, other: int) -> list[Box]:
        return self.stage.stirred(min(step, other), max(step, other))


def _choose_hues(plane: Floats, trace: Trace) -> Ints:
    """The first clusters take the colors in order. Each later one takes the color that is farthest away."""
    count = len(trace.starts)
    hues = (np.arange(count + 1) - 1) % len(CLUSTERS)
    hues[0] = 0
    if not len(CLUSTERS) < count <= 1000:
        return hues
    members = np.flatnonzero(trace.labels > 0)
    labels = trace.labels[members]
    low, high = np.full((count + 1, 2), np.inf), np.full((count + 1, 2), -np.inf)
    np.minimum.at(low, labels, plane[members])
    np.maximum.at(high, labels, plane[members])
    for cluster in range(len(CLUSTERS) + 1, count + 1):
        apart = np.maximum(low[1:cluster] - high[cluster], low[cluster] - high[1:cluster]).max(axis=1)
        nearest = np.full(len(CLUSTERS), np.inf)
        np.minimum.at(nearest, hues[1:cluster], apart)
        hues[cluster] = nearest.argmax()
    return hues
