"""Who and what is in the fight."""
