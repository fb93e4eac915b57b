"""Holds and throws. Each is a row of data in `table.py`, and the other files are what they share."""
