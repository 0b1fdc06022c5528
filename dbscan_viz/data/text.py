"""Lines of text into rows of cells: comments go, and the separator is found."""

import csv
import io
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from .errors import InputError
from .notations import as_plain_rows
from .numbers import Cell, kind
from .points import MAX_POINTS, Ints, refuse_too_many

T = TypeVar("T")

MAX_COLUMNS = 1000
MOST_ABOVE = 1000
"""How many lines may stand above the data."""

# In order of preference. A longer one is a pattern; "" is any run of blanks.
_SEPARATORS = ("\t", ";", "|", ",", "[,，]", "[;；]", "，", "、", r" *\t[ \t]*| {2,}", "")
_LEADS = frozenset('`#%/-=_*+|:,;"，')
_BLANK = re.compile(r"""```\w*|[\s,;|，"]*|[\s,;|:+]*[-=_*]{3}[-=_*\s,;|:+]*""")
_TOP = MOST_ABOVE + 100
_ENDS = re.compile(rf"(?:[^\n]*\n){{{_TOP}}}(?s:(.{{9999,}}))(?:\n[^\n]*){{40}}")
_ODD_LINE = re.compile(r"\n(?! *-?\w)")
_HASH_NAME = re.compile(r"#\w+\s*[,;\t ]\s*[-0-9.]")
_COMMENT = re.compile(r'#(?!N/A|DIV/0|VALUE!|REF!|NUM!)|%|//|"[#%][^"]*"[,;\s]*$')
_REMARK = re.compile(r"(?<=[0-9.])(?:\s+#(?!N/A)|\s*//|\s+%\s+\w)[^\"]*$")
_RUN_TOGETHER = re.compile(
    r"\s*[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?(?:[\s,;|，；、]+[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)*[\s,;|，；、]*"
)
_ATTRIBUTE = re.compile(r"""@attribute\s+("[^"]*"|'[^']*'|[^\s{]+)\s*(.*)""", re.IGNORECASE)


class Rows(NamedTuple):
    """A file's cells, with each row's line number."""

    cells: list[list[str]]
    lines: Ints
    separator: str | None = None
    comments: Sequence[list[str]] = ()
    """The comments above the first row, split like rows, since one may be the header."""
    header: list[str] | None = None
    """The header, where the format declares one."""
    categories: frozenset[int] = frozenset()
    """The columns that the format declares not to be measurements."""
    middle: Sequence[list[str]] = ()
    """In a long, regular file, the columns of the rows from `top` on, which `cells` then leaves out."""
    top: int = 0
    remarks: Sequence[tuple[int, list[str]]] = ()
    """Comments, split like rows, with their line numbers."""

    @property
    def hidden(self) -> int:
        """How many rows are in `middle`."""
        return len(self.middle[0]) if self.middle else 0

    def line(self, place: int) -> int:
        """The line number of a row of `cells`."""
        return self.lines.item(place + self.hidden * (place >= self.top))


def split_text(text: str) -> Rows:
    """The rows of a table in any usual dialect, or of an ARFF file."""
    text = (io.StringIO(text, newline=None).read() if "\r" in text else text).rstrip("\x1a\n")
    # A list for each row would take most of the time, so the middle of a long file is split all at once.
    if (cut := _ENDS.fullmatch(text)) and not _ODD_LINE.search(text, cut.start(1) - 1, cut.end(1)):
        rows = _split_lines(text[: cut.start(1)] + text[cut.end(1) + 1 :])
        if middle := _regular_columns(cut[1], rows.separator or ""):
            top = bisect(rows.lines, _TOP)
            lines = np.insert(rows.lines, top, np.arange(len(middle[0])) + _TOP + 1)
            lines[top + len(middle[0]) :] += len(middle[0])
            remarks = [(line + len(middle[0]) * (line > _TOP), row) for line, row in rows.remarks]
            # The row before the cut must split the same way with no tidying, or the middle needs tidying too.
            before = text[: cut.start(1) - 1].rpartition("\n")[2].split(rows.separator or None)
            if top > _TOP / 2 and rows.cells[top - 1] == before and len(before) == len(middle):
                return rows._replace(lines=lines, middle=middle, top=top, remarks=remarks)
    return _split_lines(text)


