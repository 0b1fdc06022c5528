"""Clocks, memory gauges and test data."""

import subprocess
import sys
import time

import numpy as np
from sklearn.datasets import make_blobs, make_moons


def best(job, times=3):
    """The shortest of several runs, in seconds."""
    return min(timed(job) for _ in range(times))


def timed(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def peak_megabytes(code):
    """The peak memory of a new process that runs this code. Linux only."""
    gauge = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
    done = subprocess.run([sys.executable, "-c", f"{code}\n{gauge}"], capture_output=True, text=True, check=True)
    return int(done.stdout.split()[-1]) / 1024


def scaled_blobs(count):
    """Points like `blobs`, from another seed, with eps shrunk so that a circle holds as many."""
    points = make_blobs(count, centers=[(1, 1), (-1, -1), (1, -1)], cluster_std=0.4, random_state=7)[0]
    return points, {"eps": round(0.3 * (750 / count) ** 0.5, 4), "min_points": 10}


def noisy_moons(count):
    """Two moons and a tenth of strays, with eps such that a circle in a moon holds about 25 points."""
    strays = np.random.default_rng(11).uniform((-1.5, -1), (2.5, 1.5), (count // 10, 2))
    points = np.concatenate([make_moons(count - len(strays), noise=0.08, random_state=11)[0], strays])
    return points, {"eps": round(min(0.45, 4 / count**0.5), 4), "min_points": 4 if count < 100 else 8}


def report(job, ours, theirs, baseline, unit="ms"):
    ratio = f"{theirs / ours:.1f}x better" if ours < theirs else f"{ours / theirs:.1f}x its figure"
    print(f"| {job} | {ours:,.1f} {unit} | {theirs:,.1f} {unit}, {baseline} | {ratio} |", flush=True)


def note(job, figure):
    print(f"| {job} | {figure} | | |", flush=True)
