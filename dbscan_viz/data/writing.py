"""Writing files so that a failure leaves nothing half done."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError


def as_path(path: object, example: str) -> Path:
    """A user's file name."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"Give a file name, such as {example!r}, and not {path!r:.60}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111, since Path's raises on Excel's "~$name"


@contextmanager
def all_or_nothing() -> Iterator[Callable[[Path], Path]]:
    """Gives a function that makes a draft for a path. The drafts take their paths once all are written."""
    drafts: dict[Path, Path] = {}
    latest = Path()

    def draft(path: Path) -> Path:
        nonlocal latest
        latest, target = path, Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is a folder or a device. Choose another name.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {target.parent}. Make it first.")
        temporary = target.with_name(f".{secrets.token_hex(6)}.part{target.suffix}")
        temporary.touch(exist_ok=False)
        drafts[temporary] = target
        if target.exists():
            shutil.copymode(target, temporary)
        return temporary

    try:
        yield draft
        for temporary, latest in drafts.items():
            temporary.replace(latest)
    except OSError as error:
        advice = "Close it if another program has it open, or" if isinstance(error, PermissionError) else "Please"
        raise InputError(f"Cannot write {latest}: {error.strerror or error}. {advice} choose another place.") from error
    finally:
        for temporary in drafts:
            temporary.unlink(missing_ok=True)
