"""The options that go on one attack. Each attaches itself, so a new one is a new file."""
