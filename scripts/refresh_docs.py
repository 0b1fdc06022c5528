"""Make the docs' pictures and the lessons' outputs again: `python scripts/refresh_docs.py`."""

import base64
import io
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

import dbscan_viz as dv

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
LESSONS = Path(__file__).parent.parent / "notebooks"


def shrunk(png):
    with Image.open(io.BytesIO(png)) as image:
        few_colors = image.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    few_colors.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def refresh_lesson(path):
    """Keep each widget's picture and drop the widget, which GitHub cannot show and may refuse."""
    lesson = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        options = {
            "store_widget_state": False,
            "record_timing": False,
            "resources": {"metadata": {"path": folder}},
        }
        NotebookClient(lesson, **options).execute()
    lesson.metadata.language_info = {"name": "python"}
    for cell in lesson.cells:
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                png = shrunk(base64.b64decode(output.data["image/png"]))
                output.data = {
                    "image/png": base64.b64encode(png).decode(),
                    "text/plain": output.data["text/plain"],
                }
    nbformat.write(lesson, path)


def picture(name, shown):
    (PICTURES / f"{name}.png").write_bytes(shrunk(shown._repr_png_()))


if __name__ == "__main__":
    dv.save("walkthrough", PICTURES / "walkthrough.gif", pace="point", seconds=45)
    picture("step", dv.draw("walkthrough", step=78))
    picture("blobs", dv.draw("blobs", step=996))
    for path in sorted(LESSONS.rglob("*.ipynb")):
        refresh_lesson(path)
