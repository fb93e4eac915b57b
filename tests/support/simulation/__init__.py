"""Seeded random play, for the property tests and the long run."""
