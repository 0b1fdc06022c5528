"""The seed list: first in, first out, and it never shrinks."""

from array import array
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np


class SeedList:
    """The current cluster's seeds, among `count` points."""

    def __init__(self, count: int, repeats: bool) -> None:
        self._repeats = repeats
        self._may_join = np.ones(count, dtype=bool)
        self._rows = array("i")

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def start(self, point: int, neighbors: Sequence[int]) -> Sequence[int]:
        """Begin a new list for the cluster that `point` starts, and return what is on it."""
        self._may_join[self._rows] = True
        self._may_join[point] = False
        self._rows = array("i")
        return self.extend(neighbors)

    def extend(self, neighbors: Sequence[int]) -> Sequence[int]:
        """Append the neighbors that are not listed yet, or all of them with repeats, and return those."""
        added = np.asarray(neighbors)
        if not self._repeats:
            added = added[self._may_join[added]]
        if len(added):
            self._may_join[added] = False
            self._rows.fromlist(added.tolist())
        return cast("Sequence[int]", added)
