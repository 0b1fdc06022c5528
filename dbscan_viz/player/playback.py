"""Where playback is, and what each control does to it. Front ends only send commands and show frames."""

from dataclasses import replace
from typing import Any

from ..algorithm.run import check_step
from ..data.errors import one_of
from ..picture.brush import Pixels
from ..picture.frames import Frames, Painter
from ..picture.layouts import View
from ..story.paces import FEW_STOPS, PACES, beat_seconds, stop_before

WIDTHS = (480, 2880)
"""Narrower pictures are scaled down by the screen, and wider ones up."""


def opening_pace(frames: Frames) -> str:
    """Every step of a small run, and a coarser pace for a large one."""
    if frames.last < FEW_STOPS:
        return "step"
    return "point" if len(frames.stops("point")) <= 5 * FEW_STOPS else "wave"


class Playback:
    """A place in a sequence of frames."""

    def __init__(self, frames: Frames, view: View) -> None:
        self.frames, self.view = frames, view
        self.step, self.pace = 0, opening_pace(frames)
        self._painters: dict[View, Painter] = {}

    def load(self, frames: Frames) -> None:
        """Change the frames. Someone who was looking at a result sees the new result."""
        self.step = frames.last if self.step == self.frames.last else 0
        if opening_pace(frames) != opening_pace(self.frames):
            self.pace = opening_pace(frames)
        self.frames = frames
        self.release()

    def release(self) -> None:
        """Give back the memory of the pictures. They are made again when needed."""
        self._painters = {}

    def obey(self, command: str, value: Any) -> None:
        """Carry out "seek" (a step), "move" (a number of stops), "jump" (a landmark's kind) or "pace"."""
        match command:
            case "seek":
                self.step = check_step(value, self.frames.last)
            case "end":
                self.step = self.frames.last
            case "move":
                stops = self.frames.stops(self.pace)
                here = stops.searchsorted(self.step, "right") - 1 if value > 0 else stops.searchsorted(self.step)
                self.step = stops.item(min(max(int(here) + value, 0), len(stops) - 1))
            case "jump":
                steps = self.frames.landmarks[value]
                if len(steps):  # After the last one, it goes round to the first.
                    self.step = steps.item(steps.searchsorted(self.step, "right") % len(steps))
            case "pace":
                self.pace = one_of("pace", value, PACES)
            case _:
                raise ValueError(f"unknown command {command!r}")

    def resize(self, width: int) -> None:
        """Draw for a screen that has this many pixels across."""
        self.view = replace(self.view, size=self.view.size_at(min(max(width, WIDTHS[0]), WIDTHS[1])))

    def frame(self) -> tuple[Pixels, dict[str, Any]]:
        """The picture, and what a front end shows around it."""
        painter = self._painters.pop(self.view, None) or Painter(self.frames, self.view)
        # The last two sizes are kept, for going in and out of full screen.
        self._painters = dict([*list(self._painters.items())[-1:], (self.view, painter)])
        stops = self.frames.stops(self.pace)
        since = stop_before(stops, self.step)
        caption = painter.scene.caption(self.step, since)
        facts = self.facts(painter) | {
            "step": self.step,
            "text": self.view.words.sentences(*caption),
            "seconds": beat_seconds(caption, self.pace, len(stops)),
        }
        return painter.pixels(self.step, since), facts

    def facts(self, painter: Painter) -> dict[str, Any]:
        """What is the same from step to step."""
        view, bar = painter.view, painter.scene.timeline
        width, height = (side / view.scale for side in view.size)
        return {
            "last": self.frames.last,
            "pace": self.pace,
            "paces": PACES,
            "jumps": {kind: len(steps) > 0 for kind, steps in self.frames.landmarks.items()},
            "aspect": view.size[0] / view.size[1],
            "timeline": [bar.left / width, bar.y / height, bar.width / width],
        }
