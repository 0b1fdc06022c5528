"""Rows of cells into a table: where the data starts and ends, and which row is its header."""

import re
from collections import Counter
from dataclasses import dataclass

from .errors import InputError
from .headings import is_telling
from .numbers import Cell, decimal_marks, kind
from .points import Ints, refuse_too_many
from .text import MOST_ABOVE, Rows, sample_of

_FOOTNOTE = re.compile(
    r"(?:source|notes?|end|eof|generated|exported)\b|注|备注|说明|来源|数据来源|资料来源", re.IGNORECASE
)
_TOTALS = re.compile(r"(?:grand )?totals?:?|sum|mean|average|合计|总计|平均值?", re.IGNORECASE)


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


def to_table(rows: Rows) -> Table:
    """Every row from the first point to the last must be a point: none is ever skipped for looking odd."""
    if not any(map(_has_number, sample_of(rows.cells))):
        raise InputError("it has no points. Each line should hold one point's numbers, such as 1.5,2.")
    rows = _collapsed(rows)
    width = len(rows.header) if rows.header else _usual_width(rows.cells)
    numeric = _numeric_columns(rows.cells, width)
    start, above = (0, None) if rows.header else _find_start(rows, width, numeric)
    stop = _find_stop(rows, start, numeric)
    lines = rows.lines[start : stop + rows.hidden]
    refuse_too_many(len(lines))
    columns = _columns(rows, start, stop, width)
    sample = [cell for place in numeric for cell in sample_of(columns[place])]
    marks = decimal_marks(sample)
    if rows.separator == ";" and not marks and any("," in cell for cell in sample):
        marks = {","}  # That is why the separator is a semicolon.
    header = rows.cells[above] if above is not None else rows.header or _commented_header(rows, width)
    passed_over = [rows.line(place) for place in [*range(start), *range(stop, len(rows.cells))] if place != above]
    measured = [place for place in numeric if place not in rows.categories]
    return Table(columns, _names(header, columns), lines, measured, marks, passed_over)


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
        if len(row) in (width, width - 1) and (corner or 2 * _telling(row) >= len(row) > 0) and not _has_number(row):
            return row
    return None


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _has_number(row: list[str]) -> bool:
    return any(kind(cell) is Cell.NUMBER for cell in row)


def _telling(row: list[str]) -> int:
    return sum(is_telling(cell) for cell in row)


def _usual_width(cells: list[list[str]]) -> int:
    """The width of most rows with numbers. A tie goes to the wider, since a count line is narrow."""
    rows = [row for row in sample_of(cells) if _has_number(row)]
    tally = Counter(len(row) for row in rows if 2 * sum(kind(cell) is Cell.TEXT for cell in row) <= len(row))
    tally = tally or Counter(map(len, rows))
    headed = {len(row) for row in cells[:30] if _telling(row) > 1 and not _has_number(row)}
    return max(tally, key=lambda width: (tally[width], width in headed, width))


def _collapsed(rows: Rows) -> Rows:
    """Doubled separators count as one, if that gives every row the same width, the header too."""
    cells = rows.cells
    numbered = [place for place in sample_of(list(range(len(cells)))) if _has_number(cells[place])]
    doubled = any(not cell.strip() for place in numbered for cell in cells[place])
    if rows.separator is None or rows.header or not (doubled or len(set(map(len, cells[numbered[0] :]))) > 1):
        return rows
    squeezed = [_filled(row) for row in cells]
    width = _usual_width(squeezed)
    if len(rows.middle) not in (0, width):
        return rows
    # A title or a count line has fewer separators than a row with a missing value.
    first = next(place for place in numbered if len(cells[place]) >= width)
    if any(len(row) != width and _has_number(row) for row in squeezed[first:]):
        return rows
    heading = (
        cells[first - 1]
        if first and len(cells[first - 1]) == len(cells[first]) and len(squeezed[first - 1]) > 1
        else []
    )
    if any(name.strip() and not cell.strip() for name, cell in zip(heading, cells[first], strict=False)):
        return rows  # The header names a column that is empty.
    return rows._replace(cells=squeezed, comments=[_filled(row) for row in rows.comments])


