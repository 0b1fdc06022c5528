"""The suffix picks the format."""

from pathlib import Path

from ..data.errors import InputError, listing
from ..data.writing import all_or_nothing
from ..picture.frames import Painter
from ..picture.layouts import Size, View
from .gif import write_gif
from .job import Job
from .schedule import Schedule

WRITERS = {".gif": write_gif}


def check_format(path: Path) -> None:
    """Refuse a name that no writer takes."""
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"The name {str(path)!r} must end in {listing(WRITERS)}, which picks the format.")


def save_frames(schedule: Schedule, path: Path, size: Size | None, loop: bool) -> None:
    """Write the scheduled frames to a file."""
    view = View.of(size=960 if size is None else size)
    with all_or_nothing() as draft:
        WRITERS[path.suffix.lower()](Job(path.name, Painter(schedule.frames, view), schedule, loop), draft(path))
