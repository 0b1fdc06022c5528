"""Points as CSV, safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from .errors import InputError
from .points import Points
from .writing import all_or_nothing, as_path

_FORMULA = re.compile(r"(?![-+]?[0-9.]+$)'*\s*[-+=@]")


def write_csv(file: TextIO, points: Points, extra: Mapping[str, Sequence[object]]) -> None:
    """A row a point: its name, its coordinates exactly, and the extra columns."""
    risky = not points.numbered and re.search(r"[^\w.\n-]", "\n".join(points.names))  # Bare, #1 would be a comment.
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC if risky else csv.QUOTE_MINIMAL)
    writer.writerow(["name", *map(as_text, points.columns), *extra])
    names = points.names if points.numbered else map(as_text, points.names)
    writer.writerows(zip(names, *points.coordinates.T.tolist(), *extra.values(), strict=True))


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """The name that `as_text` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def save_csv(points: Points, path: object) -> Path:
    """Write a CSV that Excel opens, and that `load` reads back exactly."""
    target = as_path(path, "points.csv")
    if target.suffix.lower() != ".csv":
        raise InputError(f"Points are saved as CSV, so the name must end in .csv, but it is {str(target)!r}.")
    with all_or_nothing() as draft, draft(target).open("w", encoding="utf-8-sig", newline="") as file:
        write_csv(file, points, {})
    return target
