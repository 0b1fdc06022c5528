"""Points from a file."""

from os import PathLike
from pathlib import Path

import numpy as np

from .errors import InputError
from .points import Columns, Points, as_points


def load(path: str | PathLike[str], columns: Columns | None = None) -> Points:
    """Read a table of numbers. The first two columns are the coordinates, unless `columns` chooses."""
    try:
        table = np.loadtxt(Path(path).read_text("utf-8").replace(",", " ").splitlines(), ndmin=2)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    return as_points(table[:, :2] if columns is None else table, columns)
