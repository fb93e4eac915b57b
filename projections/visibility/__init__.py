"""The one boundary for secrets: entries and states pass through here on their way to a reader."""
