"""The size of each cluster, which takes the seed list's place once the run is over."""

import numpy as np

from ...data.points import Ints
from ...story.words import Words
from .. import fonts
from ..box import Box
from ..layouts import Layout
from ..marks import Label, Mark, Shape
from ..shapes import Pen
from ..theme import INK, MUTED, TERRITORY_FILL, Color, tint
from .header import title


def cluster_sizes(labels: Ints, colors: list[Color], box: Box, layout: Layout, words: Words) -> list[Mark]:
    """A chip a cluster, in order, for as many as fit."""
    sizes = np.bincount(np.maximum(labels, 0))[1:].tolist()
    size = max(layout.least, 0.9 * layout.body)
    height, space = 1.75 * size, 0.4 * size
    marks: list[Mark] = [title(words("title.clusters"), box, layout)] if sizes else []
    left, top = box.left, box.top + min(2.1 * layout.small, box.height - height)
    rest = fonts.width(words("sizes.more", n=len(sizes)), layout.small)
    for cluster, count in enumerate(sizes, 1):
        tag = words("cluster.tag", c=cluster)
        width = fonts.width(tag, size, "bold") + fonts.width(f"{count:,}", size) + 1.6 * size
        more_rows = top + 2 * height + space <= box.bottom
        if left + width > box.right and more_rows:
            left, top = box.left, top + height + space
            more_rows = top + 2 * height + space <= box.bottom
        frame = Box(left, top, left + width, top + height)
        if frame.right + (0 if more_rows or cluster == len(sizes) else space + rest) > box.right:
            return [
                *marks,
                Label(words("sizes.more", n=len(sizes) - cluster + 1), left, frame.y, layout.small, MUTED),
            ]
        color = colors[cluster]
        marks += [
            Shape("rounded", frame.grown(-1), Pen(tint(color, TERRITORY_FILL), color, 1.5)),
            Label(tag, left + 0.55 * size, frame.y, size, color, "bold"),
            Label(f"{count:,}", frame.right - 0.55 * size, frame.y, size, INK, align="right"),
        ]
        left = frame.right + space
    return marks
