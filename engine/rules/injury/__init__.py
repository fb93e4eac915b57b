"""Hit locations, armor, wounds, fatigue and criticals."""
