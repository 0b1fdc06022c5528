"""What every format's writer is given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from tqdm import tqdm

from ..picture.frames import Painter
from .schedule import Schedule

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    """Which frames to write, and how they look."""

    name: str
    painter: Painter
    schedule: Schedule
    loop: bool

    def progress(self, frames: Iterable[T]) -> Iterator[T]:
        """Go through the frames, with a bar once that has taken a second."""
        label = self.painter.view.words("progress", name=self.name)
        with tqdm(frames, desc=label, unit="frame", delay=1, mininterval=0.3, leave=False) as bar:
            yield from bar
