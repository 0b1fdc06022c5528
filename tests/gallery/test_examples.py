import numpy as np

import dbscan_viz as dv

# A line a turn. o: circle (+ if core), *: cluster started, ->: seeds added, =: marked, ^: relabeled, ~: skipped.
WALKTHROUGH = """
o1+ *1 -> 4 7 9 10
4=1 o4+ -> 1 7 9 16
7=1 o7
9=1 o9+ -> 1 3 4
10=1 o10+ -> 1 6 8
~1 ~7 ~9 16=1 o16
~1 3=1 o3+ -> 2 9 11
~4 ~1 6=1 o6+ -> 8 10 17
8=1 o8+ -> 6 10 17 18
2=1 o2+ -> 3 11 12 13
~9 11=1 o11+ -> 2 3 13 14
~8 ~10 17=1 o17
~6 ~10 ~17 18=1 o18
~3 ~11 12=1 o12+ -> 2 13 16
13=1 o13+ -> 2 11 12
~2 ~3 ~13 14=1 o14
~2 ~13 ~16 ~2 ~11 ~12 end1
o5 5=-1
o15 15=-1
o19+ *19 -> 15 20 21
^15
20=2 o20+ -> 18 19 21 22
21=2 o21+ -> 19 20 22 23
~18 ~19 ~21 22=2 o22+ -> 20 21 23 24
~19 ~20 ~22 23=2 o23+ -> 21 22 24
~20 ~21 ~23 24=2 o24
~21 ~22 ~24 end2
o25 25=-1
"""


def shorthand(event):
    match event:
        case dv.CircleDrawn(point, _, is_core):
            return f"o{point + 1}{'+' * is_core}"
        case dv.ClusterStarted(point):
            return f"*{point + 1}"
        case dv.SeedsExtended(_, added):
            return " ".join(["->", *(str(row + 1) for row in added)])
        case dv.PointMarked(point, label):
            return f"{point + 1}={label}"
        case dv.NoiseRelabeled(point):
            return f"^{point + 1}"
        case dv.SeedSkipped(point):
            return f"~{point + 1}"
        case dv.ClusterFinished(cluster):
            return f"end{cluster}"


def test_the_walkthroughs_whole_transcript():
    assert " ".join(map(shorthand, dv.steps("walkthrough"))).split() == WALKTHROUGH.split()


def test_the_walkthrough_has_the_tutorials_seed_lists():
    run = dv.record("walkthrough")
    ends = [step for step, event in enumerate(run, 1) if isinstance(event, dv.ClusterFinished)]
    assert (len(run), [len(run.state(step).seeds) for step in ends]) == (104, [38, 18])


def test_blobs_is_sklearns_demo():
    run = dv.record("blobs", repeats=True)
    assert np.bincount(run.labels + 1).tolist() == [18, 0, 243, 244, 245]
    assert run.core.sum() == 679
    assert sum(len(event.added) for event in run if isinstance(event, dv.SeedsExtended)) == 26_881
    assert sum(isinstance(event, dv.SeedSkipped) for event in run) == 26_152


def test_keywords_override_an_examples_settings():
    run = dv.record("Walkthrough", min_points=3, repeats=False)
    assert (run.eps, run.min_points, run.settings.repeats) == (2, 3, False)
