"""The one picture.

Panels describe a step as a list of marks. `canvas` turns marks into pixels quickly, and `figure` turns the
same marks into a matplotlib Figure.
"""
