"""DBSCAN as a stream of events. Start reading at `dbscan.py`."""
