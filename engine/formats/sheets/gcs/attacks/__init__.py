"""The weapon lines of a GCS file."""
