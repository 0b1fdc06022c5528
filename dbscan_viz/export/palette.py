"""One fixed palette of the theme's colors and the blends that antialiasing makes, so nothing flickers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import cKDTree

from ..picture import theme
from ..picture.brush import Pixels

CLEAR = 255
"""The index that means "as before"."""


def _colors() -> NDArray[np.uint8]:
    paper, ink = theme.PAPER, theme.INK
    solid = [paper, ink, theme.MUTED, theme.GRAY, theme.PALE, theme.HIGHLIGHT, theme.HALO, theme.tint(theme.GRAY, 0.75)]
    blends: list[tuple[theme.Color, theme.Color, tuple[float, ...]]] = [
        (paper, ink, (0.07, 0.26, 0.6, 0.86)),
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


class Patch(NamedTuple):
    """The part of a frame that changed, and where it goes."""

    image: Image.Image
    left: int
    top: int


class Patcher:
    """Turns frames into palette images that hold only the pixels that differ from the frame before."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._width, self._height = size
        self._nearest = cKDTree(COLORS)
        # Pillow's own lookup is coarse, and turns white into 252. This one is exact, and fills as colors turn up.
        self._known = np.zeros(1 << 24, dtype=np.uint8)
        self._palette = COLORS.tobytes().ljust(768, b"\xff")
        self.forget()

    def forget(self) -> None:
        """Make the next patch a whole frame."""
        self._before = np.zeros(self._width * self._height, dtype="<u4")
        self._shown = np.full(self._width * self._height, CLEAR, dtype=np.uint8)

    def patch(self, pixels: Pixels) -> Patch:
        now = pixels.view("<u4").ravel()
        places = np.flatnonzero(now != self._before)
        self._before[places] = colors = now[places]
        indexes = self._indexes(colors & 0xFFFFFF)
        differs = np.flatnonzero(indexes != self._shown[places])
        places, indexes = places[differs], indexes[differs]
        self._shown[places] = indexes
        if not len(places):
            return Patch(self._image(np.full((1, 1), CLEAR, dtype=np.uint8)), 0, 0)
        top, bottom = places.item(0) // self._width, places.item(-1) // self._width + 1
        band = np.full((bottom - top, self._width), CLEAR, dtype=np.uint8)
        band.ravel()[places - top * self._width] = indexes
        used = np.flatnonzero(band.min(axis=0) != CLEAR)
        return Patch(self._image(band[:, used[0] : used[-1] + 1]), used.item(0), top)

    def _indexes(self, colors: NDArray[np.uint32]) -> NDArray[np.uint8]:
        found = self._known.take(colors)
        if not found.all():
            new = np.unique(colors[found == 0]).astype("<u4")
            self._known[new] = self._nearest.query(new.view(np.uint8).reshape(-1, 4)[:, :3])[1] + 1
            found = self._known.take(colors)
        return found - np.uint8(1)

    def _image(self, indexes: NDArray[np.uint8]) -> Image.Image:
        image = Image.fromarray(indexes)
        image.putpalette(self._palette)
        return image
