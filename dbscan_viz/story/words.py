"""Every sentence that a learner reads comes from a catalog, one JSON file a language."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from ..data.errors import one_of

_CATALOGS = files(__package__) / "catalogs"
LANGUAGES = sorted(entry.name.removesuffix(".json") for entry in _CATALOGS.iterdir() if entry.name.endswith(".json"))


class Words:
    """One language. An entry with a pair of texts is singular and plural, chosen by `n`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.entries: dict[str, str | list[str]] = json.loads((_CATALOGS / f"{lang}.json").read_text("utf-8"))

    def __call__(self, key: str, /, **values: object) -> str:
        text = self.entries[key]
        if isinstance(text, list):
            text = text[values["n"] != 1]
        return text.format_map({name: f"{v:,}" if type(v) is int else v for name, v in values.items()})

    def sentences(self, *sentences: str) -> str:
        """Run sentences together, leaving out empty ones."""
        return self("join.sentences").join(filter(None, sentences))

    def items(self, items: Iterable[str]) -> str:
        """Make a list within a sentence."""
        return self("join.items").join(items)

    def section(self, prefix: str) -> dict[str, str]:
        """The plain entries under a prefix, in the catalog's order."""
        return {key.removeprefix(prefix): self(key) for key in self.entries if key.startswith(prefix)}


def words(lang: str = "en") -> Words:
    """The catalog of a language."""
    return _catalog(one_of("lang", lang, LANGUAGES))


def number(value: float) -> str:
    """A setting as it was typed. One with endless digits, such as a square root, is cut and marked with "…"."""
    typed = f"{value:.11g}"
    return typed if float(typed) == value or abs(float(typed) / value - 1) < 1e-15 else f"{value:.6g}…"


def short(name: str, most: int = 20) -> str:
    """A user's name, cut so that it cannot crowd out the sentence around it."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


_catalog = cache(Words)
