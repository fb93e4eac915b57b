"""Techniques that strike: their data, and the rules that read it."""