def _numeric_columns(cells: list[list[str]], width: int) -> list[int]:
    rows = [row for row in sample_of(cells) if len(row) == width and _has_number(row)]
    tallies = [Counter(kind(row[place]) for row in rows) for place in range(width)]
    return [place for place, tally in enumerate(tallies) if tally[Cell.NUMBER] >= max(1, tally[Cell.TEXT])]


def _find_start(rows: Rows, width: int, numeric: list[int]) -> tuple[int, int | None]:
    """The first data row, and the header's row if there is one."""
    cells = rows.cells
    top = [[kind(row[place]) for place in numeric if place < len(row)] for row in cells[:MOST_ABOVE]]
    whole = (place for place, kinds in enumerate(top) if len(cells[place]) == width and set(kinds) == {Cell.NUMBER})
    if _is_numbered_header(rows, 0, numeric) and not cells[0][0].strip():
        return 1, 0
    sure = next(whole, max((place for place, kinds in enumerate(top[:30]) if Cell.NUMBER in kinds), default=0))
    if sure + 1 < len(cells) and _is_count_line(rows, sure):
        sure = next(whole, sure + 1)
    header = _header(rows, sure, width, numeric)
    if (header is None or not _telling(cells[header])) and _is_numbered_header(rows, sure, numeric):
        return sure + 1, sure
    start = 0 if header is None else header + 1
    while start < sure and not _may_be_a_point(rows, start, width, numeric, below_header=header is not None):
        start += 1
    return start, header


def _header(rows: Rows, sure: int, width: int, numeric: list[int]) -> int | None:
    """Among the rows above the first whole point, the one that best names the columns."""
    found = []
    for place, row in enumerate(rows.cells[:sure]):
        if rows.separator == "" and len(row) > width:  # A unit in brackets belongs to the name before it.
            row = rows.cells[place] = re.findall(r"\S+(?: [(\[]\S*)?", " ".join(row))
        if len(row) > width and not _filled(row[width:]):
            row = rows.cells[place] = row[:width]
        shift = width - len(row)  # R leaves out the heading of its row names; or a trailing separator is missing.
        names = [cell for column, cell in enumerate(row) if column + shift in numeric or column in numeric]
        texts = [cell for cell in names if kind(cell) is Cell.TEXT]
        wordy = len(texts) >= max(1, len(numeric) - (len(numeric) > 2 or not row[0].strip()))
        if shift in (0, 1) and ((wordy and (not _has_number(row) or _telling(row))) or (_telling(row) > 1 and texts)):
            units = all(re.fullmatch(r"\s*[(\[（].*", cell) for cell in texts)
            found.append((_telling(row) > 1, not shift, not units, place))
    return max(found)[-1] if found else None


def _may_be_a_point(rows: Rows, place: int, width: int, numeric: list[int], below_header: bool) -> bool:
    """Whether a row above the first whole point is a point with a fault, and not a title, a count or units."""
    row = _filled(rows.cells[place])
    kinds = [kind(cell) for cell in row]
    if _is_count_line(rows, place):
        return False
    if Cell.TEXT not in kinds:
        return True
    if Cell.NUMBER not in kinds:
        wide = len(rows.cells[place]) == width and all(kind(rows.cells[place][n]) is Cell.MISSING for n in numeric)
        return below_header and (wide or any(re.search("[0-9]", cell) for cell in row))
    title = rows.separator == "" or len(row) != width or row[0].rstrip().endswith((":", "=", "："))
    return below_header or not (title and kinds[0] is Cell.TEXT and not re.search("[0-9]", row[0]))


