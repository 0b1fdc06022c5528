"""New processes."""

import subprocess
import sys

from .measure import best, report

SCATTER = """
import numpy as np, matplotlib.pyplot as plt
from sklearn.cluster import DBSCAN
points = np.random.default_rng(0).random((25, 2))
plt.figure(figsize=(12.8, 7.2))
plt.scatter(*points.T, c=DBSCAN(0.2, min_samples=4).fit_predict(points))
plt.savefig("theirs.png")
"""


def main(folder):
    def process(*words):
        return 1000 * best(
            lambda: subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, check=True), 5
        )

    first = process("-c", "import dbscan_viz as dv; dv.save('walkthrough', 'ours.png')")
    report("Cold start to the first picture", first, process("-c", SCATTER), "scikit-learn and pyplot")
    numpy = process("-c", "import numpy")
    report("`import dbscan_viz`", process("-c", "import dbscan_viz"), numpy, "`import numpy`")
    report("`dbscan-viz --help`", process("-m", "dbscan_viz", "--help"), numpy, "`import numpy`")
