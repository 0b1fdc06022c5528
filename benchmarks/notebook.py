"""Key press to picture in JupyterLab, against ipympl, both at 1280x720 and pixel ratio 1."""

from pathlib import Path
from statistics import median

from tests.browser import Lab, chromium

from .measure import report

OURS = "import dbscan_viz as dv\ndv.play('blobs')"
THEIRS = f"""
%matplotlib widget
import sys; sys.path.append({str(Path(__file__).parent.parent)!r})
import matplotlib.pyplot as plt, dbscan_viz as dv
from benchmarks.baseline import Baseline
with plt.ioff():
    baseline = Baseline(dv.record("blobs"), (1280, 720), 750)
frames = iter(range(300, 750))
def step(event):
    baseline.show(next(frames))
    baseline.figure.canvas.draw_idle()
baseline.figure.canvas.mpl_connect("key_press_event", step)
baseline.figure.canvas
"""
DATA = f"""
import sys; sys.path.append({str(Path(__file__).parent.parent)!r})
import dbscan_viz as dv
from benchmarks.measure import scaled_blobs
points, settings = scaled_blobs({{count}})
"""
INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact
from sklearn.cluster import DBSCAN
start = settings["eps"]
@interact(eps=FloatSlider(start, min=0, max=3 * start, step=start / 50))
def show(eps):
    labels = DBSCAN(eps, min_samples=settings["min_points"]).fit_predict(points)
    plt.figure(figsize=(12.8, 7.2))
    plt.scatter(*points.T, c=labels, s=10)
    plt.show()
"""
# Both clocks start at the keydown, and stop when the new picture is decoded and in the page.
CLOCK = """() => {
    window.waits = [];
    window.arrivals = [];
    let pressed = null;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    const arrived = () => {
        if (pressed !== null) waits.push(performance.now() - pressed);
        pressed = null;
        arrivals.push(performance.now());
        window.onward?.();
    };
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...rest) {
        drawImage.apply(this, rest);
        arrived();
    };
    document.addEventListener("load", (event) => event.target.closest?.(".widget-output") && arrived(), true);
    const picture = document.querySelector(".dbscan-viz img");
    if (picture) new MutationObserver(arrived).observe(picture, { attributeFilter: ["alt"] });
}"""
# ipympl has no transport, so each picture that arrives presses the next key.
ONWARD = """() => {
    const canvas = document.activeElement;
    const send = (type) => canvas.dispatchEvent(new KeyboardEvent(type, { key: "n" }));
    window.onward = () => ["keydown", "keyup"].forEach(send);
    onward();
}"""


def press_to_picture(page, presses=60):
    page.wait_for_timeout(1500)
    page.evaluate(CLOCK)
    for press in range(presses):
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"waits.length > {press}", polling=50)
        page.wait_for_timeout(60)
    return median(page.evaluate("waits"))


def frames_a_second(page, start):
    """Count the pictures that arrive in three seconds of playing as fast as can be."""
    page.evaluate("arrivals.length = 0")
    start()
    page.wait_for_timeout(3000)
    times = page.evaluate("arrivals")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def main(folder):
    with Lab(folder / "lab") as lab, chromium() as browser:
        with lab.notebook(browser, OURS) as notebook:
            player = notebook.player()
            assert player.locator("img").evaluate("image => image.naturalWidth") == 1280
            player.locator("input").fill("900")
            player.focus()
            ours = press_to_picture(notebook.page)
            player.locator(".dv-speed").select_option("16")
            our_rate = frames_a_second(notebook.page, player.locator(".dv-play").click)
        with lab.notebook(browser, THEIRS) as notebook:
            notebook.page.locator(".jupyter-matplotlib-canvas-div canvas").last.click(timeout=60_000)
            theirs = press_to_picture(notebook.page)
            their_rate = frames_a_second(notebook.page, lambda: notebook.page.evaluate(ONWARD))
        report("Key press to picture, `blobs`, 1280x720", ours, theirs, "ipympl")
        report("Playback, time a frame", 1000 / our_rate, 1000 / their_rate, "ipympl")
        for count in (750, 10_000):
            with lab.notebook(browser, DATA.format(count=count) + "dv.tune(points, **settings)") as notebook:
                notebook.player().focus()
                ours = press_to_picture(notebook.page, 20)
            with lab.notebook(browser, DATA.format(count=count) + INTERACT) as notebook:
                notebook.page.locator(".widget-output img").wait_for(timeout=60_000)
                notebook.page.locator(".noUi-handle").focus()
                theirs = press_to_picture(notebook.page, 20)
            report(f"`tune`, a change of eps, {count:,} points", ours, theirs, "`interact`")
