from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from dbscan_viz.lessons import copy_lessons, shipped

LESSONS = sorted(shipped().rglob("*.ipynb"))


def test_copying_never_overwrites_a_students_edits():
    first = copy_lessons(Path("my lessons"))
    assert first.read_bytes() == (shipped() / first.name).read_bytes()
    first.write_text("mine")
    assert copy_lessons(Path("my lessons")).read_text() == "mine"


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_lesson_runs_and_shows_small_pictures_on_github(path):
    lesson = nbformat.read(path, as_version=4)
    outputs = [output.get("data", {}) for cell in lesson.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output for output in outputs)
    assert "widget" not in str([lesson.metadata, *map(list, outputs)])
    assert path.stat().st_size < 400_000
    NotebookClient(lesson, kernel_name="python3", store_widget_state=False).execute()


def test_each_lesson_has_the_same_cells_in_both_languages():
    english = sorted(shipped().glob("*.ipynb"))
    assert len(english) == 5
    for path in english:
        kinds = [
            [cell.cell_type for cell in nbformat.read(each, 4).cells] for each in (path, path.parent / "zh" / path.name)
        ]
        assert kinds[0] == kinds[1]
    assert copy_lessons(Path("mine"), "zh") == Path("mine/zh/1-walkthrough.ipynb")
