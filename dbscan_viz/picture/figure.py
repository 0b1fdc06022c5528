"""The same marks as a matplotlib Figure, which stays sharp at any size and in PDF and SVG."""

import io
from collections.abc import Iterable
from functools import reduce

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
    """Some marks of a Figure. Its transform maps layout units to the display."""

    def __init__(self, *marks: Mark, gray: bool = False) -> None:
        super().__init__()
        self.marks, self._gray = marks, gray

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            (left, top), (right, _) = self.get_transform().transform([(0, 0), (1000, 0)])
            brush = Brush(renderer, (right - left) / 1000, left, top, self._gray)
            with fonts.LOCK:
                for mark in self.marks:
                    mark.paint(brush, mark.box)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        box = reduce(Box.joined, (mark.box for mark in self.marks))
        return Bbox([[box.left, box.bottom], [box.right, box.top]]).transformed(self.get_transform())


def to_figure(marks: Iterable[Mark], view: View) -> Figure:
    """A Figure of `view.size` pixels, with an artist for each mark, which a user can find and change."""
    return _figure([_text(mark, view.scale) if isinstance(mark, Label) else MarkArtist(mark) for mark in marks], view)


def to_page(marks: Iterable[Mark], view: View, gray: bool = False) -> Figure:
    """A Figure for a PDF: quicker to make and to draw, with text that a reader can search."""
    return _figure([MarkArtist(*marks, gray=gray)], view)


def _figure(artists: Iterable[Artist], view: View) -> Figure:
    figure = Picture((view.size[0] / DPI, view.size[1] / DPI), DPI, facecolor="white", frameon=True)
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    to_display = Affine2D().scale(1 / view.page.width, -1 / view.page.height).translate(0, 1) + figure.transFigure
    for artist in artists:
        artist.set_transform(to_display)
        artist.set_zorder(1)
        figure.add_artist(artist)
    return figure


def _text(label: Label, scale: float) -> Text:
    font = fonts.font(label.face, label.text).copy()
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
        path_effects=[Normal()],  # Drawn as outlines, like the fast path's text.
        snap=False,
    )
