"""The usual way to animate DBSCAN: one matplotlib figure, with artists that are updated in place.

It shows what our picture shows, more simply: no tree, badges, inset, chips or outlines.
Its states are worked out beforehand, so that only drawing and encoding are timed.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.collections import EllipseCollection
from matplotlib.patches import Circle

from dbscan_viz.story.narration import Narrator
from dbscan_viz.story.paces import Stops
from dbscan_viz.story.words import words

COLORS = np.array([(0, 0, 0, 1), (0.8, 0.8, 0.8, 1), *plt.get_cmap("tab10")(range(10))])


class Baseline:
    def __init__(self, run, size, frames):
        self.xy, narrator = run.points.coordinates, Narrator(run, words())
        self.stops = Stops(run.trace).at("point")[:frames].tolist()
        self.states = [
            (
                run.state(step),
                narrator.caption(step, since),
                run.trace.points[step],
                run.trace.extended_at <= step,
            )
            for since, step in zip([-1, *self.stops], self.stops, strict=False)
        ]
        self.figure = figure = plt.figure(figsize=(12.8, 7.2), dpi=size[0] / 12.8)
        axes = figure.add_axes((0.04, 0.2, 0.58, 0.66), aspect="equal")
        width = 2 * run.eps
        self.ground = EllipseCollection(
            width, width, 0, units="xy", offsets=self.xy[:0], offset_transform=axes.transData
        )
        axes.add_collection(self.ground)
        self.dots = axes.scatter(*self.xy.T, s=20)
        self.circle = axes.add_patch(Circle((0, 0), run.eps, fill=False, linewidth=2.5))
        self.headline = figure.text(0.025, 0.94, "", size=20, weight="bold")
        self.reason = figure.text(0.025, 0.89, "", size=14)
        code = words().section("code.").values()
        self.code = [
            figure.text(0.65, 0.8 - row / 28, line, size=13, family="monospace") for row, line in enumerate(code)
        ]
        self.counts = figure.text(0.65, 0.25, "", size=13)
        self.seeds = figure.text(0.025, 0.08, "", size=14)

    def show(self, frame):
        state, caption, point, spread = self.states[frame]
        colors = COLORS[np.where(state.labels > 0, 2 + (state.labels - 1) % 10, state.labels + 1)]
        self.dots.set_facecolor(colors)
        self.ground.set_offsets(self.xy[spread])
        self.ground.set_facecolor(0.85 + 0.15 * colors[spread])
        self.circle.set_center(self.xy[point])
        self.headline.set_text(caption.headline)
        self.reason.set_text(caption.reason)
        for row, line in enumerate(self.code):
            line.set_fontweight("bold" if row == 9 + spread[point] else "normal")
        labels = state.labels
        self.counts.set_text(f"core {spread.sum()}\nnoise {(labels < 0).sum()}\nunmarked {(labels == 0).sum()}")
        cursor = state.cursor or 0
        self.seeds.set_text("seeds: " + "  ".join(map(str, state.seeds[cursor : cursor + 20])))

    def save(self, path, writer):
        FuncAnimation(self.figure, self.show, len(self.states)).save(path, writer=writer, dpi=self.figure.dpi)
        plt.close(self.figure)
