"""The checker's findings, in words and pictures."""

from collections.abc import Callable, Iterator
from typing import Any

from ...data.errors import InputError
from ...picture.canvas import Canvas
from ...picture.layouts import View
from ...picture.png import small_png
from ...story.words import Words, number, words
from ..compare_scene import ComparisonScene
from ..difference import Labeling, differing_rows
from .judge import is_right, random_cases, right_run, shrunk
from .probes import Probes
from .student import Case, Outcome, Student


class Fault:
    """One thing that is wrong, with a smallest input that shows it.

    `.name` says which fault, in English whatever the language. `.points`, `.eps` and `.min_points` are the input,
    `.expected` and `.actual` the labels, and `.run` is what DBSCAN does on it, for `dv.play`.

    >>> import dbscan_viz as dv
    >>> fault = dv.check(lambda points, eps, min_points: [-1] * len(points)).faults[0]
    >>> fault.name, len(fault.points), fault.expected, fault.actual
    ('wrong answer', 1, [1], [-1])
    """

    def __init__(self, key: str, outcome: Outcome, say: Words) -> None:
        self.name, self._title, self._say = words()(f"fault.{key}"), say(f"fault.{key}"), say
        self.points = [list(point) for point in outcome.case.points]
        self.eps, self.min_points = outcome.case[1:]
        self.run = right_run(outcome.case)
        self.expected: list[int] = self.run.labels.tolist()
        self.actual: list[int] | None = None if outcome.labels is None else outcome.labels.tolist()
        unreadable = key == "wrong" and outcome.labels is None
        self.advice = say("fault.unreadable" if unreadable else f"fault.{key}.why", detail=outcome.detail)

    def __repr__(self) -> str:
        say = self._say
        lines = [
            f"✗ {self._title}",
            self.advice,
            say("check.input", points=self.points, eps=number(self.eps), min_points=self.min_points),
            say("check.expected", labels=self.expected),
            *([say("check.actual", labels=self.actual)] if self.actual else []),
        ]
        return "\n    ".join(lines)

    def _repr_png_(self) -> bytes | None:
        if self.actual is None or self.actual == self.expected:
            return None
        view, theirs = View.of(lang=self._say.lang, size=960), Labeling(self.run, self.actual)
        differing = differing_rows(self.run.labels, theirs.trace.labels)
        titles = [self._say("check.left", eps=number(self.eps), min_points=self.min_points), self._say("check.right")]
        scene = ComparisonScene((self.run, theirs), differing, None, titles, (f"✗ {self._title}", self.advice), view)
        return small_png(Canvas(view).show(scene.marks(len(self.run), 0)))


class Report:
    """What `dv.check` found. `.ok` is True if `.faults` is empty.

    >>> import dbscan_viz as dv
    >>> dv.check(lambda points, eps, min_points: dv.record(points, eps=eps, min_points=min_points).labels).ok
    True
    """

    def __init__(self, function: Callable[..., Any], lang: str) -> None:
        if not callable(function):
            raise InputError("Give the function itself, without calling it: dv.check(my_dbscan).")
        self._say = words(lang)
        student = _fitting_student(function)
        self.faults = [Fault(key, outcome, self._say) for key, outcome in _examine(student)]
        self.ok = not self.faults
        self.cases, self.calls = len(student.outcomes), sum(map(len, student.outcomes.values()))

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n\n".join([self._summary(), *map(repr, self.faults)])

    def _summary(self) -> str:
        return self._say(
            "check.ok" if self.ok else "check.faults", n=len(self.faults), cases=self.cases, calls=self.calls
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        print(self._summary())
        for fault in self.faults:
            print(f"\n{fault}")
            if fault.actual not in (None, fault.expected):
                display(fault)


def _fitting_student(function: Callable[..., Any]) -> Student:
    """Find out by trial whether the function was written for an array or for a list of lists."""
    trials = list(random_cases(8))
    pairs = Case(tuple((10 * pair, y) for pair in range(4) for y in range(5)), 2.5, 2)

    def tried(as_array: bool) -> tuple[tuple[int, int], Student]:
        student = Student(function, as_array)
        student.detect_chance(pairs)
        outcomes = [student.run(case)[:1] for case in [pairs, *trials]]
        failures = sum(not first or first[0].labels is None for first in outcomes)
        return (failures, sum(not first or not is_right(first[0]) for first in outcomes)), student

    score, student = tried(as_array=True)
    return student if score == (0, 0) else min((score, student), tried(as_array=False), key=lambda pair: pair[0])[1]


def _examine(student: Student) -> Iterator[tuple[str, Outcome]]:
    probes = Probes(student)
    named = dict(probes.faults())
    cases = list(random_cases())
    for case in cases:
        student.run(case)
    if not student.endless:  # Otherwise the probes saw only part of the picture.
        yield from named.items()

    def wrong(outcome: Outcome) -> bool:
        return outcome.trouble == "wrong" or not (outcome.trouble or is_right(outcome, named, probes.excess))

    signs: dict[str, Callable[[Outcome], bool]] = {
        "changed": lambda outcome: outcome.changed_input,
        "exception": lambda outcome: outcome.trouble == "exception",
        "endless": lambda outcome: outcome.trouble == "endless",
        "wrong": wrong,
    }
    for key, shows in signs.items():
        # A probe's input is built to trip a named fault, so once one is known only random inputs prove another.
        pool = cases if key == "wrong" and named else list(student.outcomes)
        seen = [outcome for case in pool for outcome in student.outcomes[case] if shows(outcome)]
        if seen:
            smallest = min(seen, key=lambda outcome: len(outcome.case.points))
            yield key, shrunk(smallest, student, shows)
