"""Dodge, Parry, Block and giving ground."""
