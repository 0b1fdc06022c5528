"""The plot's frame, its ticks and the columns' names."""

import math
from dataclasses import replace

import numpy as np
from matplotlib.ticker import MaxNLocator

from ...data.points import Points
from .. import fonts
from ..box import Box
from ..layouts import Layout
from ..marks import Label, Lines, Mark, Shape
from ..shapes import Pen
from ..theme import GRAY, MUTED, PALE, tint
from .viewport import Viewport, in_plane


def inner_box(points: Points, eps: float, outer: Box, layout: Layout, grid: bool) -> Box:
    """What is left of `outer` for the points, once the ticks and names have their room."""
    size = layout.small
    named = 1.25 * size if _named(points) else 0
    inner = outer._replace(bottom=outer.bottom - 1.5 * size - named)
    trial = Viewport.fitting(in_plane(points.coordinates), eps, inner, 0)
    ticks = (
        text
        for shrink in (3, 1, 0.85, 0.7)[not grid :]
        for _, text in _ticks(replace(trial, zoom=shrink * trial.zoom), 1, size)
    )
    widest = max((fonts.width(text, size) for text in ticks), default=0)
    room = max(widest + 0.7 * size + named, layout.header.left - layout.plot.left)
    return inner._replace(left=outer.left + min(room, outer.width / 3))


def axes(points: Points, viewport: Viewport, outer: Box, layout: Layout, grid: bool = False) -> list[Mark]:
    """The marks, which are the same at every step."""
    box, size = viewport.box, layout.small
    names: list[Label] = []
    whole = grid and bool((points.coordinates % 1 == 0).all())
    across, up = (_ticks(viewport, axis, size / (3 if grid else 1), whole) for axis in (0, 1))
    if _named(points):
        text = fonts.clipped(points.columns[0], size, box.width)
        names.append(Label(text, box.x, outer.bottom - 0.65 * size, size, MUTED, align="center"))
    ticks = [Label(text, x, box.bottom + 0.85 * size, size, MUTED, align="center") for x, text in across]
    if len(points.columns) == 2:
        ticks += [Label(text, box.left - 0.4 * size, y, size, MUTED, align="right") for y, text in up]
        if _named(points):
            text = fonts.clipped(points.columns[1], size, box.height)
            names.append(Label(text, outer.left + 0.65 * size, box.y, size, MUTED, turned=True))
    for tick in ticks:
        if outer.grown(2).contains(tick.box) and not any(
            tick.box.grown(0.4 * size * (tick.align == "center") * grid + 2).touches(other.box) for other in names
        ):
            names.append(tick)
    rules = [[(x, box.top), (x, box.bottom)] for x, _ in across] + [[(box.left, y), (box.right, y)] for y, _ in up]
    lines = [Lines(np.array(rules).tobytes(), Pen(None, tint(GRAY, 0.6), 0.9))] if grid and rules else []
    return [*lines, Shape("square", box, Pen(None, GRAY if grid else PALE, 1.2)), *names]


def _named(points: Points) -> bool:
    return points.columns != ("x", "y")[: len(points.columns)]


def _ticks(viewport: Viewport, axis: int, size: float, whole: bool = False) -> list[tuple[float, str]]:
    """Round values along an axis, each with its place on the page."""
    box = viewport.box
    low, high = viewport.to_data(np.array([[box.left, box.bottom], [box.right, box.top]]))[:, axis]
    # The same spacing on both axes shows that their scales are equal.
    spacing = float(np.diff(MaxNLocator(2, steps=[1, 2, 5, 10]).tick_values(0, 2 * 5.5 * size / viewport.zoom))[0])
    spacing = max(spacing, float(whole))
    farthest = max(abs(low), abs(high), spacing)
    if farthest / spacing > 1e14:
        return []
    values = np.arange(math.ceil(low / spacing), math.floor(high / spacing) + 1) * spacing
    places = viewport.to_page(np.column_stack([values, values]))[:, axis]
    decimals = max(0, -math.floor(math.log10(spacing) + 1e-9))
    digits = math.floor(math.log10(farthest / spacing)) + 2
    form = f".{decimals}f" if 1e-5 <= farthest < 1e7 or digits > 6 else f".{digits}g"
    return [
        (place, format(value, form).replace("-", "−")) for place, value in zip(places.tolist(), values, strict=True)
    ]
