"""Named points with the settings that show them best."""

import csv
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any

from ..data.points import Points


@dataclass(frozen=True)
class Example:
    """A way to make some points, and their settings."""

    points: Callable[[], Points]
    options: Mapping[str, Any]


def _shipped(name: str) -> Points:
    header, *rows = csv.reader((files(__package__) / "points" / f"{name}.csv").read_text("utf-8").splitlines())
    return Points([[float(cell) for cell in row[1:]] for row in rows], [row[0] for row in rows], header[1:])


def _blobs() -> Points:
    """The points of scikit-learn's DBSCAN demo."""
    from sklearn.datasets import make_blobs  # Late: it takes a second.

    centers = [(1, 1), (-1, -1), (1, -1)]
    return Points(make_blobs(750, centers=centers, cluster_std=0.4, random_state=0)[0]).standardized()


EXAMPLES = {
    "walkthrough": Example(partial(_shipped, "walkthrough"), {"eps": 2, "min_points": 4, "repeats": True}),
    "blobs": Example(_blobs, {"eps": 0.3, "min_points": 10}),
}
