"""The same marks as a matplotlib Figure, which stays sharp at any size and in PDF and SVG."""

import io
from collections.abc import Iterable

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox

from . import fonts
from .box import Box
from .brush import Brush, unit_color
from .layouts import View
from .marks import Label, Mark

DPI = 96


class Picture(Figure):
    """A Figure that a notebook shows even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        FigureCanvasAgg(self).print_png(file := io.BytesIO())
        return file.getvalue()


class MarkArtist(Artist):
    """One mark of a Figure. Its transform maps layout units to the display."""

    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self.mark = mark

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            (left, top), (right, _) = self.get_transform().transform([(0, 0), (1000, 0)])
            with fonts.LOCK:
                self.mark.paint(Brush(renderer, (right - left) / 1000, left, top), self.mark.box)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        box = self.mark.box
        return Bbox([[box.left, box.bottom], [box.right, box.top]]).transformed(self.get_transform())


def to_figure(marks: Iterable[Mark], view: View, searchable: bool = False) -> Figure:
    """A Figure of `view.size` pixels. Text is drawn as outlines, like the fast path's, unless `searchable`."""
    width, height = view.size
    figure = Picture((width / DPI, height / DPI), DPI, facecolor="white", frameon=True)
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    page = Box(0, 0, width / view.scale, height / view.scale)
    to_display = Affine2D().scale(1 / page.width, -1 / page.height).translate(0, 1) + figure.transFigure
    for mark in marks:
        artist = _text(mark, view.scale) if isinstance(mark, Label) else MarkArtist(mark)
        artist.set(transform=to_display, zorder=1, clip_on=False, sketch_params=None, snap=False)
        artist.set_path_effects([Normal()] if isinstance(mark, Label) and not searchable else [])
        figure.add_artist(artist)
    return figure


def _text(label: Label, scale: float) -> Text:
    font = fonts.font(label.face).copy()
    font.set_size(label.size * scale * 72 / DPI)
    x, y = label.origin
    return Text(
        x,
        round(y * scale) / scale,
        label.text,
        color=unit_color(label.color),
        fontproperties=font,
        rotation=90 * label.turned,
        rotation_mode="anchor",
        usetex=False,
        parse_math=False,
    )
