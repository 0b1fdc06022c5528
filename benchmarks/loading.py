"""Reading a clean file, against numpy.loadtxt."""

from functools import partial

import numpy as np

import dbscan_viz as dv

from .measure import best, report, scaled_blobs


def main(folder):
    path, points = folder / "points.csv", scaled_blobs(100_000)[0]
    for label, form in (("4 decimals", "%.4f"), ("every digit", "%.17g")):
        np.savetxt(path, points, form, delimiter=",")
        ours, theirs = best(partial(dv.load, path), 5), best(partial(np.loadtxt, path, delimiter=","), 5)
        report(f"`load`, 100,000 points, {label}", 1000 * ours, 1000 * theirs, "`loadtxt`")
