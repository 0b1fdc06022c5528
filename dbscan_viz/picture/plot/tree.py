"""Who reached whom: a line to each point from the core point that listed it."""

import numpy as np

from ..box import Box
from ..brush import Brush
from ..marks import Lines
from ..shapes import Pen
from ..theme import CLUSTERS, TERRITORY_EDGE, tint
from .stage import StageLayer

MOST_WITH_TREE = 1500


class Tree(StageLayer):
    """A line appears when its point joins the cluster."""

    def paint(self, brush: Brush, window: Box, step: int) -> None:
        stage, trace = self.stage, self.stage.trace
        near = window.grown(stage.reach + 4).holds(stage.xy)
        rows = np.flatnonzero(near & (trace.joined_at <= step) & (trace.reached_from >= 0))
        line = min(1.8, 0.22 * stage.style.radius)
        hues = stage.hues[rows]
        for hue in sorted(set(hues.tolist())):
            ends = rows[hues == hue]
            pen = Pen(None, tint(CLUSTERS[hue], TERRITORY_EDGE), line)
            Lines.between(stage.xy[trace.reached_from[ends]], stage.xy[ends], pen).paint(brush, window)
