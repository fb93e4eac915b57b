"""The GM's own hand: edits, effects, checks and ending the fight."""
