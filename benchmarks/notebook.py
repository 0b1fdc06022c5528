"""Key press to picture in JupyterLab, against ipympl, both at 1280x720 and pixel ratio 1."""

from pathlib import Path
from statistics import median

from tests.browser import Lab, chromium

from .measure import report

PRESSES = 60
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
# Both clocks start at the keydown, and stop when the new picture is decoded and in the page.
CLOCK = """() => {
    window.waits = [];
    let pressed = null;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    const arrived = () => {
        if (pressed !== null) waits.push(performance.now() - pressed);
        pressed = null;
    };
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...rest) {
        drawImage.apply(this, rest);
        arrived();
    };
    const picture = document.querySelector(".dbscan-viz img");
    if (picture) new MutationObserver(arrived).observe(picture, { attributeFilter: ["alt"] });
}"""


def press_to_picture(page):
    page.wait_for_timeout(1500)
    page.evaluate(CLOCK)
    for press in range(PRESSES):
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"waits.length > {press}", polling=50)
        page.wait_for_timeout(60)
    return median(page.evaluate("waits"))


def main(folder):
    with Lab(folder / "lab") as lab, chromium() as browser:
        with lab.notebook(browser, OURS) as notebook:
            player = notebook.player()
            assert player.locator("img").evaluate("image => image.naturalWidth") == 1280
            player.locator("input").fill("900")
            player.focus()
            ours = press_to_picture(notebook.page)
        with lab.notebook(browser, THEIRS) as notebook:
            notebook.page.locator(".jupyter-matplotlib-canvas-div canvas").last.click(timeout=60_000)
            theirs = press_to_picture(notebook.page)
    report("Key press to picture, `blobs`, 1280x720", ours, theirs, "ipympl")
