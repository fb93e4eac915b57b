"""The reader of GCS characters and equipment libraries."""
