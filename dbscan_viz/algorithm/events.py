"""The seven things that can happen in a step. Fields hold row numbers; printed, they show names."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from ..data.points import Points

UNMARKED = 0
NOISE = -1


@dataclass(repr=False)
class Event:
    """One step of DBSCAN.

    >>> import dbscan_viz as dv
    >>> event = dv.record("walkthrough")[0]
    >>> event
    CircleDrawn(point='1', neighbors=('4', '7', '9', '10'), is_core=True)
    >>> event.point, event.neighbors
    (0, (3, 6, 8, 9))
    """

    _names = None  # type: Sequence[str] | None

    def __repr__(self) -> str:
        shown = (f"{field.name}={self._show(field.name)}" for field in fields(self))
        return f"{type(self).__name__}({', '.join(shown)})"

    def _show(self, field: str, most: int = 12) -> str:
        value = getattr(self, field)
        name = int if self._names is None else self._names.__getitem__
        if field == "point":
            return repr(name(value))
        if field in ("neighbors", "added"):
            head = repr(tuple(map(name, value[:most])))
            return head if len(value) <= most else f"{head[:-1]}, and {len(value) - most:,} more)"
        return repr(value)


@dataclass(repr=False, unsafe_hash=True)
class CircleDrawn(Event):
    """The circle around `point` holds these other points, which are enough if `is_core`.

    >>> CircleDrawn(0, (1, 2), is_core=False).neighbors
    (1, 2)
    """

    point: int
    neighbors: Sequence[int]
    is_core: bool


@dataclass(repr=False, unsafe_hash=True)
class PointMarked(Event):
    """An unmarked point gets a label: its cluster, or -1 for noise.

    >>> PointMarked(4, NOISE)
    PointMarked(point=4, label=-1)
    """

    point: int
    label: int


@dataclass(repr=False, unsafe_hash=True)
class ClusterStarted(Event):
    """An unmarked core point becomes the first of a new cluster. Clusters count from 1.

    >>> ClusterStarted(0, cluster=1).cluster
    1
    """

    point: int
    cluster: int


@dataclass(repr=False, unsafe_hash=True)
class SeedsExtended(Event):
    """A core point's neighbors join the end of the seed list. `added` may be empty.

    >>> len(SeedsExtended(0, added=(3, 6)).added)
    2
    """

    point: int
    added: Sequence[int]


@dataclass(repr=False, unsafe_hash=True)
class NoiseRelabeled(Event):
    """A seed that was noise becomes a border point of the cluster.

    >>> NoiseRelabeled(14, cluster=2).point
    14
    """

    point: int
    cluster: int


@dataclass(repr=False, unsafe_hash=True)
class SeedSkipped(Event):
    """A seed is in a cluster already, and stays there.

    >>> SeedSkipped(17)
    SeedSkipped(point=17)
    """

    point: int


@dataclass(repr=False, unsafe_hash=True)
class ClusterFinished(Event):
    """The seed list is used up, so the cluster is complete.

    >>> ClusterFinished(1)
    ClusterFinished(cluster=1)
    """

    cluster: int


def for_reading(event: Event, points: Points) -> Event:
    """An event for a user to keep: plain tuples in place of arrays, and names when it is printed."""
    if isinstance(event, CircleDrawn):
        event = CircleDrawn(event.point, _plain(event.neighbors), event.is_core)
    elif isinstance(event, SeedsExtended):
        event = SeedsExtended(event.point, _plain(event.added))
    if not points.numbered:
        event._names = points.names
    return event


def _plain(rows: Sequence[int]) -> tuple[int, ...]:
    return tuple(rows.tolist() if hasattr(rows, "tolist") else rows)
