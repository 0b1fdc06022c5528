"""The lesson notebooks: copying them out, and opening them in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from .data.errors import InputError
from .data.writing import all_or_nothing


def shipped() -> Path:
    """The lessons' folder, which is inside an installed package and beside a checked-out one."""
    package = Path(__file__).parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def copy_lessons(folder: Path) -> Path:
    """Copy the lessons that `folder` lacks, and return the first. One that is there may hold a student's work."""
    lessons = sorted(shipped().glob("*.ipynb"))
    with all_or_nothing() as draft:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons:
            if not os.path.lexists(folder / lesson.name):
                draft(folder / lesson.name).write_bytes(lesson.read_bytes())
    return folder / lessons[0].name


def open_lab(folder: Path, lab_options: Sequence[str]) -> None:
    """Run JupyterLab on the lessons, until the user stops it."""
    if find_spec("jupyterlab") is None:
        raise InputError(f'JupyterLab is not installed. Install it with: "{sys.executable}" -m pip install jupyterlab')
    from jupyterlab.labapp import main

    folder = folder.resolve()
    first = copy_lessons(folder)
    # Containers run as root, and a student who typed this command has no use for Jupyter's refusal.
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    main(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first.name}",
            *root,
            *lab_options,
        ]
    )
