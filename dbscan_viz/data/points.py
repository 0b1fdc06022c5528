"""Named points, and how an array, a list or a DataFrame becomes them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError, listing
from .headings import meaning

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Columns: TypeAlias = Sequence[str | int] | str | int

MAX_POINTS = 200_000
MAX_MAGNITUDE = 1e150  # Beyond it, a squared distance overflows.

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


class Points:
    """Points with a name each: `.coordinates` (n x d), `.names` and `.columns`.

    >>> points = Points([(0, 0), (3, 4)], names=["home", "school"])
    >>> points
    <Points: 2 points with columns 'x', 'y'>
    >>> points.row("school")
    1
    """

    def __init__(
        self,
        coordinates: ArrayLike,
        names: Iterable[object] | None = None,
        columns: Iterable[object] | None = None,
    ) -> None:
        self.coordinates = _table(coordinates)
        count, width = self.coordinates.shape
        self._names = None if names is None else _texts(names, count, "names", "points")
        self.numbered = self._names is None or all(name == str(row) for row, name in enumerate(self._names))
        """Whether the names are just the row numbers."""
        plain = ("x", "y")[:width] if width <= 2 else tuple(map(str, range(width)))
        self.columns = plain if columns is None else _texts(columns, width, "column names", "columns")
        if not self.numbered and len(set(self.names)) < count:
            twice = Counter(self.names).most_common(1)[0][0]
            raise InputError(f"Two points are both named {twice!r}. Give each point a name of its own.")
        self._check_values()

    def __len__(self) -> int:
        return len(self.coordinates)

    def __repr__(self) -> str:
        count = "1 point" if len(self) == 1 else f"{len(self):,} points"
        return f"<Points: {count} with columns {listing(self.columns)}>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each point's name: the one given, or else its row from 0."""
        return self._names or tuple(map(str, range(len(self))))

    @property
    def in_degrees(self) -> bool:
        """Whether the columns are named as longitude and latitude."""
        return sorted(map(meaning, self.columns)) == ["latitude", "longitude"]

    def row(self, name: object) -> int:
        """The row of the point with this name."""
        return self.rows([name])[0]

    def rows(self, names: Iterable[object]) -> list[int]:
        """The rows of the points with these names."""
        index = {name: row for row, name in enumerate(self.names)}
        found = []
        for name in names:
            if not isinstance(name, str) and not self.numbered:
                raise InputError(
                    f"These points have names, so {name} could mean a name or a row. "
                    f"Write the name in quotes, such as {self.names[0]!r}."
                )
            if str(name) not in index:
                raise InputError(f"No point is named {str(name)!r}. The names are {listing(self.names)}.")
            found.append(index[str(name)])
        return found

    def with_columns(self, columns: Columns) -> "Points":
        """The same points with only these columns."""
        places = find_columns(columns, self.columns)
        return Points(self.coordinates[:, places], self._names, [self.columns[place] for place in places])

    def standardized(self) -> "Points":
        """Each column moved to mean 0 and scaled to standard deviation 1; a constant one becomes 0."""
        values = self.coordinates
        spread = values.std(axis=0)
        varies = (np.ptp(values, axis=0) > 0) & (spread > 0)
        scaled = (values - values.mean(axis=0)) / np.where(varies, spread, np.inf)
        return Points(scaled + 0.0, self._names, self.columns)

    def _check_values(self) -> None:
        bad = ~(np.abs(self.coordinates) <= MAX_MAGNITUDE)
        if bad.any():
            row, column = np.argwhere(bad)[0]
            value = self.coordinates[row, column]
            what = "missing (NaN)" if np.isnan(value) else f"{value}, outside ±{MAX_MAGNITUDE:g}"
            name = "" if self.numbered else f" (point {self.names[row]!r})"
            raise InputError(
                f"In row {row}{name}, column {self.columns[column]!r} is {what}. Coordinates must be finite "
                f"numbers: fill in or remove such rows ({bad.any(axis=1).sum():,} in all)."
            )


def as_points(data: Any, columns: Columns | None = None) -> Points:
    """Points from an array, a list of pairs or a DataFrame, taken whole unless `columns` chooses."""
    if hasattr(data, "to_frame") and hasattr(data, "iloc"):
        data = data.to_frame()
    if hasattr(data, "iloc"):
        return _from_frame(data, columns)
    if columns is None:
        return data if isinstance(data, Points) else Points(data)
    if isinstance(data, Points):
        return data.with_columns(columns)
    table = _table(data)  # Only the chosen columns need to be finite.
    places = find_columns(columns, [""] * table.shape[1])
    return Points(table[:, places])


