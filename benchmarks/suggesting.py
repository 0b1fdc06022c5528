"""How near the suggested eps comes to the best one, on labelled points that played no part in its design."""

import numpy as np
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

import dbscan_viz as dv

from .measure import note


def labelled_sets(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([200, 500, 1500]))
    yield make_moons(count, noise=random.uniform(0.04, 0.1), random_state=seed)
    yield make_circles(count, noise=random.uniform(0.03, 0.06), factor=0.5, random_state=seed)
    for clusters in (3, 8):
        spreads = random.uniform(0.5, 1.5, clusters)
        points, labels = make_blobs(
            count, centers=clusters, cluster_std=spreads, center_box=(-20, 20), random_state=seed
        )
        yield points, labels
        strays = random.uniform(-22, 22, (count // 8, 2))
        yield np.concatenate([points @ [[0.6, -0.6], [-0.4, 0.8]], strays]), [*labels, *[-1] * len(strays)]


def share_of_best(points, truth):
    run = dv.record(points)
    tried = [
        adjusted_rand_score(truth, dv.record(points, eps=run.eps * 1.05**power).labels) for power in range(-30, 31)
    ]
    return tried[30] / max(tried)


def main(_folder):
    shares = [share_of_best(*labelled) for seed in range(500, 505) for labelled in labelled_sets(seed)]
    note(
        f"Suggested eps, share of the best ARI, {len(shares)} sets",
        f"mean {np.mean(shares):.0%}, worst {min(shares):.0%}",
    )
