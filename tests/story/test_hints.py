import numpy as np
import pytest

import dbscan_viz as dv
from dbscan_viz.story.hints import hints
from dbscan_viz.story.words import words
from tests.pictures import labels, painter

CLOUD = np.random.default_rng(0).normal(size=(200, 2))


@pytest.mark.parametrize(
    ("data", "settings", "advice"),
    [
        ("moons", {"eps": 0.01}, "nearly every point is noise. Try a larger eps, such as 0."),
        ("moons", {"eps": 3}, "try a smaller eps, such as 0."),
        (dv.Points(CLOUD * (1, 500), columns=["age", "income"]), {"eps": 40}, "income spreads"),
    ],
)
def test_a_run_that_went_wrong_ends_with_what_to_try(data, settings, advice):
    run = dv.record(data, **settings)
    scene = painter(run).scene
    assert any(advice in label.text for label in labels(scene.marks(len(run), 0)))
    assert not any("Hint" in label.text for label in labels(scene.marks(len(run) - 1, 0)))


def test_following_the_advice_ends_the_hint():
    assert hints(dv.record(CLOUD * (1, 500), eps=0.25, standardize=True), words()) == []


def test_the_picture_says_when_eps_is_suggested_and_in_degrees():
    run = dv.record(dv.Points(CLOUD, columns=["Long", "Lat"]))
    assert "eps is suggested, eps is in degrees" in [label.text for label in labels(painter(run).scene.marks(0, 0))]
