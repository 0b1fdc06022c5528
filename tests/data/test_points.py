import numpy as np
import pandas as pd
import pytest

import dbscan_viz as dv


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no points"),
        (np.empty((0, 2)), "no points"),
        ([(1, 2), (3, np.nan)], "row 1, column 'y' is missing"),
        ([(1, 2), (None, 4)], "row 1, column 'x' is missing"),
        (np.ma.array([(1, 2)], mask=[(0, 1)]), "is missing"),
        ([(np.inf, 2)], "must be finite"),
        ([(1, 2), (3,)], "row 0 has 2 and row 1 has 1"),
        ([(1, 2), ("a", 2)], "Row 1 is"),
        ([(1j, 2)], "Row 0 is"),
        (np.zeros((2, 2, 2)), "not a table"),
        ({"x": [1]}, "not a table"),
        (None, "not a table"),
        ("walktrough", "Did you mean 'walkthrough'"),
        (pd.DataFrame({"a": [1], "kind": ["x"], "b": [2]}), r"columns=\['a', 'b'\]"),
        (pd.DataFrame({"a": pd.array([1, None], dtype="Int64")}), "is missing"),
    ],
)
def test_bad_data_is_refused_at_the_call(data, message):
    with pytest.raises(dv.InputError, match=message):
        dv.steps(data, eps=1)


def test_an_array_is_taken_whole_and_neither_side_changes_the_other():
    array = np.arange(12.0).reshape(4, 3)
    run = dv.record(array, eps=1)
    array[0, 0] = 99
    assert run.points.coordinates.tolist() == np.arange(12.0).reshape(4, 3).tolist()
    dv.record(array, eps=1, standardize=True)
    assert array[0].tolist() == [99, 1, 2]


def test_a_dataframe_gives_its_columns_and_index():
    frame = pd.DataFrame({"Age": [1, 2], "kind": ["a", "b"], "Income": [3, 4]}, index=["Ann", "Bo"])
    points = dv.record(frame, eps=1, columns=["income", 0]).points
    assert (points.names, points.columns) == (("Ann", "Bo"), ("Income", "Age"))
    assert points.coordinates.tolist() == [[3, 1], [4, 2]]


def test_pairs_from_zip_are_points():
    assert dv.record(zip([1, 2], [3, 4], strict=True), eps=1).points.coordinates.tolist() == [[1, 3], [2, 4]]


def test_control_characters_in_names_cannot_steer_a_terminal():
    assert dv.Points([1, 2], names=["a\x1b[2J", "b\nc"]).names == ("a [2J", "b c")


def test_a_dataframes_longitude_goes_on_x():
    assert dv.record(pd.DataFrame({"lat": [1], "lon": [2]}), eps=1).points.coordinates.tolist() == [[2, 1]]


def test_a_setting_without_its_name_is_explained():
    with pytest.raises(dv.InputError, match=r"eps=0\.3"):
        dv.record([(1, 2)], 0.3, 4)
