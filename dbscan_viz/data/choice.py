"""Which columns of a table are the coordinates, and which one names the points."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .errors import InputError, listing
from .headings import Meaning, meaning
from .numbers import Cell, kind, readings
from .table import Table
from .text import sample_of

_SURE = re.compile(r"id\b|name|class|label|cluster|号|名|类|簇|签", re.IGNORECASE)


def choose_coordinates(table: Table) -> list[int]:
    """The names decide, and failing them the look of the values. Anything else is the user's to say."""
    meanings = _meanings(table)
    numeric = [place for place in table.numeric if meanings[place] not in ("id", "name", "class")]
    pairs = [[meanings.index(word) for word in pair] for pair in _pairs(meanings)]
    if len(pairs) == 1:
        return pairs[0]
    if len(numeric) > 2 and _counts_rows(table.columns[numeric[0]]) and numeric[0] == _first_filled(table):
        numeric = numeric[1:]
    if len(numeric) == 3:
        ends = [place for place in (numeric[-1], numeric[0]) if meanings[place] in ("generic", "y")]
        classes = [place for place in numeric if _looks_like_classes(table.columns[place])]
        if len(classes) > 1:
            classes = [place for place in classes if place == numeric[-1] and _in_runs(table.columns[place])]
        if len(classes) == 1 and classes[0] in ends:
            numeric.remove(classes[0])
    if len(numeric) < 2:
        numeric = sorted({*numeric, *_nearly_numeric(table, meanings)})
    if not 1 <= len(numeric) <= 2:
        raise _undecided(table, numeric or table.numeric)
    return numeric


def choose_names(table: Table, coordinates: list[int], rows: list[int] | None) -> int | None:
    """The column that gives each of these rows, or of all, a name of its own."""
    meanings = _meanings(table)
    ranked = []
    for place, cells in enumerate(table.columns):
        if place in coordinates or meanings[place] == "class":
            continue
        if meanings[place] in ("name", "id"):
            ranked.append((table.names[place].lower().startswith(("rownames", "unnamed")), place))
        elif place == _first_filled(table) and (place not in table.numeric or _counts_rows(cells)):
            ranked.append((False, place))
        elif place not in table.numeric and len(cells) > 4:
            ranked.append((True, place + len(table.columns)))
    for _, rank in sorted(ranked):
        cells = table.columns[place := rank % len(table.columns)]
        names = {cell.strip() for cell in (cells if rows is None else map(cells.__getitem__, rows))}
        if len(names) == len(cells if rows is None else rows) and "" not in names:
            return place
    return None


def _meanings(table: Table) -> list[Meaning]:
    meanings: list[Meaning] = [meaning(name) if name else "generic" for name in table.names]
    # A column called "NO", "sample" or "target" may be a measurement after all, which its values show.
    for place in table.numeric:
        cells, sure = table.columns[place], _SURE.search(table.names[place])
        if meanings[place] in ("id", "class") and not _whole(sample_of(cells)):
            meanings[place] = "other"
        elif meanings[place] in ("id", "name", "class") and not sure:
            fits = _looks_like_classes(cells) if meanings[place] == "class" else _may_be_ids(cells, place)
            meanings[place] = meanings[place] if fits else "other"
    return meanings


def _pairs(meanings: list[Meaning]) -> list[tuple[Meaning, Meaning]]:
    pairs: list[tuple[Meaning, Meaning]] = [("longitude", "latitude"), ("x", "y")]
    return [pair for pair in pairs[: 1 if "z" in meanings else 2] if all(meanings.count(word) == 1 for word in pair)]


def _first_filled(table: Table) -> int:
    return next(place for place, cells in enumerate(table.columns) if any(map(str.strip, cells)))


def _values(cells: list[str]) -> list[float]:
    return [min(found.values(), key=abs) for cell in cells if (found := readings(cell))]


def _whole(cells: list[str]) -> bool:
    return all(value.is_integer() for value in _values(cells))


def _counts_rows(cells: list[str]) -> bool:
    """1, 2, 3 and so on, perhaps shuffled or with some rows deleted."""
    values = _values(sample_of(cells))
    if len(values) < 2 or not all(value.is_integer() for value in values) or len(set(cells)) < len(cells):
        return False
    return max(values) - min(values) < len(cells) * (1.25 if values == sorted(values) else 1)


def _may_be_ids(cells: list[str], place: int) -> bool:
    return _counts_rows(cells) or (place == 0 and len(set(cells)) == len(cells))


def _looks_like_classes(cells: list[str]) -> bool:
    """A few small whole numbers from about 0 up, each used several times, and perhaps a word such as "noise"."""
    if not _whole(sample_of(cells)):
        return False
    distinct = list(set(cells))
    if len(distinct) > min(500, max(2, 0.6 * len(cells))) or len(distinct) == len(cells):
        return False
    values = _values(distinct)
    return bool(values) and _whole(distinct) and min(values) >= -1 and max(values) <= len(distinct) + 2


def _in_runs(cells: list[str]) -> bool:
    return sum(first != second for first, second in pairwise(cells)) < len(set(cells))


def _nearly_numeric(table: Table, meanings: list[Meaning]) -> Iterator[int]:
    """Columns such as "5 cm", or named and empty. Taking them in brings an error; leaving them out would mislead."""
    for place, cells in enumerate(table.columns):
        filled = [cell for cell in sample_of(cells) if kind(cell) is not Cell.MISSING]
        digits = sum(bool(re.search(r"^\s*[-+(~<>]?[0-9.]|[,;][-+ ]*[0-9]", cell)) for cell in filled)
        if (
            meanings[place] not in ("id", "name", "class")
            and 2 * digits >= len(filled)
            and (filled or table.names[place])
        ):
            yield place


def _undecided(table: Table, places: list[int]) -> InputError:
    if not places:
        return InputError("no column holds numbers. Each line should hold one point's numbers, such as 1.5,2.")
    named = all(table.names[place] for place in places)
    choices: list[str | int] = [table.names[place] if named else place for place in places]
    # In a terminal, a name with these characters would be split or run, so its position stands in.
    plain = not re.search(r"""[,，"'`$!%\\]""", "".join(map(str, choices[:2])))
    typed = ",".join(map(str, choices[:2] if plain else places[:2]))
    return InputError(
        f"it is not clear which columns are the coordinates. They could be {listing(choices)}. "
        f'Choose them with columns={choices[:2]}, or in a terminal with --columns "{typed}".'
    )