def _is_count_line(rows: Rows, place: int) -> bool:
    """A line such as "312" or "8000 2", which says how many rows and columns follow."""
    cells = rows.cells
    row = [cell.strip() for cell in _filled(cells[place])]
    if not 0 < len(row) <= 3 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in row):
        return False
    below = [other for other in sample_of(cells[place + 1 :]) if _has_number(other)]
    width, counts = len(below[-1]) if below else 0, [int(cell) for cell in row]
    if len(row) == 1 and len(_filled(below[-1] if below else [])) > 1:
        return all(len(_filled(other)) == 1 for other in cells[:place] if _has_number(other)) and place < 4
    if counts[0] not in (len(rows.lines) - place - 1, len(rows.lines) - place - 2) or counts[1:2] not in (
        [],
        [width],
        [width - 1],
    ):
        return False
    firsts = [other[0].strip() for other in below]
    whole = [int(cell) for cell in firsts if re.fullmatch("-?[0-9]{1,9}", cell)]
    return (
        len(row) != width
        or not whole
        or (len(below) >= 10 and counts[0] > 2 * max(whole))
        or 3 * len(whole) < len(firsts)
    )


def _is_numbered_header(rows: Rows, place: int, numeric: list[int]) -> bool:
    """A header that is all numbers where the numbers are: "name,2019,2020", or pandas' "0,1"."""
    row, below = [cell.strip() for cell in rows.cells[place]], sample_of(rows.cells[place + 1 :])
    if not below:
        return False
    if 0 not in numeric and row[0].lower() in ("id", "name", "country", "city", "名称", "编号"):
        return True
    if row[0] == "" and row[1:] == [str(column) for column in range(len(row) - 1)] and below[0][0].strip() == "0":
        return True
    if len(row) < 2 or row != [str(column) for column in range(len(row))]:
        return False
    cells = [cell.strip() for other in below for cell in other[:2]]
    if not all("." in cell or "e" in cell.lower() for cell in cells):
        return False
    if any(len(cell) > 9 or cell.endswith(".0") for cell in cells):
        return True
    if len(below) < 5:
        return False
    raise InputError(
        f"line {rows.lines[place]}, {','.join(row)}, could be a header or a point. "
        "Change it to names, such as x,y, or write its numbers with decimals, such as 0.0,1.0."
    )


def _find_stop(rows: Rows, start: int, numeric: list[int]) -> int:
    """Where the data ends: before a footnote or a row of totals."""
    cells, stop = rows.cells, len(rows.cells)
    for place in range(stop - 1, max(start, stop - 20), -1):
        row = _filled(cells[place]) or [""]
        valued = sum(kind(cells[place][column]) is Cell.NUMBER for column in numeric if column < len(cells[place]))
        if _TOTALS.fullmatch(row[0].strip()) and len(row) > 1:
            stop = place
        elif kind(row[0]) is not Cell.TEXT or valued >= min(2, len(numeric)):
            break
        elif _FOOTNOTE.match(row[0].strip()) or (not valued and rows.line(place) > rows.line(place - 1) + 1):
            stop = place
    return stop


def _mended(body: list[list[str]], lines: Ints, width: int) -> list[list[str]]:
    """Rows of one width. Only a separator at the end of a line may come and go."""
    used = max(
        (place + 1 for row in body if len(row) == width for place, cell in enumerate(row) if cell.strip()),
        default=width,
    )
    for row, line in zip(body, lines, strict=True):
        if len(row) < used or _filled(row[width:]):
            raise InputError(
                f"line {line} has {len(row)} value{'s' * (len(row) != 1)} where the others have {used}: "
                f"{' | '.join(row)!r:.80}. Mend it, or put # in front to skip it."
            )
    return [(row + [""] * width)[:width] for row in body]


def _names(header: list[str] | None, columns: list[list[str]]) -> list[str]:
    names = [" ".join(name.split()) for name in header or []]
    if len(names) == len(columns) - 1:
        if not _filled(columns[-1]):
            return [*names, ""]
        if len(set(columns[0])) == len(columns[0]) and not any("." in cell for cell in sample_of(columns[0])):
            return ["rownames", *names]
        if len(names) > 1 and all(map(is_telling, names)):
            return [*names, ""]
    if len(names) != len(columns):
        return [""] * len(columns)
    if names.count("") == 1 and any(names) and len(set(unnamed := columns[names.index("")])) == len(unnamed):
        names[names.index("")] = "rownames"
    return names
