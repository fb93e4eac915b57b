"""Size, natural weapons, parts that a body lacks or loses, and flight."""
