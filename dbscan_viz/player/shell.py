"""The browser shell's other end: one small widget that answers each request with a frame."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..picture.brush import Pixels
from ..picture.png import quick_png
from ..story.words import Words
from .playback import Playback

SCRIPT = Path(__file__).with_name("shell.js").read_text("utf-8")
STYLE = Path(__file__).with_name("shell.css").read_text("utf-8")


def shell_words(words: Words) -> dict[str, str]:
    """The entries that the shell's controls show."""
    return {key: words(key) for key in words.entries if key.startswith(("ui.", "pace.", "jump."))}


class Shell(anywidget.AnyWidget):
    """Frames travel as messages. Traits hold only what a view needs before Python has answered."""

    _esm, _css = SCRIPT, STYLE
    words = traitlets.Dict().tag(sync=True)
    opening = traitlets.Dict().tag(sync=True)
    picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, playback: Playback) -> None:
        pixels, facts = playback.frame()
        super().__init__(words=shell_words(playback.view.words), opening=facts, picture=quick_png(pixels))
        self._playback = playback
        self._lock = threading.RLock()  # Requests can arrive on another thread than the notebook's cells.
        self.on_msg(self._answer)

    @contextmanager
    def changing(self) -> Iterator[Playback]:
        """Change the playback from Python, and show the result in every view."""
        with self._lock:
            yield self._playback
            self.words = shell_words(self._playback.view.words)
            self._send_frame({"steered": True})

    def still(self) -> Pixels:
        """A picture for viewers that run no code. Step 0 would show nothing happening, so it shows a circle."""
        with self._lock:
            playback = self._playback
            step = playback.step
            if step == 0:
                stops = playback.frames.stops("point")
                playback.step = stops.item(3 * len(stops) // 4)
            try:
                return playback.frame()[0].copy()
            finally:
                playback.step = step

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        envelope = {"to": request.get("id"), "steered": bool(request.get("commands"))}
        try:
            with self._lock:
                for command, value in request["commands"]:
                    self._playback.obey(command, value)
                if request["width"]:
                    self._playback.resize(request["width"])
                self._send_frame(envelope)
        except (
            Exception,
            KeyboardInterrupt,
        ) as error:  # The view waits for an answer, so it always gets one.
            self.send(envelope | {"error": f"{type(error).__name__}: {error}"})

    def _send_frame(self, envelope: dict[str, Any]) -> None:
        pixels, facts = self._playback.frame()
        self.send(envelope | facts, [quick_png(pixels)])