def find_columns(wanted: Columns, names: Sequence[str]) -> list[int]:
    """The places of columns that are asked for by name, in any letter case, or by position from 0."""
    asked = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    places = [_find_column(column, names) for column in asked]
    if not places or len(set(places)) < len(places):
        raise InputError(f"columns must name one or more different columns, but it is {wanted!r}.")
    return places


def refuse_too_many(count: int) -> None:
    """Stop at more points than a run can hold."""
    if count > MAX_POINTS:
        raise InputError(
            f"There are more than {MAX_POINTS:,} points, which is the limit. Take a sample of the rows, "
            "or use scikit-learn's DBSCAN if you need only the labels."
        )


def _find_column(column: object, names: Sequence[str]) -> int:
    text = str(column).strip()
    if isinstance(column, str) and text:
        for spell in (str, str.casefold):
            same = [place for place, name in enumerate(names) if spell(name.strip()) == spell(text)]
            if len(same) > 1:
                raise InputError(f"Several columns are named {text!r}. Choose by position: {listing(same)}.")
            if same:
                return same[0]
    if re.fullmatch(r"[0-9]{1,9}", text) and int(text) < len(names):
        return int(text)
    by_name = f"a name ({listing(filter(None, names))}) or " if any(names) else ""
    raise InputError(f"There is no column {column!r}. Give {by_name}a position from 0 to {len(names) - 1}.")


def _from_frame(frame: Any, columns: Columns | None) -> Points:
    if columns is not None:
        frame = frame.iloc[:, find_columns(columns, [str(name) for name in frame.columns])]
    elif [meaning(str(name)) for name in frame.columns] == ["latitude", "longitude"]:
        frame = frame.iloc[:, ::-1]  # Longitude goes on x.
    refuse_too_many(len(frame))
    values = np.empty(frame.shape)
    for place, name in enumerate(frame.columns):
        column = frame.iloc[:, place]
        try:
            if column.dtype.kind in "cmM":
                raise TypeError(column.dtype)
            values[:, place] = column.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError):
            numeric = [str(other) for other in frame.select_dtypes("number").columns]
            raise InputError(
                f"Column {name!r} does not hold plain numbers. Choose the coordinates, "
                f"such as columns={numeric[:2] or ['x', 'y']}."
            ) from None
    names = [str(name) for name in frame.index]
    return Points(values, names if len(set(names)) == len(names) else None, frame.columns)


def _table(data: Any) -> Floats:
    """A read-only copy, so that neither we nor the caller can change the other's numbers."""
    shape = "Give one row a point, such as [(1, 2), (3, 4)]"
    if isinstance(data, Iterable) and not hasattr(data, "__len__") and not hasattr(data, "shape"):
        data = [row for _, row in zip(range(MAX_POINTS + 1), data, strict=False)]  # such as zip(xs, ys)
    if isinstance(data, list | tuple):
        refuse_too_many(len(data))
    try:
        given = np.ma.asarray(data) if np.ma.isMaskedArray(data) else np.asarray(data)
        if given.dtype.kind in "cmMV" or given.ndim == 0:
            raise TypeError(given.dtype)
        refuse_too_many(len(given))
        table = np.ma.filled(given.astype(np.float64, order="C"), np.nan)
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{_fault(data)} {shape}.") from None
    if table.size == 0:
        raise InputError(f"There are no points. {shape}.")
    if table.ndim > 2:
        raise InputError(f"The data has shape {table.shape}, which is not a table. {shape}.")
    result: Floats = np.asarray(table).reshape(len(table), -1)
    result.flags.writeable = False
    return result


def _fault(data: Any) -> str:
    """Why numpy could not make a table of numbers."""
    if isinstance(data, np.ndarray) and data.dtype.names:
        return "This array has named fields; pandas.DataFrame(array) makes a table of it."
    if isinstance(data, list | tuple) or (isinstance(data, np.ndarray) and data.ndim):
        for place, row in enumerate(data):
            try:
                size = np.asarray(np.asarray(row).tolist(), dtype=float).size
            except (TypeError, ValueError, OverflowError):
                return f"Row {place} is {row!r:.60}, which is not all plain numbers."
            if size != np.size(data[0]):
                return f"The rows differ in length: row 0 has {np.size(data[0])} and row {place} has {size}."
    return f"This {type(data).__name__} is not a table of numbers."


def _texts(values: Iterable[object], count: int, what: str, of: str) -> tuple[str, ...]:
    texts = tuple(map(str, values))
    if len(texts) != count:
        raise InputError(f"There are {len(texts):,} {what} for {count:,} {of}. Give one for each.")
    if _CONTROL.search("".join(texts)):  # They would break a line, or steer a terminal.
        return tuple(_CONTROL.sub(" ", text) for text in texts)
    return texts
