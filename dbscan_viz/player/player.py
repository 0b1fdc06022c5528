"""The player that `dv.play` returns."""

from typing import Any

import ipywidgets

from ..algorithm.run import Run
from ..picture.layouts import View
from ..picture.png import small_png
from ..picture.scene import RunFrames
from . import notebook
from .controls import Controls
from .playback import Playback
from .shell import Shell


class Player:
    """A run on screen. `dv.play` makes one.

    >>> import dbscan_viz as dv
    >>> player = dv.Player(dv.record("walkthrough"))
    >>> player.step = 40
    >>> player
    <Player at step 40 of 104>
    >>> player.close()
    """

    def __init__(self, run: Run, view: View | None = None, example: str | None = None) -> None:
        self._run, view = run, view or View.of()
        self._playback = Playback(RunFrames(run), view)
        self._shell = Shell(self._playback)
        self._controls = Controls(run, example, view.words, self._load)
        self._box = ipywidgets.VBox([self._controls.box, self._shell])
        self._shown_in: object = self

    @property
    def run(self) -> Run:
        """The run that is showing, with any changes made in the controls."""
        return self._run

    @property
    def step(self) -> int:
        """The step that is showing, from 0 to `len(run)`. Set it to go there."""
        return self._playback.step

    @step.setter
    def step(self, step: int) -> None:
        with self._shell.changing() as playback:
            playback.obey("seek", step)

    def show(self) -> None:
        """Put the player under the cell that is running."""
        self._shown_in = notebook.execution()
        notebook.display(self._repr_mimebundle_(), self._shell)

    def close(self) -> None:
        """Take the player off the screen, and free its memory. `run` and `step` can still be read."""
        notebook.close_all(self._box)
        self._playback.release()

    def __repr__(self) -> str:
        return f"<Player at step {self.step:,} of {self._playback.frames.last:,}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if self._box.comm is None:
            return {"text/plain": self._playback.view.words("ui.closed")}
        return notebook.bundle(self._box, small_png(self._shell.still()), repr(self))

    def _ipython_display_(self) -> None:
        # `dv.play` shows the player itself, so as a cell's last line it would show twice.
        if self._shown_in != notebook.execution():
            self.show()

    def _load(self, run: Run) -> None:
        with self._shell.changing() as playback:
            playback.load(RunFrames(run))
            self._run = run
