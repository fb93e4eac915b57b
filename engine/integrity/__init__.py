"""Whether a log can be trusted, and saving what can."""