def _split_lines(text: str) -> Rows:
    numbers, lines, comments = _content(text)
    if lines and lines[0].lstrip().lower().startswith(("@relation", "@attribute")):
        return _arff(numbers, lines)
    if len(lines) < 2 and comments and all(_HASH_NAME.match(line) for _, line in comments[1:] or comments):
        numbers, lines = map(list, zip(*sorted([*zip(numbers, lines, strict=True), *comments]), strict=True))
    for number, line in zip(numbers, lines, strict=True):
        if len(line) > 100 * MAX_COLUMNS:
            raise _too_wide(number)
    if "#" in text or "//" in text or " % " in text:
        lines = [_REMARK.sub("", line) for line in lines]
    numbers, lines = as_plain_rows(numbers, lines, sample_of(lines))
    sample = sample_of(lines)
    shown = "\n".join(sample)
    fits = [_fit(sample, each) if re.search(_pattern(each), shown) else 0 for each in _SEPARATORS]
    separator = _SEPARATORS[fits.index(max(fits))] if max(fits) else _one_column(sample)
    if max(map(len, split(sample, separator)), default=0) > MAX_COLUMNS:
        raise _too_wide(numbers[0])
    above = [line for number, line in comments if not numbers or number < numbers[0]][-5:]
    unmarked = [re.sub(r"^\s*[#%/]+ *", "", line[:10_000]) for line in above]
    remarks = [(number, split([line[:10_000]], separator)[0]) for number, line in comments[:MOST_ABOVE]]
    return Rows(split(lines, separator), np.array(numbers), separator, split(unmarked, separator), remarks=remarks)


def split(lines: list[str], separator: str, quote: str = '"') -> list[list[str]]:
    """Each line's cells. A quote never runs on into the next line, where it would swallow points."""
    if len(separator) > 1:
        lines, separator = [re.sub(separator, "\x1f", line.strip()) for line in lines], "\x1f"
    if quote not in "".join(lines):
        return [line.split(separator or None) for line in lines]
    if not separator:
        lines, separator = [line.replace("\t", " ").strip() for line in lines], " "
    try:
        rows = list(csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True))
        if len(rows) == len(lines):
            return rows
    except csv.Error:
        pass
    return [line.split(separator) for line in lines]


def _pattern(separator: str) -> str:
    return re.escape(separator) if len(separator) == 1 else separator or r"[^\S\n]"


def _regular_columns(text: str, separator: str) -> list[list[str]]:
    """The columns of lines that are all alike, and need no more than splitting. Otherwise nothing."""
    if len(separator) > 1 or any(odd in text for odd in ('"', "'", "#", "/", "%", "(", "[", "（")):
        return []
    gap, count = separator or " ", text.count("\n") + 1
    refuse_too_many(count)
    width = len(text[: text.find("\n")].split(separator or None))
    cells = text.replace("\n", f"{gap}\0{gap}").split(separator or None)
    if len(cells) + 1 != count * (width + 1) or cells[width :: width + 1].count("\0") + 1 != count:
        return []
    columns = [cells[place :: width + 1] for place in range(width)]
    return columns if all(map(all, columns)) else []


