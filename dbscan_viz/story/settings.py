"""A run's settings in words."""

from ..algorithm.run import Run
from .words import Words, number


def describe(run: Run, words: Words) -> tuple[list[str], list[str]]:
    """eps and min_points, and a note on each other setting that is not the default."""
    settings = run.settings
    notes = [words("setting.suggested")] if settings.suggested else []
    if settings.standardize:
        notes.append(words("setting.standardize"))
    elif run.points.in_degrees:
        notes.append(words("setting.degrees"))
    if settings.metric != "euclidean":
        notes.append(words(f"setting.{settings.metric}"))
    if not settings.count_self:
        notes.append(words("setting.others"))
    if settings.order == "random":
        notes.append(words("setting.random", state=str(settings.random_state)))
    return [f"eps = {number(run.eps)}", f"min_points = {run.min_points}"], notes


def settings_line(run: Run, words: Words) -> str:
    """The same on one line."""
    main, notes = describe(run, words)
    return words.items([*main, *notes])
