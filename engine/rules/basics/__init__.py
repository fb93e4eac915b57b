"""What all other rules lean on: a fighter's numbers and traits, hexes, and a weapon in hand."""
