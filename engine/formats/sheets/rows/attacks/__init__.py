"""Weapon lines: their damage, their notes, and fitting them to saved levels."""
