"""Colors. Shape tells a point's role, so color is left to tell its cluster."""

from functools import cache
from typing import TypeAlias

Color: TypeAlias = tuple[int, int, int]

PAPER = (255, 255, 255)
INK = (20, 24, 31)
MUTED = (84, 94, 108)
GRAY = (141, 150, 162)
PALE = (221, 225, 230)
HIGHLIGHT = (255, 240, 179)
HALO = (255, 214, 51)

# The first three are Okabe and Ito's, for color-blind viewers. None is gray, black or the highlight's yellow.
CLUSTERS = (
    (0, 114, 178),
    (213, 94, 0),
    (0, 140, 102),
    (190, 70, 145),
    (176, 132, 0),
    (106, 61, 184),
    (20, 160, 205),
    (140, 66, 30),
    (104, 150, 20),
)

TERRITORY_FILL = 0.13
TERRITORY_EDGE = 0.62
TERRITORY_LINE = 1.8


@cache
def tint(color: Color, strength: float) -> Color:
    """The color thinned with paper."""
    red, green, blue = (round(paper + (ink - paper) * strength) for paper, ink in zip(PAPER, color, strict=True))
    return red, green, blue


def grayed(color: Color) -> Color:
    """The color for a black-and-white printer. Strong colors go darker, so that white names on them stay clear."""
    lightness = 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]
    level = round(lightness * (0.5 if max(color) - min(color) > 100 else 1))
    return level, level, level
