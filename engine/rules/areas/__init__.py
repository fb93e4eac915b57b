"""Attacks that fill a space: explosions, fragments, cones and areas."""
