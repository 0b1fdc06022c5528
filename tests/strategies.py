"""Random DBSCAN jobs. Whole coordinates on a small grid give ties, duplicates and contested points often."""

from hypothesis import strategies as st

import dbscan_viz as dv

METRICS = st.sampled_from(["euclidean", "manhattan", "chebyshev"])


def grid_points(most=30, side=7, columns=2):
    return st.lists(st.tuples(*[st.integers(0, side)] * columns), min_size=1, max_size=most)


SETTINGS = st.fixed_dictionaries(
    {
        "eps": st.sampled_from([1, 1.5, 2, 2.5]),
        "min_points": st.integers(1, 5),
        "order": st.sampled_from(["rows", "random"]),
        "random_state": st.integers(0, 9),
        "repeats": st.booleans(),
        "count_self": st.booleans(),
        "metric": METRICS,
    }
)
RUNS = st.builds(lambda points, settings: dv.record(points, **settings), grid_points(), SETTINGS)
