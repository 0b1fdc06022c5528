"""Rows of cells into a table of named columns."""

import re
from collections import Counter
from dataclasses import dataclass

from .bounds import filled, find_start, find_stop, has_number, telling
from .errors import InputError
from .headings import meaning
from .numbers import Cell, decimal_marks, kind
from .points import Ints, refuse_too_many
from .text import Rows, sample_of


@dataclass(frozen=True)
class Table:
    """The data rows, as columns of text."""

    columns: list[list[str]]
    names: list[str]
    """Each column's heading, or "" for none."""
    lines: Ints
    numeric: list[int]
    """The columns that hold mostly numbers."""
    marks: set[str]
    """The decimal marks that the file shows."""
    passed_over: list[int]
    """Lines with text that is neither data nor the header."""
    commented: list[int]
    """Comments that have the shape of a point, in case one was meant as a name such as #2."""


def to_table(rows: Rows) -> Table:
    """Every row from the first point to the last must be a point: none is ever skipped for looking odd."""
    if not any(map(has_number, sample_of(rows.cells))):
        raise InputError("it has no points. Each line should hold one point's numbers, such as 1.5,2.")
    rows = _turned(_collapsed(rows))
    width = len(rows.header) if rows.header else _usual_width(rows.cells)
    numeric = _numeric_columns(rows.cells, width)
    start, above = (0, None) if rows.header else find_start(rows, width, numeric)
    stop = find_stop(rows, start, numeric)
    lines = rows.lines[start : stop + rows.hidden]
    refuse_too_many(len(lines))
    columns = _columns(rows, start, stop, width)
    header = rows.cells[above] if above is not None else rows.header or _commented_header(rows, width)
    names = _names(header, columns)
    sample = [cell for place in numeric if meaning(names[place]) != "name" for cell in sample_of(columns[place])]
    marks = decimal_marks(sample) or _customary_marks(sample, rows.separator)
    passed_over = [rows.line(place) for place in [*range(start), *range(stop, len(rows.cells))] if place != above]
    shaped = ((line, row) for line, row in rows.remarks if len(row) == width and numeric)
    commented = [line for line, row in shaped if all(kind(row[place]) is Cell.NUMBER for place in numeric if place)]
    commented = commented if numeric != [0] else []
    measured = [place for place in numeric if place not in rows.categories]
    return Table(columns, names, lines, measured, marks, passed_over, commented)


def _customary_marks(sample: list[str], separator: str | None) -> set[str]:
    """With no proof in the numbers, the separator tells which decimal mark is at home in the file."""
    round_thousands = any(re.search(r"[1-9][0-9]*[.,][0-9]00$", cell.strip()) for cell in sample)
    if separator == ";" and (round_thousands or any("," in cell for cell in sample)):
        return {","}
    return {"."} if separator == "," and round_thousands else set()


def _turned(rows: Rows) -> Rows:
    """Textbooks often print a point to a column, with the rows headed x and y."""
    heads = [meaning(row[0]) for row in rows.cells[-2:] if row]
    across = [row for row in rows.cells[-3:] if len(row) == len(rows.cells[-1])]
    if heads != ["x", "y"] or len(rows.cells) > 5 or len(across) < 2 or len(across[0]) < 4:
        return rows
    return Rows(list(map(list, zip(*across, strict=True))), rows.lines[-1:].repeat(len(across[0])), rows.separator)


def _columns(rows: Rows, start: int, stop: int, width: int) -> list[list[str]]:
    body, middle, split = rows.cells[start:stop], rows.middle, rows.top - start
    if set(map(len, body)) != {width} or len(middle) not in (0, width):
        body[split:split] = map(list, zip(*middle, strict=True))
        body, middle = _mended(body, rows.lines[start : stop + rows.hidden], width), ()
    columns = [[row[place] for row in body] for place in range(width)]
    for column, cells in zip(columns, middle, strict=False):
        column[split:split] = cells
    return columns


