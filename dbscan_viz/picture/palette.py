"""One fixed palette of the theme's colors and the blends that antialiasing makes, so nothing flickers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import cKDTree

from ..data.points import Ints
from . import theme
from .brush import Pixels

CLEAR = 255
"""The index that means "as before"."""


def _colors() -> NDArray[np.uint8]:
    paper, ink = theme.PAPER, theme.INK
    solid = [paper, ink, theme.MUTED, theme.GRAY, theme.PALE, theme.HIGHLIGHT, theme.HALO, theme.tint(theme.GRAY, 0.75)]
    blends: list[tuple[theme.Color, theme.Color, tuple[float, ...]]] = [
        (paper, ink, (0.035, 0.07, 0.21, 0.28, 0.42, 0.58, 0.65, 0.82, 0.91)),
        (theme.HIGHLIGHT, ink, (0.2, 0.4, 0.6, 0.8)),
    ]
    blends += [(theme.HIGHLIGHT, paper, (0.5,)), (theme.HALO, paper, (0.4,)), (theme.HALO, ink, (0.5,))]
    for color in theme.CLUSTERS:
        fill = theme.tint(color, theme.TERRITORY_FILL)
        solid += [color, fill, theme.tint(color, theme.TERRITORY_EDGE), theme.tint(color, 0.35)]
        blends += [(paper, color, (0.24, 0.48, 0.8)), (color, ink, (0.3, 0.65)), (fill, ink, (0.25, 0.55))]
        blends += [
            (color, theme.GRAY, (0.5,)),
            (color, theme.PALE, (0.4, 0.75)),
            (color, theme.HIGHLIGHT, (0.5,)),
        ]
    fills = np.array([theme.tint(color, theme.TERRITORY_FILL) for color in theme.CLUSTERS[:5]])
    shared = [a * b / 255 for place, a in enumerate(fills.astype(float)) for b in fills[:place]]
    mixed = [np.add(a, share * np.subtract(b, a)) for a, b, shares in blends for share in shares]
    return np.array([*solid, *mixed, *shared]).round().astype(np.uint8)


COLORS = _colors()


PALETTE = COLORS.tobytes().ljust(768, b"\xff")
_NEAREST = cKDTree(COLORS)
# Pillow's own lookup is coarse, and turns white into 252. This one is exact, and fills as colors turn up.
_KNOWN = np.zeros(1 << 24, dtype=np.uint8)


class Patch(NamedTuple):
    """The part of a frame that changed, and where it goes."""

    image: Image.Image
    left: int
    top: int


class Indexer:
    """Follows a stream of frames in the palette's indexes, looking up only the pixels that change."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Make the next patch a whole frame."""
        self._before = np.zeros(0, dtype="<u4")
        self._shown: NDArray[np.uint8] = np.zeros((0, 0), dtype=np.uint8)

    def whole(self, pixels: Pixels) -> NDArray[np.uint8]:
        """Every pixel's index. The next call overwrites them."""
        self._follow(pixels)
        return self._shown

    def patch(self, pixels: Pixels) -> Patch:
        """An image that holds only the pixels that differ from the frame before."""
        places, width = self._follow(pixels), pixels.shape[1]
        if not len(places):
            return Patch(_image(np.full((1, 1), CLEAR, dtype=np.uint8)), 0, 0)
        top, bottom = places.item(0) // width, places.item(-1) // width + 1
        band = np.full((bottom - top, width), CLEAR, dtype=np.uint8)
        band.ravel()[places - top * width] = self._shown.take(places)
        used = np.flatnonzero(band.min(axis=0) != CLEAR)
        return Patch(_image(band[:, used[0] : used[-1] + 1]), used.item(0), top)

    def _follow(self, pixels: Pixels) -> Ints:
        """Take in a frame, and give the places whose index changed."""
        now = pixels.view("<u4").ravel()
        if self._shown.shape != pixels.shape[:2]:
            self._before, self._shown = np.zeros_like(now), np.full(pixels.shape[:2], CLEAR, dtype=np.uint8)
        places = np.flatnonzero(now != self._before)
        colors = now[places]
        indexes = _indexes(colors & 0xFFFFFF)
        differs = np.flatnonzero(indexes != self._shown.take(places))
        self._shown.ravel()[places], self._before[places] = indexes, colors
        return places[differs]


def _indexes(colors: NDArray[np.uint32]) -> NDArray[np.uint8]:
    found = _KNOWN.take(colors)
    if not found.all():
        new = np.unique(colors[found == 0]).astype("<u4")
        _KNOWN[new] = _NEAREST.query(new.view(np.uint8).reshape(-1, 4)[:, :3])[1] + 1
        found = _KNOWN.take(colors)
    return found - np.uint8(1)


def _image(indexes: NDArray[np.uint8]) -> Image.Image:
    image = Image.fromarray(indexes)
    image.putpalette(PALETTE)
    return image
