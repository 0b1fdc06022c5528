"""The points, each in the look of its role, with its badges and perhaps its name."""

from collections.abc import Iterator

import numpy as np

from ...algorithm.trace import Role
from ...data.points import Floats, Ints
from ...story.words import short
from .. import fonts
from ..box import Box
from ..brush import Brush
from ..marks import Label, Mark, Shape
from ..shapes import Glyph
from ..theme import CLUSTERS, INK, PAPER
from .placer import Placer
from .stage import Stage, StageLayer
from .style import Style


def glyph_groups(stage: Stage, style: Style, rows: Ints, xy: Floats, step: int) -> Iterator[tuple[Glyph, Floats]]:
    """Each look that these points have at this step, with its places, the lowest first."""
    trace = stage.trace
    roles = trace.roles_at(step, rows)
    looks = roles * len(CLUSTERS) + stage.hues[rows] * ((roles != Role.UNMARKED) & (roles != Role.NOISE))
    for look in np.flatnonzero(np.bincount(looks)).tolist():
        role, hue = divmod(look, len(CLUSTERS))
        yield style.glyph(Role(role), CLUSTERS[hue]), xy[np.flatnonzero(looks == look)]
    borders = np.flatnonzero(roles == Role.BORDER)
    if not len(borders):
        return
    rows, xy = rows[borders], xy[borders]
    if (relabeled := trace.noise_at[rows] <= step).any():
        glyph, offset = style.badge("relabeled", INK)
        yield glyph, xy[relabeled] + offset
    contested, rivals = trace.contested_at[rows] <= step, stage.rival_hues[rows]
    for hue in sorted(set(rivals[contested].tolist())):
        glyph, offset = style.badge("contested", CLUSTERS[hue])
        yield glyph, xy[contested & (rivals == hue)] + offset


class Cloud(StageLayer):
    """Too many points to name."""

    def paint(self, brush: Brush, window: Box, step: int) -> None:
        stage = self.stage
        rows = np.flatnonzero(window.grown(stage.overhang + 2 / brush.scale).holds(stage.xy))
        crowded = brush.on_pixels and stage.trace.count > 20_000
        for glyph, places in glyph_groups(stage, stage.style, rows, stage.xy[rows], step):
            brush.dots(_one_a_pixel(places, brush.scale) if crowded else places, glyph)


def _one_a_pixel(xy: Floats, scale: float) -> Floats:
    """Markers snap to pixels, so a second one of the same look in the same pixel adds nothing but time."""
    x, y = (xy[:, 0] * scale).astype(np.int32), (xy[:, 1] * scale).astype(np.int32)
    cells = np.sort(y << 15 | x)
    cells = cells[np.diff(cells, prepend=-1) > 0]
    return (np.column_stack([cells & 0x7FFF, cells >> 15]) + 0.5) / scale


class NamedPoints:
    """A few points. A name sits inside its marker if it fits, and beside it otherwise."""

    def __init__(self, stage: Stage, placer: Placer) -> None:
        self._stage, style, trace = stage, stage.style, stage.trace
        size = style.name_size or stage.layout.small
        self.beside: dict[int, Label] = {}
        """Names outside their markers. One that finds no room is shown only while its point is current."""
        for row, name in enumerate(stage.run.points.names):
            if style.name_size and trace.noise_at[row] > trace.last:  # Only a cross has no inside.
                continue
            text, away = short(name, 14), 1.15 * style.radius + 4.5
            spot = placer.beside(*stage.at(row), away, fonts.width(text, size, "bold"), size, own=row)
            if spot:
                self.beside[row] = Label(text, spot.x, spot.y, size, INK, "bold", "center")

    def markers(self, step: int) -> list[Mark]:
        stage = self._stage
        groups = glyph_groups(stage, stage.style, np.arange(stage.trace.count), stage.xy, step)
        return [Shape.of(glyph, x, y) for glyph, places in groups for x, y in places.tolist()]

    def names(self, step: int) -> dict[int, Label]:
        stage, style = self._stage, self._stage.style
        if not style.name_size:
            return self.beside
        labels = {}
        for row, role in enumerate(stage.trace.roles_at(step).tolist()):
            if role != Role.NOISE:
                name, color = stage.run.points.names[row], PAPER if role == Role.CORE else INK
                labels[row] = Label(name, *stage.at(row), style.name_size, color, style.name_face, "center")
            elif row in self.beside:
                labels[row] = self.beside[row]
        return labels
