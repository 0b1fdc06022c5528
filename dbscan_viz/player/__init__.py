"""Frames into a notebook."""
