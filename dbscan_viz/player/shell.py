"""The browser shell's other end: one small widget that answers each request with a frame."""

from typing import Any

import anywidget
import traitlets

from ..picture.png import quick_png
from .assets import SCRIPT, STYLE, shell_words
from .board import Board


class Shell(anywidget.AnyWidget):
    """Frames travel as messages. Traits hold only what a view needs before Python has answered."""

    _esm, _css = SCRIPT, STYLE
    words = traitlets.Dict().tag(sync=True)
    opening = traitlets.Dict().tag(sync=True)
    picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, board: Board) -> None:
        with board.lock:
            pixels, facts = board.frame()
            super().__init__(words=shell_words(board.view.words), opening=facts, picture=quick_png(pixels))
        self._board = board
        board.watchers.append(self._changed)
        self.on_msg(self._answer)

    def _changed(self) -> None:
        self.words = shell_words(self._board.view.words)
        self._send_frame({"steered": True})

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        envelope = {"to": request.get("id"), "steered": bool(request.get("commands"))}
        try:
            with self._board.lock:
                for command, value in request["commands"]:
                    self._board.obey(command, value)
                if request["width"]:
                    self._board.resize(request["width"], request["ratio"])
                self._send_frame(envelope)
        except (Exception, KeyboardInterrupt) as error:  # The view waits for an answer, so it always gets one.
            self.send(envelope | {"error": str(error) or type(error).__name__})

    def _send_frame(self, envelope: dict[str, Any]) -> None:
        pixels, facts = self._board.frame()
        self.send(envelope | facts, [quick_png(pixels)])
