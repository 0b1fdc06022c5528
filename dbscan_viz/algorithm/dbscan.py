"""DBSCAN itself. Everything else in this package is a view of what this generator yields."""

from collections.abc import Callable, Iterator, Sequence

from .events import (
    NOISE,
    UNMARKED,
    CircleDrawn,
    ClusterFinished,
    ClusterStarted,
    Event,
    NoiseRelabeled,
    PointMarked,
    SeedsExtended,
    SeedSkipped,
)
from .seeds import SeedList


def dbscan(points: Sequence[int], draw_circle: Callable[[int], CircleDrawn], seeds: SeedList) -> Iterator[Event]:
    """Visit `points` (all the rows, in any order), and yield an event for each step."""
    labels = [UNMARKED] * len(points)
    cluster = 0
    for p in points:
        if labels[p] != UNMARKED:
            continue
        yield (circle := draw_circle(p))
        if not circle.is_core:
            labels[p] = NOISE
            yield PointMarked(p, NOISE)
            continue
        labels[p] = cluster = cluster + 1
        yield ClusterStarted(p, cluster)
        yield SeedsExtended(p, seeds.start(p, circle.neighbors))
        for q in seeds:  # The list grows while we walk along it.
            if labels[q] == NOISE:
                labels[q] = cluster
                yield NoiseRelabeled(q, cluster)
            elif labels[q] != UNMARKED:
                yield SeedSkipped(q)
            else:
                labels[q] = cluster
                yield PointMarked(q, cluster)
                yield (circle := draw_circle(q))
                if circle.is_core:
                    yield SeedsExtended(q, seeds.extend(circle.neighbors))
        yield ClusterFinished(cluster)
