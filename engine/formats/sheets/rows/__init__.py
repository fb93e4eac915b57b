"""Rows of traits, skills, attacks and hit locations, from any format. Fields are spelled as in GCS."""
