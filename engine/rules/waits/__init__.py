"""Acting out of turn."""
