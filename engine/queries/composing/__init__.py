"""A form for every verb, read off its definition, so that whatever can be typed can be clicked."""
