"""What to say, and where to stop. Nothing here draws."""
