"""Where the data starts and stops among a file's rows, and which row is its header."""

import re

from .errors import InputError
from .headings import is_telling
from .numbers import Cell, kind, readings
from .text import MOST_ABOVE, Rows, sample_of

_FOOTNOTE = re.compile(
    r"(?:source|notes?|end|eof|generated|exported)\b|注|备注|说明|来源|数据来源|资料来源", re.IGNORECASE
)
_MEASURE = re.compile(r"\s*[-+]?[0-9]*[.]?[0-9]")
_TOTALS = re.compile(r"(?:grand )?totals?:?|sum|mean|average|合计|总计|平均值?", re.IGNORECASE)


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def has_number(row: list[str]) -> bool:
    return any(kind(cell) is Cell.NUMBER for cell in row)


def telling(row: list[str]) -> int:
    return sum(is_telling(cell) for cell in row)


def find_start(rows: Rows, width: int, numeric: list[int]) -> tuple[int, int | None]:
    """The first data row, and the header's row if there is one."""
    cells = rows.cells
    top = [[kind(row[place]) for place in numeric if place < len(row)] for row in cells[:MOST_ABOVE]]
    whole = (place for place, kinds in enumerate(top) if len(cells[place]) == width and set(kinds) == {Cell.NUMBER})
    if _is_numbered_header(rows, 0, numeric) and not filled(cells[0][:1]):
        return 1, 0
    sure = next(whole, max((place for place, kinds in enumerate(top[:30]) if Cell.NUMBER in kinds), default=0))
    if sure + 1 < len(cells) and _is_count_line(rows, sure):
        sure = next(whole, sure + 1)
    header = _header(rows, sure, width, numeric)
    if (header is None or not telling(cells[header])) and _is_numbered_header(rows, sure, numeric):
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
        if len(row) > width and not filled(row[width:]):
            row = rows.cells[place] = row[:width]
        shift = width - len(row)  # R leaves out the heading of its row names; or a trailing separator is missing.
        names = [cell for column, cell in enumerate(row) if column + shift in numeric or column in numeric]
        texts = [cell for cell in names if kind(cell) is Cell.TEXT]
        if (
            texts
            and all(map(_MEASURE.match, texts))
            and not telling(row)
            and re.search(r"[0-9][.][0-9]", "".join(texts))
        ):
            continue
        wordy = len(texts) >= max(1, len(numeric) - (len(numeric) > 2 or not filled(row[:1])))
        if shift in (0, 1) and ((wordy and (not has_number(row) or telling(row))) or (telling(row) > 1 and texts)):
            units = all(re.fullmatch(r"\s*[(\[（].*", cell) for cell in texts)
            found.append((telling(row) > 1, not shift, not units, place))
    return max(found)[-1] if found else None


def _may_be_a_point(rows: Rows, place: int, width: int, numeric: list[int], below_header: bool) -> bool:
    """Whether a row above the first whole point is a point with a fault, and not a title, a count or units."""
    row = filled(rows.cells[place])
    kinds = [kind(cell) for cell in row]
    if _is_count_line(rows, place):
        return False
    if Cell.TEXT not in kinds:
        return True
    numbers, wordy = kinds.count(Cell.NUMBER), [cell for cell in row if re.search(r"[^\W\d]{2}", cell)]
    if not numbers:
        wide = len(rows.cells[place]) == width and all(kind(rows.cells[place][n]) is Cell.MISSING for n in numeric)
        numberish = _MEASURE.match(row[0]) and (below_header or len(row) > 1 or not wordy)
        return bool(numberish) or (below_header and (wide or any(re.search("[0-9]", cell) for cell in row)))
    loose = rows.separator == "" or len(row) != width or row[0].rstrip().endswith((":", "=", "："))
    short_title = (
        numbers == 1
        and row[0] in wordy
        and not re.search("[0-9]", row[0])
        and (0 in numeric or len(row) < len(numeric))
    )
    return below_header or not (loose and (short_title or len(wordy) > max(2, numbers)))


def _is_count_line(rows: Rows, place: int) -> bool:
    """A line such as "312" or "8000 2", which says how many rows and columns follow."""
    cells = rows.cells
    row = [cell.strip() for cell in filled(cells[place])]
    if not 0 < len(row) <= 3 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in row):
        return False
    below = [other for other in sample_of(cells[place + 1 :]) if has_number(other)]
    width, counts = len(below[-1]) if below else 0, [int(cell) for cell in row]
    if len(row) == 1 and len(filled(below[-1] if below else [])) > 1:
        return all(len(filled(other)) == 1 for other in cells[:place] if has_number(other)) and place < 4
    if counts[0] not in (len(rows.lines) - place - 1, len(rows.lines) - place - 2) or counts[1:2] not in (
        [],
        [width],
        [max(2, width - 1)],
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
    if not below or not row:
        return False
    if 0 not in numeric and row[0].lower() in ("id", "name", "country", "city", "名称", "编号"):
        return True
    if row[0] == "" and row[1:] == [str(column) for column in range(len(row) - 1)] and filled(below[0])[:1] == ["0"]:
        return True
    if len(row) < 2 or row != [str(column) for column in range(len(row))]:
        return False
    columns = [[other[column].strip() for other in below if len(other) == len(row)] for column in range(len(row))]
    cells = [cell for column in columns for cell in column]
    if all("." in cell or "e" in cell for cell in cells) and any(
        len(cell) > 9 or cell.endswith(".0") for cell in cells
    ):
        return True
    fractions = any(5 * sum("." in cell for cell in column) > 4 * len(column) for column in columns)
    values = [[next(iter(found.values())) for cell in column if (found := readings(cell))] for column in columns]
    far = all(part and min(part) - column > (max(part) - min(part)) / 2 for column, part in enumerate(values))
    if len(below) < 5 or not (fractions or far):
        return False
    raise InputError(
        f"line {rows.lines[place]}, {','.join(row)}, could be a header or a point. "
        "If it is a header, change it to names, such as x,y. If it is a point, add such a line above it."
    )


def find_stop(rows: Rows, start: int, numeric: list[int]) -> int:
    """Where the data ends: before a footnote or a row of totals."""
    cells, stop = rows.cells, len(rows.cells)
    for place in range(stop - 1, max(start, stop - 20), -1):
        row = filled(cells[place]) or [""]
        valued = sum(kind(cells[place][column]) is Cell.NUMBER for column in numeric if column < len(cells[place]))
        if _TOTALS.fullmatch(row[0].strip()) and len(row) > 1:
            stop = place
        elif kind(row[0]) is not Cell.TEXT or valued >= min(2, len(numeric)):
            break
        elif _FOOTNOTE.match(row[0].strip()) or (not valued and rows.line(place) > rows.line(place - 1) + 1):
            stop = place
    return stop
