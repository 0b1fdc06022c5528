"""The manual's examples run, its links lead somewhere, and it names every public name."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import dbscan_viz as dv
from dbscan_viz.cli import main

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_hold(page):
    text, names = page.read_text("utf-8"), {"dv": dv}
    dv.save("moons", "points.csv")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    for line in re.findall(r"^dbscan-viz (?!lab\b|play)(.*)", text, re.MULTILINE):
        assert CliRunner().invoke(main, shlex.split(line, comments=True)).exit_code == 0, line
    links = [
        link
        for link in re.findall(r"\]\(([^)#]+)", text)
        if not re.match(r"http|(\.\./)?(notebooks|dbscan_viz|benchmarks)", link)
    ]
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_everything():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    assert [
        name for name in [*dv.__all__, *main.commands] if not re.search(rf"`(dbscan-viz )?{name}\b", reference)
    ] == []
