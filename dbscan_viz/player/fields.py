"""A row of plain ipywidgets that starts with eps and min_points."""

import html
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets

from ..algorithm.settings import Settings
from ..data.errors import InputError


def field(kind: Any, width: int, **traits: Any) -> Any:
    """A widget that takes only the room it needs."""
    layout = ipywidgets.Layout(width=f"{width}px", flex="0 0 auto", margin="2px 10px 2px 0")
    return kind(layout=layout, style={"description_width": "initial"}, **traits)


class SettingFields:
    """Hands each edit to `change`. A bad value gets a message, and the field goes back to what it was."""

    def __init__(
        self,
        change: Callable[[str, Any], None],
        before: dict[str, Any] | None = None,
        after: dict[str, Any] | None = None,
    ) -> None:
        self._change, self._quiet = change, False
        own = {
            "eps": field(ipywidgets.FloatText, 105, description="eps"),
            "min_points": field(ipywidgets.IntText, 130, description="min_points"),
        }
        self.fields = (before or {}) | own | (after or {})
        self._message = ipywidgets.HTML()
        self.box = ipywidgets.Box([*self.fields.values(), self._message], layout={"flex_flow": "row wrap"})
        for name, widget in self.fields.items():
            widget.observe(lambda edit, name=name: self._edited(name, edit), "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set fields without that counting as an edit."""
        was, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was

    def show(self, settings: Settings) -> None:
        """Make eps and min_points say what the settings have."""
        with self.quietly():
            self.fields["eps"].step = 10.0 ** math.floor(math.log10(settings.eps / 4))
            self.fields["eps"].value, self.fields["min_points"].value = settings.eps, settings.min_points

    def _edited(self, name: str, edit: Any) -> None:
        if self._quiet:
            return
        try:
            self._change(name, edit["new"])
            self._message.value = ""
        except InputError as error:
            self._message.value = f'<span role="alert" style="color:#c4400c">{html.escape(str(error))}</span>'
            with self.quietly():
                self.fields[name].value = edit["old"]
