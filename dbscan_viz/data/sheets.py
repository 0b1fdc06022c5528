"""Points as CSV, safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import TextIO

from .points import Points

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
