"""What to try when a run went wrong."""

import numpy as np

from ..algorithm.events import NOISE
from ..algorithm.run import Run
from .words import Words, number, short

_MOST_SUGGESTED = 20_000  # Beyond it, finding a value to name would keep the user waiting.


def hints(run: Run, words: Words) -> list[str]:
    """Each fault that shows, the likeliest cause first."""
    labels, spreads = run.trace.labels, run.points.coordinates.std(axis=0)
    varying = np.flatnonzero((np.ptp(run.points.coordinates, axis=0) > 0) & (spreads > 0))
    if len(labels) < 3 or not len(varying):
        return []
    found, mostly_noise = [], (labels == NOISE).mean() >= 0.75
    wide, narrow = varying[spreads[varying].argmax()], varying[spreads[varying].argmin()]
    times = spreads[wide] / spreads[narrow]
    # A long, thin cloud of plain x and y may be just that. It counts only once a circle spans its width.
    suspect = run.points.columns[:2] != ("x", "y") or run.eps > spreads[narrow] / 2 or mostly_noise
    if times >= 10 and suspect and not run.points.in_degrees:
        names = {"wide": short(run.points.columns[wide], 16), "narrow": short(run.points.columns[narrow], 16)}
        found.append(words("hint.scales", times=f"{times:,.0f}" if times < 1e6 else f"{times:.0e}", **names))
    if mostly_noise:
        found.append(_with_advice(run, words, "noise", larger=True))
    elif np.bincount(labels[labels > 0]).max() >= 0.95 * len(labels):
        found.append(_with_advice(run, words, "swallowed", larger=False))
    return found


def _with_advice(run: Run, words: Words, fault: str, larger: bool) -> str:
    from ..algorithm.suggest import suggest_eps  # Late: most runs need none of SciPy's graphs.

    settings, example = run.settings, ""
    if len(run.points) <= _MOST_SUGGESTED and not settings.suggested:
        eps = suggest_eps(run.points.coordinates, settings.neighbors_needed, settings.metric)
        if eps > run.eps if larger else eps < run.eps:
            example = words("hint.example", eps=number(eps))
    return words(f"hint.{fault}", example=example)
