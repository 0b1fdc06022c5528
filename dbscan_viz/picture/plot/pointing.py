"""Arrows, rings and circles that point at parts of the plot."""

from itertools import pairwise

import numpy as np

from ...data.points import Ints
from ...story.why import Explanation
from ..box import as_pairs
from ..marks import Dots, Lines, Mark, Shape
from ..shapes import Glyph, Pen
from ..theme import HALO, INK, PAPER
from .circle import circle, ring
from .stage import Stage
from .style import MOST_NAMED


def halos(stage: Stage, rows: Ints) -> list[Mark]:
    """A yellow disc behind each of these points."""
    radius = 1.35 * stage.style.radius + 2.5
    return [Dots(stage.xy[rows].tobytes(), Glyph("circle", radius, Pen(HALO)))] if len(rows) else []


def pointers(stage: Stage, explanation: Explanation) -> list[Mark]:
    """The circles and chains that an explanation speaks of."""
    metric = stage.run.settings.metric
    links = [link for chain in explanation.chains for link in pairwise(chain)]
    last_cores = {chain[-2] for chain in explanation.chains if len(chain) > 1} - set(explanation.circled)
    veil = [] if stage.trace.count <= MOST_NAMED else [Shape("square", stage.box.grown(-1), Pen(PAPER, alpha=0.55))]
    return [
        *veil,  # Or a cloud would drown the chain.
        *(circle(*stage.at(point), stage.reach, metric, 1.2) for point in sorted(last_cores)),
        *(circle(*stage.at(point), stage.reach, metric, 0.22 * stage.layout.marker) for point in explanation.circled),
        *_arrows(stage, links, Pen(None, INK, 2.6 if stage.style.name_size else 2)),
        *_arrows(stage, explanation.maybes, Pen(None, INK, 2, 6)),
        *(ring(*stage.at(point), stage.style) for point in explanation.points),
    ]


def _arrows(stage: Stage, links: list[tuple[int, int]], pen: Pen) -> list[Mark]:
    """From marker's edge to marker's edge. A link too short for a head is a plain line."""
    if not links:
        return []
    starts, ends = (stage.xy[list(rows)].astype(complex) @ [1, 1j] for rows in zip(*links, strict=True))
    lengths, radius = np.abs(ends - starts), stage.style.radius
    roomy = lengths > 2 * radius + 8
    ways = (ends - starts) / np.maximum(lengths, 1e-9)
    starts, tips = starts + ways * radius * roomy, ends - ways * (radius + 2.5) * roomy
    size = np.minimum(8, 0.7 * np.abs(tips - starts))
    barbs = np.concatenate([(tips - size * ways * (1 + side * 0.55j))[roomy] for side in (1, -1)])
    shafts = Lines.between(as_pairs(starts), as_pairs(tips), pen)
    return (
        [shafts, Lines.between(as_pairs(np.tile(tips[roomy], 2)), as_pairs(barbs), pen._replace(dash=0))]
        if roomy.any()
        else [shafts]
    )
