"""Calling a student's function safely, and reading its answer in any of the usual forms."""

import contextlib
import io
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Number
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ...algorithm.events import NOISE
from ...data.errors import InputError
from ...data.points import Ints
from ..difference import as_labels

TRIES = 30
"""How often a function that turns out to be random is run on each case."""
_PATIENCE, _LINES = 2.0, 50_000
_LIBRARIES = (sys.base_prefix, sys.prefix, "<frozen")


class Case(NamedTuple):
    """One input."""

    points: tuple[tuple[float, float], ...]
    eps: float
    min_points: int


@dataclass(frozen=True)
class Outcome:
    """What one call did. With no `labels`, `trouble` is "exception", "endless" or "wrong", and `detail` says more."""

    case: Case
    labels: Ints | None
    changed_input: bool
    trouble: str = ""
    detail: str = ""


class EndlessError(BaseException):
    """Not an Exception, so that a student's `except` cannot swallow it."""


class Student:
    """A function, given its points as an array or as a list of lists."""

    def __init__(self, function: Callable[..., Any], as_array: bool) -> None:
        self._function, self._as_array = function, as_array
        self._tries = 1
        self.outcomes: dict[Case, list[Outcome]] = {}
        self.endless = False

    def detect_chance(self, case: Case) -> None:
        """A function is random if it draws from the shared generators, or if its answers vary."""
        before = _generators()
        answers = {repr(self._call(case)[1]) for _ in range(6) if not self.endless}
        self._tries = TRIES if len(answers) > 1 or _generators() != before else 1

    def run(self, case: Case) -> list[Outcome]:
        """Its outcomes on a case. After one endless call there are no more, since each takes seconds."""
        if case not in self.outcomes:
            self.outcomes[case] = [self._call(case)[0] for _ in range(self._tries) if not self.endless]
        return self.outcomes[case]

    def answers(self, *cases: Case) -> list[tuple[Outcome, Ints]]:
        """The outcomes that gave labels."""
        return [(outcome, outcome.labels) for case in cases for outcome in self.run(case) if outcome.labels is not None]

    def _call(self, case: Case) -> tuple[Outcome, object]:
        original = [list(map(float, point)) for point in case.points]
        points = np.array(original) if self._as_array else [point.copy() for point in original]
        try:
            with _watched(), contextlib.redirect_stdout(io.StringIO()):
                answer = self._function(points, case.eps, case.min_points)
        except EndlessError:
            self.endless = True
            self.outcomes[case] = [Outcome(case, None, False, "endless")]
            return self.outcomes[case][0], None
        except (Exception, SystemExit) as error:
            return Outcome(case, None, False, "exception", _located(error)), None
        now = (
            points.tolist()
            if isinstance(points, np.ndarray)
            else [np.asarray(point, object).tolist() for point in points]
        )
        changed = now != original
        try:
            return Outcome(case, _labels(answer, case), changed), answer
        except (InputError, TypeError, ValueError, IndexError, KeyError):
            return Outcome(case, None, changed, "wrong", f"{answer!r:.200}"), answer


def _generators() -> str:
    return repr((random.getstate(), [np.asarray(part).tolist() for part in np.random.get_state()]))


@contextlib.contextmanager
def _watched() -> Iterator[None]:
    """Stop a loop that never ends. Signals would not do: Windows has no alarm, and this may not be the main thread."""
    deadline, lines = time.monotonic() + _PATIENCE, 0

    def on_line(_frame: FrameType, _event: str, _arg: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > _LINES and time.monotonic() > deadline:
            raise EndlessError
        return on_line

    def on_call(frame: FrameType, _event: str, _arg: object) -> Any:
        return None if frame.f_code.co_filename.startswith(_LIBRARIES) else on_line

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _located(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    place = f" ({own[-1].name}, line {own[-1].lineno}: {own[-1].line})" if own else ""
    return f"{type(error).__name__}: {str(error)[:300]}{place}"


def _labels(answer: Any, case: Case) -> Ints:
    """From labels, from (labels, count), or from a list of clusters that each list their points' coordinates."""
    answer = list(answer)
    if len(answer) == 2 and isinstance(answer[1], Number) and hasattr(answer[0], "__len__"):
        answer = list(answer[0])
    if answer and all(isinstance(label, Number) for label in answer):
        return as_labels(answer, len(case.points))
    labels = np.full(len(case.points), NOISE)
    for number, cluster in enumerate(answer):
        for x, y in cluster:
            rows = [row for row, point in enumerate(case.points) if point == (x, y) and labels[row] == NOISE]
            labels[rows if isinstance(cluster, set | frozenset) and rows else rows[0]] = (
                number  # A set holds twins once.
            )
    return as_labels(labels, len(case.points))
