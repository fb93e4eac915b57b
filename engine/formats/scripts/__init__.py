"""Scripts, their expectations, and fixtures."""
