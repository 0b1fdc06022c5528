"""Points from a file, as people really save and type them."""

import io
import os
import sys
from pathlib import Path

import numpy as np

from .choice import choose_coordinates, choose_names
from .errors import InputError, did_you_mean, listing
from .numbers import BadCellError, parse
from .points import MAX_MAGNITUDE, Columns, Floats, Points, as_points, find_columns
from .sheets import from_text
from .table import Table, to_table
from .text import split_text
from .workbook import SIGNATURES, read_workbook
from .writing import as_path

MAX_BYTES = 100_000_000
_ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]


def load(path: str | os.PathLike[str], columns: Columns | None = None) -> Points:
    """Read points from a text table, an ARFF, Excel or .npy file, or "-" for standard input.

    `columns` chooses the coordinates by name or by position from 0. One line says what was read.

    >>> _ = Path("trees.csv").write_text("Id;Height;Width\\nA;1,5;2\\nB;3;4,25\\n")
    >>> points = load("trees.csv")
    >>> points.names, points.coordinates.tolist()
    (('A', 'B'), [[1.5, 2.0], [3.0, 4.25]])
    """
    points, summary = read(path, columns)
    # A notebook paints stderr red, as if something had failed. Elsewhere, stdout may be a pipe of results.
    print(summary, file=sys.stdout if "ipykernel" in sys.modules and hasattr(sys.stdout, "set_parent") else sys.stderr)
    return points


def read(path: str | os.PathLike[str], columns: Columns | None = None) -> tuple[Points, str]:
    """The points, and a line that says what was read."""
    file = None if path == "-" else as_path(path, "points.csv")
    source = file.name or str(file) if file else "standard input"
    try:
        data, sheet = _bytes(file), ""
        if data.startswith(b"\x93NUMPY"):
            points = as_points(_array(data), columns)
            return points, f"Read {_count(points)} from {source}, with {points.coordinates.shape[1]} columns."
        if data.startswith(SIGNATURES):
            rows, sheet = read_workbook(data)
        else:
            rows = split_text(_text(data))
        points, details = _points(to_table(rows), columns)
    except InputError as error:
        message = str(error)
        raise InputError(f"Cannot read {source}: {message[0].lower()}{message[1:]}") from None
    return points, f"Read {_count(points)} from {source}{f', sheet {sheet!r}' * bool(sheet)}: {details}."


def _bytes(file: Path | None) -> bytes:
    try:
        if file is None:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if hasattr(sys.stdin, "buffer") else sys.stdin.read().encode()
        elif file.is_dir():
            raise InputError("it is a folder. Name a file in it.")
        else:
            with file.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        assert file is not None
        folder = file.absolute().parent
        others = [other.name for other in folder.glob("*")] if folder.is_dir() else []
        raise InputError(f"there is no such file in {folder}.{did_you_mean(file.name, others)}") from None
    except OSError as error:
        advice = 'On Windows, write a path as r"C:\\folder\\points.csv", and close the file in other programs.'
        raise InputError(f"{error.strerror}. {advice}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"it is over {MAX_BYTES // 10**6} MB, which is the limit. Save fewer rows or columns.")
    return data


def _text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError("it is not text, a workbook or a .npy file. Save it as CSV in UTF-8.")
    return text


def _array(data: bytes) -> object:
    try:
        return np.load(io.BytesIO(data), allow_pickle=False)
    except Exception:  # numpy raises many kinds for a damaged header.
        raise InputError(
            "it is damaged, or holds pickled objects. Save it with np.save(name, X.astype(float))."
        ) from None


def _points(table: Table, columns: Columns | None) -> tuple[Points, str]:
    places = choose_coordinates(table) if columns is None else find_columns(columns, table.names)
    titles = [
        repr(table.names[place]) if table.names[place] else f"column {place}" for place in range(len(table.names))
    ]
    values = np.column_stack([_column(table, place, titles[place]) for place in places])
    missing = np.isnan(values).any(axis=1)
    if missing.all():
        raise InputError(f"no row has a value in each of {', '.join(titles[place] for place in places)}.")
    kept = np.flatnonzero(~missing).tolist() if missing.any() else None
    naming = choose_names(table, places, kept)
    names = None
    if naming is not None:
        names = [from_text(table.columns[naming][row].strip()) for row in kept or range(len(values))]
        if all(name.endswith(".0") for name in names):  # Whole ids that were saved as floats.
            names = [name[:-2] for name in names]
    headings = [from_text(table.names[place]) for place in places]
    points = Points(values[kept] if kept else values, names, headings if all(headings) else None)

    axes = zip("xy", places, strict=False)
    details = [f"{axis} is {titles[place]}" for axis, place in axes]
    details = [", ".join(details if len(places) <= 2 else [titles[place] for place in places])]
    if naming is not None:
        details[0] += f", and the names are {titles[naming]}"
    if kept:
        details.append(f"left out for a missing value: {_lines(table.lines[missing].tolist())}")
    if table.commented:
        details.append(f"left out as comments: {_lines(table.commented)}")
    if table.passed_over:
        details.append(f"not data: {_lines(table.passed_over)}")
    return points, "; ".join(details)


def _column(table: Table, place: int, title: str) -> Floats:
    try:
        values = parse(table.columns[place], table.marks)
        if (huge := np.abs(values) > MAX_MAGNITUDE).any():
            raise BadCellError(int(huge.argmax()), f"which is not a finite number within ±{MAX_MAGNITUDE:g}. Mend it")
    except BadCellError as error:
        cell = table.columns[place][error.row].strip()
        raise InputError(f"on line {table.lines[error.row]}, {title} is {cell!r:.60}, {error.why}.") from None
    return values


def _count(points: Points) -> str:
    return f"{len(points):,} point{'s' * (len(points) > 1)}"


def _lines(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listing(lines, most=8)}"