def sample_of(items: list[T]) -> list[T]:
    """The top, where titles are, and a spread of the rest."""
    return items[:60] + items[60 :: 1 + len(items) // 100]


def _content(text: str) -> tuple[list[int], list[str], list[tuple[int, str]]]:
    """The lines that hold something, with their numbers, and the comments. A quoted cell may span lines."""
    numbers: list[int] = []
    lines: list[str] = []
    comments: list[tuple[int, str]] = []
    source = enumerate(io.StringIO(text), 1)
    for number, line in source:
        if not (bare := line.strip()):
            continue
        if bare[0] in _LEADS:
            if _COMMENT.match(bare):
                if len(comments) <= MAX_POINTS + MOST_ABOVE:
                    comments.append((number, line.rstrip("\n")))
                continue
            if _BLANK.fullmatch(bare):
                continue
        if '"' in bare and bare.count('"') % 2 and re.search(r'(?:^|[,;\t])"[^"]*$', bare):
            line = _closed(line, number, (more for _, more in source))
        numbers.append(number)
        lines.append(line.rstrip("\n"))
        if len(lines) > MAX_POINTS + MOST_ABOVE:
            refuse_too_many(len(lines))
    return numbers, lines, comments


def _closed(line: str, number: int, following: Iterable[str]) -> str:
    for more in islice(following, 20):
        line = f"{line.rstrip()} {more}"
        if line.count('"') % 2 == 0:
            if re.search(r'[^,;\t]"\s*(?:[,;\t]|$)|^"\s*(?:[,;\t]|$)', more):
                return line
            break
    raise InputError(f'line {number} opens a quote (") that is never closed. Close it, or remove it.')


def _fit(sample: list[str], separator: str) -> float:
    """How well a separator explains the sample: rows of one width, with numbers that it has split cleanly."""
    rows = split(sample, separator)
    by_width: Counter[int] = Counter()
    filled: Counter[int] = Counter()
    above: list[str] = []
    for row in rows:
        kinds = [kind(cell) for cell in row[:30]]
        if len(row) > 1 and Cell.NUMBER in kinds:
            junk = any(
                sort is Cell.TEXT and (separator or " ") not in cell and _RUN_TOGETHER.fullmatch(cell[:200])
                for cell, sort in zip(row, kinds, strict=False)
            )
            by_width[len(row)] += (1 if junk else 4) + (len(above) == len(row))  # A header that fits breaks a tie.
            if (width := sum(map(bool, map(str.strip, row)))) > 1:  # Doubled separators.
                filled[width] += 1 if junk else 4
        above = [] if Cell.NUMBER in kinds else row
    best = max([*by_width.values(), *filled.values()], default=0)
    single = sum(len(row) == 1 and kind(row[0]) is Cell.NUMBER for row in rows)
    return best if best >= 4 * single else 0


def _one_column(sample: list[str]) -> str:
    """With no numbers side by side, any separator that shows will do to name the columns in a message."""
    if any(kind(line.strip('" ')) is Cell.NUMBER for line in sample):
        return "\x1f"
    return next((separator for separator in "\t;," if all(separator in line for line in sample)), "\x1f")


def _arff(numbers: list[int], lines: list[str]) -> Rows:
    start = next((place + 1 for place, line in enumerate(lines) if line.strip().lower().startswith("@data")), None)
    if start is None:
        raise InputError("this ARFF file has no @data line. Add one above the first point.")
    attributes = [found for line in lines[:start] if (found := _ATTRIBUTE.match(line.strip()))]
    lines, numbers = lines[start:], numbers[start:]
    if lines and lines[0].lstrip().startswith("{"):
        raise InputError(f"line {numbers[0]} is sparse ARFF. Convert it with Weka's SparseToNonSparse filter.")
    separator = "," if any("," in line for line in lines[:20]) else ""
    cells = split([line.replace('"', "'") for line in lines], separator, quote="'")
    other = [not found[2].lower().startswith(("real", "numeric", "integer")) for found in attributes]
    names = [found[1].strip("'\"") for found in attributes]
    return Rows(
        cells,
        np.array(numbers),
        separator,
        (),
        names,
        frozenset(place for place, is_other in enumerate(other) if is_other),
    )


def _too_wide(line: int) -> InputError:
    return InputError(
        f"line {line} has more than {MAX_COLUMNS:,} columns, which is the limit. Put each point on its own line."
    )
