"""Which points lie within eps of a point.

Nearby points are searched together, a leaf of a k-d tree at a time, when the first of them is asked for.
The answer is kept as one bit a pair, so even a circle that holds every point costs little memory.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.points import Floats, Ints

METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
"""Each metric's Minkowski power."""

_BATCH = 100
_SAMPLE = 400


class Neighborhoods:
    """`neighborhoods[row]` gives the other points within eps, in row order."""

    def __init__(self, coordinates: Floats, eps: float, metric: str) -> None:
        from scipy.spatial import cKDTree  # Late, to keep `import dbscan_viz` quick.

        self._coordinates, self._metric = coordinates, metric
        # Computing a distance rounds about once a column, and eps was rounded too.
        self._eps = eps * (1 + (coordinates.shape[1] + 2) * float(np.finfo(float).eps))
        self._tree = cKDTree(coordinates, leafsize=_BATCH)
        self._batches = self._leaves()
        self._batch_of = np.empty(len(coordinates), dtype=np.intp)
        for number, rows in enumerate(self._batches):
            self._batch_of[rows] = number
        self._found: list[tuple[Ints, NDArray[np.uint8], int] | None] = [None] * len(coordinates)

    def __getitem__(self, row: int) -> Ints:
        candidates, bits, place = self._found[row] or self._search(row)
        return candidates[np.unpackbits(bits[place]).view(bool).nonzero()[0]]

    def nearest(self, rows: Ints, ranks: list[int]) -> tuple[Floats, Ints]:
        """The distances to, and rows of, these points' nearest points, by rank. Rank 1 is at distance 0."""
        distances, found = self._tree.query(self._coordinates[rows], k=ranks, p=METRICS[self._metric])
        return np.asarray(distances), np.asarray(found)

    def sample_sizes(self) -> Ints:
        """How many other points the circles of a fixed sample hold, to judge a run's cost beforehand."""
        count = len(self._coordinates)
        rows = np.random.default_rng(0).choice(count, min(count, _SAMPLE), replace=False)
        power = METRICS[self._metric]
        sizes = self._tree.query_ball_point(self._coordinates[rows], self._eps, p=power, return_length=True)
        return np.asarray(sizes, dtype=np.intp) - 1

    def _leaves(self) -> list[Ints]:
        batches: list[Ints] = []
        nodes: list[Any] = [self._tree.tree]
        while nodes:
            node = nodes.pop()
            if node.lesser is not None and node.greater is not None:
                nodes += [node.lesser, node.greater]
            else:  # Identical points share one leaf, however many they are.
                rows = self._tree.indices[node.start_idx : node.end_idx]
                batches += [rows[first : first + _BATCH] for first in range(0, len(rows), _BATCH)]
        return batches

    def _search(self, row: int) -> tuple[Ints, NDArray[np.uint8], int]:
        from scipy.spatial.distance import cdist

        rows = self._batches[self._batch_of[row]]
        own = self._coordinates[rows]
        low, high = own.min(axis=0), own.max(axis=0)
        slack = 4 * float(np.spacing(np.maximum(-low, high) + self._eps).sum())
        reach = self._eps + slack
        half = float((high - low).max()) / 2 + reach
        in_cube = self._tree.query_ball_point((low + high) / 2, half, p=np.inf, return_sorted=False)
        candidates = np.sort(np.array(in_cube, dtype=np.intp))
        others = self._coordinates.take(candidates, axis=0)
        in_box = ((others >= low - reach) & (others <= high + reach)).all(axis=1)
        candidates, others = candidates[in_box], others.compress(in_box, axis=0)

        distances = cdist(own, others, "minkowski", p=METRICS[self._metric])
        inside = distances <= reach
        doubtful = inside & (distances > self._eps)
        if doubtful.any():
            centers, near = doubtful.nonzero()
            inside[centers, near] = self._least_distance(own[centers], others[near]) <= self._eps
        inside[np.arange(len(rows)), candidates.searchsorted(rows)] = False

        reached = inside.any(axis=0)
        if 2 * np.count_nonzero(reached) < len(reached):  # With many columns, a box is mostly corners.
            candidates, inside = candidates[reached], inside[:, reached]
        bits = np.packbits(inside, axis=1)
        for place, member in enumerate(rows.tolist()):
            self._found[member] = (candidates, bits, place)
        return candidates, bits, int((rows == row).argmax())

    def _least_distance(self, first: Floats, second: Floats) -> Floats:
        """How close each pair may have been as typed, before its coordinates were rounded to floats."""
        gaps = np.maximum(np.abs(first - second) - (_rounding(first) + _rounding(second)), 0)
        return np.asarray(np.linalg.norm(gaps, ord=METRICS[self._metric], axis=1), dtype=np.float64)


def _rounding(values: Floats) -> Floats:
    """The most that storing each value can have moved it. Whole numbers are stored exactly."""
    exact = (values == np.rint(values)) & (np.abs(values) <= 2**53)
    return np.where(exact, 0.0, np.spacing(np.abs(values)) / 2)
