"""`dv.tune`: drag eps, and watch the clusters follow."""

from typing import Any

import numpy as np

from ..algorithm.run import Run
from ..algorithm.suggest import best_eps
from ..algorithm.sweep import Sweep
from ..gallery.sources import to_run
from ..picture.box import Box
from ..picture.layouts import View
from ..picture.marks import Mark
from ..picture.plot.circle import circle
from ..picture.plot.framing import Framing
from ..picture.plot.panel import Plot
from ..picture.plot.stage import Stage
from ..picture.plot.style import MOST_NAMED, Style
from ..picture.scene import check_drawable
from ..player.board import button
from ..story.narration import Caption, Narrator
from ..story.words import number
from .bench import Bench, Tool
from .tune_charts import Charts


class TuneBench(Bench):
    """The charts come from one sweep over eps. The clustering beside them is a real run."""

    def __init__(self, run: Run, lang: str) -> None:
        super().__init__(lang)
        check_drawable(run.points)
        self._run = run
        self._dragging = False
        self._sweep_again()

    def current_run(self) -> Run:
        return self._run

    def change(self, **options: Any) -> None:
        before, self._run = self._run, to_run(self._run, {"eps": self._run.eps} | options)
        if self._run.min_points != before.min_points or self._run.eps > self._top:
            self._sweep_again()

    def act(self, command: str, value: Any) -> None:
        charts = self._laid_out()[0]
        if command == "press":
            self._dragging = charts.area.grown(40).touches(Box.around(*self.on_page(value), 1))
        if command in ("press", "drag") and self._dragging:
            self.change(eps=self._tidy(charts.eps_at(self.on_page(value)[1])))
        elif command == "nudge":
            self.change(eps=self._tidy(max(self._run.eps + value * self._top / 100, self._top / 200)))
        elif command == "suggested":
            self.change(eps=self._suggested)

    def picture(self) -> tuple[Caption, list[Mark], list[dict[str, Any]]]:
        run, view, say = self._run, self.view, self.view.words
        charts, framing, style = self._laid_out()
        stage = Stage(run, framing, style=style)
        plot = Plot(stage, view, ground=len(run.points) <= MOST_NAMED)
        caption = Caption(
            say("tune.headline", eps=number(run.eps), outcome=Narrator(run, say).tally()), say("tune.how")
        )
        # One circle, around the point nearest the middle, shows how large eps is.
        middle = int(np.abs(stage.xy - (stage.box.x, stage.box.y)).sum(axis=1).argmin())
        sample = circle(*stage.at(middle), stage.reach, run.settings.metric, 2.5)
        pointers = [sample] if stage.box.contains(sample.box) else []
        buttons = [
            button("play", say("bench.play"), main=True),
            button("suggested", say("tune.suggested", eps=number(self._suggested))),
        ]
        return caption, [*charts.marks, *charts.line(run.eps), *plot.marks(len(run), pointers=pointers)], buttons

    def _tidy(self, eps: float) -> float:
        """As few digits as the line can tell apart."""
        return float(f"{round(eps, 2 - int(np.floor(np.log10(self._top / 2)))):.3g}") or eps

    def _sweep_again(self) -> None:
        run = self._run
        self._k = min(run.settings.neighbors_needed, len(run.points) - 1)
        self._sweep = sweep = Sweep(run.points.coordinates, self._k, run.settings.metric)
        self._suggested = best_eps(sweep)
        # High enough to show the knee and the last clusters merging, but not for one far outlier.
        wanted = 1.1 * max(float(np.quantile(sweep.core_from, 0.99)), sweep.merges.max(initial=0))
        self._top = max(float(np.clip(wanted, 1.6 * self._suggested, 3.5 * self._suggested)), 1.3 * run.eps)
        self._layout: tuple[View, Charts, Framing, Style] | None = None

    def _laid_out(self) -> tuple[Charts, Framing, Style]:
        view, layout = self.view, self.view.layout
        if self._layout is None or self._layout[0] != view:
            head = layout.header
            split, floor = head.left + 0.45 * head.width, view.page.bottom - 12
            charts = Charts(
                self._sweep, self._k, self._top, Box(head.left, head.bottom + 8, split, floor), layout, view.words
            )
            outer = Box(split + 16, head.bottom + 12, head.right, floor)
            framing = Framing.of(self._run.points, self._suggested, outer, layout, inset=False)
            self._layout = view, charts, framing, Stage(self._run, framing).style
        return self._layout[1:]


class Tuner(Tool):
    """What `dv.tune` shows. `.eps` and `.min_points` can be read and set, and `.run` is the run that they give.

    >>> import dbscan_viz as dv
    >>> tuner = dv.tune("moons")
    >>> tuner.eps = 0.6
    >>> tuner.run.labels.max().item()
    1
    """

    def __init__(self, run: Run, lang: str) -> None:
        super().__init__(TuneBench(run, lang))
