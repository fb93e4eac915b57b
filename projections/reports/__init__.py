"""What is read from a log for people: summaries, workings, the audit and the map."""
