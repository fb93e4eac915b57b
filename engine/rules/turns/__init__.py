"""Rounds, turns and their order."""
