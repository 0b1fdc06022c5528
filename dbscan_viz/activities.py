"""The functions that start an activity. Each imports its machinery on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from .algorithm.run import Run
from .algorithm.settings import given
from .api import settings_by_name
from .gallery.sources import Data, to_run

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from .algorithm.settings import Options
    from .learn.compare import Comparison
    from .learn.sketch import Sketch
    from .learn.tune import Tuner
    from .learn.why import Answer
    from .player.live import Live

L = TypeVar("L", bound="Live")


def why(
    data: Data | Run, point: str | int, other: str | int | None = None, *, lang: str = "en", **settings: Unpack[Options]
) -> Answer:
    """Why a point is core, border or noise; or, given two, how the second is related to the first.

    A notebook shows the answer as a picture, and `print` gives its sentences.

    >>> print(why("walkthrough", "15"))
    Point 15 is a border point of cluster 2.
    Its circle holds 2 points, itself included, and 2 < 4.
    Cluster 2 reached it along core points: 19 → 15.
    It was noise until step 75.
    """
    from .learn.why import Answer

    run = to_run(data, settings)
    return Answer(run, run.points.rows([point] if other is None else [point, other]), lang)


@settings_by_name
def tune(data: Data | Run, *, lang: str = "en", **settings: Unpack[Options]) -> Tuner:
    """Find a good eps, in a notebook: drag a line on the k-distance plot, and the clusters follow.

    >>> tune("moons", min_points=4)
    <Tuner with eps=0.2, min_points=4>
    """
    from .learn.tune import Tuner

    return _opened(Tuner(to_run(data, settings), lang))


def compare(first: Data | Run, second: Run | ArrayLike, *, layout: str | None = None, lang: str = "en") -> Comparison:
    """Two runs on the same points, side by side. The second may be labels, such as `fit_predict` returns.

    >>> from sklearn.cluster import DBSCAN
    >>> run = to_run("blobs", {})
    >>> compare(run, DBSCAN(eps=0.3, min_samples=10).fit_predict(run.points.coordinates)).differing
    ()
    """
    from .learn.compare import Comparison
    from .learn.difference import Labeling

    run = to_run(first, {})
    other = to_run(second, {}) if isinstance(second, Run | str) else Labeling(run, second)
    return _opened(Comparison(run, other, layout, lang))


@settings_by_name
def sketch(data: Data | Run | None = None, *, lang: str = "en", **settings: Unpack[Options]) -> Sketch:
    """Draw your own points in a notebook, on an empty page or starting from any data.

    >>> len(sketch("twelve").points)
    12
    """
    from .learn.sketch import BLANK, Sketch
    from .picture.scene import check_drawable

    run = to_run(BLANK, {"eps": 1.5} | given(settings)) if data is None else to_run(data, settings)
    check_drawable(run.points)
    return _opened(Sketch(run, data is None, lang))


def _opened(live: L) -> L:
    live.open()
    return live
