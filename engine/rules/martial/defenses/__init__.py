"""Techniques and choices that belong to the defender."""
