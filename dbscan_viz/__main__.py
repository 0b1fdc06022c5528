"""`python -m dbscan_viz` is `dbscan-viz`."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="dbscan-viz")
