"""Typing less: short forms and completion, for the prompt and the page."""
