"""Whatever a user passes as the first argument, turned into a problem or a run."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from ..algorithm.problem import Problem
from ..algorithm.run import Run
from ..algorithm.settings import given
from ..data.errors import InputError, did_you_mean, listing
from ..data.files import load
from ..data.points import Points, as_points
from .examples import EXAMPLES

Data: TypeAlias = ArrayLike | Points | str | os.PathLike[str]


def example_name(data: object) -> str | None:
    """The example that `data` names. A file of the same name is reached as "./name" or as a `Path`."""
    return data.lower() if isinstance(data, str) and data.lower() in EXAMPLES else None


def to_problem(data: Data | Run, options: Mapping[str, Any]) -> Problem:
    """An example or a run brings its own settings, which `options` override."""
    options = given(options)
    columns = options.pop("columns", None)
    if isinstance(data, Run):
        return Problem(as_points(data.problem.source, columns), given(data.settings.options()) | options)
    if name := example_name(data):
        example = EXAMPLES[name]
        return Problem(as_points(example.points(), columns), {**example.options, **options})
    if isinstance(data, str) and re.fullmatch(r"\w[\w-]*", data) and not os.path.lexists(data):
        raise InputError(
            f"There is no example named {data!r}, and no such file in {Path.cwd()}."
            f"{did_you_mean(data, EXAMPLES)} The examples are {listing(EXAMPLES)}."
        )
    points = load(data, columns) if isinstance(data, str | os.PathLike) else as_points(data, columns)
    return Problem(points, options)


def to_run(data: Data | Run, options: Mapping[str, Any]) -> Run:
    """Record `data`, unless it is a run already and nothing is to change."""
    return data if isinstance(data, Run) and not given(options) else Run(to_problem(data, options))
