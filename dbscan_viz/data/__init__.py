"""Points, from arrays and files."""
