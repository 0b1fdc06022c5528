"""A run's frames: all the panels, put together."""

from ..algorithm.run import Run
from ..data.errors import InputError, listing
from ..data.headings import meaning
from ..data.points import Ints, Points
from ..story.narration import Caption, Narrator
from ..story.paces import Stops
from ..story.pseudocode import current_line
from .layouts import View
from .marks import Mark
from .panels.code import Code
from .panels.header import header
from .panels.legend import Legend
from .panels.seeds import SeedStrip
from .panels.settings import settings_marks
from .panels.sizes import cluster_sizes
from .panels.timeline import Timeline
from .plot.panel import Plot


class RunFrames:
    """The frames of one run."""

    def __init__(self, run: Run) -> None:
        check_drawable(run.points)
        self.run, self.last, self._stops = run, len(run), Stops(run.trace)
        self.points_drawn = len(run.points)

    @property
    def landmarks(self) -> dict[str, Ints]:
        return self._stops.landmarks

    def stops(self, pace: str) -> Ints:
        return self._stops.at(pace)

    def scene(self, view: View) -> "RunScene":
        return RunScene(self.run, view)


class RunScene:
    """One run, laid out for one view."""

    def __init__(self, run: Run, view: View) -> None:
        layout, words = view.layout, view.words
        self._trace, self._layout = run.trace, layout
        self._narrator = Narrator(run, words)
        self.plot = Plot(run, view, layout.plot)
        self._code = Code(layout.code, layout, words) if layout.code else None
        self._legend = Legend(run.trace, self.plot.style, layout.legend, layout, words) if layout.legend else None
        self._settings = settings_marks(run, layout.settings, layout, words)
        self._seeds = SeedStrip(run, self.plot.colors, layout, words)
        self._sizes = cluster_sizes(run.trace.labels, self.plot.colors, layout.seeds, layout, words)
        self._timeline = Timeline(run.trace, self.plot.colors, layout.timeline, layout)
        self.timeline = self._timeline.bar

    def caption(self, step: int, since: int) -> Caption:
        return self._narrator.caption(step, since)

    def marks(self, step: int, since: int) -> list[Mark]:
        done = step == self._trace.last
        line = None if done else current_line(self._trace, step)
        return [
            *header(self.caption(step, since), self._layout),
            *self.plot.marks(step),
            *(self._code.marks(line) if self._code else ()),
            *(self._legend.marks(step) if self._legend else ()),
            *self._settings,
            *(self._sizes if done else self._seeds.marks(step, since)),
            *self._timeline.marks(step),
        ]


def check_drawable(points: Points) -> None:
    """Refuse more than two columns: a projected circle would show neighbors that are not."""
    if len(points.columns) > 2:
        likely = sorted(points.columns, key=lambda name: meaning(name) in ("id", "name", "class"))
        first = [int(name) if name.isdecimal() else name for name in likely[:2]]
        raise InputError(
            f"A picture needs one or two columns, and these points have {len(points.columns)}: "
            f"{listing(points.columns)}. Choose two, such as columns={first} "
            f'(in a terminal: --columns "{first[0]},{first[1]}").'
        )
