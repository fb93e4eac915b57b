"""The skills that only a master has, and only in a cinematic fight."""
