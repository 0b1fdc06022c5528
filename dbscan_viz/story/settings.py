"""A run's settings in words."""

from ..algorithm.run import Run
from .words import Words, number


def describe(run: Run, words: Words) -> tuple[list[str], list[str]]:
    """eps and min_points, and a note on each other setting that is not the default."""
    settings = run.settings
    notes = []
    if settings.standardize:
        notes.append(words("setting.standardize"))
    if settings.metric != "euclidean":
        notes.append(words(f"setting.{settings.metric}"))
    if not settings.count_self:
        notes.append(words("setting.others"))
    if settings.order == "random":
        notes.append(words("setting.random", state=str(settings.random_state)))
    return [f"eps = {number(run.eps)}", f"min_points = {run.min_points}"], notes