def _commented_header(rows: Rows, width: int) -> list[str] | None:
    """A header as `numpy.savetxt` writes it, "# x y", or one that calls its id column "#"."""
    for row in reversed(rows.comments):
        corner = bool(row) and not row[0].strip()
        if len(row) in (width, width - 1) and (corner or 2 * telling(row) >= len(row) > 0) and not has_number(row):
            return row
    return None


def _usual_width(cells: list[list[str]]) -> int:
    """The width of most rows with numbers. A tie goes to the wider, since a count line is narrow."""
    rows = [row for row in sample_of(cells) if has_number(row)]
    tally = Counter(len(row) for row in rows if 2 * sum(kind(cell) is Cell.TEXT for cell in row) <= len(row))
    tally = tally or Counter(map(len, rows))
    headed = {len(row) for row in cells[:30] if telling(row) > 1 and not has_number(row)}
    return max(tally, key=lambda width: (tally[width], width in headed, width))


def _collapsed(rows: Rows) -> Rows:
    """Doubled separators count as one, if that gives every row the same width, the header too."""
    cells = rows.cells
    numbered = [place for place in sample_of(list(range(len(cells)))) if has_number(cells[place])]
    doubled = any(not cell.strip() for place in numbered for cell in cells[place])
    if rows.separator is None or rows.header or not (doubled or len(set(map(len, cells[numbered[0] :]))) > 1):
        return rows
    squeezed = [filled(row) for row in cells]
    width = _usual_width(squeezed)
    if len(rows.middle) not in (0, width):
        return rows
    # A title or a count line has fewer separators than a row with a missing value.
    first = next(place for place in numbered if len(cells[place]) >= width)
    if any(len(row) != width and has_number(row) for row in squeezed[first:]):
        return rows
    heading = (
        cells[first - 1]
        if first and len(cells[first - 1]) == len(cells[first]) and len(squeezed[first - 1]) > 1
        else []
    )
    if any(name.strip() and not cell.strip() for name, cell in zip(heading, cells[first], strict=False)):
        return rows  # The header names a column that is empty.
    return rows._replace(cells=squeezed, comments=[filled(row) for row in rows.comments])


def _numeric_columns(cells: list[list[str]], width: int) -> list[int]:
    rows = [row for row in sample_of(cells) if len(row) == width and has_number(row)]
    tallies = [Counter(kind(row[place]) for row in rows) for place in range(width)]
    return [place for place, tally in enumerate(tallies) if tally[Cell.NUMBER] >= max(1, tally[Cell.TEXT])]


def _mended(body: list[list[str]], lines: Ints, width: int) -> list[list[str]]:
    """Rows of one width. Only a separator at the end of a line may come and go."""
    used = max(
        (place + 1 for row in body if len(row) == width for place, cell in enumerate(row) if cell.strip()),
        default=width,
    )
    for row, line in zip(body, lines, strict=True):
        if len(row) < used or filled(row[width:]):
            raise InputError(
                f"line {line} has {len(row)} value{'s' * (len(row) != 1)} where the others have {used}: "
                f"{' | '.join(row)!r:.80}. Mend it, or put # in front to skip it."
            )
    return [(row + [""] * width)[:width] for row in body]


def _names(header: list[str] | None, columns: list[list[str]]) -> list[str]:
    names = [" ".join(name.split()) for name in header or []]
    if len(names) == len(columns) - 1:
        first, last = ([cell.strip() for cell in sample_of(columns[place])] for place in (0, -1))
        counting = first[:60] in ([str(row + base) for row in range(len(first[:60]))] for base in (0, 1))
        distinct = len(set(columns[0])) == len(columns[0]) and not any("." in cell for cell in first)
        # R leaves out the heading of its row names. People leave out that of a class, whose values repeat.
        repeats = len(set(last)) < len(last) and all(len(cell) <= 2 or kind(cell) is Cell.TEXT for cell in last)
        row_names = distinct and filled(last) and (counting or not repeats or not has_number(first))
        return ["rownames", *names] if row_names else [*names, ""]
    if len(names) != len(columns):
        return [""] * len(columns)
    if names.count("") == 1 and any(names) and len(set(unnamed := columns[names.index("")])) == len(unnamed):
        names[names.index("")] = "rownames"
    return names
