"""The plot: the largest panel, one module for each thing that it shows."""
