"""Plain ipywidgets that change the example and its settings in place."""

import html
import math
from collections.abc import Callable
from typing import Any

import ipywidgets

from ..algorithm.run import Run
from ..data.errors import InputError
from ..gallery.examples import EXAMPLES
from ..gallery.sources import to_run
from ..picture.layouts import LAYOUTS
from ..story.words import LANGUAGES
from ..story.words import words as catalog
from .board import Board

_OWN = ""


class Controls:
    """Each change records a new run, and hands it to `show`. A bad value gets a message and changes nothing."""

    def __init__(self, run: Run, example: str | None, board: Board, show: Callable[[Run], None]) -> None:
        self._run, self._example, self._show = run, example or _OWN, show
        self._own = None if example else run
        self._given = _given_order(run)
        self._board, self._quiet = board, False

        def field(kind: Any, width: int, **traits: Any) -> Any:
            layout = ipywidgets.Layout(width=f"{width}px", flex="0 0 auto", margin="2px 10px 2px 0")
            return kind(layout=layout, style={"description_width": "initial"}, **traits)

        self.fields = {
            "example": field(ipywidgets.Dropdown, 180),
            "eps": field(ipywidgets.FloatText, 105, description="eps"),
            "min_points": field(ipywidgets.IntText, 130, description="min_points"),
            "order": field(ipywidgets.Dropdown, 130),
            "repeats": field(ipywidgets.Checkbox, 84, indent=False),
            "layout": field(ipywidgets.Dropdown, 150),
            "lang": field(ipywidgets.Dropdown, 84),
        }
        self.message = ipywidgets.HTML()
        self.box = ipywidgets.Box([*self.fields.values(), self.message], layout={"flex_flow": "row wrap"})
        self.refresh()
        for name, widget in self.fields.items():
            widget.observe(lambda change, name=name: self._changed(name, change["new"]), "value")

    def refresh(self) -> None:
        """Make every field say what the run has."""
        board, fields, settings = self._board, self.fields, self._run.settings
        words, self._quiet = board.view.words, True
        own = [(words("control.own"), _OWN)] if self._own else []
        orders = ["rows", "random", *(["given"] if self._given else [])]
        try:
            for name in ("example", "order", "repeats", "layout"):
                fields[name].description = words(f"control.{name}")
            _choose(fields["example"], [*own, *((name, name) for name in EXAMPLES)], self._example)
            order = settings.order if isinstance(settings.order, str) else "given"
            _choose(fields["order"], [(words(f"control.{name}"), name) for name in orders], order)
            layouts = [(words(f"layout.{name}"), name) for name in ["auto", *LAYOUTS]]
            _choose(fields["layout"], layouts, "auto" if board.adaptive else board.view.layout_name)
            _choose(fields["lang"], [(catalog(lang)("language"), lang) for lang in LANGUAGES], words.lang)
            if fields["eps"].value != settings.eps:
                fields["eps"].step = 10.0 ** math.floor(math.log10(settings.eps / 4))
            for name in ("eps", "min_points", "repeats"):
                fields[name].value = getattr(settings, name)
        finally:
            self._quiet = False

    def _changed(self, name: str, value: Any) -> None:
        if self._quiet:
            return
        if name in ("layout", "lang"):
            layout = self.fields["layout"].value
            with self._board.changing():
                self._board.restyle(None if layout == "auto" else layout, self.fields["lang"].value)
        else:
            self._rerun(name, value)
        self.refresh()

    def _rerun(self, name: str, value: Any) -> None:
        try:
            if name == "example":
                run = self._own if self._own and value == _OWN else to_run(value, {})
            else:
                # A suggested eps would follow min_points, and two things would change at once.
                held = {"eps": self._run.eps} if name == "min_points" else {}
                run = to_run(self._run, held | {name: self._given if value == "given" else value})
            self._show(run)
        except InputError as error:
            self.message.value = f'<span role="alert" style="color:#c4400c">{html.escape(str(error))}</span>'
        else:
            self._run, self.message.value = run, ""
            if name == "example":
                self._example, self._given = value, _given_order(run)
            elif self._example == _OWN:
                self._own = run


def _given_order(run: Run) -> tuple[str, ...] | None:
    return None if isinstance(run.settings.order, str) else run.settings.order


def _choose(menu: Any, options: list[tuple[str, str]], value: str) -> None:
    if list(menu.options) != options:
        menu.options = options
    menu.value = value
