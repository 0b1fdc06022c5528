"""How notebooks differ, in one place."""

import base64
import sys
from collections.abc import Callable
from typing import Any

_open: dict[str, tuple[object, list[Callable[[], None]]]] = {}


def _kernel() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def in_notebook() -> bool:
    """Whether this code runs in a notebook's kernel."""
    return _kernel() is not None


def _request() -> dict[str, Any]:
    return dict(getattr(_kernel(), "parent_header", None) or {})


def execution() -> object:
    """Tells one run of a cell from the next."""
    return _request().get("header", {}).get("msg_id")


def close_when_rerun(close: Callable[[], None]) -> None:
    """Running a cell again wipes its output, but ipywidgets would keep the widgets alive for good."""
    metadata = _request().get("metadata", {})
    if cell := metadata.get("cellId") or metadata.get("colab", {}).get("cell_id"):
        earlier, closers = _open.get(cell, (None, []))
        if earlier != execution():
            while closers:
                closers.pop()()
        _open[cell] = execution(), [*closers, close]


def bundle(widget: Any, png: bytes, text: str) -> dict[str, Any]:
    """A live widget, with a picture for static viewers. ipywidgets 7 has no way to add one to a widget."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    picture = base64.b64encode(png).decode()
    return {"application/vnd.jupyter.widget-view+json": view, "image/png": picture, "text/plain": text}


def display(data: dict[str, Any], shell: Any) -> None:
    """Show a bundle under the cell that is running."""
    from IPython.display import display

    # Colab draws a custom widget only when the output names its widget manager, which anywidget knows.
    display(data, raw=True, metadata=shell._repr_mimebundle_()[1] if shell else {})


def close_all(widget: Any) -> None:
    """Close a widget with its children, layout and style, each of which is a widget of its own."""
    for part in [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]:
        if part is not None:
            close_all(part)
    widget.close()
